// Package arith is the language of claims: its syntax, its interpretations and its
// exact evaluator.
//
// A [Problem] is a claim with assumptions. Its text has no meaning until an
// [Interpretation] gives it a domain, operators and an equality. What is still open
// then (variables, the values of functions, and division where it is unspecified) is
// a set of slots, and a [Model] fills them. The evaluator is the definition that
// every solver's model is held to.
package arith

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/internal/lists"
)

// Op is the kind of an expression.
type Op string

// The kinds. A binary operator's value is its sign.
const (
	Number   Op = "number"
	Variable Op = "variable"
	Call     Op = "call"
	Negate   Op = "negate"
	Add      Op = "+"
	Subtract Op = "-"
	Multiply Op = "*"
	Divide   Op = "/"
	Remain   Op = "%"
)

// Expr is an immutable expression.
type Expr struct {
	Op     Op
	Number *big.Int // of a Number; never negative
	Name   string   // of a Variable or a Call
	Args   []*Expr
}

// Literal is the expression for a natural number.
func Literal(n int64) *Expr { return &Expr{Op: Number, Number: big.NewInt(n)} }

// Divides reports whether e is a division or a remainder.
func (e *Expr) Divides() bool { return e.Op == Divide || e.Op == Remain }

// String prints e with the parentheses that it needs.
func (e *Expr) String() string {
	var out strings.Builder
	e.write(&out, 0)
	return out.String()
}

func (e *Expr) write(out *strings.Builder, context int) {
	level := precedence(e.Op)
	if level < context {
		out.WriteByte('(')
		defer out.WriteByte(')')
	}
	switch e.Op {
	case Number:
		out.WriteString(e.Number.String())
	case Variable:
		out.WriteString(e.Name)
	case Call:
		out.WriteString(e.Name + "(")
		e.Args[0].write(out, 0)
		out.WriteByte(')')
	case Negate:
		out.WriteByte('-')
		e.Args[0].write(out, level)
	default:
		e.Args[0].write(out, level)
		out.WriteString(" " + string(e.Op) + " ")
		e.Args[1].write(out, level+1)
	}
}

// The levels of precedence.
const (
	sumLevel = iota + 1
	productLevel
	factorLevel
)

func precedence(op Op) int {
	switch op {
	case Add, Subtract:
		return sumLevel
	case Multiply, Divide, Remain:
		return productLevel
	default:
		return factorLevel
	}
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	for _, arg := range e.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return yield(e)
}

// Comparison is the sign of a relation.
type Comparison string

// The comparisons.
const (
	Equal   Comparison = "="
	Unequal Comparison = "!="
	Less    Comparison = "<"
	AtMost  Comparison = "<="
	Greater Comparison = ">"
	AtLeast Comparison = ">="
)

// IsOrder reports whether c needs an ordered domain.
func (c Comparison) IsOrder() bool { return c != Equal && c != Unequal }

// Accepts reports whether c holds of two values whose difference has the given sign.
func (c Comparison) Accepts(sign int) bool {
	switch {
	case sign < 0:
		return c == Unequal || c == Less || c == AtMost
	case sign > 0:
		return c == Unequal || c == Greater || c == AtLeast
	default:
		return c == Equal || c == AtMost || c == AtLeast
	}
}

// Relation compares two expressions.
type Relation struct {
	Left  *Expr
	Sign  Comparison
	Right *Expr
}

func (r Relation) String() string { return fmt.Sprintf("%v %s %v", r.Left, r.Sign, r.Right) }

// MarshalText gives the relation as it would be typed.
func (r Relation) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// Problem asks whether a claim follows from assumptions.
type Problem struct {
	Claim       Relation   `json:"claim"`
	Assumptions []Relation `json:"assumptions"`
	Injective   []string   `json:"injective"` // names of functions, sorted
}

// Goal is one of the two questions about a problem: can the assumptions be true
// while the claim has this truth value?
type Goal bool

// The goals.
const (
	Holds Goal = true
	Fails Goal = false
)

// Goals lists both goals, first the one whose impossibility is a proof.
func Goals() [2]Goal { return [2]Goal{Fails, Holds} }

// Fact is a relation with a truth value. Negation cannot be folded into the sign,
// because with a NaN neither a < b nor a >= b is true.
type Fact struct {
	Relation
	True bool
}

// Facts lists what must be so for a goal: the assumptions, and last the claim or its negation.
func (p Problem) Facts(goal Goal) []Fact {
	facts := lists.Map(p.Assumptions, func(assumption Relation) Fact { return Fact{assumption, true} })
	return append(facts, Fact{p.Claim, bool(goal)})
}

// Terms yields every subexpression, operands first.
func (p Problem) Terms() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) {
		for _, fact := range p.Facts(Holds) {
			if !fact.Left.walk(yield) || !fact.Right.walk(yield) {
				return
			}
		}
	}
}

// Count is the number of subexpressions of the given kinds, or of all kinds if none is given.
func (p Problem) Count(ops ...Op) int {
	count := 0
	for term := range p.Terms() {
		if len(ops) == 0 || slices.Contains(ops, term.Op) {
			count++
		}
	}
	return count
}

// Names lists, sorted, the problem's variables (for [Variable]) or functions (for [Call]).
func (p Problem) Names(op Op) []string {
	var names []string
	for term := range p.Terms() {
		if term.Op == op {
			names = append(names, term.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// IsInjective reports whether a function was declared injective.
func (p Problem) IsInjective(name string) bool {
	_, found := slices.BinarySearch(p.Injective, name)
	return found
}

// Symbol spells a user's name for another language, where it can be neither a keyword
// nor syntax: ASCII letters, digits and underscores after "u_". Different names stay different.
func Symbol(name string) string {
	out := []byte("u_")
	for _, r := range name {
		switch {
		case r == '_':
			out = append(out, "__"...)
		case isDigit(r), 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z':
			out = append(out, byte(r))
		default:
			out = fmt.Appendf(out, "_%x_", r)
		}
	}
	return string(out)
}
