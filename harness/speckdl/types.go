package speckdl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// typeTable resolves the types of one speck. A named type is one pointer, which
// inference may fill in until the speck is finished.
type typeTable struct {
	own       map[string]*typeDecl   // declared in the speck
	visible   map[string][]*typeDecl // declared anywhere in its file
	borrowing bool                   // a declaration that is not the speck's own is being resolved
	named     map[string]*ir.Type    // aliases too
	taken     map[string]bool
	written   map[*typeNode]*ir.Type
	inline    map[string]*ir.Type // records without a name of their own, by their fields
	variants  map[string]*ir.Type // the first enum that has each
	resolving map[string]int      // declarations being resolved, with the number of records around each
	records   int
	depth     int
	open      map[*ir.Type]bool   // types whose fields are learnt from use
	mapKeys   map[*ir.Type]string // keys declared as maps, which may turn out to be records, with their places
	unknown   *ir.Type            // of pseudo-code, and of what nothing has given a type yet
	warnings  []ir.Note
}

// untyped is the name of the type of pseudo-code, by which a printed speck refers to it.
const untyped = "UntypedValue"

func newTypeTable(own []*typeDecl, visible map[string][]*typeDecl) *typeTable {
	t := &typeTable{
		own: map[string]*typeDecl{}, visible: visible, named: map[string]*ir.Type{}, taken: map[string]bool{},
		written: map[*typeNode]*ir.Type{}, inline: map[string]*ir.Type{}, variants: map[string]*ir.Type{},
		resolving: map[string]int{}, open: map[*ir.Type]bool{}, mapKeys: map[*ir.Type]string{},
		unknown: &ir.Type{Kind: ir.KindOpaque, Name: untyped},
	}
	t.named[untyped], t.taken[untyped] = t.unknown, true
	for _, decl := range own {
		builtin, earlier := builtinTypes[decl.name], t.own[decl.name]
		if earlier != nil && decl.typ.kind == typeOpaque {
			continue // a bare name may stand beside its definition
		}
		if earlier != nil && earlier.typ.kind != typeOpaque || builtin != nil && builtin.String() == decl.name || decl.name == untyped && decl.typ.kind != typeOpaque {
			fail(decl.pos, "expected a new name, but there is a type %s already", decl.name)
		}
		t.own[decl.name] = decl
	}
	return t
}

var builtinTypes = map[string]*ir.Type{
	"Bool": ir.Bool, "Boolean": ir.Bool,
	"Nat": ir.Nat, "Date": ir.Nat, "Timestamp": ir.Nat,
	"Int": ir.Int, "Integer": ir.Int, "Long": ir.Int,
	"Real": ir.Real, "Float": ir.Real, "Double": ir.Real, "Number": ir.Real,
	"String": ir.String, "Str": ir.String, "Bytes": ir.Bytes,
}

func (t *typeTable) declaration(name string) *typeDecl {
	if decl := t.own[name]; decl != nil || builtinTypes[name] != nil {
		return decl
	}
	var bare *typeDecl
	for _, decl := range t.visible[name] {
		if bare = decl; decl.typ.kind != typeOpaque {
			return decl
		}
	}
	return bare
}

// mustBeUnambiguous refuses a name that the file defines in different ways, of which one may be the language's own.
func (t *typeTable) mustBeUnambiguous(name string, pos ir.Pos) {
	var first *typeNode
	if builtinTypes[name] != nil {
		first = &typeNode{name: name}
	}
	for _, decl := range t.visible[name] {
		if decl.typ.kind == typeOpaque {
			continue
		}
		if first = cmp.Or(first, decl.typ); !writtenAlike(first, decl.typ) {
			fail(pos, "expected a type with one meaning, but %s has another at %s; rename one of them", name, decl.pos)
		}
	}
}

func writtenAlike(a, b *typeNode) bool {
	return a.kind == b.kind && (a.name == b.name || builtinTypes[a.name] != nil && builtinTypes[a.name] == builtinTypes[b.name]) &&
		slices.EqualFunc(a.args, b.args, writtenAlike) &&
		slices.EqualFunc(a.fields, b.fields, func(f, g field) bool { return f.name == g.name && writtenAlike(f.typ, g.typ) })
}

func (t *typeTable) isType(name string) bool {
	return t.declaration(name) != nil || builtinTypes[name] != nil
}

// freshName makes a name for a type after the place where it stands.
func (t *typeTable) freshName(place string) string {
	base := strings.ToUpper(place[:1]) + place[1:]
	name := base
	for n := len(t.taken) + 2; t.taken[name] || t.isType(name); n++ {
		name = base + strconv.Itoa(n)
	}
	t.taken[name] = true
	return name
}

