package cli

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/lagrangia/lagrangia/falsify/reduce"
	"github.com/lagrangia/lagrangia/reports"
)

// standardOutput is the value of -o that stands for it.
const standardOutput = "-"

// refuseOverwriting keeps Rust from being written over a spec, an imported one included, or over another input
// that is no candidate.
func refuseOverwriting(out string, inputs ...string) error {
	target, err := os.Stat(out)
	if err != nil || !target.Mode().IsRegular() {
		return nil //nolint:nilerr // there is nothing to lose
	}
	resolved, _ := filepath.EvalSymlinks(out)
	if filepath.Ext(out) == ".speckdl" || filepath.Ext(resolved) == ".speckdl" {
		return fmt.Errorf("-o would write Rust over the spec %s", out)
	}
	for _, input := range inputs {
		if isSameFile(out, input) {
			return fmt.Errorf("-o would write over %s, which is an input and no candidate", input)
		}
	}
	if filepath.Base(out) == "Cargo.toml" {
		return fmt.Errorf("-o would write Rust over %s; to change a crate in place, name its folder", out)
	}
	return nil
}

// save writes a result's source to out. Where out is the candidate itself, it writes each of its files that has changed.
func save(env *environment, out, candidate, source string, patch reduce.Patch) error {
	files := map[string]string{out: source}
	if isSameFile(out, candidate) || filepath.Base(candidate) == "Cargo.toml" && isSameFile(out, filepath.Dir(candidate)) {
		files = patch.Files
	} else if slices.ContainsFunc(patch.Sources, func(path string) bool { return isSameFile(out, path) }) {
		return fmt.Errorf("-o would write all of %s over %s, which is a part of it; to change it in place, give -o %[1]s", candidate, out)
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if err := writeFile(path, text(files[path])); err != nil {
			return err
		}
		env.note("wrote %s", path)
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// answerBeside keeps standard output for a text that can be redirected, and tells people the rest on standard error.
func answerBeside(env *environment, value any, printed string, document func() *reports.Document) error {
	if err := env.answerWith(value, text(printed)); err != nil || env.json {
		return err
	}
	return document().WriteTerminal(env.stderr)
}
