package falsify

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lagrangia/lagrangia/internal/stats"
)

func figuresOf(measurements []Measurement, arm Arm) Figures {
	s := sampleOf(measurements, arm)
	figures := Figures{
		Trials:          s.trials(),
		Autocorrelation: s.mean(func(t Trial) float64 { return t.Autocorrelation }),
		Neutrality:      s.mean(func(t Trial) float64 { return t.Neutrality }),
		ProvedDraws:     s.share(func(t Trial) bool { return t.Draw.proved() }),
		ProvedWinners:   s.share(Trial.repaired),
		EntropyShare:    s.share(func(t Trial) bool { return t.ByEntropy }),
		Failures:        map[Failure]int{},
		Success:         successOf(s),
	}
	var correlations, gaps []float64
	repairs := map[int]RepairRate{}
	for _, m := range measurements {
		for _, trial := range m.in(arm) {
			if trial.FitnessDistance != nil {
				correlations = append(correlations, *trial.FitnessDistance)
			}
			if y := m.Yardstick; y != nil && y.Action > 0 && trial.repaired() {
				gaps = append(gaps, trial.Winner.Action/y.Action-1)
			}
			if trial.Failure != "" {
				figures.Failures[trial.Failure]++
			}
			if rate := repairs[trial.Mutations]; arm.recipe().wrongOnly && trial.Mutations > 0 {
				repairs[trial.Mutations] = RepairRate{trial.Mutations, rate.Trials + 1, rate.Repaired + count(trial.repaired())}
			}
		}
	}
	if len(correlations) > 0 {
		figures.FitnessDistance = new(stats.Mean(correlations))
	}
	if len(gaps) > 0 {
		figures.YardstickGap = new(stats.Mean(gaps))
	}
	figures.Repairs = slices.SortedFunc(maps.Values(repairs), func(a, b RepairRate) int { return a.Mutations - b.Mutations })
	return figures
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
		if deletable := ordering.Deletable(); !ordering.Broken {
			report.MostDeletableHeld = max(report.MostDeletableHeld, deletable)
		} else if report.Broken == 1 || deletable < report.LeastDeletableBroken {
			report.LeastDeletableBroken = deletable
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
