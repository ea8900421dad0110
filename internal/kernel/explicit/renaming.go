package explicit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// atom is an interchangeable value.
type atom struct {
	class *class
	key   string
}

// atomAt says whether the value of a place is an atom. One that is out of range is not, like a constant.
func atomAt(s *shape, value ir.Value) (atom, bool) {
	c := s.atoms()
	isOutside := func(r *term.Term) bool {
		return ir.Compare(value, r.Args[1].Value) < 0 || ir.Compare(value, r.Args[2].Value) > 0
	}
	if c == nil || slices.ContainsFunc(c.constants, value.Equal) || slices.ContainsFunc(c.ranges, isOutside) {
		return atom{}, false
	}
	return atom{c, string(value.AppendKey(nil))}, true
}

// rename gives the atoms of a state the first names of their classes, and counts them. Any order would be
// right. Sorting them by where they stand makes most states that differ only in their atoms the same.
func (y *Symmetry) rename(state []ir.Value) (renamed []ir.Value, counts map[*class]int) {
	colours := y.colour(state)
	slices.SortStableFunc(colours.atoms, func(p, q atom) int { return cmp.Compare(colours.of[p], colours.of[q]) })
	names, counts := map[atom]ir.Value{}, map[*class]int{}
	for _, a := range colours.atoms {
		names[a] = a.class.names(counts[a.class] + 1)[counts[a.class]]
		counts[a.class]++
	}
	for i, value := range state {
		renamed = append(renamed, withNames(y.vars[i], value, names))
	}
	return renamed, counts
}

func withNames(s *shape, value ir.Value, names map[atom]ir.Value) ir.Value {
	if a, is := atomAt(s, value); is {
		return names[a]
	}
	if s.class != nil {
		return value
	}
	items := slices.Clone(value.Items())
	for i, item := range items {
		items[i] = withNames(s.item(value, i), item, names)
	}
	switch form := value.Form(); {
	case form == ir.FormMap:
		renamed := ir.EmptyMap()
		for i, key := range items {
			renamed = renamed.Put(key, withNames(s.parts[1], value.MapValues()[i], names))
		}
		return renamed
	case form == ir.FormSet:
		return ir.SetValue(items...)
	case form == ir.FormList:
		return ir.ListValue(items...)
	case form == ir.FormTuple:
		return ir.TupleValue(items...)
	case len(items) > 0:
		return ir.SomeValue(items[0])
	default:
		return value
	}
}

// item is the shape of one of a value's items.
func (s *shape) item(value ir.Value, i int) *shape {
	if value.Form() == ir.FormTuple {
		return s.parts[i]
	}
	return s.parts[0]
}

// colouring gives each atom of a state a hash of the places where it stands.
type colouring struct {
	atoms    []atom // in order of appearance
	of, next map[atom]uint64
	whole    uint64 // of the state
}

func (y *Symmetry) colour(state []ir.Value) *colouring {
	const rounds = 2 // the second tells atoms apart by their neighbours
	c := &colouring{}
	for range rounds {
		c.atoms, c.next, c.whole = nil, map[atom]uint64{}, 0
		for i, value := range state {
			c.whole = mix(c.whole, c.visit(y.vars[i], value, mix(1, uint64(i))))
		}
		c.of = c.next
	}
	return c
}

// visit hashes a value with each atom as its colour, and adds the place of each to its next colour, unless that is 0.
func (c *colouring) visit(s *shape, value ir.Value, place uint64) (hash uint64) {
	if a, is := atomAt(s, value); is {
		if _, seen := c.next[a]; !seen && place != 0 {
			c.atoms = append(c.atoms, a)
		}
		if place != 0 {
			c.next[a] += mix(place, 1)
		}
		return c.of[a]
	}
	if s.class != nil {
		for _, b := range value.AppendKey(nil) {
			hash = mix(hash+1, uint64(b))
		}
		return hash
	}
	for i, item := range value.Items() {
		entry := func(place uint64) uint64 {
			hash := c.visit(s.item(value, i), item, place)
			if value.Form() == ir.FormMap {
				hash = mix(hash, c.visit(s.parts[1], value.MapValues()[i], place*3))
			}
			return hash
		}
		own := entry(0)
		if value.Form() != ir.FormSet && value.Form() != ir.FormMap {
			own = mix(own, uint64(i))
		}
		if hash += mix(own, 1); place != 0 {
			entry(mix(place, own) | 1)
		}
	}
	return hash
}

// Alike reports whether two states seem to differ only in their atoms. It serves to rebuild a run, which is then replayed.
func (y *Symmetry) Alike(p, q []ir.Value) bool {
	first, second := y.colour(p), y.colour(q)
	return first.whole == second.whole && slices.Equal(slices.Sorted(maps.Values(first.of)), slices.Sorted(maps.Values(second.of)))
}
