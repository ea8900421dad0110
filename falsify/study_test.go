package falsify

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func readStudy(t *testing.T, text string) (Settings, error) {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "gauge.speckdl"), []byte(gaugeSpec), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "study.toml"), []byte(text), 0o666))
	settings := DefaultSettings()
	if err := settings.ReadStudy(filepath.Join(dir, "study.toml")); err != nil {
		return settings, err
	}
	return settings, settings.Validate()
}

func TestACellOfAStudyIsTheRunOfItsOwn(t *testing.T) {
	t.Parallel()
	settings, err := readStudy(t, "\ufefffiles = ['gauge.speckdl']\r\nseeds = [4, 5]\r\ntrials = 5\r\narms = 'without-reference'\r\n"+
		"only = ['selection']\r\nfunctional = ['classic', 'repaired']\r\nmoves = 'all'\r\nsearch = ['descent', 'restart']\r\n")
	must(t, err)
	var results []SpecResult
	must(t, Stream(t.Context(), settings, Options{}, settings.Indices(), func(r SpecResult) error { results = append(results, r); return nil }))
	report := Summarize(settings, results)
	if len(report.Cells) != 4 || len(report.Comparisons) != 4 || len(report.Trials) != 40 ||
		!strings.HasPrefix(report.Answer, "The factor that mattered most is functional: winners are best with repaired") ||
		!slices.ContainsFunc(report.Notes, func(note string) bool { return strings.Contains(note, "answer key") }) {
		t.Errorf("%s\n%+v\n%+v\n%q", report.Answer, report.Cells, report.Comparisons, report.Notes)
	}

	must(t, settings.Set("functional", "repaired"))
	must(t, settings.Set("search", "restart"))
	if got := settings.Command(); !strings.HasSuffix(got, "study.toml --seed 1 --functional repaired --search restart") {
		t.Errorf("the command is %s", got)
	}
	alone, err := Examine(t.Context(), settings, Options{}, 0)
	must(t, err)
	for i := range alone.Trials {
		alone.Trials[i].Curve = nil // only a first cell keeps them
	}
	if diff := cmp.Diff(results[0].Cells[2], alone.Measurement); diff != "" {
		t.Error(diff)
	}
	paired := Pair(results, []SpecResult{alone})
	if want := report.Cells[3].Proved.Estimate - report.Cells[0].Proved.Estimate; len(paired) != 1 || paired[0].N != 10 || paired[0].Proved.Estimate != want {
		t.Errorf("paired with the first cell: %+v, want a gain of %v", paired, want)
	}
}

func TestBadStudiesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"serch = 'scan'":             `not "serch"`,
		"search = ['scan', 'luck']":  `not "luck"`,
		"search = []":                "the list is empty",
		"trials = [1, 2]":            "no factor",
		"weights = [1, 100, 0.1]":    "want text in quotes",
		"functional = 'lines +'":     "want classic",
		"sweep = true":               "a study of its own",
		"files = ['absent.speckdl']": "absent.speckdl",
		"search = scan":              "line 1",
	} {
		if _, err := readStudy(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAnEmptyStudyIsRefused(t *testing.T) {
	settings := DefaultSettings()
	if err := settings.takeStudy(SourceFile{"empty.toml", "# search = [\"scan\"]\n"}, true); err == nil {
		t.Error("it starts the default run")
	}
}

func TestTheNightlyStudyIsAdmitted(t *testing.T) {
	for part, want := range map[string]int{"generated": 36, "far": 6, "programs": 36} {
		settings := DefaultSettings()
		must(t, settings.ReadStudy("../corpus/study/"+part+".toml"))
		must(t, settings.Admit())
		if cells, _ := settings.cells(); len(cells) != want {
			t.Errorf("%s has %d cells", part, len(cells))
		}
	}
}
