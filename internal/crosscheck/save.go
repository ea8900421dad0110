package crosscheck

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Save writes each obligation into a folder, which it creates, as LABEL-NAME.smt2,
// and returns the paths. Where a name is taken the new file gets a number.
func Save(folder, label string, obligations []Obligation) ([]string, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	var paths []string
	for _, obligation := range obligations {
		stem := filepath.Join(folder, fileName(label+"-"+obligation.Name))
		path := stem + ".smt2"
		err := WriteNew(path, obligation.Script)
		for number := 2; errors.Is(err, fs.ErrExist); number++ {
			path = fmt.Sprintf("%s-%d.smt2", stem, number)
			err = WriteNew(path, obligation.Script)
		}
		if err != nil {
			return paths, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// WriteNew writes a file whole or not at all, and fails with [fs.ErrExist] if its name is taken.
func WriteNew(path, text string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".draft-*")
	if err == nil {
		defer os.Remove(draft.Name())
		_, err = draft.WriteString(text)
		err = errors.Join(err, draft.Chmod(0o644), draft.Close())
	}
	if err == nil {
		err = os.Link(draft.Name(), path) // unlike a rename, a link never replaces a file
	}
	if cause := errors.Unwrap(err); cause != nil {
		return &fs.PathError{Op: "write", Path: path, Err: cause}
	}
	return err
}

// fileName keeps the letters, digits and underscores of a name, with hyphens between their runs.
func fileName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	if len(words) == 0 {
		return "obligation"
	}
	return fmt.Sprintf("%.120s", strings.Join(words, "-"))
}
