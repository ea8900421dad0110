package rustc

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

type flattener struct {
	base    string
	text    strings.Builder
	line    int // on which the text ends
	modules []*module
	open    []string // the files being written, outermost first

	mayBeModule bool // the first file need not be the root of its crate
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
	all := declarations(file.Root(), dir, filepath.Dir(path))
	if len(f.open) == 1 && f.mayBeModule { // its modules are then in a folder of its own name
		for i, d := range declarations(file.Root(), strings.TrimSuffix(path, ".rs"), filepath.Dir(path)) {
			all[i].paths = slices.Compact(slices.Sorted(slices.Values(append(all[i].paths, d.paths...))))
		}
	}
	for _, d := range all {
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
		isInner := func(n *rust.Node) bool { return n.Kind() == rust.InnerAttributeItem }
		path, known := explicitPath(slices.Concat(attributes, lists.Filter(body.Children(), isInner)))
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
