package benchmarks

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
)

// counters is a spec of so many counters, and one action that adds to each.
func counters(b *testing.B, n int) workload {
	var state, effects strings.Builder
	for i := range n {
		fmt.Fprintf(&state, "c%d: Nat\n", i)
		fmt.Fprintf(&effects, "c%d := c%[1]d + 1\n", i)
	}
	text := fmt.Sprintf("speck Counters {\nstate {\n%s}\ninvariant Capped { c0 <= 100 }\naction Tick {\nrequire c0 < 100\n%s}\n}\n", &state, &effects)
	return workloadOf(b, must[[]*ir.Speck](b)(speckdl.Parse("counters.speckdl", []byte(text)))[0])
}

// BenchmarkTenfold reports how time and memory grow when an input grows ten times.
func BenchmarkTenfold(b *testing.B) {
	withActions := func(b *testing.B, n int) workload { return newWorkload(b, generators.SpecSize{Actions: n}, 0, 0) }
	for _, c := range []struct {
		name      string
		small     int
		arguments func(b *testing.B, n int) []string
	}{
		{"verify-variables", 20, func(b *testing.B, n int) []string {
			w := counters(b, n)
			return []string{"verify", "--json", w.specPath, w.referencePath}
		}},
		{"check-variables", 20, func(b *testing.B, n int) []string { return []string{"check", "--json", counters(b, n).specPath} }},
		{"falsify-variables", 5, func(b *testing.B, n int) []string {
			return []string{"falsify", "--json", "--trials", "2", counters(b, n).specPath}
		}},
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
			small := measureWithMemory(b, lagrangia(b, c.arguments(b, c.small)...)...)
			large := measureWithMemory(b, lagrangia(b, c.arguments(b, 10*c.small)...)...)
			report(b, map[string]float64{
				"large-s": large.elapsed.Seconds(), "large-MB": float64(large.memory) / 1024,
				"x-time": ratio(large.elapsed, small.elapsed), "x-memory": float64(large.memory) / float64(small.memory),
			})
		})
	}
}
