package lift

import (
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// importedName is one leaf of a use declaration.
type importedName struct {
	name   string // "*" for a glob
	path   []string
	pos    rust.Position
	within *scope
	macros *macro // those defined before it
	busy   bool
}

// addImport records one leaf of a use declaration.
func (s *scope) addImport(written rust.Import, within *scope, macros *macro) {
	leaf := importedName{name: identifier(written.Alias), pos: written.Position, within: within, macros: macros}
	if written.IsGlob {
		leaf.name = "*"
	}
	for _, part := range written.Path {
		leaf.path = append(leaf.path, segmentNames(part)...)
	}
	if len(leaf.path) == 0 || len(leaf.path) > maxDepth {
		decline(leaf.pos, "this import")
	}
	if len(s.imports) == maxListed {
		decline(leaf.pos, "a scope with more than %d imports", maxListed)
	}
	if s.crate.build.Year() == rust.Edition2015 && !among(leaf.path[0], "self super crate std core "+stdRoot) {
		leaf.path = append([]string{"crate"}, leaf.path...)
	}
	last := leaf.path[len(leaf.path)-1]
	if last == "self" && len(leaf.path) > 1 {
		last = leaf.path[len(leaf.path)-2]
	}
	if leaf.name == "" {
		leaf.name = last
	} else if leaf.name != "*" && !s.isBlock {
		s.crate.aliases = append(s.crate.aliases, &leaf)
	}
	if s.imports = append(s.imports, &leaf); last != "Debug" {
		s.crate.named[last] = true
	}
}

func (s *scope) follow(imported *importedName, space namespace, name string) *entity {
	s.crate.spend(imported.pos)
	imported.busy = true
	defer func() { imported.busy = false }()
	path := imported.path
	switch last := len(path) - 1; {
	case imported.name == "*":
	case last > 0 && path[last] == "self" && space != types:
		return nil
	case last > 0 && path[last] == "self":
		return s.resolvePrefix(path[:last], imported.pos)
	case last > 0:
		// A type and a value may share a name, and then only the visible one is imported.
		if e := s.resolve(space, path, imported.pos); e != nil && s.sees(e.within) {
			return e
		}
		return nil
	case space == macros && imported.macros.find(path[0]) != nil:
		return &entity{macro: imported.macros.find(path[0])}
	case space == types && name != path[0] && s.lookup(values, path[0]) == nil:
		return s.resolvePrefix(path, imported.pos)
	case space == macros && name != path[0] && s.lookup(macros, path[0]) == nil:
		return &entity{stdPath: path[0]}
	default:
		return s.lookup(space, path[0])
	}
	parent := s.resolvePrefix(path, imported.pos)
	if parent != nil && parent.stdPath != "" && parent.stdPath != "collections" && parent.stdPath != stdRoot && parent.stdPath[0] != '@' && !s.isBlock {
		return guessIn(parent, space, name)
	}
	if parent == nil || parent.module == nil && parent.def == nil && parent.stdPath != "collections" {
		decline(imported.pos, "a glob import from `%s`", strings.Join(path, "::"))
	}
	e := parent.member(space, name)
	if e == nil || !s.sees(e.within) || parent.stdPath != "" && e.def == nil && (space != types || !among(name, restOfCollections)) {
		return nil
	}
	return e
}

// guessIn gives what a glob import from a module of std may bring. It can hide nothing that a module declares, and
// of the prelude only Result is defined anew anywhere.
func guessIn(module *entity, space namespace, name string) *entity {
	isKnown := preludeEntities()[scopedName{space, name}] != nil || primitive(name) != nil
	if space == macros || isKnown && (name != "Result" || !among(module.stdPath, "fmt io thread")) {
		return nil
	}
	e := module.member(space, name)
	if e != nil && e.def == nil && library().free(e.stdPath) == nil {
		if e.isGuess = true; !unicode.IsUpper(rune(name[0])) {
			return nil
		}
	}
	return e
}

// importsContext reports whether anyhow's methods on Option and Result are in reach.
func (s *scope) importsContext() bool {
	e := s.lookup(types, "Context")
	return e != nil && e.stdPath == "@anyhow::Context"
}
