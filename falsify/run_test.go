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
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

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
	settings := generated(7, 3, 1)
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
	settings := given(0, broken, gaugeSpec)
	settings.Only = []Condition{Flatness}
	report := summary(t, settings, Options{})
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
	settings.Trials = 12
	report := summary(t, settings, Options{})
	draws := map[verify.Verdict]bool{}
	for _, trial := range report.Trials {
		draws[trial.Draw.Verdict] = true
		if trial.Arm != GivenPool || trial.Members != 1 || trial.PoolMedian < 100_000 || trial.Draw.Verdict == verify.Counterexample && trial.Draw.Depth != 4 {
			t.Errorf("from one candidate that goes wrong at the fourth call and two invalid ones: %+v", trial.Trial)
		}
	}
	if !draws[verify.Invalid] || !draws[verify.Counterexample] || !strings.Contains(strings.Join(report.Notes, ""), "b.rs") {
		t.Errorf("drew %v, with the notes %q", draws, report.Notes)
	}
	for _, findings := range []map[Condition]Finding{report.Conditions, report.AsPublished.Conditions} {
		if findings[Flatness].Verdict != Inconclusive || findings[Selection].Verdict != Inconclusive {
			t.Errorf("a pool of one gives %+v", findings)
		}
	}

	settings.Pool = settings.Pool[1:]
	if _, err := Run(t.Context(), settings, Options{}); !errors.Is(err, errNoValidMember) {
		t.Errorf("a pool of invalid files: %v", err)
	}
}

func TestArmsHoldWhatTheySay(t *testing.T) {
	t.Parallel()
	e, err := prepare(t.Context(), given(1, gaugeSpec), Options{})
	must(t, err)
	_, err = e.visit(t.Context(), 0, func(s *examination) {
		for _, p := range s.poolsOf(WithReference, WithoutReference, Far) {
			wrong := len(where(p.members, func(file *rust.File) bool { return s.judged(file).Verdict == verify.Counterexample }))
			fewest, most := slices.Min(p.mutations), slices.Max(p.mutations)
			if !map[Arm]bool{
				WithReference:    p.members[0] == s.reference && most <= 4,
				WithoutReference: wrong == poolSize && fewest >= 1 && most <= 4,
				Far:              wrong == poolSize && fewest >= 5 && most <= 10,
			}[p.arm] || len(p.members) != poolSize {
				t.Errorf("%s: %d of %d members are wrong, with the mutations %v", p.arm, wrong, len(p.members), p.mutations)
			}
		}
	})
	must(t, err)
}

func TestTheExpressionOfClassicGivesItsTrials(t *testing.T) {
	t.Parallel()
	settings := generated(3, 2, 2)
	classic := summary(t, settings, Options{})
	must(t, settings.Set("functional", "lines + 100*distance + 0.1*entropy"))
	spelt := summary(t, settings, Options{})
	if diff := cmp.Diff(classic.Trials, spelt.Trials, cmpopts.IgnoreFields(TrialRow{}, "Functional"), cmpopts.IgnoreFields(Trial{}, "ByEntropy")); diff != "" {
		t.Error(diff)
	}
}

func TestANewVerifierChangesNoTrial(t *testing.T) {
	t.Parallel()
	settings := given(2, gaugeSpec)
	settings.Only = []Condition{Selection}
	e, err := prepare(t.Context(), settings, Options{})
	must(t, err)
	plain, err := e.examine(t.Context(), 0)
	must(t, err)
	renewed, err := e.visit(t.Context(), 0, func(s *examination) {
		first := s.verifier
		s.renewedAt = 100 - verifierLife // so that it wears out after the first trial
		if s.conduct(); s.verifier == first {
			t.Error("the verifier was kept")
		}
	})
	must(t, err)
	if diff := cmp.Diff(plain, renewed, cmpopts.IgnoreTypes(Timing{}, verify.Result{})); diff != "" {
		t.Error(diff)
	}
}

func TestTheClockLeavesASpecUnfinished(t *testing.T) {
	t.Parallel()
	report, err := Run(t.Context(), given(1, gaugeSpec), Options{Verify: verify.Options{Timeout: time.Nanosecond}})
	if err != nil || len(report.Unfinished) != 1 || len(report.LeftOut) > 0 || report.Verdict != Inconclusive {
		t.Errorf("%v: %s, unfinished %+v, left out %+v", err, report.Verdict, report.Unfinished, report.LeftOut)
	}
}

