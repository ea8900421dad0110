package verify

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// spec is a speck in every form that a verdict needs.
type spec struct {
	*model.Model
	b          *term.Builder
	evaluator  ir.Evaluator
	sampler    *ir.Sampler
	readsClock bool
	lastClock  *term.Term     // the latest reading of the clock, as a state variable
	arguments  [][][]ir.Value // by step: sample arguments
	system     prover.System  // its steps are the model's, and then a look at the state that changes nothing
	prover     *prover.Prover
}

func newSpec(b *term.Builder, solvers *prover.Solvers, speck *ir.Speck, reals ir.Reals, limits prover.Limits) (s *spec, err error) {
	if err := b.Bounded(func() { s = buildSpec(b, speck, reals) }); err != nil {
		return nil, fmt.Errorf("the speck %s is too large: %w", speck.Name, err)
	}
	s.prover = prover.New(b, solvers, s.system, limits)
	return s, nil
}

func buildSpec(b *term.Builder, speck *ir.Speck, reals ir.Reals) *spec {
	m := model.New(b, speck, reals)
	s := &spec{
		Model: m, b: b, evaluator: ir.Evaluator{Speck: speck, Reals: reals}, sampler: ir.NewSampler(speck, reals),
		lastClock: b.Var("last clock", term.Int), readsClock: speck.ReadsClock(),
	}
	s.system = prover.System{Vars: m.State, Init: m.Init, Domain: m.AllTyped(m.State, speck.State), Hints: s.invariants()}
	for i, step := range m.Steps {
		s.arguments = append(s.arguments, s.sampleArguments(step.Action.Params))
		s.system.Steps = append(s.system.Steps, s.step(i, m.Advances(step), b.True, step.Next))
	}
	s.system.Steps = append(s.system.Steps, prover.Step{
		Inputs: m.Free, Domain: m.AllTyped(m.Free, speck.Free), Samples: s.sampleArguments(speck.Free),
		Enabled: b.False, Assumed: b.True, Next: m.State,
	})
	if s.readsClock {
		s.system = s.withClock(s.system)
	}
	return s
}

// invariants are the properties that speak of single states.
func (s *spec) invariants() []*term.Term {
	var invariants []*term.Term
	for _, property := range s.Speck.Properties {
		if property.Kind == ir.Invariant || property.Kind == ir.Constraint {
			invariants = append(invariants, s.Holds(property.Cond))
		}
	}
	return invariants
}

// look is the index of the step that only reads the state, the clock and the free variables.
func (s *spec) look() int { return len(s.Steps) }

func (s *spec) step(index int, enabled, assumed *term.Term, next []*term.Term) prover.Step {
	step := s.Steps[index]
	return prover.Step{Inputs: step.Params, Domain: step.Domain, Samples: s.arguments[index], Enabled: enabled, Assumed: assumed, Next: next}
}

// withClock gives every step one more input, a reading of the clock that is no earlier than the last.
func (s *spec) withClock(system prover.System) prover.System {
	b := s.b
	system.Vars, system.Init = append(slices.Clip(system.Vars), s.lastClock), append(slices.Clip(system.Init), b.Int(0))
	system.Domain, system.Steps = b.And(system.Domain, s.Typed(s.lastClock, ir.Nat)), slices.Clone(system.Steps)
	readings := s.sampler.Values(ir.Nat)
	for i := range system.Steps {
		step := &system.Steps[i]
		step.Inputs, step.Next = append(slices.Clip(step.Inputs), s.Clock), append(slices.Clip(step.Next), s.Clock)
		step.Domain = b.And(step.Domain, b.Le(s.lastClock, s.Clock), s.Typed(s.Clock, ir.Nat))
		samples := step.Samples
		step.Samples = nil
		for _, arguments := range samples {
			step.Samples = append(step.Samples, append(slices.Clip(arguments), readings[0]))
		}
		for n, reading := range readings[1:min(len(readings), 10)] {
			step.Samples = append(step.Samples, append(slices.Clip(samples[n%len(samples)]), reading))
		}
	}
	return system
}

// sampleArguments gives every combination of sample values where there are few, and otherwise a fixed draw.
func (s *spec) sampleArguments(params []ir.Var) [][]ir.Value {
	const most, plainest = 48, 27
	all := s.combinations(params, most, func(values []ir.Value) []ir.Value { return values })
	if all != nil {
		return all
	}
	for width := 3; all == nil; width-- {
		all = s.combinations(params, plainest, func(values []ir.Value) []ir.Value { return values[:min(width, len(values))] })
	}
	rng := rand.New(rand.NewPCG(uint64(len(params)), 0))
	for range 2 * most {
		drawn := make([]ir.Value, len(params))
		for i, param := range params {
			drawn[i] = s.sampler.Draw(rng, param.Type, s.zeroState())
		}
		if len(all) < most && !slices.ContainsFunc(all, func(old []ir.Value) bool { return ir.State(old).Equal(drawn) }) {
			all = append(all, drawn)
		}
	}
	return all
}

func (s *spec) zeroState() ir.State {
	state := make(ir.State, len(s.State))
	for i, variable := range s.State {
		state[i] = variable.Sort.Zero()
	}
	return state
}

// combinations lists the ways to give each parameter one of its chosen samples, or nil if there are more than most.
func (s *spec) combinations(params []ir.Var, most int, choose func([]ir.Value) []ir.Value) [][]ir.Value {
	all := [][]ir.Value{nil}
	for _, param := range params {
		var longer [][]ir.Value
		for _, value := range choose(s.sampler.Values(param.Type)) {
			for _, start := range all {
				longer = append(longer, append(slices.Clip(start), value))
			}
		}
		if all = longer; len(all) > most {
			return nil
		}
	}
	return all
}

// calls reads a run as calls. A last look at the state is not one.
func (s *spec) calls(run []prover.Move) []ir.Call {
	calls := make([]ir.Call, 0, len(run))
	for _, move := range run {
		if move.Step == s.look() {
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

// expectation puts the evaluator's outcome as a trace shows it.
func expectation(o ir.Outcome, result *ir.Type) Outcome {
	expected := Outcome{Status: Refused, State: o.State}
	if o.Status == ir.Succeeded {
		expected.Status = Succeeded
		if result.Kind != ir.KindUnit {
			expected.Result = &o.Result
		}
	}
	if o.Undefined {
		expected.Status = Undefined
	}
	return expected
}
