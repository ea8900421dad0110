package falsify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/internal/stats"
)

func (s sample) figures() Figures {
	figures := Figures{
		Trials:            s.trials(),
		Autocorrelation:   s.mean(func(t Trial) float64 { return t.Autocorrelation }),
		Neutrality:        s.mean(func(t Trial) float64 { return t.Neutrality }),
		ProvedDraws:       s.share(func(t Trial) bool { return t.Draw.proved() }),
		ProvedAfterRounds: s.share(func(t Trial) bool { return t.AfterRounds.proved() }),
		ProvedWinners:     s.share(func(t Trial) bool { return t.Winner.proved() }),
		EntropyShare:      s.share(func(t Trial) bool { return t.ByEntropy }),
		Failures:          map[Failure]int{},
	}
	var correlations []float64
	repairs := make([]RepairRate, maxMutations+1)
	for _, trial := range slices.Concat(s...) {
		if trial.FitnessDistance != nil {
			correlations = append(correlations, *trial.FitnessDistance)
		}
		if trial.Failure != "" {
			figures.Failures[trial.Failure]++
		}
		if trial.Arm == WithoutReference && trial.Mutations > 0 && trial.Mutations <= maxMutations {
			rate := &repairs[trial.Mutations]
			rate.Mutations = trial.Mutations
			rate.Trials++
			rate.Repaired += count(trial.Winner.proved())
		}
	}
	if len(correlations) > 0 {
		figures.FitnessDistance = new(stats.Mean(correlations))
	}
	for _, rate := range repairs {
		if rate.Trials > 0 {
			figures.Repairs = append(figures.Repairs, rate)
		}
	}
	return figures
}

// merit ranks winners across specs and searches: 0 if it is not proved, and
// otherwise the greater the shorter it is. No functional enters, so none is favoured.
func merit(winner Scored, among Trial) float64 {
	if !winner.proved() {
		return 0
	}
	shortest := winner.Lines
	for _, rival := range []Scored{among.Winner, among.Baselines[RandomSearch], among.Baselines[GradedDescent]} {
		if rival.proved() {
			shortest = min(shortest, rival.Lines)
		}
	}
	return float64(shortest) / float64(max(winner.Lines, 1))
}

func (s sample) comparisons(arm Arm) []Comparison {
	if len(s) == 0 || s[0][0].Baselines == nil {
		return nil
	}
	return each([]Baseline{RandomSearch, GradedDescent}, func(baseline Baseline) Comparison {
		effect := stats.MannWhitney(
			s.observations(func(t Trial) float64 { return merit(t.Winner, t) }),
			s.observations(func(t Trial) float64 { return merit(t.Baselines[baseline], t) }))
		return Comparison{
			Baseline: baseline, Arm: arm, N: s.n(),
			DescentProved:  s.share(func(t Trial) bool { return t.Winner.proved() }),
			BaselineProved: s.share(func(t Trial) bool { return t.Baselines[baseline].proved() }),
			A12:            effect.A12, Magnitude: effect.Magnitude(), P: effect.P,
		}
	})
}

func judgeDominance(measurements []Measurement) Finding {
	tried, broken := 0, 0
	for _, measurement := range measurements {
		if measurement.Ordering != nil {
			tried++
			broken += count(measurement.Ordering.Broken)
		}
	}
	finding := Finding{Arms: map[Arm]ArmFinding{}}
	switch {
	case tried == 0:
		finding.Verdict, finding.Reason = Inconclusive, "no spec had both a right and a wrong candidate"
	case broken > 0:
		finding.Verdict = Falsified
		finding.Reason = fmt.Sprintf("a wrong candidate beat the best right one on %d of %s", broken, specCount(tried))
	default:
		finding.Verdict = Survives
		finding.Reason = "no wrong candidate beat the best right one on " + specCount(tried)
	}
	return finding
}

func dominanceFigures(results []SpecResult) *DominanceReport {
	var report DominanceReport
	high := 0
	for _, result := range results {
		ordering := result.Ordering
		if ordering == nil {
			continue
		}
		report.Specs++
		high += count(ordering.Right.Action >= rightCeiling)
		if bySize(result.SpecInfo, report.Largest) > 0 {
			report.Largest = result.SpecInfo
		}
		report.Broken += count(ordering.Broken)
		if ordering.Broken && (report.FirstBreak == nil || bySize(result.SpecInfo, *report.FirstBreak) < 0) {
			report.FirstBreak = &result.SpecInfo
		}
		drift := ordering.Drift
		report.DeepStarts += count(drift.StartDepth > 1)
		report.Shallower += count(drift.StartDepth > 1 && drift.EndDepth < drift.StartDepth)
		report.MoreWrong += count(drift.EndDisagreement > drift.StartDisagreement)
	}
	if report.Specs == 0 {
		return nil
	}
	report.RightAtOrAbove50 = float64(high) / float64(report.Specs)
	return &report
}

// sweepRows judges each set of weights on all specs, and then on each band of sizes.
func sweepRows(results []SpecResult) []SweepRow {
	if len(results) == 0 {
		return nil
	}
	bands := []struct {
		name     string
		from, to int
	}{{"all", 0, math.MaxInt}, {"1-4", 0, 4}, {"5-8", 5, 8}, {"9+", 9, math.MaxInt}}
	var rows []SweepRow
	for i, point := range results[0].Sweep {
		for _, band := range bands {
			var measurements []Measurement
			for _, result := range results {
				if band.from <= result.Actions && result.Actions <= band.to && i < len(result.Sweep) {
					measurements = append(measurements, result.Sweep[i].Measurement)
				}
			}
			if len(measurements) == 0 {
				continue
			}
			row := SweepRow{Weights: point.Weights, Size: band.name, Specs: len(measurements), Conditions: judgeTrials(measurements, Arms())}
			row.Conditions[Dominance] = judgeDominance(measurements)
			bothArms := sample(each(measurements, func(m Measurement) []Trial { return m.Trials }))
			row.EntropyShare = bothArms.share(func(t Trial) bool { return t.ByEntropy })
			rows = append(rows, row)
		}
	}
	return rows
}

func (s *Spread) merge(other Spread) {
	for _, bin := range other.Right {
		s.Right = addBin(s.Right, bin)
	}
	for _, bin := range other.Wrong {
		s.Wrong = addBin(s.Wrong, bin)
	}
	s.Undecided += other.Undecided
}

func addBin(bins []Bin, bin Bin) []Bin {
	i, found := slices.BinarySearchFunc(bins, bin, func(a, b Bin) int { return cmp.Compare(a.Action, b.Action) })
	if !found {
		return slices.Insert(bins, i, bin)
	}
	bins[i].Count += bin.Count
	return bins
}

func addOutcome(outcomes []MutationOutcome, outcome MutationOutcome) []MutationOutcome {
	i, found := slices.BinarySearchFunc(outcomes, outcome, func(a, b MutationOutcome) int { return cmp.Compare(a.Name, b.Name) })
	if !found {
		return slices.Insert(outcomes, i, outcome)
	}
	outcomes[i].Right += outcome.Right
	outcomes[i].Wrong += outcome.Wrong
	outcomes[i].Undecided += outcome.Undecided
	return outcomes
}

func (a *Audit) add(other Audit) {
	a.Compiled += other.Compiled
	a.RightWinners += other.RightWinners
	a.WrongWinners += other.WrongWinners
	a.CrossChecked += other.CrossChecked
	a.Unconfirmed += other.Unconfirmed
}
