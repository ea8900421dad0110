package claim_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/internal/claim"
	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/claim/smtlib"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

func newClassifier(t testing.TB, options claim.Options) *claim.Classifier {
	t.Helper()
	classifier, err := claim.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(classifier.Close)
	return classifier
}

// parse reads "ASSUMPTION; injective NAME; CLAIM @ INTERPRETATION,...".
func parse(t testing.TB, text string) (arith.Problem, []arith.Interpretation) {
	t.Helper()
	text, names, _ := strings.Cut(text, " @ ")
	parts := strings.Split(text, "; ")
	var assumptions, injective []string
	for _, part := range parts[:len(parts)-1] {
		if name, found := strings.CutPrefix(part, "injective "); found {
			injective = append(injective, name)
		} else {
			assumptions = append(assumptions, part)
		}
	}
	problem, badProblem := arith.ParseProblem(parts[len(parts)-1], assumptions, injective)
	interpretations, badNames := arith.ParseInterpretations(strings.FieldsFunc(names, func(r rune) bool { return r == ',' }))
	if err := errors.Join(badProblem, badNames); err != nil {
		t.Fatal(err)
	}
	return problem, interpretations
}

func classify(t testing.TB, classifier *claim.Classifier, text string) claim.Report {
	t.Helper()
	problem, interpretations := parse(t, text)
	report, err := classifier.Classify(t.Context(), problem, interpretations)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return report
}

// attemptOf is a checker's attempt under the last interpretation.
func attemptOf(report claim.Report, checker string) claim.Attempt {
	for _, attempt := range slices.Backward(report.Attempts) {
		if attempt.Checker == checker {
			return attempt
		}
	}
	return claim.Attempt{}
}

