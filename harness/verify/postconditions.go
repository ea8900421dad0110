package verify

import "github.com/lagrangia/lagrangia/harness/ir"

// postconditionClaims has a claim for each postcondition. Any step may break it, and so may init, by calling its action.
func (c *checker) postconditionClaims() []*claim {
	var claims []*claim
	for n, post := range c.Speck.Postconditions() {
		claim := &claim{property: post, unknown: pseudoCodeIn(post.Cond)}
		if breaks := c.InitBreaks[n]; !breaks.IsFalse() {
			claim.goals = append(claim.goals, c.prover.StateGoal(breaks))
		}
		for i, step := range c.Steps {
			if breaks := step.Breaks[n]; !breaks.IsFalse() {
				claim.goals = append(claim.goals, c.prover.StepGoal(i, c.b.And(c.Advances(step), breaks)))
			}
		}
		claim.bearsOut = func(run replayed) bool { return run.last.Postconditions[post.Name] == ir.Broken }
		claims = append(claims, claim)
	}
	return claims
}
