package explicit

import (
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Symmetry says which values of a system are interchangeable: those that it only stores and compares
// for equality, such as keys and the names of nodes. They are called atoms. Exchanging atoms throughout a run gives
// another run, so one state can stand for all that differ from it only in that, and a few inputs for all.
type Symmetry struct {
	of     *system.Flat
	kept   []int
	goals  []system.Goal
	shapes map[*term.Term]*shape
	vars   []*shape // beside kept
}

// FindSymmetry finds the atoms of a system with some goals, for its projection on some variables.
// It reads the whole system, since the lemmas that an enumeration is checked under speak of that.
func FindSymmetry(b *term.Builder, of *system.Flat, kept []int, goals []system.Goal) *Symmetry {
	c := &classifier{closed: map[*term.Term]*shape{}, bound: map[*term.Term]*shape{}}
	y := &Symmetry{of: of, kept: slices.Clone(kept), goals: slices.Clone(goals), shapes: c.closed}
	for i, variable := range of.Vars {
		c.shapeOf(variable).unify(c.shapeOf(of.Init[i]))
	}
	for _, i := range kept {
		y.vars = append(y.vars, c.shapeOf(of.Vars[i]))
	}
	for _, step := range of.Steps {
		for _, input := range step.Inputs {
			if s := c.shapeOf(input); s.class == nil { // it could hold any number of new atoms
				s.pin()
			}
		}
		if slices.Equal(step.Next, of.Vars) {
			continue
		}
		c.shapeOf(step.Possible(b))
		for i, next := range step.Next {
			c.shapeOf(of.Vars[i]).unify(c.shapeOf(next))
		}
	}
	for _, goal := range goals {
		_, formula := of.Reaches(b, goal)
		c.shapeOf(formula)
	}
	// An exchange of atoms must not change the outcome of a test of range.
	for _, s := range c.closed {
		s.pinNarrow()
	}
	return y
}

// mostAtoms is how many atoms of a class a state and a move may hold together.
const mostAtoms = 64

// pinNarrow pins the classes whose atoms could not all be given names that pass its tests of range.
func (s *shape) pinNarrow() {
	for _, part := range s.parts {
		part.pinNarrow()
	}
	if c := s.atoms(); c != nil {
		last := ir.IntValue(int64(mostAtoms + len(c.constants)))
		c.pinned = slices.ContainsFunc(c.ranges, func(r *term.Term) bool { return r.Args[1].Value.Sign() > 0 || ir.Compare(r.Args[2].Value, last) < 0 })
	}
}

// atoms gives the shape's class, if it has one that is not pinned.
func (s *shape) atoms() *class {
	if s.class == nil || s.class.root().pinned {
		return nil
	}
	return s.class.root()
}

// names lists the first values of a class that the system does not name.
func (c *class) names(count int) (names []ir.Value) {
	for n := int64(0); len(names) < count; n++ {
		name := ir.IntValue(n)
		if c.sort == term.String {
			name = ir.StringValue(strconv.FormatInt(n+10, 36))
		}
		if !slices.ContainsFunc(c.constants, name.Equal) {
			names = append(names, name)
		}
	}
	return names
}

// Covers reports whether a goal of the flat system is among those that the symmetry was found for.
func (y *Symmetry) Covers(goal system.Goal) bool { return slices.Contains(y.goals, goal) }

// HasAtoms reports whether a term is an input that takes atoms.
func (y *Symmetry) HasAtoms(input *term.Term) bool {
	return y.shapes[input] != nil && y.shapes[input].atoms() != nil
}

// Representatives lists, beside each of a step's inputs that takes atoms, values that stand for all: the constants,
// the atoms that a state can hold, and a new one for each such input. It gives false if there are too many.
func (s *States) Representatives(inputs []*term.Term) (values [][]ir.Value, few bool) {
	values = make([][]ir.Value, len(inputs))
	for i, input := range inputs {
		if s.symmetry == nil || !s.symmetry.HasAtoms(input) {
			continue
		}
		c := s.symmetry.shapes[input].atoms()
		count := s.atoms[c]
		for _, other := range inputs {
			if s.symmetry.HasAtoms(other) && s.symmetry.shapes[other].atoms() == c {
				count++
			}
		}
		if count > mostAtoms {
			return nil, false
		}
		values[i] = slices.Concat(c.constants, c.names(count))
	}
	return values, true
}

// Representative may be assumed of a step's inputs, by symmetry: each is one of its [States.Representatives], or out of range.
func (s *States) Representative(b *term.Builder, inputs []*term.Term) *term.Term {
	values, few := s.Representatives(inputs)
	var conditions []*term.Term
	for i, input := range inputs {
		if !few || values[i] == nil {
			continue
		}
		var cases []*term.Term
		for _, value := range values[i] {
			cases = append(cases, b.Eq(input, b.Const(input.Sort, value)))
		}
		for _, r := range s.symmetry.shapes[input].atoms().ranges {
			cases = append(cases, b.Outside(input, r.Args[1].Value, r.Args[2].Value))
		}
		conditions = append(conditions, b.Or(cases...))
	}
	return b.And(conditions...)
}
