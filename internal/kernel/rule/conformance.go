package rule

import (
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Breach holds where a call of a method breaks the conformance rule. The index is that of its step.
func (m *Matching) Breach(index int, method *lift.Method) *term.Term {
	s, b := m.spec, m.spec.b
	step, next := s.Steps[index], m.State(m.rename.InAll(method.Next))
	panics, ok, result := m.rename.In(method.Panics), m.rename.In(method.Ok), m.rename.In(method.Result)

	stops := b.And(b.Not(ok), b.AllEq(next, s.State))
	succeeds := b.And(ok, b.Not(step.Refused), b.AllEq(next, step.Next), b.Eq(result, step.Result))
	defined := b.And(b.Not(panics), b.Or(b.And(step.Refused, stops), succeeds))
	undefined := b.Or(panics, stops, b.And(b.Not(step.Missing), succeeds))
	return m.viewed.In(b.Not(b.Ite(step.Undefined, undefined, defined)))
}

// InitBreach holds where the constructor breaks the conformance rule.
func (m *Matching) InitBreach(machine *lift.Machine) *term.Term {
	s, b := m.spec, m.spec.b
	right := b.And(b.Not(machine.InitPanics), b.AllEq(m.State(machine.Init), s.Init))
	return b.Not(b.Ite(s.InitUndefined, machine.InitPanics, right))
}

// InSpec reports whether a breach reads no more than the spec's own system has. If all of a candidate's
// do, it is enough that they cannot be reached there: until the first, the candidate is in one of the spec's states.
func (m *Matching) InSpec(breach *term.Term) bool {
	return !term.Mentions(breach, m.own...) && (m.spec.readsClock || !term.Mentions(breach, m.spec.Clock))
}
