package falsify

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

const gaugeSpec = `speck Gauge {
    state { level: Nat }
    invariant Bounded { level <= 3 }
    action Fill {
        require level < 3
        level := level + 1
    }
    action Drain {
        require level > 0
        level := level - 1
    }
}`

const gaugeRust = `pub struct GaugeMachine { depth: u64 }
impl GaugeMachine {
    pub fn new() -> Self { Self { depth: 0 } }
    pub fn fill(&mut self) -> Result<(), ()> { if self.depth >= 3 { return Err(()); } self.depth += 1; Ok(()) }
    pub fn drain(&mut self) -> Result<(), ()> { if self.depth == 0 { return Err(()); } self.depth -= 1; Ok(()) }
}`

var gaugeOffByOne = strings.Replace(gaugeRust, ">= 3", "> 3", 1)

func given(trials int, specs ...string) Settings {
	settings := generated(1, 0, trials)
	settings.Given = each(specs, func(source string) SourceFile { return SourceFile{"gauge.speckdl", source} })
	return settings
}

// jsonOf is a report but for its timing.
func jsonOf(t *testing.T, report Report) string {
	t.Helper()
	report.Timing = Timing{}
	text, err := json.MarshalIndent(report, "", " ")
	must(t, err)
	return string(text)
}

func TestPiecesGiveTheWholeRun(t *testing.T) {
	t.Parallel()
	settings := generated(7, 3, 2)
	whole := summary(t, settings, Options{Jobs: 3})
	var pieces []SpecResult
	for _, index := range []int{2, 0, 1} {
		result, err := Examine(t.Context(), settings, Options{}, index)
		must(t, err)
		text, err := json.Marshal(result)
		must(t, err)
		var read SpecResult
		must(t, json.Unmarshal(text, &read))
		pieces = append(pieces, read)
	}
	if diff := cmp.Diff(jsonOf(t, whole), jsonOf(t, Summarize(settings, pieces))); diff != "" {
		t.Error(diff)
	}
}

func TestLeftOutSpecsAreListedAndTheRestMakeUpTheTrials(t *testing.T) {
	t.Parallel()
	broken := strings.Replace(gaugeSpec, "level <= 3", "level <= 2", 1)
	report := summary(t, given(0, broken, gaugeSpec), Options{})
	if report.Specs != 1 || len(report.LeftOut) != 1 || !strings.Contains(report.LeftOut[0].Reason, "Bounded") {
		t.Errorf("%d specs took part; left out: %+v", report.Specs, report.LeftOut)
	}
	if got := report.Conditions[Flatness].Arms[WithoutReference].N; got != enough {
		t.Errorf("n is %d", got)
	}
}

func TestAWrongReferenceIsLeftOut(t *testing.T) {
	t.Parallel()
	settings := given(1, gaugeSpec)
	settings.Reference = &SourceFile{"mine.rs", gaugeOffByOne}
	report, err := Run(t.Context(), settings, Options{})
	must(t, err)
	if report.Verdict != Inconclusive || len(report.LeftOut) != 1 || !strings.Contains(report.LeftOut[0].Reason, "COUNTEREXAMPLE") {
		t.Errorf("%s; left out: %+v", report.Verdict, report.LeftOut)
	}
}

func TestOwnReferenceAndPool(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, source := range map[string]string{"a.rs": gaugeOffByOne, "b.rs": "fn (", "c.rs": "struct Other;", "notes.txt": "?"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(source), 0o666))
	}
	settings := given(2, gaugeSpec)
	settings.Reference = &SourceFile{"mine.rs", "\ufeff" + strings.ReplaceAll(gaugeRust, "\n", "\r\n")}
	var err error
	settings.Pool, err = LoadPool(dir)
	must(t, err)
	result, err := Examine(t.Context(), settings, Options{}, 0)
	must(t, err)
	if len(result.Remarks) != 2 || len(result.Spread.Right) != 1 || len(result.Spread.Wrong) != 1 {
		t.Errorf("remarks %q, spread %+v", result.Remarks, result.Spread)
	}
	for _, trial := range result.in(WithoutReference) {
		if trial.Draw.Depth != 4 {
			t.Errorf("drew %+v from a pool of one candidate, which goes wrong at the fourth call", trial.Draw)
		}
	}
}

// A shrunk falsifier is one action and one mutant, and its saved files fail again as they did.
func TestFalsifiersShrinkAndReplay(t *testing.T) {
	t.Parallel()
	settings := generated(1, 2, 6)
	report, err := Run(t.Context(), settings, Options{})
	must(t, err)
	i := slices.IndexFunc(report.Falsifiers, func(f Falsifier) bool { return f.Condition == Convergence })
	if i < 0 {
		t.Fatal("no falsifier:", report.Answer)
	}
	falsifier, dir := report.Falsifiers[i], t.TempDir()
	must(t, falsifier.Save(dir))

	replay := generated(1, 0, 1)
	replay.Given, err = LoadSpecs(filepath.Join(dir, specFile))
	must(t, err)
	replay.Pool, err = LoadPool(filepath.Join(dir, "pool"))
	must(t, err)
	if command := strings.ReplaceAll(replay.Command(), dir+"/", ""); command != falsifier.Command || falsifier.Actions != 1 || len(replay.Pool) != 1 {
		t.Errorf("%d actions, replayed by %q and not %q", falsifier.Actions, falsifier.Command, command)
	}
	result, err := Examine(t.Context(), replay, Options{}, 0)
	must(t, err)
	again := slices.ContainsFunc(result.Falsifiers, func(f Falsifier) bool {
		return f.Condition == Convergence && f.Arm == falsifier.Arm && f.Candidates[0].Source == falsifier.Candidates[0].Source
	})
	if !again {
		t.Errorf("the replay gave %+v", result.Trials)
	}
}

