package term

// List is the list of the given elements.
func (b *Builder) List(elem *Sort, elements ...*Term) *Term {
	list := b.node(OpEmpty, ListSort(elem))
	for _, element := range elements {
		list = b.Append(list, element)
	}
	return list
}

// Len is the length of a list.
func (b *Builder) Len(list *Term) *Term {
	switch list.Op { //nolint:exhaustive // anything else is kept as it is
	case OpEmpty:
		return b.Int(0)
	case OpAppend:
		return b.Add(b.Len(list.Args[0]), b.Int(1))
	case OpListOf:
		return list.Args[0]
	default:
		return b.node(OpLen, Int, list)
	}
}

// Indices is the range of a list's indices.
func (b *Builder) Indices(list *Term) *Term { return b.Range(b.Int(0), b.Len(list)) }

// At reads a list at one of its indices.
func (b *Builder) At(list, index *Term) *Term {
	mustBe(Int, index)
	switch list.Op { //nolint:exhaustive // anything else is kept as it is
	case OpEmpty:
		return b.Zero(list.Sort.Elem())
	case OpAppend:
		front := list.Args[0]
		isLast := b.Eq(index, b.Len(front))
		if isLast == b.True || front.Op == OpEmpty {
			return list.Args[1]
		}
		return b.Ite(isLast, list.Args[1], b.At(front, index))
	case OpListOf:
		return b.Apply(list.Args[1], index)
	default:
		return b.node(OpAt, list.Sort.Elem(), list, index)
	}
}

// Append is a list with one more element at its end.
func (b *Builder) Append(list, element *Term) *Term {
	mustBe(list.Sort.Elem(), element)
	return b.node(OpAppend, list.Sort, list, element)
}

// ListOf is the list of element(0), element(1), ... A negative length leaves it unspecified.
func (b *Builder) ListOf(length *Term, element func(i *Term) *Term) *Term {
	lambda := b.Lambda(Int, element)
	if body := lambda.Args[1]; body.Op == OpAt && body.Args[1] == lambda.Args[0] && length.Op == OpLen && length.Args[0] == body.Args[0] {
		return body.Args[0]
	}
	if elements, ok := b.overFew(b.Range(b.Int(0), length), lambda); ok {
		return b.List(lambda.Sort, elements...)
	}
	return b.binder(OpListOf, ListSort(lambda.Sort), length, lambda)
}

// Keep is the list of the elements for which keep holds, in order.
func (b *Builder) Keep(list *Term, keep func(element *Term) *Term) *Term {
	lambda := b.Lambda(list.Sort.Elem(), keep)
	if list.Op == OpEmpty || lambda.Args[1] == b.True {
		return list
	}
	return b.binder(OpKeep, list.Sort, list, lambda)
}

// Update is a list with the element at one of its indices replaced.
func (b *Builder) Update(list, index, element *Term) *Term {
	return b.ListOf(b.Len(list), func(i *Term) *Term { return b.Ite(b.Eq(i, index), element, b.At(list, i)) })
}

// Slice is the part of a list from index low up to but not including high, where 0 <= low <= high <= its length.
func (b *Builder) Slice(list, low, high *Term) *Term {
	if list.Op == OpAppend && isInteger(low, 0) && high == b.Len(list.Args[0]) {
		return list.Args[0]
	}
	return b.ListOf(b.Sub(high, low), func(i *Term) *Term { return b.At(list, b.Add(low, i)) })
}

// Concat joins two lists.
func (b *Builder) Concat(front, back *Term) *Term {
	mustBe(front.Sort, back)
	switch {
	case front.Op == OpEmpty:
		return back
	case back.Op == OpEmpty:
		return front
	case back.Op == OpAppend:
		return b.Append(b.Concat(front, back.Args[0]), back.Args[1])
	}
	split := b.Len(front)
	return b.ListOf(b.Add(split, b.Len(back)), func(i *Term) *Term {
		return b.Ite(b.Lt(i, split), b.At(front, i), b.At(back, b.Sub(i, split)))
	})
}

// Elements is the set of a list's elements.
func (b *Builder) Elements(list *Term) *Term {
	switch list.Op { //nolint:exhaustive // anything else is kept as it is
	case OpAppend:
		return b.Insert(b.Elements(list.Args[0]), list.Args[1])
	case OpKeep:
		return b.Filter(b.Elements(list.Args[0]), b.function(list.Args[1]))
	default:
		return b.Image(b.Indices(list), func(i *Term) *Term { return b.At(list, i) })
	}
}
