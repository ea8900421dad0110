package certificate

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/explicit"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// enumerated counts the layers in which an enumeration shows that a goal is not reached.
//
// By induction on the depth, the enumeration has each reachable state: the bound
// holds in the states before, so the inputs tried lead from them wherever any input does.
func (k *check) enumerated(e *Enumeration, goal system.Goal) int {
	b, states := k.b, e.States
	of, kept := states.Of()
	if of != k.system || !states.Covers(goal) {
		return 0
	}
	inputs, formula := of.Reaches(b, goal)
	part := of.Project(b, kept)
	for i, step := range part.Steps {
		if !k.suffice(Subject{Inputs, i}, states, e.Bound, system.MovesOf(b, part.Vars, step), states.Inputs(i)) {
			return 0
		}
	}
	if !k.suffice(Subject{Unreached, goal.Step}, states, e.GoalBound, system.Choice{Inputs: inputs, Matters: formula}, e.GoalInputs) {
		return 0
	}
	// before counts the layers before the first in which a formula may hold.
	before := func(formula *term.Term, inputs []*term.Term, tried [][]ir.Value) int {
		if n := states.First(k.ctx, formula, inputs, tried); n < states.Len() {
			return states.Depth(n)
		}
		return system.Forever
	}
	cleared := min(states.Layers(), before(formula, inputs, e.GoalInputs))
	for _, bound := range slices.Concat(term.Conjuncts(e.Bound), term.Conjuncts(e.GoalBound)) {
		cleared = min(cleared, before(b.Not(bound), nil, [][]ir.Value{nil}))
	}
	return cleared
}

// suffice reports whether, where a bound holds, no choice of inputs does what none of the tried ones does.
func (k *check) suffice(subject Subject, states *explicit.States, bound *term.Term, choice system.Choice, tried [][]ir.Value) bool {
	b, representative := k.b, states.Representative(k.b, choice.Inputs)
	given := append(slices.Clip(k.known), bound, representative)
	return len(tried) > 0 && (k.refutes(subject, []*term.Term{representative}, choice.Loosened(b).Untried(b, tried)) ||
		k.refutesWithin(k.effort/4, subject, given, choice.Untried(b, tried))) ||
		k.refutes(subject, given, choice.Unmatched(b, tried))
}
