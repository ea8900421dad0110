package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/reports"
)

type reduceCommand struct {
	specArgument
	Files  []string `arg:"" optional:"" name:"file" help:"Rust files to start from (default: the reference)."`
	Out    string   `short:"o" placeholder:"FILE" help:"Write the winner to FILE in place of standard output, which is -."`
	Rounds *int     `placeholder:"N" help:"Rounds in the first phase of the descent (default 3). 0 only selects among the files."`
	Seed   *uint64  `placeholder:"N" help:"The source of all chance (default 1)."`
	solverFlags
	formulaFlags `group:"Scoring:"`
	storeFlags   `group:"Evidence:"`
}

func (reduceCommand) Help() string {
	return `Descends on the action (repaired, by default) and writes the least-action PROVED candidate that it finds: never an unproved one. A wrong file may be repaired on the way. No input is changed unless -o names it.

Examples:

	lagrangia reduce turnstile.speckdl turnstile.rs -o simplest.rs
	lagrangia reduce turnstile.speckdl attempts/*.rs --rounds 0`
}

func (c *reduceCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	if c.Out == standardOutput {
		c.Out = ""
	}
	if err := refuseOverwriting(c.Out, c.Spec, c.Store); err != nil {
		return ExitFault, err
	}
	options := reduce.DefaultOptions()
	override(&options.Rounds, c.Rounds)
	override(&options.Seed, c.Seed)
	options.Verify = c.options(env)
	var err error
	if options.Formula, err = c.formula(options.Formula); err != nil {
		return ExitFault, err
	}
	speck, starts, err := c.inputs(env)
	if err != nil {
		return ExitFault, err
	}
	if _, err := c.solverVersion(ctx, env); err != nil {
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
	switch {
	case !reduction.Found:
		return code, c.tell(env, reduction, "")
	case c.Out == "":
		return code, c.tell(env, reduction, result.Winner.Source)
	}
	if err := writeFile(c.Out, text(result.Winner.Source)); err != nil {
		return ExitFault, err
	}
	env.note("wrote %s", c.Out)
	return code, c.tell(env, reduction, "")
}

// exitCodeOfLoser is for a start where nothing won. One that is proved was refused by rustc, which is a finding.
func exitCodeOfLoser(verdict verify.Verdict) ExitCode {
	if verdict == verify.Unknown {
		return ExitUndecided
	}
	return ExitFinding
}

// tell answers. Without -o, standard output is for Rust alone, so that it can be redirected.
func (c *reduceCommand) tell(env *environment, reduction reports.Reduction, source string) error {
	if c.Out != "" || env.json {
		return env.answer(reduction, reduction.Document)
	}
	if err := env.answerWith(reduction, text(source)); err != nil {
		return err
	}
	return reduction.Document().WriteTerminal(env.stderr)
}

// inputs reads the files, and takes the speck that the first of them to be Rust implements.
func (c *reduceCommand) inputs(env *environment) (speck *ir.Speck, starts []reduce.Start, err error) {
	specks, err := c.load()
	if err != nil {
		return nil, nil, err
	}
	for _, path := range c.Files {
		file, err := falsify.LoadFile(path)
		source := []byte(file.Source)
		starts = append(starts, reduce.Start{Name: path, Source: source, Err: err})
		if speck != nil || err != nil {
			continue
		}
		if tree, syntaxErr := rust.Parse(source); syntaxErr == nil {
			if speck, err = c.implementedBy(tree, specks); err != nil {
				return nil, nil, fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	if speck == nil {
		speck = c.principal(env, specks)
	}
	return speck, starts, nil
}
