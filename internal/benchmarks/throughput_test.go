package benchmarks

import (
	"encoding/json"
	"testing"
	"time"
)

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
