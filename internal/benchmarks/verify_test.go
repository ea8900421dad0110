package benchmarks

import (
	"bytes"
	"fmt"
	"os"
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

// BenchmarkVerifyCrate takes the example crate, alone and with modules of 100 lines that no action reaches.
func BenchmarkVerifyCrate(b *testing.B) {
	for _, modules := range []int{0, 500} {
		b.Run(fmt.Sprint(modules, "-modules"), func(b *testing.B) {
			crate := b.TempDir()
			if err := os.CopyFS(crate, os.DirFS("../../examples/inventory")); err != nil {
				b.Fatal(err)
			}
			source := filepath.Join(crate, "src")
			root := string(must[[]byte](b)(os.ReadFile(filepath.Join(source, "lib.rs"))))
			for m := range modules {
				var module strings.Builder
				for f := range 20 {
					fmt.Fprintf(&module, "pub fn mix%d(x: u64) -> u64 {\n    let y = x.rotate_left(%[1]d);\n    y ^ %d\n}\n\n", f, m)
				}
				write(b, source, fmt.Sprint("extra", m, ".rs"), module.String())
				root += fmt.Sprintf("pub mod extra%d;\n", m)
			}
			write(b, source, "lib.rs", root)
			run := measure(b, "", lagrangia(b, "verify", filepath.Join(crate, "stock.speckdl"), crate, "--new", "Stock::with_capacity(500)")...)
			if !bytes.Contains(run.output, []byte("PROVED")) {
				b.Fatalf("%s", run.output)
			}
			report(b, map[string]float64{"s": run.elapsed.Seconds()})
		})
	}
}
