package lift

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/rust"
)

type namespace uint8

const (
	types namespace = iota
	values
	macros
)

// scope is a module, or a block that declares items.
type scope struct {
	crate   *crate
	parent  *scope // the enclosing scope; a module does not see its names
	isBlock bool
	sig     *signature // of the function that a block is in
	names   map[scopedName]*entity
	imports []*importedName
}

type scopedName struct {
	space namespace
	name  string
}

// entity is what a path stands for. One of its first fields is set.
type entity struct {
	module   *scope
	def      *typeDef // with variant >= 0, a constructor
	alias    *rust.Node
	function *function
	constant *constant
	trait    *traitDef
	macro    *macro
	// stdPath is a path below std that names no known type, or stdRoot for std itself. After an @ it is a path into
	// another crate, or the name of something of the file's that is not modelled.
	stdPath string

	isGuess bool // a glob from std may have imported it; a glob that is known to have that name wins
	variant int
	home    *scope // of an alias
	within  *scope // the module outside which it cannot be named; nil for none
}

const stdRoot = "::"

// variableName gives a name without its r# prefix. One that a macro wrote keeps the mark of that expansion.
func variableName(n *rust.Node) string { return rust.Unraw(n.Text()) }

// identifier gives the name of anything but a variable, for which it does not matter who wrote it.
func identifier(n *rust.Node) string { return plainName(n.Text()) }

// nameOf gives the identifier that an item declares, or that a path ends in.
func nameOf(n *rust.Node) string { return plainName(n.Name()) }

func (s *scope) module() *scope {
	for s.isBlock {
		s = s.parent
	}
	return s
}

// sees reports whether code in s may name what is visible within a module.
func (s *scope) sees(within *scope) bool {
	for s != nil && s != within {
		s = s.parent
	}
	return s == within
}

// visibility gives the module within which something of s with this modifier, which may be nil, can be named.
func (s *scope) visibility(modifier *rust.Node) *scope {
	within := s.module()
	path := segmentNames(modifier.Child(0))
	switch {
	case modifier == nil:
	case path == nil || len(path) == 1 && path[0] == "crate":
		return nil
	case slices.ContainsFunc(path, func(name string) bool { return name != "self" && name != "super" }):
		var ancestors []*scope // the path names one of them
		for ; within != nil; within = within.parent {
			ancestors = append(ancestors, within)
		}
		if path[0] != "crate" || len(path) > len(ancestors) {
			decline(modifier.Position(), "this visibility")
		}
		return ancestors[len(ancestors)-len(path)]
	}
	for _, name := range path {
		if name == "super" && within.parent != nil {
			within = within.parent
		}
	}
	return within
}

func (s *scope) visibilityOf(item *rust.Node) *scope {
	return s.visibility(item.Find(rust.VisibilityModifier))
}

func (s *scope) declare(space namespace, n *rust.Node, e entity) {
	e.within = s.visibilityOf(n)
	if key := (scopedName{space, nameOf(n)}); s.names[key] != nil {
		reject(n.Position(), "the name `%s` is defined more than once", key.name)
	} else if key.name != "_" {
		s.define(key, &e)
	}
}

func (s *scope) define(key scopedName, e *entity) {
	if s.names == nil {
		s.names = map[scopedName]*entity{}
	}
	s.names[key] = e
}

// declareUnknown makes a name stand for something that is not modelled, so that it hides what else it might mean.
func (s *scope) declareUnknown(name string, within *scope) {
	for _, space := range [...]namespace{types, values} {
		if key := (scopedName{space, name}); s.names[key] == nil {
			s.define(key, &entity{stdPath: "@" + name, within: within})
		}
	}
}

// segmentNames flattens a path that has no type arguments. A leading :: becomes stdRoot.
func segmentNames(n *rust.Node) []string {
	switch {
	case n == nil:
		return nil
	case n.Kind() == rust.ScopedIdentifier || n.Kind() == rust.ScopedTypeIdentifier:
		prefix := segmentNames(n.Field(rust.RolePath))
		if prefix == nil {
			prefix = []string{stdRoot}
		}
		return append(prefix, nameOf(n))
	case n.Text() == "":
		decline(n.Position(), "this path")
	}
	return []string{identifier(n)}
}

