package generators_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/irtest"
)

func TestSpecsSurvivePrinting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := generators.SpecSize{Actions: rapid.IntRange(1, 10).Draw(t, "actions"), Collections: rapid.Bool().Draw(t, "collections")}
		speck := generators.Spec(size).Draw(t, "speck")
		if err := irtest.Validate(speck); err != nil || len(speck.Warnings) > 0 || len(speck.Actions) != size.Actions {
			t.Fatalf("%d actions, %v, %v", len(speck.Actions), err, speck.Warnings)
		}
		again, err := speckdl.Parse("printed", []byte(speckdl.Print(speck)))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(speck, again[0], cmpopts.IgnoreTypes(ir.Pos{})); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestSpecsVaryWithTheSeedAlone(t *testing.T) {
	generator := generators.Spec(generators.SpecSize{Actions: 4})
	seen := map[string]bool{}
	for seed := range 50 {
		text := speckdl.Print(generator.Example(seed))
		if seen[text] || text != speckdl.Print(generator.Example(seed)) {
			t.Fatalf("seed %d repeats another or is unstable:\n%s", seed, text)
		}
		seen[text] = true
	}
}

func TestLargeSpecs(t *testing.T) {
	speck := generators.Spec(generators.SpecSize{Actions: 300, Collections: true}).Example(1)
	if err := irtest.Validate(speck); err != nil || len(speck.Actions) != 300 {
		t.Errorf("%d actions, %v", len(speck.Actions), err)
	}
}

func TestRandomRunsKeepTheInvariants(t *testing.T) {
	for seed := range 60 {
		speck := generators.Spec(generators.SpecSize{Actions: 1 + seed%12, Collections: seed%3 == 0}).Example(seed)
		evaluator, sampler := ir.Evaluator{Speck: speck}, ir.NewSampler(speck, ir.ExactReals)
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		state := evaluator.Init().State
		for range 500 {
			outcome := evaluator.Step(state, sampler.Call(rng, speck.Actions[rng.IntN(len(speck.Actions))], state, 0))
			if state = outcome.State; state == nil || outcome.Undefined {
				t.Fatalf("seed %d: %v\n%s", seed, outcome.Why, speckdl.Print(speck))
			}
			for _, property := range speck.Properties {
				if evaluator.InState(property.Cond, state, 0) != ir.Holds {
					t.Fatalf("seed %d breaks %s\n%s", seed, property.Name, speckdl.Print(speck))
				}
			}
		}
	}
}
