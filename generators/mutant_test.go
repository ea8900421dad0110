package generators_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lagrangia/lagrangia/generators"
)

// checkUniform fails if a chi-square test rejects, at one in a thousand, that there are so many equally likely outcomes.
func checkUniform[K comparable](t *testing.T, what string, counts map[K]int, outcomes int) {
	t.Helper()
	total, statistic := 0, 0.0
	for _, count := range counts {
		total += count
	}
	expected := float64(total) / float64(outcomes)
	for _, count := range counts {
		statistic += (float64(count) - expected) * (float64(count) - expected) / expected
	}
	if len(counts) != outcomes || (distuv.ChiSquared{K: float64(outcomes - 1)}).Survival(statistic) < 0.001 {
		t.Errorf("%s are not uniform over %d outcomes: %v", what, outcomes, counts)
	}
}

func TestMutantsAreUniform(t *testing.T) {
	s, random := kiln(t), seeded(4)
	sites := map[string]int{}
	for _, m := range generators.Mutations() {
		if count := s.editor.Sites(m, s.file).Len(); count > 0 {
			sites[m.Name] = count
		}
	}
	counts, kinds, places := map[int]int{}, map[string]int{}, map[string]int{}
	for range 400 {
		counts[len(s.editor.Mutant(s.file, random).Applied)]++
	}
	for range 3000 {
		mutant := s.editor.MutantOf(s.file, 1, random)
		if kinds[mutant.Applied[0]]++; mutant.Applied[0] == "drop-guard" {
			places[mutant.File.ID().String()]++
		}
	}
	checkUniform(t, "counts", counts, generators.MaxMutations)
	checkUniform(t, "kinds", kinds, len(sites))
	checkUniform(t, "places", places, sites["drop-guard"])
}

func TestEveryMutationOccurs(t *testing.T) {
	s, random := kiln(t), seeded(5)
	var applied []string
	for range 300 {
		applied = append(applied, s.editor.MutantOf(s.file, generators.MaxMutations, random).Applied...)
	}
	for _, m := range generators.Mutations() {
		if !slices.Contains(applied, m.Name) {
			t.Errorf("%s was never applied", m.Name)
		}
	}
}

func TestSeedFixesTheMutant(t *testing.T) {
	warm := pantry(t)
	for seed := range uint64(20) {
		cold := pantry(t)
		if a, b := warm.editor.Mutant(warm.file, seeded(seed)), cold.editor.Mutant(cold.file, seeded(seed)); a.File.ID() != b.File.ID() {
			t.Fatalf("seed %d gives both %v and %v", seed, a.Applied, b.Applied)
		}
	}
}

func TestRapidMutantsVary(t *testing.T) {
	s := kiln(t)
	mutants, distinct := s.editor.Mutants(s.file), map[string]bool{}
	for seed := range 50 {
		mutant := mutants.Example(seed)
		distinct[mutant.File.Source()] = true
		if len(mutant.Applied) < 1 || len(mutant.Applied) > generators.MaxMutations {
			t.Errorf("seed %d applies %v", seed, mutant.Applied)
		}
	}
	if len(distinct) < 40 {
		t.Errorf("only %d of 50 mutants differ", len(distinct))
	}
}
