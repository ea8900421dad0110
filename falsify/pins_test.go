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

// TestPins holds the default run of each functional to its pinned verdicts and
// falsifiers. A change in either direction fails; a pinned FALSIFIED passes.
func TestPins(t *testing.T) {
	for _, formula := range []harness.Formula{harness.Classic(), harness.Repaired()} {
		t.Run(formula.Name, func(t *testing.T) {
			t.Parallel()
			settings := DefaultSettings()
			settings.Functional = formula
			report, err := Run(t.Context(), settings, Options{})
			must(t, err)
			found := t.TempDir()
			must(t, os.WriteFile(filepath.Join(found, "verdicts.txt"), []byte(verdictsOf(report)), 0o666))
			for _, falsifier := range report.Falsifiers {
				must(t, falsifier.Save(filepath.Join(found, string(falsifier.Condition))))
			}

			pinned := filepath.Join("..", "corpus", "pins", formula.Name)
			if *update {
				must(t, os.RemoveAll(pinned))
				must(t, os.CopyFS(pinned, os.DirFS(found)))
			}
			if diff := cmp.Diff(filesOf(t, pinned), filesOf(t, found)); diff != "" {
				t.Errorf("the findings changed (-pinned +found); to accept that, go test ./falsify -run Pins -update\n%s", diff)
			}
		})
	}
}

func verdictsOf(report Report) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n%d specs, %d left out\n", report.Command, report.Specs, len(report.LeftOut))
	for _, condition := range Conditions() {
		finding := report.Conditions[condition]
		fmt.Fprintln(&text, condition, finding.Verdict)
		for _, arm := range Arms() {
			if in, judged := finding.Arms[arm]; judged {
				fmt.Fprintln(&text, condition, arm, in.Verdict)
			}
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
