//go:build lean

package claim_test

import (
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/internal/claim"
	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/claim/lean"
)

func TestLeanAgreesUnderEachInterpretation(t *testing.T) {
	installation := lean.Find()
	for text, provable := range map[string]bool{
		"f(a) = f(b); injective f; a = b":     true,
		"theorem + Int = Int + theorem":       true,
		"y != 0; 0 / y + 0 % y = 0":           true,
		"-7 / 2 = -4":                         true,
		"1 / 2 * 2 = 1 @ real":                true,
		"-7 / 2 + -7 % 2 + -1 / 0 < -2 @ bv8": true,
		"f(0) = f(5) @ quot:5":                true,
		"f(0) = f(5) @ mod:5":                 false,
		"1 / 0 = 0":                           false, // true of Lean's own division
	} {
		problem, interpretations := parse(t, text)
		theorem, err := installation.State(problem, interpretations[min(1, len(interpretations)-1)], arith.Fails)
		if err != nil {
			t.Fatal(err)
		}
		if err := installation.Prove(t.Context(), theorem, installation.Automation()); (err == nil) != provable {
			t.Errorf("%v: %v", theorem, err)
		}
	}
	report := classify(t, newClassifier(t, claim.Options{All: true, Timeout: 10 * time.Minute}), "2 * x = 1")
	if got := attemptOf(report, "lean"); got.Outcome != claim.ShowedRefuted {
		t.Errorf("got %s: %s", got.Outcome, got.Detail)
	}
}

func TestLeanJudgesSuggestedTactics(t *testing.T) {
	// This tactic declares a false theorem with the kernel switched off.
	const unchecked = "run_tac Lean.withOptions (Lean.debug.skipKernelTC.set · true) <| Lean.addDecl <| .thmDecl " +
		"{ name := `claim.bad, levelParams := [], type := .const `False [], value := .const `True.intro [] }\n" +
		"exact False.elim claim.bad"
	for _, test := range []struct {
		text, tactic string
		want         claim.Outcome
		detail       string
	}{
		{"a + b = b + a", "exact Int.add_comm a b", claim.ShowedProved, ""},
		{"a + b = b + a", `{"tactic": "skip\nomega"}`, claim.ShowedProved, ""},
		{"2 = 3", "sorry", claim.Unsafe, "[sorryAx]"},
		{"2 = 3", "stop rfl", claim.Unsafe, "[sorryAx]"},
		{"2 = 2", "decide +native", claim.Unsafe, "three standard axioms"},
		{"2 = 3", "omega", claim.Undecided, "not accepted"},
		{"2 = 3", "skip\ntheorem claim : True := trivial\n#eval IO.println \"accepted\"", claim.Undecided, "not accepted"},
		{"2 = 3", unchecked, claim.Undecided, "claim.bad'"},
	} {
		t.Setenv("TACTIC", test.tactic)
		report := classify(t, newClassifier(t, claim.Options{AICommand: `printf %s "$TACTIC"`, Timeout: 10 * time.Minute}), test.text)
		got := attemptOf(report, "ai")
		if got.Outcome != test.want || !strings.Contains(got.Detail, test.detail) || (report.Result == claim.UnsafeAxiom) != (test.want == claim.Unsafe) {
			t.Errorf("%s by %s: %s, %s (%s)", test.text, test.tactic, report.Result, got.Outcome, got.Detail)
		}
	}
}
