package patch

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// Rustfmt gives an edit of a file's plain text as rustfmt lays it out, if the file was laid out so before. Otherwise,
// and where rustfmt is missing or fails, it gives the edit as it is. The path says where to look for rustfmt.toml.
func Rustfmt(ctx context.Context, path string, edition rust.Edition, before, after string) string {
	const patience = time.Minute
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	format := func(text string) (string, error) {
		command := exec.CommandContext(ctx, "rustfmt", "--edition", strconv.Itoa(int(edition)), "--config-path", configFor(path))
		// In the user's folder a rust-toolchain.toml could make rustup fetch or run another program.
		command.Dir, command.Stdin = "/", strings.NewReader(text)
		out, err := command.Output()
		return Plain(string(out)), err
	}
	if formatted, err := format(before); err != nil || formatted != before {
		return after
	}
	if formatted, err := format(after); err == nil {
		return formatted
	}
	return after
}

// configFor finds the nearest configuration above a file, or gives an empty one.
func configFor(path string) string {
	absolute, err := filepath.Abs(path)
	for dir := filepath.Dir(absolute); err == nil && path != ""; dir = filepath.Dir(dir) {
		for _, name := range []string{".rustfmt.toml", "rustfmt.toml"} {
			if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
				return filepath.Join(dir, name)
			}
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return os.DevNull
}
