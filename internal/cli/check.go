package cli

import (
	"context"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/reports"
)

type checkCommand struct {
	specArgument
	solverFlags
	jobsFlag
	Invariant  bool `help:"Print the invariant behind each proof, in SpeckDL, cut down to what the property needs."`
	CrossCheck bool `help:"Have cvc5 confirm the obligations behind each proof."`
	exportFlags
}

func (checkCommand) Help() string {
	return `Every property of every speck in the file is PROVED for runs of every length, has a shortest COUNTEREXAMPLE, or is UNKNOWN.

Examples:

	lagrangia check turnstile.speckdl
	lagrangia check lock.speckdl --invariant
	lagrangia check raft.speckdl --timeout 1m --itf traces`
}

func (c *checkCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	specks, err := c.load()
	if err != nil {
		return ExitFault, err
	}
	batch := harness.Batch{Specks: specks, Options: c.options(env), Jobs: c.jobs(), CrossCheck: c.CrossCheck, Obligations: c.Emit != ""}
	batch.Options.Invariants = c.Invariant
	checked, err := batch.Check(ctx)
	if err == nil {
		err = c.export(env, c.Spec, nil, checked)
	}
	if err != nil {
		return ExitFault, err
	}
	check := reports.CheckOf(checked)
	document := check.Document
	if c.Invariant {
		document = check.DocumentWithInvariants
	}
	return concludeCheck(env, check), env.answer(check, document)
}

// concludeCheck gives the warnings about specks, and the exit code that their properties call for.
func concludeCheck(env *environment, check reports.Check) ExitCode {
	for _, warning := range check.Warnings() {
		env.warn("%s", warning)
	}
	code := ExitOK
	for _, speck := range check {
		if speck.Disputed() {
			code = code.worse(ExitFinding)
		}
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
