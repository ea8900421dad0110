package lift

import (
	"slices"
	"strings"
	"sync"

	"github.com/lagrangia/lagrangia/harness/rust"
)

type namespace uint8

const (
	types namespace = iota
	values
)

// scope is a module, or a block that declares items.
type scope struct {
	crate   *crate
	parent  *scope // the enclosing scope; a module does not see its names
	isBlock bool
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
	isTrait  bool
	stdPath  string // a path below std that names no known type; stdRoot for std itself

	variant int
	home    *scope // of an alias
	owner   *scope // where it is declared; nil if it is visible everywhere
	public  bool
}

const stdRoot = "::"

// importedName is one leaf of a use declaration.
type importedName struct {
	name   string // "*" for a glob
	path   []string
	pos    rust.Position
	public bool
	busy   bool
}

// variableName gives a name without its r# prefix. One that a macro wrote keeps the mark of that expansion.
func variableName(n *rust.Node) string { return strings.TrimPrefix(n.Text(), "r#") }

// identifier gives the name of anything but a variable, for which it does not matter who wrote it.
func identifier(n *rust.Node) string { return unhygienic(variableName(n)) }

func (s *scope) module() *scope {
	for s.isBlock {
		s = s.parent
	}
	return s
}

// sees reports whether code in s may use what is private to owner.
func (s *scope) sees(owner *scope) bool {
	for target := owner.module(); s != nil; s = s.parent {
		if s == target {
			return true
		}
	}
	return false
}

func (s *scope) declare(space namespace, n *rust.Node, e entity) {
	key := scopedName{space, identifier(n.Field(rust.RoleName))}
	if key.name == "_" {
		return
	}
	if s.names[key] != nil {
		reject(n.Position(), "the name `%s` is defined more than once", key.name)
	}
	if s.names == nil {
		s.names = map[scopedName]*entity{}
	}
	e.owner, e.public = s, isPublic(n)
	s.names[key] = &e
}

func isPublic(item *rust.Node) bool { return item.Find(rust.VisibilityModifier) != nil }

// addImports records the leaves of a use tree.
func (s *scope) addImports(n *rust.Node, prefix []string, public bool) {
	extend := func(path *rust.Node) []string { return append(prefix[:len(prefix):len(prefix)], segmentNames(path)...) }
	leaf := &importedName{pos: n.Position(), public: public}
	switch n.Kind() {
	case rust.ScopedUseList:
		s.addImports(n.Field(rust.RoleList), extend(n.Field(rust.RolePath)), public)
		return
	case rust.UseList:
		for _, child := range n.Children() {
			s.addImports(child, prefix, public)
		}
		return
	case rust.UseWildcard:
		leaf.name, leaf.path = "*", extend(n.Child(0))
	case rust.UseAsClause:
		leaf.name, leaf.path = identifier(n.Field(rust.RoleAlias)), extend(n.Field(rust.RolePath))
	default:
		leaf.path = extend(n)
	}
	if last := len(leaf.path) - 1; last > 0 && leaf.path[last] == "self" {
		leaf.path = leaf.path[:last]
	}
	if len(leaf.path) == 0 || len(leaf.path) > maxDepth {
		decline(leaf.pos, "this import")
	}
	if len(s.imports) == maxListed {
		decline(leaf.pos, "a scope with more than %d imports", maxListed)
	}
	if leaf.name == "" {
		leaf.name = leaf.path[len(leaf.path)-1]
	}
	if s.imports = append(s.imports, leaf); leaf.isAlias() && !s.isBlock {
		s.crate.aliases[leaf.name] = true
	}
}

func (i *importedName) isAlias() bool { return i.name != i.path[len(i.path)-1] }

// segmentNames flattens a path that has no type arguments. A leading :: becomes stdRoot.
func segmentNames(n *rust.Node) []string {
	switch n.Kind() {
	case rust.None:
		return nil
	case rust.ScopedIdentifier, rust.ScopedTypeIdentifier:
		prefix := segmentNames(n.Field(rust.RolePath))
		if prefix == nil {
			prefix = []string{stdRoot}
		}
		return append(prefix, identifier(n.Field(rust.RoleName)))
	}
	if n.Text() == "" {
		decline(n.Position(), "this path")
	}
	return []string{identifier(n)}
}

