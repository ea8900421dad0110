package falsify

import (
	"fmt"
	"slices"
	"sort"

	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/stats"
)

// The protocol's numbers. They were fixed before their data existed.
const (
	poolSize        = 20
	fewestMembers   = 5 // distinct and valid, for a pool to show flatness or selection
	defaultRounds   = 3
	neighbourhoods  = 20 // a search's budget
	walkLength      = 50
	enough          = 30 // trials in an arm, and specs for a verdict that speaks of more than them
	leastSmoothness = 0.2
	nearTarget      = 0.05
	oversizePercent = 10
	shareBar        = 0.8
	selectionBar    = 0.15
	rightCeiling    = 50 // the claim has every right candidate below this

	// TrialsPerSpec is the number of trials in each arm, where there are specs enough.
	TrialsPerSpec = 2
)

// mostToSettle bounds the search for the number of specs or trials that would settle a verdict.
const mostToSettle = 1_000_000

func (s Scored) proved() bool { return s.Verdict == verify.Proved }

func (t Trial) repaired() bool { return t.Winner.proved() }

// grouped holds observations by spec. No spec is without any.
type grouped[T any] [][]T

// sample holds the trials of one arm.
type sample = grouped[Trial]

func sampleOf(measurements []Measurement, arm Arm) sample {
	bySpec := each(measurements, func(m Measurement) []Trial { return m.in(arm) })
	return where(bySpec, func(trials []Trial) bool { return len(trials) > 0 })
}

func (m Measurement) in(arm Arm) []Trial {
	return where(m.Trials, func(t Trial) bool { return t.Arm == arm })
}

// bySpec reports whether the independent units are specs. Where those are too few, they are trials.
func (g grouped[T]) bySpec() bool { return len(g) >= enough }

// observations gives one number for each independent unit.
func (g grouped[T]) observations(value func(T) float64) []float64 {
	var observations []float64
	for _, trials := range g {
		values := each(trials, value)
		if g.bySpec() {
			values = []float64{stats.Mean(values)}
		}
		observations = append(observations, values...)
	}
	return observations
}

func (g grouped[T]) mean(value func(T) float64) float64 { return stats.Mean(g.observations(value)) }

func (g grouped[T]) share(holds func(T) bool) float64 {
	return g.mean(func(t T) float64 { return float64(count(holds(t))) })
}

func (g grouped[T]) any(holds func(T) bool) bool {
	return slices.ContainsFunc(g, func(trials []T) bool { return slices.ContainsFunc(trials, holds) })
}

func (g grouped[T]) trials() int {
	total := 0
	for _, trials := range g {
		total += len(trials)
	}
	return total
}

func (g grouped[T]) n() int {
	if g.bySpec() {
		return len(g)
	}
	return g.trials()
}

// paired gives the shares in which two things hold.
func (g grouped[T]) paired(first, second func(T) bool) stats.Paired {
	return stats.Paired{First: g.share(first), Second: g.share(second), Both: g.share(func(t T) bool { return first(t) && second(t) })}
}

// estimator gives an interval for any n.
type estimator func(n int) stats.Interval

func shareOf(share float64) estimator {
	return func(n int) stats.Interval { return stats.Wilson(share, n) }
}

func (t Test) verdict(interval stats.Interval) Verdict {
	switch {
	case interval.Low > t.Bar:
		return Survives
	case interval.High < t.Bar:
		return Falsified
	default:
		return Inconclusive
	}
}

// toSettle finds the least n, from some number on, at which the estimate would give a verdict. It is 0 if there is none.
func (t Test) toSettle(estimate estimator, from int, unit string) (n int, reason string) {
	more := sort.Search(mostToSettle, func(i int) bool { return t.verdict(estimate(from+i)) != Inconclusive })
	if more == mostToSettle {
		return 0, "the estimate lies on the bar"
	}
	return from + more, fmt.Sprintf("the interval holds the bar; about %d %ss would settle it", from+more, unit)
}

