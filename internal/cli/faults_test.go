package cli

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/internal/lists"
)

// TestLabelledFaults runs inputs that once went wrong. They are no part of the project, so it skips where they are absent.
func TestLabelledFaults(t *testing.T) {
	const suite = "../../../shared/faults"
	table, err := os.ReadFile(filepath.Join(suite, "expected.tsv"))
	if err != nil {
		t.Skip(err)
	}
	for line := range strings.Lines(string(table)) {
		row := strings.Split(line, "\t")
		name, topic, flags, verdicts, depth, why := row[0], row[1], row[2], strings.Split(row[3], "|"), row[4], row[5]
		if !slices.Contains([]string{"verdict", "rust", "prover"}, topic) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			args := []string{"check", filepath.Join(suite, name, "spec.speckdl")}
			candidate := filepath.Join(suite, name, "candidate.rs")
			if _, err := os.Stat(candidate); err == nil {
				args = []string{"verify", args[1], candidate}
			}
			if flags != "-" {
				args = append(args, strings.Fields(flags)...)
			}
			if strings.Contains(why, "--cross-check") {
				args = append(args, "--cross-check")
			}
			var output strings.Builder
			code := Main(append(args, "--json"), &output, io.Discard)
			rows := verdictsIn(t, output.String())
			holds := func(v labelled) bool {
				want, err := strconv.Atoi(depth)
				return slices.Contains(verdicts, v.Verdict) && (err != nil || v.Verdict == "UNKNOWN" || v.Depth == want || v.UpperBound && v.Depth > want)
			}
			// A row for check speaks of one property: that which it names, or else any.
			if named := lists.Filter(rows, func(v labelled) bool { return v.Name != "" && strings.Contains(why, v.Name+" ") }); len(named) > 0 {
				rows = named
			}
			if !slices.ContainsFunc(rows, holds) || slices.Contains(args, "--cross-check") && code != ExitOK {
				t.Errorf("got %+v and exit code %d, want %s at depth %s: %s", rows, code, verdicts, depth, why)
			}
		})
	}
}

type labelled struct {
	Name, Verdict, Reason string
	Depth                 int
	UpperBound            bool `json:"upper_bound"`
}

func verdictsIn(t *testing.T, output string) []labelled {
	t.Helper()
	var answer struct {
		Results []labelled
		Specks  []struct{ Properties []labelled }
	}
	if err := json.Unmarshal([]byte(output), &answer); err != nil {
		t.Fatal(err)
	}
	for _, speck := range answer.Specks {
		answer.Results = append(answer.Results, speck.Properties...)
	}
	return answer.Results
}
