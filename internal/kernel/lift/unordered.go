package lift

import (
	"fmt"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// pointwise runs f once for any element of a set of positions, and gives its result as a function of the position.
// It gives nil, having done nothing, if f changes a variable or may not return.
func (x *executor) pointwise(positions *term.Term, f func(position *term.Term) *term.Term) View {
	x.binders++
	position := x.Var(fmt.Sprint("position#", x.binders), positions.Sort.Elem())
	cells, first := append([]value(nil), x.cells...), len(x.exits)
	var result *term.Term
	changes := x.changesCells(func() { result = f(position) })
	panics := x.taken(first, panicked)
	plain := !changes && !x.dead && x.taken(first, abandoned) == x.False && !result.HasUnknown() && !panics.HasUnknown()
	x.cells, x.exits, x.dead = cells, x.exits[:first], false
	if !plain {
		return nil
	}
	x.panicIf(x.Exists(positions, func(at *term.Term) *term.Term { return x.Replace(panics, position, at) }))
	return func(at *term.Term) *term.Term { return x.Replace(result, position, at) }
}

// source is the iterator before all stages.
func (it *iterator) source() *iterator {
	for it.stage != nil {
		it = it.before
	}
	return it
}

// unordered works out at once the items, where plain stages make them from a set or a map.
func (x *executor) unordered(elem *typ, it *iterator) *iterator {
	source := it.source()
	if source.run != nil || source.isIndexed() || source.positions.Op == term.OpEmpty ||
		elem.mentions(func(part *typ) bool { return part.mut }) {
		return nil
	}
	var through func(it *iterator, position *term.Term, yield func(value))
	through = func(it *iterator, position *term.Term, yield func(value)) {
		if it.stage == nil {
			yield(it.item(position))
			return
		}
		through(it.before, position, func(item value) {
			if !x.dead {
				it.stage(item, yield)
			}
		})
	}
	yielded := x.pointwise(source.positions, func(position *term.Term) *term.Term {
		last := x.withCell(x.optional(x.False, nil), func(cell *cellPlace) {
			through(it, position, func(item value) {
				if !x.dead {
					cell.store(x, x.optional(x.True, item))
				}
			})
		})
		return x.pack(std().option.of(elem), last)
	})
	if yielded == nil {
		return nil
	}
	return &iterator{
		positions: x.Filter(source.positions, func(position *term.Term) *term.Term { return x.IsSome(yielded(position)) }),
		item:      func(position *term.Term) value { return x.unpack(elem, x.Unwrap(yielded(position))) },
	}
}

// sortedEnd gives the first or the last item that plain stages make from a B-tree with integer keys. Elsewhere,
// and where a stage may panic, it does nothing and gives nil.
func (x *executor) sortedEnd(elem *typ, it *iterator, last bool) value {
	source, first := it.source(), len(x.exits)
	if source.keys == nil {
		return nil
	}
	kept := x.unordered(elem, it)
	if kept == nil || len(x.exits) > first {
		x.exits, x.dead = x.exits[:first], false
		return nil
	}
	keys := &iterator{positions: kept.positions, item: func(key *term.Term) value { return key }}
	exists, key := x.extremeInteger(source.keys, keys, last != source.descends)
	return x.optional(exists, kept.item(key))
}
