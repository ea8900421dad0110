package reduce

import (
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

var thorough = flag.Bool("thorough", false, "run the long measurements too")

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

func parseSpeck(t testing.TB, source string) *ir.Speck {
	t.Helper()
	specks, err := speckdl.Parse("test.speckdl", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return specks[0]
}

func reduceGauge(t *testing.T, options Options, sources ...string) (Result, error) {
	t.Helper()
	var starts []Start
	for i, source := range sources {
		starts = append(starts, Start{Name: string(rune('a' + i)), Source: []byte(source)})
	}
	return Run(t.Context(), parseSpeck(t, gauge), starts, options)
}

func bare() Options {
	options := DefaultOptions()
	options.Bare = true
	return options
}

func TestBareRemovesDeadCodeAndRedundantGuards(t *testing.T) {
	result, err := reduceGauge(t, bare(), padded)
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
	result, err := reduceGauge(t, bare(), bloated)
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

// The yardstick is never shown to rustc, so it is here.
func TestYardsticksCompileAndAreMostlyOptimal(t *testing.T) {
	specs, err := corpus.Specs(corpus.Full)
	if err != nil {
		t.Fatal(err)
	}
	var questions []rustc.Question
	var optimal, methods int
	for _, spec := range specs {
		isScalar := !slices.ContainsFunc(spec.Speck.State, func(v ir.Var) bool { return v.Type.Elem != nil })
		if !isScalar && !*thorough && len(spec.Speck.Actions) > 4 {
			continue
		}
		reference, _ := emit.Reference(spec.Speck)
		least, err := Yardstick(t.Context(), spec.Speck, reference, harness.Tokens, 1, verify.Options{Timeout: time.Minute})
		if err != nil || least.File.Metrics().Tokens >= reference.Metrics().Tokens {
			t.Fatalf("%s: %v, with\n%s", spec.Name, err, least.File.Source())
		}
		for _, m := range least.Methods {
			if isScalar {
				if methods++; m.Optimal {
					optimal++
				} else {
					t.Logf("%s: %s has the bound %d", spec.Name, m.Name, m.Bound)
				}
			}
		}
		questions = append(questions, rustc.Question{Source: rustc.Source{Text: least.File.Source()}, Profile: rust.Dev})
	}
	if t.Logf("%d of %d scalar methods are optimal", optimal, methods); optimal*5 < methods*4 {
		t.Error("that is under 80%")
	}
	opinions, err := rustc.Check(t.Context(), questions, 1)
	for i, opinion := range opinions {
		if opinion.Answer != rustc.Accepted {
			t.Errorf("%s in\n%s", opinion.Diagnostic, questions[i].Text)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestSeveralFilesLoseCodeButNoComment(t *testing.T) {
	commented := "// Licence.\n" + strings.NewReplacer("fn never_called", "/// Unused.\nfn never_called", "if false", "// Never.\nif false").Replace(padded)
	result, err := reduceGauge(t, DefaultOptions(), commented, unguarded)
	source := result.Winner.Source
	if err != nil || strings.Contains(source, "touched") || !strings.HasPrefix(source, "// Licence.\n") || !strings.Contains(source, "// Unused.") ||
		!strings.Contains(source, "// Never.") || len(result.Methods) != 2 {
		t.Errorf("%v, with\n%s", err, source)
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
