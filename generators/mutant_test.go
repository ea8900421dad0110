package generators_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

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
	s, random := kiln(t), randomFrom(4)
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
	s, random := kiln(t), randomFrom(5)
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
		if a, b := warm.editor.Mutant(warm.file, randomFrom(seed)), cold.editor.Mutant(cold.file, randomFrom(seed)); a.File.ID() != b.File.ID() {
			t.Fatalf("seed %d gives both %v and %v", seed, a.Applied, b.Applied)
		}
	}
}

// quietT lets a property fail without failing the test.
type quietT struct{ *testing.T }

func (quietT) Errorf(string, ...any) {}
func (quietT) Logf(string, ...any)   {}

func TestRapidMutantsShrink(t *testing.T) {
	s := kiln(t)
	var last generators.Mutant
	rapid.Check(quietT{t}, func(t *rapid.T) {
		if last = s.editor.Mutants(s.file).Draw(t, "mutant"); len(last.Applied) > 1 && last.Applied[len(last.Applied)-1] == "drop-guard" {
			t.Fatal("planted")
		}
	})
	if want := []string{"rename", "drop-guard"}; !slices.Equal(last.Applied, want) {
		t.Errorf("shrunk to %v, want %v", last.Applied, want)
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
