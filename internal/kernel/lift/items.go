package lift

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// crate is all that a file declares, apart from the bodies of its functions. Files that differ only in those
// share one.
type crate struct {
	build         rust.Build
	root, externs *scope
	defs          []*typeDef
	impls         []*implBlock
	constants     []*constant
	functions     []*function
	macros        map[string][]*rust.Node
	// traitMembers counts, by name, the members of the file's own traits, any of which may capture a call.
	traitMembers map[string]int
	// hasBlanketImpl is set when one of those traits is implemented for anything but a plain type of the file.
	hasBlanketImpl bool
	// unsure is set when the file holds something that could make a seeming type error valid.
	unsure bool
	// aliases holds the names that the imports of modules give to things that are called otherwise.
	aliases map[string]bool
	// isLibrary marks the crate in which the functions of the library are read.
	isLibrary bool
	// arguments caches the syntax of macro arguments.
	arguments  map[*rust.Node]*rust.Node
	expansions int
	effort     int
	depth      int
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
	c := &crate{aliases: map[string]bool{}}
	c.root = &scope{crate: c}
	root := &entity{stdPath: stdRoot}
	c.externs = &scope{crate: c, names: map[scopedName]*entity{{types, "std"}: root, {types, "core"}: root}}
	return c
}

// newCrate reads the items of a file.
func newCrate(file *rust.Node, build rust.Build) *crate {
	c := emptyCrate()
	c.build = build
	items := file.Children()
	for ; len(items) > 0 && items[0].Kind() == rust.InnerAttributeItem; items = items[1:] {
		if attributeName(items[0]) == "allow" && silencesError(items[0]) {
			c.unsure = true
		} else {
			screenAttribute(items[0])
		}
	}
	c.screenList(file, items, false)
	var pending pendingItems
	c.root.collect(c.enabled(file.Children()), &pending)
	pending.finish()
	c.defs = pending.defs
	for _, block := range pending.impls {
		c.effort = 0
		c.addImpl(block)
	}
	return c
}

// pendingItems waits for every name to be declared.
type pendingItems struct {
	defs       []*typeDef
	attributes [][]*rust.Node
	impls      []*implBlock
}

func (p *pendingItems) finish() {
	for i, def := range p.defs {
		for _, attribute := range p.attributes[i] {
			def.addAttribute(attribute)
		}
	}
}

func (s *scope) collect(items []attributed, pending *pendingItems) {
	for _, item := range items {
		switch n := item.node; n.Kind() {
		case rust.FunctionItem:
			s.declare(values, n, entity{function: s.newFunction(n, nil)})
		case rust.ConstItem, rust.StaticItem:
			s.declare(values, n, entity{constant: s.newConstant(n, nil)})
		case rust.StructItem, rust.EnumItem, rust.UnionItem:
			pending.defs, pending.attributes = append(pending.defs, s.newDef(n)), append(pending.attributes, item.attributes)
		case rust.TypeItem:
			s.declare(types, n, entity{alias: n, home: s})
		case rust.UseDeclaration:
			s.addImports(n.Field(rust.RoleArgument), nil, isPublic(n))
		case rust.ImplItem:
			block := &implBlock{node: n, scope: s}
			block.collect()
			pending.impls = append(pending.impls, block)
		case rust.ModItem:
			if n.Field(rust.RoleBody) == nil {
				decline(n.Position(), "a module in another file")
			}
			module := &scope{crate: s.crate, parent: s}
			s.declare(types, n, entity{module: module})
			module.collect(s.crate.enabled(n.Field(rust.RoleBody).Children()), pending)
		case rust.TraitItem:
			s.addTrait(n)
		case rust.MacroDefinition:
			s.addMacro(n)
		default:
			if !s.isBlock && n.Kind() != rust.EmptyStatement {
				decline(n.Position(), "a macro or a bodiless declaration in the place of an item")
			}
		}
	}
}

func (s *scope) addTrait(n *rust.Node) {
	s.declare(types, n, entity{isTrait: true})
	c := s.crate
	if c.unsure = true; c.traitMembers == nil {
		c.traitMembers = map[string]int{}
	}
	for _, member := range s.crate.enabled(n.Field(rust.RoleBody).Children()) {
		if member.node.Field(rust.RoleName) == nil {
			decline(member.node.Position(), "a macro inside a trait")
		}
		c.traitMembers[identifier(member.node.Field(rust.RoleName))]++
	}
}

func (s *scope) addMacro(n *rust.Node) {
	c := s.crate
	if s != c.root {
		decline(n.Position(), "`macro_rules!` inside a module")
	}
	if c.unsure = true; c.macros == nil {
		c.macros = map[string][]*rust.Node{}
	}
	name := identifier(n.Child(0))
	c.macros[name] = append(c.macros[name], n)
}

