package smt_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

func startSolver(t testing.TB, config smt.Config) *smt.Solver {
	t.Helper()
	solver, err := smt.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { solver.Close() })
	return solver
}

func wantStatus(t testing.TB, solver *smt.Solver, script string, want smt.Status) {
	t.Helper()
	if got, err := solver.Check(t.Context(), script, time.Minute); got != want || err != nil {
		t.Fatalf("%s: got %v, %v; want %v", script, got, err, want)
	}
}

// waitForExit fails unless the process ends. A zombie has ended: an orphan's may stay.
func waitForExit(t *testing.T, pid string) {
	t.Helper()
	for range 1000 {
		stat, err := os.ReadFile("/proc/" + strings.TrimSpace(pid) + "/stat")
		if err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("process %s is still running", pid)
}

func TestSolverKeepsItsContext(t *testing.T) {
	solver := startSolver(t, smt.Config{})
	wantStatus(t, solver, "(declare-const x Int)(assert (< x (- 4) (+ x 2)))(check-sat) ; no newline", smt.Sat)
	replies, err := solver.Run(t.Context(), "(get-value (x))", 0)
	if err != nil || fmt.Sprint(replies) != "[((x (- 5)))]" {
		t.Fatalf("got %v, %v", replies, err)
	}
	wantStatus(t, solver, "(assert (> x 0))(check-sat)", smt.Unsat)
	if version, err := solver.Version(t.Context()); err != nil || !strings.Contains(version, ".") || solver.Generation() != 0 {
		t.Errorf("version %q, %v, generation %d", version, err, solver.Generation())
	}
	solver.Close()
	if _, err := solver.Run(t.Context(), "", 0); !errors.Is(err, smt.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestAnErrorVoidsTheBatchAndTheContext(t *testing.T) {
	solver := startSolver(t, smt.Config{})
	for i, bad := range []string{"(assert undeclared)", "(no-such-command)", `(assert |a"b|)`} {
		replies, err := solver.Run(t.Context(), "(assert false)"+bad+"(check-sat)", time.Minute)
		if replies != nil || !errors.Is(err, smt.ErrRejected) || solver.Generation() != i+1 {
			t.Errorf("%s: got %v, %v, generation %d", bad, replies, err, solver.Generation())
		}
		wantStatus(t, solver, "(check-sat)", smt.Sat)
	}
}

func TestABatchLargerThanBothPipes(t *testing.T) {
	const commands = 3000
	script := strings.Repeat(`(echo "`+strings.Repeat("x", 200)+`")`, commands)
	replies, err := startSolver(t, smt.Config{}).Run(t.Context(), script, time.Minute)
	if len(replies) != commands || err != nil {
		t.Errorf("got %d replies, %v", len(replies), err)
	}
}

func TestAFaultySolverIsKilledAndReplaced(t *testing.T) {
	const saying = `read -r _; IFS='"' read -r _ marker _; printf '%s\n%%s\n' "$marker"; wait`
	for name, test := range map[string]struct {
		script string
		want   error
	}{
		"crash":        {"kill $!; echo unsat; exit 3", smt.ErrCrashed},
		"hang":         {"echo unsat; wait", smt.ErrTimeout},
		"cancel":       {"wait", context.DeadlineExceeded},
		"flood":        {"yes unsat", smt.ErrNonsense},
		"binary":       {fmt.Sprintf(saying, `\001\377`), smt.ErrNonsense},
		"unbalanced":   {fmt.Sprintf(saying, "(unsat"), smt.ErrNonsense},
		"two answers":  {fmt.Sprintf(saying, "unsat unsat"), smt.ErrNonsense},
		"another word": {fmt.Sprintf(saying, "proved"), smt.ErrNonsense},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The stand-in has a child, as a wrapper script would, and misbehaves only once.
			child := filepath.Join(t.TempDir(), "child")
			script := `test -e "$0" && exec z3 -in; sleep 60 & echo $! > "$0"; ` + test.script
			solver := startSolver(t, smt.Config{Path: "sh", Args: []string{"-c", script, child}})
			var pid []byte
			for len(pid) == 0 {
				time.Sleep(time.Millisecond)
				pid, _ = os.ReadFile(child)
			}
			ctx, timeout := t.Context(), time.Minute
			switch name {
			case "hang":
				timeout = 100 * time.Millisecond
			case "cancel":
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, 500*time.Millisecond)
				defer cancel()
			}
			status, err := solver.Check(ctx, "(check-sat)", timeout)
			if status != smt.Unknown || !errors.Is(err, test.want) || solver.Generation() != 1 {
				t.Errorf("got %v, %v, generation %d; want %v", status, err, solver.Generation(), test.want)
			}
			waitForExit(t, string(pid))
			wantStatus(t, solver, "(check-sat)", smt.Sat)
		})
	}
}

