package prover

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/prover/clauses"
)

// isUsable reports whether a clause holds in the samples, and has not been given up.
func (n *inference) isUsable(c *clause) bool {
	if c.standing == untested {
		if c.standing = refuted; n.separator.HoldsInSamples(c.Formula) {
			c.standing = fitting
		}
	}
	return c.standing == fitting && !c.unconfirmed
}

// clauseAgainst finds a clause that excludes a counterexample: from the pool the one that
// excludes most, or a new one if that does not exclude the counterexample's peers too.
func (n *inference) clauseAgainst(ctx context.Context, x *counterexample) *clause {
	var best *clause
	most, peers := 0.0, n.peers(x)
	for _, c := range n.pool {
		if c.standing == refuted || n.holdsAt(&x.before, c) || !n.isUsable(c) {
			continue
		}
		count := lists.Count(n.counterexamples, func(other *counterexample) bool {
			return !n.holdsAt(&other.before, c) && (slices.Contains(peers, other) || n.stands(other, n.active))
		})
		if score := float64(count*count) * c.Plainness; score >= most {
			best, most = c, score
		}
	}
	escapes := func(other *counterexample) bool { return n.holdsAt(&other.before, best) }
	if best != nil && (x.separated == n.separator || best.Plainness != guessPlainness && !slices.ContainsFunc(peers, escapes)) {
		return best
	}
	x.separated = n.separator
	task := clauses.Task{State: &x.before.State, Peers: lists.Map(peers, func(peer *counterexample) *clauses.State { return &peer.before.State })}
	for i := range n.misses {
		task.Excluded = append(task.Excluded, n.excludes(n.active, &n.misses[i]))
	}
	found := n.separator.Separate(ctx, task, n.workLeft, func(formula *term.Term) bool {
		n.eval.SetAll(n.system.Vars, x.before.Values)
		c := n.pooled(formula)
		return (c == nil || c.standing != refuted && !c.unconfirmed) && n.isRefuted(formula)
	})
	if found.Formula == nil {
		return best
	}
	if c := n.pooled(found.Formula); c != nil {
		return c
	}
	n.pool = append(n.pool, &clause{Clause: found, standing: fitting, learned: true})
	return n.pool[len(n.pool)-1]
}

// constraint is a counterexample in terms of some numbered clauses: an invariant that has
// none of those which exclude it can have none of those which it breaks.
type constraint struct {
	excluders, broken big.Int
	reachesGoal       bool
}

// plainest chooses the invariant from the whole pool. It leaves out the clauses of least worth first, each with all that
// then lack support, for as long as the rest exclude every counterexample. So a clause that led nowhere
// is dropped as soon as others can do its work, and if the pool holds a proof, no further clause is needed.
func (n *inference) plainest() []*clause {
	var candidates []*clause
	worth := map[*clause]float64{}
	for _, c := range n.pool {
		if c.standing == refuted {
			continue
		}
		for _, x := range n.counterexamples {
			if !n.holdsAt(&x.before, c) {
				worth[c] += c.Plainness
			}
		}
		if worth[c] > 0 && n.isUsable(c) {
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, func(c, d *clause) int { return cmp.Compare(worth[c], worth[d]) })
	constraints, kept := make([]constraint, len(n.counterexamples)), new(big.Int)
	for i, c := range candidates {
		kept.SetBit(kept, i, 1)
		for j, x := range n.counterexamples {
			k := &constraints[j]
			if k.reachesGoal = x.after.Values == nil; !n.holdsAt(&x.before, c) {
				k.excluders.SetBit(&k.excluders, i, 1)
			} else if !k.reachesGoal && !n.holdsAt(&x.after, c) {
				k.broken.SetBit(&k.broken, i, 1)
			}
		}
	}
	if !closeUnder(constraints, kept) {
		return n.active
	}
	var chosen []*clause
	for i, c := range candidates {
		if fewer := new(big.Int).SetBit(kept, i, 0); kept.Bit(i) == 1 && closeUnder(constraints, fewer) {
			kept = fewer
		} else if kept.Bit(i) == 1 {
			chosen = append(chosen, c)
		}
	}
	return chosen
}

// closeUnder shrinks a set of clauses to its largest part that meets some constraints, and reports whether that excludes the goals.
func closeUnder(constraints []constraint, kept *big.Int) bool {
	var common big.Int
	for shrunk := true; shrunk; {
		shrunk = false
		for i := range constraints {
			switch k := &constraints[i]; {
			case common.And(&k.excluders, kept).Sign() != 0:
			case k.reachesGoal:
				return false
			case common.And(&k.broken, kept).Sign() != 0:
				kept.AndNot(kept, &k.broken)
				shrunk = true
			}
		}
	}
	return true
}