func TestALateSpecKeepsNoCasesButShrinkFindsItsPair(t *testing.T) {
	t.Parallel()
	const late = detailedSpecs + 2
	settings := generated(1, late+1, 1)
	settings.Functional.Weights.Distance = 0.1
	result, err := Examine(t.Context(), settings, Options{}, late)
	must(t, err)
	falsifiers, err := Shrink(t.Context(), settings, Options{}, Summarize(settings, []SpecResult{result}))
	must(t, err)
	if len(result.Falsifiers) != 0 || len(falsifiers) != 1 || falsifiers[0].SpecIndex != late {
		t.Fatalf("it kept %d cases, and shrinking gave %+v", len(result.Falsifiers), falsifiers)
	}
	right, wrong := falsifiers[0].Candidates[0], falsifiers[0].Candidates[1]
	if right.Result.Verdict != verify.Proved || wrong.Result.Trace == nil || wrong.Action >= right.Action {
		t.Errorf("the pair is %+v and %+v", right, wrong)
	}
}

func TestExtras(t *testing.T) {
	t.Parallel()
	settings := given(2, gaugeSpec)
	plain := summary(t, settings, Options{})
	settings.Baselines, settings.Sweep, settings.GroundTruth, settings.Oracle, settings.CrossCheck = true, true, true, true, true
	report := summary(t, settings, Options{})
	if diff := cmp.Diff(plain.Conditions, report.Conditions); diff != "" {
		t.Errorf("the extras changed the findings:\n%s", diff)
	}
	for _, row := range report.Sweep {
		if row.Weights == harness.DefaultWeights() && !cmp.Equal(row.Conditions, plain.Conditions) {
			t.Errorf("at the claim's weights the sweep finds %+v", row.Conditions)
		}
		// A guard takes three lines, so it pays to drop it where being wrong costs one.
		if broken := row.Conditions[Dominance].Verdict == Falsified; row.Weights.Distance == 1 && !broken || row.Weights.Distance >= 100 && broken {
			t.Errorf("weights %s: dominance %+v", row.Weights, row.Conditions[Dominance])
		}
	}
	if len(report.Sweep) != 14 || len(report.Baselines) != 4 {
		t.Errorf("%d rows of the sweep, %d comparisons", len(report.Sweep), len(report.Baselines))
	}
	if truth := report.GroundTruth; len(truth) != 1 || math.Floor(truth[0].Minimum) != 22 || math.Abs(truth[0].Gap) >= harness.Level {
		t.Errorf("ground truth: %+v", truth)
	}
	if audit := report.Audit; audit.Compiled < poolSize || audit.RightWinners+audit.WrongWinners != 4 || audit.CrossChecked == 0 {
		t.Errorf("audit: %+v", audit)
	}
}

// credulous proves whatever is valid.
type credulous struct{ *verify.Verifier }

func (credulous) Distance(context.Context, *rust.File, int) (int, error) { return 0, nil }

func TestAContradictedSearchIsAFault(t *testing.T) {
	t.Parallel()
	wrap := func(_ *ir.Speck, verifier *verify.Verifier) (harness.Judge, error) { return credulous{verifier}, nil }
	_, err := Run(t.Context(), given(1, gaugeSpec), Options{Wrap: wrap})
	if fault, ok := errors.AsType[*Fault](err); !ok || fault.Candidates[0].Result.Verdict != verify.Counterexample {
		t.Errorf("got %v", err)
	}
}

func TestAnOpenEndedRunStops(t *testing.T) {
	t.Parallel()
	settings := generated(1, 0, 1)
	settings.OpenEnded = true
	full := errors.New("the disk is full")
	if err := Stream(t.Context(), settings, Options{Jobs: 2}, settings.Indices(), func(SpecResult) error { return full }); !errors.Is(err, full) {
		t.Errorf("after a failed delivery: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Stream(ctx, settings, Options{Jobs: 2}, settings.Indices(), func(SpecResult) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

type notANumber struct{}

func (notANumber) Action(harness.Subject, float64) float64 { return math.NaN() }

func TestBadSettingsAreRefused(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(*Settings){
		"--corpus":         func(s *Settings) { s.Corpus = "some" },
		"--control":        func(s *Settings) { s.Control = "loose" },
		"--trials":         func(s *Settings) { s.Trials = -1 },
		"no spec":          func(s *Settings) { s.Given = nil },
		"exactly one SPEC": func(s *Settings) { s.Generated, s.Reference = 1, &SourceFile{} },
		"complexity":       func(s *Settings) { s.Functional.Complexity = "pages" },
		"mine.rs: 1:":      func(s *Settings) { s.Reference = &SourceFile{"mine.rs", "fn ("} },
		"not a finite":     func(s *Settings) { s.Custom = notANumber{} },
	} {
		settings := given(1, gaugeSpec)
		spoil(&settings)
		if _, err := Run(t.Context(), settings, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCommandQuotesPaths(t *testing.T) {
	settings := generated(5, 0, 0)
	settings.Given = []SourceFile{{Path: "it's $HOME.speckdl"}, {Path: "-x"}, {Path: "-x"}}
	settings.Functional.Weights.Distance = 10
	want := `lagrangia falsify 'it'\''s $HOME.speckdl' ./-x --seed 5 --weights 1,10,0.1`
	if got := settings.Command(); got != want {
		t.Errorf("got %s", got)
	}
}
