package benchmarks

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/corpus"
)

func BenchmarkVerifyFiles(b *testing.B) {
	const files = 300
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			var ours, original, rustc time.Duration
			for draw := range specsPerShape {
				w := newWorkload(b, s.size, draw, files)
				ours += w.timeForAFile(b, "--no-compile")
				original += processPerObligation(b, w)
				rustc += compileAndRun(b, w)
			}
			report(b, map[string]float64{
				"ms/file": milliseconds(ours / specsPerShape), "baseline-ms/file": milliseconds(original / specsPerShape),
				"x-baseline": ratio(original, ours), "x-rustc": ratio(rustc, ours),
			})
		})
	}
}

// timeForAFile verifies a workload on one core.
func (w workload) timeForAFile(b *testing.B, flags ...string) time.Duration {
	return measure(b, "", onOneCore(lagrangia(b, append(w.verifyArguments("1"), flags...)...)...)...).elapsed / time.Duration(len(w.paths))
}

func BenchmarkVerifyCompiled(b *testing.B) {
	const files = 2000
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			w := newWorkload(b, s.size, 0, files)
			ours := w.timeForAFile(b)
			report(b, map[string]float64{"ms/file": milliseconds(ours), "x-baseline": ratio(processPerObligation(b, w), ours)})
		})
	}
}

// BenchmarkVerifyUnrelated takes the corpus's programs for the scalar specs, which were written apart from one another.
func BenchmarkVerifyUnrelated(b *testing.B) {
	var ours, original time.Duration
	var ratios []float64
	specs := must[[]corpus.Spec](b)(corpus.Specs(corpus.Scalar))
	for _, spec := range specs {
		w := workloadOf(b, spec.Speck)
		w.paths = must[[]string](b)(filepath.Glob("../../corpus/programs/" + strings.TrimSuffix(spec.File, ".speckdl") + "/*.rs"))
		took, baseline := w.timeForAFile(b, "--no-compile"), processPerObligation(b, w)
		ours, original, ratios = ours+took, original+baseline, append(ratios, ratio(baseline, took))
	}
	slices.Sort(ratios)
	report(b, map[string]float64{
		"ms/file": milliseconds(ours) / float64(len(specs)), "x-baseline": ratio(original, ours), "median-x-baseline": ratios[len(ratios)/2],
	})
}

func BenchmarkOneSmallFile(b *testing.B) {
	const repeats = 15
	const smallQuery = "(declare-const x Int)(assert (> x 0))(check-sat)"
	for _, kind := range []string{"reference", "mutant"} {
		b.Run(kind, func(b *testing.B) {
			var ours, bare []time.Duration
			for draw := range repeats {
				w := newWorkload(b, shapes[0].size, draw, 1)
				if kind == "reference" {
					w.paths = []string{w.referencePath}
				}
				ours = append(ours, measure(b, "", lagrangia(b, w.verifyArguments("2")...)...).elapsed)
				bare = append(bare, measure(b, smallQuery, "z3", "-in").elapsed)
			}
			slices.Sort(ours)
			slices.Sort(bare)
			report(b, map[string]float64{
				"median-ms": milliseconds(ours[repeats/2]), "worst-ms": milliseconds(ours[repeats-1]),
				"z3-ms": milliseconds(bare[repeats/2]), "x-z3": ratio(ours[repeats/2], bare[repeats/2]),
			})
		})
	}
}
