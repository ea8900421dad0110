package falsify

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
)

var (
	converged = Trial{Winner: Scored{Verdict: verify.Proved}}
	stuck     = Trial{Failure: Plateau}
	cutShort  = Trial{Failure: OutOfBudget, Improving: true}
)

// specsOf gives n specs that each hold the trials.
func specsOf(n int, trials ...Trial) sample { return slices.Repeat(sample{trials}, n) }

func TestVerdicts(t *testing.T) {
	for name, test := range map[string]struct {
		sample sample
		want   Verdict
		n      int
	}{
		"all pass":                    {specsOf(30, converged, converged), Survives, 30},
		"half pass":                   {specsOf(30, converged, stuck), Falsified, 30},
		"few specs count trials":      {specsOf(15, converged, converged), Survives, 30},
		"the interval holds the bar":  {slices.Concat(specsOf(27, converged), specsOf(3, stuck)), Inconclusive, 30},
		"more budget could turn it":   {specsOf(30, converged, cutShort), Inconclusive, 30},
		"more budget would not help":  {specsOf(30, stuck, cutShort), Falsified, 30},
		"no trials decide nothing":    {nil, Inconclusive, 0},
		"many trials of a spec are 1": {specsOf(30, slices.Repeat([]Trial{converged}, 9)...), Survives, 30},
	} {
		if got := test.sample.judge(Convergence); got.Verdict != test.want || got.N != test.n {
			t.Errorf("%s: got %+v, want %s with n = %d", name, got, test.want, test.n)
		}
	}
}

func TestSpecsToSettleIsTheLeastThatDo(t *testing.T) {
	s := slices.Concat(specsOf(27, converged), specsOf(3, stuck))
	n := s.judge(Convergence).SpecsToSettle
	estimate := s.estimator(Convergence, func(t Trial) bool { return t.Passes(Convergence) })
	if estimate(n).Low <= shareBar || estimate(n-1).Low > shareBar {
		t.Errorf("%d specs: %+v; one fewer: %+v", n, estimate(n), estimate(n-1))
	}
}

func TestDiagnose(t *testing.T) {
	ending := func(ending harness.Ending, verdict verify.Verdict, action float64) Trial {
		return Trial{Ending: ending, Winner: Scored{Verdict: verdict, Action: action}}
	}
	trials := []Trial{
		ending(harness.Stationary, verify.Proved, 100),
		ending(harness.Stationary, verify.Proved, 105),
		ending(harness.Stationary, verify.Proved, 105.1),
		ending(harness.Stationary, verify.Unknown, 100),
		ending(harness.Exhausted, verify.Proved, 100),
		ending(harness.Cycled, verify.Proved, 100),
	}
	diagnose(trials)
	want := []Failure{"", "", LocalMinimum, Plateau, OutOfBudget, Cycle}
	if diff := cmp.Diff(want, each(trials, func(t Trial) Failure { return t.Failure })); diff != "" {
		t.Error(diff)
	}
}

func TestChangesGoBothWays(t *testing.T) {
	report := func(verdict Verdict) Report {
		arms := map[Arm]ArmFinding{WithReference: {Verdict: Survives}, WithoutReference: {Verdict: verdict}}
		return Report{Conditions: map[Condition]Finding{Selection: {Verdict: verdict, Arms: arms}}}
	}
	want := []Change{{Selection, "", Falsified, Survives}, {Selection, WithoutReference, Falsified, Survives}}
	if diff := cmp.Diff(want, Changes(report(Falsified), report(Survives))); diff != "" {
		t.Error(diff)
	}
	if changes := Changes(report(Falsified), report(Falsified)); len(changes) > 0 {
		t.Errorf("equal reports differ: %v", changes)
	}
}
