package harness

import (
	"iter"
	"math"
	"math/rand/v2"
)

// Level is the least difference between two actions that counts. Closer scores
// are on one level, so entropy alone passes neither for a landscape nor for progress.
const Level = 0.5

// Space is a set of candidates of type C, with a score on them and moves between them.
// K identifies a candidate: equal keys have equal scores and moves.
//
// A space may also have any of these methods, as a [Landscape] does:
//
//	Draw(C, *rand.Rand) C      one random move, without listing them all
//	Cross(C, C, *rand.Rand) C  a mixture of two candidates
//	Halted() bool              whether every search must end now
type Space[C any, K comparable] interface {
	Key(candidate C) K
	// Compare orders keys, to break ties between equal scores.
	Compare(a, b K) int
	// Score is exact where it is at most the ceiling, and otherwise any number above the ceiling.
	// It is infinite for a candidate outside the space, to which no move is ever taken.
	Score(candidate C, ceiling float64) float64
	Moves(candidate C) Moves[C]
}

func halted[C any, K comparable](space Space[C, K]) bool {
	h, ok := space.(interface{ Halted() bool })
	return ok && h.Halted()
}

// Moves is the neighbourhood of one candidate, in a fixed order.
type Moves[C any] interface {
	Len() int
	// At makes the i-th neighbour.
	At(i int) C
}

// Listed is a neighbourhood whose members have all been made.
type Listed[C any] []C

// Len is the number of neighbours.
func (l Listed[C]) Len() int { return len(l) }

// At is the i-th neighbour.
func (l Listed[C]) At(i int) C { return l[i] }

func drawListed[C any](moves Moves[C], here C, random *rand.Rand) C {
	if moves.Len() == 0 {
		return here
	}
	return moves.At(random.IntN(moves.Len()))
}

// Point is a candidate with its exact score.
type Point[C any] struct {
	Candidate C
	Score     float64
	Origin    int // the index of the pool member from which it descends
}

// deck deals the numbers below its length in uniformly random order, and shuffles only as far as it has dealt.
// Entry i, less 1, is the number that was swapped into place i; 0 leaves i there.
type deck []int32

func (d *deck) deal(random *rand.Rand) int {
	at := func(i int) int {
		if (*d)[i] == 0 {
			return i
		}
		return int((*d)[i]) - 1
	}
	last := len(*d) - 1
	place := random.IntN(last + 1)
	dealt := at(place)
	(*d)[place] = int32(at(last)) + 1
	*d = (*d)[:last]
	return dealt
}

// Shuffled yields the neighbours in uniformly random order. A caller that stops early pays only for what it saw.
func Shuffled[C any](moves Moves[C], random *rand.Rand) iter.Seq[C] {
	return func(yield func(C) bool) {
		for left := make(deck, moves.Len()); len(left) > 0; {
			if !yield(moves.At(left.deal(random))) {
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
			if halted(space) {
				return scores
			}
			if score := space.Score(neighbour, math.Inf(1)); !math.IsInf(score, 1) {
				here, scores = neighbour, append(scores, score)
				break
			}
		}
	}
	return scores
}
