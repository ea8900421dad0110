package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/reports"
)

type reduceCommand struct {
	specArgument
	Files  []string `arg:"" optional:"" name:"file" help:"Rust files or crate folders to start from (default: the reference)."`
	Out    string   `short:"o" placeholder:"FILE" help:"Write the winner to FILE in place of standard output, which is -."`
	Bare   bool     `help:"Keep nothing but what the spec asks for, and synthesise the least body of each method."`
	Rounds *int     `placeholder:"N" help:"Rounds in the first phase of the descent (default 3). 0 only selects among the files."`
	Seed   *uint64  `placeholder:"N" help:"The source of all chance (default 1)."`
	solverFlags
	candidateFlags `group:"Building and binding:"`
	formulaFlags   `group:"Scoring:"`
	storeFlags     `group:"Evidence:"`
}

func (reduceCommand) Help() string {
	return `Makes a file simpler by edits that are proved to change nothing that a caller can see, and keeps its comments, tests and layout. With --bare, or with no file or several, it may do anything that the spec allows. The winner is always PROVED, and a wrong file may be repaired on the way. No input is changed unless -o names it.

Examples:

	lagrangia reduce turnstile.speckdl turnstile.rs -o simplest.rs
	lagrangia reduce turnstile.speckdl attempts/*.rs --rounds 0`
}

func (c *reduceCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	if c.Out == standardOutput {
		c.Out = ""
	}
	if err := refuseOverwriting(c.Out, c.Spec, c.Adapter, c.Store); err != nil {
		return ExitFault, err
	}
	options := reduce.DefaultOptions()
	override(&options.Rounds, c.Rounds)
	override(&options.Seed, c.Seed)
	options.Bare = c.Bare
	var err error
	if options.Verify, err = c.apply(c.options(env)); err != nil {
		return ExitFault, err
	}
	if options.Formula, err = c.formula(options.Formula); err != nil {
		return ExitFault, err
	}
	speck, starts, err := c.starts(ctx, env, c.candidateFlags, c.solverFlags, c.Files)
	if err != nil {
		return ExitFault, err
	}
	var result reduce.Result
	err = c.withStore(true, func(wrap harness.Wrapper) (err error) {
		options.Wrap = wrap
		result, err = reduce.Run(ctx, speck, starts, options)
		return err
	})
	if err != nil && !errors.Is(err, reduce.ErrNoneProved) {
		return ExitFault, err
	}
	reduction := reports.Reduction{Speck: speck, Result: result, Found: err == nil}
	code := ExitOK
	for _, start := range result.Starts {
		switch {
		case start.Fault:
			env.note("%s: %s", start.Candidate, start.Reason)
			code = ExitFault
		case !reduction.Found:
			code = code.worse(exitCodeOfLoser(start.Verdict))
		}
	}
	if c.Out == "" { // standard output is then for Rust alone, so that it can be redirected
		printed := ""
		if reduction.Found {
			printed = result.Winner.Source
		}
		return code, answerBeside(env, reduction, printed, reduction.Document)
	}
	if reduction.Found {
		if err := save(env, c.Out, result.Winner.Candidate, result.Winner.Source, result.Patch); err != nil {
			return ExitFault, err
		}
	}
	return code, env.answer(reduction, reduction.Document)
}

// exitCodeOfLoser is for a start where nothing won. One that is proved was refused by rustc, which is a finding.
func exitCodeOfLoser(verdict verify.Verdict) ExitCode {
	if verdict == verify.Unknown {
		return ExitUndecided
	}
	return ExitFinding
}

// starts reads the candidates, and takes the speck that the first of them to be Rust implements.
// It also makes sure that the solver works.
func (a specArgument) starts(ctx context.Context, env *environment, flags candidateFlags, solver solverFlags, paths []string) (speck *ir.Speck, starts []reduce.Start, err error) {
	specks, err := a.load()
	if err != nil {
		return nil, nil, err
	}
	inputs, err := flags.loadInputs(ctx, paths)
	if err != nil {
		return nil, nil, err
	}
	for _, input := range inputs {
		if starts = append(starts, reduce.StartOf(input)); speck != nil || input.Err != nil {
			continue
		}
		if tree, syntaxErr := rust.Parse([]byte(input.Text)); syntaxErr == nil {
			if speck, err = a.implementedBy(tree, specks); err != nil {
				return nil, nil, fmt.Errorf("%s: %w", input.Name, err)
			}
		}
	}
	if speck == nil {
		speck = a.principal(env, specks)
	}
	_, err = solver.solverVersion(ctx, env)
	return speck, starts, err
}
