package harness

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Level is the least difference between two actions that counts. Closer scores
// are on one level, so entropy alone passes neither for a landscape nor for progress.
const Level = 0.5

// The breadth of a round: so many of the best candidates get so many neighbours each.
const (
	roundParents    = 5
	roundNeighbours = 5
)

// Space is a set of candidates of type C, with a score on them and moves between them.
// K identifies a candidate: equal keys have equal scores and moves.
type Space[C any, K comparable] interface {
	Key(candidate C) K
	// Compare orders keys, to break ties between equal scores.
	Compare(a, b K) int
	// Score is exact where it is at most the ceiling, and otherwise any number above the ceiling.
	// It is infinite for a candidate outside the space, to which no move is ever taken.
	Score(candidate C, ceiling float64) float64
	Moves(candidate C) Moves[C]
}

// Moves is the neighbourhood of one candidate, in a fixed order.
type Moves[C any] interface {
	Len() int
	// At makes the i-th neighbour.
	At(i int) C
}

// Point is a candidate with its exact score.
type Point[C any] struct {
	Candidate C
	Score     float64
	Origin    int // the index of the pool member from which it descends
}

// Progress is the score that a descent had reached after so many evaluations.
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

// Outcome is the course of a descent.
type Outcome[C any] struct {
	Pool        []Point[C] // as given, with scores
	Ranked      []Point[C] // after the rounds, best first
	Winner      Point[C]
	Ending      Ending
	Improving   bool // it was exhausted within one neighbourhood of its last gain
	Evaluations int
	Curve       []Progress
}

// Run descends from a pool, which must not be empty.
func (d Descent[C, K]) Run(pool []C) Outcome[C] {
	var out Outcome[C]
	for i, candidate := range pool {
		out.Pool = append(out.Pool, Point[C]{candidate, d.Space.Score(candidate, math.Inf(1)), i})
	}
	out.Evaluations = len(pool)
	out.Ranked = d.rank(slices.Clone(out.Pool))
	out.advance(out.Ranked[0])
	for range d.Rounds {
		d.round(&out)
		out.advance(out.Ranked[0])
	}
	d.settle(&out)
	out.advance(out.Winner)
	return out
}

func (o *Outcome[C]) advance(to Point[C]) {
	o.Winner = to
	o.Curve = append(o.Curve, Progress{Evaluations: o.Evaluations, Action: to.Score})
}

// rank sorts points, best first, and keeps one of each candidate.
func (d Descent[C, K]) rank(points []Point[C]) []Point[C] {
	slices.SortStableFunc(points, func(a, b Point[C]) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), d.Space.Compare(d.Space.Key(a.Candidate), d.Space.Key(b.Candidate)))
	})
	return slices.CompactFunc(points, func(a, b Point[C]) bool {
		return d.Space.Key(a.Candidate) == d.Space.Key(b.Candidate)
	})
}

func (d Descent[C, K]) round(out *Outcome[C]) {
	for _, parent := range out.Ranked[:min(roundParents, len(out.Ranked))] {
		ceiling := below(parent.Score)
		tried := 0
		for neighbour := range Shuffled(d.Space.Moves(parent.Candidate), d.Random) {
			out.Evaluations++
			if score := d.Space.Score(neighbour, ceiling); score <= ceiling {
				out.Ranked = append(out.Ranked, Point[C]{neighbour, score, parent.Origin})
			}
			if tried++; tried == roundNeighbours {
				break
			}
		}
	}
	out.Ranked = d.rank(out.Ranked)
}

// below is the greatest number under a score, which for a huge one is more than a level under it.
func below(score float64) float64 { return math.Nextafter(score, math.Inf(-1)) }

// settle takes the first acceptable move, in random order, until there is none.
func (d Descent[C, K]) settle(out *Outcome[C]) {
	moves := d.Space.Moves(out.Winner.Candidate)
	breadth := moves.Len()
	budget := d.Evaluations
	if budget <= 0 {
		budget = out.Evaluations + d.Neighbourhoods*breadth
	}
	left := map[K]bool{}
	least, gainedAt := out.Winner.Score, math.MinInt
	for {
		next, ending := d.step(out, moves, budget, min(out.Winner.Score-Level, below(out.Winner.Score)))
		if ending == Stationary && d.Restless {
			if next, ending = d.step(out, moves, budget, math.MaxFloat64); ending != "" {
				ending = Exhausted
			}
		}
		if ending != "" {
			out.Ending = ending
			out.Improving = ending == Exhausted && gainedAt >= out.Evaluations-max(breadth, moves.Len())
			return
		}
		left[d.Space.Key(out.Winner.Candidate)] = true
		out.advance(next)
		if left[d.Space.Key(next.Candidate)] {
			out.Ending = Cycled
			return
		}
		if next.Score <= least-Level {
			least, gainedAt = next.Score, out.Evaluations
		}
		moves = d.Space.Moves(next.Candidate)
	}
}

// step finds a neighbour at or under the ceiling, or says why there is none.
func (d Descent[C, K]) step(out *Outcome[C], moves Moves[C], budget int, ceiling float64) (Point[C], Ending) {
	for neighbour := range Shuffled(moves, d.Random) {
		if out.Evaluations >= budget {
			return Point[C]{}, Exhausted
		}
		out.Evaluations++
		if score := d.Space.Score(neighbour, ceiling); score <= ceiling {
			return Point[C]{neighbour, score, out.Winner.Origin}, ""
		}
	}
	return Point[C]{}, Stationary
}
