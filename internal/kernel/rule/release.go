package rule

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// ReleaseCalls is the length of the longest run that a verdict on a release build covers.
const ReleaseCalls = 1 << 40

// Wraps holds where a call in a release build parts from the same build with overflow checks, whose matching this is:
// the one panics and the other does not. If that cannot be reached, the two have the same runs.
func (m *Matching) Wraps(index int, checked, wrapping *lift.Machine) *term.Term {
	b := m.spec.b
	parts := b.And(checked.Methods[index].Accepts, checked.Methods[index].Panics)
	// Only the checked build is proved to be followed to the end, so only its constants are known to be constant.
	if method := wrapping.Methods[index]; method.Fault == nil && slices.Equal(checked.Settled, wrapping.Settled) {
		parts = b.And(parts, b.Not(method.Panics))
	}
	return m.Restate(parts)
}

// Counted is a system with a count of its moves, which ends its runs at ReleaseCalls, or at a breach.
// So whatever holds in all its states may be taken for granted of a release build.
func (s *Spec) Counted(runs system.System) (counted system.System, moves *term.Term) {
	b := s.b
	counted, moves = runs, b.Var("moves made", term.Int)
	counted.Vars, counted.Init = append(slices.Clip(runs.Vars), moves), append(slices.Clip(runs.Init), b.Int(0))
	counted.Domain = b.And(runs.Domain, b.Le(b.Int(0), moves), b.Le(moves, b.Int(ReleaseCalls)))
	counted.Steps = slices.Clone(runs.Steps)
	for i := range counted.Steps {
		step := &counted.Steps[i]
		step.Enabled, step.Assumed = b.And(step.Enabled, step.Assumed, b.Lt(moves, b.Int(ReleaseCalls))), b.True
		step.Next = append(slices.Clip(step.Next), b.Add(moves, b.Int(1)))
	}
	return counted, moves
}

// Within keeps a system and its goals to the states where some bounds hold, each of which must hold in every state
// of the counted system. It adds a bound only where its variable already matters, which keeps components apart.
func (s *Spec) Within(runs system.System, goals []system.Goal, bounds []*term.Term) (system.System, []system.Goal) {
	b := s.b
	runs.Steps, goals = slices.Clone(runs.Steps), slices.Clone(goals)
	for _, bound := range bounds {
		read := term.Leaves(bound)
		for i, goal := range goals {
			if term.Mentions(goal.Bad, read...) {
				goals[i].Bad = b.And(goal.Bad, bound)
			}
		}
		for i, step := range runs.Steps {
			for n, variable := range runs.Vars {
				if step.Next[n] != variable && slices.Contains(read, variable) {
					runs.Steps[i].Enabled = b.And(runs.Steps[i].Enabled, bound)
				}
			}
		}
	}
	return runs, goals
}
