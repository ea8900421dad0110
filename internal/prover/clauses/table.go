package clauses

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// family is many atoms of one shape, which are evaluated together. A clause may have one of them.
type family interface {
	count() int
	evaluate(eval *term.Evaluator, holds func(atom int))
	formula(atom int) *term.Term
}

// table has a column for each atom of a scope, and rows for some choices of a sample and of values for the binders.
type table struct {
	*scope
	price int   // what its binders add to the cost of a clause
	free  uint8 // a bit for each that adds nothing

	atoms      []atom
	families   []family
	samples    matrix
	misses     matrix // a group for each near miss, and then for each peer of the state to exclude
	missWords  int    // where the peers start
	missOf     []int  // by row: which near miss it is of
	counted    rowSet // the rows of the misses that count towards a score
	peerRows   map[*State][]row
	missWeight float64 // how many near misses each of those stands for
	seen       map[string]bool
}

func (t *table) rowAt(eval *term.Evaluator) row {
	var r row
	for i, a := range t.atoms {
		if eval.Holds(a.formula) {
			r.simple.add(i)
		}
	}
	first := 0
	for _, f := range t.families {
		r.compound = append(r.compound, make([]uint64, (first+f.count()+63)/64-len(r.compound))...)
		f.evaluate(eval, func(atom int) { r.compound[(first+atom)/64] |= 1 << ((first + atom) % 64) })
		first += f.count()
	}
	return r
}

// add keeps a sample's row, if it is new.
func (t *table) add(r row) {
	if key := r.key(); !t.seen[key] {
		t.seen[key] = true
		t.samples.add(r)
	}
}

// discountOf is what a compound atom takes off a cube's score, beyond its cost.
func (t *table) discountOf(atom int) float64 {
	switch w, ok := t.familyOf(&atom).(*witnesses); {
	case !ok:
		return 1
	case w.enough == nil:
		return absenceDiscount
	default:
		weight := absenceDiscount / discount
		for _, literal := range w.cubes[atom] {
			weight *= w.weights[literal]
		}
		return weight
	}
}

// familyOf finds the family of a compound atom, and renumbers the atom within it.
func (t *table) familyOf(atom *int) family {
	for _, f := range t.families {
		if *atom < f.count() {
			return f
		}
		*atom -= f.count()
	}
	return nil
}

// literals spells a cube out as it is true in a row.
func (t *table) literals(c cube, in row) (literals []*term.Term) {
	signed := func(formula *term.Term, holds bool) {
		if !holds {
			formula = t.b.Not(formula)
		}
		literals = append(literals, formula)
	}
	for i := range members(c.simple[:]) {
		signed(t.atoms[i].formula, in.simple.has(i))
	}
	if atom := c.compound; atom != noAtom {
		f := t.familyOf(&atom)
		signed(f.formula(atom), in.compound[c.compound/64]&(1<<(c.compound%64)) != 0)
	}
	return literals
}

// byLevel sorts the parts of a conjunction by how many binders must have a value before each does.
func (t *table) byLevel(conjunction []*term.Term) [][]*term.Term {
	levels := make([][]*term.Term, len(t.binders)+1)
	for _, literal := range conjunction {
		for _, part := range term.Conjuncts(literal) {
			level := len(t.binders)
			for level > 0 && !term.Mentions(part, t.binders[level-1].variable) {
				level--
			}
			levels[level] = append(levels[level], part)
		}
	}
	return levels
}

// anyAssignment gives the binders from some level on each combination of values that meets some conditions,
// in the state that the evaluator is set to, until found says that it has what it wants.
func (t *table) anyAssignment(s *Separator, conditions [][]*term.Term, level int, found func() bool) bool {
	s.work++
	if !lists.All(conditions[level], s.eval.Holds) {
		return false
	}
	if level == len(t.binders) {
		return found()
	}
	x := t.binders[level]
	if x.counted {
		if high, _ := s.eval.Eval(x.all.Args[1]); !isSmall(high) {
			return false
		}
	}
	set, _ := s.eval.Eval(x.all)
	for _, element := range set.Items() {
		if s.eval.Set(x.variable, element); t.anyAssignment(s, conditions, level+1, found) {
			return true
		}
	}
	return false
}

// denial says that no values of the binders make all the literals true. A binder that ranges over
// several sets is narrowed to one: that which the literals name, or else the one beside it in homes.
func (t *table) denial(literals, homes []*term.Term) *term.Term {
	b, levels := t.b, t.byLevel(literals)
	body := b.True
	for i, x := range slices.Backward(t.binders) {
		set := homes[i]
		if at := slices.IndexFunc(x.sets, func(set *term.Term) bool { return slices.Contains(levels[i+1], b.Member(x.variable, set)) }); at >= 0 {
			set = x.sets[at]
		}
		inner := b.And(append(levels[i+1], body)...)
		if member := b.Member(x.variable, set); member.Op == term.OpMember {
			inner = b.Replace(inner, member, b.True)
		}
		body = b.And(x.defined, b.Exists(set, func(element *term.Term) *term.Term { return b.Replace(inner, x.variable, element) }))
	}
	return b.Not(b.And(append(levels[0], body)...))
}
