package syntax

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// Negation returns !condition, or what a condition negates.
func Negation(condition *rust.Node) *rust.Node {
	condition = condition.Unparenthesized()
	if IsNot(condition) {
		return condition.Child(0)
	}
	return rust.NewUnary("!", condition)
}

// Opposite is negation, but with the other comparison in place of a negated one.
func Opposite(condition *rust.Node) *rust.Node {
	pairs := []string{"==", "!=", "<", ">=", ">", "<="}
	if bare := condition.Unparenthesized(); bare.Kind() == rust.BinaryExpression {
		if at := slices.Index(pairs, bare.Operator()); at >= 0 {
			return bare.WithOperator(pairs[at^1])
		}
	}
	return Negation(condition)
}

// Denial is Opposite, carried through && and || and into the methods that have an opposite.
func Denial(condition *rust.Node) *rust.Node {
	bare := condition.Unparenthesized()
	if dual := map[string]string{"&&": "||", "||": "&&"}[bare.Operator()]; bare.Kind() == rust.BinaryExpression && dual != "" {
		return rust.NewBinary(Denial(bare.Child(0)), dual, Denial(bare.Child(1)))
	}
	pairs := []string{"is_some", "is_none", "is_ok", "is_err"}
	if at := slices.Index(pairs, MethodOf(bare)); at >= 0 {
		return bare.Replace(rust.Path{0, 1}, FieldName(pairs[at^1]))
	}
	return Opposite(condition)
}

// OperandsOf returns the operands of a chain of one operator.
func OperandsOf(e *rust.Node, operator string) []*rust.Node {
	if e = e.Unparenthesized(); e.Kind() != rust.BinaryExpression || e.Operator() != operator {
		return []*rust.Node{e}
	}
	return append(OperandsOf(e.Child(0), operator), OperandsOf(e.Child(1), operator)...)
}

// Chain joins operands with one operator, from the left.
func Chain(operands []*rust.Node, operator string) *rust.Node {
	joined := operands[0]
	for _, operand := range operands[1:] {
		joined = rust.NewBinary(joined, operator, operand)
	}
	return joined
}
