package harness

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Search is a way to spend a budget. An [Attempt] adds the closing descent.
type Search[C any, K comparable] struct {
	Name string
	// Run must draw all its chance from the searcher's Random, and return once the searcher is Spent, or sooner.
	Run func(*Searcher[C, K])
}

// Searches is the table of the built-in searches. The rounds are those of the first.
func Searches[C any, K comparable](rounds int) []Search[C, K] {
	return []Search[C, K]{
		{"descent", func(s *Searcher[C, K]) { s.Rounds(rounds) }},
		{"restart", Restart[C, K]},
		{"scan", scan[C, K]},
		{"anneal", anneal[C, K]},
		{"genetic", genetic[C, K]},
		{"random", wander[C, K]},
	}
}

// longestJump is the most moves of a perturbation, and of a random search's walk.
const longestJump = 4

func (s *Searcher[C, K]) anyMember() Point[C] { return s.Pool[s.Random.IntN(len(s.Pool))] }

// Restart descends from each member of the pool, best first, and then from random members after 1 to 4 random moves.
func Restart[C any, K comparable](s *Searcher[C, K]) {
	for _, member := range s.Pool {
		if !s.Spent() {
			s.Descend(member)
		}
	}
	for !s.Spent() {
		member := s.anyMember()
		perturbed := member.Candidate
		for range 1 + s.Random.IntN(longestJump) {
			perturbed = s.Neighbour(perturbed)
		}
		if start, ok := s.Try(member, perturbed, math.Inf(1)); ok {
			s.Descend(start)
		}
	}
}

// scan looks through the neighbourhoods of all members, a move of each in turn, so that they fare alike when the budget ends.
func scan[C any, K comparable](s *Searcher[C, K]) {
	moves, left := make([]Moves[C], len(s.Pool)), make([]deck, len(s.Pool))
	for more := true; more; {
		more = false
		for i, member := range s.Pool {
			if s.Spent() {
				return
			}
			if moves[i] == nil {
				moves[i] = s.Space.Moves(member.Candidate)
				left[i] = make(deck, moves[i].Len())
			}
			if len(left[i]) > 0 {
				s.Try(member, moves[i].At(left[i].deal(s.Random)), below(s.Best().Score))
				more = true
			}
		}
	}
}

// anneal makes Metropolis moves from the pool's best. The temperature falls geometrically, from the gap
// between the pool's least and median scores to a tenth of a level. As in STOKE, the chance is drawn
// before the score, which turns it into a ceiling.
func anneal[C any, K comparable](s *Searcher[C, K]) {
	here := s.Best()
	hot, cold := max(s.Pool[len(s.Pool)/2].Score-here.Score, Level), Level/10
	for !s.Spent() {
		temperature := hot * math.Pow(cold/hot, s.Elapsed())
		here, _ = s.Try(here, s.Neighbour(here.Candidate), here.Score+float64(temperature*s.Random.ExpFloat64()))
	}
}

// genetic breeds the pool. Each parent is the better of two random members. Half of the children are crossed with a
// second parent and the others get one move. A child that beats its first parent takes that one's place: were it
// to replace the worst member, copies of the best would soon drive out the methods that only other members have right.
func genetic[C any, K comparable](s *Searcher[C, K]) {
	population := slices.Clone(s.Pool) // stays in order, best first
	tournament := func() int { return min(s.Random.IntN(len(population)), s.Random.IntN(len(population))) }
	space, crosses := s.Space.(interface{ Cross(C, C, *rand.Rand) C })
	for !s.Spent() {
		place := tournament()
		parent := population[place]
		child := parent.Candidate
		if crosses && s.Random.IntN(2) == 0 {
			child = space.Cross(child, population[tournament()].Candidate, s.Random)
		}
		if s.Space.Key(child) == s.Space.Key(parent.Candidate) {
			child = s.Neighbour(child)
		}
		if born, ok := s.Try(parent, child, below(parent.Score)); ok {
			if at, present := slices.BinarySearchFunc(population, born, s.compare); !present {
				population = slices.Insert(slices.Delete(population, place, place+1), at, born)
			}
		}
	}
}

// wander is random search: walks of 1 to 4 moves from random members, which no score steers.
func wander[C any, K comparable](s *Searcher[C, K]) {
	for !s.Spent() {
		member := s.anyMember()
		here := member.Candidate
		for range 1 + s.Random.IntN(longestJump) {
			here = s.Neighbour(here)
			s.Try(member, here, below(s.Best().Score))
		}
	}
}
