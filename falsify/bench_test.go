package falsify

import (
	"testing"

	"github.com/lagrangia/lagrangia/harness"
)

// BenchmarkConsidered is the cold cost of a candidate inside a run, on one worker, solvers included.
func BenchmarkConsidered(b *testing.B) {
	for _, formula := range []harness.Formula{harness.Classic(), harness.Repaired()} {
		b.Run(formula.Name, func(b *testing.B) {
			settings := generated(2002, 11, trialsPerSpec)
			settings.Functional = formula
			considered := 0
			for b.Loop() {
				considered += summary(b, settings, Options{Jobs: 1}).Considered
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(considered), "µs/candidate")
		})
	}
}