// own finds a name that s itself declares or imports.
func (s *scope) own(space namespace, name string) *entity {
	if e := s.names[scopedName{space, name}]; e != nil {
		return e
	}
	var found *entity
	for _, wanted := range [...]string{name, "*"} {
		for _, imported := range s.imports {
			// Where two globs import the same thing, it has the wider of their visibilities.
			if imported.name != wanted || imported.busy || found != nil && (found.within == nil && !found.isGuess || wanted != "*") {
				continue
			}
			if e := s.follow(imported, space, name); e != nil {
				visible := *e
				if imported.within != nil && imported.within.sees(e.within) {
					visible.within = imported.within
				}
				if found == nil || found.isGuess && !e.isGuess || found.isGuess == e.isGuess && found.within != nil && found.within.sees(visible.within) {
					found = &visible
				}
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// restOfCollections lists what std::collections holds beside the types that are modelled.
const restOfCollections = "LinkedList TryReserveError binary_heap btree_map btree_set hash_map hash_set linked_list vec_deque"

// lookup finds what a bare name means in s.
func (s *scope) lookup(space namespace, name string) *entity {
	switch name {
	case "self":
		return &entity{module: s.module()}
	case "crate":
		return &entity{module: s.crate.root}
	case "super":
		return (&entity{module: s.module()}).member(types, name)
	case stdRoot:
		if s.crate.build.Year() == rust.Edition2015 {
			return &entity{module: s.crate.root}
		}
		return &entity{module: s.crate.externs}
	}
	for at := s; ; at = at.parent {
		if e := at.own(space, name); e != nil {
			return e
		}
		if !at.isBlock {
			break
		}
	}
	if e := s.crate.externs.own(space, name); e != nil {
		return e
	}
	return preludeEntities()[scopedName{space, name}]
}

// resolve follows a path through modules and enums. It gives nil where the path leads nowhere.
func (s *scope) resolve(space namespace, path []string, pos rust.Position) *entity {
	if len(path) == 1 {
		return s.lookup(space, path[0])
	}
	if parent := s.resolvePrefix(path[:len(path)-1], pos); parent != nil {
		return parent.member(space, path[len(path)-1])
	}
	return nil
}

// resolvePrefix resolves all but the end of a path. A first name that nothing declares is another crate's.
func (s *scope) resolvePrefix(path []string, pos rust.Position) *entity {
	e, last := s.resolve(types, path, pos), path[len(path)-1]
	if e == nil && (len(path) == 1 || len(path) == 2 && path[0] == stdRoot) && primitive(last) == nil && !unicode.IsUpper(rune(last[0])) {
		return &entity{stdPath: s.crate.foreign(last)}
	}
	return e
}

func (e *entity) member(space namespace, name string) *entity {
	switch {
	case e.module != nil && name == "super":
		if e.module.parent == nil {
			return nil
		}
		return &entity{module: e.module.parent.module()}
	case e.module != nil:
		return e.module.own(space, name)
	case e.def != nil:
		if i := e.def.variantNamed(name); i >= 0 && space != macros {
			return &entity{def: e.def, variant: i}
		}
	case e.stdPath == stdRoot:
		return stdEntity(space, name)
	case e.stdPath != "":
		return stdEntity(space, e.stdPath+"::"+name)
	}
	return nil
}

func stdEntity(space namespace, path string) *entity {
	e, def := &entity{stdPath: path}, std().paths[path]
	switch {
	case space == macros && path[0] != '@' && strings.Contains(path, "::"):
		if traitNamed(e.stdName())&derivable == 0 {
			return nil
		}
		return &entity{stdPath: e.stdName()}
	case def == nil:
		return e
	case space == types:
		return &entity{def: def, variant: -1}
	case def.isOpen:
		return &entity{def: def}
	}
	return nil
}

// stdName is the last segment of a path into std.
func (e *entity) stdName() string { return e.stdPath[strings.LastIndexAny(e.stdPath, ":@")+1:] }

// spelled gives a path into std or another crate as it is written.
func (e *entity) spelled() string {
	if path, isForeign := strings.CutPrefix(e.stdPath, "@"); isForeign {
		return path
	}
	return "std::" + e.stdPath
}

// preludeEntities holds the names that every module sees.
var preludeEntities = sync.OnceValue(func() map[scopedName]*entity {
	names := map[scopedName]*entity{}
	for path := range strings.FieldsSeq(`option::Option result::Result string::String string::ToString vec::Vec
		boxed::Box borrow::ToOwned marker::Copy marker::Send marker::Sized marker::Sync marker::Unpin clone::Clone
		default::Default ops::Drop ops::Fn ops::FnMut ops::FnOnce ops::AsyncFn ops::AsyncFnMut ops::AsyncFnOnce
		cmp::PartialEq cmp::PartialOrd cmp::Eq cmp::Ord convert::AsRef convert::AsMut convert::Into convert::From
		convert::TryFrom convert::TryInto iter::Iterator iter::Extend iter::IntoIterator iter::FromIterator
		iter::DoubleEndedIterator iter::ExactSizeIterator future::Future future::IntoFuture primitive::f16 primitive::f128`) {
		_, name, _ := strings.Cut(path, "::")
		names[scopedName{types, name}] = stdEntity(types, path)
	}
	for name := range strings.FieldsSeq("drop size_of size_of_val align_of align_of_val") {
		names[scopedName{values, name}] = stdEntity(values, "mem::"+name)
	}
	for _, def := range []*typeDef{std().option, std().result} {
		for i, v := range def.variants {
			names[scopedName{values, v.name}] = &entity{def: def, variant: i}
			names[scopedName{types, v.name}] = &entity{def: def, variant: i}
		}
	}
	return names
})
