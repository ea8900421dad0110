package speckdl

import (
	"cmp"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// How tightly the operators bind, loosest first.
const (
	levelImplies = iota + 1
	levelOr
	levelAnd
	levelEquality
	levelOrder
	levelMembership
	levelPrepend
	levelSum
	levelProduct
	levelUnary
	levelPostfix
)

// infixOperators are written between their operands. Those without an operation are rewritten by the checker.
var infixOperators = map[string]struct {
	level int
	op    ir.Op
}{
	"implies": {levelImplies, ir.OpImplies}, "or": {levelOr, ir.OpOr}, "and": {levelAnd, ir.OpAnd},
	"==": {levelEquality, ir.OpEq}, "!=": {levelEquality, ir.OpNe},
	"<": {levelOrder, ir.OpLt}, "<=": {levelOrder, ir.OpLe}, ">": {levelOrder, ir.OpGt}, ">=": {levelOrder, ir.OpGe},
	"in": {levelMembership, ir.OpIn}, "notIn": {level: levelMembership}, "subsetOf": {levelMembership, ir.OpSubset},
	"::": {level: levelPrepend},
	"+":  {levelSum, ir.OpAdd}, "-": {levelSum, ir.OpSub}, "union": {levelSum, ir.OpUnion}, `\`: {levelSum, ir.OpDiff},
	"*": {levelProduct, ir.OpMul}, "/": {levelProduct, ir.OpDiv}, "%": {levelProduct, ir.OpMod},
}

var otherSpellings = map[string]string{"->": "implies", "=>": "implies", "||": "or", "&&": "and", `\\`: `\`, "mod": "%"}

// canonical gives the usual spelling of an operator.
func canonical(operator string) string { return cmp.Or(otherSpellings[operator], operator) }

// spelling holds the operator of each operation that is written between its operands, or "".
var spelling = func() (texts [ir.OpFill + 1]string) {
	for text, operator := range infixOperators {
		if operator.op != ir.OpConst {
			texts[operator.op] = text
		}
	}
	return texts
}()

func levelOf(operator string) int { return infixOperators[canonical(operator)].level }

// precedence is the level of a binary operator, or 0 for any other token.
func precedence(t token) int {
	if t.kind != tokenName && t.kind != tokenSymbol {
		return 0
	}
	return levelOf(t.text)
}
