package model

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func itself(x *term.Term) *term.Term { return x }

// domain evaluates a collection that is to be gone through: a set of positions,
// and the element at each. A list's positions are a range, and so have an order.
func (r *run) domain(e *ir.Expr) (positions *term.Term, element func(*term.Term) *term.Term) {
	b := r.b
	switch e.Op { //nolint:exhaustive // anything else is evaluated whole
	case ir.OpRange:
		bounds := r.values(e.Args)
		return b.Range(bounds[0], b.Add(bounds[1], b.Int(1))), itself
	case ir.OpIndices:
		return b.Indices(r.value(e.Args[0])), itself
	case ir.OpValues:
		m := r.value(e.Args[0])
		return b.Keys(m), func(key *term.Term) *term.Term { return b.Get(m, key) }
	}
	switch collection := r.value(e); collection.Sort.Kind { //nolint:exhaustive // the default panics
	case term.KindList:
		return b.Indices(collection), func(i *term.Term) *term.Term { return b.At(collection, i) }
	case term.KindMap:
		return b.Keys(collection), itself
	case term.KindSet:
		return collection, itself
	default:
		panic(term.Unhandled(collection.Sort))
	}
}

// inTurn gives the positions of a collection for a loop in which their order may matter. Only a list has one.
func (r *run) inTurn(collection *ir.Expr, positions *term.Term) *term.Term {
	if collection.Type.Kind == ir.KindList {
		return positions
	}
	return r.b.Unordered(positions)
}

func (r *run) membership(x *term.Term, collection *ir.Expr) *term.Term {
	b := r.b
	positions, element := r.domain(collection)
	isPosition := collection.Op == ir.OpRange || collection.Op == ir.OpIndices ||
		collection.Op != ir.OpValues && collection.Type.Kind != ir.KindList
	if isPosition {
		return b.Member(x, positions)
	}
	return b.Exists(positions, func(at *term.Term) *term.Term { return b.Equals(element(at), x) })
}

func (r *run) total(e *ir.Expr) *term.Term {
	b, operand := r.b, e.Args[0]
	switch {
	case operand.Type.Kind == ir.KindString:
		return b.Chars(r.value(operand))
	case e.Op == ir.OpSize && operand.Type.Kind == ir.KindList && operand.Op != ir.OpRange:
		return b.Len(r.value(operand))
	}
	positions, element := r.domain(operand)
	switch {
	case e.Op == ir.OpSize:
		return b.Size(positions)
	case r.sortOf(e.Type) != term.Float:
		return b.Sum(positions, element)
	}
	// Rounding makes a sum of floats depend on the order.
	add := func(x *term.Term, sofar []*term.Term) term.Pass {
		return term.Pass{Next: []*term.Term{b.Add(sofar[0], element(x))}}
	}
	return b.Loop(r.inTurn(operand, positions), []*term.Term{b.Zero(term.Float)}, e.Pos.String(), add)[0]
}

func (r *run) index(collection, key *term.Term) *term.Term {
	b := r.b
	if collection.Sort.Kind == term.KindMap {
		r.fail(b.Not(b.Has(collection, key)))
		return b.Get(collection, key)
	}
	r.fail(b.Not(b.Member(key, b.Indices(collection))))
	return b.At(collection, key)
}

func (r *run) collection(e *ir.Expr, args []*term.Term) *term.Term {
	switch b, sort := r.b, r.sortOf(e.Type); e.Op { //nolint:exhaustive // the default panics
	case ir.OpSet:
		return b.SetOf(sort.Elem(), args...)
	case ir.OpList:
		return b.List(sort.Elem(), args...)
	case ir.OpMap:
		m := b.Zero(sort)
		for i := 0; i < len(args); i += 2 {
			m = b.Put(m, args[i], args[i+1])
		}
		return m
	case ir.OpRange:
		count := b.Size(b.Range(args[0], b.Add(args[1], b.Int(1))))
		return b.ListOf(count, func(i *term.Term) *term.Term { return b.Add(args[0], i) })
	case ir.OpIndex:
		return r.index(args[0], args[1])
	case ir.OpKeys:
		return b.Keys(args[0])
	case ir.OpValues:
		return b.Values(args[0])
	case ir.OpIndices:
		return b.ListOf(b.Len(args[0]), itself)
	case ir.OpElements:
		return b.Elements(args[0])
	case ir.OpUnion:
		return b.Union(args[0], args[1])
	case ir.OpDiff:
		return b.Without(args[0], args[1])
	case ir.OpSubset:
		return b.Subset(args[0], args[1])
	case ir.OpConcat:
		if sort == term.String {
			return b.Join(args[0], args[1])
		}
		return b.Concat(args[0], args[1])
	case ir.OpTake:
		return b.Slice(args[0], b.Int(0), b.Max(b.Int(0), b.Min(args[1], b.Len(args[0]))))
	case ir.OpFill:
		return b.MapOf(args[0], func(*term.Term) *term.Term { return args[1] })
	default:
		panic(unhandled(e.Op))
	}
}
