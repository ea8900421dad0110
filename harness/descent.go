package harness

import (
	"math/rand/v2"
	"slices"
)

// The breadth of a round: so many of the best candidates get so many neighbours each.
const (
	roundParents    = 5
	roundNeighbours = 5
)

// Descent searches a space for its least score, in two phases: rounds that improve
// a pool, then moves of the pool's best until it is stationary.
type Descent[C any, K comparable] struct {
	Space  Space[C, K]
	Random *rand.Rand
	Rounds int
	// Neighbourhoods is the second phase's budget, in multiples of the neighbourhood that it starts from.
	Neighbourhoods int
	// Evaluations, if positive, is a budget for both phases together that replaces Neighbourhoods.
	Evaluations int
	// Restless takes any move where it would be stationary. It is a control, not a search.
	Restless bool
}

// Run descends from a pool, which must not be empty. With no budget it runs the rounds and no more.
func (d Descent[C, K]) Run(pool []C) Outcome[C] {
	s := Attempt[C, K]{Space: d.Space, Random: d.Random, Restless: d.Restless}.start(pool)
	s.Rounds(d.Rounds)
	if s.out.Budget = d.Evaluations; d.Evaluations <= 0 {
		s.out.Budget = s.out.Evaluations + d.Neighbourhoods*d.Space.Moves(s.Best().Candidate).Len()
	}
	return s.finish()
}

// Rounds is the published search: so many times, the 5 best candidates get 5 random neighbours
// each, and one that scores below its parent joins them.
func (s *Searcher[C, K]) Rounds(rounds int) {
	ranked := slices.Clone(s.Pool)
	for ; rounds > 0 && !s.Spent(); rounds-- {
		for _, parent := range ranked[:min(roundParents, len(ranked))] {
			moves := s.Space.Moves(parent.Candidate)
			left := make(deck, moves.Len())
			for range min(roundNeighbours, len(left)) {
				if child, ok := s.Try(parent, moves.At(left.deal(s.Random)), below(parent.Score)); ok {
					ranked = append(ranked, child)
				}
			}
		}
		ranked = s.rank(ranked)
	}
	s.out.Ranked = ranked
}
