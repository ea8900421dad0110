package reduce

import (
	"fmt"
	"testing"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness"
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
