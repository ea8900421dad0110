package cli

import (
	"context"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/crosscheck"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
	"github.com/lagrangia/lagrangia/reports"
)

type verifyCommand struct {
	specArgument
	Files []string `arg:"" name:"file" help:"Rust files that implement it."`
	solverFlags
	jobsFlag
	formulaFlags `group:"Scoring:"`
	storeFlags   `group:"Evidence:"`

	Oracle     bool `group:"Second opinions:" help:"Compile and run the files, confined, and test each verdict on the real program."`
	CrossCheck bool `group:"Second opinions:" help:"Have cvc5 confirm the obligations behind each proof."`

	Format   format `group:"Output:" enum:"text,markdown,json,junit" default:"text" placeholder:"NAME" help:"One of ${enum}."`
	ITF      string `group:"Output:" name:"itf" placeholder:"DIR" help:"Write each counterexample into DIR in the Informal Trace Format."`
	RustTest string `group:"Output:" placeholder:"DIR" help:"Write each counterexample into DIR as a Rust test, to be appended to the file."`
	Emit     string `group:"Output:" placeholder:"DIR" help:"Write the obligations behind each proof into DIR as SMT-LIB files."`
}

func (verifyCommand) Help() string {
	return `Each file is PROVED to conform on runs of every length, has a shortest COUNTEREXAMPLE, is INVALID or is UNKNOWN, and gets its action S. The spec's own properties are checked too.

Examples:

	lagrangia verify turnstile.speckdl turnstile.rs
	lagrangia verify turnstile.speckdl src/*.rs --format junit > junit.xml
	lagrangia verify turnstile.speckdl wrong.rs --oracle --rust-test tests`
}

func (c *verifyCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	formula, err := c.formula(harness.Classic())
	if err != nil {
		return ExitFault, err
	}
	specks, err := c.load()
	if err != nil {
		return ExitFault, err
	}
	work := batch{verifyCommand: c, verifierOptions: c.options(env), formula: formula, specks: specks}
	if err := c.withStore(true, func(wrap harness.Wrapper) error {
		work.wrap = wrap
		return work.judge(ctx)
	}); err != nil {
		return ExitFault, err
	}
	code := concludeCheck(env, work.check)
	if c.Oracle {
		if err := work.audit(ctx, env); err != nil {
			return ExitFault, err
		}
	}
	if err := work.writeFiles(env); err != nil {
		return ExitFault, err
	}

	verification := reports.Verification{Formula: formula, Specks: work.check}
	for _, file := range work.files {
		verification.Candidates = append(verification.Candidates, file.Candidate)
		code = code.worse(file.exitCode())
		if file.Fault {
			env.note("%s: %s", file.Path, file.Reason)
		}
	}
	if c.Format == junitFormat {
		return code, env.answerWith(verification, verification.WriteJUnit)
	}
	return code, env.answerWith(verification, c.Format.writer(verification.Document))
}

func (f *judgedFile) exitCode() ExitCode {
	switch {
	case f.Fault:
		return ExitFault
	case f.CrossCheck != nil && f.CrossCheck.Outcome == crosscheck.BugCandidate:
		return ExitFinding
	default:
		return exitCodeOf(f.Verdict)
	}
}

// writeFiles writes what --itf, --rust-test and --emit ask for.
func (b *batch) writeFiles(env *environment) error {
	traces, tests := newOutputFolder(b.ITF, itfSuffix), newOutputFolder(b.RustTest, ".counterexample.rs")
	for _, f := range b.files {
		if b.ITF != "" {
			if err := writeITF(env, traces, stem(f.Path), f.Trace(), f.Path+": "+f.Headline()); err != nil {
				return err
			}
		}
		if b.RustTest != "" && f.Verdict == verify.Counterexample {
			test, err := oracle.RustTest(f.Speck, oracle.Case{File: f.tree, Result: f.Result})
			if err != nil {
				return err
			}
			if err := tests.write(env, stem(f.Path), text(test)); err != nil {
				return err
			}
		}
		if b.Emit != "" && f.Verdict == verify.Proved {
			paths, err := crosscheck.Save(b.Emit, stem(f.Path), f.obligations)
			if err != nil {
				return err
			}
			env.note("wrote the obligations of %s to %s: %d in all", f.Path, b.Emit, len(paths))
		}
	}
	if b.ITF != "" {
		return writeSpeckTraces(env, traces, b.check)
	}
	return nil
}
