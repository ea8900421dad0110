package harness

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Progress is the least score that a search had reached after so many evaluations.
type Progress struct {
	Evaluations int     `json:"evaluations"`
	Action      float64 `json:"action"`
}

// Ending says why a descent stopped.
type Ending string

// The endings of a descent.
const (
	Stationary Ending = "stationary" // no move of the whole neighbourhood is a level lower
	Cycled     Ending = "cycled"     // it returned to a candidate that it had left
	Exhausted  Ending = "exhausted"  // the budget ran out
)

// Outcome is the course of a search.
type Outcome[C any] struct {
	Pool        []Point[C] // as given, with scores
	Ranked      []Point[C] // after the rounds, if there were any; best first
	Winner      Point[C]
	Ending      Ending
	Improving   bool // it was exhausted within one neighbourhood of its last gain
	Evaluations int
	Budget      int
	Curve       []Progress
	Leaders     []C // the best candidate at each point of the curve
}

// Attempt holds a search to a budget, and ends it with a descent from the best that it found.
type Attempt[C any, K comparable] struct {
	Space  Space[C, K]
	Random *rand.Rand
	// Neighbourhoods is the budget, in multiples of the neighbourhood of the pool's best. Scoring the pool comes on top.
	Neighbourhoods int
	// Restless takes any move where a descent would be stationary. It is a control, not a search.
	Restless bool
	// Rests, if set, remembers the stationary candidates of the space with their numbers of
	// moves, from one attempt to the next. That saves time, and changes no outcome.
	Rests map[K]int
	// Accepted, if set, hears of each step that is taken.
	Accepted func(from, to Point[C], evaluations int)
}

// Searcher is what a search works with. Whatever the search does, the searcher counts
// its evaluations and keeps the best candidate.
type Searcher[C any, K comparable] struct {
	Space  Space[C, K]
	Random *rand.Rand
	// Pool holds the distinct members of the pool, best first.
	Pool []Point[C]

	attempt  Attempt[C, K]
	out      Outcome[C]
	reserve  int // the evaluations that are kept for the closing descent
	breadth  int // the largest neighbourhood of the latest descent
	gainedAt int
	gainedTo float64
}

// Run searches from a pool, which must not be empty.
func (a Attempt[C, K]) Run(pool []C, search func(*Searcher[C, K])) Outcome[C] {
	s := a.start(pool)
	budget := a.Neighbourhoods * a.Space.Moves(s.Best().Candidate).Len()
	// A descent with k independent gains takes about ln k + 2 neighbourhoods, so a third of 20 is enough for a hundred.
	s.out.Budget, s.reserve = len(pool)+budget, budget/3
	search(s)
	return s.finish()
}

func (a Attempt[C, K]) start(pool []C) *Searcher[C, K] {
	s := &Searcher[C, K]{Space: a.Space, Random: a.Random, attempt: a, gainedAt: math.MinInt}
	for i, candidate := range pool {
		s.out.Pool = append(s.out.Pool, Point[C]{candidate, a.Space.Score(candidate, math.Inf(1)), i})
	}
	s.Pool = s.rank(slices.Clone(s.out.Pool))
	s.out.Ranked, s.out.Evaluations, s.out.Budget, s.gainedTo = s.Pool, len(pool), math.MaxInt, s.Pool[0].Score
	s.lead(s.Pool[0])
	return s
}

// finish makes the closing descent, unless the best candidate is where one ended.
func (s *Searcher[C, K]) finish() Outcome[C] {
	if s.reserve = 0; s.out.Ending == "" {
		s.descend(s.Best(), s.Random)
	}
	s.out.Ending = cmp.Or(s.out.Ending, Exhausted)
	s.out.Improving = s.out.Ending == Exhausted && s.gainedAt >= s.out.Evaluations-s.breadth
	s.lead(s.Best())
	return s.out
}

// Best is the best candidate so far. Ties go to the lower key, and one that is known to be stationary yields only to
// another such, or to one that is a level lower.
func (s *Searcher[C, K]) Best() Point[C] { return s.out.Winner }

// Spent reports whether the search must end. Unless its best candidate is stationary,
// the last third of the budget is kept for the closing descent.
func (s *Searcher[C, K]) Spent() bool {
	budget := s.out.Budget
	if s.out.Ending != Stationary {
		budget -= s.reserve
	}
	return s.out.Evaluations >= budget || s.out.Ending == Cycled || halted(s.Space)
}

// Elapsed is the share that has been used of the budget before the closing descent, from 0 to 1.
func (s *Searcher[C, K]) Elapsed() float64 {
	return min(1, float64(s.out.Evaluations)/float64(s.out.Budget-s.reserve))
}

