package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/rule"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/worktime"
)

// Check decides every property of a speck, with exact reals, and warns of actions
// that never fire, premises that never hold and undefined steps that can be reached.
// The timeout is for the search in the whole speck, and all else ends within as long again.
func Check(ctx context.Context, speck *ir.Speck, options Options) (SpeckReport, error) {
	e, err := newEngine(options)
	if err != nil {
		return SpeckReport{}, err
	}
	defer e.close()
	s, err := newSpec(e, withOpenState(speck), ir.ExactReals)
	if err != nil {
		return SpeckReport{}, err
	}
	return (&checker{spec: s, thorough: true}).report(ctx)
}

// checker decides the properties of one speck.
type checker struct {
	*spec
	evaluator ir.Evaluator
	deadline  time.Time // for the search
	end       time.Time // for checking and explaining what it has found
	thorough  bool      // explain the verdicts, look for vacuity, and further for undefined steps
}

// claim is a property with the goals that break it, or for an Eventually fulfil it.
type claim struct {
	property ir.Property
	goals    []system.Goal
	unknown  string // pseudo-code in the property itself
	// bearsOut says whether the evaluator agrees that a replayed run reaches a goal.
	bearsOut    func(run replayed) bool
	result      prover.Result
	obligations []Obligation
}

// replayed is a run of the spec alone.
type replayed struct {
	trace         *Trace
	before, after ir.State   // around the last call; a look's free variables follow the state
	action        *ir.Action // of the last call
	last          ir.Outcome
	now           uint64
}

func (c *checker) report(ctx context.Context) (SpeckReport, error) {
	c.deadline = worktime.Now().Add(c.options.timeout())
	c.end = c.deadline.Add(c.options.timeout())
	c.evaluator = ir.Evaluator{Speck: c.Speck, Reals: c.Reals, Supposing: true}
	report := SpeckReport{Name: c.Speck.Name, Properties: []PropertyResult{}, Warnings: []Warning{}}
	for _, note := range c.Speck.Warnings {
		report.Warnings = append(report.Warnings, Warning{Kind: SourceWarning, Message: note.String()})
	}
	if reason, err := c.doubtStart(ctx); reason != "" || err != nil {
		return c.withoutStart(report, reason), err
	}
	if isDeclarative(c.Speck) {
		rows, err := c.declarative(ctx)
		report.Properties = append(report.Properties, rows...)
		return report, err
	}
	claims := c.claims()
	if err := c.decideAll(ctx, claims); err != nil {
		return report, err
	}
	for _, claim := range claims {
		report.Properties = append(report.Properties, c.row(claim))
	}
	if c.thorough {
		c.explain(ctx, claims, report.Properties)
	}
	warnings, err := c.warnings(ctx, claims)
	report.Warnings = append(report.Warnings, warnings...)
	return report, cmp.Or(err, ctx.Err())
}

// doubtStart says why the speck may have no initial state, or gives "". Pseudo-code is taken to let it have one.
func (c *checker) doubtStart(ctx context.Context) (string, error) {
	switch init := c.spec.evaluator.Init(); {
	case init.Status == ir.Refused:
		return "init is undefined: an action that it calls is refused", nil
	case init.Status == ir.Stuck || c.InitUndefined.IsTrue():
		return "init is undefined: " + c.evaluator.Init().Why.String(), nil
	case init.Status == ir.Succeeded || c.InitUndefined.IsFalse() || c.InitUndefined.HasUnknown():
		return "", nil
	}
	timed, cancel := c.share(ctx, 2)
	defer cancel()
	goals := []system.Goal{{Step: c.Look(), Bad: c.InitUndefined}}
	found, err := c.own.prover.Decide(timed, goals, prover.Aim{Shallow: 1})
	if err == nil {
		found, _, err = c.certify(ctx, goals, found)
	}
	if found.Status == prover.Safe {
		return "", err
	}
	return "init may be undefined: " + c.evaluator.Init().Why.String(), err
}

// withoutStart completes the report of a speck that has no initial state, of which anything could be proved.
func (c *checker) withoutStart(report SpeckReport, reason string) SpeckReport {
	for _, claim := range c.claims() {
		row := PropertyResult{Name: claim.property.Name, Kind: claim.property.Kind, Verdict: Unknown, Cause: Unsupported, Reason: reason}
		report.Properties = append(report.Properties, row)
	}
	report.Warnings = append(report.Warnings, Warning{Kind: UndefinedStep, Message: reason})
	return report
}

func (c *checker) claims() []*claim {
	var claims []*claim
	for _, property := range c.Speck.Properties {
		claims = append(claims, c.claim(property))
	}
	for n, post := range c.Speck.Postconditions() {
		isBroken := func(run replayed) bool { return run.last.Postconditions[post.Name] == ir.Broken }
		claims = append(claims, &claim{property: post, goals: c.PostconditionGoals(n), unknown: pseudoCodeIn(post.Cond), bearsOut: isBroken})
	}
	return claims
}

func (c *checker) claim(property ir.Property) *claim {
	cond, sought := property.Cond, ir.Broken
	claim := &claim{property: property, goals: c.Goals(property), unknown: pseudoCodeIn(cond)}
	if property.Kind == ir.Eventually {
		sought = ir.Holds
	}
	claim.bearsOut = func(run replayed) bool {
		if property.Kind == ir.StepProperty {
			isBroken := func(part *ir.Expr) bool { return c.evaluator.InState(part, run.after, run.now) == sought }
			return run.last.Status == ir.Succeeded &&
				(c.evaluator.Across(cond, run.before, run.after, run.now) == sought || slices.ContainsFunc(rule.UnprimedParts(cond), isBroken))
		}
		return c.evaluator.InState(cond, run.after, run.now) == sought
	}
	return claim
}

