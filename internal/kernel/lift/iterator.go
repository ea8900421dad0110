package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// iterator is a Rust iterator from which no item has been taken yet. It has one of two forms: an item at each of a set
// of positions, where reading one has no effects, or a function, run, that yields the items in turn.
type iterator struct {
	positions *term.Term // in order if it is a range
	item      func(position *term.Term) value
	isSpan    bool // its positions come from a range, so there may be more than memory holds or a usize counts
	endless   bool // a range without an end, cut off where its type does
	repeats   bool // it is endless, and is cut off later than any skip or take can reach

	// keys is the type of the positions, if they come in the order of their terms, as those of a B-tree do.
	keys     *typ
	descends bool

	run      func(yield func(value))
	first    func() value     // takes just one item, if there is a short way to
	reversed func() *iterator // nil where that is not modelled
	// skipped is shared by a map and all that follows it, and is set once items of it are skipped. Whether std
	// runs the closure for those depends on how the iterator is consumed.
	skipped *bool
	// Where stage is set, run passes each item of before through it, and it yields at most once.
	before *iterator
	stage  func(item value, yield func(value))
}

func (it *iterator) isIndexed() bool { return it.run == nil && it.positions.Op == term.OpRange }

// each runs body on every item. Body leaves the loop by an exit.
func (x *executor) each(it *iterator, body func(item value)) {
	if it.run != nil {
		it.run(func(item value) {
			if !x.dead {
				body(item)
			}
		})
		return
	}
	var inOrder func() *term.Term
	if it.keys != nil {
		inOrder = func() *term.Term { return x.keysInOrder(it) }
	}
	if it.isSpan && !x.isHeld(x.count(it)) {
		x.longSpans++
	}
	x.repeatIn(it.positions, inOrder, func(position *term.Term) { body(it.item(position)) })
	if it.endless && !x.dead {
		x.abandon("the end of an endless iterator")
	}
}

// counted gives the items at 0, 1, ... of count.
func (x *executor) counted(count *term.Term, item func(i *term.Term) value) *iterator {
	return &iterator{positions: x.Range(x.Int(0), count), item: item}
}

// recounted is counted for items that are picked from those of another iterator.
func (x *executor) recounted(from *iterator, count *term.Term, item func(i *term.Term) value) *iterator {
	it := x.counted(count, item)
	it.isSpan = from.isSpan
	return it
}

// count is the number of positions. A list's length needs no guard against being negative.
func (x *executor) count(it *iterator) *term.Term {
	if it.isIndexed() && it.positions.Args[0] == x.Int(0) &&
		(it.positions.Args[1].Op == term.OpLen || it.positions.Args[1].Op == term.OpChars) {
		return it.positions.Args[1]
	}
	return x.Size(it.positions)
}

func (x *executor) nth(it *iterator, i *term.Term) value {
	return it.item(x.Add(it.positions.Args[0], i))
}

// iterate is into_iter.
func (x *executor) iterate(t *typ, v value) *iterator {
	var owner place
	if t.mut && t.elem().is(formIterator) {
		return x.borrowed(as[place](x, v))
	}
	if t.mut && t.elem().def == std().span {
		low, high := x.ends(t.elem(), as[place](x, v).load(x), nil) // nth moves an end of such a range, and next does not
		x.abandonIf(x.Lt(high, low), "taking from a range that runs backward")
		return x.borrowed(&spanPlace{as[place](x, v), x.iterate(t.elem(), as[place](x, v).load(x))})
	}
	if t.kind == kindRef {
		if t.mut {
			owner = as[place](x, v)
			v = owner.load(x)
		}
		t = t.elem()
	}
	switch s := std(); {
	case t.is(formIterator):
		return x.iterator(v)
	case t.isOwn() || t.kind == kindRef:
		x.decline("going through a `%s` in this way", t)
	case t.is(formHeap):
		return &iterator{positions: x.Unordered(x.Indices(x.term(v))), item: func(i *term.Term) value { return x.unpack(t.elem(), x.At(x.term(v), i)) }}
	case t.isSpan():
		low, high := x.ends(t, v, nil)
		itself := func(i *term.Term) value { return i }
		return &iterator{positions: x.Range(low, high), item: itself, isSpan: true, endless: t.def == s.spanFrom}
	case t.def == s.option:
		return &iterator{run: func(yield func(value)) {
			x.when(x.isVariant(t, v, some), func() { yield(x.partsOf(v, some).fields[0]) })
		}}
	case t.is(formSet):
		return x.tableItems(t, x.term(v), func(element *term.Term) value { return x.unpack(t.elem(), element) })
	case t.kind == kindArray && owner != nil:
		owner = &listPlace{owner, t}
	}
	collection := x.list(t, v)
	element := func(key *term.Term) value {
		if owner != nil {
			return &elementPlace{owner, key, t.last()}
		}
		return (&elementPlace{&valuePlace{collection}, key, t.last()}).load(x)
	}
	if t.is(formMap) {
		return x.tableItems(t, x.Keys(collection), func(key *term.Term) value { return pair(x.unpack(t.elem(), key), element(key)) })
	}
	if bag := x.bags[collection]; bag != nil && owner == nil {
		return bag
	}
	return x.counted(x.Len(collection), element)
}

