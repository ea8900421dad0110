package cli

import (
	"context"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rescue"
	"github.com/lagrangia/lagrangia/reports"
)

type checkCommand struct {
	specArgument
	solverFlags
	jobsFlag
	ITF string `name:"itf" placeholder:"DIR" help:"Write each trace into DIR in the Informal Trace Format."`
}

func (checkCommand) Help() string {
	return `Every property of every speck in the file is PROVED for runs of every length, has a shortest COUNTEREXAMPLE, or is UNKNOWN.

Examples:

	lagrangia check turnstile.speckdl
	lagrangia check raft.speckdl --timeout 1m --itf traces`
}

func (c *checkCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	specks, err := c.load()
	if err != nil {
		return ExitFault, err
	}
	check := make(reports.Check, len(specks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.jobs())
	for i, speck := range specks {
		check[i].Speck = speck
		group.Go(func() error {
			return rescue.Run(func() (err error) {
				check[i].SpeckReport, err = verify.Check(ctx, speck, c.options(env))
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return ExitFault, err
	}
	if c.ITF != "" {
		if err := writeSpeckTraces(env, newOutputFolder(c.ITF, itfSuffix), check); err != nil {
			return ExitFault, err
		}
	}
	return concludeCheck(env, check), env.answer(check, check.Document)
}

// concludeCheck gives the warnings about specks, and the exit code that their properties call for.
func concludeCheck(env *environment, check reports.Check) ExitCode {
	for _, warning := range check.Warnings() {
		env.warn("%s", warning)
	}
	code := ExitOK
	for _, speck := range check {
		for _, property := range speck.Properties {
			code = code.worse(exitCodeOf(property.Verdict))
		}
	}
	return code
}

func exitCodeOf(verdict verify.Verdict) ExitCode {
	switch verdict {
	case verify.Proved:
		return ExitOK
	case verify.Counterexample, verify.Invalid:
		return ExitFinding
	default:
		return ExitUndecided
	}
}

const itfSuffix = ".itf.json"

func writeITF(env *environment, folder *outputFolder, label string, trace reports.Trace, description string) error {
	if trace.Run == nil {
		return nil
	}
	return folder.write(env, label, func(w io.Writer) error { return trace.WriteITF(w, description) })
}

func writeSpeckTraces(env *environment, folder *outputFolder, check reports.Check) error {
	for _, speck := range check {
		for _, p := range speck.Properties {
			trace := reports.Trace{Speck: speck.Speck, Run: p.Trace}
			if err := writeITF(env, folder, speck.Name+"-"+p.Name, trace, p.Name+": "+string(p.Verdict)); err != nil {
				return err
			}
		}
		for _, w := range speck.Warnings {
			trace := reports.Trace{Speck: speck.Speck, Run: w.Trace}
			if err := writeITF(env, folder, speck.Name+"-warning", trace, w.Message); err != nil {
				return err
			}
		}
	}
	return nil
}
