package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/rustc"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// trial gives a program a small task of the kind that it gets in earnest.
type trial func(ctx context.Context, path string) error

func tryZ3(ctx context.Context, path string) error {
	solver, err := smt.Start(smt.Config{Path: path})
	if err != nil {
		return err
	}
	defer solver.Close()
	return solver.Vouch(ctx, patience)
}

const (
	trialSpec = "speck Lamp { state { on: Bool } action Light { on := true } }"
	trialRust = `pub struct Lamp { on: bool }
impl Lamp {
    pub fn new() -> Self { Self { on: false } }
    pub fn light(&mut self) { let false = self.on else { return }; self.on = true; }
}`
)

// tryRustc checks a file, as verify does by default, and then builds and runs it, as --oracle does.
func tryRustc(ctx context.Context, _ string) error {
	opinions, err := rustc.Check(ctx, []rustc.Question{{Source: rustc.Source{Text: trialRust}}}, 1)
	if err != nil {
		return err
	}
	if opinions[0].Answer != rustc.Accepted {
		return fmt.Errorf("it does not compile everyday Rust (%s); install 1.75 or later with %s", opinions[0], rustc.Install)
	}
	specks, specErr := speckdl.Parse("lamp.speckdl", []byte(trialSpec))
	file, fileErr := rust.Parse([]byte(trialRust))
	if err := errors.Join(specErr, fileErr); err != nil {
		return err
	}
	runner, err := oracle.New(ctx)
	if errors.Is(err, sandbox.ErrUnavailable) {
		return errors.New("it checks files, but --oracle needs a Bubblewrap that starts")
	} else if err != nil {
		return fmt.Errorf("it checks files, but --oracle needs 1.75 or later: %w", err)
	}
	defer runner.Close()
	judgements, err := runner.Judge(ctx, specks[0], []*rust.File{file}, oracle.Search{Calls: 1})
	if err == nil && !judgements[0].Survived {
		err = fmt.Errorf("it checks files, but builds no program for --oracle (%s); `sudo apt-get install gcc libc6-dev` gets a linker", judgements[0].Reason)
	}
	return err
}

func tryCargo(ctx context.Context, _ string) error {
	folder, remove, err := sandbox.Folder("", map[string]string{"Cargo.toml": "[package]\nname = 'trial'\nversion = '0.0.0'\n[lib]\npath = 'lib.rs'\n[workspace]\n", "lib.rs": ""})
	if err != nil {
		return err
	}
	defer remove()
	_, err = rustc.Load(ctx, folder)
	return err
}

// tryBubblewrap finds a system that forbids the namespaces which it needs.
func tryBubblewrap(ctx context.Context, _ string) error {
	return answers("ok", nil, "-c", "echo ok")(ctx, "/bin/sh")
}

func tryPrlimit(ctx context.Context, _ string) error {
	_, err := sandbox.RunCapped(ctx, sandbox.Command{Program: "/bin/sh", Args: []string{"-c", ":"}})
	return err
}

const contradiction = "(set-logic QF_UF)\n(declare-const p Bool)\n(assert p)\n(assert (not p))\n(check-sat)\n"

var (
	tautology   = map[string]string{"problem.p": "fof(claim, conjecture, (p | ~p)).\n"}
	tryCVC5     = answers("unsat", map[string]string{"problem.smt2": contradiction}, "problem.smt2")
	tryE        = answers("SZS status Theorem", tautology, "--auto", "problem.p")
	tryVampire  = answers("SZS status Theorem", tautology, "problem.p")
	tryLean     = answers("done", map[string]string{"Claim.lean": "example : 1 + 1 = 2 := by decide\n#print \"done\"\n"}, "--threads=1", "Claim.lean")
	aletheProof = "(assume a p)\n(assume b (not p))\n(step t (cl) :rule resolution :premises (a b))\n"
	tryCarcara  = answers("valid", map[string]string{"proof.alethe": aletheProof, "problem.smt2": contradiction}, "check", "proof.alethe", "problem.smt2")
)

// answers is the trial of a program that, confined beside some files, must succeed and print some words.
func answers(want string, files map[string]string, args ...string) trial {
	return func(ctx context.Context, path string) error {
		limits := sandbox.Limits{Time: patience, Memory: 1 << 36} // Lean reserves far more than it uses
		ran, err := sandbox.Run(ctx, sandbox.Command{Program: path, Args: args, Files: files, Limits: limits})
		if err == nil && (ran.ExitCode != 0 || !strings.Contains(string(ran.Stdout), want)) {
			err = fmt.Errorf("it fails on a trivial problem, with %s", ran.Complaint())
		}
		return err
	}
}

const patience = time.Minute
