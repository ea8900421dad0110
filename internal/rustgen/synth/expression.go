package synth

import (
	"math"
	"math/bits"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// operator is how an expression combines its operands.
type operator uint8

const (
	leaf operator = iota
	not
	add
	subtract
	multiply
	divide
	remainder
	minimum
	maximum
	equal
	unequal
	less
	greater
	atMost
	atLeast
	and
	or
)

var spellings = [...]string{
	add: "+", subtract: "-", multiply: "*", divide: "/", remainder: "%", minimum: "min", maximum: "max",
	equal: "==", unequal: "!=", less: "<", greater: ">", atMost: "<=", atLeast: ">=", and: "&&", or: "||",
}

// fieldSet has a bit for each field that the action writes.
type fieldSet uint8

// reads says which written fields an expression reads as they were before the call, and which as they end up.
type reads struct{ old, final fieldSet }

func (r reads) with(other reads) reads { return reads{r.old | other.old, r.final | other.final} }

// allowedAfter reports whether the expression means that, once just these fields have been assigned.
func (r reads) allowedAfter(assigned fieldSet) bool {
	return r.old&assigned == 0 && r.final&^assigned == 0
}

func (r reads) within(other reads) bool { return r.with(other) == other }

// expression is a term or a condition. Every value is held in 64 bits.
type expression struct {
	reads
	operator    operator
	typ         *ir.Type
	left, right *expression
	tokens      int

	// A leaf has a place in the row of an example.
	slot      int
	text      string
	isLiteral bool
	mentioned bool // by the action, or it is a parameter or a literal
}

func (e *expression) isInfix() bool { return add <= e.operator && e.operator <= remainder }

// precedences is beside spellings.
var precedences = func() (all [len(spellings)]rust.Precedence) {
	for op, spelling := range spellings {
		all[op] = rust.BinaryPrecedence(spelling)
	}
	all[leaf], all[not], all[minimum], all[maximum] = rust.Primary, rust.Prefixing, rust.Primary, rust.Primary
	return all
}()

// parentheses says which operands of an operator need them. Those of a method are its receiver and its argument.
func parentheses(op operator, left, right *expression) (aroundLeft, aroundRight bool) {
	least := precedences[op].LeastOperands()
	return precedences[left.operator] < least[0], precedences[right.operator] < least[1] && precedences[op] != rust.Primary
}

func combined(op operator, left, right *expression) expression {
	e := expression{reads: left.with(right.reads), operator: op, typ: left.typ, left: left, right: right, tokens: left.tokens + 1 + right.tokens}
	if op >= equal {
		e.typ = ir.Bool
	}
	if op == minimum || op == maximum {
		e.tokens += len(".()")
	}
	aroundLeft, aroundRight := parentheses(op, left, right)
	e.tokens += len("()") * int(truth(aroundLeft)+truth(aroundRight))
	return e
}

func (e *expression) String() string {
	switch e.operator {
	case leaf:
		return e.text
	case not:
		return "!" + e.left.text
	}
	left, right := e.left.String(), e.right.String()
	aroundLeft, aroundRight := parentheses(e.operator, e.left, e.right)
	if aroundLeft {
		left = "(" + left + ")"
	}
	if aroundRight {
		right = "(" + right + ")"
	}
	if e.operator == minimum || e.operator == maximum {
		return left + "." + spellings[e.operator] + "(" + right + ")"
	}
	return left + " " + spellings[e.operator] + " " + right
}

// eval gives the value where overflow wraps, and says whether anything overflowed.
func (e *expression) eval(row []uint64) (value uint64, overflowed bool) {
	switch e.operator {
	case leaf:
		return row[e.slot], false
	case not:
		return row[e.left.slot] ^ 1, false
	}
	x, leftOver := e.left.eval(row)
	y, rightOver := e.right.eval(row)
	value, overflowed = apply(e.operator, e.left.typ == ir.Int, x, y)
	return value, overflowed || leftOver || rightOver
}

// gives reports whether the expression has a value without overflow, and it is this one.
func (e *expression) gives(row []uint64, wanted uint64) bool {
	value, overflowed := e.eval(row)
	return value == wanted && !overflowed
}

func truth(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

// apply is an operator of Rust on u64 or i64. A divisor is a positive literal.
func apply(op operator, signed bool, x, y uint64) (value uint64, overflowed bool) {
	a, b := int64(x), int64(y)
	below := x < y
	if signed {
		below = a < b
	}
	switch {
	case op == add && signed:
		return x + y, (a+b < a) != (b < 0)
	case op == add:
		return x + y, x+y < x
	case op == subtract && signed:
		return x - y, (a-b > a) != (b < 0)
	case op == subtract:
		return x - y, below
	case op == multiply && signed:
		return x * y, a != 0 && (a*b/a != b || a == -1 && b == math.MinInt64)
	case op == multiply:
		high, low := bits.Mul64(x, y)
		return low, high != 0
	case op == divide && signed:
		return uint64(a / b), false
	case op == divide:
		return x / y, false
	case op == remainder && signed:
		return uint64(a % b), false
	case op == remainder:
		return x % y, false
	case op == minimum || op == maximum:
		if below == (op == minimum) {
			return x, false
		}
		return y, false
	case op == and:
		return x & y, false
	case op == or:
		return x | y, false
	}
	return truth(compares(op, below, x == y)), false
}

func compares(op operator, below, same bool) bool {
	switch op {
	case equal:
		return same
	case unequal:
		return !same
	case less:
		return below
	case greater:
		return !below && !same
	case atMost:
		return below || same
	default:
		return !below
	}
}
