package verify

import (
	"context"
	"fmt"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// doubt is a goal, and the warning that is due for some results.
type doubt struct {
	goal   system.Goal
	aim    prover.Aim
	ifSafe bool // the warning is about a goal that no run reaches
	warn   func(prover.Result) (Warning, bool)
}

func (c *checker) warnings(ctx context.Context, claims []*claim) ([]Warning, error) {
	var warnings []Warning
	if init := c.evaluator.Init(); init.Undefined {
		warnings = append(warnings, Warning{Kind: UndefinedStep, Message: "init is undefined: " + init.Why.String()})
	}
	doubts := c.undefinedSteps()
	if c.thorough {
		doubts = append(doubts, c.vacuities(claims)...)
	}
	for i, d := range doubts {
		timed, cancel := c.share(ctx, min(len(doubts)-i, 4))
		goals := []system.Goal{d.goal}
		result, err := c.own.prover.Decide(timed, goals, d.aim)
		cancel()
		if err == nil && d.ifSafe && result.Status == prover.Safe {
			result, _, err = c.certify(ctx, goals, result)
		}
		if err != nil {
			return nil, err
		}
		if warning, due := d.warn(result); due {
			warnings = append(warnings, warning)
		}
	}
	return warnings, nil
}

// undefinedSteps searches only so far, because almost any counter overflows in the end.
func (c *checker) undefinedSteps() []doubt {
	aim := prover.Aim{Shallow: 2}
	if c.thorough {
		aim = prover.Aim{Shallow: 4, Exact: 4}
	}
	var doubts []doubt
	for i, step := range c.Steps {
		doubts = append(doubts, doubt{system.Goal{Step: i, Bad: step.Undefined}, aim, false, func(r prover.Result) (Warning, bool) {
			if r.Status != prover.Reached {
				return Warning{}, false
			}
			run, ok := c.replayAlone(c.own.prover.Run(r.Goal))
			message := fmt.Sprintf("%s can be undefined: %s", step.Action.Name, run.last.Why)
			return Warning{Kind: UndefinedStep, Message: message, Trace: run.trace}, ok && run.last.Undefined
		}})
	}
	return doubts
}

func (c *checker) vacuities(claims []*claim) []doubt {
	var doubts []doubt
	ifNever := func(goal system.Goal, kind WarningKind, message string) {
		doubts = append(doubts, doubt{goal, prover.Aim{Brief: true}, true, func(r prover.Result) (Warning, bool) {
			return Warning{Kind: kind, Message: message}, r.Status == prover.Safe
		}})
	}
	for i, step := range c.Steps {
		ifNever(system.Goal{Step: i, Bad: c.Advances(step)}, DeadAction, step.Action.Name+" can never fire")
	}
	for _, claim := range claims {
		property := claim.property
		if claim.result.Status != prover.Safe || property.Kind != ir.Invariant && property.Kind != ir.Constraint {
			continue
		}
		for _, premise := range premises(property.Cond) {
			note := ir.Note{Pos: premise.Pos, Message: property.Name + " holds vacuously here: its premise is never true"}
			if premise.Op == ir.OpExists && premise.Args[1].Op == ir.OpConst {
				note.Message = property.Name + " holds vacuously here: the collection is always empty"
			}
			ifNever(c.InSomeState(c.Holds(premise)), VacuousProof, note.String())
		}
	}
	return doubts
}

// premises gives conditions under which the parts of a property say anything at all.
func premises(cond *ir.Expr) []*ir.Expr {
	switch cond.Op { //nolint:exhaustive // nothing else has a premise
	case ir.OpImplies:
		return cond.Args[:1]
	case ir.OpAnd:
		return append(append([]*ir.Expr{}, premises(cond.Args[0])...), premises(cond.Args[1])...)
	case ir.OpForall:
		if body := cond.Args[1]; body.Op == ir.OpConst || body.Op == ir.OpForall && body.Args[1].Op == ir.OpConst {
			return nil // it says that there are no such elements
		}
		inner := premises(cond.Args[1])
		if len(inner) == 0 {
			inner = []*ir.Expr{{Op: ir.OpConst, Type: ir.Bool, Value: ir.BoolValue(true)}}
		}
		var quantified []*ir.Expr
		for _, premise := range inner {
			quantified = append(quantified, &ir.Expr{Op: ir.OpExists, Type: ir.Bool, Name: cond.Name, Args: []*ir.Expr{cond.Args[0], premise}, Pos: cond.Pos})
		}
		return quantified
	default:
		return nil
	}
}
