package generators_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

var thorough = flag.Bool("thorough", false, "also edit the corpus, generated specs and the shared examples, which takes minutes")

// subject is a file to edit, with its spec.
type subject struct {
	name   string
	speck  *ir.Speck
	editor *generators.Editor
	file   *rust.File
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func referenceSubject(tb testing.TB, speck *ir.Speck) subject {
	tb.Helper()
	return subject{speck.Name, speck, must(generators.NewEditor(speck))(tb), must(emit.Reference(speck))(tb)}
}

func loadSubject(tb testing.TB, spec string) subject {
	tb.Helper()
	return referenceSubject(tb, must(speckdl.Load(spec))(tb)[0])
}

func kiln(tb testing.TB) subject   { tb.Helper(); return loadSubject(tb, "testdata/kiln.speckdl") }
func pantry(tb testing.TB) subject { tb.Helper(); return loadSubject(tb, "testdata/pantry.speckdl") }

func (s subject) withFile(tb testing.TB, path string) subject {
	tb.Helper()
	s.name = s.speck.Name + "-" + filepath.Base(path)
	s.file = must(rust.Parse(must(os.ReadFile(path))(tb)))(tb).Formatted()
	return s
}

// references returns the emitter's Rust for the specs that are edited.
func references(t *testing.T) []subject {
	t.Helper()
	subjects := []subject{kiln(t), pantry(t)}
	if !*thorough {
		return subjects
	}
	var specks []*ir.Speck
	for _, pattern := range []string{"../corpus/specs/*/*.speckdl", "../../shared/speckdl/examples/*.speckdl", "../../shared/conformance-suite/*/spec.speckdl"} {
		for _, path := range must(filepath.Glob(pattern))(t) {
			specks = append(specks, must(speckdl.Load(path))(t)...)
		}
	}
	for seed := range 20 {
		speck := generators.Spec(generators.SpecSize{Actions: 2 + seed%5, Collections: seed%2 == 0}).Example(seed)
		specks = append(specks, speck)
	}
	for _, speck := range specks {
		if _, err := emit.Reference(speck); err == nil { // pseudo-code has none
			subjects = append(subjects, referenceSubject(t, speck))
		}
	}
	return subjects
}

func randomFrom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func built(moves generators.Moves) []*rust.File {
	files := make([]*rust.File, moves.Len())
	for i := range files {
		files[i] = moves.At(i)
	}
	return files
}
