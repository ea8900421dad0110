package falsify

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/stats"
)

var (
	converged = Trial{Winner: Scored{Verdict: verify.Proved}, Members: poolSize}
	stuck     = Trial{Failure: Plateau, Members: poolSize}
	cutShort  = Trial{Failure: OutOfBudget, Improving: true}
)

func judgeArm(condition Condition, s sample) ArmFinding {
	return testNamed(tests, condition).judgeArm(s, Protocol)
}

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
		if got := judgeArm(Convergence, test.sample); got.Verdict != test.want || got.N != test.n {
			t.Errorf("%s: got %+v, want %s with n = %d", name, got, test.want, test.n)
		}
	}
}

func TestWhatWouldSettleItIsCountedInTheUnitOfN(t *testing.T) {
	for specs, unit := range map[int]string{30: "specs", 3: "trials"} {
		got := judgeArm(Convergence, specsOf(specs, append(slices.Repeat([]Trial{converged}, 9), stuck)...))
		n := map[string]int{"specs": got.SpecsToSettle, "trials": got.TrialsToSettle}[unit]
		if stats.Wilson(0.9, n).Low <= shareBar || stats.Wilson(0.9, n-1).Low > shareBar || !strings.Contains(got.Reason, fmt.Sprint(n, " ", unit)) {
			t.Errorf("%d specs: %+v", specs, got)
		}
	}
}

func TestSelectionIsTheRepairRateWhereEveryDrawIsWrong(t *testing.T) {
	if got := judgeArm(Selection, specsOf(10, converged, stuck)); !got.RepairRate || got.Interval != stats.Wilson(0.5, 20) {
		t.Errorf("got %+v", got)
	}
	lucky := converged
	lucky.Draw = lucky.Winner
	if got := judgeArm(Selection, specsOf(10, converged, lucky)); got.RepairRate || got.Estimate != 0.5 {
		t.Errorf("got %+v", got)
	}
}

func TestASmallPoolShowsNeitherFlatnessNorSelection(t *testing.T) {
	for members, want := range map[int]Verdict{fewestMembers - 1: Inconclusive, fewestMembers: Falsified} {
		s := specsOf(30, Trial{Failure: Plateau, Members: members})
		if flat, selected := judgeArm(Flatness, s), judgeArm(Selection, s); flat.Verdict != want || selected.Verdict != want || judgeArm(Convergence, s).Verdict != Falsified {
			t.Errorf("%d members: %+v, %+v", members, flat, selected)
		}
	}
}

func TestFailures(t *testing.T) {
	ending := func(ending harness.Ending, verdict verify.Verdict, action float64) Trial {
		return Trial{Ending: ending, Winner: Scored{Verdict: verdict, Action: action}, Target: 100}
	}
	trials := []Trial{
		ending(harness.Stationary, verify.Proved, 50),
		ending(harness.Stationary, verify.Proved, 105),
		ending(harness.Stationary, verify.Proved, 105.1),
		ending(harness.Stationary, verify.Unknown, 100),
		ending(harness.Exhausted, verify.Proved, 100),
		ending(harness.Cycled, verify.Proved, 100),
	}
	want := []Failure{"", "", LocalMinimum, Plateau, OutOfBudget, Cycle}
	if diff := cmp.Diff(want, each(trials, Trial.failure)); diff != "" {
		t.Error(diff)
	}
}

func TestAFailureIsTheFunctionalsOnlyIfEverySearchFails(t *testing.T) {
	settings := generated(1, 1, 1)
	settings.Baselines, settings.Arms = true, []Arm{WithoutReference}
	cell := func(trial Trial) Measurement {
		trial.Arm = WithoutReference
		return Measurement{Trials: slices.Repeat([]Trial{trial}, enough)}
	}
	for want, last := range map[string]Trial{"the failure is the functional's": stuck, "a failure of this search": converged} {
		report := Summarize(settings, []SpecResult{{Measurement: cell(stuck), Cells: each([]Trial{stuck, stuck, stuck, stuck, last}, cell)}})
		if got := report.Questions[2].Answer; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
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
