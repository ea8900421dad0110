package harness

import (
	"iter"
	"math"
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

// Neighbour draws one neighbour uniformly. It reports false where there is none.
func Neighbour[C any](moves Moves[C], random *rand.Rand) (C, bool) {
	for neighbour := range Shuffled(moves, random) {
		return neighbour, true
	}
	var none C
	return none, false
}

// Walk takes random moves and gives the scores along the way, the start's first.
func Walk[C any, K comparable](space Space[C, K], start C, steps int, random *rand.Rand) []float64 {
	scores := make([]float64, 0, steps+1)
	for here, ok := start, true; ok; here, ok = Neighbour(space.Moves(here), random) {
		if scores = append(scores, space.Score(here, math.Inf(1))); len(scores) > steps {
			break
		}
	}
	return scores
}
