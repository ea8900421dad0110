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
			if !yield(moves.At(move)) {
				return
			}
		}
	}
}

// Walk takes up to so many moves, each drawn uniformly from those that stay in the
// space. It gives the scores along the way, the start's first.
func Walk[C any, K comparable](space Space[C, K], start C, steps int, random *rand.Rand) []float64 {
	here, scores := start, []float64{space.Score(start, math.Inf(1))}
	for taken := 0; taken < steps && len(scores) > taken; taken++ {
		for neighbour := range Shuffled(space.Moves(here), random) {
			if score := space.Score(neighbour, math.Inf(1)); !math.IsInf(score, 1) {
				here, scores = neighbour, append(scores, score)
				break
			}
		}
	}
	return scores
}
