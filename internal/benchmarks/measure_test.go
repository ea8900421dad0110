package benchmarks

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

var binaryFolder string

func TestMain(m *testing.M) {
	code := m.Run()
	if binaryFolder != "" {
		_ = os.RemoveAll(binaryFolder)
	}
	os.Exit(code)
}

// program builds lagrangia once, and only if a benchmark runs.
var program = sync.OnceValues(func() (path string, err error) {
	if binaryFolder, err = os.MkdirTemp("", "lagrangia-bench"); err != nil {
		return "", err
	}
	path = filepath.Join(binaryFolder, "lagrangia")
	if output, err := exec.Command("go", "build", "-o", path, "../../cmd/lagrangia").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

type measurement struct {
	elapsed time.Duration
	memory  int64 // the peak of the largest process, in KB, from measureWithMemory only
	output  []byte
}

// measure runs a command to its end. Findings and undecided answers are ordinary ends.
func measure(b *testing.B, input string, command ...string) measurement {
	b.Helper()
	var output, diagnostics bytes.Buffer
	process := exec.Command(command[0], command[1:]...)
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(input), &output, &diagnostics
	start := time.Now()
	err := process.Run()
	elapsed := time.Since(start)
	if exit, ended := errors.AsType[*exec.ExitError](err); err != nil && (!ended || exit.ExitCode() == 2) {
		b.Fatalf("%s: %v\n%s", command[0], err, &diagnostics)
	}
	return measurement{elapsed: elapsed, output: output.Bytes()}
}

// measureWithMemory goes through GNU time, since Linux counts this process's own peak toward that of its child.
func measureWithMemory(b *testing.B, command ...string) measurement {
	b.Helper()
	path := filepath.Join(b.TempDir(), "peak")
	m := measure(b, "", append([]string{"time", "--quiet", "--format", "%M", "--output", path}, command...)...)
	m.memory = must[int64](b)(strconv.ParseInt(strings.TrimSpace(string(must[[]byte](b)(os.ReadFile(path)))), 10, 64))
	return m
}

func lagrangia(b *testing.B, arguments ...string) []string {
	return append([]string{must[string](b)(program())}, arguments...)
}

func onOneCore(command ...string) []string {
	return append([]string{"taskset", "--cpu-list", "0"}, command...)
}

const baselineSample = 8

// processPerObligation is the time that the original method takes for a candidate:
// a new z3 for the constructor and one for each method. It is let off the search for
// invariants and for the shortest counterexample, which the program is not, and is given
// the reference's obligations, which are the easiest.
func processPerObligation(b *testing.B, w workload) time.Duration {
	verifier := must[*verify.Verifier](b)(verify.New(w.speck, verify.Options{Profile: rust.Dev}))
	defer verifier.Close()
	var total time.Duration
	obligations := must[[]verify.Obligation](b)(verifier.Obligations(b.Context(), must[*rust.File](b)(rust.Parse(must[[]byte](b)(os.ReadFile(w.referencePath))))))
	for range baselineSample {
		for _, o := range obligations {
			if strings.Contains(o.Name, "-goal") {
				total += measure(b, o.Script, onOneCore("z3", "-T:2", "-in")...).elapsed
			}
		}
	}
	return total / baselineSample
}

// compileAndRun is the time that rustc takes to build a candidate into a program that constructs it, with one run of that.
func compileAndRun(b *testing.B, w workload) time.Duration {
	var total time.Duration
	built := filepath.Join(b.TempDir(), "candidate")
	for _, file := range w.files[:baselineSample] {
		source := file.Source() + "fn main() { let _ = " + w.speck.MachineName() + "::new(); }"
		total += measure(b, source, onOneCore("rustc", "--edition", "2021", "-C", "overflow-checks=on", "-A", "warnings", "-o", built, "-")...).elapsed
		total += measure(b, "", onOneCore(built)...).elapsed
	}
	return total / baselineSample
}

func ratio(above, below time.Duration) float64 { return float64(above) / float64(below) }

func milliseconds(d time.Duration) float64 { return ratio(d, time.Millisecond) }

// report replaces the time of a whole benchmark, which includes its baseline, by figures of its own.
func report(b *testing.B, figures map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, figure := range figures {
		b.ReportMetric(figure, unit)
	}
}