// useTools leaves on PATH only Z3, the sandbox, the named programs and the given shell scripts.
func useTools(t *testing.T, programs string, scripts map[string]string) {
	t.Helper()
	folder := t.TempDir()
	for name := range strings.FieldsSeq("z3 bwrap prlimit " + programs) {
		path, err := exec.LookPath(name)
		if _, replaced := scripts[name]; err == nil && !replaced {
			err = os.Symlink(path, filepath.Join(folder, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, script := range scripts {
		text := "#!/bin/sh\nPATH='" + os.Getenv("PATH") + "'\n" + script + "\n"
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder)
}

func TestResults(t *testing.T) {
	classifier := newClassifier(t, claim.Options{})
	for want, claims := range map[claim.Result][]string{
		claim.Proved: {
			"a = c; c = b; a = b", "f(a) = f(b); injective f; a = b", "-7 / 2 = -4", "-7 % -2 = 1", "x / 0 = x / 0",
			"x + 1 > x @ bv8", "y != 0; x / y * y + x % y = x", "assert + é = é + assert", "t0 = quotient; f(t0) / x = f(quotient) / x",
		},
		claim.Refuted:    {"2 = 3", "2 * x = 1", "injective f; f(1) = f(2)", "16777216 + 1 = 16777216 @ f64", "x * x < 0 @ real"},
		claim.Contingent: {"a = b", "f(a) = f(b); a = b", "1 / 0 = 0", "x / x = 1", "x % 0 = x", "f(0) = f(5) @ mod:5"},
		claim.Vacuous:    {"a = 1; a = 2; 2 = 3", "a = 1; a = 2; a = a @ mod:1", "injective f; f(1) = f(2); b = 1"},
		claim.Reinterpreted: {
			"2 = 3 @ int,real,bv8,mod:1", "16777216 + 1 = 16777216 @ f32", "1 / 2 * 2 = 1 @ real", "255 + 1 = 0 @ bv8", "a = b @ singleton",
			"f(0) = f(5) @ equiv:5", "1 / 2 = 4 @ quot:7", "x * x * x = x @ mod:6", "-7 / 2 = -3 @ sbv256", "0 / 0 != 0 / 0 @ f64",
		},
	} {
		for _, text := range claims {
			report := classify(t, classifier, text)
			if report.Result != want || !slices.Contains(report.ConfirmedBy, "z3") {
				t.Errorf("%s: %s confirmed by %v, want %s", text, report.Result, report.ConfirmedBy, want)
			}
			if want == claim.Contingent && (report.Model == nil || report.Countermodel == nil) {
				t.Errorf("%s: model %v, countermodel %v", text, report.Model, report.Countermodel)
			}
		}
	}
}

func TestReadings(t *testing.T) {
	classifier := newClassifier(t, claim.Options{})
	for text, want := range map[string]claim.Result{
		"x = x @ f32":                         claim.Contingent,
		"x = 0; 1 / x > 0 @ f32":              claim.Contingent,
		"5 % 3 = -1 @ f64":                    claim.Proved,
		"x / 0 = 255 @ ubv8":                  claim.Proved,
		"1 / 2 = 0 @ quot:4":                  claim.Contingent,
		"a != b; 1 = 1 @ singleton":           claim.Vacuous,
		"x * x = 2 @ real":                    claim.Unknown, // its only models are irrational
		"injective f; f(0) != f(1) @ equiv:2": claim.Proved,
		"injective f; f(0) != f(1) @ mod:2":   claim.Contingent,
		"a = 0; a / 2 = 0 @ mod:4":            claim.Contingent,
		"injective f; f(f(x)) = x @ bv1":      claim.Proved,
		"3 * x = 1; x * x * 9 + 1 = 2 @ real": claim.Proved,
	} {
		report := classify(t, classifier, text)
		if got := report.Interpretations[len(report.Interpretations)-1].Result; got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

func TestEachCheckerDecidesWhatItShould(t *testing.T) {
	useTools(t, "cvc5 eprover", nil)
	classifier := newClassifier(t, claim.Options{All: true})
	for _, test := range []struct {
		text, checker string
		want          claim.Outcome
	}{
		{"2 * 3 = 6", "evaluation", claim.ShowedProved},
		{"x * 2 != 1 @ bv4", "model search", claim.ShowedProved},
		{"(a + b) * (a - b) = a * a - b * b", "equality saturation", claim.ShowedProved},
		{"x + 1 = x", "equality saturation", claim.ShowedRefuted},
		{"a = b; f(a) = f(b) @ mod:3", "equality saturation", claim.NotApplicable},
		{"a <= b; a >= b; b = a", "lrat", claim.ShowedProved},
		{"a < b; b = a @ f32", "lrat", claim.ShowedRefuted},
		{"x + 1 > x @ bv8", "cvc5", claim.ShowedContingent},
		{"x = x @ f32", "cvc5", claim.ShowedContingent},
		{"3 * x = -1 @ real", "cvc5", claim.ShowedContingent},
		{"f(a + 1) = f(-b); injective f; a + 1 = -b", "eprover", claim.ShowedProved},
		{"a < 2; a / 3 = b % 2; a / 3 != b % 2", "eprover", claim.ShowedRefuted},
		{"1 + 1 = 2", "eprover", claim.Undecided}, // its countermodel does not carry over
		{"1 = 1", "vampire", claim.Absent},
	} {
		report := classify(t, classifier, test.text)
		if got := attemptOf(report, test.checker); got.Outcome != test.want || report.Result == claim.BugCandidate {
			t.Errorf("%s: %s, and %s gave %s (%s), want %s", test.text, report.Result, test.checker, got.Outcome, got.Detail, test.want)
		}
	}
}

func TestPremises(t *testing.T) {
	useTools(t, "", nil)
	classifier := newClassifier(t, claim.Options{All: true})
	for text, want := range map[string][]string{
		"f(a) = f(b); a = b": {"f is injective"},
		"x / x = 1":          {"x != 0"},
		"x / x + y / y = 2":  {"x != 0 and y != 0"},
		"a = b":              nil,
		"x + 1 = 2":          nil,
	} {
		report := classify(t, classifier, text)
		if !slices.Equal(report.Premises, want) || (report.Result == claim.Conditional) != (want != nil) {
			t.Errorf("%s: %s with %q, want %q", text, report.Result, report.Premises, want)
		}
	}
}

func TestAHardClaimIsUnknown(t *testing.T) {
	classifier := newClassifier(t, claim.Options{Timeout: 500 * time.Millisecond})
	if report := classify(t, classifier, "x*x*x + y*y*y + z*z*z != 33"); report.Result != claim.Unknown {
		t.Errorf("got %s", report.Result)
	}
	if report := classify(t, newClassifier(t, claim.Options{Timeout: 1}), "x * 2 != 1"); report.Result != claim.Unknown {
		t.Errorf("with no time: %s", report.Result)
	}
}

func TestALiarIsCaughtAndItsCaseShrunk(t *testing.T) {
	const text = "c > 3; d = c + 1; a * (b + 70) - c = f(d) + 5"
	for name, scripts := range map[string]map[string]string{
		"z3 says unsat":  {"z3": `z3 -in | sed -u 's/^sat$/unsat/'`},
		"z3 miscounts":   {"z3": `sed -u 's/(\* /(+ 1 /' | z3 -in`},
		"z3 says sat":    {"z3": `z3 -in | sed -u 's/^unsat$/sat/'`},
		"cvc5":           {"cvc5": "echo unsat"},
		"vampire proves": {"vampire": "echo '% SZS status Theorem for problem'"},
	} {
		t.Run(name, func(t *testing.T) {
			useTools(t, "", scripts)
			text := text
			if name == "z3 says sat" {
				text = "c > 3; a + 70 * b = b * 70 + a"
			}
			report := classify(t, newClassifier(t, claim.Options{All: scripts["z3"] == ""}), text)
			if report.Result != claim.BugCandidate {
				t.Fatalf("got %s", report.Result)
			}
			if small := report.Disagreement; len(small.Assumptions) > 0 || small.Count() > 6 {
				t.Errorf("shrunk only to %v", small.Problem)
			}
		})
	}
}

func TestFaultsAreErrors(t *testing.T) {
	for name, test := range map[string]struct {
		scripts map[string]string
		want    error
	}{
		"crash":      {map[string]string{"z3": "echo unsat"}, smt.ErrCrashed},
		"nonsense":   {map[string]string{"z3": `z3 -in | sed -u 's/sat$/maybe/'`}, smt.ErrNonsense},
		"no sandbox": {map[string]string{"bwrap": "exit 1", "cvc5": "echo unsat"}, sandbox.ErrUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			useTools(t, "", test.scripts)
			problem, interpretations := parse(t, "a + b = b + a")
			if _, err := newClassifier(t, claim.Options{All: true}).Classify(t.Context(), problem, interpretations); !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v", err, test.want)
			}
		})
	}
}

// Neither program can be installed for the tests, so stand-ins check what they are sent.
func TestProtocolsOfCarcaraAndVampire(t *testing.T) {
	const (
		carcara = `test "$1" = check && grep -q ':rule' "$2" && ! grep -q all_simplify "$2" && grep -q check-sat "$3" && `
		vampire = `grep -qF 'tff(claim, conjecture, ($greater($sum(u_x, 1), u_x))).' problem.p && echo SZS status `
	)
	for _, test := range []struct {
		checker, script string
		want            claim.Outcome
	}{
		{"carcara", carcara + "echo valid", claim.ShowedProved},
		{"carcara", carcara + "echo holey", claim.Undecided},
		{"carcara", "echo invalid; exit 1", claim.Undecided},
		{"vampire", vampire + "Theorem", claim.ShowedProved},
		{"vampire", vampire + "CounterSatisfiable", claim.Undecided},
	} {
		t.Run(test.checker, func(t *testing.T) {
			useTools(t, "cvc5", map[string]string{test.checker: test.script})
			report := classify(t, newClassifier(t, claim.Options{All: true}), "x + 1 > x")
			if got := attemptOf(report, test.checker); got.Outcome != test.want || report.Result != claim.Proved {
				t.Errorf("%s: %s, %s (%s)", test.script, report.Result, got.Outcome, got.Detail)
			}
		})
	}
}

// BenchmarkClaim times a whole default classification, Z3's start and end included,
// beside one bare Z3 process on the same query.
func BenchmarkClaim(b *testing.B) {
	for name, text := range map[string]string{
		"closed": "2 = 3", "contingent": "a = b", "injective": "f(a) = f(b); injective f; a = b",
		"polynomial": "(a + b) * (a - b) = a * a - b * b", "large": strings.Repeat("a + 2 * b + ", 500) + "c > 0",
	} {
		b.Run(name, func(b *testing.B) {
			problem, interpretations := parse(b, text)
			script := smtlib.New(problem, interpretations[0]).Script(arith.Fails)
			var bare time.Duration
			for b.Loop() {
				classifier := newClassifier(b, claim.Options{})
				classify(b, classifier, text)
				classifier.Close()

				b.StopTimer()
				z3 := exec.Command("z3", "-in")
				z3.Stdin = strings.NewReader(script)
				start := time.Now()
				if err := z3.Run(); err != nil {
					b.Fatal(err)
				}
				bare += time.Since(start)
				b.StartTimer()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(bare), "x-bare-z3")
		})
	}
}
