package crosscheck_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/crosscheck"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

const contradiction = `(set-logic ALL)
(set-info :status unsat)
(declare-const x Int)
(declare-const y Int)
(assert (> y 5))
(assert (> x 1))
(assert (< y 9))
(assert (< x 0))
(check-sat)
`

func check(t *testing.T, options crosscheck.Options, scripts ...string) crosscheck.Report {
	t.Helper()
	var obligations []verify.Obligation
	for _, script := range scripts {
		obligations = append(obligations, verify.Obligation{Name: "step", Script: script})
	}
	report, err := crosscheck.Check(t.Context(), obligations, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func standIn(t *testing.T, script string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "solver")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRealCVC5AndTheWorstOutcome(t *testing.T) {
	satisfiable := strings.Replace(contradiction, "(< x 0)", "(< x 3)", 1)
	report := check(t, crosscheck.Options{}, contradiction, satisfiable, "(assert undeclared)\n(check-sat)\n")
	var got []crosscheck.Outcome
	for _, result := range report.Results {
		got = append(got, result.Outcome)
	}
	want := []crosscheck.Outcome{crosscheck.Confirmed, crosscheck.BugCandidate, crosscheck.Unknown}
	if !cmp.Equal(got, want) || report.Outcome != crosscheck.BugCandidate || report.Count(crosscheck.Confirmed) != 1 {
		t.Errorf("got %+v", report)
	}
}

func TestADisagreementIsShrunk(t *testing.T) {
	report := check(t, crosscheck.Options{CVC5: standIn(t, "echo sat")}, contradiction)
	const want = "(set-logic ALL)\n(declare-const x Int)\n(assert (> x 1))\n(assert (< x 0))\n(check-sat)\n"
	if got := report.Results[0]; got.Outcome != crosscheck.BugCandidate || got.Shrunk != want {
		t.Errorf("got %+v", got)
	}
}

func TestNoAnswerConfirmsNothing(t *testing.T) {
	for _, script := range []string{"echo unknown", "echo unsat; exit 1", `echo '(error "x")' unsat`, "echo unsat; sleep 60"} {
		report := check(t, crosscheck.Options{CVC5: standIn(t, script), Timeout: 300 * time.Millisecond}, contradiction)
		if report.Outcome != crosscheck.Unknown || report.Results[0].Reason == "" {
			t.Errorf("%s: got %+v", script, report)
		}
	}
}

func TestAMissingCVC5SaysHowToInstallIt(t *testing.T) {
	_, err := crosscheck.Check(t.Context(), make([]verify.Obligation, 1), crosscheck.Options{CVC5: "no-such-solver"})
	if !errors.Is(err, sandbox.ErrNotFound) || !strings.Contains(err.Error(), crosscheck.InstallCVC5) {
		t.Errorf("got %v", err)
	}
}
