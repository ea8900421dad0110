package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// breach is one method under one matching.
type breach struct {
	when     *term.Term // a call breaks the conformance rule
	inSpec   bool       // it can be decided in the spec's own system
	share    float64    // of the sampled steps, that break it
	measured bool
}

func (m *matching) breachOf(index int, method *lift.Method) *breach {
	if known := m.breaches[stepMethod{index, method}]; known != nil {
		return known
	}
	when := m.Breach(index, method)
	return remember(m.breaches, stepMethod{index, method}, &breach{when: when, inSpec: m.InSpec(when)})
}

func (v *Verifier) judgeUnder(ctx context.Context, c *candidate, m *matching, aim prover.Aim) (judgement, error) {
	j := judgement{Result: Result{Fields: m.names}, candidate: c, matching: m, decider: v.own}
	wrongStart := v.startBreach(c, m)
	if v.holdsAtStart(wrongStart) {
		j.Verdict = Counterexample
		return j, nil
	}
	// Where some part is not understood, only a breach that nothing could precede has a known depth.
	doubt, err := v.doubtAbout(ctx, c, wrongStart)
	if err != nil {
		return j, err
	}
	if doubt != "" {
		aim = prover.Aim{Exact: min(aim.Exact, 1), Shallow: 1}
	}
	inSpec, breaches := true, make([]*term.Term, len(c.Methods))
	for i, method := range c.Methods {
		if breaches[i] = v.b.False; method != nil && method.Fault == nil {
			breach := m.breachOf(i, method)
			breaches[i], inSpec = breach.when, inSpec && breach.inSpec
			j.goals = append(j.goals, system.Goal{Step: i, Bad: breach.when})
		}
	}
	if inSpec {
		err = j.decide(ctx, aim)
	}
	if err == nil && (!inSpec || j.Verdict == Counterexample && !v.follows(j)) {
		j.decider = v.deciderOf(m.System(c.Machine, breaches))
		err = j.decide(ctx, aim)
	}
	if doubt != "" && (j.Verdict != Counterexample || j.Depth > 1) {
		if j.Verdict == Counterexample {
			doubt += fmt.Sprintf("; apart from that, a run of %d calls seems to go wrong", j.Depth)
		}
		j.Result, j.found = Result{Verdict: Unknown, Cause: Unsupported, Reason: doubt, Fields: m.names}, prover.Result{}
	}
	return j, err
}

// startBreach holds where the constructor is wrong. It is a constant if that can be worked out.
func (v *Verifier) startBreach(c *candidate, m *matching) *term.Term {
	wrong := m.InitBreach(c.Machine)
	if wrong.Op != term.OpConst && len(term.Leaves(wrong)) == 0 {
		if value, known := v.eval.Eval(wrong); known {
			return v.b.Bool(value.Bool())
		}
	}
	return wrong
}

func (v *Verifier) holdsAtStart(cond *term.Term) bool {
	if cond.Op == term.OpConst {
		return cond.IsTrue()
	}
	v.eval.Set(v.Clock, v.Clock.Sort.Zero())
	return v.eval.Holds(cond)
}

// doubtAbout names what keeps a candidate from being proved whatever its other methods do.
func (v *Verifier) doubtAbout(ctx context.Context, c *candidate, wrongStart *term.Term) (string, error) {
	for _, method := range c.Methods {
		if method != nil && method.Fault != nil {
			return method.Fault.Error(), nil //nolint:nilerr // a fault of the candidate is an answer
		}
	}
	if wrongStart.IsFalse() {
		return "", nil
	}
	excluded, err := v.own.prover.Excludes(ctx, system.Goal{Step: v.Look(), Bad: wrongStart})
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	if excluded {
		return "", err
	}
	if reason := term.ReasonIn(wrongStart); reason != "" {
		return reason, err
	}
	return "the initial state could not be compared with the spec's at every reading of the clock", err
}

type reachedGoal struct {
	goal  system.Goal
	depth int
}

// follows reports whether the candidate goes along with a run of the spec's system.
// That system takes the right outcome of every undefined step, but a candidate may stop instead.
func (v *Verifier) follows(j judgement) bool {
	if j.Depth <= 1 {
		return true
	}
	key := reachedGoal{j.found.Goal, j.Depth}
	plain, known := v.plain[key]
	if !known {
		plain = remember(v.plain, key, v.staysDefined(j.run()))
	}
	if plain {
		return true
	}
	_, fails := v.replay(j.candidate, j.matching, v.Calls(j.run()))
	return fails
}

// staysDefined reports whether every move before the last is a defined step.
func (v *Verifier) staysDefined(run []system.Move) bool {
	outcome := v.evaluator.Init()
	for _, call := range v.Calls(run[:len(run)-1]) {
		if outcome.State == nil && len(v.State) > 0 {
			return false
		}
		if outcome = v.evaluator.Step(outcome.State, call); outcome.Undefined {
			return false
		}
	}
	return true
}

// deciderOf shares a decider among candidates that come to the same system.
func (v *Verifier) deciderOf(machine system.System) *decider {
	const mostMachines = 64
	parts := slices.Concat(machine.Vars, machine.Init, []*term.Term{machine.Domain})
	for _, step := range machine.Steps {
		parts = append(append(parts, step.Domain, step.Enabled, step.Assumed), step.Next...)
	}
	key := v.b.Call("system", term.Bool, parts...)
	if v.machines[key] == nil {
		if len(v.machines) >= mostMachines {
			clear(v.machines)
		}
		v.machines[key] = v.newDecider(machine, v.arguments)
	}
	return v.machines[key]
}
