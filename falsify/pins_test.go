package falsify

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness"
)

var update = flag.Bool("update", false, "rewrite the pinned findings")

// TestPins holds a small run of each functional to its pinned verdicts, estimates and falsifiers,
// with a subtest for each condition. A change in either direction fails; a pinned FALSIFIED passes.
func TestPins(t *testing.T) {
	t.Parallel()
	for formula, specs := range map[harness.Formula]int{harness.Classic(): 5, harness.Repaired(): 4, harness.Faults(): 2} {
		t.Run(formula.Name, func(t *testing.T) {
			t.Parallel()
			settings := generated(1, specs, TrialsPerSpec)
			settings.Functional, settings.Shape.Actions = formula, Range{2, 3}
			if formula == harness.Faults() {
				settings.Arms = []Arm{Far}
			}
			report, err := Run(t.Context(), settings, Options{})
			must(t, err)
			for _, condition := range namesOf(settings.tests()) {
				t.Run(string(condition), func(t *testing.T) {
					found, pinned := t.TempDir(), filepath.Join("..", "corpus", "pins", formula.Name, string(condition))
					must(t, os.WriteFile(filepath.Join(found, "verdicts.txt"), []byte(verdictsOf(report, condition)), 0o666))
					for _, falsifier := range where(report.Falsifiers, func(f Falsifier) bool { return f.Condition == condition }) {
						must(t, falsifier.Save(found))
					}
					if *update {
						must(t, os.RemoveAll(pinned))
						must(t, os.CopyFS(pinned, os.DirFS(found)))
					}
					if diff := cmp.Diff(filesOf(t, pinned), filesOf(t, found)); diff != "" {
						t.Errorf("the findings changed (-pinned +found); to accept that, go test ./falsify -run Pins -update\n%s", diff)
					}
				})
			}
		})
	}
}

func verdictsOf(report Report, condition Condition) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n", report.Command)
	for _, row := range where(report.AllRows(), func(row Row) bool { return row.Condition == condition }) {
		if row.Arm == "" {
			fmt.Fprintf(&text, "%s: %d of %d specs fail\n", row.Verdict, row.Failed, row.N)
		} else {
			fmt.Fprintf(&text, "%s %s: %.3f (%.3f to %.3f) in %d trials\n", row.Arm, row.Verdict, row.Estimate, row.Low, row.High, row.Trials)
		}
	}
	return text.String()
}

func filesOf(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(text)
		return err
	}))
	return files
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
