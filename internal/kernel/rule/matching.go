package rule

import (
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Matching is one choice of a field for each state variable, and the variables in
// which both sides are then expressed: a field that holds a state variable's very
// value becomes that variable, and every other field one of the candidate's own.
type Matching struct {
	Chosen []int // beside the state variables: the index of each one's field

	spec   *Spec
	fields []lift.Field
	vars   []*term.Term       // beside the fields
	rename *term.Substitution // from the lifter's variables to vars
	viewed *term.Substitution // from state variables to views of own fields, as for a Vec that stands for a set
	own    []*term.Term
}

// Match pairs each state variable with the field at the index beside it. No field may be chosen twice.
func (s *Spec) Match(fields []lift.Field, chosen []int) *Matching {
	m := &Matching{Chosen: chosen, spec: s, fields: fields}
	var lifted []*term.Term
	for j, field := range fields {
		lifted, m.vars = append(lifted, field.Var), append(m.vars, s.b.Var("own."+strconv.Itoa(j), field.Var.Sort))
	}
	views := slices.Clone(s.State)
	for i, j := range chosen {
		if view := fields[j].Views[i](m.vars[j]); view == m.vars[j] {
			m.vars[j] = s.State[i]
		} else {
			views[i] = view
		}
	}
	m.own = slices.DeleteFunc(slices.Clone(m.vars), func(t *term.Term) bool { return slices.Contains(s.State, t) })
	m.rename, m.viewed = s.b.Substitute(lifted, m.vars), s.b.Substitute(s.State, views)
	return m
}

// State views the matched ones among the values of a candidate's fields as the spec's state.
func (m *Matching) State(values []*term.Term) []*term.Term {
	state := make([]*term.Term, len(m.Chosen))
	for i, j := range m.Chosen {
		state[i] = m.fields[j].Views[i](values[j])
	}
	return state
}

// Restate puts a term over the lifter's variables into the variables of the matching.
func (m *Matching) Restate(t *term.Term) *term.Term { return m.viewed.In(m.rename.In(t)) }
