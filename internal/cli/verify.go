package cli

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/reports"
)

type verifyCommand struct {
	specArgument
	Files []string `arg:"" name:"file" help:"Rust files or crate folders that implement it; - is standard input."`
	solverFlags
	jobsFlag
	candidateFlags `group:"Building and binding:"`
	formulaFlags   `group:"Scoring:"`
	storeFlags     `group:"Evidence:"`

	NoCompile  bool `group:"Second opinions:" xor:"rustc" help:"Do not ask rustc whether the files are Rust. Quicker, for bulk work."`
	Oracle     bool `group:"Second opinions:" xor:"rustc" help:"Compile and run the files, confined: test each verdict, and what stays unknown, on the real program."`
	CrossCheck bool `group:"Second opinions:" help:"Have cvc5 confirm the obligations behind each proof."`

	Format   format `group:"Output:" enum:"text,markdown,json,junit" default:"text" placeholder:"NAME" help:"One of ${enum}."`
	RustTest string `group:"Output:" placeholder:"DIR" help:"Write each counterexample into DIR as a Rust test: for cargo test, if DIR lies in a crate."`
	exportFlags
}

func (verifyCommand) Help() string {
	return `Each file or crate is PROVED to conform, has a shortest COUNTEREXAMPLE, is INVALID or is UNKNOWN, and gets its action S. The spec's own properties are checked too.

Examples:

	lagrangia verify turnstile.speckdl turnstile.rs
	lagrangia verify turnstile.speckdl attempts/*.rs --format junit > junit.xml
	lagrangia verify cache.speckdl . --new 'Lru::with_capacity(3)' --oracle`
}

// faultFolder is where the evidence of a fault of the harness is saved, unless a run has a folder of its own.
const faultFolder = "lagrangia-faults"

func (c *verifyCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	if c.Spec == standardInput && slices.Contains(c.Files, standardInput) {
		return ExitFault, errReadTwice
	}
	batch, err := c.batch(env)
	if err != nil {
		return ExitFault, err
	}
	inputs, err := c.loadInputs(ctx, c.Files)
	if err != nil {
		return ExitFault, err
	}
	var judged []harness.Judged
	var checked []harness.CheckedSpeck
	if err := c.withStore(true, func(wrap harness.Wrapper) (err error) {
		batch.Wrap = wrap
		judged, checked, err = batch.Verify(ctx, inputs)
		return err
	}); err != nil {
		return ExitFault, err
	}
	verification := reports.Verification{Formula: batch.Formula, Profile: c.Profile, Specks: reports.CheckOf(checked)}
	code := concludeCheck(env, verification.Specks)
	for _, j := range judged {
		if j.Disagreement != nil {
			folder, err := j.Disagreement.Save(faultFolder)
			if err != nil {
				return ExitFault, err
			}
			env.note("%s: %s", j.Name, j.Disagreement)
			j.Reason += " (saved in " + folder + ")"
		}
		if j.Fault {
			env.note("%s: %s", j.Name, j.Reason)
		}
		verification.Candidates, code = append(verification.Candidates, reports.CandidateOf(j)), code.worse(exitCodeOfCandidate(j))
	}
	if err := c.export(env, c.Spec, judged, checked); err != nil {
		return ExitFault, err
	}
	if c.RustTest != "" {
		if err := exportTests(env, c.RustTest, judged, batch.Options.Binding); err != nil {
			return ExitFault, err
		}
	}
	if c.Format == junitFormat {
		return code, env.answerWith(verification, verification.WriteJUnit)
	}
	return code, env.answerWith(verification, c.Format.writer(verification.Document))
}

func (c *verifyCommand) batch(env *environment) (b harness.Batch, err error) {
	b = harness.Batch{
		Jobs: c.jobs(), InOrder: c.RejectSimilar,
		NoCompile: c.NoCompile, Oracle: c.Oracle, CrossCheck: c.CrossCheck, Obligations: c.Emit != "",
	}
	if b.Formula, err = c.formula(harness.Classic()); err != nil {
		return b, err
	}
	if b.Options, err = c.apply(c.options(env)); err != nil {
		return b, err
	}
	if b.Specks, err = c.load(); err != nil {
		return b, err
	}
	b.Principal = c.likeliest(b.Specks)[0]
	return b, nil
}

func exitCodeOfCandidate(j harness.Judged) ExitCode {
	switch {
	case j.Fault:
		return ExitFault
	case j.Disputed():
		return ExitFinding
	default:
		return exitCodeOf(j.Verdict)
	}
}
