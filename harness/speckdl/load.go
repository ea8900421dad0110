package speckdl

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// Load reads the specks of a file and of the files that it imports, in order of
// appearance. A mistake in one of them is an [*Error].
func Load(path string) ([]*ir.Speck, error) {
	source, info, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return (&loader{open: []os.FileInfo{info}}).run(path, source)
}

// Parse reads the specks of a source text, which name stands for in positions.
// It touches no file, so an import is an error. Every error is an [*Error].
func Parse(name string, source []byte) ([]*ir.Speck, error) {
	return new(loader).run(name, source)
}

// readFile reads just enough of a file to tell that it is too long.
func readFile(path string) ([]byte, os.FileInfo, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	if info.IsDir() {
		return nil, nil, fmt.Errorf("%s: expected a SpeckDL file, found a folder", path)
	}
	source, err := io.ReadAll(io.LimitReader(file, MaxSourceBytes+1))
	return source, info, err
}

// loader gathers the declarations of a file and its imports.
type loader struct {
	sources  map[string]string // by file name, for the source line of an error
	bytes    int
	open     []os.FileInfo // the chain of imports being read; empty where there are no files
	imported []importedFile
	specks   []*speckDecl
	shared   speckDecl // holds the types that stand outside any speck
}

type importedFile struct {
	info os.FileInfo
	into *speckDecl
}

func (l *loader) run(name string, source []byte) (specks []*ir.Speck, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			failure.Line = lineOf(l.sources[failure.Pos.File], failure.Pos.Line)
			specks, err = nil, failure
		default:
			panic(failure)
		}
	}()
	l.sources = map[string]string{}
	p := l.parserFor(name, source)
	p.file(&l.shared)
	if len(l.specks) == 0 {
		fail(p.peek().pos, `expected "speck Name {", found the end of the file`)
	}
	visible := map[string][]*typeDecl{}
	names := map[string]bool{}
	for _, speck := range append([]*speckDecl{&l.shared}, l.specks...) {
		if names[speck.name] {
			fail(speck.pos, "expected a new name, but there is a speck %s already", speck.name)
		}
		names[speck.name] = true
		for _, decl := range speck.types {
			visible[decl.name] = append(visible[decl.name], decl)
		}
	}
	for _, speck := range l.specks {
		specks = append(specks, check(speck, visible))
	}
	return specks, nil
}

func lineOf(source string, number int) string {
	for line := range strings.SplitSeq(source, "\n") {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}

func (l *loader) parserFor(name string, source []byte) *parser {
	if l.bytes += len(source); l.bytes > MaxSourceBytes {
		fail(ir.Pos{File: name}, "expected at most %d bytes of SpeckDL, imports included", MaxSourceBytes)
	}
	text := strings.ReplaceAll(strings.TrimPrefix(string(source), "\uFEFF"), "\r\n", "\n")
	l.sources[name] = text
	p := &parser{lexer: newLexer(name, text), loader: l}
	for offset, r := range text {
		switch {
		case r == '\r':
			p.lexer.advance(offset)
			fail(p.lexer.pos, "expected a line to end in LF or CRLF, found a lone CR")
		case r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[offset:], string(utf8.RuneError)):
			p.lexer.advance(offset)
			fail(p.lexer.pos, "expected UTF-8 text, found the byte 0x%02X", text[offset])
		}
	}
	return p
}

// include inlines a file, unless it has been inlined there before.
func (l *loader) include(path string, at ir.Pos, into *speckDecl) {
	switch {
	case len(l.open) == 0:
		fail(at, "cannot import %q: this text was not read from a file", path)
	case filepath.IsAbs(path):
		fail(at, "expected a path relative to this file, found %q", path)
	case len(l.open) > MaxImportDepth:
		fail(at, "expected imports to nest at most %d deep", MaxImportDepth)
	}
	name := filepath.Join(filepath.Dir(at.File), path)
	// Opening a pipe or a device could block for ever.
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		fail(at, "cannot import %q: expected a regular file", path)
	}
	source, info, err := readFile(name)
	if err != nil {
		fail(at, "cannot import %q: %v", path, err)
	}
	if slices.ContainsFunc(l.open, func(open os.FileInfo) bool { return os.SameFile(open, info) }) {
		fail(at, "cannot import %q: the imports form a cycle", path)
	}
	if len(l.imported) == MaxImports {
		fail(at, "expected at most %d imports", MaxImports)
	}
	repeated := slices.ContainsFunc(l.imported, func(f importedFile) bool { return f.into == into && os.SameFile(f.info, info) })
	again := slices.ContainsFunc(l.imported, func(f importedFile) bool { return os.SameFile(f.info, info) })
	l.imported = append(l.imported, importedFile{info, into})
	if repeated {
		return
	}
	known := len(l.specks)
	l.open = append(l.open, info)
	l.parserFor(name, source).file(into)
	l.open = l.open[:len(l.open)-1]
	if again {
		l.specks = l.specks[:known]
	}
}
