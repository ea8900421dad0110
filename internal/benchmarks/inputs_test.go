package benchmarks

import (
	"fmt"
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

const firstSeed = 880_001

// workload is a generated spec with its reference and distinct mutants of that, on disk.
type workload struct {
	speck         *ir.Speck
	specPath      string
	referencePath string
	files         []*rust.File
	paths         []string
}

// shape is a kind of spec, of which a benchmark draws several.
type shape struct {
	name string
	size generators.SpecSize
}

var shapes = []shape{
	{"scalar-3", generators.SpecSize{Actions: 3}},
	{"scalar-12", generators.SpecSize{Actions: 12}},
	{"collections-3", generators.SpecSize{Actions: 3, Collections: true}},
	{"collections-12", generators.SpecSize{Actions: 12, Collections: true}},
}

const specsPerShape = 3

func must[T any](b *testing.B) func(T, error) T {
	return func(value T, err error) T {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
		return value
	}
}

func write(b *testing.B, folder, name, text string) string {
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// workloadOf writes a speck and its reference, and no candidate yet.
func workloadOf(b *testing.B, speck *ir.Speck) workload {
	folder, reference := b.TempDir(), must[*rust.File](b)(emit.Reference(speck))
	return workload{speck: speck, specPath: write(b, folder, "spec.speckdl", speckdl.Print(speck)), referencePath: write(b, folder, "reference.rs", reference.Source())}
}

func newWorkload(b *testing.B, size generators.SpecSize, draw, files int) workload {
	w, folder := workloadOf(b, generators.Spec(size).Example(firstSeed+1000*draw)), b.TempDir()
	reference := must[*rust.File](b)(emit.Reference(w.speck))
	editor := must[*generators.Editor](b)(generators.NewEditor(w.speck))
	random, seen := rand.New(rand.NewPCG(firstSeed, uint64(draw))), map[rust.ID]bool{}
	for len(w.files) < files {
		if file := editor.Mutant(reference, random).File; !seen[file.ID()] {
			seen[file.ID()] = true
			w.paths = append(w.paths, write(b, folder, fmt.Sprint(len(w.files), ".rs"), file.Source()))
			w.files = append(w.files, file)
		}
	}
	return w
}

func (w workload) verifyArguments(jobs string) []string {
	return append([]string{"verify", "--json", "--jobs", jobs, w.specPath}, w.paths...)
}