// judgeArm gives the verdict on the trials of one arm, by the rules of a protocol.
func (t Test) judgeArm(s sample, protocol int) ArmFinding {
	drawFails := func(trial Trial) bool { return !trial.Draw.proved() }
	repairRate := t.paired && protocol != 1 && len(s) > 0 && s.share(drawFails) == 1
	estimatorOf := func(passes func(Trial) bool) estimator {
		if !t.paired || repairRate {
			return shareOf(s.share(passes))
		}
		failures := s.paired(drawFails, func(trial Trial) bool { return !passes(trial) })
		return func(n int) stats.Interval { return stats.Newcombe(failures, n) }
	}
	passes := func(trial Trial) bool { return t.Trial(trial) == "" }
	estimate := estimatorOf(passes)
	f := ArmFinding{Interval: estimate(s.n()), N: s.n(), Trials: s.trials(), RepairRate: repairRate}
	f.Verdict = t.verdict(f.Interval)
	// Let every trial that was cut short while improving go against the verdict.
	turned := estimatorOf(func(trial Trial) bool {
		if trial.Improving && t.skips&searching == 0 {
			return f.Verdict == Falsified
		}
		return passes(trial)
	})
	switch {
	case len(s) == 0:
		f.Reason = "no trial ran in this arm"
	case t.needsVariety && protocol != 1 && s.any(func(trial Trial) bool { return trial.Members < fewestMembers }):
		f.Verdict, f.Reason = Inconclusive, fmt.Sprintf("a pool has fewer than %d distinct valid members", fewestMembers)
	case f.Verdict == Inconclusive && (s.bySpec() || protocol == 1):
		f.SpecsToSettle, f.Reason = t.toSettle(estimate, max(enough, len(s)+1), "spec")
	case f.Verdict == Inconclusive:
		f.TrialsToSettle, f.Reason = t.toSettle(estimate, f.N+1, "trial")
	case t.verdict(turned(f.N)) != f.Verdict:
		f.Verdict, f.Reason = Inconclusive, "trials that ran out of budget while still improving could turn it"
	}
	return f
}

// judgeSpecs gives the verdict on a row about S.
func (t Test) judgeSpecs(measurements []Measurement) Finding {
	var f Finding
	for _, m := range measurements {
		if check, tested := m.Checks[t.Name]; tested {
			f.N, f.Failed = f.N+1, f.Failed+count(check.Failure != "")
		}
	}
	f.Verdict, f.Reason = Survives, "it holds on "+specCount(f.N)
	if f.Failed > 0 {
		f.Verdict, f.Reason = Falsified, fmt.Sprintf("%s on %d of %s", t.denial(), f.Failed, specCount(f.N))
	}
	if f.N == 0 {
		f.Verdict, f.Reason = Inconclusive, "no spec gave anything to test"
	} else if t.Bar > 0 {
		estimate := shareOf(float64(f.N-f.Failed) / float64(f.N))
		f.Interval = new(estimate(f.N))
		if f.Verdict = t.verdict(*f.Interval); f.Verdict == Inconclusive {
			_, f.Reason = t.toSettle(estimate, f.N+1, "spec")
		}
	}
	return f
}

func (t Test) denial() string {
	if t.Denial == "" {
		return string(t.Name) + " fails"
	}
	return t.Denial
}

func worse(a, b Verdict) Verdict {
	order := []Verdict{Survives, Inconclusive, Falsified}
	return order[max(0, slices.Index(order, a), slices.Index(order, b))]
}

// judge gives the verdicts on some conditions. One on trials has the worst of its arms.
func (s Settings) judge(tests []Test, measurements []Measurement) map[Condition]Finding {
	findings := map[Condition]Finding{}
	for _, test := range tests {
		var f Finding
		arms := map[Arm]ArmFinding{}
		if test.Spec != nil {
			f = test.judgeSpecs(measurements)
		} else {
			for _, arm := range s.arms() {
				arms[arm] = test.judgeArm(sampleOf(measurements, arm), s.Protocol)
				f.Verdict = worse(f.Verdict, arms[arm].Verdict)
			}
		}
		f.Asks, f.Bar, f.Arms = test.Asks, test.Bar, arms
		f.ByDefinition = test.byDefinition != nil && s.Control == NoControl && test.byDefinition(s.formula()) && f.Failed == 0
		findings[test.Name] = f
	}
	return findings
}
