package harness

import (
	"context"
	"math"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// told is a judge that gives every file one result.
type told struct{ verify.Result }

func (t told) Judge(context.Context, *rust.File) (verify.Result, error) { return t.Result, nil }
func (t told) Valid(*rust.File) bool                                    { return true }
func (t told) Disagreement(*rust.File) float64                          { return 0 }
func (t told) Distance(context.Context, *rust.File, int) (int, error) {
	return t.Result.Distance(), nil
}

func TestADeepCounterexampleIsStillWrong(t *testing.T) {
	file := parse(t, oneLine)
	unknown, err := Assess(t.Context(), told{verify.Result{Verdict: verify.Unknown}}, Repaired(), file)
	if err != nil {
		t.Fatal(err)
	}
	for _, depth := range []int{999, verify.UndecidedDistance, 1001, 40_000} {
		judge := told{verify.Result{Verdict: verify.Counterexample, Depth: depth}}
		ledger := NewLedger(t.Context(), judge)
		wrong := Landscape{Ledger: ledger, Functional: Among{Functional: Classic()}}
		if score := wrong.Score(file, math.Inf(1)); int(score)/100 != depth || ledger.Verdict(file) != verify.Counterexample {
			t.Errorf("depth %d: it scores %v among wrong candidates, and is %s", depth, score, ledger.Verdict(file))
		}
		if got, err := Assess(t.Context(), judge, Repaired(), file); err != nil || got.Action > Barrier+1000 || got.Action >= unknown.Action {
			t.Errorf("depth %d: the repaired action is %v, %v", depth, got.Action, err)
		}
	}
	if got := NewLedger(t.Context(), told{unknown.Result}).Verdict(file); got != verify.Unknown {
		t.Errorf("an undecided file is %s", got)
	}
}