func pseudoCodeIn(cond *ir.Expr) string {
	for e := range cond.All() {
		if e.Op == ir.OpUnknown {
			return ir.Note{Pos: e.Pos, Message: e.Name}.String()
		}
	}
	return ""
}

// share gives a part of the time that is left.
func (c *checker) share(ctx context.Context, parts int) (context.Context, context.CancelFunc) {
	return worktime.WithTimeout(ctx, c.deadline.Sub(worktime.Now())/time.Duration(parts))
}

// decideAll settles the easy claims first, so that a hard one cannot take their
// time, and goes round again, since one that is proved may help another.
func (c *checker) decideAll(ctx context.Context, claims []*claim) error {
	for round, aim := range []prover.Aim{{Shallow: 1}, prover.Shortest, prover.Shortest} {
		var open []*claim
		for _, claim := range claims {
			if round == 0 || !isSettled(claim.result) {
				open = append(open, claim)
			}
		}
		for i, claim := range open {
			ctx, cancel := c.share(ctx, min(len(open)-i, 2))
			var err error
			claim.result, err = c.own.prover.Decide(ctx, claim.goals, aim)
			if cancel(); err != nil {
				return err
			}
		}
	}
	for _, claim := range claims {
		var err error
		if claim.result, claim.obligations, err = c.certify(ctx, claim.goals, claim.result); err != nil {
			return err
		}
	}
	return nil
}

// certify keeps of the prover's result what the checker accepts. That work has time of its own.
func (c *checker) certify(ctx context.Context, goals []system.Goal, found prover.Result) (prover.Result, []Obligation, error) {
	defer func(began time.Time) {
		c.deadline = c.deadline.Add(min(worktime.Now().Sub(began), c.end.Sub(c.deadline)))
	}(worktime.Now())
	timed, cancel := worktime.WithDeadline(ctx, c.end)
	defer cancel()
	found, accepted, err := c.own.certify(timed, goals, found, system.Forever)
	if errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	if err != nil || !c.options.Obligations {
		return found, nil, err
	}
	obligations, err := c.scripts(ctx, accepted)
	return found, obligations, err
}

func isSettled(r prover.Result) bool {
	return r.Status == prover.Safe || r.Status == prover.Reached && r.Searched >= r.Depth-1
}

func (c *checker) row(claim *claim) PropertyResult {
	r, eventually := claim.result, claim.property.Kind == ir.Eventually
	row := PropertyResult{Name: claim.property.Name, Kind: claim.property.Kind, Verdict: Unknown, Obligations: claim.obligations}
	switch {
	case r.Status == prover.Undecided && claim.unknown != "":
		row.Cause, row.Reason = Unsupported, claim.unknown
	case r.Status == prover.Undecided:
		row.Depth = max(r.Searched, 0)
		row.Cause, row.Reason = undecided(r)
	case r.Status == prover.Safe && eventually:
		row.Verdict, row.Reason = Counterexample, "no run reaches it"
	case r.Status == prover.Safe:
		row.Verdict = Proved
	default:
		moves := c.own.prover.Run(r.Goal)
		run, ok := c.replayAlone(moves)
		if !ok || !claim.bearsOut(run) {
			row.Cause, row.Reason = Unsupported, unconfirmed(run.last)
			break
		}
		row.Verdict, row.Depth, row.Trace = Counterexample, len(run.trace.Steps), run.trace
		row.Reason = "it is false or undefined " + afterCalls(row.Depth)
		if eventually {
			row.Verdict, row.Reason = Proved, "some run reaches it, "+afterCalls(row.Depth)
		}
		if c.storesPseudoCode() {
			row.Reason += " (whatever the pseudo-code gives; the trace shows it as zero or empty)"
		}
		if row.UpperBound = r.Searched < len(moves)-1; row.UpperBound {
			row.Reason += notShortest(r)
		}
	}
	return row
}

func (c *checker) storesPseudoCode() bool {
	return term.ReasonIn(c.Init...) != "" || slices.ContainsFunc(c.Steps, func(s *model.Step) bool { return term.ReasonIn(s.Next...) != "" })
}

func unconfirmed(last ir.Outcome) string {
	if last.Status == ir.Unknown {
		return last.Why.String()
	}
	return "a run that seemed to decide it did not hold up in the evaluator"
}

func afterCalls(n int) string {
	switch n {
	case 0:
		return "in the initial state"
	case 1:
		return "after 1 call"
	default:
		return fmt.Sprintf("after %d calls", n)
	}
}

// replayAlone runs the spec in the plain evaluator. Every call but the last must succeed.
func (c *checker) replayAlone(moves []system.Move) (run replayed, ok bool) {
	run.last = c.evaluator.Init()
	run.trace = &Trace{Initial: Observation{Expected: expectation(run.last, ir.Unit)}, Steps: []Step{}}
	run.before, run.after = run.last.State, run.last.State
	for _, call := range c.Calls(moves) {
		if run.last.Status != ir.Succeeded {
			return run, false
		}
		run.last = c.evaluator.Step(run.after, call)
		run.before, run.after, run.now = run.after, run.last.State, call.Now
		run.action = c.Speck.Action(call.Action)
		expected := expectation(run.last, run.action.Result)
		run.trace.Steps = append(run.trace.Steps, Step{Call: call, Observation: Observation{Expected: expected}})
	}
	if len(moves) > len(run.trace.Steps) {
		looked := moves[len(moves)-1].Inputs
		run.after = slices.Concat(run.after, looked[:len(c.Free)])
		if len(looked) > len(c.Free) {
			run.now = looked[len(c.Free)].Big().Uint64()
		}
	}
	return run, run.last.Status != ir.Unknown && (run.last.State != nil || len(run.trace.Steps) > 0 || len(c.State) == 0)
}
