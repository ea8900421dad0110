package term

import (
	"fmt"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// Term is an immutable expression. Within one [Builder], equal terms are the same pointer.
type Term struct {
	Op    Op
	Sort  *Sort
	Args  []*Term
	Value ir.Value // OpConst
	Name  string   // OpVar, OpCall; for OpUnknown, what was not understood and where
	Index int      // see Op
	ID    int      // counts from 0 in the order of creation

	hash       uint64 // depends on structure alone, not on what else was built
	leaves     uint64 // a Bloom filter over the variables within
	loose      uint64 // the levels of the bound variables that occur without their binder
	height     int    // the highest level of a binder within
	unknown    bool
	structured bool
	collision  *Term
}

// Op is the operation of a [Term]. λ marks an [OpLambda] argument.
type Op uint8

// The operations.
const (
	OpConst   Op = iota // a boolean, a number or a string
	OpVar               // a variable; those with Index > 0 are stand-ins inside a binder's function
	OpUnknown           // some value; each is distinct, numbered by Index
	OpBound             // the variable of the enclosing OpLambda of level Index
	OpLambda            // (OpBound, body); its Sort is the body's

	OpNot
	OpAnd // two or more; a disjunction is a negated OpAnd
	OpIte // never of a tuple or option sort
	OpEq  // sameness; never of tuples or options. On floats it is reflexive and tells the zeros apart
	OpLe  // integers, reals, strings; IEEE 754 on floats

	OpAdd // these four: integers, reals, or floats rounded to nearest even
	OpSub
	OpMul
	OpNeg
	OpDiv     // Euclidean on integers, else ordinary
	OpMod     // Euclidean, integers only
	OpOutside // (x, low, high): x < low or x > high, with constant bounds
	OpConvert // an integer as a real or float; a finite float as an integer, truncated
	OpBitAnd  // these three: integers in [0, 2^Index)
	OpBitOr
	OpBitXor

	OpJoin      // two strings
	OpChars     // a string's length in code points
	OpBytes     // a string's length in UTF-8
	OpSubstring // (whole, part)
	OpPrefix    // (whole, part)
	OpSuffix    // (whole, part)
	OpDecimal   // an integer as text

	OpTuple
	OpField  // field Index of a tuple
	OpMaybe  // (present, content): an optional
	OpIsSome // of an optional that is no OpMaybe
	OpUnwrap // likewise

	OpEmpty  // the empty set, map or list
	OpInsert // (set, element)
	OpRemove // (set, element)
	OpUnion
	OpRange  // (low, high): the set of integers from low up to but not including high
	OpFilter // (set, λ): the elements for which λ holds
	OpImage  // (set, λ): the set of λ's values
	OpMember // (element, set)
	OpSize   // of a set

	OpKeys   // of a map
	OpGet    // (map, key)
	OpPut    // (map, key, value)
	OpDelete // (map, key)
	OpMapOf  // (set, λ): the map from each element to λ of it

	OpLen
	OpAt     // (list, index)
	OpAppend // (list, element)
	OpListOf // (length, λ): the list of λ at 0, 1, ...; length is not negative
	OpKeep   // (list, λ): the elements for which λ holds, in order

	OpExists // (set, λ)
	OpSum    // (set, λ) of integers or reals
	OpFirst  // (low, high, λ): the least integer in [low, high) for which λ holds, or else high
	OpFold   // (set, start, λ): λ of the pair (element, value so far), over the elements in ascending order

	OpCall   // the uninterpreted function Name; for solvers only
	OpForall // (λ) over the whole of a scalar sort; for solvers only
)

const opNames = `const var unknown bound lambda not and ite = <= + - * neg div mod outside convert bitand bitor bitxor
join chars bytes substring prefix suffix decimal tuple field maybe issome unwrap empty insert remove union range filter
image member size keys get put delete mapof len at append listof keep exists sum first fold call forall`

// String names the operation.
func (op Op) String() string { return strings.Fields(opNames)[op] }

// Unhandled is the panic of a switch that meets an operation or a sort which cannot occur there.
func Unhandled(what fmt.Stringer) string { return "no case for " + what.String() + " here" }

// IsTrue reports whether t is the constant true.
func (t *Term) IsTrue() bool { return t.Op == OpConst && t.Sort == Bool && t.Value.Bool() }

// IsFalse reports whether t is the constant false.
func (t *Term) IsFalse() bool { return t.Op == OpConst && t.Sort == Bool && !t.Value.Bool() }

// Int64 reads an integer constant, if t is one and fits.
func (t *Term) Int64() (int64, bool) {
	if t.Op != OpConst || t.Sort != Int {
		return 0, false
	}
	return t.Value.Int64()
}

// HasUnknown reports whether an [OpUnknown] occurs in t.
func (t *Term) HasUnknown() bool { return t.unknown }

// IsScalar reports whether t and all its parts have scalar sorts, so that a solver takes it as it is.
func (t *Term) IsScalar() bool { return !t.structured }

// IsClosed reports whether every [OpBound] in t has its binder in t.
func (t *Term) IsClosed() bool { return t.loose == 0 }

// Hash depends on t's structure alone.
func (t *Term) Hash() uint64 { return t.hash }

// String shows the top of t as an S-expression, for tests and debugging.
func (t *Term) String() string {
	const levels = 12
	return t.show(levels)
}

func (t *Term) show(levels int) string {
	switch {
	case t.Op == OpConst:
		return t.showConstant()
	case t.Op == OpVar && t.Index == 0:
		return t.Name
	case t.Op == OpVar || t.Op == OpUnknown || t.Op == OpBound:
		return fmt.Sprint(t.Op, "#", t.Index)
	case levels == 0:
		return "..."
	}
	words := []string{t.Op.String() + t.Name}
	if t.Op == OpField {
		words[0] += fmt.Sprint(t.Index)
	}
	for _, arg := range t.Args {
		words = append(words, arg.show(levels-1))
	}
	return "(" + strings.Join(words, " ") + ")"
}

func (t *Term) showConstant() string {
	switch t.Sort {
	case Bool:
		return fmt.Sprint(t.Value.Bool())
	case Int:
		return t.Value.Big().String()
	case Real:
		return t.Value.Rational().RatString()
	case Float:
		return fmt.Sprint(t.Value.Float())
	default:
		return fmt.Sprintf("%q", t.Value.Text())
	}
}
