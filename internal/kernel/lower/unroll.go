package lower

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// The operations that go through a collection. Each is written out where the
// elements can be listed, and otherwise comes down to a stand-in.

func (l *lowering) function(lambda *term.Term) func(*term.Term) *term.Term {
	return func(x *term.Term) *term.Term { return l.Apply(lambda, x) }
}

func (l *lowering) exists(t *term.Term) *term.Term {
	set, holds := l.head(t.Args[0]), l.function(t.Args[1])
	if set != t.Args[0] {
		return l.on(t, 0, set)
	}
	s := l.support(set)
	switch {
	case s.finite:
		cases := make([]*term.Term, len(s.elements))
		for i, element := range s.elements {
			cases[i] = l.And(l.Member(element, set), holds(element))
		}
		return l.Or(cases...)
	case !s.image:
		return l.standIn(t, term.Bool)
	}
	// An image is gone through by its domain, which the builder does once it is on top.
	switch set.Op { //nolint:exhaustive // what is left of a set with an image in it is a choice
	case term.OpInsert:
		return l.Or(holds(set.Args[1]), l.on(t, 0, set.Args[0]))
	case term.OpRemove:
		return l.Exists(set.Args[0], func(x *term.Term) *term.Term { return l.And(l.Not(l.Eq(x, set.Args[1])), holds(x)) })
	case term.OpUnion:
		return l.Or(l.on(t, 0, set.Args[0]), l.on(t, 0, set.Args[1]))
	default:
		return l.observe(t, 0)
	}
}

// addend is what a size or a sum adds for each element.
func (l *lowering) addend(t *term.Term) func(*term.Term) *term.Term {
	if t.Op == term.OpSize {
		return func(*term.Term) *term.Term { return l.Int(1) }
	}
	return l.function(t.Args[1])
}

func (l *lowering) total(t *term.Term) *term.Term {
	set, addend, zero := l.head(t.Args[0]), l.addend(t), l.Zero(t.Sort)
	switch {
	case set != t.Args[0] || set.Op == term.OpIte:
		return l.observe(t, 0)
	case set.Op == term.OpInsert:
		return l.Add(l.on(t, 0, set.Args[0]), l.Ite(l.Member(set.Args[1], set.Args[0]), zero, addend(set.Args[1])))
	case set.Op == term.OpRemove:
		return l.Sub(l.on(t, 0, set.Args[0]), l.Ite(l.Member(set.Args[1], set.Args[0]), addend(set.Args[1]), zero))
	}
	if s := l.support(set); s.finite {
		return l.sumOver(s.elements, set, addend, zero)
	}
	switch set.Op { //nolint:exhaustive // any other total gets a stand-in
	case term.OpFilter:
		return l.Sum(set.Args[0], func(x *term.Term) *term.Term { return l.Ite(l.Apply(set.Args[1], x), addend(x), zero) })
	case term.OpUnion:
		fresh := func(x *term.Term) *term.Term { return l.Ite(l.Member(x, set.Args[0]), zero, addend(x)) }
		return l.Add(l.on(t, 0, set.Args[0]), l.Sum(set.Args[1], fresh))
	case term.OpRange:
		return l.aligned(t, mostSplits)
	}
	return l.standIn(t, t.Sort)
}

// sumOver adds up over those of the terms that are in the set, counting equal ones once.
func (l *lowering) sumOver(terms []*term.Term, set *term.Term, addend func(*term.Term) *term.Term, zero *term.Term) *term.Term {
	sum := zero
	for i, counts := range l.once(terms, set) {
		sum = l.Add(sum, l.Ite(counts, addend(terms[i]), zero))
	}
	return sum
}

func (l *lowering) first(t *term.Term) *term.Term {
	domain := l.Range(t.Args[0], t.Args[1])
	s := l.support(domain)
	if !s.finite {
		return l.standIn(t, term.Int)
	}
	result := t.Args[1]
	for _, i := range slices.Backward(s.elements) {
		result = l.Ite(l.And(l.Member(i, domain), l.Apply(t.Args[2], i)), i, result)
	}
	return result
}

func (l *lowering) keep(t *term.Term) *term.Term {
	list, indices := t.Args[0], l.Indices(t.Args[0])
	kept := func(i *term.Term) *term.Term { return l.Apply(t.Args[1], l.At(list, i)) }
	s := l.support(indices)
	if !s.finite {
		sources := l.standIn(t, term.MapSort(term.Int, term.Int))
		return l.ListOf(l.Size(l.Filter(indices, kept)), func(i *term.Term) *term.Term { return l.At(list, l.Get(sources, i)) })
	}
	result := l.Zero(t.Sort)
	for _, i := range s.elements {
		result = l.Ite(l.And(l.Member(i, indices), kept(i)), l.Append(result, l.At(list, i)), result)
	}
	return result
}

func (l *lowering) fold(t *term.Term) *term.Term {
	set := l.head(t.Args[0])
	switch s := l.support(set); {
	case s.finite && set.Op == term.OpRange:
		return l.foldOver(t, s.elements, l.once(s.elements, set))
	case s.finite && !holdsCollection(set.Sort.Elem()) && !set.Sort.HoldsFloat():
		elements, present := l.ascending(s.elements, set)
		return l.foldOver(t, elements, present)
	default:
		return l.standIn(t, t.Sort)
	}
}

func (l *lowering) foldOver(t *term.Term, elements, present []*term.Term) *term.Term {
	value := t.Args[1]
	for i, element := range elements {
		value = l.Ite(present[i], l.Apply(t.Args[2], l.Tuple(element, value)), value)
	}
	return value
}

// ascending sorts a set's support: it gives the least element, the next and so on, and whether each is there.
func (l *lowering) ascending(candidates []*term.Term, set *term.Term) (elements, present []*term.Term) {
	counts, one, zero := l.once(candidates, set), l.Int(1), l.Int(0)
	ranks, size := make([]*term.Term, len(candidates)), zero
	for i, candidate := range candidates {
		ranks[i], size = zero, l.Add(size, l.Ite(counts[i], one, zero))
		for j, other := range candidates {
			ranks[i] = l.Add(ranks[i], l.Ite(l.And(counts[j], l.precedes(other, candidate)), one, zero))
		}
	}
	for position := range candidates {
		rank, element := l.Int(int64(position)), candidates[0]
		for i, candidate := range candidates {
			element = l.Ite(l.And(counts[i], l.Eq(ranks[i], rank)), candidate, element)
		}
		elements, present = append(elements, element), append(present, l.Lt(rank, size))
	}
	return elements, present
}

// precedes is the strict order of values, on sorts without floats and collections.
func (l *lowering) precedes(x, y *term.Term) *term.Term {
	switch x.Sort.Kind { //nolint:exhaustive // the default panics
	case term.KindBool:
		return l.And(l.Not(x), y)
	case term.KindOption:
		return l.And(l.IsSome(y), l.Implies(l.IsSome(x), l.precedes(l.Unwrap(x), l.Unwrap(y))))
	case term.KindTuple:
		less := l.False
		for i := range slices.Backward(x.Sort.Parts) {
			p, q := l.Field(x, i), l.Field(y, i)
			less = l.Ite(l.Eq(p, q), less, l.precedes(p, q))
		}
		return less
	case term.KindInt, term.KindReal, term.KindString:
		return l.Lt(x, y)
	default:
		panic(term.Unhandled(x.Sort))
	}
}
