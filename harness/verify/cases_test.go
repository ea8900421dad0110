package verify_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 20) }

// eachArchive runs a subtest for each archive of a folder. The first file of an archive is a spec.
func eachArchive(t *testing.T, folder string, test func(t *testing.T, speck *ir.Speck, files []txtar.File)) {
	paths, err := filepath.Glob(filepath.Join("testdata", folder, "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no archives in %s: %v", folder, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, parseSpeck(t, archive.Files[0].Data), archive.Files[1:])
		})
	}
}

func parseSpeck(t testing.TB, source []byte) *ir.Speck {
	t.Helper()
	specks, err := speckdl.Parse("spec", source)
	if err != nil {
		t.Fatal(err)
	}
	return specks[0]
}

func parseRust(t testing.TB, source string) *rust.File {
	t.Helper()
	file, err := rust.Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func newVerifier(t testing.TB, speck *ir.Speck, options verify.Options) *verify.Verifier {
	t.Helper()
	v, err := verify.New(speck, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(v.Close)
	return v
}

func summary(r verify.Result) string {
	switch {
	case r.UpperBound:
		return fmt.Sprint(r.Verdict, " at most ", r.Depth)
	case r.Verdict == verify.Counterexample:
		return fmt.Sprint(r.Verdict, " ", r.Depth, " ", r.Cause)
	default:
		return string(r.Verdict)
	}
}

// variant applies lines of the form "old => new" to a source.
func variant(t *testing.T, source, edits string) string {
	for line := range strings.Lines(edits) {
		old, replacement, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " => ")
		if !strings.Contains(source, old) {
			t.Fatalf("the source has no %q", old)
		}
		source = strings.ReplaceAll(source, old, replacement)
	}
	return source
}

// After its spec, an archive holds a right candidate and then edits of it, each named "what: verdict depth cause".
func TestCandidates(t *testing.T) {
	eachArchive(t, "candidates", func(t *testing.T, speck *ir.Speck, files []txtar.File) {
		shared, right := newVerifier(t, speck, verify.Options{Profile: rust.Dev}), string(files[0].Data)
		files[0] = txtar.File{Name: "unedited: PROVED"}
		for _, edit := range files {
			what, want, _ := strings.Cut(edit.Name, ": ")
			file := parseRust(t, variant(t, right, string(edit.Data)))
			// The search's route first, from the tightest limit, so that it cannot lean on the full answer.
			fresh := newVerifier(t, speck, verify.Options{Profile: rust.Dev})
			limited := make([]int, 4)
			for limit := range limited {
				limited[limit], _ = fresh.Distance(t.Context(), file, limit)
			}
			for _, v := range []*verify.Verifier{shared, fresh} {
				got, err := v.Judge(t.Context(), file)
				if err != nil || summary(got) != want {
					t.Errorf("%s: got %s (%s), %v; want %s", what, summary(got), got.Reason, err, want)
				}
				for limit, distance := range limited {
					if min(distance, limit+1) != min(got.Distance(), limit+1) {
						t.Errorf("%s: distance %d within limit %d, but it is %d", what, distance, limit, got.Distance())
					}
				}
				if got.Verdict == verify.Counterexample {
					if replayed, fails := v.Replay(file, got.Trace.Calls()); !fails || replayed.Depth != got.Depth {
						t.Errorf("%s: its own counterexample replays as %s", what, summary(replayed))
					}
				}
			}
			fresh.Close()
		}
	})
}

// After its spec, an archive holds the expected rows and warnings.
func TestProperties(t *testing.T) {
	eachArchive(t, "properties", func(t *testing.T, speck *ir.Speck, files []txtar.File) {
		report, err := verify.Check(t.Context(), speck, verify.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, p := range report.Properties {
			fmt.Fprint(&got, p.Name, ": ", p.Verdict)
			if p.Trace != nil {
				fmt.Fprint(&got, " ", p.Depth)
			}
			if p.UpperBound {
				fmt.Fprint(&got, " at most")
			}
			fmt.Fprintln(&got)
		}
		for _, w := range report.Warnings {
			if w.Kind != verify.SourceWarning {
				fmt.Fprintln(&got, w.Message)
			}
		}
		if diff := cmp.Diff(string(files[0].Data), got.String()); diff != "" {
			t.Errorf("(-want +got)\n%s", diff)
		}
	})
}
