package reports

import (
	"context"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/runs"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 100) }

const fixture = "../internal/runs/testdata/format1"

func recordedRun(t testing.TB) runs.Summary {
	t.Helper()
	run, err := runs.Read(fixture)
	if err != nil {
		t.Fatal(err)
	}
	return run.Summary()
}

// freshRun is a real run of today's protocol, with a study and steps.
var freshRun = sync.OnceValues(func() (falsify.Report, error) {
	settings := falsify.DefaultSettings()
	settings.Corpus, settings.Generated, settings.Trials = falsify.NoCorpus, 1, 2
	settings.Search, settings.Sweep, settings.LogSteps = "descent", true, true
	return falsify.Run(context.Background(), settings, falsify.Options{})
})

// bothRuns gives a run of each protocol, which the caller may change.
func bothRuns(t testing.TB) []runs.Summary {
	t.Helper()
	report, err := freshRun()
	if err != nil {
		t.Fatal(err)
	}
	report.PerSpec, report.Curves, report.Dominance = slices.Clone(report.PerSpec), slices.Clone(report.Curves), new(*report.Dominance)
	return []runs.Summary{Of(report), recordedRun(t)}
}

// hostile is markup, a formula or a command in each of the formats.
const hostile = "=1+1 | <script>document.title='owned'</script><img src=x> [a](http://b) ]]> \x1b[2J `c`\n# d"

// hostileRun has that text wherever a user's names and code can stand.
func hostileRun(t testing.TB) runs.Summary {
	s := bothRuns(t)[0]
	s.Functional.Name, s.Trials = hostile, slices.Clone(s.Trials)
	s.Trials[0].Spec.Name = hostile
	s.PerSpec[0].Name, s.Command, s.Curves[0].Spec, s.Dominance.Largest.Name = hostile, hostile, hostile, hostile
	s.LeftOut = append(s.LeftOut, falsify.LeftOutSpec{SpecInfo: falsify.SpecInfo{Name: hostile}, Reason: hostile})
	f := s.Falsifiers[0]
	f.SpecName, f.Explanation, f.Spec, f.Reference, f.Command = hostile, hostile, hostile, hostile, hostile
	f.Candidates = []falsify.Exhibit{{SourceFile: falsify.SourceFile{Path: hostile, Source: "\n" + hostile + hostile}}}
	s.Falsifiers = append(slices.Clip(s.Falsifiers), f)
	return s
}

var runFormats = map[string]func(io.Writer, runs.Summary) error{
	"terminal":   func(w io.Writer, s runs.Summary) error { return Run(s).WriteTerminal(w) },
	"markdown":   func(w io.Writer, s runs.Summary) error { return Run(s).WriteMarkdown(w) },
	"csv":        WriteConditionsCSV,
	"csv-specs":  WriteSpecsCSV,
	"csv-trials": WriteTrialsCSV,
	"junit":      WriteRunJUnit,
	"html":       WriteHTML,
}

func rendered(t testing.TB, format string, s runs.Summary) string {
	t.Helper()
	var out strings.Builder
	if err := runFormats[format](&out, s); err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return out.String()
}

func TestEveryFormatSaysThatARunIsUnfinished(t *testing.T) {
	for _, s := range bothRuns(t) {
		for _, s.Finished = range []bool{true, false} {
			for format := range runFormats {
				if strings.Contains(rendered(t, format, s), "unfinished") == s.Finished {
					t.Errorf("%s is wrong about a run whose Finished is %v", format, s.Finished)
				}
			}
		}
	}
}

func TestTheReportFitsATerminal(t *testing.T) {
	for _, s := range bothRuns(t) {
		for line := range strings.Lines(rendered(t, "terminal", s)) {
			if textWidth(line) > Width && !strings.HasPrefix(line, "  lagrangia ") {
				t.Errorf("too long: %s", line)
			}
		}
	}
}

func TestALongRunHidesNoSpecThatFails(t *testing.T) {
	s := bothRuns(t)[0]
	failing, passing := s.PerSpec[0], s.PerSpec[0]
	failing.Name, passing.Failed = "Latecomer", nil
	s.PerSpec = append(slices.Repeat([]falsify.SpecRow{passing}, 2*rowsShown), failing)
	for _, format := range []string{"terminal", "markdown", "html", "csv-specs"} {
		if !strings.Contains(rendered(t, format, s), failing.Name) {
			t.Errorf("%s hides it", format)
		}
	}
}

func TestTheManualNamesEveryColumnOfTheData(t *testing.T) {
	manual, err := os.ReadFile("../docs/nightly.md")
	s := bothRuns(t)[0]
	for _, write := range []func(io.Writer, runs.Summary) error{WriteTrialsCSV, WriteStepsCSV} {
		var out strings.Builder
		if err := errors.Join(err, write(&out, s)); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil || len(rows) <= len(s.Trials) {
			t.Fatalf("%d rows for %d trials: %v", len(rows), len(s.Trials), err)
		}
		for _, heading := range rows[0] {
			if !strings.Contains(string(manual), "`"+heading+"`") {
				t.Errorf("the manual does not name %s", heading)
			}
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	s := hostileRun(t)
	for format := range runFormats {
		if strings.Contains(rendered(t, format, s), "\x1b") {
			t.Errorf("%s holds an escape character", format)
		}
	}

	const escaped = `=1+1 \| &lt;script&gt;document.title='owned'&lt;/script&gt;&lt;img src=x&gt; \[a\](http:\//b) \]\]&gt; \\x1b\[2J ` + "\\`c\\`"
	for line := range strings.Lines(rendered(t, "markdown", s)) {
		isCode := strings.HasPrefix(line, "    ")
		if !isCode && strings.Count(line, "=1+1") != strings.Count(line, escaped) || strings.HasPrefix(line, "# d") {
			t.Errorf("Markdown: %s", line)
		}
	}

	rows, err := csv.NewReader(strings.NewReader(rendered(t, "csv-specs", s))).ReadAll()
	if err != nil || rows[1][1] != "'"+Printable(hostile) {
		t.Errorf("CSV: %v, %q", err, rows)
	}

	var suites struct {
		Details []string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal([]byte(rendered(t, "junit", s)), &suites); err != nil || !strings.Contains(suites.Details[0], "</script><img src=x>") {
		t.Errorf("JUnit: %v, %q", err, suites.Details)
	}
}

// FuzzRunFolder feeds the reader of run folders, and renders whatever it accepts.
func FuzzRunFolder(f *testing.F) {
	names := []string{"run.json", "specs.jsonl", "finished.json"}
	files := lists.Map(names, func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(fixture, name))
		if err != nil {
			f.Fatal(err)
		}
		return data
	})
	firstLine, _, _ := strings.Cut(string(files[1]), "\n")
	f.Add(files[0], files[1], files[2])
	f.Add(files[0], []byte(firstLine+"\n"), []byte{})
	f.Add(files[0], []byte{}, []byte{})
	f.Add([]byte(strings.Replace(string(files[0]), `"format": 1`, `"format": 2`, 1)), files[1], files[2])
	f.Add(files[0], []byte(`{"result":{"trials":[{"arm":"with-reference","curve":[{"action":-1e308},{"action":1e308}]}],`+
		`"ordering":{"right":{"action":1.7e308}},"spread":{"right":[{"action":1e300,"count":-1}]},"mutations":[{"right":1,"wrong":-1}]}}`+"\n"), []byte{})
	f.Fuzz(func(t *testing.T, plan, journal, end []byte) {
		dir := t.TempDir()
		for i, data := range [][]byte{plan, journal, end} {
			if len(data) > 0 {
				if err := os.WriteFile(filepath.Join(dir, names[i]), data, 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
		if run, err := runs.Read(dir); err == nil {
			for format := range runFormats {
				rendered(t, format, run.Summary())
			}
		}
	})
}
