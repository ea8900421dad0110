package prover

import (
	"cmp"
	"math/big"
	"slices"
)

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
