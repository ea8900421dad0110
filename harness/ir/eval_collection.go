package ir

import (
	"iter"
	"slices"
	"unicode/utf8"
)

// hopelessRounds is how far a loop goes into a range that is too long to finish, in case it ends early.
const hopelessRounds = 256

// elements evaluates a set or list and goes through it: a range without building
// it, and a map's values once per key. Where the order can matter, a set comes in
// the run's order.
func (r *run) elements(e *Expr, orderMatters bool) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if e.Op == OpRange {
			at, last, work := r.eval(e.Args[0]), r.eval(e.Args[1]), 1
			if Compare(last.Sub(at), IntValue(maxWork)) > 0 {
				work = maxWork / hopelessRounds
			}
			for ; Compare(at, last) <= 0; at = at.Add(IntValue(1)) {
				r.spend(work, e.Pos)
				if r.overflow == nil && !e.Type.Elem.Contains(at) {
					r.overflow = e
				}
				if !yield(at) {
					return
				}
			}
			return
		}
		var all []Value
		if e.Op == OpValues {
			all = r.eval(e.Args[0]).MapValues()
		} else {
			all = r.eval(e).Items()
		}
		if orderMatters && e.Type.Kind == KindSet {
			all = r.order.arrange(all, e.Pos)
		}
		for _, element := range all {
			r.spend(1, e.Pos)
			if !yield(element) {
				return
			}
		}
	}
}

func (r *run) quantify(e *Expr) Value {
	deciding, decided := e.Op == OpExists, false
	elements := r.testPoints(e)
	if elements == nil {
		elements = r.elements(e.Args[0], false)
	}
	for element := range elements {
		if r.evalWith(e.Name, element, e.Args[1]).Bool() == deciding {
			decided = true
			if e.Args[0].Type.Kind == KindList {
				break
			}
		}
	}
	return BoolValue(decided == deciding)
}

func (r *run) member(e *Expr) Value {
	needle, in := r.eval(e.Args[0]), e.Args[1]
	if in.Op == OpRange {
		first, last := r.eval(in.Args[0]), r.eval(in.Args[1])
		return BoolValue(Compare(first, needle) <= 0 && Compare(needle, last) <= 0)
	}
	haystack := r.eval(in)
	if haystack.form != FormList && !e.Args[0].Type.Has(KindReal) {
		return BoolValue(haystack.Has(needle))
	}
	r.spend(len(haystack.Items())/copiesPerOperation, e.Pos)
	return BoolValue(slices.ContainsFunc(haystack.Items(), func(v Value) bool { return equals(v, needle) }))
}

func (r *run) size(of *Expr) Value {
	switch {
	case of.Op == OpRange:
		first, last := r.eval(of.Args[0]), r.eval(of.Args[1])
		return extreme(OpMax, last.Sub(first).Add(IntValue(1)), IntValue(0))
	case of.Op == OpValues:
		return r.size(of.Args[0])
	case of.Type.Kind == KindString:
		return IntValue(int64(utf8.RuneCountInString(r.eval(of).Text())))
	default:
		return IntValue(int64(len(r.eval(of).Items())))
	}
}

func (r *run) sum(e *Expr) Value {
	total := e.Type.Zero(r.Reals)
	for element := range r.elements(e.Args[0], total.form == FormFloat) { // rounding depends on the order
		total = arithmetic(OpAdd, total, element)
	}
	return total
}

func (r *run) construct(e *Expr) Value {
	if e.Op == OpRange {
		return ListValue(slices.Collect(r.elements(e, false))...)
	}
	parts := r.evalAll(e.Args)
	switch e.Op { //nolint:exhaustive // the default panics
	case OpRecord:
		return TupleValue(parts...)
	case OpSet:
		return SetValue(parts...)
	case OpList:
		return ListValue(parts...)
	case OpMap:
		result := EmptyMap()
		for entry := range slices.Chunk(parts, 2) {
			result = result.Put(entry[0], entry[1])
		}
		return result
	default:
		panic(unhandled(e.Op))
	}
}

func index(e *Expr, whole, key Value) Value {
	if whole.form == FormMap {
		value, found := whole.Get(key)
		if !found {
			panic(stuck(e, "the key "+e.Args[1].Type.Format(key)+" is not in the map"))
		}
		return value
	}
	at, fits := key.Int64()
	if !fits || at < 0 || at >= int64(len(whole.Items())) {
		panic(stuck(e, "the index "+key.Big().String()+" is not in the list"))
	}
	return whole.Items()[at]
}

// view applies a unary operation on collections.
func view(op Op, of Value) Value {
	switch op { //nolint:exhaustive // the default panics
	case OpKeys:
		return of.Keys()
	case OpValues:
		return SetValue(of.MapValues()...)
	case OpElements:
		return SetValue(of.Items()...)
	case OpIndices:
		indices := make([]Value, len(of.Items()))
		for i := range indices {
			indices[i] = IntValue(int64(i))
		}
		return ListValue(indices...)
	default:
		panic(unhandled(op))
	}
}

// combine applies a binary operation on collections.
func combine(op Op, a, b Value) Value {
	switch op { //nolint:exhaustive // the default panics
	case OpUnion:
		return SetValue(slices.Concat(a.Items(), b.Items())...)
	case OpDiff:
		for _, key := range b.Items() {
			a = a.Remove(key)
		}
		return a
	case OpSubset:
		return BoolValue(!slices.ContainsFunc(a.Items(), func(v Value) bool { return !b.Has(v) }))
	case OpConcat:
		if a.form == FormString {
			return StringValue(a.Text() + b.Text())
		}
		return ListValue(slices.Concat(a.Items(), b.Items())...)
	case OpTake:
		count := extreme(OpMax, extreme(OpMin, b, IntValue(int64(len(a.Items())))), IntValue(0))
		return ListValue(a.Items()[:count.small]...)
	case OpFill:
		if len(a.Items()) == 0 {
			return EmptyMap()
		}
		return Value{form: FormMap, box: &box{items: a.Items(), values: slices.Repeat([]Value{b}, len(a.Items()))}}
	default:
		panic(unhandled(op))
	}
}
