package verify

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// postconditionClaims has a claim for each postcondition of each action.
func (c *checker) postconditionClaims() []*claim {
	var claims []*claim
	for _, action := range c.Speck.Actions {
		index := slices.IndexFunc(c.Steps, func(step *model.Step) bool { return step.Action == action })
		for n, post := range action.Postconditions {
			claim := &claim{property: post, unknown: pseudoCodeIn(post.Cond)}
			if index >= 0 {
				step := c.Steps[index]
				claim.goals = []*prover.Goal{c.prover.StepGoal(index, c.b.And(c.Advances(step), c.b.Not(step.Postconditions[n])))}
			}
			// A call from another action may begin in a state that no run stops in.
			for i, caller := range c.Steps {
				if c.invokes(caller.Action, action) {
					reason := ir.Note{Pos: post.Pos, Message: "this postcondition where " + caller.Action.Name + " calls " + action.Name}
					claim.goals = append(claim.goals, c.prover.StepGoal(i, c.b.And(c.Advances(caller), c.MayBreak(action, n, reason.String()))))
				}
			}
			claim.bearsOut = func(run replayed) bool {
				return run.last.Status == ir.Succeeded && run.action == action && run.last.Postconditions[n] == ir.Broken
			}
			claims = append(claims, claim)
		}
	}
	return claims
}

// invokes reports whether an action calls another, directly or not.
func (c *checker) invokes(caller, callee *ir.Action) bool {
	for stmt := range ir.Statements(caller.Body) {
		if call, ok := stmt.(*ir.Invoke); ok && (call.Action == callee.Name || c.invokes(c.Speck.Action(call.Action), callee)) {
			return true
		}
	}
	return false
}
