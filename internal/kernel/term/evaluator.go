package term

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// evaluationFuel bounds the passes through binders that one [Evaluator.Eval] may make.
const evaluationFuel = 20_000

// Evaluator works out terms of one [Builder] at given values of their variables.
// Shared parts are worked out once until a variable changes.
type Evaluator struct {
	cells []cell // by term ID
	bound [deepestBinder + 1]ir.Value
	clock uint64 // the last stamp given out
	outer uint64 // the stamp of closed terms under the present variables
	inner uint64 // the stamp of open terms in the present pass through a binder
	fuel  int

	surveys map[*Term]*survey // by the function of a search
}

type cell struct {
	value ir.Value
	stamp uint64
	known bool
}

// NewEvaluator makes an evaluator in which no variable has a value.
func NewEvaluator() *Evaluator { return &Evaluator{clock: 1, outer: 1, surveys: map[*Term]*survey{}} }

// Set gives a variable or an unknown its value, until it is set again.
func (e *Evaluator) Set(variable *Term, value ir.Value) {
	*e.cell(variable) = cell{value: value, known: true}
	e.clock++
	e.outer = e.clock
}

// Forget takes a variable's value away.
func (e *Evaluator) Forget(variable *Term) {
	e.Set(variable, ir.Value{})
	e.cell(variable).known = false
}

// SetAll gives each variable the value beside it.
func (e *Evaluator) SetAll(variables []*Term, values []ir.Value) {
	for i, variable := range variables {
		e.Set(variable, values[i])
	}
}

// Eval gives t's value. It fails where that depends on a variable or an
// unknown that was never set, or takes too long to find.
func (e *Evaluator) Eval(t *Term) (value ir.Value, known bool) {
	e.cell(t) // a term is younger than its parts, so this makes room for all of them
	e.fuel = evaluationFuel
	return e.eval(t)
}

// Holds reports whether t is known to be true.
func (e *Evaluator) Holds(t *Term) bool {
	value, known := e.Eval(t)
	return known && value.Bool()
}

// EvalAll gives the value of each term, if all are known.
func (e *Evaluator) EvalAll(terms []*Term) (values []ir.Value, known bool) {
	values = make([]ir.Value, len(terms))
	for i, t := range terms {
		if values[i], known = e.Eval(t); !known {
			return nil, false
		}
	}
	return values, true
}

func (e *Evaluator) cell(t *Term) *cell {
	if missing := t.ID + 1 - len(e.cells); missing > 0 {
		e.cells = slices.Grow(e.cells, missing)[:t.ID+1]
	}
	return &e.cells[t.ID]
}

func (e *Evaluator) eval(t *Term) (ir.Value, bool) {
	switch t.Op { //nolint:exhaustive // compute takes the rest
	case OpConst:
		return t.Value, true
	case OpVar, OpUnknown:
		return e.cells[t.ID].value, e.cells[t.ID].known
	case OpBound:
		return e.bound[t.Index], true
	}
	stamp := e.outer
	if t.loose != 0 {
		stamp = e.inner
	}
	c := &e.cells[t.ID]
	if c.stamp != stamp {
		c.value, c.known = e.compute(t)
		c.stamp = stamp
	}
	return c.value, c.known
}

func (e *Evaluator) compute(t *Term) (ir.Value, bool) {
	switch t.Op {
	case OpCall, OpForall:
		return ir.Value{}, false
	case OpAnd:
		allKnown := true
		for _, loops := range [...]bool{false, true} { // the cheap conjuncts first
			for _, arg := range t.Args {
				if arg.height > 0 != loops {
					continue
				}
				value, known := e.eval(arg)
				if known && !value.Bool() {
					return value, true
				}
				allKnown = allKnown && known
			}
		}
		return ir.BoolValue(true), allKnown
	case OpIte, OpMaybe:
		return e.choose(t)
	case OpTuple:
		fields := make([]ir.Value, len(t.Args))
		for i, arg := range t.Args {
			var known bool
			if fields[i], known = e.eval(arg); !known {
				return ir.Value{}, false
			}
		}
		return ir.TupleValue(fields...), true
	case OpRange, OpFilter, OpImage, OpMapOf, OpListOf, OpKeep, OpExists, OpSum, OpFirst, OpFold:
		return e.iterate(t)
	case OpNot, OpEq, OpLe, OpAdd, OpSub, OpMul, OpNeg, OpDiv, OpMod, OpOutside, OpConvert, OpBitAnd, OpBitOr, OpBitXor,
		OpJoin, OpChars, OpBytes, OpSubstring, OpPrefix, OpSuffix, OpDecimal, OpField, OpIsSome, OpUnwrap, OpEmpty, OpInsert,
		OpRemove, OpUnion, OpMember, OpSize, OpKeys, OpGet, OpPut, OpDelete, OpLen, OpAt, OpAppend:
		return e.strict(t)
	case OpConst, OpVar, OpUnknown, OpBound, OpLambda:
	}
	panic(Unhandled(t.Op))
}

// strict works out all of t's arguments, and then t.
func (e *Evaluator) strict(t *Term) (ir.Value, bool) {
	var values [3]ir.Value
	for i, arg := range t.Args {
		var known bool
		if values[i], known = e.eval(arg); !known {
			return ir.Value{}, false
		}
	}
	if tooBulky(t, values[0], values[1]) {
		return ir.Value{}, false
	}
	return apply(t, values[0], values[1], values[2]), true
}

