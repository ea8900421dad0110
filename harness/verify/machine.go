package verify

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// systemOf is a candidate as a state machine, up to its first breach. The spec has
// no state of its own in it: until then, the matched fields hold that state.
func (v *Verifier) systemOf(c *candidate, m *matching, breaches []*term.Term) prover.System {
	b := v.b
	nexts := make([][]*term.Term, len(c.Methods))
	for i := range nexts {
		nexts[i] = v.fieldsAfter(c, m, i)
	}
	kept := m.relevant(nexts, breaches)
	pick := func(values []*term.Term) []*term.Term {
		picked := make([]*term.Term, len(kept))
		for n, j := range kept {
			picked[n] = values[j]
		}
		return picked
	}
	system := prover.System{Vars: pick(m.vars), Init: pick(c.Init), Domain: b.True, Hints: m.viewed.InAll(v.system.Hints)}
	for _, j := range kept {
		system.Domain = b.And(system.Domain, m.rename.In(c.Fields[j].Domain))
	}
	var all []*term.Term
	for i, method := range c.Methods {
		enabled := b.False
		switch {
		case method == nil:
			enabled = m.viewed.In(v.Advances(v.Steps[i]))
		case method.Fault == nil && v.options.InvariantsOnly:
			enabled = b.Not(m.rename.In(method.Panics))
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
		system.Steps = append(system.Steps, v.step(i, enabled, b.Not(breaches[i]), pick(nexts[i])))
		all = append(append(all, enabled, breaches[i]), system.Steps[i].Next...)
	}
	if v.readsClock || slices.Contains(term.Leaves(all...), v.Clock) {
		return v.withClock(system)
	}
	return system
}

// fieldsAfter gives every field after a step. The environment sets the stage on both sides.
func (v *Verifier) fieldsAfter(c *candidate, m *matching, index int) []*term.Term {
	switch method := c.Methods[index]; {
	case method == nil:
		return v.b.Substitute(v.State, v.Steps[index].Next).InAll(m.vars)
	case method.Fault != nil:
		return m.vars
	default:
		return m.rename.InAll(method.Next)
	}
}

// relevant lists the matched fields and those on which they or a breach can depend. A log is not among them.
func (m *matching) relevant(nexts [][]*term.Term, breaches []*term.Term) []int {
	kept := slices.Clone(m.fields)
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
