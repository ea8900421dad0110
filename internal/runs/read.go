package runs

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/lagrangia/lagrangia/falsify"
)

// Read gives the run in a folder as far as it has come. It changes nothing there.
func Read(dir string) (*Run, error) {
	run, _, err := read(dir)
	return run, err
}

// ReadPlan gives the plan of the run in a folder.
func ReadPlan(dir string) (Plan, error) {
	path := filepath.Join(dir, planFile)
	var h header
	err := readJSON(path, &h)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Plan{}, fmt.Errorf("%s %w: there is no %s", dir, ErrNoRun, planFile)
	case h.Format > Format: // comes before err, which a newer format may well cause
		return Plan{}, fmt.Errorf("%s has format %d, but this lagrangia reads only up to format %d: use a newer one", dir, h.Format, Format)
	case err != nil:
		return Plan{}, err
	case h.Format == 1:
		h.Settings = h.Settings.AsProtocol1().FromTemplates()
	case h.Format == 2:
		h.Settings = h.Settings.FromTemplates()
	case h.Format != Format:
		return Plan{}, fmt.Errorf("%s is not the plan of a run: it names no format", path)
	}
	if err := h.Validate(); err != nil {
		return Plan{}, fmt.Errorf("%s: %w", path, err)
	}
	return h.Plan, nil
}

// read also gives the length of the journal's whole lines.
func read(dir string) (*Run, int64, error) {
	plan, err := ReadPlan(dir)
	if err != nil {
		return nil, 0, err
	}
	run := &Run{Plan: plan, stored: true}
	// The mark is read first: a writer makes it last, so the journal is then complete.
	if err := readJSON(filepath.Join(dir, endFile), &run.end); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, 0, err
	}
	length, err := run.readJournal(filepath.Join(dir, journalFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, 0, err
	}
	if err := run.check(); err != nil {
		return nil, 0, fmt.Errorf("%s is damaged: %w", dir, err)
	}
	return run, length, nil
}

func readJSON(path string, into any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := json.NewDecoder(io.LimitReader(file, falsify.MaxRecord)).Decode(into); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}

func (r *Run) readJournal(path string) (length int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, falsify.MaxRecord)
	lines.Split(wholeLines)
	for lines.Scan() {
		var e entry
		if err := json.Unmarshal(lines.Bytes(), &e); err != nil {
			return 0, fmt.Errorf("%s:%d is damaged: %w", path, len(r.results)+1, err)
		}
		r.results, r.elapsed = append(r.results, e.Result), max(r.elapsed, e.Elapsed)
		length += int64(len(lines.Bytes()))
	}
	if err := lines.Err(); err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return length, nil
}

// wholeLines splits after each newline, and drops what follows the last one.
func wholeLines(data []byte, _ bool) (advance int, token []byte, err error) {
	if end := bytes.IndexByte(data, '\n') + 1; end > 0 {
		return end, data[:end], nil
	}
	return 0, nil, nil
}

// check makes sure that the results are ones that the plan could have given.
func (r *Run) check() error {
	seen := make(map[int]bool, len(r.results))
	count, shard := r.Plan.Settings.Count(), r.Plan.Shard
	var falsifiers []falsify.Falsifier
	for _, result := range r.results {
		switch index := result.Index; {
		case index < 0 || index >= count || !shard.holds(index):
			return fmt.Errorf("spec %d is no part of this run", index)
		case seen[index]:
			return fmt.Errorf("spec %d is recorded twice", index)
		}
		seen[result.Index] = true
		falsifiers = append(falsifiers, result.Falsifiers...)
	}
	if r.end != nil {
		falsifiers = append(falsifiers, r.end.Falsifiers...)
		for i := range max(r.end.Specs, r.Progress().Planned) {
			if index := shard.Index + i*shard.Count; !seen[index] {
				return fmt.Errorf("it is marked as finished, but spec %d is missing", index)
			}
		}
	}
	// A falsifier is saved under the name of its condition.
	for _, falsifier := range falsifiers {
		if !slices.Contains(falsify.Conditions(), falsifier.Condition) {
			return fmt.Errorf("there is no condition %q", falsifier.Condition)
		}
	}
	return nil
}
