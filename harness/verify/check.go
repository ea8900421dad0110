package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// Check decides every property of a speck, with exact reals, and warns of actions
// that never fire, premises that never hold and undefined steps that can be reached.
// The timeout is for the whole speck.
func Check(ctx context.Context, speck *ir.Speck, options Options) (SpeckReport, error) {
	b := term.NewBuilder()
	solvers, err := options.solvers(b)
	if err != nil {
		return SpeckReport{}, err
	}
	defer solvers.Close()
	s, err := newSpec(b, solvers, withOpenState(speck), ir.ExactReals, options.limits())
	if err != nil {
		return SpeckReport{}, err
	}
	return (&checker{spec: s, thorough: true}).vouchedReport(ctx, options, solvers)
}

// checker decides the properties of one speck.
type checker struct {
	*spec
	evaluator ir.Evaluator
	thorough  bool // look for vacuity, and further for undefined steps
}

// claim is a property with the goals that break it, or for an Eventually fulfil it.
type claim struct {
	property ir.Property
	goals    []*prover.Goal
	unknown  string // pseudo-code in the property itself
	// bearsOut says whether the evaluator agrees that a replayed run reaches a goal.
	bearsOut func(run replayed) bool
	result   prover.Result
}

// replayed is a run of the spec alone.
type replayed struct {
	trace         *Trace
	before, after ir.State   // around the last call; a look's free variables follow the state
	action        *ir.Action // of the last call
	last          ir.Outcome
	now           uint64
}

// vouchedReport withdraws the proofs if the solver turns out not to work.
func (c *checker) vouchedReport(ctx context.Context, options Options, solvers *prover.Solvers) (SpeckReport, error) {
	report, err := c.report(ctx, options.timeout())
	for i, row := range report.Properties {
		if row.Verdict != Proved {
			continue
		}
		if reason := options.distrust(ctx, solvers); reason != "" {
			report.Properties[i] = PropertyResult{Name: row.Name, Kind: row.Kind, Verdict: Unknown, Cause: SolverFault, Reason: reason}
		}
	}
	return report, cmp.Or(err, ctx.Err())
}

func (c *checker) report(ctx context.Context, timeout time.Duration) (SpeckReport, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	c.evaluator = ir.Evaluator{Speck: c.Speck, Reals: c.Reals, Supposing: true}
	report := SpeckReport{Name: c.Speck.Name, Properties: []PropertyResult{}, Warnings: []Warning{}}
	for _, note := range c.Speck.Warnings {
		report.Warnings = append(report.Warnings, Warning{Kind: SourceWarning, Message: note.String()})
	}
	if init := c.spec.evaluator.Init(); init.Status == ir.Stuck || c.InitUndefined.IsTrue() {
		return c.withoutStart(report, "init is undefined: "+c.evaluator.Init().Why.String()), nil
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
	warnings, err := c.warnings(ctx, claims)
	report.Warnings = append(report.Warnings, warnings...)
	return report, err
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
	return append(claims, c.postconditionClaims()...)
}

func (c *checker) claim(property ir.Property) *claim {
	b, cond := c.b, property.Cond
	claim := &claim{property: property, unknown: pseudoCodeIn(cond)}
	sought := ir.Broken
	switch property.Kind {
	case ir.StepProperty:
		for i, step := range c.Steps {
			claim.goals = append(claim.goals, c.prover.StepGoal(i, b.And(c.Advances(step), b.Not(c.HoldsAcross(cond, step.Next)))))
		}
		for _, part := range unprimedParts(cond) {
			claim.goals = append(claim.goals, c.inSomeState(b.Not(c.Holds(part))))
		}
	case ir.Eventually:
		claim.goals, sought = []*prover.Goal{c.inSomeState(c.Holds(cond))}, ir.Holds
	default:
		claim.goals = []*prover.Goal{c.inSomeState(b.Not(c.Holds(cond)))}
	}
	claim.bearsOut = func(run replayed) bool {
		if property.Kind == ir.StepProperty {
			isBroken := func(part *ir.Expr) bool { return c.evaluator.InState(part, run.after, run.now) == sought }
			return run.last.Status == ir.Succeeded &&
				(c.evaluator.Across(cond, run.before, run.after, run.now) == sought || slices.ContainsFunc(unprimedParts(cond), isBroken))
		}
		return c.evaluator.InState(cond, run.after, run.now) == sought
	}
	return claim
}

// unprimedParts lists the conjuncts of a step property that speak of one state.
// They must hold in every state, also one from which no step leads on.
func unprimedParts(cond *ir.Expr) []*ir.Expr {
	var isPrimed func(e *ir.Expr) bool
	isPrimed = func(e *ir.Expr) bool {
		return e.Op == ir.OpState || e.Op != ir.OpOld && slices.ContainsFunc(e.Args, isPrimed)
	}
	switch {
	case cond.Op == ir.OpAnd:
		return slices.Concat(unprimedParts(cond.Args[0]), unprimedParts(cond.Args[1]))
	case (cond.Op == ir.OpLet || cond.Op == ir.OpForall) && !isPrimed(cond.Args[0]):
		parts := unprimedParts(cond.Args[1])
		for i, part := range parts {
			bound := *cond
			bound.Args = []*ir.Expr{cond.Args[0], part}
			parts[i] = &bound
		}
		return parts
	case isPrimed(cond):
		return nil
	default:
		return []*ir.Expr{cond}
	}
}

func (c *checker) inSomeState(cond *term.Term) *prover.Goal {
	if term.Mentions(cond, append(slices.Clip(c.Free), c.Clock)...) {
		return c.prover.StepGoal(c.look(), cond)
	}
	return c.prover.StateGoal(cond)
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
func share(ctx context.Context, parts int) (context.Context, context.CancelFunc) {
	deadline, _ := ctx.Deadline()
	return context.WithTimeout(ctx, time.Until(deadline)/time.Duration(parts))
}

// decideAll settles the easy claims first, so that a hard one cannot take their
// time, and goes round again, since one that is proved may help another.
func (c *checker) decideAll(ctx context.Context, claims []*claim) error {
	for round, aim := range []prover.Aim{{Glance: 1}, prover.Shortest, prover.Shortest} {
		var open []*claim
		for _, claim := range claims {
			if round == 0 || !isSettled(claim.result) {
				open = append(open, claim)
			}
		}
		for i, claim := range open {
			ctx, cancel := share(ctx, min(len(open)-i, 2))
			var err error
			claim.result, err = c.prover.Decide(ctx, claim.goals, aim)
			if cancel(); err != nil {
				return err
			}
		}
	}
	return nil
}

func isSettled(r prover.Result) bool {
	return r.Status == prover.Safe || r.Status == prover.Reached && r.Searched >= r.Depth-1
}

func (c *checker) row(claim *claim) PropertyResult {
	r, eventually := claim.result, claim.property.Kind == ir.Eventually
	row := PropertyResult{Name: claim.property.Name, Kind: claim.property.Kind, Verdict: Unknown}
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
		run, ok := c.replayAlone(r.Goal.Run())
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
		if row.UpperBound = !isSettled(r); row.UpperBound {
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
func (c *checker) replayAlone(moves []prover.Move) (run replayed, ok bool) {
	run.last = c.evaluator.Init()
	run.trace = &Trace{Initial: Observation{Expected: expectation(run.last, ir.Unit)}, Steps: []Step{}}
	run.before, run.after = run.last.State, run.last.State
	for _, call := range c.calls(moves) {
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
