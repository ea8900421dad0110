package benchmarks

import (
	"encoding/json"
	"slices"
	"testing"
	"time"
)

func BenchmarkVerifyFiles(b *testing.B) {
	const files = 300
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			var ours, compiling, original, rustc time.Duration
			for draw := range specsPerShape {
				w := newWorkload(b, s.size, draw, files)
				ours += measure(b, "", onOneCore(lagrangia(b, append(w.verifyArguments("1"), "--no-compile")...)...)...).elapsed / files
				compiling += measure(b, "", onOneCore(lagrangia(b, w.verifyArguments("1")...)...)...).elapsed / files
				original += processPerObligation(b, w)
				rustc += compileAndRun(b, w)
			}
			report(b, map[string]float64{
				"ms/file": milliseconds(ours / specsPerShape), "baseline-ms/file": milliseconds(original / specsPerShape),
				"x-baseline": ratio(original, ours), "x-rustc": ratio(rustc, ours),
				"compiled-ms/file": milliseconds(compiling / specsPerShape), "compiled-x-baseline": ratio(original, compiling),
			})
		})
	}
}

func BenchmarkSearch(b *testing.B) {
	commands := map[string]func(w workload) []string{
		"falsify": func(w workload) []string { return []string{"falsify", "--json", "--jobs", "1", w.specPath} },
		"reduce":  func(w workload) []string { return []string{"reduce", "--json", w.specPath} },
	}
	for _, name := range []string{"falsify", "reduce"} {
		for _, s := range shapes {
			b.Run(name+"/"+s.name, func(b *testing.B) {
				var ours, original time.Duration
				considered := 0
				for draw := range specsPerShape {
					w := newWorkload(b, s.size, draw, baselineSample)
					run := measure(b, "", onOneCore(lagrangia(b, commands[name](w)...)...)...)
					var counts struct{ Considered int }
					if err := json.Unmarshal(run.output, &counts); err != nil || counts.Considered == 0 {
						b.Fatalf("no candidates were counted: %v", err)
					}
					ours, considered = ours+run.elapsed, considered+counts.Considered
					original += processPerObligation(b, w) * time.Duration(counts.Considered)
				}
				report(b, map[string]float64{
					"ms/candidate": milliseconds(ours) / float64(considered), "candidates": float64(considered) / specsPerShape,
					"x-baseline": ratio(original, ours),
				})
			})
		}
	}
}

func BenchmarkTwoJobs(b *testing.B) {
	w := newWorkload(b, shapes[1].size, 0, 3000)
	for name, arguments := range map[string]func(jobs string) []string{
		"verify":  w.verifyArguments,
		"falsify": func(jobs string) []string { return []string{"falsify", "--json", "--seed", "880001", "--jobs", jobs} },
	} {
		b.Run(name, func(b *testing.B) {
			alone := measure(b, "", onOneCore(lagrangia(b, arguments("1")...)...)...).elapsed
			one := measure(b, "", lagrangia(b, arguments("1")...)...).elapsed
			two := measure(b, "", lagrangia(b, arguments("2")...)...).elapsed
			report(b, map[string]float64{"s": two.Seconds(), "x-one-job": ratio(one, two), "x-one-core": ratio(alone, two)})
		})
	}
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
