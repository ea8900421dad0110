package reduce

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/internal/rustgen/patch"
)

// Patch is what a result changes in the user's files.
type Patch struct {
	// Diff is a unified diff that git apply takes. Its paths are relative to the working folder if the candidate lies
	// below that, and otherwise to the candidate's own.
	Diff         string `json:"diff"`
	ChangedLines int    `json:"changed_lines"` // added or removed
	// Files holds the new content of each file that changes, by its path.
	Files map[string]string `json:"-"`
	// Sources are the paths of all the candidate's files.
	Sources []string `json:"-"`
}

// files splits the text of a start, or an edit of it, into the plain text of each file.
func (s Start) files(text string) (map[string]string, error) {
	return s.input(text).Files(patch.Plain(text))
}

// saved gives one of the start's files as it is stored, with its byte order mark and line ends.
func (s Start) saved(path, plain string) string {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if stored, err := os.ReadFile(path); err == nil && patch.Plain(string(stored)) == plain {
			return string(stored)
		}
	}
	if patch.Plain(string(s.Source)) == plain {
		return string(s.Source)
	}
	return plain
}

// label is a file's name in a diff.
func (s Start) label(path string) string {
	if path == "" {
		path = s.Name
	}
	absolute, _ := filepath.Abs(path) // without a working folder only the last name is left
	bases := []string{".", s.Name, filepath.Dir(s.Name)}
	for _, base := range bases {
		base, _ = filepath.Abs(base)
		if relative, err := filepath.Rel(base, absolute); err == nil && filepath.IsLocal(relative) && relative != "." {
			return relative
		}
	}
	return filepath.Base(path)
}

// patchOf compares an entry with its start. It also gives its source: a lone file as it is to be saved, or else the one text.
func patchOf(e Entry) (p Patch, source string, err error) {
	source = e.file.Source()
	before, err := e.start.files(string(e.start.Source))
	if err != nil {
		return p, source, err
	}
	after, err := e.start.files(source)
	p.Files, p.Sources = map[string]string{}, slices.Sorted(maps.Keys(after))
	for _, path := range p.Sources {
		old := e.start.saved(path, before[path])
		edited := patch.SavedLike(old, after[path])
		if len(after) == 1 {
			source = edited
		}
		if edited != old {
			diff, changed := patch.Diff(e.start.label(path), old, edited)
			p.Files[path], p.Diff, p.ChangedLines = edited, p.Diff+diff, p.ChangedLines+changed
		}
	}
	return p, source, err
}

// formatted has rustfmt lay out each changed file of a text, if it had laid out that file of the start.
func (s *session) formatted(start Start, text string) string {
	before, _ := start.files(string(start.Source)) // a text that cannot be split has no files, and stays as it is
	after, _ := start.files(text)
	for _, path := range slices.Sorted(maps.Keys(after)) {
		if after[path] == before[path] {
			continue
		}
		laidOut := patch.Rustfmt(s.ctx, path, s.options.Verify.Settings.Year(), before[path], after[path])
		// A file's modules interrupt it in the text, so only the part that differs is looked for.
		old, fresh := patch.Differing(after[path], laidOut)
		for at := 0; old != fresh && strings.Contains(text[at:], old) && at < len(text); at++ {
			at += strings.Index(text[at:], old)
			edited := text[:at] + fresh + text[at+len(old):]
			if files, _ := start.files(edited); files[path] == laidOut {
				text = edited
				break
			}
		}
	}
	return text
}
