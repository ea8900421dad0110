package reduce

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
)

const gauge = `speck Gauge {
    state {
        level: Nat
    }
    action Fill {
        require level < 3
        level := level + 1
    }
    action Drain {
        require level > 0
        level := level - 1
    }
}`

const plain = `// A gauge from 0 to 3.
pub struct GaugeMachine { level: u64 }
impl GaugeMachine {
    pub fn new() -> Self { Self { level: 0 } }
    pub fn fill(&mut self) -> Result<(), ()> {
        if self.level >= 3 { return Err(()); }
        self.level += 1;
        Ok(())
    }
    pub fn drain(&mut self) -> Result<(), ()> {
        if self.level == 0 { return Err(()); }
        self.level -= 1;
        Ok(())
    }
}`

const padded = `use std::fmt;
const SPARE: u64 = 77;
#[derive(Debug)]
pub struct GaugeMachine { level: u64, touched: bool }
fn never_called(x: u64) -> u64 { x + SPARE }
impl fmt::Display for GaugeMachine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "{}", self.level) }
}
impl GaugeMachine {
    pub fn new() -> Self { Self { level: 0, touched: false } }
    pub fn fill(&mut self) -> Result<(), ()> {
        if self.level > 50 { return Err(()); }
        if self.level >= 3 { return Err(()); }
        if self.level >= 3 { return Err(()); }
        let unused = self.level;
        self.touched = true;
        self.level += 1;
        self.level = self.level;
        Ok(())
    }
    pub fn drain(&mut self) -> Result<(), ()> {
        if self.level == 0 || self.level > 60 { return Err(()); }
        if false { self.level = 9; }
        self.level -= 1;
        Ok(())
    }
}`

var unguarded = strings.Replace(plain, "if self.level >= 3 { return Err(()); }", "", 1)

func reduceGauge(t *testing.T, options Options, sources ...string) (Result, error) {
	t.Helper()
	specks, err := speckdl.Parse("gauge.speckdl", []byte(gauge))
	if err != nil {
		t.Fatal(err)
	}
	var starts []Start
	for i, source := range sources {
		starts = append(starts, Start{Name: string(rune('a' + i)), Source: []byte(source)})
	}
	return Run(t.Context(), specks[0], starts, options)
}

func TestRemovesDeadCodeAndRedundantGuards(t *testing.T) {
	result, err := reduceGauge(t, DefaultOptions(), padded)
	if err != nil {
		t.Fatal(err)
	}
	winner := result.Winner
	for _, planted := range []string{"fmt", "SPARE", "Debug", "never_called", "touched", "unused", "50", "60", "false", "level = self.level;"} {
		if strings.Contains(winner.Source, planted) {
			t.Errorf("%q is left in\n%s", planted, winner.Source)
		}
	}
	if strings.Count(winner.Source, "Err(") != 2 || !strings.Contains(winner.Source, "level: u64") || !winner.Compiled {
		t.Errorf("got %+v", winner)
	}
}

func TestLongListsAreThinnedInRuns(t *testing.T) {
	const copies = 1000
	bloated := strings.Replace(plain, "self.level += 1;", strings.Repeat("self.level += 0;\n", copies)+"self.level += 1;", 1)
	for i := range copies {
		bloated += fmt.Sprintf("\n#[inline]\nfn unused%d(x: u64) -> u64 { x }", i)
	}
	result, err := reduceGauge(t, DefaultOptions(), bloated)
	if err != nil {
		t.Fatal(err)
	}
	if source := result.Winner.Source; strings.Contains(source, "unused") || strings.Contains(source, "+= 0") || result.Considered > copies {
		t.Errorf("after weighing %d candidates:\n%s", result.Considered, source)
	}
}

func TestAFilePastTheLimitGetsNoDescent(t *testing.T) {
	huge := plain + "const TABLE: &[u8] = &[" + strings.Repeat("0, ", maxTokens/2) + "];"
	result, err := reduceGauge(t, DefaultOptions(), huge)
	if err != nil || result.Winner.Verdict != verify.Proved || len(result.Notes) != 1 || !strings.Contains(result.Notes[0], "No descent") {
		t.Errorf("got %s, noting %q: %v", result.Winner.Verdict, result.Notes, err)
	}
}

func TestNoCorpusReferenceGrows(t *testing.T) {
	specs, err := corpus.Specs(corpus.Full)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range specs {
		t.Run(spec.Name, func(t *testing.T) {
			t.Parallel()
			result, err := Run(t.Context(), spec.Speck, nil, DefaultOptions())
			if err != nil {
				t.Fatal(err)
			}
			before, after := result.Start.file.Metrics(), result.Winner.file.Metrics()
			t.Logf("%d to %d lines, %d to %d tokens", before.Lines, after.Lines, before.Tokens, after.Tokens)
			if after.Lines > before.Lines || after.Tokens > before.Tokens || !result.Winner.Compiled || len(result.Notes) > 0 {
				t.Errorf("from %+v to %+v, noting %q", before, after, result.Notes)
			}
		})
	}
}

func TestSelectsAProvedFileOverALowerWrongOne(t *testing.T) {
	options := Options{Formula: harness.Classic()}
	options.Formula.Weights.Distance = 0
	result, err := reduceGauge(t, options, "fn (", unguarded, padded, plain)
	if err != nil || result.Winner.Source != plain || result.Considered != 0 {
		t.Fatalf("got %+v, %v", result, err)
	}
	if wrong := result.Starts[1]; wrong.Action >= result.Winner.Action || result.Starts[0].Verdict != verify.Invalid {
		t.Errorf("the starts are %+v", result.Starts)
	}
}

func TestRepairsAWrongStartUnlessOnlySelecting(t *testing.T) {
	options := DefaultOptions()
	result, err := reduceGauge(t, options, unguarded)
	if err != nil || result.Start.Verdict != verify.Counterexample || result.Winner.Verdict != verify.Proved {
		t.Errorf("got %+v, %v", result, err)
	}
	options.Rounds = 0
	if result, err = reduceGauge(t, options, unguarded); !errors.Is(err, ErrNoneProved) || result.Winner.Source != "" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestPassesOverWhatRustcRefuses(t *testing.T) {
	illTyped := plain + "\nfn never_called() -> u64 { true }"
	result, err := reduceGauge(t, Options{Formula: harness.Repaired()}, illTyped, padded)
	if err != nil || result.Winner.Source != padded {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestSaysSoWithoutRustc(t *testing.T) {
	options := DefaultOptions()
	var err error
	if options.Verify.Z3, err = exec.LookPath("z3"); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	result, err := reduceGauge(t, options, plain)
	if said := slices.ContainsFunc(result.Notes, func(note string) bool { return strings.Contains(note, "rustc has not") }); err != nil || result.Winner.Compiled || !said {
		t.Errorf("got %+v, %v", result, err)
	}
}
