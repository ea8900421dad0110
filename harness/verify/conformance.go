package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// breach is one method under one matching.
type breach struct {
	when     *term.Term   // a call breaks the conformance rule
	goal     *prover.Goal // in the spec's own system; nil where when reads more than that has
	share    float64      // of the sampled steps, that break it
	measured bool
}

func (v *Verifier) breachOf(c *candidate, m *matching, index int) *breach {
	method := c.Methods[index]
	if known := m.breaches[stepMethod{index, method}]; known != nil {
		return known
	}
	next := m.state(c.layout, m.rename.InAll(method.Next))
	conforms := v.conforms(v.Steps[index], m.rename.In(method.Panics), m.rename.In(method.Ok), m.rename.In(method.Result), next)
	found := &breach{when: m.viewed.In(v.b.Not(conforms))}
	if !term.Mentions(found.when, m.own...) && (v.readsClock || !term.Mentions(found.when, v.Clock)) {
		found.goal = v.prover.StepGoal(index, found.when)
	}
	return remember(m.breaches, stepMethod{index, method}, found)
}

// conforms is the conformance rule for one call.
func (v *Verifier) conforms(step *model.Step, panics, ok, result *term.Term, next []*term.Term) *term.Term {
	b := v.b
	stops := b.And(b.Not(ok), b.AllEq(next, v.State))
	succeeds := b.And(ok, b.Not(step.Refused), b.AllEq(next, step.Next), b.Eq(result, step.Result))
	defined := b.And(b.Not(panics), b.Or(b.And(step.Refused, stops), succeeds))
	undefined := b.Or(panics, stops, b.And(b.Not(step.Missing), succeeds))
	return b.Ite(step.Undefined, undefined, defined)
}

// initBreach holds where the constructor breaks the conformance rule.
func (v *Verifier) initBreach(c *candidate, m *matching) *term.Term {
	b := v.b
	right := b.And(b.Not(c.InitPanics), b.AllEq(m.state(c.layout, c.Init), v.Init))
	return b.Not(b.Ite(v.InitUndefined, c.InitPanics, right))
}

func (v *Verifier) judgeUnder(ctx context.Context, c *candidate, m *matching, aim prover.Aim) (judgement, error) {
	j := judgement{Result: Result{Fields: m.names}, candidate: c, matching: m, prover: v.prover}
	if v.options.InvariantsOnly {
		return v.judgeInvariants(ctx, j, aim)
	}
	wrongStart := v.initBreach(c, m)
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
		aim = prover.Aim{Exact: min(aim.Exact, 1), Glance: 1}
	}
	alone := true
	for i, method := range c.Methods {
		if method != nil && method.Fault == nil {
			j.goals = append(j.goals, v.breachOf(c, m, i).goal)
			alone = alone && j.goals[len(j.goals)-1] != nil
		}
	}
	if alone {
		j, err = v.decide(ctx, j, aim)
	}
	if err == nil && (!alone || j.reached != nil && !v.follows(j)) {
		j.prover, j.goals = v.ownMachine(c, m)
		j, err = v.decide(ctx, j, aim)
	}
	if doubt != "" && (j.Verdict != Counterexample || j.Depth > 1) {
		if j.Verdict == Counterexample {
			doubt += fmt.Sprintf("; apart from that, a run of %d calls seems to go wrong", j.Depth)
		}
		j.Result, j.reached = Result{Verdict: Unknown, Cause: Unsupported, Reason: doubt, Fields: m.names}, nil
	}
	return j, err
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
	if wrongStart.IsFalse() || len(term.Leaves(wrongStart)) == 0 && v.holdsAtStart(v.b.Not(wrongStart)) {
		return "", nil
	}
	excluded, err := v.prover.Excludes(ctx, v.prover.StepGoal(v.look(), wrongStart))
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

func (v *Verifier) decide(ctx context.Context, j judgement, aim prover.Aim) (judgement, error) {
	r, err := j.prover.Decide(ctx, j.goals, aim)
	j.Result, j.reached = Result{Fields: j.Fields}, r.Goal
	switch r.Status {
	case prover.Safe:
		j.Verdict = Proved
	case prover.Reached:
		j.Verdict, j.Depth = Counterexample, r.Depth
		if j.UpperBound = r.Searched < min(r.Depth-1, aim.Exact); j.UpperBound {
			j.Reason = notShortest(r)
		}
	default:
		j.Verdict = Unknown
		j.Cause, j.Reason = undecided(r)
	}
	return j, err
}

type reachedGoal struct {
	goal  *prover.Goal
	depth int
}

// follows reports whether the candidate goes along with a run of the spec's system.
// That system takes the right outcome of every undefined step, but a candidate may stop instead.
func (v *Verifier) follows(j judgement) bool {
	if j.Depth <= 1 {
		return true
	}
	key := reachedGoal{j.reached, j.Depth}
	plain, known := v.plain[key]
	if !known {
		plain = remember(v.plain, key, v.staysDefined(j.reached.Run()))
	}
	if plain {
		return true
	}
	_, fails := v.replay(j.candidate, j.matching, j.calls(v.spec))
	return fails
}

// staysDefined reports whether every move before the last is a defined step.
func (v *Verifier) staysDefined(run []prover.Move) bool {
	outcome := v.evaluator.Init()
	for _, call := range v.calls(run[:len(run)-1]) {
		if outcome.State == nil && len(v.State) > 0 {
			return false
		}
		if outcome = v.evaluator.Step(outcome.State, call); outcome.Undefined {
			return false
		}
	}
	return true
}

// ownMachine gives the prover and the goals for a candidate that has to be judged as a whole.
func (v *Verifier) ownMachine(c *candidate, m *matching) (*prover.Prover, []*prover.Goal) {
	breaches := make([]*term.Term, len(c.Methods))
	for i, method := range c.Methods {
		if breaches[i] = v.b.False; method != nil && method.Fault == nil {
			breaches[i] = v.breachOf(c, m, i).when
		}
	}
	own := v.proverOf(v.systemOf(c, m, breaches))
	goals := make([]*prover.Goal, 0, len(breaches))
	for i, method := range c.Methods {
		if method != nil && method.Fault == nil {
			goals = append(goals, own.StepGoal(i, breaches[i]))
		}
	}
	return own, goals
}

// proverOf shares a prover among candidates that come to the same system.
func (v *Verifier) proverOf(system prover.System) *prover.Prover {
	const mostMachines = 64
	parts := slices.Concat(system.Vars, system.Init, []*term.Term{system.Domain})
	for _, step := range system.Steps {
		parts = append(append(parts, step.Enabled, step.Assumed), step.Next...)
	}
	key := v.b.Call("system", term.Bool, parts...)
	if v.machines[key] == nil {
		if len(v.machines) >= mostMachines {
			clear(v.machines)
		}
		v.machines[key] = prover.New(v.b, v.solvers, system, v.options.limits())
	}
	return v.machines[key]
}