func (x *executor) tableItems(table *typ, keys *term.Term, item func(key *term.Term) value) *iterator {
	it := &iterator{positions: x.Unordered(keys), item: item}
	if table.def.sorted && x.isOrderedAsHeld(table.elem()) {
		it.keys = table.elem()
	}
	return it
}

// ends gives a range as low up to but not including high. An open end is limit or, without one, the type's.
func (x *executor) ends(t *typ, v value, limit *term.Term) (low, high *term.Term) {
	low, high = x.Int(0), limit
	for i, name := range t.def.variants[0].fields {
		if end := x.term(as[*record](x, v).fields[i]); name == "start" {
			low = end
		} else if high = end; t.def == std().spanInclusive || t.def == std().spanToInclusive {
			high = x.Add(end, x.Int(1))
		}
	}
	if high == nil {
		_, high = x.limits(t.elem())
	}
	return low, high
}

// checkedSpan gives the ends of a range that slices something of the given length.
func (x *executor) checkedSpan(t *typ, v value, length *term.Term) (low, high *term.Term) {
	if !t.isSpan() {
		x.decline("a `%s` as a range", t)
	}
	low, high = x.ends(t, v, length)
	x.panicIf(x.Or(x.Lt(high, low), x.Lt(length, high)))
	return low, high
}

// projected maps by a function that does nothing but give a value.
func (x *executor) projected(it *iterator, f func(value) value) *iterator {
	if it.run != nil {
		return x.staged(it, func(item value, yield func(value)) { yield(f(item)) })
	}
	projection := *it
	projection.item = func(position *term.Term) value { return f(it.item(position)) }
	return &projection
}

// staged passes each item through a stage that has no state.
func (x *executor) staged(it *iterator, stage func(item value, yield func(value))) *iterator {
	return &iterator{
		run:      func(yield func(value)) { x.each(it, func(item value) { stage(item, yield) }) },
		reversed: func() *iterator { return x.staged(x.reverse(it), stage) },
		skipped:  it.skipped,
		before:   it,
		stage:    stage,
	}
}

// stateful passes each item through a stage that has one variable, and that may end the iteration.
func (x *executor) stateful(it *iterator, start value, stage func(item value, state *cellPlace, end *mark, yield func(value))) *iterator {
	return &iterator{skipped: it.skipped, run: func(yield func(value)) {
		x.withCell(start, func(state *cellPlace) {
			end := x.open(nil)
			x.each(it, func(item value) { stage(item, state, end, yield) })
			x.close(end, nil)
		})
	}}
}

// numbered is stateful with a count of the items before.
func (x *executor) numbered(it *iterator, stage func(item value, i *term.Term, end *mark, yield func(value))) *iterator {
	return x.stateful(it, x.Int(0), func(item value, count *cellPlace, end *mark, yield func(value)) {
		i := x.term(count.load(x))
		count.store(x, x.Add(i, x.Int(1)))
		stage(item, i, end, yield)
	})
}

func (x *executor) reverse(it *iterator) *iterator {
	switch {
	case it.reversed != nil:
		turned := *it.reversed()
		turned.skipped = it.skipped
		return &turned
	case it.run != nil || it.endless:
		x.decline("reversing this iterator")
	case !it.isIndexed():
		turned := *it
		turned.descends = !it.descends
		return &turned
	}
	last := x.Sub(it.positions.Args[1], x.Int(1))
	return x.recounted(it, x.count(it), func(i *term.Term) value { return it.item(x.Sub(last, i)) })
}

func (x *executor) mapped(it *iterator, f value) *iterator {
	shared := *it
	if shared.skipped == nil {
		shared.skipped = new(bool)
	}
	return x.staged(&shared, func(item value, yield func(value)) {
		exits := len(x.exits)
		if changes := x.changesCells(func() { item = x.apply(f, item) }); *shared.skipped && (changes || len(x.exits) > exits) {
			x.decline("skipping items of a `map` that has effects or may panic")
		}
		yield(item)
	})
}

