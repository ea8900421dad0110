package falsify

import (
	"testing"

	"github.com/lagrangia/lagrangia/harness"
)

// BenchmarkEvaluation is the cold cost of a trial's evaluation under each search, on one worker, with all else that a run does.
func BenchmarkEvaluation(b *testing.B) {
	for _, formula := range []harness.Formula{harness.Classic(), harness.Repaired()} {
		for _, search := range (Settings{}).searchNames() {
			b.Run(formula.Name+"/"+search, func(b *testing.B) {
				settings := generated(2002, 5, TrialsPerSpec)
				settings.Functional, settings.Search = formula, search
				evaluations, considered := 0, 0
				for b.Loop() {
					report := summary(b, settings, Options{Jobs: 1})
					considered += report.Considered
					for _, trial := range report.Trials {
						evaluations += trial.Evaluations
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(evaluations), "µs/evaluation")
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(considered), "µs/candidate")
			})
		}
	}
}

// BenchmarkDefaultRun is what "make run" does.
func BenchmarkDefaultRun(b *testing.B) {
	for b.Loop() {
		_, err := Run(b.Context(), DefaultSettings(), Options{})
		must(b, err)
	}
}