// byName resolves a type name. One that is declared nowhere is opaque.
func (t *typeTable) byName(name string, pos ir.Pos) *ir.Type {
	if t.own[name] == nil || t.borrowing {
		t.mustBeUnambiguous(name, pos)
	}
	if known := t.named[name]; known != nil {
		return known
	}
	decl := t.declaration(name)
	if decl == nil {
		if builtin := builtinTypes[name]; builtin != nil {
			return builtin
		}
		t.warnings = append(t.warnings, noteAt(pos, "the type %s is declared nowhere; only its use says what it holds", name))
		t.named[name] = t.newOpen(t.freshName(name))
		return t.named[name]
	}
	if records, cyclic := t.resolving[name]; cyclic {
		if records == t.records {
			fail(pos, "expected a type, but %s is defined as itself", name)
		}
		return t.opaque(name+"Ref", pos, "the type "+name+" holds itself")
	}
	defer func(outer bool) { t.borrowing = outer }(t.borrowing)
	t.resolving[name], t.borrowing = t.records, t.own[name] == nil
	t.named[name] = t.build(decl.typ, name, true)
	delete(t.resolving, name)
	return t.named[name]
}

func (t *typeTable) newOpen(name string) *ir.Type {
	typ := &ir.Type{Kind: ir.KindOpaque, Name: name}
	t.open[typ] = true
	return typ
}

func (t *typeTable) opaque(place string, pos ir.Pos, reason string) *ir.Type {
	t.warnings = append(t.warnings, noteAt(pos, "%s, which is not modelled: such a value is opaque here", reason))
	return &ir.Type{Kind: ir.KindOpaque, Name: t.freshName(place)}
}

// resolve gives the type that is written at a place, such as a variable, which lends its name to inline types.
func (t *typeTable) resolve(n *typeNode, place string) *ir.Type {
	if t.written[n] == nil {
		t.written[n] = t.build(n, place, false)
	}
	return t.written[n]
}

func (t *typeTable) build(n *typeNode, place string, declared bool) *ir.Type {
	if t.depth++; t.depth > MaxNesting {
		fail(n.pos, "expected types to nest at most %d deep", MaxNesting)
	}
	defer func() { t.depth-- }()
	name := func(suffix string) string {
		if declared {
			return place
		}
		return t.freshName(place + suffix)
	}
	var typ *ir.Type
	switch n.kind {
	case typeNamed:
		typ = t.applied(n, place)
	case typeRecord:
		t.records++
		typ = &ir.Type{Kind: ir.KindRecord, Fields: t.variables(n.fields, "field")}
		t.records--
		if typ.Name = place; !declared {
			typ = t.intern(typ, place)
		}
	case typeEnum:
		typ = t.enum(name("Enum"), n.args)
	case typeUnion:
		typ = t.union(n, place, declared)
	case typeText:
		typ = ir.String
	case typeOpaque:
		typ = t.newOpen(name("Record"))
	}
	checkTypeSize(typ, n.pos)
	return typ
}

// intern gives the one inline record that has these fields, naming it if it is the first.
func (t *typeTable) intern(record *ir.Type, place string) *ir.Type {
	var key strings.Builder
	for _, f := range record.Fields {
		key.WriteString(f.Name + ":" + f.Type.String() + ";")
	}
	if t.inline[key.String()] == nil {
		record.Name = t.freshName(place + "Record")
		t.inline[key.String()] = record
	}
	return t.inline[key.String()]
}

func (t *typeTable) applied(n *typeNode, place string) *ir.Type {
	arity := map[string]int{"List": 1, "Set": 1, "Option": 1, "Map": 2}[n.name]
	if n.qualified {
		t.mustBeUnambiguous(n.name, n.pos)
	}
	switch {
	case len(n.args) == 0 && (arity == 0 || t.isType(n.name)):
		return t.byName(n.name, n.pos)
	case arity == 0:
		return t.opaque(place+n.name, n.pos, "the type "+n.name+" has arguments")
	case arity != len(n.args):
		fail(n.pos, "expected List(T), Set(T), Option(T) or Map(K, V), found %s with %d type arguments", n.name, len(n.args))
	}
	switch n.name {
	case "List":
		return ir.ListOf(t.resolve(n.args[0], place+"Item"))
	case "Set":
		return ir.SetOf(t.resolve(n.args[0], place+"Item"))
	case "Option":
		return optional(t.resolve(n.args[0], place))
	}
	key := t.resolve(n.args[0], place+"Key")
	if key.Kind == ir.KindMap {
		key = ir.MapOf(key.Key, key.Elem)
		t.mapKeys[key] = place
	}
	return ir.MapOf(key, t.resolve(n.args[1], place+"Value"))
}

