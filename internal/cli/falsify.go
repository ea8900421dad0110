package cli

import (
	"context"

	"github.com/lagrangia/lagrangia/falsify"
)

type falsifyCommand struct {
	Given []string `arg:"" optional:"" name:"spec" help:"SpeckDL files to run on, in place of the built-in and generated specs."`
	runFlags
}

func (falsifyCommand) Help() string {
	return `Answers three questions apart: whether the claim passes its own test, whether the minimum of the action S is the simplest right program, and whether a search finds it. A run that finishes exits 0 whatever it found; --baseline makes it a gate.

Examples:

	lagrangia falsify
	lagrangia falsify turnstile.speckdl --reference turnstile.rs
	lagrangia falsify --functional 'tokens + 100*min(distance, 1)' --search scan
	lagrangia falsify --functional repaired --seed 7 --json > baseline.json
	lagrangia falsify --control blind
	lagrangia falsify --budget 8h --out runs/tonight --resume`
}

func (c *falsifyCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	return c.carryOut(ctx, env, func(settings *falsify.Settings) error {
		given, err := falsify.LoadSpecs(c.Given...)
		if len(given) > 0 {
			settings.Give(given)
		}
		return err
	})
}

type studyCommand struct {
	File string `arg:"" help:"A TOML file whose keys are the flags below, and files for your own specs."`
	runFlags
}

func (studyCommand) Help() string {
	return `Crosses the values that the file lists for functional, weights, complexity, distance, search, moves and arms, on the same specs and pools, and compares each with the first of its list. Flags override the file. A file may be as short as this:

	functional = ["classic", "repaired"]
	search = ["descent", "restart", "scan"]

Examples:

	lagrangia study examples/study.toml
	lagrangia study night.toml --budget 8h --out runs/tonight --resume`
}

func (c *studyCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	return c.carryOut(ctx, env, func(settings *falsify.Settings) error { return settings.ReadStudy(c.File) })
}
