package rule

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// System is a candidate as a state machine, up to its first breach. The spec has no state of its
// own in it: until then, the matched fields hold that state. Breaches stand beside the methods.
func (m *Matching) System(c *lift.Machine, breaches []*term.Term) system.System {
	s, b := m.spec, m.spec.b
	nexts := make([][]*term.Term, len(c.Methods))
	for i, method := range c.Methods {
		nexts[i] = m.fieldsAfter(i, method)
	}
	kept := m.relevant(nexts, breaches)
	machine := system.System{Vars: system.Pick(m.vars, kept), Init: system.Pick(c.Init, kept), Domain: b.True, Hints: m.viewed.InAll(s.System.Hints)}
	for _, j := range kept {
		machine.Domain = b.And(machine.Domain, m.rename.In(c.Fields[j].Domain))
	}
	var all []*term.Term
	for i, method := range c.Methods {
		enabled := b.False
		switch {
		case method == nil:
			enabled = m.viewed.In(s.Advances(s.Steps[i]))
		case method.Fault == nil:
			// A call that is refused without a breach is a move only if it changes a field of the candidate's own.
			idle := b.Not(m.rename.In(method.Ok))
			for _, j := range kept {
				if slices.Contains(m.own, m.vars[j]) {
					idle = b.And(idle, b.Eq(nexts[i][j], m.vars[j]))
				}
			}
			enabled = b.And(b.Not(m.rename.In(method.Panics)), b.Not(idle))
		}
		machine.Steps = append(machine.Steps, s.step(i, enabled, b.Not(breaches[i]), system.Pick(nexts[i], kept)))
		all = append(append(all, enabled, breaches[i]), machine.Steps[i].Next...)
	}
	if s.readsClock || slices.Contains(term.Leaves(all...), s.Clock) {
		return s.withClock(machine)
	}
	return machine
}

// fieldsAfter gives every field after a step. The environment, which has no method, sets the stage on both sides.
func (m *Matching) fieldsAfter(index int, method *lift.Method) []*term.Term {
	switch s := m.spec; {
	case method == nil:
		return s.b.Substitute(s.State, s.Steps[index].Next).InAll(m.vars)
	case method.Fault != nil:
		return m.vars
	default:
		return m.rename.InAll(method.Next)
	}
}

// relevant lists the matched fields and those on which they or a breach can depend. A log is not among them.
func (m *Matching) relevant(nexts [][]*term.Term, breaches []*term.Term) []int {
	kept := slices.Clone(m.Chosen)
	keep := func(terms ...*term.Term) {
		for _, leaf := range term.Leaves(terms...) {
			if j := slices.Index(m.vars, leaf); j >= 0 && !slices.Contains(kept, j) {
				kept = append(kept, j)
			}
		}
	}
	keep(breaches...)
	for n := 0; n < len(kept); n++ {
		for _, next := range nexts {
			keep(next[kept[n]])
		}
	}
	return kept
}
