package term

import "github.com/lagrangia/lagrangia/harness/ir"

// SetOf is the set of the given elements.
func (b *Builder) SetOf(elem *Sort, elements ...*Term) *Term {
	set := b.node(OpEmpty, SetSort(elem))
	for _, element := range elements {
		set = b.Insert(set, element)
	}
	return set
}

// Insert is a set with one more element.
func (b *Builder) Insert(set, element *Term) *Term { return b.editSet(OpInsert, set, element) }

// Remove is a set without an element.
func (b *Builder) Remove(set, element *Term) *Term {
	if set.Op == OpEmpty {
		return set
	}
	return b.editSet(OpRemove, set, element)
}

func (b *Builder) editSet(op Op, set, element *Term) *Term {
	mustBe(set.Sort.Elem(), element)
	if (set.Op == OpInsert || set.Op == OpRemove) && set.Args[1] == element {
		set = set.Args[0]
	}
	return b.node(op, set.Sort, set, element)
}

// spelledOut lists the elements of a set that is written element by element. They need not differ.
func spelledOut(set *Term) (elements []*Term, ok bool) {
	if set.Op == OpEmpty {
		return nil, true
	}
	if set.Op != OpInsert {
		return nil, false
	}
	elements, ok = spelledOut(set.Args[0])
	return append(elements, set.Args[1]), ok
}

// Union joins two sets.
func (b *Builder) Union(x, y *Term) *Term {
	mustBe(x.Sort, y)
	if x.Op == OpEmpty || x == y {
		return y
	}
	elements, ok := b.fewElements(y)
	if !ok {
		return b.node(OpUnion, x.Sort, x, y)
	}
	for _, element := range elements {
		x = b.Insert(x, element)
	}
	return x
}

// Without is a set without the elements, or a map without the keys, in dropped.
func (b *Builder) Without(collection, dropped *Term) *Term {
	isMap := collection.Sort.Kind == KindMap
	elements, ok := b.fewElements(dropped)
	switch {
	case !ok && isMap:
		return b.MapOf(b.Without(b.Keys(collection), dropped), func(key *Term) *Term { return b.Get(collection, key) })
	case !ok:
		return b.Filter(collection, func(x *Term) *Term { return b.Not(b.Member(x, dropped)) })
	}
	for _, element := range elements {
		if isMap {
			collection = b.Delete(collection, element)
		} else {
			collection = b.Remove(collection, element)
		}
	}
	return collection
}

// Range is the set of integers from low up to but not including high.
func (b *Builder) Range(low, high *Term) *Term {
	mustBe(Int, low, high)
	return b.node(OpRange, SetSort(Int), low, high)
}

// Unordered is a set in a form that [Builder.Loop] does not go through in order, even if it was made of a range.
func (b *Builder) Unordered(set *Term) *Term {
	if set.Op != OpRange {
		return set
	}
	return b.Filter(set, func(element *Term) *Term { return b.Member(element, set) })
}

// fewElements lists the elements of a literal set or of a short constant range.
func (b *Builder) fewElements(set *Term) (elements []*Term, ok bool) {
	const longestRange = 32
	if set.Op != OpRange {
		return spelledOut(set)
	}
	low, high := set.Args[0], set.Args[1]
	if low.Op != OpConst || high.Op != OpConst || ir.Compare(high.Value.Sub(low.Value), ir.IntValue(longestRange)) > 0 {
		return nil, false
	}
	for n := low; b.Lt(n, high) == b.True; n = b.Add(n, b.Int(1)) {
		elements = append(elements, n)
	}
	return elements, true
}

// Member says that element is in set.
func (b *Builder) Member(element, set *Term) *Term {
	mustBe(set.Sort.Elem(), element)
	switch set.Op { //nolint:exhaustive // anything else is kept as it is
	case OpEmpty:
		return b.False
	case OpInsert:
		return b.Or(b.Eq(element, set.Args[1]), b.Member(element, set.Args[0]))
	case OpRemove:
		return b.And(b.Not(b.Eq(element, set.Args[1])), b.Member(element, set.Args[0]))
	case OpRange:
		return b.And(b.Le(set.Args[0], element), b.Lt(element, set.Args[1]))
	case OpFilter:
		return b.And(b.Member(element, set.Args[0]), b.Apply(set.Args[1], element))
	case OpImage:
		return b.Exists(set.Args[0], func(x *Term) *Term { return b.Eq(b.Apply(set.Args[1], x), element) })
	default:
		return b.node(OpMember, Bool, element, set)
	}
}

// Subset says that every element of part is in whole.
func (b *Builder) Subset(part, whole *Term) *Term {
	return b.Forall(part, func(x *Term) *Term { return b.Member(x, whole) })
}

