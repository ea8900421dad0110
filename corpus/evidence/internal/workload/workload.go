// Package workload gives the benchmarks of the evidence store their programs and their clock.
package workload

import (
	"iter"
	"math/rand/v2"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// Workload is the mutants of one reference. They all resemble each other, which is the hard case for an index.
type Workload struct {
	Speck     *ir.Speck
	reference *rust.File
	editor    *generators.Editor
}

// New takes a spec of middling size from the corpus.
func New(tb testing.TB) Workload {
	specs, err := corpus.Specs(corpus.Scalar)
	if err != nil {
		tb.Fatal(err)
	}
	w := Workload{Speck: specs[slices.IndexFunc(specs, func(s corpus.Spec) bool { return s.File == "sim_card.speckdl" })].Speck}
	if w.reference, err = emit.Reference(w.Speck); err != nil {
		tb.Fatal(err)
	}
	if w.editor, err = generators.NewEditor(w.Speck); err != nil {
		tb.Fatal(err)
	}
	return w
}

// Mutants yields so many random mutants, not all distinct.
func (w Workload) Mutants(count int, source rand.Source) iter.Seq[*rust.File] {
	return func(yield func(*rust.File) bool) {
		random := rand.New(source)
		for range count {
			if !yield(w.editor.Mutant(w.reference, random).File) {
				return
			}
		}
	}
}

// Measure runs a benchmark's loop, and reports CPU time too, which other programs disturb less than they do the clock.
func Measure(b *testing.B, operation func(i int)) {
	runtime.GC()
	start := cpuTime()
	for i := 0; b.Loop(); i++ {
		operation(i)
	}
	b.ReportMetric(float64(cpuTime()-start)/float64(b.N), "cpu-ns/op")
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
