package evidence

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/lagrangia/lagrangia/corpus/evidence/internal/workload"
	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// BenchmarkStore looks up parsed files that the store holds, and merges whole stores.
// The entries are distinct mutants, which all carry the finding of the first to fail.
func BenchmarkStore(b *testing.B) {
	const queryCount = 500
	load := workload.New(b)
	judge := judgeOf(b, NewStore(), load.Speck, verify.Options{}, Policy{})
	var entries []Entry
	var queries []*rust.File
	var failure verify.Result
	seen := map[structure.Hash]bool{}
	for file := range load.Mutants(1<<30, rand.NewPCG(1, 1)) {
		if failure.Depth < 2 {
			failure = must(judge.verifier.Judge(b.Context(), file))(b)
		} else if p := judge.propose(file); !seen[p.Hash] {
			if seen[p.Hash], entries = true, append(entries, judge.entryOf(p, failure)); len(queries) < queryCount {
				queries = append(queries, parse(b, file.Source()))
			}
		}
		if len(entries) == 100_000 {
			break
		}
	}
	for _, size := range []int{10_000, 100_000} {
		before := liveBytes()
		memory, file := NewStore(), open(b, filepath.Join(b.TempDir(), "store.db"))
		record(b, memory, entries[:size]...)
		held := liveBytes() - before
		record(b, file, entries[:size]...)
		for _, kind := range []struct {
			name  string
			store *Store
		}{{"memory", memory}, {"file", file}} {
			b.Run(fmt.Sprintf("lookup/%s/%d", kind.name, size), func(b *testing.B) {
				judge.store = kind.store
				workload.Measure(b, func(i int) {
					if _, found, err := judge.Lookup(queries[i%queryCount]); !found {
						b.Fatal("not found: ", err)
					}
				})
				if kind.store == memory {
					b.ReportMetric(float64(held)/float64(size), "B/entry")
				}
			})
		}
		judge.store = nil
		b.Run(fmt.Sprintf("merge/%d", size), func(b *testing.B) {
			workload.Measure(b, func(int) { must(open(b, filepath.Join(b.TempDir(), "merged.db")).Merge(file))(b) })
		})
	}
	runtime.KeepAlive(entries)
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
