package cli

import (
	"context"
	"errors"

	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/reports"
)

type repairCommand struct {
	specArgument
	File string `arg:"" help:"A Rust file or a crate folder that implements it; - is standard input."`
	Out  string `short:"o" placeholder:"FILE" help:"Also write the mended source to FILE. With -, print it in place of the diff."`
	solverFlags
	candidateFlags `group:"Building and binding:"`
}

func (repairCommand) Help() string {
	return `Finds the smallest edit that makes the file PROVED, and prints it as a unified diff. Everything else stays byte for byte. No input is changed unless -o names it.

Examples:

	lagrangia repair turnstile.speckdl turnstile.rs | git apply
	lagrangia repair cache.speckdl . --new 'Lru::with_capacity(3)' -o .`
}

func (c *repairCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	options := reduce.DefaultOptions()
	var err error
	if options.Verify, err = c.apply(c.options(env)); err != nil {
		return ExitFault, err
	}
	if err := refuseOverwriting(c.Out, c.Spec, c.Adapter); err != nil {
		return ExitFault, err
	}
	speck, starts, err := c.starts(ctx, env, c.candidateFlags, c.solverFlags, []string{c.File})
	if err != nil {
		return ExitFault, err
	}
	repaired, err := reduce.Repair(ctx, speck, starts[0], options)
	if err != nil && !errors.Is(err, reduce.ErrNotMended) {
		return ExitFault, err
	}
	if repaired.Start.Fault {
		return ExitFault, errors.New(c.File + ": " + repaired.Start.Reason)
	}
	report, code, printed := reports.Repair{Speck: speck, Repaired: repaired, Found: err == nil}, ExitOK, repaired.Diff
	switch {
	case !report.Found:
		code = exitCodeOfLoser(repaired.Start.Verdict)
	case c.Out == standardOutput:
		printed = repaired.End.Source
	case c.Out != "":
		if err := save(env, c.Out, c.File, repaired.End.Source, repaired.Patch); err != nil {
			return ExitFault, err
		}
	}
	return code, answerBeside(env, report, printed, report.Document)
}
