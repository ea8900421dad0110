// Package rule says what has to be proved. It puts a speck, its properties and the conformance
// of a candidate as goals of a transition system, which no run may reach.
//
// Until a candidate's first breach of the rule, its matched fields hold the spec's state. So for
// each method there is one condition, over that state and the arguments, under which a call is a breach.
package rule

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Spec is a speck as a transition system.
type Spec struct {
	*model.Model
	// System has the model's steps, and then a look at the state that changes nothing.
	// It takes the right outcome of every undefined step that has one.
	System system.System

	b          *term.Builder
	typed      []*term.Term // beside State: each holds a value of its type
	readsClock bool
	lastClock  *term.Term // the latest reading of the clock, as a state variable
}

// New builds the system of a speck. It fails where that is too large.
func New(b *term.Builder, speck *ir.Speck, reals ir.Reals) (s *Spec, err error) {
	if err := b.Bounded(func() { s = build(b, speck, reals) }); err != nil {
		return nil, fmt.Errorf("the speck %s is too large: %w", speck.Name, err)
	}
	return s, nil
}

func build(b *term.Builder, speck *ir.Speck, reals ir.Reals) *Spec {
	m := model.New(b, speck, reals)
	s := &Spec{Model: m, b: b, lastClock: b.Var("last clock", term.Int), readsClock: speck.ReadsClock()}
	s.System = system.System{Vars: m.State, Init: m.Init, Domain: m.AllTyped(m.State, speck.State)}
	for i, variable := range speck.State {
		s.typed = append(s.typed, m.Typed(m.State[i], variable.Type))
	}
	for _, property := range speck.Properties {
		if property.Kind == ir.Invariant || property.Kind == ir.Constraint {
			s.System.Hints = append(s.System.Hints, s.Holds(property.Cond))
		}
	}
	for i, step := range m.Steps {
		s.System.Steps = append(s.System.Steps, s.step(i, m.Advances(step), b.True, step.Next))
	}
	look := system.Step{Inputs: m.Free, Domain: m.AllTyped(m.Free, speck.Free), Enabled: b.False, Assumed: b.True, Next: m.State}
	if s.System.Steps = append(s.System.Steps, look); s.readsClock {
		s.System = s.withClock(s.System)
	}
	return s
}

// Look is the index of the step that only reads the state, the clock and the free variables.
func (s *Spec) Look() int { return len(s.Steps) }

func (s *Spec) step(index int, enabled, assumed *term.Term, next []*term.Term) system.Step {
	step := s.Steps[index]
	return system.Step{Inputs: step.Params, Domain: step.Domain, Enabled: enabled, Assumed: assumed, Next: next}
}

// withClock gives every step one more input, a reading of the clock that is no earlier than the last.
func (s *Spec) withClock(of system.System) system.System {
	b := s.b
	of.Vars, of.Init = append(slices.Clip(of.Vars), s.lastClock), append(slices.Clip(of.Init), b.Int(0))
	of.Domain, of.Steps = b.And(of.Domain, s.Typed(s.lastClock, ir.Nat)), slices.Clone(of.Steps)
	for i := range of.Steps {
		step := &of.Steps[i]
		step.Inputs, step.Next = append(slices.Clip(step.Inputs), s.Clock), append(slices.Clip(step.Next), s.Clock)
		step.Domain = b.And(step.Domain, b.Le(s.lastClock, s.Clock), s.Typed(s.Clock, ir.Nat))
	}
	return of
}

// Calls reads a run as calls. A last look at the state is not one.
func (s *Spec) Calls(run []system.Move) []ir.Call {
	calls := make([]ir.Call, 0, len(run))
	for _, move := range run {
		if move.Step == s.Look() {
			break
		}
		action := s.Steps[move.Step].Action
		call := ir.Call{Action: action.Name, Args: append([]ir.Value{}, move.Inputs[:len(action.Params)]...)}
		if len(move.Inputs) > len(action.Params) {
			call.Now = move.Inputs[len(action.Params)].Big().Uint64()
		}
		calls = append(calls, call)
	}
	return calls
}
