package cli

import (
	"context"

	"github.com/lagrangia/lagrangia/internal/runs"
	"github.com/lagrangia/lagrangia/reports"
)

type compareCommand struct {
	Old    string `arg:"" help:"The folder of the earlier run."`
	New    string `arg:"" help:"The folder of the later run."`
	Format format `enum:"text,markdown,json" default:"text" placeholder:"NAME" help:"One of ${enum}."`
}

func (compareCommand) Help() string {
	return `Lists the verdicts that changed, compares the winners in pairs where both runs met the same pools, and lists the estimates that moved beyond noise, the falsifiers that are new or gone, and the differences in settings and versions. The exit code is 1 if a verdict changed, and otherwise 3 if a run is unfinished.

Examples:

	lagrangia compare runs/monday runs/tuesday`
}

func (c *compareCommand) run(_ context.Context, env *environment) (ExitCode, error) {
	before, err := runs.Read(c.Old)
	if err != nil {
		return ExitFault, err
	}
	after, err := runs.Read(c.New)
	if err != nil {
		return ExitFault, err
	}
	comparison := runs.Compare(before, after)
	code := exitCodeOfProgress(before.Progress()).worse(exitCodeOfProgress(after.Progress()))
	if len(comparison.Changes) > 0 {
		code = ExitFinding
	}
	return code, env.answerWith(comparison, c.Format.writer(func() *reports.Document { return reports.Comparison(comparison) }))
}
