package cli

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/lagrangia/lagrangia/internal/runs"
)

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

// conclude publishes a run that has finished and has a folder, and warns of one that has not finished.
func conclude(env *environment, dir string, summary runs.Summary) (code ExitCode, err error) {
	advice := "try again with a longer --timeout"
	if dir != "" {
		advice = "falsify --out " + dir + " --resume tries the rest again, and takes a longer --timeout"
	}
	if !summary.Finished {
		env.warn("the run is unfinished, since a verdict ran into the deadline: %s", advice)
	} else if dir != "" {
		err = publish(env, dir, summary)
	}
	return exitCodeOfProgress(summary.Progress), err
}
