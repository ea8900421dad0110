package smt_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

// loggedZ3 gives a configuration with spares, and a function that lists the processes that it has started.
func loggedZ3(t *testing.T) (smt.Config, func() []string) {
	log := filepath.Join(t.TempDir(), "pids")
	config := smt.Config{Path: "sh", Args: []string{"-c", `echo $$ >> "$0"; exec z3 -in`, log}, Spares: new(smt.Spares)}
	t.Cleanup(config.Spares.Close)
	return config, func() []string {
		text, _ := os.ReadFile(log)
		return strings.Fields(string(text))
	}
}

// Models and the effort spent decide traces and verdicts, so they must not depend on which process a verifier got.
func TestASpareAnswersAsANewProcessDoes(t *testing.T) {
	const script = `(set-option :global-declarations true) (push 1) (declare-const x Int) (declare-const y Int) (declare-const z Int)
		(assert (and (> x 3) (> y x) (= (mod (+ (* 3 x) (* 5 y)) 7) z) (> z 4) (> (+ x y) (+ z 103))))
		(check-sat) (get-value (x y z)) (get-info :rlimit)`
	config, started := loggedZ3(t)
	answer := func(script string) string {
		solver := startSolver(t, config)
		defer solver.Close()
		replies, err := solver.Run(t.Context(), script, time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(replies)
	}
	first := answer(script)
	answer("(set-option :global-declarations true) (declare-const y Bool) (assert y) (push 1) (assert (not y)) (check-sat)")
	if again := answer(script); again != first || len(started()) != 1 {
		t.Errorf("got %s and then %s, from the processes %v", first, again, started())
	}
	config.Spares.Close()
	waitForExit(t, started()[0])
}

func TestAProcessThatFailedIsNoSpare(t *testing.T) {
	config, started := loggedZ3(t)
	solver := startSolver(t, config)
	if _, err := solver.Run(t.Context(), "(assert undeclared)", time.Minute); err == nil {
		t.Fatal("the command was taken")
	}
	solver.Close()
	wantStatus(t, startSolver(t, config), "(check-sat)", smt.Sat)
	if len(started()) != 2 {
		t.Errorf("the processes are %v", started())
	}
}