// Try spends one evaluation on a candidate that was made from another, and accepts it if it lies in the space and
// scores at most the ceiling. The lower the ceiling, the fewer verdicts are needed. Once the search is spent it accepts nothing.
func (s *Searcher[C, K]) Try(from Point[C], candidate C, ceiling float64) (Point[C], bool) {
	if s.Spent() {
		return from, false
	}
	s.out.Evaluations++
	to := Point[C]{candidate, s.Space.Score(candidate, ceiling), from.Origin}
	if to.Score > min(ceiling, math.MaxFloat64) {
		return from, false
	}
	if s.attempt.Accepted != nil {
		s.attempt.Accepted(from, to, s.out.Evaluations)
	}
	if best := s.Best(); s.out.Ending == "" && s.compare(to, best) < 0 || to.Score <= levelBelow(best.Score) {
		s.out.Ending = ""
		s.lead(to)
	}
	return to, true
}

func (s *Searcher[C, K]) lead(best Point[C]) {
	s.out.Winner = best
	s.out.Curve = append(s.out.Curve, Progress{s.out.Evaluations, best.Score})
	s.out.Leaders = append(s.out.Leaders, best.Candidate)
	if best.Score <= levelBelow(s.gainedTo) {
		s.gainedAt, s.gainedTo = s.out.Evaluations, best.Score
	}
}

// Neighbour makes one random move, or gives the candidate itself if there is none. It costs no evaluation.
func (s *Searcher[C, K]) Neighbour(candidate C) C {
	if space, ok := s.Space.(interface{ Draw(C, *rand.Rand) C }); ok {
		return space.Draw(candidate, s.Random)
	}
	return drawListed(s.Space.Moves(candidate), candidate, s.Random)
}

// Descend takes the first move that is a level lower, in random order, until there is none or the search is spent.
func (s *Searcher[C, K]) Descend(start Point[C]) Point[C] {
	// With a stream of its own, a descent that ends early at a known rest shifts no later draw.
	return s.descend(start, rand.New(rand.NewPCG(s.Random.Uint64(), s.Random.Uint64())))
}

func (s *Searcher[C, K]) descend(here Point[C], random *rand.Rand) Point[C] {
	left := map[K]bool{}
	for s.breadth = 0; ; {
		key := s.Space.Key(here.Candidate)
		if left[key] {
			s.out.Ending = Cycled
			return here
		}
		left[key] = true
		next, ending := s.step(here, levelBelow(here.Score), random)
		if ending == Stationary && s.attempt.Restless {
			if next, ending = s.step(here, math.Inf(1), random); ending != "" {
				return here
			}
		}
		if ending == Stationary && s.compare(here, s.Best()) <= 0 {
			if s.out.Ending = Stationary; key != s.Space.Key(s.Best().Candidate) {
				s.lead(here)
			}
		}
		if ending != "" {
			return here
		}
		here = next
	}
}

// step finds a neighbour at or under the ceiling, or says why there is none.
func (s *Searcher[C, K]) step(here Point[C], ceiling float64, random *rand.Rand) (Point[C], Ending) {
	key, rests := s.Space.Key(here.Candidate), s.attempt.Rests
	if s.attempt.Restless {
		rests = nil
	}
	if size, known := rests[key]; known {
		s.breadth = max(s.breadth, size)
		for range size {
			if s.Spent() {
				return here, Exhausted
			}
			s.out.Evaluations++
		}
		return here, Stationary
	}
	moves := s.Space.Moves(here.Candidate)
	s.breadth = max(s.breadth, moves.Len())
	for neighbour := range Shuffled(moves, random) {
		if s.Spent() {
			return here, Exhausted
		}
		if next, ok := s.Try(here, neighbour, ceiling); ok {
			return next, ""
		}
	}
	if rests != nil {
		rests[key] = moves.Len()
	}
	return here, Stationary
}

func (s *Searcher[C, K]) compare(a, b Point[C]) int {
	return cmp.Or(cmp.Compare(a.Score, b.Score), s.Space.Compare(s.Space.Key(a.Candidate), s.Space.Key(b.Candidate)))
}

// rank sorts points, best first, and keeps one of each candidate.
func (s *Searcher[C, K]) rank(points []Point[C]) []Point[C] {
	slices.SortStableFunc(points, s.compare)
	return slices.CompactFunc(points, func(a, b Point[C]) bool { return s.compare(a, b) == 0 })
}

// below is the greatest number under a score.
func below(score float64) float64 { return math.Nextafter(score, math.Inf(-1)) }

// levelBelow is the greatest score that is a level lower, even than a huge one.
func levelBelow(score float64) float64 { return min(score-Level, below(score)) }
