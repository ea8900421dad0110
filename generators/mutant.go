package generators

import (
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// MaxMutations is the most mutations that a drawn mutant has.
const MaxMutations = 4

// Mutant is a file after some mutations. A later one may happen to undo an earlier one.
type Mutant struct {
	File *rust.File
	// Applied names the mutations, in order.
	Applied []string
	// Breaking counts those of them whose hint is [Breaking].
	Breaking int
}

// Mutant draws the number of mutations uniformly from 1 to MaxMutations, and applies as many as MutantOf does.
func (e *Editor) Mutant(file *rust.File, random *rand.Rand) Mutant {
	return e.MutantOf(file, 1+random.IntN(MaxMutations), random)
}

// MutantOf applies count mutations, or fewer if none is left that applies. Each is drawn uniformly from those that
// apply to the file as it then stands, and its place uniformly from its sites.
func (e *Editor) MutantOf(file *rust.File, count int, random *rand.Rand) Mutant {
	mutant := Mutant{File: file.Formatted()}
	for range count {
		mutant = e.apply(mutant, random.IntN, random.IntN)
	}
	return mutant
}

// Mutants returns a generator of mutants of a file. It shrinks toward fewer mutations and earlier places. Like every
// rapid generator it favours small draws, so it is for finding faults and not for statistics.
func (e *Editor) Mutants(file *rust.File) *rapid.Generator[Mutant] {
	// Each step has draws of its own, so that the shrinker can delete one and leave the others their meaning.
	type step struct{ mutation, site int }
	steps := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) step {
		return step{rapid.IntRange(0, len(e.Mutations())-1).Draw(t, "mutation"), rapid.IntMin(0).Draw(t, "site")}
	}), 1, MaxMutations)
	return rapid.Map(steps, func(drawn []step) Mutant {
		mutant := Mutant{File: file.Formatted()}
		for _, s := range drawn {
			mutant = e.apply(mutant, func(left int) int { return s.mutation % left }, func(sites int) int { return s.site % sites })
		}
		return mutant
	})
}

// apply makes one more mutation. Each chooser picks a number below its argument.
func (e *Editor) apply(mutant Mutant, chooseMutation, chooseSite func(int) int) Mutant {
	candidate := e.edits.Open(mutant.File)
	for left := e.Mutations(); len(left) > 0; {
		i := chooseMutation(len(left))
		if file := left[i].at(mutant.File, candidate, chooseSite); file != nil {
			if left[i].Hint == Breaking {
				mutant.Breaking++
			}
			return Mutant{File: file, Applied: append(mutant.Applied, left[i].Name), Breaking: mutant.Breaking}
		}
		left = slices.Delete(left, i, i+1)
	}
	return mutant
}
