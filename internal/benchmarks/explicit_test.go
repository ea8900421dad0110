package benchmarks

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"text/template"
)

//go:embed testdata/finite
var finiteModels embed.FS

// writeModel writes a model of testdata/finite for so many processes.
func writeModel(b *testing.B, name string, processes int) string {
	type process struct{ I, Next int }
	var data struct {
		N, Last int
		All     []process
	}
	data.N, data.Last = processes, processes-1
	for i := range processes {
		data.All = append(data.All, process{i, (i + 1) % processes})
	}
	var text bytes.Buffer
	path := filepath.Join(b.TempDir(), name)
	if err := must[*template.Template](b)(template.ParseFS(finiteModels, "testdata/finite/"+name)).Execute(&text, data); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, text.Bytes(), 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}

// peers go from a model's source to the answer, with their own advice for speed. Each prints its count of states.
var peers = []struct {
	name, suffix, script string
	safe                 *regexp.Regexp
}{
	{"spin", ".pml", `spin -a "$1" && cc -O2 -DSAFETY -DNOREDUCE -DBFS -DMEMLIM=16000 -w pan.c -o pan && ./pan -E -w24`, regexp.MustCompile(`(?s)errors: 0\n.*?([\d.e+]+) states, stored`)},
	{"rumur", ".m", `rumur --threads 1 --deadlock-detection off --output m.c "$1" && cc -O3 -march=native -mcx16 m.c -o m -lpthread && ./m | tail`, regexp.MustCompile(`(?s)No error found.*?(\d+) states`)},
}

// BenchmarkFinite times check beside Spin and Rumur on the same finite models, each on one core.
func BenchmarkFinite(b *testing.B) {
	for _, model := range []struct {
		name      string
		processes []int
	}{{"commit", []int{3, 5, 7, 8, 9}}, {"philosophers", []int{4, 8, 11, 13}}} {
		for _, n := range model.processes {
			b.Run(fmt.Sprint(model.name, "-", n), func(b *testing.B) {
				ours := measureWithMemory(b, onOneCore(lagrangia(b, "check", "--timeout", "10m", writeModel(b, model.name+".speckdl", n))...)...)
				if !bytes.Contains(ours.output, []byte("1 of 1 property proved")) {
					b.Fatalf("%s", ours.output)
				}
				figures := map[string]float64{"check-s": ours.elapsed.Seconds(), "check-MB": float64(ours.memory) / 1024}
				for _, peer := range peers {
					path := writeModel(b, model.name+peer.suffix, n)
					theirs := measureWithMemory(b, onOneCore("sh", "-c", `cd "${1%/*}" && `+peer.script, "sh", path)...)
					found := peer.safe.FindSubmatch(theirs.output)
					if found == nil {
						b.Fatalf("%s: %s", peer.name, theirs.output)
					}
					figures["states"] = must[float64](b)(strconv.ParseFloat(string(found[1]), 64))
					figures[peer.name+"-s"], figures[peer.name+"-MB"] = theirs.elapsed.Seconds(), float64(theirs.memory)/1024
				}
				report(b, figures)
			})
		}
	}
}
