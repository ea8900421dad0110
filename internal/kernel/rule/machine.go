package rule

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Both systems here have every run of the candidate up to its first breach, and their domains hold until then.
// What they make of later states does not matter.

// SpecSystem is the spec's system, cut down to the values that the candidate's parameters and fields can hold.
// It reports whether that, or a hint, makes it differ from the spec's own.
func (m *Matching) SpecSystem(c *lift.Machine) (narrowed system.System, differs bool) {
	s, b := m.spec, m.spec.b
	narrowed = s.System
	for j, field := range c.Fields {
		if i := slices.Index(s.State, m.vars[j]); i >= 0 && m.rename.In(field.Domain) != s.typed[i] {
			narrowed.Domain, differs = b.And(narrowed.Domain, m.rename.In(field.Domain)), true
		}
	}
	for i, method := range c.Methods {
		if method != nil && method.Fault == nil && !method.Accepts.IsTrue() {
			narrowed.Steps, differs = slices.Clone(narrowed.Steps), true
			narrowed.Steps[i].Domain = b.And(narrowed.Steps[i].Domain, method.Accepts)
		}
	}
	if !c.Hint.IsTrue() {
		narrowed.Hints, differs = append(slices.Clip(narrowed.Hints), m.rename.In(c.Hint)), true
	}
	return narrowed, differs
}

// System is a candidate as a state machine. Of the spec's state it has only what is hidden, since the
// matched fields hold the rest. Breaches stand beside the methods.
func (m *Matching) System(c *lift.Machine, breaches []*term.Term) system.System {
	s, b := m.spec, m.spec.b
	nexts := make([][]*term.Term, len(c.Methods))
	for i, method := range c.Methods {
		nexts[i] = m.fieldsAfter(i, method)
	}
	hint := m.rename.In(c.Hint)
	kept := m.relevant(nexts, append(slices.Clip(breaches), hint))
	var hidden []int
	_, viewPanics := m.read(m.vars, m.unknowns)
	machine := system.System{Domain: b.True, Hints: append(m.viewed.InAll(s.System.Hints), hint, b.Not(viewPanics))}
	for _, j := range kept {
		machine.Domain = b.And(machine.Domain, m.rename.In(c.Fields[j].Domain))
	}
	for i, variable := range s.State {
		if m.state.Hidden[i] {
			hidden = append(hidden, i)
		}
		if m.state.Hidden[i] || slices.Contains(m.vars, variable) {
			machine.Domain = b.And(machine.Domain, s.typed[i])
		}
	}
	machine.Vars = append(system.Pick(m.vars, kept), system.Pick(s.State, hidden)...)
	machine.Init = append(system.Pick(c.Init, kept), system.Pick(s.Init, hidden)...)
	var all []*term.Term
	for i, method := range c.Methods {
		step := m.stepOf(i, method, kept, system.Pick(nexts[i], kept), hidden)
		step.Assumed = b.Not(breaches[i])
		machine.Steps, all = append(machine.Steps, step), append(append(all, step.Enabled, step.Assumed), step.Next...)
	}
	if s.readsClock || slices.Contains(term.Leaves(all...), s.Clock) {
		return s.withClock(machine)
	}
	return machine
}

// stepOf is a call that takes the kept fields to next. Unless it is refused, the hidden variables follow the spec.
func (m *Matching) stepOf(index int, method *lift.Method, kept []int, next []*term.Term, hidden []int) system.Step {
	s, b := m.spec, m.spec.b
	step, ok := s.step(index, b.False, b.True, next), b.True
	switch {
	case method == nil:
		step.Enabled = m.viewed.In(s.Advances(s.Steps[index]))
	case method.Fault == nil:
		// A call that is refused without a breach is a move only if it changes a field of the candidate's own.
		ok = m.rename.In(method.Ok)
		idle := b.Not(ok)
		for n, j := range kept {
			if slices.Contains(m.own, m.vars[j]) {
				idle = b.And(idle, b.Eq(next[n], m.vars[j]))
			}
		}
		step.Domain, step.Enabled = b.And(step.Domain, method.Accepts), b.And(b.Not(m.rename.In(method.Panics)), b.Not(idle))
	}
	for _, i := range hidden {
		step.Next = append(step.Next, b.Ite(ok, m.viewed.In(s.Steps[index].Next[i]), s.State[i]))
	}
	return step
}

// fieldsAfter gives every field after a step. The environment, which has no method, sets the stage on both sides.
func (m *Matching) fieldsAfter(index int, method *lift.Method) []*term.Term {
	switch s := m.spec; {
	case method == nil:
		return m.viewed.InAll(s.b.Substitute(s.State, s.Steps[index].Next).InAll(m.vars))
	case method.Fault != nil:
		return m.vars
	default:
		return m.rename.InAll(method.Next)
	}
}

// relevant lists the fields behind the state variables, and those on which they or some terms can depend.
// A log is not among them.
func (m *Matching) relevant(nexts [][]*term.Term, terms []*term.Term) (kept []int) {
	keep := func(terms ...*term.Term) {
		for _, leaf := range term.Leaves(terms...) {
			if j := slices.Index(m.vars, leaf); j >= 0 && !slices.Contains(kept, j) {
				kept = append(kept, j)
			}
		}
	}
	for _, i := range m.compared {
		keep(system.Pick(m.vars, m.Behind(i))...)
	}
	keep(terms...)
	for n := 0; n < len(kept); n++ {
		for _, next := range nexts {
			keep(next[kept[n]])
		}
	}
	return kept
}
