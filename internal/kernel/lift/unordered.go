package lift

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// pointwise runs f once for any element of a set of positions, and gives its result as a function of the position.
// It gives nil, having done nothing, if f changes a variable or may not return.
func (x *executor) pointwise(positions *term.Term, f func(position *term.Term) *term.Term) View {
	x.binders++
	position := x.Var(fmt.Sprint("position#", x.binders), positions.Sort.Elem())
	result, panics := x.trial(func() *term.Term { return f(position) }, false)
	if result == nil {
		return nil
	}
	x.panicIf(x.Exists(positions, func(at *term.Term) *term.Term { return x.Replace(panics, position, at) }))
	return func(at *term.Term) *term.Term { return x.Replace(result, position, at) }
}

// trial runs work and undoes it, and gives its result and where it panics. It gives nil if work changes a variable
// or may not return; unless mayAbandon is set, which counts an abandoned path among the panics.
func (x *executor) trial(work func() *term.Term, mayAbandon bool) (result, panics *term.Term) {
	cells, first := slices.Clone(x.cells), len(x.exits)
	changes := x.changesCells(func() { result = work() })
	beyond := x.taken(first, abandoned)
	panics = x.Or(x.taken(first, panicked), beyond)
	plain := !changes && !x.dead && (mayAbandon || beyond == x.False) && !result.HasUnknown() && !panics.HasUnknown()
	if x.cells, x.exits, x.dead = cells, x.exits[:first], false; !plain {
		return nil, nil
	}
	return result, panics
}

// source is the iterator before all stages.
func (it *iterator) source() *iterator {
	for it.stage != nil {
		it = it.before
	}
	return it
}

// unordered gives the items by position, if they come from a set or a map through stages without effects. Otherwise it gives nil.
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
		keys:      source.keys, descends: source.descends,
	}
}

// isOrderedAsHeld reports whether the order of a type is that of the terms that hold it.
func (x *executor) isOrderedAsHeld(t *typ) bool {
	return x.isPlainlyOrdered(t) && !x.holds(t, func(part *typ) bool {
		if part.is(formStruct) {
			return part.def == std().reverse || !slices.IsSorted(x.layoutOf(part.def))
		}
		if part.def.isPlainEnum() {
			return !slices.IsSorted(x.layoutOf(part.def)) ||
				!slices.IsSortedFunc(part.def.variants, func(a, b variant) int { return ir.Compare(a.discriminant, b.discriminant) })
		}
		return part.kind != kindInt && part.kind != kindChar && part.kind != kindTuple && part.kind != kindRef && !part.isText()
	})
}

// ascending lists the elements of a set in order.
func (x *executor) ascending(set *term.Term) *term.Term {
	return x.Fold(set, x.List(set.Sort.Elem()), func(element, list *term.Term) *term.Term { return x.Append(list, element) })
}

// sortedEnd gives the first or the last item that plain stages make from a B-tree whose keys are made of integers.
// Elsewhere, and where a stage may panic, it does nothing and gives nil.
func (x *executor) sortedEnd(elem *typ, it *iterator, last bool) value {
	source, first := it.source(), len(x.exits)
	if source.keys == nil || x.holds(source.keys, (*typ).isText) {
		return nil
	}
	kept := x.unordered(elem, it)
	if kept == nil || len(x.exits) > first {
		x.exits, x.dead = x.exits[:first], false
		return nil
	}
	// Each integer of the key is the extreme one among the keys that have the integers before it.
	keys, exists := kept.positions, x.Not(x.Eq(x.Size(kept.positions), x.Int(0)))
	var end func(t *typ, read View) *term.Term
	end = func(t *typ, read View) *term.Term {
		switch t = t.peeled(); {
		case t.isNewtype():
			return end(t.parts(0)[0], read)
		case t.def.isPlainEnum():
			t = usizeType
		case t.kind == kindTuple || t.kind == kindNamed:
			var fields []*term.Term
			for i, part := range t.parts(0) {
				fields = append(fields, end(part, func(key *term.Term) *term.Term { return x.Field(read(key), i) }))
			}
			return x.Tuple(fields...)
		}
		found, best := x.extremeInteger(t, &iterator{positions: keys, item: func(key *term.Term) value { return read(key) }}, last != source.descends)
		if keys == kept.positions {
			exists = found
		}
		keys = x.Filter(keys, func(key *term.Term) *term.Term { return x.Eq(read(key), best) })
		return best
	}
	key := end(source.keys, itself)
	return x.optional(exists, kept.item(key))
}

// noteBag records the items of a list whose term is unknown, for instance because their order is.
func (x *executor) noteBag(list *term.Term, items *iterator) {
	if x.bags == nil {
		x.bags = map[*term.Term]*iterator{}
	}
	x.bags[list] = items
}

// indexed gives the items of a B-tree by their place in its order, and any other iterator as it is.
func (x *executor) indexed(it *iterator) *iterator {
	if it.keys == nil {
		return it
	}
	keys := x.keysInOrder(it)
	return x.counted(x.count(it), func(i *term.Term) value { return it.item(x.At(keys, i)) })
}

func (x *executor) keysInOrder(it *iterator) *term.Term {
	if it.descends {
		return x.backward(x.ascending(it.positions))
	}
	return x.ascending(it.positions)
}