func (s *scope) newFunction(n *rust.Node, block *implBlock) *function {
	f := &function{name: identifier(n.Field(rust.RoleName)), scope: s, impl: block, node: n, public: isPublic(n), index: -1}
	if params := s.crate.enabled(n.Field(rust.RoleParameters).Children()); len(params) > 0 {
		f.receiver = receiverOf(params[0].node)
	}
	if !s.isBlock {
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

func (s *scope) newConstant(n *rust.Node, block *implBlock) *constant {
	k := &constant{name: identifier(n.Field(rust.RoleName)), scope: s, impl: block, node: n, public: isPublic(n)}
	if !s.isBlock {
		s.crate.constants = append(s.crate.constants, k)
	}
	return k
}

func (s *scope) newDef(n *rust.Node) *typeDef {
	def := &typeDef{name: identifier(n.Field(rust.RoleName)), crate: s.crate, scope: s, node: n}
	def.generics = genericNames(n)
	s.declare(types, n, entity{def: def, variant: -1})
	if n.Kind() == rust.EnumItem {
		def.form = formEnum
		for _, item := range s.crate.enabled(n.Field(rust.RoleBody).Children()) {
			v := outline(item.node, true)
			v.isDefault = slices.ContainsFunc(item.attributes, func(a *rust.Node) bool { return attributeName(a) == "default" })
			if len(def.variants) < maxWeight && def.variantNamed(v.name) >= 0 {
				reject(item.node.Position(), "the variant `%s` is defined more than once", v.name)
			}
			def.variants = append(def.variants, v)
		}
		return def
	}
	def.variants = []variant{outline(n, false)}
	if def.variants[0].style != styleNamed {
		s.declare(values, n, entity{def: def})
	}
	return def
}

// outline reads a struct or a variant, leaving the types of its fields for later.
func outline(n *rust.Node, public bool) variant {
	v := variant{name: identifier(n.Field(rust.RoleName)), node: n}
	body := n.Field(rust.RoleBody)
	switch body.Kind() {
	case rust.FieldDeclarationList:
		v.style = styleNamed
	case rust.OrderedFieldDeclarationList:
		v.style = styleTuple
	}
	visible := public
	for _, field := range body.Children() {
		switch field.Kind() {
		case rust.AttributeItem:
			continue
		case rust.VisibilityModifier:
			visible = true
			continue
		case rust.FieldDeclaration:
			name := identifier(field.Field(rust.RoleName))
			if len(v.fields) < maxWeight && slices.Contains(v.fields, name) {
				reject(field.Position(), "the field `%s` is declared more than once", name)
			}
			v.fields, v.written = append(v.fields, name), append(v.written, field.Field(rust.RoleType))
			visible = public || isPublic(field)
		default:
			v.fields, v.written = append(v.fields, strconv.Itoa(len(v.fields))), append(v.written, field)
		}
		v.private, visible = append(v.private, !visible), public
	}
	return v
}

func (d *typeDef) addAttribute(attribute *rust.Node) {
	if attributeName(attribute) == "repr" {
		for _, token := range attributeArguments(attribute).Children() {
			d.repr = cmp.Or(primitive(identifier(token)), d.repr)
		}
	}
	if attributeName(attribute) != "derive" {
		return
	}
	for _, path := range splitAtCommas(attributeArguments(attribute).Children()) {
		var name string
		if len(path) == 1 {
			name = identifier(path[0])
		}
		if traitNamed(name)&derivable == 0 || d.scope.renames(name) {
			d.taint = attempt(func() { decline(attribute.Position(), "this derive") })
		}
		if d.derives&traitNamed(name) != 0 && d.taint == nil {
			reject(attribute.Position(), "`%s` is derived more than once", name)
		}
		d.derives |= traitNamed(name)
	}
}

// renames reports whether an import may give the name to something that is called otherwise, which is how one macro
// can pose as another.
func (s *scope) renames(name string) bool {
	for ; s.isBlock; s = s.parent {
		if slices.ContainsFunc(s.imports, func(i *importedName) bool { return i.name == name && i.isAlias() }) {
			return true
		}
	}
	return s.crate.aliases[name]
}

// maxWeight bounds the number of scalars in a value, and of variants in an enum.
const maxWeight = 4096

// resolve reads the types of the fields and the discriminants. Every use of the type comes here first.
func (d *typeDef) resolve(pos rust.Position) {
	if d.crate == nil {
		return
	}
	if d.taint != nil {
		panic(d.taint)
	}
	d.resolved.do(pos, d.name, func() { d.crate.nested(pos, d.readFields) })
}

func (d *typeDef) readFields() {
	if d.node.Kind() == rust.UnionItem {
		decline(d.node.Position(), "a union")
	}
	reader := typeReader{scope: d.scope, sig: &signature{generics: d.generics}, pos: d.node.Position()}
	next := ir.Value{}
	for i := range d.variants {
		v := &d.variants[i]
		for _, written := range v.written {
			t := reader.read(written)
			v.types, d.weight = append(v.types, t), d.weight+weightOf(t)
		}
		if explicit := v.node.Field(rust.RoleValue); explicit != nil {
			next = reader.integer(explicit, cmp.Or(d.repr, isizeType))
		}
		if i < maxWeight && slices.ContainsFunc(d.variants[:i], func(other variant) bool { return other.discriminant.Equal(next) }) {
			reject(v.node.Position(), "the discriminant of `%s` is taken", v.name)
		}
		v.discriminant, next = next, next.Add(ir.IntValue(1))
	}
	if d.weight++; d.weight > maxWeight || len(d.variants) > maxWeight {
		decline(d.node.Position(), "a type as large as `%s`", d.name)
	}
}

func weightOf(t *typ) int {
	weight := 0
	for _, arg := range t.args {
		weight += weightOf(arg)
	}
	if t.kind == kindArray {
		weight *= t.n
	} else if t.isOwn() {
		weight = t.def.weight * max(weight, 1)
	}
	return min(max(weight, 1), maxWeight+1)
}