// own finds a name that s itself declares or imports.
func (s *scope) own(space namespace, name string) *entity {
	if e := s.names[scopedName{space, name}]; e != nil {
		return e
	}
	for _, wanted := range [...]string{name, "*"} {
		for _, imported := range s.imports {
			if imported.name == wanted && !imported.busy {
				if e := s.follow(imported, space, name); e != nil {
					visible := *e
					visible.owner, visible.public = s, imported.public
					return &visible
				}
			}
		}
	}
	return nil
}

func (s *scope) follow(imported *importedName, space namespace, name string) *entity {
	s.crate.spend(imported.pos)
	imported.busy = true
	defer func() { imported.busy = false }()
	if imported.name != "*" {
		return s.resolve(space, imported.path, imported.pos)
	}
	parent := s.resolve(types, imported.path, imported.pos)
	if parent == nil || parent.stdPath != "" && parent.stdPath != "collections" {
		decline(imported.pos, "a glob import from `%s`", strings.Join(imported.path, "::"))
	}
	if module := parent.module; module != nil && !s.sees(module) && !s.sees(module.parent) {
		decline(imported.pos, "a glob import from so deep a module") // pub(super) is taken for pub
	}
	e := parent.member(space, name)
	if e == nil || !e.visibleFrom(s) || parent.stdPath != "" && e.def == nil && (space != types || !isInCollections(name)) {
		return nil
	}
	return e
}

// isInCollections lists what std::collections holds beside the types that are modelled.
func isInCollections(name string) bool {
	return slices.Contains([]string{
		"BinaryHeap", "LinkedList", "Bound", "TryReserveError",
		"binary_heap", "btree_map", "btree_set", "hash_map", "hash_set", "linked_list", "vec_deque",
	}, name)
}

// checkImport rejects an import from a crate or a module that does not exist.
func (s *scope) checkImport(imported *importedName) {
	imported.busy = true
	defer func() { imported.busy = false }()
	first := imported.path[0]
	isRepeat := func(other *importedName) bool {
		return other != imported && other.name == imported.name && slices.Equal(other.path, imported.path)
	}
	if imported.name != "*" && imported.name != "_" && slices.ContainsFunc(s.imports, isRepeat) {
		reject(imported.pos, "`%s` is imported more than once", imported.name)
	}
	if len(imported.path) > 1 && first != "proc_macro" && s.lookup(types, first) == nil {
		reject(imported.pos, "cannot find the crate or module `%s`", first)
	}
}

func (e *entity) visibleFrom(s *scope) bool { return e.public || e.owner == nil || s.sees(e.owner) }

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
	parent := s.resolve(types, path[:len(path)-1], pos)
	if parent == nil {
		return nil
	}
	return s.memberOf(parent, space, path[len(path)-1], pos)
}

func (s *scope) memberOf(parent *entity, space namespace, name string, pos rust.Position) *entity {
	e := parent.member(space, name)
	if e != nil && !e.visibleFrom(s) {
		reject(pos, "`%s` is private", name)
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
		if i := e.def.variantNamed(name); i >= 0 {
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
	def := std().paths[path]
	switch {
	case def == nil:
		return &entity{stdPath: path}
	case space == types:
		return &entity{def: def, variant: -1}
	case def == std().formatError:
		return &entity{def: def}
	}
	return nil
}

// stdName is the last segment of a path into std.
func (e *entity) stdName() string { return e.stdPath[strings.LastIndexByte(e.stdPath, ':')+1:] }

// preludeEntities holds the names that every module sees.
var preludeEntities = sync.OnceValue(func() map[scopedName]*entity {
	names := map[scopedName]*entity{}
	for path := range strings.FieldsSeq(`option::Option result::Result string::String string::ToString vec::Vec
		boxed::Box borrow::ToOwned marker::Copy marker::Send marker::Sized marker::Sync marker::Unpin clone::Clone
		default::Default ops::Drop ops::Fn ops::FnMut ops::FnOnce ops::AsyncFn ops::AsyncFnMut ops::AsyncFnOnce
		cmp::PartialEq cmp::PartialOrd cmp::Eq cmp::Ord convert::AsRef convert::AsMut convert::Into convert::From
		convert::TryFrom convert::TryInto iter::Iterator iter::Extend iter::IntoIterator iter::FromIterator
		iter::DoubleEndedIterator iter::ExactSizeIterator primitive::f16 primitive::f32 primitive::f128`) {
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

// imported reports whether a scope around s imports something by the last segment of its path.
func (s *scope) imported(segment string) bool {
	names := func(i *importedName) bool { return i.path[len(i.path)-1] == segment }
	return s != nil && (slices.ContainsFunc(s.imports, names) || s.parent.imported(segment))
}
