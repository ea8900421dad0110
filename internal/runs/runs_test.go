package runs

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/falsify"
)

// smallPlan is a real experiment that takes about a second. Its control makes sure of a falsifier that is quick to shrink.
func smallPlan() Plan {
	settings := falsify.DefaultSettings()
	settings.Seed, settings.Corpus, settings.Generated, settings.Trials = 3, falsify.NoCorpus, 4, 1
	settings.Control, settings.Only = falsify.Flat, []falsify.Condition{falsify.Flatness}
	return Plan{Settings: settings, Shard: Whole(), Versions: Versions{Lagrangia: "test", Verifier: 1, Z3: "4"}}
}

var options = falsify.Options{Jobs: 2}

func ignore(Progress) {}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %v, want one that says %q", err, part)
		}
	}
}

// plain is the unbroken run of smallPlan, which no test may change.
var plain = sync.OnceValue(func() *Run {
	run := must(New(smallPlan()))
	return must(run, run.Complete(context.Background(), options, ignore))
})

// wantSame compares what two runs print as JSON, timing aside.
func wantSame(t *testing.T, want, got *Run) {
	t.Helper()
	printed := func(run *Run) string {
		summary := run.Summary()
		summary.Timing = Timing{}
		return string(must(json.MarshalIndent(summary, "", " ")))
	}
	if diff := cmp.Diff(printed(want), printed(got)); diff != "" {
		t.Errorf("the runs differ:\n%s", diff)
	}
}

// saved writes a run to a new folder.
func saved(t testing.TB, run Run) string {
	t.Helper()
	dir := t.TempDir()
	check(t, run.Record(dir))
	run.Close()
	return dir
}

func TestAFolderHoldsTheWholeRun(t *testing.T) {
	wantSame(t, plain(), must(Read(saved(t, *plain()))))
}

func TestResumeAfterACutAtAnyByte(t *testing.T) {
	unfinished := *plain()
	unfinished.end = nil
	journal := must(os.ReadFile(filepath.Join(saved(t, unfinished), journalFile)))
	random := rand.New(rand.NewPCG(1, 2))
	for _, cut := range []int{len(journal)/2 + random.IntN(len(journal)/2), len(journal) - 1} {
		dir := saved(t, unfinished)
		check(t, os.Truncate(filepath.Join(dir, journalFile), int64(cut)))
		whole := strings.Count(string(journal[:cut]), "\n")
		if got := must(Read(dir)).Progress(); got.Finished || got.Examined != whole || got.Planned != 4 {
			t.Errorf("cut at %d: %+v, want %d of 4 and unfinished", cut, got, whole)
		}

		run, redone := must(Resume(dir, smallPlan())), 0
		check(t, run.Complete(t.Context(), options, func(Progress) { redone++ }))
		run.Close()
		if redone != 4-whole {
			t.Errorf("cut at %d: %d specs were examined after %d were kept", cut, redone, whole)
		}
		wantSame(t, plain(), must(Read(dir)))
	}
}

func TestCancellingKeepsWhatWasFinished(t *testing.T) {
	dir, run := t.TempDir(), must(New(smallPlan()))
	check(t, run.Record(dir))
	defer run.Close()
	ctx, cancel := context.WithCancel(t.Context())
	if err := run.Complete(ctx, options, func(Progress) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("error %v, want a cancellation", err)
	}
	if got := must(Read(dir)).Progress(); got.Finished || got.Examined != 1 {
		t.Errorf("%+v, want one spec and unfinished", got)
	}
}

func TestASpentBudgetOnlyFillsGaps(t *testing.T) {
	plan := smallPlan()
	plan.Settings.OpenEnded, plan.Budget = true, time.Hour
	run := Run{Plan: plan, elapsed: plan.Budget}
	for _, result := range plain().results {
		if result.Index != 1 {
			run.results = append(run.results, result)
		}
	}
	resumed := must(Resume(saved(t, run), plan))
	defer resumed.Close()
	check(t, resumed.Complete(t.Context(), options, ignore))
	wantSame(t, plain(), resumed) // its command too, which names the specs that the budget bought
}

func TestResumeRetriesWhatTheClockCutShort(t *testing.T) {
	dir, run, hasty := t.TempDir(), must(New(smallPlan())), options
	check(t, run.Record(dir))
	hasty.Verify.Timeout = time.Nanosecond
	check(t, run.Complete(t.Context(), hasty, ignore))
	run.Close()
	if got := run.Summary(); got.Finished || got.Examined != 0 || len(got.Unfinished) != 4 || len(got.LeftOut) > 0 {
		t.Errorf("%+v, with %d specs cut short and %d left out", got.Progress, len(got.Unfinished), len(got.LeftOut))
	}
	run = must(Resume(dir, smallPlan()))
	defer run.Close()
	check(t, run.Complete(t.Context(), options, ignore))
	wantSame(t, plain(), run)
}

func TestOneWriterAndNoOverwriting(t *testing.T) {
	dir, first := t.TempDir(), must(New(smallPlan()))
	check(t, first.Record(dir))
	if _, err := Resume(dir, smallPlan()); !errors.Is(err, ErrLocked) {
		t.Errorf("resuming a run that is going: %v", err)
	}
	if err := must(New(smallPlan())).Record(dir); !errors.Is(err, ErrLocked) {
		t.Errorf("recording over a run that is going: %v", err)
	}
	first.Close()
	if err := must(New(smallPlan())).Record(dir); !errors.Is(err, ErrOccupied) {
		t.Errorf("recording over a run that has stopped: %v", err)
	}
	must(Resume(dir, smallPlan())).Close()
}

func TestResumeNamesWhatDiffers(t *testing.T) {
	other := smallPlan()
	other.Settings.Seed, other.Settings.Functional.Weights.Distance, other.Versions.Z3 = 9, 7, "5"
	_, err := Resume(saved(t, *plain()), other)
	wantError(t, err, "--seed: 3 then, 9 now", "--weights: 1,100,0.1 then, 1,7,0.1 now", "z3 version: 4 then, 5 now")
}
