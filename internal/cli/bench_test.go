package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func benchmarkCommand(b *testing.B, name string, args func() []string) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			var stderr strings.Builder
			if Main(args(), io.Discard, &stderr) == ExitFault {
				b.Fatal(&stderr)
			}
		}
	})
}

func fixed(args ...string) func() []string { return func() []string { return args } }

func writeBenchmarkFile(b *testing.B, name, content string) string {
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// BenchmarkSpecCommands times whole commands, in one process, on a spec and on one ten times its size.
func BenchmarkSpecCommands(b *testing.B) {
	for _, actions := range []int{10, 100} {
		var state, members strings.Builder
		for i := range actions {
			fmt.Fprintf(&state, "n%d: Nat\n", i)
			fmt.Fprintf(&members, "action Add%[1]d(by: Nat) {\nrequire by <= 9 - n%[1]d\nn%[1]d := n%[1]d + by\n}\ninvariant Cap%[1]d {\nn%[1]d <= 9\n}\n", i)
		}
		spec := writeBenchmarkFile(b, "wide.speckdl", "speck Wide {\nstate {\n"+state.String()+"}\n"+members.String()+"}\n")
		var reference strings.Builder
		Main([]string{"emit", spec}, &reference, io.Discard)
		file := writeBenchmarkFile(b, "wide.rs", reference.String())
		benchmarkCommand(b, fmt.Sprintf("emit/actions=%d", actions), fixed("emit", spec))
		benchmarkCommand(b, fmt.Sprintf("check/actions=%d", actions), fixed("check", spec))
		benchmarkCommand(b, fmt.Sprintf("verify/actions=%d", actions), fixed("verify", spec, file))
	}
}

// BenchmarkRunCommands times the commands on run folders. Their results are those of one real spec under many indices.
func BenchmarkRunCommands(b *testing.B) {
	seed := filepath.Join(b.TempDir(), "seed")
	if Main([]string{"falsify", "--corpus", "none", "--specs", "1", "--trials", "2", "--shard", "0/2", "--out", seed}, io.Discard, io.Discard) != ExitOK {
		b.Fatal("the seed run failed")
	}
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(seed, name))
		if err != nil {
			b.Fatal(err)
		}
		return string(data)
	}
	for _, specs := range []int{100, 1000} {
		var shards []string
		for shard := range 2 {
			var journal strings.Builder
			for index := shard; index < specs; index += 2 {
				journal.WriteString(strings.Replace(read("specs.jsonl"), `"index":0`, fmt.Sprintf(`"index":%d`, index), 1))
			}
			plan := strings.NewReplacer(`"generated": 1`, fmt.Sprintf(`"generated": %d`, specs), "0/2", fmt.Sprintf("%d/2", shard)).Replace(read("run.json"))
			dir := filepath.Dir(writeBenchmarkFile(b, "run.json", plan))
			for name, content := range map[string]string{"specs.jsonl": journal.String(), "finished.json": fmt.Sprintf(`{"specs":%d}`, specs/2)} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
					b.Fatal(err)
				}
			}
			shards = append(shards, dir)
		}
		benchmarkCommand(b, fmt.Sprintf("merge/specs=%d", specs), func() []string { return []string{"merge", shards[0], shards[1], "--out", b.TempDir()} })
		benchmarkCommand(b, fmt.Sprintf("report/specs=%d", specs/2), fixed("report", shards[0]))
		benchmarkCommand(b, fmt.Sprintf("report-html/specs=%d", specs/2), fixed("report", shards[0], "--format", "html"))
		benchmarkCommand(b, fmt.Sprintf("compare/specs=%d", specs/2), fixed("compare", shards[0], shards[1]))
	}
}
