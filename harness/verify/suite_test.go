package verify_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

const outside = "../../../shared"

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// labelledRows reads the table of a folder of cases, and skips the test where there is none.
func labelledRows(t *testing.T, folder string) [][]string {
	table, err := os.Open(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Skip("these cases are not beside the project")
	}
	defer table.Close()
	reader := csv.NewReader(table)
	reader.Comma, reader.LazyQuotes = '\t', true
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func TestTheConformanceSuite(t *testing.T) {
	folder := filepath.Join(outside, "conformance-suite")
	for _, row := range labelledRows(t, folder) {
		spec, name, tier, verdict, depth := row[0], row[1], row[2], verify.Verdict(row[3]), row[4]
		t.Run(spec+"/"+name, func(t *testing.T) {
			got := verify.Result{Verdict: verify.Invalid}
			if file, err := rust.Parse(read(t, folder, spec, name)); err == nil {
				v := newVerifier(t, parseSpeck(t, read(t, folder, spec, "spec.speckdl")), patient)
				if got, err = v.Judge(t.Context(), file); err != nil {
					t.Fatal(err)
				}
			}
			if tier == "exotic" && got.Verdict == verify.Unknown {
				return
			}
			if got.Verdict != verdict || got.UpperBound || verdict == verify.Counterexample && strconv.Itoa(got.Depth) != depth {
				t.Errorf("got %s (%s), want %s %s", summary(got), got.Reason, verdict, depth)
			}
		})
	}
}

func TestThePublicExamples(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(outside, "speckdl", "examples", "*.speck*"))
	if len(paths) == 0 {
		t.Skip("the public examples are not beside the project")
	}
	suspected := map[string]int{"RollbackSafety": 2, "PaxosSafety": 2, "SingleLeaderPerTerm": 4}
	properties, decided := 0, 0
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			specks, err := speckdl.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			report, err := verify.Check(t.Context(), specks[0], verify.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, p := range report.Properties {
				if depth, ok := suspected[p.Name]; ok && (p.Verdict != verify.Counterexample || p.Depth != depth) {
					t.Errorf("%s is %s at depth %d, want a counterexample of %d calls", p.Name, p.Verdict, p.Depth, depth)
				}
			}
			reference, err := emit.ReferenceFor(specks[0], rust.Both)
			if err != nil || len(specks[0].Actions) == 0 {
				t.Log("not executable: ", err)
				return
			}
			for _, p := range report.Properties {
				if properties++; p.Verdict != verify.Unknown {
					decided++
				}
			}
			if got, err := newVerifier(t, specks[0], patientInBoth).Judge(t.Context(), reference); err != nil || got.Verdict != verify.Proved {
				t.Errorf("the reference is %s (%s), %v", summary(got), got.Reason, err)
			}
		})
	}
	if t.Logf("%d of %d properties of executable specs are decided", decided, properties); decided*10 < properties*9 {
		t.Error("that is under 90%")
	}
}
