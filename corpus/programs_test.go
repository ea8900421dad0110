package corpus_test

import (
	"encoding/csv"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

var allPrograms = flag.Bool("programs", false, "verify every program of programs/verdicts.tsv, and not only a few")

// program is a row of the table.
type program struct {
	path, depth string
	faulty      bool
	verdict     verify.Verdict
}

func readPrograms(t *testing.T) (programs []program) {
	t.Helper()
	text, err := os.ReadFile("programs/verdicts.tsv")
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(text)))
	reader.Comma, reader.Comment = '\t', '#'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		programs = append(programs, program{path: row[0], faulty: row[1] == "fault", verdict: verify.Verdict(row[2]), depth: row[3]})
	}
	return programs
}

func TestTheTableListsEveryProgram(t *testing.T) {
	files, _ := filepath.Glob("programs/*/*.rs")
	var listed []string
	for _, p := range readPrograms(t) {
		listed = append(listed, filepath.Join("programs", p.path))
	}
	if slices.Sort(listed); len(files) == 0 || !slices.Equal(files, listed) {
		t.Errorf("%d files, but %d rows", len(files), len(listed))
	}
}

func TestEverySpecHasEightPrograms(t *testing.T) {
	specs, err := corpus.Specs(corpus.Protocols)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range specs {
		if files, _ := filepath.Glob("programs/" + strings.TrimSuffix(spec.File, ".speckdl") + "/*.rs"); len(files) < 8 {
			t.Errorf("%s has %d", spec.Name, len(files))
		}
	}
}

func TestProgramsKeepTheirVerdicts(t *testing.T) {
	specs, err := corpus.Specs(corpus.Protocols)
	if err != nil {
		t.Fatal(err)
	}
	specks := map[string]*ir.Speck{}
	for _, spec := range specs {
		specks[strings.TrimSuffix(spec.File, ".speckdl")] = spec.Speck
	}
	programs := readPrograms(t)
	if !*allPrograms {
		programs = slices.DeleteFunc(programs, func(p program) bool { return p.verdict == verify.Unknown })
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(programs), func(i, j int) { programs[i], programs[j] = programs[j], programs[i] })
		programs = programs[:12]
	}
	for _, p := range programs {
		t.Run(p.path, func(t *testing.T) {
			result := judge(t, specks[filepath.Dir(p.path)], p)
			got := p
			if got.verdict, got.depth = result.Verdict, "0"; result.Verdict == verify.Counterexample {
				got.depth = strconv.Itoa(result.Depth)
			}
			// An unknown one may come to be decided, but only as its origin says.
			decided := p.verdict == verify.Unknown && got.verdict == map[bool]verify.Verdict{false: verify.Proved, true: verify.Counterexample}[p.faulty]
			if decided {
				t.Logf("it is now %s at depth %s: update the table", got.verdict, got.depth)
			} else if got != p {
				t.Errorf("%s at depth %s, want %s at %s: %s", got.verdict, got.depth, p.verdict, p.depth, result.Reason)
			}
		})
	}
}

func judge(t *testing.T, speck *ir.Speck, p program) verify.Result {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("programs", p.path))
	if err != nil {
		t.Fatal(err)
	}
	file, err := rust.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	options := verify.Options{Profile: rust.Both}
	if p.verdict != verify.Unknown {
		options.Timeout = 5 * time.Minute // so that a busy machine does not decide
	}
	verifier, err := verify.New(speck, options)
	if err != nil {
		t.Fatal(err)
	}
	defer verifier.Close()
	result, err := verifier.Judge(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	return result
}