// Size counts the elements of a set.
func (b *Builder) Size(set *Term) *Term {
	switch set.Op { //nolint:exhaustive // anything else is kept as it is
	case OpEmpty:
		return b.Int(0)
	case OpInsert:
		return b.Add(b.Size(set.Args[0]), b.Ite(b.Member(set.Args[1], set.Args[0]), b.Int(0), b.Int(1)))
	case OpRemove:
		return b.Sub(b.Size(set.Args[0]), b.Ite(b.Member(set.Args[1], set.Args[0]), b.Int(1), b.Int(0)))
	case OpRange:
		return b.Max(b.Int(0), b.Sub(set.Args[1], set.Args[0]))
	case OpFilter:
		return b.Sum(set.Args[0], func(x *Term) *Term { return b.Ite(b.Apply(set.Args[1], x), b.Int(1), b.Int(0)) })
	default:
		return b.node(OpSize, Int, set)
	}
}

// Filter keeps the elements of a set for which keep holds.
func (b *Builder) Filter(set *Term, keep func(x *Term) *Term) *Term {
	lambda := b.Lambda(set.Sort.Elem(), keep)
	switch {
	case set.Op == OpEmpty || lambda.Args[1] == b.True:
		return set
	case lambda.Args[1] == b.False:
		return b.Zero(set.Sort)
	}
	return b.binder(OpFilter, set.Sort, set, lambda)
}

// Image is the set of f's values over a set.
func (b *Builder) Image(set *Term, f func(x *Term) *Term) *Term {
	lambda := b.Lambda(set.Sort.Elem(), f)
	if lambda.Args[0] == lambda.Args[1] {
		return set
	}
	if images, ok := b.overFew(set, lambda); ok {
		return b.SetOf(lambda.Sort, images...)
	}
	return b.binder(OpImage, SetSort(lambda.Sort), set, lambda)
}

// overFew applies a function to each element of a set that has few.
func (b *Builder) overFew(set, lambda *Term) (results []*Term, ok bool) {
	const deepestUnrolled = 2 // nested quantifiers over literals multiply
	elements, ok := b.fewElements(set)
	if !ok || len(elements) > 0 && (lambda.unknown || b.standIns > deepestUnrolled) {
		return nil, false
	}
	for _, element := range elements {
		results = append(results, b.Apply(lambda, element))
	}
	return results, true
}

// Exists says that holds is true of some element of a set.
func (b *Builder) Exists(set *Term, holds func(x *Term) *Term) *Term {
	switch set.Op { //nolint:exhaustive // anything else is kept as it is
	case OpImage:
		return b.Exists(set.Args[0], func(x *Term) *Term { return holds(b.Apply(set.Args[1], x)) })
	case OpFilter:
		return b.Exists(set.Args[0], func(x *Term) *Term { return b.And(b.Apply(set.Args[1], x), holds(x)) })
	}
	lambda := b.Lambda(set.Sort.Elem(), holds)
	if lambda.Args[1] == b.False {
		return b.False
	}
	if cases, ok := b.overFew(set, lambda); ok {
		return b.Or(cases...)
	}
	return b.binder(OpExists, Bool, set, lambda)
}

// Forall says that holds is true of every element of a set.
func (b *Builder) Forall(set *Term, holds func(x *Term) *Term) *Term {
	return b.Not(b.Exists(set, func(x *Term) *Term { return b.Not(holds(x)) }))
}

// Sum adds up f, an integer or an exact real, over a set.
func (b *Builder) Sum(set *Term, f func(x *Term) *Term) *Term {
	lambda := b.Lambda(set.Sort.Elem(), f)
	total := b.Zero(lambda.Sort)
	if body := lambda.Args[1]; body.Op == OpConst {
		return b.Mul(body, b.Convert(b.Size(set), body.Sort))
	}
	if set.Op == OpRange || set.Op == OpEmpty {
		if addends, ok := b.overFew(set, lambda); ok {
			for _, addend := range addends {
				total = b.Add(total, addend)
			}
			return total
		}
	}
	return b.binder(OpSum, lambda.Sort, set, lambda)
}

// First is the least integer in [low, high) for which holds is true, or else high.
func (b *Builder) First(low, high *Term, holds func(i *Term) *Term) *Term {
	lambda := b.Lambda(Int, holds)
	cases, ok := b.overFew(b.Range(low, high), lambda)
	if !ok {
		return b.binder(OpFirst, Int, low, high, lambda)
	}
	first := high
	for i := len(cases) - 1; i >= 0; i-- {
		first = b.Ite(cases[i], b.Add(low, b.Int(int64(i))), first)
	}
	return first
}

// Fold runs step over the elements of a set in ascending order. Prefer
// [Builder.Loop], which finds forms that a solver can reason about.
func (b *Builder) Fold(set, start *Term, step func(x, sofar *Term) *Term) *Term {
	lambda := b.Lambda(TupleSort(set.Sort.Elem(), start.Sort), func(pair *Term) *Term {
		return step(b.Field(pair, 0), b.Field(pair, 1))
	})
	mustBe(start.Sort, lambda)
	if elements, ok := b.fewElements(set); ok && len(elements) == 0 {
		return start
	}
	return b.binder(OpFold, start.Sort, set, start, lambda)
}