func (e *Evaluator) choose(t *Term) (ir.Value, bool) {
	cond, known := e.eval(t.Args[0])
	switch {
	case !known:
		return ir.Value{}, false
	case t.Op == OpIte && cond.Bool():
		return e.eval(t.Args[1])
	case t.Op == OpIte:
		return e.eval(t.Args[2])
	case cond.Bool():
		content, known := e.eval(t.Args[1])
		return ir.SomeValue(content), known
	default:
		return ir.NoneValue(), true
	}
}

// apply works out an operation that needs all its arguments and binds nothing.
func apply(t *Term, x, y, z ir.Value) ir.Value {
	switch t.Op { //nolint:exhaustive // applyPrimitive takes the rest
	case OpNot:
		return ir.BoolValue(!x.Bool())
	case OpEq:
		return ir.BoolValue(x.Equal(y))
	case OpField:
		return x.Items()[t.Index]
	case OpIsSome:
		return ir.BoolValue(len(x.Items()) > 0)
	case OpUnwrap, OpAt:
		if index, fits := y.Int64(); fits && 0 <= index && index < int64(len(x.Items())) {
			return x.Items()[index]
		}
		return t.Sort.Zero()
	case OpEmpty:
		return t.Sort.Zero()
	case OpInsert:
		return x.Insert(y)
	case OpRemove, OpDelete:
		return x.Remove(y)
	case OpUnion:
		return ir.SetValue(slices.Concat(x.Items(), y.Items())...)
	case OpMember:
		return ir.BoolValue(y.Has(x))
	case OpSize, OpLen:
		return ir.IntValue(int64(len(x.Items())))
	case OpKeys:
		return x.Keys()
	case OpGet:
		if value, found := x.Get(y); found {
			return value
		}
		return t.Sort.Zero()
	case OpPut:
		return x.Put(y, z)
	case OpAppend:
		return ir.ListValue(append(slices.Clip(x.Items()), y)...)
	default:
		return applyPrimitive(t, x, y, z)
	}
}

// domain gives the number of elements that an operation goes through, and the
// element at each position. Ranges are not written out, so a search can leave a long one early.
func (e *Evaluator) domain(t *Term) (count int64, at func(int64) ir.Value, known bool) {
	bounds := t.Args
	switch {
	case t.Op == OpRange || t.Op == OpFirst:
	case t.Args[0].Op == OpRange:
		bounds = t.Args[0].Args
	case t.Op == OpListOf:
		length, known := e.eval(t.Args[0])
		return countOf(length), ir.IntValue, known
	default:
		collection, known := e.eval(t.Args[0])
		items := collection.Items()
		return int64(len(items)), func(i int64) ir.Value { return items[i] }, known
	}
	low, lowKnown := e.eval(bounds[0])
	high, highKnown := e.eval(bounds[1])
	if !lowKnown || !highKnown {
		return 0, nil, false
	}
	if count = countOf(high.Sub(low)); count > ir.LongRange && (t.Op == OpExists || t.Op == OpFirst) {
		if points := e.testPoints(t.Args[len(t.Args)-1], low, high); points != nil {
			return int64(len(points)), func(i int64) ir.Value { return points[i] }, true
		}
	}
	return count, func(i int64) ir.Value { return low.Add(ir.IntValue(i)) }, true
}

func countOf(n ir.Value) int64 {
	if count, fits := n.Int64(); fits {
		return count
	}
	return int64(n.Sign()) * math.MaxInt64
}

func (e *Evaluator) call(lambda *Term, argument ir.Value) (ir.Value, bool) {
	level := lambda.Args[0].Index
	shadowed, pass := e.bound[level], e.inner
	e.clock++
	e.bound[level], e.inner = argument, e.clock
	value, known := e.eval(lambda.Args[1])
	e.bound[level], e.inner = shadowed, pass
	return value, known
}

func (e *Evaluator) iterate(t *Term) (ir.Value, bool) {
	count, at, known := e.domain(t)
	result := t.Sort.Zero()
	if known && t.Op == OpFold {
		result, known = e.eval(t.Args[1])
	}
	lambda := t.Args[len(t.Args)-1]
	var items []ir.Value
	for i := int64(0); known && i < count; i++ {
		if e.fuel--; e.fuel < 0 {
			return ir.Value{}, false
		}
		element := at(i)
		value := element
		if t.Op == OpFold {
			value = ir.TupleValue(element, result)
		}
		if t.Op != OpRange {
			if value, known = e.call(lambda, value); !known {
				break
			}
		}
		switch {
		case t.Op == OpExists && value.Bool():
			return value, true
		case t.Op == OpFirst && value.Bool():
			return element, true
		case t.Op == OpFold:
			result = value
		case t.Op == OpSum:
			result = applyPrimitive(&Term{Op: OpAdd, Sort: t.Sort}, result, value, ir.Value{})
		case t.Op == OpMapOf:
			result = result.Put(element, value)
		case t.Op == OpImage || t.Op == OpListOf || t.Op == OpRange:
			items = append(items, value)
		case (t.Op == OpFilter || t.Op == OpKeep) && value.Bool():
			items = append(items, element)
		}
	}
	switch {
	case !known:
		return ir.Value{}, false
	case t.Op == OpFirst:
		return e.eval(t.Args[1])
	case t.Op == OpListOf || t.Op == OpKeep:
		return ir.ListValue(items...), true
	case t.Op == OpRange || t.Op == OpImage || t.Op == OpFilter:
		return ir.SetValue(items...), true
	default:
		return result, true
	}
}
