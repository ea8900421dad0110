package prover

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

// The largest consistent set of clauses is the union of all consistent sets.
func TestClosingAgreesWithTryingEverySubset(t *testing.T) {
	const clauses = 6
	rng := rand.New(rand.NewPCG(1, 1))
	sparse := func() int64 { return rng.Int64N(1<<clauses) & rng.Int64N(1<<clauses) }
	for range 500 {
		constraints := make([]constraint, 1+rng.IntN(8))
		for i := range constraints {
			constraints[i].excluders.SetInt64(sparse())
			constraints[i].broken.SetInt64(sparse())
			constraints[i].reachesGoal = i == 0
		}
		var union int64
		for subset := range int64(1 << clauses) {
			meets := true
			for i := range constraints {
				k := &constraints[i]
				meets = meets && (subset&k.excluders.Int64() != 0 || !k.reachesGoal && subset&k.broken.Int64() == 0)
			}
			if meets {
				union |= subset
			}
		}
		kept := big.NewInt(1<<clauses - 1)
		if safe := closeUnder(constraints, kept); safe != (union != 0) || safe && kept.Int64() != union {
			t.Fatalf("got %b, %t, want %b", kept, safe, union)
		}
	}
}
