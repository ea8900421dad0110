package cli

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/lagrangia/lagrangia/internal/runs"
)

type reportCommand struct {
	Dir string `arg:"" help:"A folder that falsify --out, study --out or merge wrote."`
	runFormatFlag
	Out string `short:"o" placeholder:"FILE" help:"Write the report to FILE. Its extension can stand for --format."`
}

func (reportCommand) Help() string {
	return `Nothing is run again, and the run may still be going. The exit code is 3 for an unfinished run.

Examples:

	lagrangia report runs/tonight
	lagrangia report runs/tonight --format markdown
	lagrangia report runs/tonight -o tonight.html`
}

func (c *reportCommand) run(_ context.Context, env *environment) (ExitCode, error) {
	run, err := runs.Read(c.Dir)
	if err != nil {
		return ExitFault, err
	}
	summary := run.Summary()
	code := exitCodeOfProgress(summary.Progress)
	if c.Out == "" {
		return code, env.answerWith(summary, c.Format.runWriter(summary))
	}
	if c.Format == textFormat {
		byExtension := map[string]format{".md": markdownFormat, ".csv": csvFormat, ".json": jsonFormat, ".xml": junitFormat, ".html": htmlFormat}
		c.Format = cmp.Or(byExtension[filepath.Ext(c.Out)], textFormat)
	}
	if err := writeFile(c.Out, c.Format.runWriter(summary)); err != nil {
		return ExitFault, err
	}
	env.note("wrote %s", c.Out)
	return code, env.answerWith(summary, text(""))
}

func exitCodeOfProgress(progress runs.Progress) ExitCode {
	if progress.Finished {
		return ExitOK
	}
	return ExitUndecided
}
