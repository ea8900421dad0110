package survey

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Variable is a name with a type: a field, a parameter or a local.
type Variable struct {
	Name string
	Type *Type
}

// Declared is a struct or an enum.
type Declared struct {
	Fields   []Variable
	Variants []string // only those without a payload
	derives  []string
	// self is the type itself. If it is generic it has one argument, which is unknown.
	self *Type
}

// Declarations is what a function can see of the rest of its file.
type Declarations struct {
	// Types holds the structs and enums by name.
	Types map[string]*Declared

	aliases   map[string]*rust.Node
	constants map[member]*rust.Node
	functions map[member]*rust.Node
	// names holds whatever else a path can start with.
	names         map[string]bool
	hasDestructor bool
	// written remembers the types that have been read, by node.
	written map[writtenType]*Type
}

type writtenType struct {
	node  *rust.Node
	owner string
}

// member names a function or a constant. The owner of a free one is "".
type member struct{ owner, name string }

// Declare collects the declarations of a file.
func Declare(root *rust.Node) *Declarations {
	d := &Declarations{
		Types: map[string]*Declared{}, aliases: map[string]*rust.Node{}, constants: map[member]*rust.Node{},
		functions: map[member]*rust.Node{}, names: map[string]bool{}, written: map[writtenType]*Type{},
	}
	for i, attributes := range root.Attributed() {
		d.declare(root.Child(i), Derives(attributes...))
	}
	for _, item := range root.Children() { // the types of fields can name types that come later
		if item.Kind() == rust.StructItem {
			name := item.Name()
			for _, field := range item.Field(rust.RoleBody).Children() {
				if field.Kind() == rust.FieldDeclaration {
					variable := Variable{field.Name(), d.TypeOf(field.Field(rust.RoleType), name)}
					d.Types[name].Fields = append(d.Types[name].Fields, variable)
				}
			}
		}
	}
	return d
}

func (d *Declarations) declare(item *rust.Node, derives []string) {
	name := item.Name()
	d.names[name] = true
	self := &Type{Name: name}
	if item.Field(rust.RoleTypeParameters) != nil {
		self.Args = []*Type{nil}
	}
	switch item.Kind() {
	case rust.StructItem:
		d.Types[name] = &Declared{derives: derives, self: self}
	case rust.EnumItem:
		enum := &Declared{derives: derives, self: self}
		for _, variant := range item.Field(rust.RoleBody).Children() {
			if variant.Kind() == rust.EnumVariant && variant.Field(rust.RoleBody) == nil {
				enum.Variants = append(enum.Variants, variant.Name())
			}
		}
		d.Types[name] = enum
	case rust.TypeItem:
		d.aliases[name] = item
	case rust.UseDeclaration:
		for _, imported := range Imports(item) {
			d.names[imported] = true
		}
	case rust.ImplItem:
		d.hasDestructor = d.hasDestructor || item.Field(rust.RoleTrait).LastName() == "Drop"
		for _, inner := range item.Field(rust.RoleBody).Children() {
			d.declareMember(Owner(item), inner)
		}
	default:
		d.declareMember("", item)
	}
}

func (d *Declarations) declareMember(owner string, item *rust.Node) {
	switch at := (member{owner, item.Name()}); item.Kind() {
	case rust.ConstItem:
		d.constants[at] = item
	case rust.FunctionItem:
		d.functions[at] = item
	}
}

// With returns the declarations of a file that has one more function.
func (d *Declarations) With(owner string, function *rust.Node) *Declarations {
	extended := *d
	extended.functions = maps.Clone(d.functions)
	extended.declareMember(owner, function)
	return &extended
}

// Owner returns the name of the type that an impl block is for.
func Owner(impl *rust.Node) string { return impl.Field(rust.RoleType).LastName() }

// Derives returns the traits that some attributes derive.
func Derives(attributes ...*rust.Node) (traits []string) {
	for _, attribute := range attributes {
		inner := attribute.Child(0)
		for _, token := range inner.Last().Children() {
			if inner.Child(0).Text() == "derive" && token.Kind() == rust.Identifier {
				traits = append(traits, token.Text())
			}
		}
	}
	return traits
}

