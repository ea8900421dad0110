package cli

import (
	"context"

	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

type emitCommand struct {
	specArgument
	profileFlag
}

func (emitCommand) Help() string {
	return `Examples:

	lagrangia emit turnstile.speckdl > reference.rs
	lagrangia emit bank.speckdl --speck Ledger`
}

func (c *emitCommand) run(_ context.Context, env *environment) (ExitCode, error) {
	specks, err := c.load()
	if err != nil {
		return ExitFault, err
	}
	speck := c.principal(env, specks)
	for _, warning := range speck.Warnings {
		env.warn("%s", warning)
	}
	reference, err := emit.ReferenceFor(speck, c.Profile)
	if err != nil {
		return ExitFault, err
	}
	return ExitOK, env.answerWith(struct {
		Speck  string `json:"speck"`
		Source string `json:"source"`
	}{speck.Name, reference.Source()}, text(reference.Source()))
}
