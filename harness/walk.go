package harness

import (
	"iter"
	"math/rand/v2"
)

// Shuffled yields the neighbours in uniformly random order. It shuffles as it
// goes, so a caller that stops early pays only for what it saw.
func Shuffled[C any](moves Moves[C], random *rand.Rand) iter.Seq[C] {
	return func(yield func(C) bool) {
		// displaced[i]-1 is the move that was swapped into place i; 0 leaves move i there.
		displaced := make([]int32, moves.Len())
		at := func(i int) int {
			if displaced[i] == 0 {
				return i
			}
			return int(displaced[i]) - 1
		}
		for last := len(displaced) - 1; last >= 0; last-- {
			place := random.IntN(last + 1)
			move := at(place)
			displaced[place] = int32(at(last)) + 1
			if neighbour, ok := moves.At(move); ok && !yield(neighbour) {
				return
			}
		}
	}
}
