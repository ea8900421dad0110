package cli

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// untimed runs the real program and gives its JSON without the timing.
func untimed(t *testing.T, program string, args ...string) map[string]any {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = &stderr
	output, err := command.Output()
	var answer map[string]any
	if err == nil {
		err = json.Unmarshal(output, &answer)
	}
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, &stderr)
	}
	delete(answer, "timing")
	return answer
}

func TestABrokenRunEndsLikeAnUnbrokenOne(t *testing.T) {
	t.Parallel()
	experiment := []string{"falsify", "--json", "--seed", "4", "--corpus", "none", "--specs", "6", "--trials", "1", "--search", "descent", "--only", "flatness,selection", "--control", "flat"}
	started := time.Now()
	want := untimed(t, "lagrangia", append(experiment, "--jobs", "2")...)
	perSpec := time.Since(started) / 6

	t.Run("signals", func(t *testing.T) {
		dir, random := filepath.Join(t.TempDir(), "run"), rand.New(rand.NewPCG(1, 2))
		resume := slices.Concat(experiment, []string{"--out", dir, "--resume"})
		for i, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL, syscall.SIGTERM, syscall.SIGKILL} {
			var stderr bytes.Buffer
			command := exec.CommandContext(t.Context(), "lagrangia", resume...)
			command.Stderr, command.SysProcAttr = &stderr, &syscall.SysProcAttr{Setpgid: true}
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			awaitSpecs(t, dir, i)
			time.Sleep(time.Duration(random.Int64N(int64(perSpec) / 2)))
			// A terminal and a scheduler both signal the whole group.
			if err := syscall.Kill(-command.Process.Pid, signal); err != nil {
				t.Fatal(err)
			}
			// It may also have finished first, or not yet been listening.
			if _ = command.Wait(); command.ProcessState.ExitCode() > 0 && !strings.Contains(stderr.String(), "interrupted") {
				t.Errorf("after %v: %s", signal, &stderr)
			}
		}
		if diff := cmp.Diff(want, untimed(t, "lagrangia", append(resume, "--jobs", "1")...)); diff != "" {
			t.Error(diff)
		}
	})

	t.Run("full disk", func(t *testing.T) {
		// A real file system of 4 MiB, of which ballast leaves room for the plan and little more.
		const script = `cd "$0" && head -c $((4096*1021)) /dev/zero >ballast || exit
			lagrangia "$@" --out run 2>&1 >/dev/null | grep -q 'no space left on device' || { echo the disk never filled >&2; exit 1; }
			lagrangia report run | grep -q UNFINISHED || { echo it is not reported as unfinished >&2; exit 1; }
			rm ballast && lagrangia "$@" --out run --resume`
		disk := t.TempDir()
		confined := []string{"--dev-bind", "/", "/", "--size", "4194304", "--tmpfs", disk, "sh", "-c", script, disk}
		if diff := cmp.Diff(want, untimed(t, "bwrap", append(confined, experiment...)...)); diff != "" {
			t.Error(diff)
		}
	})
}

// awaitSpecs waits until a run has recorded so many specs.
func awaitSpecs(t *testing.T, dir string, specs int) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if journal, _ := os.ReadFile(filepath.Join(dir, "specs.jsonl")); bytes.Count(journal, []byte("\n")) >= specs {
			return
		}
	}
	t.Fatalf("%s never reached %d specs", dir, specs)
}
