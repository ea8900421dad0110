package falsify

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// pool is the starting point of one trial.
type pool[C any] struct {
	arm       Arm
	seed      uint64
	number    int
	digest    string
	members   []C
	mutations []int // for each member; 0 for the reference and for the user's own
	invalid   []C   // further members, which lie outside the space
	chance    chance
}

// arena is where trials take place. It sees only a space, so the controls and the landscapes
// that calibrate the statistics go through the code that real candidates do.
type arena[C any, K comparable] struct {
	space    harness.Space[C, K]
	steps    int // of the walk
	restless bool
	rests    map[K]int
	// referee judges a point afresh, outside scores an invalid member, and right says whether the search takes a candidate as proved.
	referee func(harness.Point[C]) Scored
	outside func(C) Scored
	right   func(C) bool
}

// survey measures the part of a trial that no search enters: the pool, the draw and the walk.
func (a arena[C, K]) survey(p pool[C]) (Trial, []harness.Point[C]) {
	points, kinds := make([]harness.Point[C], len(p.members)), map[K]bool{}
	for i, member := range p.members {
		points[i] = harness.Point[C]{Candidate: member, Score: a.space.Score(member, math.Inf(1)), Origin: i}
		kinds[a.space.Key(member)] = true
	}
	scores := each(points, func(point harness.Point[C]) float64 { return point.Score })
	invalid := each(p.invalid, a.outside)
	all := slices.Concat(scores, each(invalid, func(s Scored) float64 { return s.Action }))
	trial := Trial{
		Arm: p.arm, Seed: p.seed, Number: p.number, Pool: p.digest, Members: len(kinds),
		PoolLeast: slices.Min(all), PoolMedian: stats.Median(all),
	}
	if r, ok := stats.Correlation(scores, each(p.mutations, func(n int) float64 { return float64(n) })); ok {
		trial.FitnessDistance = &r
	}

	random := p.chance.of("draws").random()
	if drawn := random.IntN(len(all)); drawn < len(points) {
		trial.Draw = a.referee(points[drawn])
	} else {
		trial.Draw = invalid[drawn-len(points)]
	}
	walk := harness.Walk(a.space, p.members[random.IntN(len(p.members))], a.steps, random)
	trial.Autocorrelation, trial.Neutrality = stats.RankAutocorrelation(walk, harness.Level), neutrality(walk)
	return trial, points
}

func neutrality(walk []float64) float64 {
	neutral := 0
	for i := 1; i < len(walk); i++ {
		neutral += count(math.Abs(walk[i]-walk[i-1]) < harness.Level)
	}
	return float64(neutral) / float64(max(1, len(walk)-1))
}

func (a arena[C, K]) attempt(c chance) harness.Attempt[C, K] {
	return harness.Attempt[C, K]{Space: a.space, Random: c.of("search").random(), Neighbourhoods: neighbourhoods, Restless: a.restless, Rests: a.rests}
}

// target is the least score that one restart search reaches from the reference.
func (a arena[C, K]) target(reference C, c chance) float64 {
	a.restless = false
	return a.attempt(c).Run([]C{reference}, harness.Restart).Winner.Score
}

// conclude adds a search's outcome to a surveyed trial.
func (a arena[C, K]) conclude(trial Trial, p pool[C], outcome harness.Outcome[C], target float64) Trial {
	trial.Winner, trial.Mutations, trial.Target = a.referee(outcome.Winner), p.mutations[outcome.Winner.Origin], target
	trial.Ending, trial.Improving, trial.Evaluations, trial.Budget = outcome.Ending, outcome.Improving, outcome.Evaluations, outcome.Budget
	trial.Failure = trial.failure()
	for i := len(outcome.Leaders) - 1; i >= 0 && trial.Winner.proved() && a.right(outcome.Leaders[i]); i-- {
		trial.ProvedFrom = outcome.Curve[i].Evaluations
	}
	return trial
}

// publishedTrial ends a surveyed trial after the rounds, as the claim's own experiment did.
func (a arena[C, K]) publishedTrial(trial Trial, p pool[C], rounds int) Trial {
	outcome := harness.Descent[C, K]{Space: a.space, Random: p.chance.of("search").random(), Rounds: rounds}.Run(p.members)
	trial.Winner, trial.Evaluations = a.referee(outcome.Winner), outcome.Evaluations
	if !trial.Winner.proved() {
		trial.Failure = Plateau
	}
	return trial
}
