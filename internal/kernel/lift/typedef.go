package lift

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// newDef declares a struct or an enum, leaving the types of its fields for later.
func (s *scope) newDef(item attributed) *typeDef {
	n, c := item.node, s.crate
	def := &typeDef{name: nameOf(n), crate: c, scope: s, node: n, attributes: item.attributes, generics: c.genericNames(n)}
	s.declare(types, n, entity{def: def, variant: -1})
	if !s.isBlock {
		c.defs = append(c.defs, def)
	}
	if n.Kind() == rust.EnumItem {
		def.form = formEnum
		for _, written := range c.enabled(n.Field(rust.RoleBody).Children()) {
			def.variants = append(def.variants, s.outline(written))
		}
		return def
	}
	if def.variants = []variant{s.outline(item)}; def.variants[0].style != styleNamed {
		s.declare(values, n, entity{def: def})
		// A constructor is no more visible than any of its fields.
		constructor := s.names[scopedName{values, def.name}]
		for _, within := range def.variants[0].within {
			if within != nil && within.sees(constructor.within) {
				constructor.within = within
			}
		}
	}
	return def
}

func (s *scope) outline(item attributed) variant {
	n := item.node
	v := variant{name: nameOf(n), node: n, isDefault: item.has("default"), attributes: item.attributes, source: -1}
	body := n.Field(rust.RoleBody)
	if body.Kind() == rust.FieldDeclarationList {
		v.style = styleNamed
	} else if body != nil {
		v.style = styleTuple
	}
	// In a tuple the visibility stands beside the field, between it and its attributes.
	var list []*rust.Node
	modifiers := map[*rust.Node]*rust.Node{}
	for i, child := range body.Children() {
		if child.Kind() == rust.VisibilityModifier {
			modifiers[body.Child(i+1)] = child
		} else {
			list = append(list, child)
		}
	}
	for i, field := range s.crate.enabled(list) {
		name, written, modifier := strconv.Itoa(i), field.node, modifiers[field.node]
		if v.style == styleNamed {
			name, written, modifier = nameOf(written), written.Field(rust.RoleType), written.Find(rust.VisibilityModifier)
		}
		if field.has("from") {
			v.source = i
		}
		v.fields, v.written, v.within = append(v.fields, name), append(v.written, written), append(v.within, s.visibility(modifier))
	}
	return v
}

// readAttributes reads the representation and the derives.
func (d *typeDef) readAttributes(pending *pendingItems) {
	for _, a := range d.attributes {
		for _, piece := range splitAtCommas(a.args) {
			if a.is("repr") && len(piece) > 0 {
				d.repr = cmp.Or(primitive(plainName(piece[0].text)), d.repr)
			} else if a.is("derive") {
				path, _ := pathAt(piece, a.pos)
				d.derive(d.scope.macroNamed(path, a.pos), a.pos, pending)
			}
		}
	}
}

func (d *typeDef) derive(name string, pos rust.Position, pending *pendingItems) {
	switch {
	case traitNamed(name)&derivable != 0:
		d.derives |= traitNamed(name)
	case among(name, "@serde::Serialize @serde::Deserialize @serde_derive::Serialize @serde_derive::Deserialize Serialize Deserialize"):
	case name == "@thiserror::Error":
		if d.isError = true; d.scope.isBlock {
			decline(pos, "deriving `Error` inside a body")
		}
		for _, v := range d.variants {
			if v.source >= 0 {
				d.deriveFrom(v, pos, pending)
			}
		}
	default:
		decline(pos, "deriving `%s`", strings.TrimPrefix(name, "@"))
	}
}

// deriveFrom writes the impl that thiserror does for a field marked #[from].
func (d *typeDef) deriveFrom(v variant, pos rust.Position, pending *pendingItems) {
	constructor := "Self"
	if d.form == formEnum {
		constructor += "::r#" + v.name
	}
	field := v.fields[v.source]
	if v.style == styleNamed {
		field = "r#" + field
	}
	const impl = "impl ::core::convert::From<%s> for r#%s { fn from(source: %[1]s) -> Self { %[3]s { %s: source } } }"
	items, err := rust.ParseItemsAt(fmt.Sprintf(impl, v.written[v.source], d.name, constructor, field), pos)
	if err != nil || len(d.generics) > 0 {
		decline(pos, "this use of `#[from]`")
	}
	d.scope.newImpl(items.Child(0), pending)
}

// formatsPlainly reports whether the Display that thiserror writes evaluates no expression of the file's.
func (d *typeDef) formatsPlainly() bool {
	hasArguments := func(a attribute) bool { return a.is("error") && len(a.args) > 1 }
	return !slices.ContainsFunc(d.attributes, hasArguments) &&
		!slices.ContainsFunc(d.variants, func(v variant) bool { return slices.ContainsFunc(v.attributes, hasArguments) })
}

// maxWeight bounds the number of scalars in a value, and of variants in an enum.
const maxWeight = 4096

// resolve reads the types of the fields and the discriminants. Every use of the type comes here first.
func (d *typeDef) resolve(pos rust.Position) {
	if d.crate == nil {
		return
	}
	d.taint.raiseAgain()
	d.resolved.do(pos, d.name, func() { d.crate.nested(pos, d.readFields) })
}

func (d *typeDef) readFields() {
	if d.node.Kind() == rust.UnionItem {
		decline(d.node.Position(), "a union")
	}
	reader := typeReader{scope: d.scope, sig: &signature{generics: d.generics, self: d.of(parameters(d.generics)...)}, pos: d.node.Position(), lenient: true}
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

// mayFixArguments reports whether the type, or an impl of a trait of std for it, may exist for only one type of number.
func (d *typeDef) mayFixArguments() bool {
	narrows := func(sig *signature) bool {
		return slices.ContainsFunc(sig.self.args, func(t *typ) bool { return t.kind != kindParam && t.kind != kindConst }) ||
			slices.ContainsFunc(sig.bounds, func(b bound) bool { return b.relation != implements || b.subject.kind != kindParam })
	}
	reader := typeReader{scope: d.scope, sig: &signature{generics: d.generics, self: d.of(parameters(d.generics)...)}, pos: d.node.Position()}
	return attempt(func() { reader.readBounds(d.node) }) != nil || narrows(reader.sig) ||
		slices.ContainsFunc(d.impls, func(b *implBlock) bool { return traitNamed(b.trait) != 0 && narrows(&b.signature) })
}
