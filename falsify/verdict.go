package falsify

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// The protocol's numbers. They were fixed before any data existed.
const (
	poolSize        = 20
	maxMutations    = generators.MaxMutations
	defaultRounds   = 3
	neighbourhoods  = 20 // the descent's budget
	walkLength      = 50
	trialsPerSpec   = 2
	enough          = 30 // trials in an arm, and specs for a verdict that speaks of more than them
	leastSmoothness = 0.2
	nearLeast       = 0.05
	shareBar        = 0.8
	selectionBar    = 0.15
	rightCeiling    = 50 // the claim has every right candidate below this
)

// mostSpecs bounds the search for the number of specs that would settle a verdict.
const mostSpecs = 1_000_000

func (s Scored) proved() bool { return s.Verdict == verify.Proved }

// Passes reports whether the trial counts in favour of a condition. For
// [Selection], which is judged on pairs, that is whether its winner is proved.
func (t Trial) Passes(condition Condition) bool {
	switch condition {
	case Flatness:
		return t.PoolLeast <= t.PoolMedian-harness.Level && t.Autocorrelation >= leastSmoothness
	case Selection:
		return t.Winner.proved()
	default:
		return t.Failure == ""
	}
}

// diagnose fills in why each trial of one spec did not converge, which depends on the others.
func diagnose(trials []Trial) {
	least := math.Inf(1)
	for _, t := range trials {
		least = min(least, t.Winner.Action)
	}
	for i := range trials {
		t := &trials[i]
		switch {
		case t.Ending == harness.Cycled:
			t.Failure = Cycle
		case t.Ending == harness.Exhausted:
			t.Failure = OutOfBudget
		case !t.Winner.proved():
			t.Failure = Plateau
		case t.Winner.Action-least > nearLeast*math.Abs(least):
			t.Failure = LocalMinimum
		}
	}
}

// sample holds the trials of one arm, by spec. No spec is without trials.
type sample [][]Trial

func sampleOf(measurements []Measurement, arm Arm) sample {
	var s sample
	for _, measurement := range measurements {
		if trials := measurement.in(arm); len(trials) > 0 {
			s = append(s, trials)
		}
	}
	return s
}

func (m Measurement) in(arm Arm) []Trial {
	return slices.DeleteFunc(slices.Clone(m.Trials), func(t Trial) bool { return t.Arm != arm })
}

// observations gives one number for each independent unit: the mean over each
// spec's trials or, where specs are too few, each trial.
func (s sample) observations(value func(Trial) float64) []float64 {
	var observations []float64
	for _, trials := range s {
		values := make([]float64, len(trials))
		for i, trial := range trials {
			values[i] = value(trial)
		}
		if len(s) >= enough {
			values = []float64{stats.Mean(values)}
		}
		observations = append(observations, values...)
	}
	return observations
}

func (s sample) mean(value func(Trial) float64) float64 { return stats.Mean(s.observations(value)) }

func (s sample) share(holds func(Trial) bool) float64 {
	return s.mean(func(t Trial) float64 { return float64(count(holds(t))) })
}

func (s sample) trials() int {
	total := 0
	for _, trials := range s {
		total += len(trials)
	}
	return total
}

func (s sample) n() int {
	if len(s) >= enough {
		return len(s)
	}
	return s.trials()
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// estimator gives a condition's interval for any n, with passes deciding each trial.
func (s sample) estimator(condition Condition, passes func(Trial) bool) func(n int) stats.Interval {
	if condition != Selection {
		share := s.share(passes)
		return func(n int) stats.Interval { return stats.Wilson(share, n) }
	}
	failures := stats.Paired{
		First:  s.share(func(t Trial) bool { return !t.Draw.proved() }),
		Second: s.share(func(t Trial) bool { return !passes(t) }),
		Both:   s.share(func(t Trial) bool { return !t.Draw.proved() && !passes(t) }),
	}
	return func(n int) stats.Interval { return stats.Newcombe(failures, n) }
}

func (c Condition) bar() float64 {
	if c == Selection {
		return selectionBar
	}
	return shareBar
}

func (c Condition) verdict(interval stats.Interval) Verdict {
	switch {
	case interval.Low > c.bar():
		return Survives
	case interval.High < c.bar():
		return Falsified
	default:
		return Inconclusive
	}
}

func (s sample) judge(condition Condition) ArmFinding {
	estimate := s.estimator(condition, func(t Trial) bool { return t.Passes(condition) })
	finding := ArmFinding{Interval: estimate(s.n()), N: s.n(), Trials: s.trials()}
	finding.Verdict = condition.verdict(finding.Interval)
	switch {
	case len(s) == 0:
		finding.Reason = "no trial ran in this arm"
	case finding.Verdict == Inconclusive:
		from := max(enough, len(s)+1)
		more := sort.Search(mostSpecs, func(i int) bool { return condition.verdict(estimate(from+i)) != Inconclusive })
		finding.Reason = "the estimate lies on the bar"
		if more < mostSpecs {
			finding.SpecsToSettle = from + more
			finding.Reason = fmt.Sprintf("the interval holds the bar; about %d specs would settle it", finding.SpecsToSettle)
		}
	case s.couldTurn(condition, finding.Verdict):
		finding.Verdict = Inconclusive
		finding.Reason = "trials that ran out of budget while still improving could turn it"
	}
	return finding
}

// couldTurn lets every trial that was cut short while improving go against the verdict.
func (s sample) couldTurn(condition Condition, verdict Verdict) bool {
	if condition == Flatness {
		return false // it is measured before the descent
	}
	estimate := s.estimator(condition, func(t Trial) bool {
		if t.Improving {
			return verdict == Falsified
		}
		return t.Passes(condition)
	})
	return condition.verdict(estimate(s.n())) != verdict
}

func worse(a, b Verdict) Verdict {
	order := []Verdict{Survives, Inconclusive, Falsified}
	return order[max(0, slices.Index(order, a), slices.Index(order, b))]
}

// judgeTrials gives the verdicts on the three conditions that trials measure.
func judgeTrials(measurements []Measurement, arms []Arm) map[Condition]Finding {
	findings := map[Condition]Finding{}
	for _, condition := range []Condition{Flatness, Selection, Convergence} {
		finding := Finding{Bar: condition.bar(), Arms: map[Arm]ArmFinding{}}
		for _, arm := range arms {
			finding.Arms[arm] = sampleOf(measurements, arm).judge(condition)
			finding.Verdict = worse(finding.Verdict, finding.Arms[arm].Verdict)
		}
		findings[condition] = finding
	}
	return findings
}
