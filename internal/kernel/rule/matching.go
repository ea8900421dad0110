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
// A hidden variable stays as it is, beside the fields.
type Matching struct {
	Chosen []int // beside the state variables: one of each one's choices

	spec     *Spec
	state    *lift.State
	compared []int              // the state variables that are not hidden
	lifted   []*term.Term       // the lifter's variables, beside the fields
	vars     []*term.Term       // likewise
	rename   *term.Substitution // from lifted to vars
	viewed   *term.Substitution // from state variables to views of own fields, as for a Vec that stands for a set
	own      []*term.Term
	// unknowns are those in the views. After a call they may be other values than before it, for which renewed stand.
	unknowns, renewed []*term.Term
}

// Match pairs each state variable with the choice beside it. No field may be chosen twice.
func (s *Spec) Match(state *lift.State, chosen []int) *Matching {
	b, m := s.b, &Matching{Chosen: chosen, spec: s, state: state}
	for j, field := range state.Fields {
		m.lifted, m.vars = append(m.lifted, field.Var), append(m.vars, b.Var("own."+strconv.Itoa(j), field.Var.Sort))
	}
	for i, j := range chosen {
		if view := state.Views[i]; view != nil {
			for _, leaf := range term.Leaves(view.Value, view.Panics) {
				if leaf.Op == term.OpUnknown && !slices.Contains(m.unknowns, leaf) {
					m.unknowns, m.renewed = append(m.unknowns, leaf), append(m.renewed, b.Unknown(leaf.Sort, leaf.Name))
				}
			}
		} else if !state.Hidden[i] && state.Fields[j].Views[i](m.vars[j]) == m.vars[j] {
			m.vars[j] = s.State[i]
		}
		if !state.Hidden[i] {
			m.compared = append(m.compared, i)
		}
	}
	m.own = slices.DeleteFunc(slices.Clone(m.vars), func(t *term.Term) bool { return slices.Contains(s.State, t) })
	m.rename = b.Substitute(m.lifted, m.vars)
	before, _ := m.read(m.vars, m.unknowns)
	m.viewed = b.Substitute(s.State, before)
	return m
}

// State reads the spec's state off the values of a candidate's fields, and says where a view panics on them.
// A hidden variable comes back as itself.
func (m *Matching) State(fields []*term.Term) (state []*term.Term, panics *term.Term) {
	return m.read(fields, m.renewed)
}

func (m *Matching) read(fields, unknowns []*term.Term) (state []*term.Term, panics *term.Term) {
	b := m.spec.b
	state, panics = slices.Clone(m.spec.State), b.False
	for _, i := range m.compared {
		if j, view := m.Chosen[i], m.state.Views[i]; view == nil {
			state[i] = m.state.Fields[j].Views[i](fields[j])
		} else {
			on := b.Substitute(slices.Concat(m.lifted, m.unknowns), slices.Concat(fields, unknowns))
			state[i], panics = on.In(view.Value), b.Or(panics, on.In(view.Panics))
		}
	}
	return state, panics
}

// Restate puts a term over the lifter's variables into the variables of the matching.
func (m *Matching) Restate(t *term.Term) *term.Term { return m.viewed.In(m.rename.In(t)) }

// Behind lists the fields that hold a state variable, or that its view reads.
func (m *Matching) Behind(variable int) (fields []int) {
	view := m.state.Views[variable]
	for j, field := range m.lifted {
		if j == m.Chosen[variable] || view != nil && (term.Mentions(view.Value, field) || term.Mentions(view.Panics, field)) {
			fields = append(fields, j)
		}
	}
	return fields
}

// Unsettable gives a state variable that the environment sets but cannot simply set in the candidate, or -1.
// The rule has no meaning then.
func (m *Matching) Unsettable(c *lift.Machine) int {
	s := m.spec
	for index, method := range c.Methods {
		for _, i := range m.compared {
			if method != nil || s.Steps[index].Next[i] == s.State[i] {
				continue
			}
			j := slices.Index(m.vars, s.State[i])
			if j < 0 || slices.ContainsFunc(m.compared, func(other int) bool { return other != i && slices.Contains(m.Behind(other), j) }) {
				return i
			}
			holds := m.rename.In(m.state.Fields[j].Domain)
			if holds != s.typed[i] && !s.b.Replace(holds, s.State[i], s.Steps[index].Next[i]).IsTrue() {
				return i
			}
		}
	}
	return -1
}
