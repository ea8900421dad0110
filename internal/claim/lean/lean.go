// Package lean states claims as Lean theorems and has Lean's kernel judge proofs of them.
//
// A tactic is a program: it can print anything, close its theorem and declare others,
// or switch the kernel off. So nothing that its run says is believed. It is compiled
// in one sandbox, and in a second one a fixed audit replays the compiled declarations
// through the kernel, against its own copy of the statement, and lists their axioms.
package lean

import (
	"context"
	_ "embed" // the audit
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// Why a proof does not count.
var (
	ErrRejected    = errors.New("not accepted by Lean")
	ErrUnsafeAxiom = errors.New("the proof rests on more than Lean's three standard axioms")
)

//go:embed audit.lean
var audit string

// Installation is the lean on PATH with the libraries on LEAN_PATH.
type Installation struct {
	Libraries []string
	Mathlib   bool
}

// Find looks for libraries. Lean itself is looked for when it is run.
func Find() Installation {
	var found Installation
	for _, folder := range filepath.SplitList(os.Getenv("LEAN_PATH")) {
		folder, _ = filepath.Abs(folder)
		if _, err := os.Stat(folder); err == nil {
			found.Libraries = append(found.Libraries, folder)
		}
		if _, err := os.Stat(filepath.Join(folder, "Mathlib.olean")); err == nil {
			found.Mathlib = true
		}
	}
	return found
}

// Automation is a tactic that tries the installation's decision procedures in turn.
func (l Installation) Automation() string {
	tactics := []string{"decide +kernel", "omega", "grind", "(simp_all; done)", "bv_omega"}
	if l.Mathlib {
		tactics = append(tactics, "ring1", "linarith", "nlinarith", "positivity", "(norm_num; done)")
	}
	return "first | " + strings.Join(tactics, " | ")
}

func (l Installation) header() string {
	imports := "import Lean\n"
	if l.Mathlib {
		imports += "import Mathlib\n"
	}
	return imports + "set_option autoImplicit false\nset_option linter.unusedVariables false\n"
}

// Source is the file in which a tactic is to prove a theorem.
func (l Installation) Source(theorem Theorem, tactic string) string {
	return l.header() + theorem.String() + "\n  " + strings.ReplaceAll(tactic, "\n", "\n  ") + "\n"
}

// Prove succeeds if the kernel accepts a tactic's proof of exactly this theorem. It fails
// with [ErrRejected], [ErrUnsafeAxiom] or an error of the sandbox.
func (l Installation) Prove(ctx context.Context, theorem Theorem, tactic string) error {
	scratch, err := os.MkdirTemp("", "lagrangia-lean-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if _, err := l.run(ctx, scratch, l.Source(theorem, tactic), "-o", "Proof.olean"); err != nil {
		return err
	}
	verdict, err := l.run(ctx, scratch, l.header()+"def statement : Prop := "+theorem.proposition()+"\n"+audit)
	if err != nil || verdict == "accepted" {
		return err
	}
	if axioms, found := strings.CutPrefix(verdict, "axioms "); found {
		return fmt.Errorf("%w: %.200s", ErrUnsafeAxiom, axioms)
	}
	return fmt.Errorf("%w: the audit said %.200q", ErrRejected, verdict)
}

func (l Installation) run(ctx context.Context, scratch, source string, args ...string) (string, error) {
	result, err := sandbox.Run(ctx, sandbox.Command{
		Program:  "lean",
		Args:     append([]string{"--threads=1", "--memory=4096", "--stdin"}, args...),
		Stdin:    strings.NewReader(source),
		Env:      []string{"LEAN_PATH=" + strings.Join(l.Libraries, string(filepath.ListSeparator))},
		Scratch:  scratch,
		ReadOnly: l.Libraries,
		// Lean maps its libraries and reserves far more address space than it uses.
		Limits: sandbox.Limits{Time: 10 * time.Minute, Memory: 32 << 30},
	})
	output := strings.TrimSpace(string(result.Stdout))
	if err != nil || result.ExitCode == 0 {
		return output, err
	}
	if _, message, found := strings.Cut(output, ": error"); found {
		message, _, _ = strings.Cut(message, "\n")
		return "", fmt.Errorf("%w: error%.200s", ErrRejected, message)
	}
	return "", fmt.Errorf("%w: %s", ErrRejected, result.Complaint())
}