func (x *executor) take(it *iterator, n *term.Term) *iterator {
	if it.isIndexed() && it.repeats {
		return x.recounted(it, x.Ite(x.Lt(it.positions.Args[0], it.positions.Args[1]), n, x.Int(0)), func(i *term.Term) value { return x.nth(it, i) })
	}
	if it.isIndexed() && !it.endless {
		return x.recounted(it, x.Min(x.count(it), n), func(i *term.Term) value { return x.nth(it, i) })
	}
	first := x.numbered(it, func(item value, i *term.Term, end *mark, yield func(value)) {
		yield(item)
		x.exitIf(x.Le(n, x.Add(i, x.Int(1))), end, nil)
	})
	return &iterator{skipped: it.skipped, run: func(yield func(value)) { x.when(x.Lt(x.Int(0), n), func() { first.run(yield) }) }}
}

func (x *executor) skip(it *iterator, n *term.Term) *iterator {
	if it = x.indexed(it); it.isIndexed() && (!it.endless || it.repeats) {
		rest := *it
		rest.positions = x.Range(x.Add(it.positions.Args[0], n), it.positions.Args[1])
		return &rest
	}
	if it.skipped != nil {
		*it.skipped = true
	}
	return x.numbered(it, func(item value, i *term.Term, _ *mark, yield func(value)) {
		x.when(x.Le(n, i), func() { yield(item) })
	})
}

func pair(a, b value) value { return &record{[]value{a, b}} }

// outlasts reports whether an iterator is longer than any collection can be.
func (x *executor) outlasts(it *iterator) bool {
	return it.endless && x.Le(x.powerOfTwo(62), x.count(it)) == x.True
}

func (x *executor) zip(a, b *iterator) *iterator {
	if !x.outlasts(a) && !x.outlasts(b) {
		a, b = x.indexed(a), x.indexed(b)
	}
	switch {
	case a.isIndexed() && b.isIndexed() && (!a.endless && !b.endless || x.outlasts(a) && !b.endless || x.outlasts(b) && !a.endless):
		count := x.Min(x.count(a), x.count(b))
		if a.endless {
			count = x.count(b)
		} else if b.endless {
			count = x.count(a)
		}
		both := x.counted(count, func(i *term.Term) value { return pair(x.nth(a, i), x.nth(b, i)) })
		both.isSpan = a.isSpan && b.isSpan
		return both
	case b.isIndexed() && (x.outlasts(b) || !b.endless && a.run == nil): // whether a stage runs once too often is not fixed
		return x.numbered(a, func(item value, i *term.Term, end *mark, yield func(value)) {
			if !b.endless {
				x.exitIf(x.Le(x.count(b), i), end, nil)
			}
			yield(pair(item, x.nth(b, i)))
		})
	case a.isIndexed() && x.outlasts(a):
		return x.numbered(b, func(item value, i *term.Term, _ *mark, yield func(value)) { yield(pair(x.nth(a, i), item)) })
	}
	x.decline("zipping these iterators")
	return nil
}

func (x *executor) chain(a, b *iterator) *iterator {
	return &iterator{
		run: func(yield func(value)) {
			x.each(a, yield)
			x.each(b, yield)
		},
		reversed: func() *iterator { return x.chain(x.reverse(b), x.reverse(a)) },
	}
}

// fold carries one value through the items.
func (x *executor) fold(it *iterator, start value, step func(sofar, item value) value) value {
	return x.withCell(start, func(sofar *cellPlace) {
		x.each(it, func(item value) {
			if next := step(sofar.load(x), item); !x.dead {
				sofar.store(x, next)
			}
		})
	})
}

// generated gives what a function does until that is None. Like a while loop it is followed for some passes.
func (x *executor) generated(next value) *iterator {
	return &iterator{run: func(yield func(value)) {
		end, t := x.open(nil), std().option.of(unitType)
		for open := 0; !x.dead; {
			first, item := len(x.exits), x.apply(next)
			if !x.dead {
				x.exitIf(x.isVariant(t, item, none), end, nil)
			}
			if !x.dead {
				yield(x.partsOf(item, some).fields[0])
			}
			if slices.ContainsFunc(x.exits[first:], func(e exit) bool { return e.to != panicked }) {
				open++
			}
			if open > maxOpenPasses && !x.dead {
				x.abandon("a loop this long")
			}
		}
		x.close(end, nil)
	}}
}

// cycled goes round so many items for ever.
func (x *executor) cycled(count *term.Term, item func(i *term.Term) value) *iterator {
	it := x.counted(x.Ite(x.Eq(count, x.Int(0)), count, x.powerOfTwo(100)), func(i *term.Term) value { return item(x.Mod(i, x.Max(count, x.Int(1)))) })
	it.isSpan, it.endless, it.repeats = true, true, true
	return it
}
