package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/google/renameio/v2"
)

// writeFile writes a file whole or not at all.
func writeFile(path string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	// A rename would put a plain file in the place of a device, a pipe or a link.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, content.Bytes(), 0o666)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := renameio.WriteFile(path, content.Bytes(), 0o666); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

// outputFolder names the files that one command writes into a folder, each name once.
type outputFolder struct {
	dir, suffix string
	taken       map[string]int
}

func newOutputFolder(dir, suffix string) *outputFolder {
	return &outputFolder{dir: dir, suffix: suffix, taken: map[string]int{}}
}

// write makes a file named after label, which may be any text, and says so.
func (f *outputFolder) write(env *environment, label string, content func(io.Writer) error) error {
	const longestName = 50 // characters of up to four bytes, within the limit of any file system
	name := fmt.Sprintf("%.*s", longestName, strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, label))
	if f.taken[name]++; f.taken[name] > 1 {
		name = fmt.Sprintf("%s.%d", name, f.taken[name])
	}
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	path := filepath.Join(f.dir, name+f.suffix)
	if err := writeFile(path, content); err != nil {
		return err
	}
	env.note("wrote %s", path)
	return nil
}

// stem is a file's name without its folder and extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
