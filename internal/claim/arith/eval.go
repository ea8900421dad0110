package arith

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/internal/lists"
)

// MaxBits is the size of the largest value that the evaluator computes.
const MaxBits = 1 << 20

// Why an evaluation ends without an answer.
var (
	ErrOpen         = errors.New("the model leaves a value open")
	ErrNotInjective = errors.New("an injective function takes one value twice")
	ErrTooLarge     = fmt.Errorf("a value has more than %d bits", MaxBits)
)

// Slot names something that a model chooses, as it is written: "x", "f(3)" or "7 / 0".
type Slot string

// Model fills slots. A function is given at the points that matter; if it is injective
// there, it extends to an injection of the whole domain.
type Model map[Slot]Value

func (m Model) String() string {
	if len(m) == 0 {
		return "any values"
	}
	parts := lists.Map(slices.Sorted(maps.Keys(m)), func(slot Slot) string { return fmt.Sprintf("%s = %v", slot, m[slot]) })
	return strings.Join(parts, ", ")
}

// MarshalJSON gives an object of strings, since JSON's numbers are not exact.
func (m Model) MarshalJSON() ([]byte, error) {
	texts := make(map[Slot]string, len(m))
	for slot, value := range m {
		texts[slot] = value.String()
	}
	return json.Marshal(texts)
}

// Evaluator computes exactly, under one interpretation and one model.
type Evaluator struct {
	Problem        Problem
	Interpretation Interpretation
	Model          Model
	// Fill, if set, is asked for the value of a term whose slot the model lacks. What it
	// gives joins the model; nil ends the evaluation with [ErrOpen].
	Fill func(*Expr, Slot) Value
	// Steps counts the terms evaluated so far.
	Steps int

	images map[Slot]Slot // for each value of an injective function, the call that took it
}

// Satisfies reports whether all the facts are so. It stops at the first that is not.
func (ev *Evaluator) Satisfies(ctx context.Context, facts []Fact) (bool, error) {
	clear(ev.images)
	for _, fact := range facts {
		left, right, err := ev.pair(ctx, fact.Left, fact.Right)
		if err != nil || ev.Interpretation.Compare(left, fact.Sign, right) != fact.True {
			return false, err
		}
	}
	return true, nil
}

func (ev *Evaluator) pair(ctx context.Context, a, b *Expr) (left, right Value, err error) {
	if left, err = ev.value(ctx, a); err == nil {
		right, err = ev.value(ctx, b)
	}
	return left, right, err
}

func (ev *Evaluator) value(ctx context.Context, e *Expr) (Value, error) {
	ev.Steps++
	in := ev.Interpretation
	switch e.Op {
	case Number:
		return in.FromInteger(e.Number), nil
	case Variable:
		return ev.lookUp(e, Slot(e.Name))
	case Negate, Call:
		operand, err := ev.value(ctx, e.Args[0])
		if err != nil {
			return nil, err
		}
		if e.Op == Call {
			return ev.call(e, operand)
		}
		return in.Opposite(operand), nil
	}
	left, right, err := ev.pair(ctx, e.Args[0], e.Args[1])
	if err != nil {
		return nil, err
	}
	result := in.Apply(e.Op, left, right)
	switch {
	case result == nil:
		return ev.lookUp(e, Slot(fmt.Sprintf("%v %s %v", left, e.Op, right)))
	case Bits(result) > MaxBits:
		return nil, ErrTooLarge
	default:
		return result, ctx.Err()
	}
}

func (ev *Evaluator) call(e *Expr, argument Value) (Value, error) {
	slot := ev.point(e.Name, argument)
	result, err := ev.lookUp(e, slot)
	if err != nil || !ev.Problem.IsInjective(e.Name) {
		return result, err
	}
	image := ev.point(e.Name, result)
	if earlier, taken := ev.images[image]; taken && earlier != slot {
		return nil, ErrNotInjective
	}
	if ev.images == nil {
		ev.images = map[Slot]Slot{}
	}
	ev.images[image] = slot
	return result, nil
}

// point names a function at a value, as far as the function can tell values apart.
func (ev *Evaluator) point(function string, at Value) Slot {
	if ev.Interpretation.Kind == Equiv {
		at = ev.Interpretation.residue(at.(*big.Int))
	}
	return Slot(function + "(" + at.String() + ")")
}

func (ev *Evaluator) lookUp(e *Expr, slot Slot) (Value, error) {
	value := ev.Model[slot]
	if value == nil && ev.Fill != nil {
		if value = ev.Fill(e, slot); value != nil {
			ev.Model[slot] = value
		}
	}
	if value == nil {
		return nil, ErrOpen
	}
	return value, nil
}