// Imports returns the names that a use declaration brings in. A glob, or the self of a list, gives "".
func Imports(use *rust.Node) []string {
	return lists.Map(use.Imports(), func(leaf rust.Import) string {
		if name := cmp.Or(leaf.Alias.Text(), leaf.Last()); !leaf.IsGlob && name != "self" {
			return name
		}
		return ""
	})
}

// TypeOf reads a written type. Self stands for owner.
func (d *Declarations) TypeOf(n *rust.Node, owner string) *Type {
	t, known := d.written[writtenType{n, owner}]
	if !known {
		t = d.typeOf(n, owner, 0)
		d.written[writtenType{n, owner}] = t
	}
	return t
}

func (d *Declarations) typeOf(n *rust.Node, owner string, aliases int) *Type {
	const mostAliases = 4 // an alias can name itself
	part := func(n *rust.Node) *Type { return d.typeOf(n, owner, aliases) }
	switch n.Kind() {
	case rust.PrimitiveType:
		return primitive(n.Text())
	case rust.UnitType:
		return unitType
	case rust.TupleType:
		if !n.HasToken(",") {
			return part(n.Child(0))
		}
		return generic(tuple, lists.Map(n.Children(), part)...)
	case rust.ReferenceType:
		return reference(part(n.Last()), n.Find(rust.MutableSpecifier) != nil)
	case rust.TypeIdentifier, rust.ScopedTypeIdentifier, rust.GenericType:
		name := n.LastName()
		if name == "Self" {
			name = owner
		}
		args := n.Field(rust.RoleTypeArguments).Children()
		switch alias := d.aliases[name]; {
		case alias != nil && len(args) == 0 && aliases < mostAliases:
			return d.typeOf(alias.Field(rust.RoleType), owner, aliases+1)
		case d.Types[name] != nil:
			return d.Types[name].self
		case alias == nil && (name == "Option" || name == "Result" || (&Type{Name: name}).IsCollection()):
			return generic(name, lists.Map(args, part)...)
		}
	}
	return nil
}

func reference(to *Type, mutable bool) *Type {
	if mutable {
		return generic(mutRef, to)
	}
	return generic(sharedRef, to)
}

// resolves reports whether a path can start with name.
func (d *Declarations) resolves(name string) bool {
	switch name {
	case "Self", "std", "core", "Ok", "Err", "Some", "None", "String", "Option", "Result", "Vec", "Box", "Default", "drop":
		return true
	default:
		return d.names[name] || primitive(name) != nil
	}
}

// Implements reports whether a type is known to have Copy, Clone or PartialEq.
func (d *Declarations) Implements(t *Type, trait string) bool {
	switch {
	case t == nil || t.Name == iterator:
		return false
	case t.IsNumber() || t == boolType || t == unitType || t.Name == sharedRef || t.Name == "char":
		return true
	}
	if declared := d.Types[t.Name]; declared != nil {
		return slices.Contains(declared.derives, trait) && t.Args == nil
	}
	if trait == "Copy" && !t.Is("Option", "Result", tuple) {
		return false
	}
	return lists.All(t.Args, func(a *Type) bool { return d.Implements(a, trait) })
}

// CanDerive reports whether the types in a struct or an enum are declared, with the given traits.
func (d *Declarations) CanDerive(item *rust.Node, traits []string) bool {
	return !item.Field(rust.RoleBody).Any(func(n *rust.Node) bool {
		declared := d.Types[n.Text()]
		lacks := func(trait string) bool { return !slices.Contains(declared.derives, trait) }
		return n.Kind() == rust.TypeIdentifier && (!d.resolves(n.Text()) || declared != nil && slices.ContainsFunc(traits, lacks))
	})
}

// IsCopy reports whether a type is known to be Copy.
func (d *Declarations) IsCopy(t *Type) bool { return d.Implements(t, "Copy") }

// field returns the position and the type of a struct's field, or -1 if the type has no such field or is unknown.
func (d *Declarations) field(of *Type, name string) (int, *Type) {
	if of != nil && d.Types[of.Name] != nil {
		for i, f := range d.Types[of.Name].Fields {
			if f.Name == name {
				return i, f.Type
			}
		}
	}
	return -1, nil
}
