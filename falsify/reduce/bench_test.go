package reduce

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// BenchmarkYardstick makes that of a fresh generated spec each time.
func BenchmarkYardstick(b *testing.B) {
	for _, size := range []generators.SpecSize{{Actions: 3}, {Actions: 12}, {Actions: 24}, {Actions: 12, Collections: true}} {
		b.Run(fmt.Sprintf("actions=%d/collections=%v", size.Actions, size.Collections), func(b *testing.B) {
			var seed, optimal, methods int
			for ; b.Loop(); seed++ {
				speck := generators.Spec(size).Example(seed)
				reference, err := emit.Reference(speck)
				if err != nil {
					b.Fatal(err)
				}
				least, err := Yardstick(b.Context(), speck, reference, harness.Lines, 1, verify.Options{})
				if err != nil {
					b.Fatal(err)
				}
				for _, m := range least.Methods {
					if methods++; m.Optimal {
						optimal++
					}
				}
			}
			b.ReportMetric(float64(optimal)/float64(methods), "optimal")
		})
	}
}

// BenchmarkRepair mends wrong mutants of the corpus's references, of one mutation or two.
func BenchmarkRepair(b *testing.B) {
	specs, err := corpus.Specs(corpus.Full)
	if err != nil {
		b.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var wrong, rewritten float64
	var lines []int
	for i := 0; b.Loop(); i++ {
		speck := specs[i%len(specs)].Speck
		reference, _ := emit.Reference(speck)
		editor, _ := generators.NewEditor(speck)
		options := DefaultOptions()
		options.Verify.Profile = rust.Dev
		repaired, err := Repair(b.Context(), speck, Start{Name: "mutant.rs", Source: []byte(editor.MutantOf(reference, 1+i%2, random).File.Source())}, options)
		if repaired.Start.Verdict != verify.Counterexample {
			continue
		}
		if wrong++; err == nil {
			lines = append(lines, repaired.ChangedLines)
		}
		if slices.ContainsFunc(repaired.Steps, func(s Step) bool { return s.Rewritten }) {
			rewritten++
		}
	}
	if slices.Sort(lines); len(lines) > 0 {
		b.ReportMetric(wrong, "wrong")
		b.ReportMetric(float64(len(lines)), "mended")
		b.ReportMetric(rewritten, "rewritten")
		b.ReportMetric(float64(lines[len(lines)/2]), "median-lines")
	}
}
