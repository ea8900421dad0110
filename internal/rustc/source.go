package rustc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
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
	return string(text), err
}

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

type flattener struct {
	base    string
	text    strings.Builder
	line    int // on which the text ends
	modules []*module
	open    []string // the files being written, outermost first
}

func (f *flattener) write(text string) {
	f.text.WriteString(text)
	f.line += strings.Count(text, "\n")
}

// file writes a file, whose modules lie in dir. One that we cannot parse is written as it is, and a
// declaration that we cannot follow is left: whoever reads the whole text says what is wrong.
func (f *flattener) file(path, text, dir string) error {
	if f.text.Len() > rust.MaxFileSize {
		return &rust.LimitError{Message: fmt.Sprintf("with its modules it is larger than %d bytes", rust.MaxFileSize)}
	}
	if !modWord.MatchString(text) {
		f.write(text)
		return nil
	}
	file, normal, err := Outline(text)
	if err != nil {
		f.write(text)
		return nil //nolint:nilerr // see above
	}
	text, written := normal, 0
	for _, d := range declarations(file.Root(), dir, filepath.Dir(path)) {
		name := d.item.Field(rust.RoleName)
		end := Offset(text, name.Position()) + len(name.Text())
		inner, at, err := d.read()
		if errors.Is(err, fs.ErrNotExist) || slices.Contains(f.open, at) || !strings.HasPrefix(text[end:], ";") {
			continue
		} else if err != nil {
			return fmt.Errorf("cannot read the module %s: %s", name.Text(), err.Error())
		}
		f.write(text[written:end])
		written = end + len(";")
		if err := f.module(&module{path: at, parent: path, resumes: name.Position().Line}, inner, d.folderOf(at)); err != nil {
			return err
		}
	}
	f.write(text[written:])
	return nil
}

func (f *flattener) module(m *module, text, dir string) error {
	label, _ := filepath.Rel(f.base, m.path)
	label = fmt.Sprintf("%d, %q", len(f.modules)+1, label)
	m.open, m.close = " { // file "+label+"\n", "\n} // end of file "+label+"\n"
	f.write(m.open)
	m.first, f.modules, f.open = f.line, append(f.modules, m), append(f.open, m.path)
	err := f.file(m.path, strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), dir)
	m.last, f.open = f.line, f.open[:len(f.open)-1]
	f.write(m.close)
	return err
}

// declaration is an item "mod name;" with the files that may hold the module.
type declaration struct {
	item     *rust.Node
	paths    []string
	explicit bool // by #[path]
}

// declarations follows the Rust Reference, "Module source filenames". Modules are looked for in dir, and a #[path] is read from pathDir.
func declarations(list *rust.Node, dir, pathDir string) (all []declaration) {
	for item, attributes := range Items(list) {
		if item.Kind() != rust.ModItem {
			continue
		}
		body := item.Field(rust.RoleBody)
		isOther := func(n *rust.Node) bool { return n.Kind() != rust.InnerAttributeItem }
		path, known := explicitPath(slices.Concat(attributes, slices.DeleteFunc(slices.Clone(body.Children()), isOther)))
		inner := filepath.Join(dir, Name(item))
		if path != "" {
			inner = filepath.Join(pathDir, path)
		}
		switch {
		case !known:
		case body != nil:
			all = append(all, declarations(body, inner, inner)...)
		case path != "":
			all = append(all, declaration{item, []string{inner}, true})
		default:
			all = append(all, declaration{item, []string{inner + ".rs", filepath.Join(inner, "mod.rs")}, false})
		}
	}
	return all
}

// explicitPath reads a #[path]. One that is absolute, or hangs on a cfg, is not known.
func explicitPath(attributes []*rust.Node) (path string, known bool) {
	for _, attribute := range attributes {
		switch name := attributeName(attribute); {
		case name == "cfg_attr" && pathWord.MatchString(attribute.String()):
			return "", false
		case name == "path":
			path, err := strconv.Unquote(attribute.Child(0).Field(rust.RoleValue).Text())
			return path, err == nil && path != "" && !filepath.IsAbs(path)
		}
	}
	return "", true
}

// read gives the module's text and file. Two files that could hold it are as bad as none.
func (d declaration) read() (text, path string, err error) {
	present := slices.DeleteFunc(slices.Clone(d.paths), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular() || filepath.Ext(path) != ".rs"
	})
	if len(present) != 1 {
		return "", "", fs.ErrNotExist
	}
	text, err = ReadFile(present[0])
	return text, present[0], err
}

// folderOf is where the modules of a module's own file lie.
func (d declaration) folderOf(path string) string {
	if d.explicit || filepath.Base(path) == "mod.rs" {
		return filepath.Dir(path)
	}
	return strings.TrimSuffix(path, ".rs")
}

// Offset gives the index in a text of a position.
func Offset(text string, p rust.Position) int {
	start := 0
	for range p.Line - 1 {
		start += strings.IndexByte(text[start:], '\n') + 1
	}
	column := 1
	for i := range text[start:] {
		if column++; column > p.Column {
			return start + i
		}
	}
	return len(text)
}
