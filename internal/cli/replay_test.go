package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/falsify"
)

// reportOf runs a shell command that takes --json.
func reportOf(t *testing.T, dir, command string) falsify.Report {
	t.Helper()
	shell := exec.CommandContext(t.Context(), "sh", "-c", command+" --json")
	shell.Dir = dir
	output, err := shell.Output()
	var report falsify.Report
	if err == nil {
		err = json.Unmarshal(output, &report)
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	report.Timing = falsify.Timing{}
	return report
}

// Between them these runs falsify every condition.
func TestEveryCommandShownRepeatsItsFindingAndNoOther(t *testing.T) {
	const spec = "examples/turnstile.speckdl "
	for command, want := range map[string][]falsify.Condition{
		"falsify " + spec + "--trials 1 --weights 3,2,0 --distance binary --search descent":               {falsify.Bound, falsify.Layout, falsify.Dominance},
		"falsify " + spec + "--trials 2 --arms far --only convergence --moves all --search descent":       {falsify.Convergence},
		"falsify " + spec + "--trials 1 --control size-blind --only minimality":                           {falsify.Minimality},
		"falsify " + spec + "--trials 1 --functional='-(lines - lines)' --only flatness --seeds 3,4":      {falsify.Flatness},
		"falsify " + spec + "--trials 20 --control blind --only selection --search descent":               {falsify.Selection},
		"falsify " + spec + "--trials 1 --reference examples/turnstile.rs --pool examples --edition 2018": {falsify.Layout},
		"study examples/study.toml --trials 1 --search descent --only layout,convergence":                 {falsify.Layout, falsify.Convergence},
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")); err != nil {
				t.Fatal(err)
			}
			report := reportOf(t, dir, "lagrangia "+command+" --out run")
			if diff := cmp.Diff(report, reportOf(t, dir, report.Command)); diff != "" {
				t.Errorf("%s gives another report:\n%s", report.Command, diff)
			}
			for _, f := range report.Falsifiers {
				want = slices.DeleteFunc(want, func(c falsify.Condition) bool { return c == f.Condition })
				again := reportOf(t, dir, "run/falsifiers/"+string(f.Condition)+"/replay.sh")
				if len(again.Conditions) != 1 || again.AsPublished != nil || again.Conditions[f.Condition].Verdict != falsify.Falsified || again.Command != f.Command {
					t.Errorf("%s answers: %s", f.Command, again.Answer)
				}
			}
			if len(want) > 0 {
				t.Errorf("no falsifier of %v: %s", want, report.Answer)
			}
		})
	}
}
