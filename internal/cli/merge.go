package cli

import (
	"context"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/falsify/runs"
)

type mergeCommand struct {
	Dirs []string `arg:"" name:"dir" help:"The folders of all shards of one run, in any order."`
	Out  string   `required:"" placeholder:"DIR" help:"The folder for the whole run. It must hold no other."`
	runFormatFlag
	solverFlags
	jobsFlag
}

func (mergeCommand) Help() string {
	return `The result is exactly that of the run without --shard. A shard that is missing, repeated, unfinished or from another experiment is named, and nothing is written.

Examples:

	lagrangia merge night/shard-* --out night/merged`
}

func (c *mergeCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	run, surplus, err := runs.Merge(ctx, c.Dirs, falsify.Options{Jobs: c.jobs(), Verify: c.options(env)})
	if err != nil {
		return ExitFault, err
	}
	if surplus > 0 {
		env.warn("the run ends where its slowest shard did; specs beyond that, set aside: %d", surplus)
	}
	if err := run.Record(c.Out); err != nil {
		return ExitFault, err
	}
	defer run.Close()
	summary := run.Summary()
	if err := publish(env, c.Out, summary); err != nil {
		return ExitFault, err
	}
	return ExitOK, env.answerWith(summary, c.Format.runWriter(summary))
}
