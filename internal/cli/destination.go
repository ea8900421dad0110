package cli

import (
	"fmt"
	"os"
	"path/filepath"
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
		if info, err := os.Stat(input); err == nil && os.SameFile(target, info) {
			return fmt.Errorf("-o would write over %s, which is an input and no candidate", input)
		}
	}
	return nil
}
