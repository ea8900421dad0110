package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/worktime"
)

// breach is one method under one matching.
type breach struct {
	when     *term.Term // a call breaks the conformance rule
	inSpec   bool       // it can be decided in the spec's own system
	share    float64    // of the sampled steps, that break it
	measured bool
	faults   int // the outputs that those steps show to be wrong; 0 until they are counted

	triedFirst, failsFirst bool // as the first call of a run
}

func (m *matching) breachOf(index int, method *lift.Method) *breach {
	if known := m.breaches[stepMethod{index, method}]; known != nil {
		return known
	}
	when := m.Breach(index, method)
	return remember(m.breaches, stepMethod{index, method}, &breach{when: when, inSpec: m.InSpec(when)})
}

// judgeBuild judges a candidate in its one build. Lemmas are likely invariants.
func (v *Verifier) judgeBuild(ctx context.Context, c *candidate, m *matching, aim prover.Aim, lemmas []*term.Term) (judgement, error) {
	ctx, cancel := worktime.WithTimeout(ctx, v.options.timeout())
	defer cancel()
	j := judgement{Result: Result{Fields: m.names, Profile: c.profile}, candidate: c, matching: m, decider: v.own}
	wrongStart := v.startBreach(c, m)
	if v.holdsAtStart(wrongStart) {
		j.Verdict = Counterexample
		return j, nil
	}
	// Where some part is not understood, only a breach that nothing could precede has a known depth.
	doubt, err := v.doubtAbout(ctx, c, m, wrongStart)
	if err != nil {
		return j, err
	}
	if doubt != nil {
		aim = prover.Aim{Exact: min(aim.Exact, 1), Shallow: 1}
	}
	inSpec, breaches := true, make([]*term.Term, len(c.Methods))
	var goals []system.Goal
	for i, method := range c.Methods {
		if breaches[i] = v.b.False; method != nil && method.Fault == nil {
			breach := m.breachOf(i, method)
			breaches[i], inSpec = breach.when, inSpec && breach.inSpec
			goals = append(goals, system.Goal{Step: i, Bad: breach.when})
			if c.wrapping != nil {
				wraps := m.Wraps(i, c.Machine, c.wrapping.Machine)
				goals, inSpec = append(goals, system.Goal{Step: i, Bad: wraps}), inSpec && m.InSpec(wraps)
			}
		}
	}
	if j.inSpec = inSpec; inSpec {
		runs, differs := m.SpecSystem(c.Machine)
		if differs {
			j.decider = v.deciderOf(runs, nil)
		}
		err = v.decideIn(ctx, &j, runs, goals, aim, lemmas)
	}
	if err == nil && (!inSpec || j.Verdict == Counterexample && !v.follows(j)) {
		runs := m.System(c.Machine, breaches)
		j.inSpec, j.decider = false, v.deciderOf(runs, lemmas)
		err = v.decideIn(ctx, &j, runs, goals, aim, lemmas)
	}
	if doubt != nil && (j.Verdict != Counterexample || j.Depth > 1 || !wrongStart.IsFalse()) {
		result := v.refusal(doubt)
		if result.Fields, result.Profile = m.names, c.profile; j.Verdict == Counterexample {
			result.Reason += fmt.Sprintf("; apart from that, a run of %d calls seems to go wrong", j.Depth)
		}
		j.Result, j.found = result, prover.Result{}
	}
	return j, err
}

// decideIn puts goals to the judgement's decider, which is that of runs. In a release build, those that are not
// ruled out at once are put only of the states in which the tallies are within their bounds.
func (v *Verifier) decideIn(ctx context.Context, j *judgement, runs system.System, goals []system.Goal, aim prover.Aim, lemmas []*term.Term) error {
	if j.goals, j.obligations = goals, nil; j.Profile != rust.Release || aim.Shallow > 0 {
		return j.decide(ctx, aim)
	}
	if err := j.decide(ctx, prover.Aim{Exact: aim.Exact, Shallow: 1}); err != nil || j.Verdict != Unknown {
		return err
	}
	open := slices.DeleteFunc(slices.Clone(goals), func(goal system.Goal) bool {
		excluded, _ := j.decider.prover.Excludes(ctx, goal)
		return excluded
	})
	bounds, obligations, err := v.tallyBounds(ctx, runs, open, lemmas)
	if err != nil {
		return err
	}
	if bounds != nil {
		j.obligations = obligations
		if runs, j.goals = v.Within(runs, goals, bounds); !j.inSpec { // nothing wraps in the spec's system
			j.decider = v.deciderOf(runs, lemmas)
		}
	}
	return j.decide(ctx, aim)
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
func (v *Verifier) doubtAbout(ctx context.Context, c *candidate, m *matching, wrongStart *term.Term) (*lift.Fault, error) {
	for _, method := range c.Methods {
		if method != nil && method.Fault != nil {
			return method.Fault, nil
		}
	}
	doubt := func(reason string) *lift.Fault { return &lift.Fault{Kind: lift.Unsupported, Message: reason} }
	if i := m.Unsettable(c.Machine); i >= 0 {
		return doubt("the environment sets " + v.Speck.State[i].Name + ", which needs a plain field that can hold it and that no view reads"), nil
	}
	if wrongStart.IsFalse() {
		return nil, nil
	}
	excluded, err := v.own.prover.Excludes(ctx, system.Goal{Step: v.Look(), Bad: wrongStart})
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	if excluded {
		return nil, err
	}
	return doubt(cmp.Or(term.ReasonIn(wrongStart), "the initial state could not be compared with the spec's at every reading of the clock")), err
}

type reachedGoal struct {
	in    *decider
	goal  system.Goal
	depth int
}

// follows reports whether the candidate goes along with a run of the spec's system.
// That system takes the right outcome of every undefined step, but a candidate may stop instead.
func (v *Verifier) follows(j judgement) bool {
	if j.Depth <= 1 {
		return true
	}
	key := reachedGoal{j.decider, j.found.Goal, j.Depth}
	plain, known := v.plain[key]
	if !known {
		plain = remember(v.plain, key, v.staysDefined(j.run()))
	}
	if plain {
		return true
	}
	_, fails := v.replay(j.candidate, j.matching, v.Calls(j.run()), false)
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

// deciderOf shares a decider among candidates that come to the same system. A new one also gets lemmas as hints.
func (v *Verifier) deciderOf(machine system.System, lemmas []*term.Term) *decider {
	const mostMachines = 64
	parts := slices.Concat(machine.Vars, machine.Init, []*term.Term{machine.Domain, v.b.And(machine.Hints...)})
	for _, step := range machine.Steps {
		parts = append(append(parts, step.Domain, step.Enabled, step.Assumed), step.Next...)
	}
	key := v.b.Call("system", term.Bool, parts...)
	if v.machines[key] == nil {
		if len(v.machines) >= mostMachines {
			clear(v.machines)
		}
		machine.Hints = slices.Concat(machine.Hints, lemmas)
		v.machines[key] = v.newDecider(machine, v.arguments)
	}
	return v.machines[key]
}