func TestOnlyASolverThatTellsTrueFromFalseIsVouchedFor(t *testing.T) {
	for script, want := range map[string]error{
		"z3 -in": nil,
		`test -e "$0" && exec z3 -in; touch "$0"`: nil,
		"exit 3":                           smt.ErrCrashed,
		"z3 -in | sed -u 's/^sat$/unsat/'": smt.ErrNonsense,
	} {
		solver := startSolver(t, smt.Config{Path: "sh", Args: []string{"-c", script, filepath.Join(t.TempDir(), "started")}})
		if err := solver.Vouch(t.Context(), time.Minute); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", script, err, want)
		}
	}
}

func TestMemoryIsCapped(t *testing.T) {
	solver := startSolver(t, smt.Config{Memory: 200 << 20})
	const huge = "(declare-const x (_ BitVec 400000000))(declare-const y (_ BitVec 400000000))(assert (bvult (bvmul x y) x))(check-sat)"
	if status, err := solver.Check(t.Context(), huge, time.Minute); status != smt.Unknown || errors.Is(err, smt.ErrTimeout) {
		t.Errorf("got %v, %v", status, err)
	}
}

func TestAMissingSolverSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := smt.Start(smt.Config{}); !errors.Is(err, smt.ErrStart) || !strings.Contains(err.Error(), smt.InstallZ3) {
		t.Errorf("got %v", err)
	}
}

func TestSolverSurvivesTheThreadThatStartedIt(t *testing.T) {
	started := make(chan *smt.Solver)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		solver, _ := smt.Start(smt.Config{})
		started <- solver
	}()
	solver := <-started
	if solver == nil {
		t.Fatal("Z3 did not start")
	}
	defer solver.Close()
	wantStatus(t, solver, "(check-sat)", smt.Sat)
}

func TestSolverDiesWithAKilledProgram(t *testing.T) {
	const asParent = "LAGRANGIA_TEST_SOLVER_PARENT"
	if os.Getenv(asParent) != "" {
		// Like a busy Z3, the stand-in does not notice the end of its input.
		const script = `read -r _; IFS='"' read -r _ marker _; echo $$ "$marker"; exec sleep 60`
		replies, err := startSolver(t, smt.Config{Path: "sh", Args: []string{"-c", script}}).Run(t.Context(), "", time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Println(replies[0])
		time.Sleep(time.Minute)
	}
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), asParent+"=1")
	out, err := parent.StdoutPipe()
	if err == nil {
		err = parent.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var pid int
	if _, err := fmt.Fscan(bufio.NewReader(out), &pid); err != nil {
		t.Fatal(err)
	}
	_ = parent.Process.Kill()
	_ = parent.Wait()
	waitForExit(t, fmt.Sprint(pid))
}

func BenchmarkSolverRoundTrip(b *testing.B) {
	solver := startSolver(b, smt.Config{})
	wantStatus(b, solver, "(declare-const p Bool)(push)(check-sat)", smt.Sat)
	for b.Loop() {
		wantStatus(b, solver, "(push)(assert (and p (not p)))(check-sat)(pop)", smt.Unsat)
	}
}