func TestEverySearchEndsWhenCancelled(t *testing.T) {
	t.Parallel()
	for _, search := range (Settings{}).searchNames() {
		ctx, cancel := context.WithCancel(t.Context())
		settings, calls := given(2, gaugeSpec), 0
		settings.Search, settings.Rounds, settings.Only = search, maxRounds, []Condition{Selection}
		settings.Plugins.Moves = []MoveSet{{Name: "counted", For: func(speck *ir.Speck) (Neighbourhood, error) {
			moves, err := Settings{}.moves().For(speck)
			return Neighbourhood{All: func(file *rust.File) harness.Moves[*rust.File] {
				if calls++; calls == 3 {
					cancel()
				}
				return moves.All(file)
			}}, err
		}}}
		settings.Moves, settings.Arms = "counted", []Arm{WithReference}
		if _, err := Run(ctx, settings, Options{}); !errors.Is(err, context.Canceled) || calls > 10 {
			t.Errorf("%s: %v, after listing %d neighbourhoods", search, err, calls)
		}
		cancel()
	}
}

func TestALateSpecKeepsNoCasesButShrinkFindsItsPair(t *testing.T) {
	t.Parallel()
	const late = detailedSpecs + 2
	settings := generated(1, late+1, 1)
	settings.Functional.Weights.Distance, settings.Only = 0.1, []Condition{Dominance}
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
	settings := given(1, gaugeSpec)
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
	if len(report.Sweep) != 14 || len(report.Cells) != 2*(1+5+6) || len(report.Comparisons) != 2*(5+6) {
		t.Errorf("%d rows of the sweep, %d cells, %d comparisons", len(report.Sweep), len(report.Cells), len(report.Comparisons))
	}
	if truth := report.GroundTruth; len(truth) != 1 || truth[0].Minimum != report.PerSpec[0].Yardstick.Action || truth[0].Minimum > 23 || truth[0].Gap < -harness.Level {
		t.Errorf("ground truth: %+v", truth)
	}
	if audit := report.Audit; audit.Compiled < poolSize || audit.RightWinners+audit.WrongWinners != 2 || audit.CrossChecked == 0 {
		t.Errorf("audit: %+v", audit)
	}
}

// credulous proves whatever is valid.
type credulous struct{ *verify.Verifier }

func (credulous) Distance(context.Context, *rust.File, int) (int, error) { return 0, nil }

func TestAContradictedSearchIsAFault(t *testing.T) {
	t.Parallel()
	wrap := func(_ *ir.Speck, verifier *verify.Verifier) (harness.Judge, error) { return credulous{verifier}, nil }
	settings := given(1, gaugeSpec)
	settings.Edition = rust.Edition2018
	_, err := Run(t.Context(), settings, Options{Wrap: wrap})
	const command = "lagrangia verify spec.speckdl candidate.rs --profile dev --edition 2018"
	if fault, ok := errors.AsType[*Fault](err); !ok || fault.Candidates[0].Result.Verdict != verify.Counterexample || fault.Command != command {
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
		"--corpus":          func(s *Settings) { s.Corpus = "some" },
		"--control":         func(s *Settings) { s.Control = "loose" },
		"--trials":          func(s *Settings) { s.Trials = -1 },
		"no spec":           func(s *Settings) { s.Given = nil },
		"exactly one SPEC":  func(s *Settings) { s.Generated, s.Reference = 1, &SourceFile{} },
		"complexity":        func(s *Settings) { s.Functional.Complexity = "pages" },
		"mine.rs: 1:":       func(s *Settings) { s.Reference = &SourceFile{"mine.rs", "fn ("} },
		"--search":          func(s *Settings) { s.Search = "luck" },
		"needs a --pool":    func(s *Settings) { s.Arms = []Arm{GivenPool} },
		"--only":            func(s *Settings) { s.Functional, s.Only = harness.Repaired(), []Condition{Bound} },
		"no weights":        func(s *Settings) { s.Factors = map[string][]string{"functional": {"lines"}, "weights": {"1,2,3"}} },
		"a name of its own": func(s *Settings) { s.Plugins.Conditions = []Test{{Name: "../up", Bar: 0.5, Trial: whyFlat}} },
		"protocol 1":        func(s *Settings) { *s = s.AsProtocol1() },
		"too large for a run: its function fill": func(s *Settings) {
			s.Given[0].Source = strings.Replace(gaugeSpec, "level := level + 1", strings.Repeat("level := level + 1\n", 100), 1)
		},
		"not a finite": func(s *Settings) { s.Custom = notANumber{} },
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

func TestNoCommandIsGivenForARunWithGoCode(t *testing.T) {
	settings := given(1, gaugeSpec)
	settings.Custom = notANumber{}
	if got := settings.Command(); got != "" {
		t.Errorf("got %s", got)
	}
}
