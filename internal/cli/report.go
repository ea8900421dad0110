package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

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

// publish puts the report and the falsifiers of a finished run into its folder. Those never change,
// so a file that is there already and differs is the user's, and is left alone.
func publish(env *environment, dir string, summary runs.Summary) error {
	add := func(name string, mode fs.FileMode, write func(io.Writer) error) (ours bool, err error) {
		path := filepath.Join(dir, name)
		var content bytes.Buffer
		if err := errors.Join(write(&content), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
			return false, err
		}
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			return true, renameio.WriteFile(path, content.Bytes(), mode)
		}
		if there, err := os.ReadFile(path); err != nil || !bytes.Equal(there, content.Bytes()) {
			env.warn("%s is not the run's own, and was left as it is", path)
			return false, nil //nolint:nilerr // what cannot be read is not the run's own either
		}
		return true, nil
	}
	for _, falsifier := range summary.Falsifiers {
		files, err := falsifier.Files()
		if err != nil {
			return err
		}
		for _, file := range files {
			name := filepath.Join(runs.FalsifiersFolder, string(falsifier.Condition), file.Path)
			if _, err := add(name, file.Mode(), text(file.Source)); err != nil {
				return err
			}
		}
	}
	if _, err := add(runs.ReportFile, 0o666, jsonFormat.runWriter(summary)); err != nil {
		return err
	}
	ours, err := add(runs.PageFile, 0o666, htmlFormat.runWriter(summary))
	if ours && err == nil {
		env.note("wrote %s", filepath.Join(dir, runs.PageFile))
	}
	return err
}
