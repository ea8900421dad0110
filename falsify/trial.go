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
	members   []C
	mutations []int // for each member; 0 for the reference and for the user's own
	chance    chance
}

// arena is where trials take place.
type arena[C any, K comparable] struct {
	space    harness.Space[C, K]
	rounds   int
	steps    int // of the walk
	restless bool
	// describe gives a point's verdict as the search knows it; referee judges it afresh.
	describe, referee func(harness.Point[C]) Scored
}

func (a arena[C, K]) descent(c chance) harness.Descent[C, K] {
	return harness.Descent[C, K]{
		Space: a.space, Random: c.of("descent").random(),
		Rounds: a.rounds, Neighbourhoods: neighbourhoods, Restless: a.restless,
	}
}

func (a arena[C, K]) trial(p pool[C]) (Trial, harness.Outcome[C]) {
	outcome := a.descent(p.chance).Run(p.members)
	scores := each(outcome.Pool, func(point harness.Point[C]) float64 { return point.Score })
	random := p.chance.of("draws").random()
	draw := outcome.Pool[random.IntN(len(p.members))]
	walk := harness.Walk(a.space, p.members[random.IntN(len(p.members))], a.steps, random)
	trial := Trial{
		Arm:             p.arm,
		PoolLeast:       slices.Min(scores),
		PoolMedian:      stats.Median(scores),
		Autocorrelation: stats.RankAutocorrelation(walk, harness.Level),
		Neutrality:      neutrality(walk),
		Draw:            a.referee(draw),
		AfterRounds:     a.describe(outcome.Ranked[0]),
		Winner:          a.referee(outcome.Winner),
		Mutations:       p.mutations[outcome.Winner.Origin],
		Ending:          outcome.Ending,
		Improving:       outcome.Improving,
		Evaluations:     outcome.Evaluations,
	}
	if r, ok := stats.Correlation(scores, each(p.mutations, func(n int) float64 { return float64(n) })); ok {
		trial.FitnessDistance = &r
	}
	return trial, outcome
}

func neutrality(walk []float64) float64 {
	neutral := 0
	for i := 1; i < len(walk); i++ {
		neutral += count(math.Abs(walk[i]-walk[i-1]) < harness.Level)
	}
	return float64(neutral) / float64(max(1, len(walk)-1))
}

// randomSearch spends as many evaluations on short random walks from the pool,
// which no score steers, and keeps the best that it saw.
func (a arena[C, K]) randomSearch(p pool[C], evaluations int) harness.Point[C] {
	random := p.chance.of("random search").random()
	best := harness.Point[C]{Score: math.Inf(1)}
	weigh := func(candidate C) {
		evaluations--
		if score := a.space.Score(candidate, best.Score); score < best.Score {
			best = harness.Point[C]{Candidate: candidate, Score: score}
		}
	}
	var starts []harness.Moves[C]
	for _, member := range p.members {
		weigh(member)
		if moves := a.space.Moves(member); moves.Len() > 0 {
			starts = append(starts, moves)
		}
	}
	for evaluations > 0 && len(starts) > 0 {
		moves := starts[random.IntN(len(starts))]
		for steps := 1 + random.IntN(maxMutations); moves.Len() > 0; {
			here := moves.At(random.IntN(moves.Len()))
			weigh(here)
			if steps--; steps == 0 || evaluations == 0 {
				break
			}
			moves = a.space.Moves(here)
		}
	}
	return best
}
