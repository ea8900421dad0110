package benchmarks

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/verify"
)

var sixActions = shape{"scalar-6", generators.SpecSize{Actions: 6}}

func BenchmarkSearch(b *testing.B) {
	for _, c := range []struct {
		command []string
		shapes  []shape
	}{
		// The time includes shrinking the falsifiers, whose candidates are not counted.
		{[]string{"falsify", "--json", "--jobs", "1"}, []shape{shapes[0], sixActions, shapes[2]}},
		{[]string{"reduce", "--json"}, append([]shape{sixActions}, shapes...)},
	} {
		for _, s := range c.shapes {
			b.Run(c.command[0]+"/"+s.name, func(b *testing.B) {
				var ours, original time.Duration
				considered := 0
				for draw := range specsPerShape {
					w := newWorkload(b, s.size, draw, baselineSample)
					run := measure(b, "", onOneCore(lagrangia(b, append(c.command, w.specPath)...)...)...)
					ours, considered = ours+run.elapsed, considered+run.considered(b)
					original += processPerObligation(b, w) * time.Duration(run.considered(b))
				}
				report(b, map[string]float64{
					"ms/candidate": milliseconds(ours) / float64(considered), "candidates": float64(considered) / specsPerShape,
					"s/spec": ours.Seconds() / specsPerShape, "x-baseline": ratio(original, ours),
				})
			})
		}
	}
}

func (m measurement) considered(b *testing.B) int {
	var counts struct{ Considered int }
	if err := json.Unmarshal(m.output, &counts); err != nil || counts.Considered == 0 {
		b.Fatalf("no candidates were counted: %v", err)
	}
	return counts.Considered
}

// BenchmarkRepairFile times the command on wrong mutants, whether or not it mends them.
func BenchmarkRepairFile(b *testing.B) {
	const mutants = 8
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			var times []time.Duration
			mended := 0
			w := newWorkload(b, s.size, 0, 4*mutants)
			verifier := must[*verify.Verifier](b)(verify.New(w.speck, verify.Options{}))
			defer verifier.Close()
			for i := 0; i < len(w.files) && len(times) < mutants; i++ {
				if must[verify.Result](b)(verifier.Judge(b.Context(), w.files[i])).Verdict != verify.Counterexample {
					continue
				}
				run := measure(b, "", onOneCore(lagrangia(b, "repair", w.specPath, w.paths[i])...)...)
				if times = append(times, run.elapsed); len(run.output) > 0 { // the diff
					mended++
				}
			}
			slices.Sort(times)
			report(b, map[string]float64{
				"median-s": times[len(times)/2].Seconds(), "worst-s": times[len(times)-1].Seconds(), "mended": float64(mended) / float64(len(times)),
			})
		})
	}
}

// BenchmarkStudy sets a study of six searches beside one of the first alone: the cells share pools, walks and verdicts.
func BenchmarkStudy(b *testing.B) {
	study := func(searches string) measurement {
		text := fmt.Sprintf("seed = %d\ncorpus = 'none'\nspecs = 4\nactions = 3\ntrials = 2\nsearch = [%s]\n", firstSeed, searches)
		return measureWithMemory(b, onOneCore(lagrangia(b, "study", "--json", "--jobs", "1", write(b, b.TempDir(), "study.toml", text))...)...)
	}
	one, six := study("'restart'"), study("'restart', 'descent', 'scan', 'anneal', 'genetic', 'random'")
	report(b, map[string]float64{
		"s": six.elapsed.Seconds(), "MB": float64(six.memory) / 1024, "x-one-cell": ratio(six.elapsed, one.elapsed),
		"ms/candidate": milliseconds(six.elapsed) / float64(six.considered(b)),
	})
}

func BenchmarkGenerate(b *testing.B) {
	const specs = 10
	for _, actions := range []string{"3", "30"} {
		b.Run(actions+"-actions", func(b *testing.B) {
			run := measure(b, "", onOneCore(lagrangia(b, "generate", "--jobs", "1", "--seed", strconv.Itoa(firstSeed),
				"--specs", strconv.Itoa(specs), "--actions", actions, "--out", b.TempDir())...)...)
			report(b, map[string]float64{"ms/spec": milliseconds(run.elapsed) / specs})
		})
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
