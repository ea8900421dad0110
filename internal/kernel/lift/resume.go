package lift

import "github.com/lagrangia/lagrangia/internal/kernel/term"

// cursor is an iterator of which some items have been taken: origin, with only the positions of its source from low
// up to high still to come.
type cursor struct {
	origin    *iterator
	low, high *term.Term
}

// cursorOf gives nil unless v is an iterator that can be taken up again: stages without state over indexed items.
func cursorOf(v value) *cursor {
	if it, isFresh := v.(*iterator); isFresh && it.source().isIndexed() {
		return &cursor{it, it.source().positions.Args[0], it.source().positions.Args[1]}
	}
	c, _ := v.(*cursor)
	return c
}

// iterator gives the items that are left of a value of an iterator type.
func (x *executor) iterator(v value) *iterator {
	c, isStarted := v.(*cursor)
	if !isStarted {
		return as[*iterator](x, v)
	}
	source := *c.origin.source()
	source.positions = x.Range(c.low, c.high)
	return x.restaged(c.origin, &source)
}

// restaged puts the stages of an iterator on another source.
func (x *executor) restaged(it, source *iterator) *iterator {
	if it.stage == nil {
		return source
	}
	staged := x.staged(x.restaged(it.before, source), it.stage)
	staged.skipped = it.skipped
	return staged
}

// borrowed goes through the iterator at a place, and leaves there what it has not got to. Where that is not modelled
// it leaves something of no further use.
func (x *executor) borrowed(at place) *iterator {
	held := at.load(x)
	c := cursorOf(held)
	if c == nil {
		at.store(x, &unmergeable{})
		return x.iterator(held)
	}
	return x.restaged(c.origin, x.advancing(at, c, false))
}

// advancing is the source of a cursor, from its front or its back, which notes at a place each item that it gives.
func (x *executor) advancing(at place, c *cursor, backward bool) *iterator {
	source := c.origin.source()
	past := func(position *term.Term) *cursor {
		if backward {
			return &cursor{c.origin, c.low, position}
		}
		return &cursor{c.origin, x.Add(position, x.Int(1)), c.high}
	}
	it := &iterator{reversed: func() *iterator { return x.advancing(at, c, !backward) }}
	it.run = func(yield func(value)) {
		positions := &iterator{positions: x.Range(c.low, c.high), item: func(i *term.Term) value { return i }, isSpan: source.isSpan, endless: source.endless}
		if backward {
			positions = x.reverse(positions)
		}
		x.each(positions, func(position value) {
			at.store(x, past(x.term(position)))
			yield(source.item(x.term(position)))
		})
	}
	if !source.endless {
		it.first = func() value {
			exists, position := x.Lt(c.low, c.high), c.low
			if backward {
				position = x.Sub(c.high, x.Int(1))
			}
			if exists == x.False {
				return x.optional(exists, nil)
			}
			at.store(x, x.merge(exists, past(position), c))
			return x.optional(exists, source.item(position))
		}
	}
	return it
}

// spanPlace is a Range seen as the iterator that it was when it was borrowed.
type spanPlace struct {
	base  place
	items *iterator
}

func (p *spanPlace) load(*executor) value { return p.items }

func (p *spanPlace) store(x *executor, v value) {
	if c := cursorOf(v); c != nil { // else it is empty, and stays as it is
		p.base.store(x, pair(c.low, c.high))
	}
}
