package lift

import (
	"cmp"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// crate is all that a file declares, apart from the bodies of its functions. Files that differ only in those
// share one.
type crate struct {
	build         rust.Build
	root, externs *scope
	defs          []*typeDef
	impls         []*implBlock // of std's traits
	functions     []*function
	// declarers lists, by the name of a member, the file's traits that declare it.
	declarers map[string][]*traitDef
	// unread holds, for each impl whose header is not understood, the names of its trait and of the methods that it may add.
	unread             map[string]*Fault
	hasAssociatedTypes bool // in the file's own traits
	hasCell            bool // a type that has been read so far names Cell
	hasCow             bool // likewise Cow, which is read as String
	isNoStd            bool
	relaxesSized       bool // the file names Sized, so a generic parameter may be unsized
	// named holds the last segment of every import and the trait of every impl.
	named map[string]bool

	macros       []*macro
	macroUse     string          // the logging crate whose macros #[macro_use] brings in
	aliases      []*importedName // the imports of modules that rename something
	implementers map[string]bool // the macros that may write an impl
	macroStrings map[string]bool // the strings with a brace that a macro has written
	isExpanding  bool            // what is being screened was written by a macro
	parsed       map[[2]*rust.Node]parsedCall
	expansions   int

	// isLibrary marks the crate in which the functions of the library are read.
	isLibrary bool
	effort    int
	depth     int
}

// The work on one item or body may exceed what its expressions earn by maxEffort, so that it stays in proportion
// to the size of the file. maxDepth bounds chains of definitions, and maxListed the imports and the impls.
const (
	maxEffort           = 30_000
	effortPerExpression = 200
	maxDepth            = 200
	maxListed           = 1024
)

func (c *crate) spend(pos rust.Position) {
	if c.effort++; c.effort > maxEffort {
		decline(pos, "code whose names and types take this much work to resolve")
	}
}

// nested runs work one level deeper in a chain of definitions.
func (c *crate) nested(pos rust.Position, work func()) {
	if c.depth >= maxDepth {
		decline(pos, "a chain of more than %d definitions", maxDepth)
	}
	c.depth++
	defer func() { c.depth-- }()
	work()
}

func emptyCrate() *crate {
	c := &crate{declarers: map[string][]*traitDef{}, unread: map[string]*Fault{}, named: map[string]bool{}, macroStrings: map[string]bool{}}
	c.root = &scope{crate: c}
	root := &entity{stdPath: stdRoot}
	c.externs = &scope{crate: c, names: map[scopedName]*entity{{types, "std"}: root, {types, "core"}: root}}
	return c
}

// newCrate reads the items of a file.
func newCrate(file *rust.Node, build rust.Build) *crate {
	c := emptyCrate()
	c.build, c.relaxesSized = build, file.Any(func(n *rust.Node) bool { return n.Text() == "Sized" })
	for _, name := range rust.StandardCrates() {
		c.mustBeGenuine(name, file.Position())
	}
	var pending pendingItems
	c.root.collect(c.enabled(file.Children()), &pending)
	for key, e := range c.externs.names {
		if build.Year() == rust.Edition2015 && c.root.names[key] == nil { // there a path that starts with :: starts at the root
			c.root.define(key, e)
		}
	}
	c.effort = 0
	c.findImplementers()
	c.screen(file, false)
	c.isExpanding = true
	for _, items := range pending.expanded {
		c.screen(items, false)
	}
	c.isExpanding = false
	pending.finish()
	return c
}

// pendingItems holds what must wait until every name is declared.
type pendingItems struct {
	macros   *macro // those in reach
	expanded []*rust.Node
	defs     []*typeDef
	impls    []*implBlock
	// judged are the items with an attribute that may be a macro, each with what to do if it is.
	judged []judgedItem
}

type judgedItem struct {
	scope *scope
	item  attributed
	taint func(*Fault)
}

func (p *pendingItems) judge(s *scope, item attributed, taint func(*Fault)) {
	if slices.ContainsFunc(item.attributes, func(a attribute) bool { return !a.isInert() }) {
		p.judged = append(p.judged, judgedItem{s, item, taint})
	}
}

func (p *pendingItems) finish() {
	for _, def := range p.defs {
		def.crate.effort = 0
		def.taint = attempt(func() { def.readAttributes(p) })
	}
	for _, block := range p.impls {
		block.scope.crate.effort = 0
		block.scope.crate.addImpl(block)
	}
	for _, block := range p.impls {
		block.scope.crate.noteMixedComparison(block)
	}
	for _, j := range p.judged {
		j.scope.crate.effort = 0
		if fault := j.scope.rewriting(j.item); fault != nil {
			j.taint(fault)
		}
	}
}

func (s *scope) collect(items []attributed, pending *pendingItems) {
	c := s.crate
	for _, item := range items {
		taint := func(fault *Fault) { panic(fault) }
		switch n := item.node; n.Kind() { //nolint:exhaustive // any other item is declined, and a block's statements are checked elsewhere
		case rust.FunctionItem:
			f := s.newFunction(n, nil, pending)
			s.declare(values, n, entity{function: f})
			taint = f.resolved.fail
		case rust.ConstItem, rust.StaticItem:
			k := s.newConstant(n, nil, pending)
			s.declare(values, n, entity{constant: k})
			taint = k.typed.fail
		case rust.StructItem, rust.EnumItem, rust.UnionItem:
			def := s.newDef(item)
			pending.defs, taint = append(pending.defs, def), func(fault *Fault) { def.taint = cmp.Or(def.taint, fault) }
		case rust.TypeItem:
			s.declare(types, n, entity{alias: n, home: s})
		case rust.UseDeclaration:
			for _, leaf := range n.Imports() {
				s.addImport(leaf, s.visibilityOf(n), pending.macros)
			}
		case rust.ImplItem, rust.TraitItem:
			if s.isBlock {
				decline(n.Position(), "an impl or a trait inside a body")
			}
			taint = s.newImpl(n, pending).taint
		case rust.ModItem:
			s.addModule(item, pending)
		case rust.MacroDefinition:
			pending.macros = &macro{name: identifier(n.Child(0)), node: n, before: pending.macros}
			if !s.isBlock {
				c.macros = append(c.macros, pending.macros)
			}
			if item.has("macro_export") {
				c.root.define(scopedName{macros, pending.macros.name}, &entity{macro: pending.macros})
			}
		case rust.ExternCrateDeclaration:
			s.addExtern(item)
		case rust.ForeignModItem:
			for _, declared := range c.elements(n.Field(rust.RoleBody)) {
				s.declareUnknown(nameOf(declared), s.visibilityOf(declared))
			}
			continue
		case rust.EmptyStatement:
		default:
			if s.isBlock {
				continue
			}
			pending.expand(s, n, "a declaration without a body", func(items []attributed) { s.collect(items, pending) })
		}
		pending.judge(s, item, taint)
	}
}

func (s *scope) addModule(item attributed, pending *pendingItems) {
	body, outer := item.node.Field(rust.RoleBody), pending.macros
	if body == nil {
		decline(item.node.Position(), "a module in another file")
	}
	module := &scope{crate: s.crate, parent: s}
	s.declare(types, item.node, entity{module: module})
	module.collect(s.crate.enabled(body.Children()), pending)
	for _, inner := range body.Children() {
		if inner.Kind() == rust.InnerAttributeItem {
			item.attributes = s.crate.appendAttribute(slices.Clip(item.attributes), inner)
		}
	}
	if !item.has("macro_use") {
		pending.macros = outer
	}
}

func (s *scope) addExtern(item attributed) {
	n := item.node
	name := nameOf(n)
	e := &entity{stdPath: s.crate.foreign(name), within: s.visibilityOf(n)}
	if item.has("macro_use") {
		s.crate.mustBeGenuine(name, n.Position())
	}
	switch {
	case among(name, "std core alloc"):
		e.stdPath = stdRoot
	case name == "self":
		e.stdPath, e.module = "", s.crate.root
	case !item.has("macro_use") || among(name, "serde serde_derive lazy_static bitflags"):
	case among(name, "log tracing"):
		s.crate.macroUse = name
	default:
		decline(n.Position(), "`#[macro_use]` on the crate `%s`", name)
	}
	key := scopedName{types, cmp.Or(identifier(n.Field(rust.RoleAlias)), name)}
	if s.define(key, e); s == s.crate.root {
		s.crate.externs.define(key, e)
	}
}

func (s *scope) newFunction(n *rust.Node, block *implBlock, pending *pendingItems) *function {
	f := &function{name: nameOf(n), scope: s, impl: block, node: n, macros: pending.macros, index: -1, checked: checkedBody{node: n}}
	if params := s.crate.elements(n.Field(rust.RoleParameters)); len(params) > 0 {
		f.receiver = receiverOf(params[0])
	}
	if !s.isBlock && n.Kind() == rust.FunctionItem {
		f.index = len(s.crate.functions)
		s.crate.functions = append(s.crate.functions, f)
	}
	return f
}

func receiverOf(param *rust.Node) receiver {
	reference := param
	if param.Kind() != rust.SelfParameter {
		if param.Field(rust.RolePattern).Kind() != rust.Self {
			return noReceiver
		}
		reference = param.Field(rust.RoleType)
	}
	switch {
	case !reference.HasToken("&"):
		return byValue
	case reference.Find(rust.MutableSpecifier) != nil:
		return byMut
	}
	return byRef
}

func (s *scope) newConstant(n *rust.Node, block *implBlock, pending *pendingItems) *constant {
	return &constant{name: nameOf(n), scope: s, impl: block, node: n, macros: pending.macros}
}