// optional adds null to a type that lacks it.
func optional(t *ir.Type) *ir.Type {
	if t.Kind == ir.KindOption {
		return t
	}
	return ir.OptionOf(t)
}

func (t *typeTable) union(n *typeNode, place string, declared bool) *ir.Type {
	isVariant := func(a *typeNode) bool { return a.kind == typeNamed && len(a.args) == 0 && !t.isType(a.name) }
	allVariants := !slices.ContainsFunc(n.args, func(a *typeNode) bool { return !isVariant(a) })
	present := slices.DeleteFunc(slices.Clone(n.args), func(a *typeNode) bool {
		return isVariant(a) && isNull(a.name) && (a.name != "None" || !allVariants)
	})
	switch {
	case len(present) == 0:
		fail(n.pos, "expected a type beside null")
	case len(present) == 1:
		return optional(t.resolve(present[0], place))
	case len(present) < len(n.args):
		return optional(t.union(&typeNode{kind: typeUnion, args: present, pos: n.pos}, place, false))
	case allVariants:
		return t.build(&typeNode{kind: typeEnum, args: n.args, pos: n.pos}, place, declared)
	case !slices.ContainsFunc(n.args, func(a *typeNode) bool { return a.kind != typeText }):
		t.warnings = append(t.warnings, noteAt(n.pos, "a choice of strings is read as String, so it may hold any other too"))
		return ir.String
	}
	return t.opaque(place+"Union", n.pos, "this is a union of types")
}

func isNull(name string) bool {
	return name == "null" || name == "nil" || name == "None" || name == "none"
}

func (t *typeTable) enum(name string, variants []*typeNode) *ir.Type {
	enum := &ir.Type{Kind: ir.KindEnum, Name: name}
	seen := map[string]bool{}
	for _, variant := range variants {
		if seen[variant.name] {
			fail(variant.pos, "expected a new name, but %s has a variant %s already", name, variant.name)
		}
		seen[variant.name] = true
		enum.Variants = append(enum.Variants, variant.name)
		if t.variants[variant.name] == nil {
			t.variants[variant.name] = enum
		}
	}
	return enum
}

// variables resolves names that stand side by side, in SpeckDL and so in Rust.
func (t *typeTable) variables(fields []field, what string) []ir.Var {
	var vars []ir.Var
	names := rustNames{}
	for _, f := range fields {
		names.claim(f.name, what, f.pos)
		vars = append(vars, ir.Var{Name: f.name, Type: t.resolve(f.typ, f.name)})
	}
	return vars
}

// rustNames maps Rust spellings to the names that have them.
type rustNames map[string]string

func (names rustNames) claim(name, what string, pos ir.Pos) {
	snake := ir.SnakeCase(name)
	switch other, taken := names[snake]; {
	case !isIdentifier(snake):
		fail(pos, "expected the name of this %s to start with a letter, found %s", what, name)
	case other == name:
		fail(pos, "expected a new name, but the %s %s is declared already", what, name)
	case taken:
		fail(pos, "expected another name for the %s %s: it and %s would both be %s in Rust", what, name, other, snake)
	}
	names[snake] = name
}

func checkTypeSize(t *ir.Type, pos ir.Pos) {
	if !isBounded(t) {
		fail(pos, "expected a type of at most %d parts, nested at most %d deep", MaxTypeSize, MaxNesting)
	}
}

// isBounded reports whether a type is within the limits, which one that holds itself is not.
func isBounded(t *ir.Type) bool {
	size := 0
	var visit func(t *ir.Type, depth int) bool
	visit = func(t *ir.Type, depth int) bool {
		if size += 1 + len(t.Variants); size > MaxTypeSize || depth > MaxNesting {
			return false
		}
		return !anyPart(t, func(part *ir.Type) bool { return !visit(part, depth+1) })
	}
	return visit(t, 1)
}

// anyPart reports whether the test holds for a type that t is directly made of.
func anyPart(t *ir.Type, test func(*ir.Type) bool) bool {
	return t.Key != nil && test(t.Key) || t.Elem != nil && test(t.Elem) ||
		slices.ContainsFunc(t.Fields, func(f ir.Var) bool { return test(f.Type) })
}
