package structure

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lagrangia/lagrangia/corpus/evidence/internal/workload"
)

// BenchmarkSimilar sets the index beside a scan that has every tree decoded and makes the same bounded comparison.
func BenchmarkSimilar(b *testing.B) {
	const radius, queryCount = 2, 200
	load := workload.New(b)
	var queries []Encoding
	for file := range load.Mutants(queryCount, rand.NewPCG(2, 2)) {
		queries = append(queries, Of(file, nil).Encoding)
	}
	var index Index
	var trees []tree
	seen := map[Hash]bool{}
	for file := range load.Mutants(1<<30, rand.NewPCG(1, 1)) {
		form := Of(file, nil)
		if seen[form.Hash] {
			continue
		}
		t, _ := index.decode(form.Encoding)
		index.add(form.Hash, t)
		if seen[form.Hash], trees = true, append(trees, t); len(trees) != 10_000 && len(trees) != 100_000 {
			continue
		}
		b.Run(fmt.Sprintf("index/%d", len(trees)), func(b *testing.B) {
			found := 0
			workload.Measure(b, func(i int) {
				neighbours, _ := index.Within(queries[i%queryCount], radius)
				found += len(neighbours)
			})
			b.ReportMetric(float64(found)/float64(b.N), "found/op")
		})
		b.Run(fmt.Sprintf("scan/%d", len(trees)), func(b *testing.B) {
			workload.Measure(b, func(i int) {
				query, _ := index.decode(queries[i%queryCount])
				for _, other := range trees {
					_, _ = within(query, other, radius)
				}
			})
		})
		if len(trees) == 100_000 {
			return
		}
	}
}
