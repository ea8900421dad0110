package oracle_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/internal/rustc"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// outside gives the path of material that is no part of the project, or skips the test.
func outside(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("..", "..", "..", "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is not here", path)
	}
	return path
}

func rowsOf(t *testing.T, suite string) (rows [][]string) {
	t.Helper()
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(suite, "expected.tsv")))(t))) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows[1:]
}

var production = flag.Bool("production", false, "test every candidate of the production suite, which takes a minute")

func TestTestingFindsEveryBugOfTheProductionSuite(t *testing.T) {
	if !*production {
		t.Skip("needs -production")
	}
	suite := outside(t, "production-suite")
	for _, row := range rowsOf(t, suite) {
		t.Run(row[0]+"/"+row[1], func(t *testing.T) {
			folder := filepath.Join(suite, row[0])
			speck := must(speckdl.Load(filepath.Join(folder, "spec.speckdl")))(t)[0]
			c := oracle.Case{Source: must(rustc.Load(t.Context(), filepath.Join(folder, row[1])))(t), Profile: rust.Both}
			c.File = parseRust(t, c.Source.Text)
			for _, option := range strings.Split(row[3], "--")[1:] {
				switch name, value, _ := strings.Cut(strings.TrimSpace(option), " "); name {
				case "new":
					c.Binding.New = strings.Trim(value, "'")
				case "hide":
					c.Binding.Hide = append(c.Binding.Hide, value)
				case "adapter":
					c.Binding.Adapter = string(must(os.ReadFile(filepath.Join(folder, value)))(t))
				}
			}
			j := must(compiled.Test(t.Context(), speck, []oracle.Case{c}, oracle.Search{Calls: oracle.ThoroughCalls}))(t)[0]
			t.Logf("%s at depth %d, labelled %s; %d calls", j.Verdict, j.Depth, row[5], j.Calls)
			if shortest, _ := strconv.Atoi(row[5]); j.Survived != (row[4] == "PROVED") || j.Depth < shortest {
				t.Errorf("%s at depth %d (%s), want %s at depth %s", j.Verdict, j.Depth, j.Reason, row[4], row[5])
			}
		})
	}
}

func TestJudgeMatchesTheLabelledSuite(t *testing.T) {
	suite := outside(t, "conformance-suite")
	bySpec := map[string][][]string{}
	for _, row := range rowsOf(t, suite) {
		bySpec[row[0]] = append(bySpec[row[0]], row)
	}
	for name, all := range bySpec {
		t.Run(name, func(t *testing.T) {
			speck := must(speckdl.Load(filepath.Join(suite, name, "spec.speckdl")))(t)[0]
			var files []*rust.File
			var rows [][]string
			for _, row := range all {
				if file, err := rust.Parse(must(os.ReadFile(filepath.Join(suite, name, row[1])))(t)); err == nil {
					files, rows = append(files, file), append(rows, row)
				}
			}
			for i, j := range must(compiled.Judge(t.Context(), speck, files, oracle.Search{}))(t) {
				verdict := j.Verdict
				if j.Survived {
					verdict = verify.Proved
				}
				row := rows[i]
				if shortest, _ := strconv.Atoi(row[4]); string(verdict) != row[3] || j.Depth < shortest {
					t.Errorf("%s: %s at depth %d (%s), want %s at depth %s", row[1], verdict, j.Depth, j.Reason, row[3], row[4])
				}
			}
		})
	}
}

func TestReferencesOfPublicSpecsConform(t *testing.T) {
	for _, path := range must(filepath.Glob(filepath.Join(outside(t, "speckdl/examples"), "*.speck*")))(t) {
		for _, speck := range must(speckdl.Load(path))(t) {
			t.Run(speck.Name, func(t *testing.T) {
				reference, err := emit.Reference(speck)
				if pseudocode := new(emit.Error); errors.As(err, &pseudocode) || len(speck.Actions) == 0 {
					t.Skipf("not executable: %v", err)
				}
				j := must(compiled.Judge(t.Context(), speck, []*rust.File{must(reference, err)(t)}, quick))(t)[0]
				if !j.Survived {
					t.Errorf("%s (%s) %s %+v\n%s", j.Verdict, j.Cause, j.Reason, j.Trace, reference.Source())
				}
			})
		}
	}
}
