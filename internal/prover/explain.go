package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// Invariant gives the conjuncts of an inductive invariant that excludes a goal which has been found safe. It fails where the
// proof was by enumeration. With some effort it looks for an invariant even then, and leaves out what the goal does not need.
func (p *Prover) Invariant(ctx context.Context, asked system.Goal, withEffort bool) (conjuncts []*term.Term, found bool) {
	g := p.goalFor(asked)
	part := g.prover
	if g.cleared == system.Forever && withEffort {
		g = part.newGoal(asked, g.bad)
		_ = decide(ctx, []*goal{g}, invariantPlan, Shortest) // whatever stops it, the goal is not marked safe
	}
	if !g.safe || g.cleared == system.Forever {
		return nil, false
	}
	conjuncts = slices.Concat(lists.Map(part.known[1:], term.Conjuncts)...)
	// Later conjuncts may rest on earlier ones, so they go first.
	for i := len(conjuncts) - 1; i >= 0 && withEffort; i-- {
		if rest := slices.Delete(slices.Clone(conjuncts), i, i+1); part.suffices(ctx, rest, g) {
			conjuncts = rest
		}
	}
	return conjuncts, true
}

// suffices reports whether some formulas that hold at the start are shown to exclude a goal, and to be kept by every step.
func (p *Prover) suffices(ctx context.Context, formulas []*term.Term, g *goal) bool {
	isImpossible := func(goal *term.Term) bool {
		answer, _ := p.ask(ctx, proving, smt.Query{Given: []*term.Term{p.system.Domain, p.b.And(formulas...)}, Goal: goal, Effort: quickProof.effort})
		return answer.Status == smt.Unsat
	}
	return isImpossible(p.formula(g)) && !slices.ContainsFunc(p.system.Transitions(p.b)[1:], func(t system.Transition) bool {
		_, breaches := t.Breaches(formulas)
		return !isImpossible(p.b.And(t.Possible, p.b.Or(breaches...)))
	})
}

// StepToward finds a state that fits all that is known, with a move from it that reaches a goal. Such a
// state is what a further invariant would have to rule out. It is given as the variables before they were flattened.
func (p *Prover) StepToward(ctx context.Context, asked system.Goal) (state []ir.Value, move system.Move, found bool) {
	g := p.goalFor(asked)
	part, b := g.prover, p.b
	given, steps, goals := part.known, []int{g.step}, []*term.Term{part.formula(g)}
	if g.step == system.NoStep {
		given, steps, goals = append(slices.Clip(given), b.Not(g.bad)), nil, nil
		for _, t := range part.system.Transitions(b)[1:] {
			if _, breaches := t.Breaches([]*term.Term{b.Not(g.bad)}); len(breaches) > 0 {
				steps, goals = append(steps, t.Step), append(goals, b.And(t.Possible, breaches[0]))
			}
		}
	}
	of := kinds.Infer(b, &part.system, g.bad)
	for _, by := range []probe{{1, tinyModel.effort}, smallModel} {
		for i, step := range steps {
			values, inputs, _, _ := part.findModel(ctx, of, nil, given, goals[i], step, by)
			if whole := p.partition.whole; values != nil {
				start, _ := p.eval.EvalAll(whole.Init)
				p.eval.SetAll(whole.Vars[:len(start)], start) // for the other components
				p.eval.SetAll(part.system.Vars, values)
				state, found = p.eval.EvalAll(whole.Wholes)
				return state, system.Move{Step: part.origins[step], Inputs: inputs}, found
			}
		}
	}
	return nil, move, false
}
