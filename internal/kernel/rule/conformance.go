package rule

import (
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Breach holds where a call of a method breaks the conformance rule. The index is that of its step.
func (m *Matching) Breach(index int, method *lift.Method) *term.Term {
	s, b := m.spec, m.spec.b
	step := s.Steps[index]
	next, viewPanics := m.State(m.rename.InAll(method.Next))
	panics, ok, result := m.rename.In(method.Panics), m.rename.In(method.Ok), m.rename.In(method.Result)

	stops := b.And(b.Not(ok), m.same(next, s.State))
	succeeds := b.And(ok, b.Not(step.Refused), m.same(next, step.Next), b.Eq(result, step.Result))
	defined := b.And(b.Not(panics), b.Or(b.And(step.Refused, stops), succeeds))
	// An undefined step has a right outcome only if that fits the spec's types, as a value that is not wide does.
	hasOutcome := b.Not(step.Missing)
	if method.IsWide {
		hasOutcome = b.And(hasOutcome, step.Fits)
	}
	undefined := b.Or(panics, stops, b.And(hasOutcome, succeeds))
	wrong := b.Or(b.Not(b.Ite(step.Undefined, undefined, defined)), b.And(b.Not(panics), viewPanics), m.rename.In(method.Unfollowed))
	return m.viewed.In(b.And(method.Accepts, wrong))
}

// same says that two states agree in all that is not hidden.
func (m *Matching) same(x, y []*term.Term) *term.Term {
	return m.spec.b.AllEq(system.Pick(x, m.compared), system.Pick(y, m.compared))
}

// InitBreach holds where the constructor breaks the conformance rule.
func (m *Matching) InitBreach(machine *lift.Machine) *term.Term {
	s, b := m.spec, m.spec.b
	state, viewPanics := m.State(machine.Init)
	right := b.And(b.Not(machine.InitPanics), b.Not(viewPanics), m.same(state, s.Init))
	return b.Not(b.Ite(s.InitUndefined, machine.InitPanics, right))
}

// InSpec reports whether a breach reads no more than the spec's own system has. If all of a candidate's
// do, it is enough that they cannot be reached there: until the first, the candidate is in one of the spec's states.
func (m *Matching) InSpec(breach *term.Term) bool {
	return !term.Mentions(breach, m.own...) && (m.spec.readsClock || !term.Mentions(breach, m.spec.Clock))
}
