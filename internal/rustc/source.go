package rustc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// Source is a candidate as one text: a file or the root of a crate, with the modules that
// lie in other files written inline.
type Source struct {
	Text     string
	Settings rust.Settings

	root    string    // the path of the first file, if it came from disk
	modules []*module // those written inline, in the order of the text
	folder  string    // of the Cargo package that it lies in, if any; absolute
	crate   *crate    // nil unless it is that whole package
}

// module is a file that has been written inline.
type module struct {
	path        string
	open, close string // the text around it, which stands for the semicolon of its declaration
	first, last int    // its lines in the whole text
	parent      string // the file that declares it, and the line of that file which goes on after it
	resumes     int
}

// Load reads a Rust file, or a folder with a Cargo.toml. It runs none of the crate's code and writes nothing.
func Load(ctx context.Context, path string) (s Source, err error) {
	if filepath.Base(path) == manifestName {
		path = filepath.Dir(path)
	}
	s.root = path
	if info, statErr := os.Stat(filepath.Join(path, manifestName)); statErr == nil && !info.IsDir() {
		if s.crate, s.Settings, err = readCrate(ctx, path); err != nil {
			return Source{}, err
		}
		s.root, s.folder = s.crate.root, s.crate.folder
	} else if s.folder, s.Settings.Edition, err = nearestPackage(path); err != nil {
		return Source{}, err
	}
	text, err := ReadFile(s.root)
	if err != nil {
		return Source{}, err
	}
	f := flattener{base: filepath.Dir(s.root), open: []string{s.root}, line: 1}
	f.mayBeModule = s.crate == nil && s.folder != "" && !slices.Contains([]string{"lib.rs", "main.rs", "mod.rs"}, filepath.Base(s.root))
	err = f.file(s.root, text, f.base)
	s.Text, s.modules = f.text.String(), f.modules
	if err == nil && s.crate == nil && s.folder != "" {
		err = s.inheritSettings(ctx)
	}
	return s, err
}

// inheritSettings gives a lone file what its package says of cfgs and dependencies. It spares it the need for Cargo where neither can matter.
func (s *Source) inheritSettings(ctx context.Context) (err error) {
	if !packageWords.MatchString(strings.ReplaceAll(s.Text, "#[cfg(test)]", "")) {
		return nil
	}
	home := crate{folder: s.folder}
	if home.cargoPackage, home.workspace, err = describe(ctx, s.folder); err != nil && featureTest.MatchString(s.Text) {
		return fmt.Errorf("the file tests for features, which are those of %s: %w", filepath.Join(s.folder, manifestName), err)
	} else if err != nil { // it lies in no package that Cargo could build
		return ctx.Err()
	}
	settings, err := home.settings()
	s.Settings.Features, s.Settings.BuildScript, s.Settings.Impostors = settings.Features, settings.BuildScript, settings.Impostors
	return err
}

var (
	packageWords = regexp.MustCompile(`\b(cfg|cfg_attr|` + strings.Join(rust.KnownCrates(), "|") + `)\b`)
	featureTest  = regexp.MustCompile(`(?s)\bcfg(_attr)?\b.*\bfeature\b|\bfeature\b.*\bcfg(_attr)?\b`)
)

// Read takes enough of a stream for the parser to refuse one that is too long.
func Read(r io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(r, rust.MaxFileSize+1))
	if err == nil && !bytes.ContainsRune(text, '\n') && commentEndedByCR.Match(text) {
		err = errLoneCR
	}
	return string(text), err
}

var (
	commentEndedByCR = regexp.MustCompile(`(^|[\s;\x{feff}])//[^\r"]*\r\s*\S`)
	errLoneCR        = errors.New("its lines end in a lone CR, so to rustc its first comment never ends: save it with LF or CRLF")
)

// ReadFile is [Read] for a file.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return Read(file)
}

// Root is the path of the file that the text begins with, or "" for a text that did not come from disk.
func (s Source) Root() string { return s.root }

// Folder is that of the Cargo package which the text is, or lies in. It is "" if there is none.
func (s Source) Folder() string { return s.folder }

// IsCrate reports whether the text is a whole package.
func (s Source) IsCrate() bool { return s.crate != nil }

// IsSplit reports whether the text stands for a crate or for several files, so that a line alone does not say where to look.
func (s Source) IsSplit() bool { return s.crate != nil || s.modules != nil }

// Origin gives the file and line that a line of the text came from.
func (s Source) Origin(line int) (string, int) {
	path, from, at := s.root, 1, 1 // the line "from" of the text is the line "at" of that file
	for _, m := range s.modules {
		if m.first <= line && m.first > from {
			path, from, at = m.path, m.first, 1
		}
		if after := m.last + 2; after <= line && after > from { // past the closing brace
			path, from, at = m.parent, after, m.resumes
		}
	}
	return path, at + line - from
}

// Files undoes the inlining, for the text or for an edit of it that has kept the comments
// around each module. It gives each file's text by its path, with LF line ends.
func (s Source) Files(text string) (map[string]string, error) {
	files := map[string]string{}
	for _, m := range slices.Backward(s.modules) { // so that inner ones go first
		before, rest, opens := strings.Cut(text, m.open)
		inner, after, closes := strings.Cut(rest, m.close)
		if !opens || !closes {
			return nil, fmt.Errorf("the bounds of %s were lost in an edit", m.path)
		}
		files[m.path], text = inner, before+";"+after
	}
	files[s.root] = text
	return files, nil
}
