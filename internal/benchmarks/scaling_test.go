package benchmarks

import (
	"strconv"
	"testing"

	"github.com/lagrangia/lagrangia/generators"
)

// BenchmarkTenfold reports how time and memory grow when an input grows ten times.
func BenchmarkTenfold(b *testing.B) {
	withActions := func(b *testing.B, n int) workload { return newWorkload(b, generators.SpecSize{Actions: n}, 0, 0) }
	for _, c := range []struct {
		name      string
		small     int
		arguments func(b *testing.B, n int) []string
	}{
		{"verify-actions", 30, func(b *testing.B, n int) []string {
			w := withActions(b, n)
			return []string{"verify", "--json", w.specPath, w.referencePath}
		}},
		{"check-actions", 30, func(b *testing.B, n int) []string { return []string{"check", "--json", withActions(b, n).specPath} }},
		{"reduce-actions", 6, func(b *testing.B, n int) []string { return []string{"reduce", "--json", withActions(b, n).specPath} }},
		{"verify-files", 500, func(b *testing.B, n int) []string { return newWorkload(b, shapes[1].size, 0, n).verifyArguments("2") }},
		{"falsify-specs", 20, func(_ *testing.B, n int) []string {
			return []string{"falsify", "--json", "--seed", "880001", "--corpus", "none", "--trials", "2", "--specs", strconv.Itoa(n)}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			small := measure(b, "", lagrangia(b, c.arguments(b, c.small)...)...)
			large := measure(b, "", lagrangia(b, c.arguments(b, 10*c.small)...)...)
			report(b, map[string]float64{
				"large-s": large.elapsed.Seconds(), "large-MB": float64(large.memory) / 1024,
				"x-time": ratio(large.elapsed, small.elapsed), "x-memory": float64(large.memory) / float64(small.memory),
			})
		})
	}
}
