package lift

import (
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func (b *implBlock) collect() {
	for _, member := range b.scope.crate.enabled(b.node.Field(rust.RoleBody).Children()) {
		switch n := member.node; n.Kind() {
		case rust.FunctionItem:
			b.functions = append(b.functions, b.scope.newFunction(n, b))
		case rust.ConstItem:
			b.constants = append(b.constants, b.scope.newConstant(n, b))
		case rust.TypeItem:
		default:
			decline(n.Position(), "this member of an impl")
		}
	}
}

// addImpl reads the header of an impl. The fields of the types in it are not read yet, since a later impl
// may taint them.
func (c *crate) addImpl(b *implBlock) {
	pos := b.node.Position()
	b.generics = genericNames(b.node)
	reader := typeReader{scope: b.scope, sig: &b.signature, pos: pos, shallow: true}
	if written := b.node.Field(rust.RoleTrait); written != nil {
		b.trait, _ = reader.traitName(written)
	}
	b.fault = attempt(func() {
		b.self = reader.read(b.node.Field(rust.RoleType))
		reader.readBounds(b.node)
		if written := b.node.Field(rust.RoleTrait); written != nil {
			b.traitArgs = reader.readArguments(written.Field(rust.RoleTypeArguments))
		}
	})
	modelled, harmless := classifyTrait(b.trait)
	isPlain := b.fault == nil && (b.trait == "" || len(b.generics) == 0 && (b.self.isOwn() || strings.HasSuffix(b.trait, "From")))
	c.unsure = c.unsure || !modelled || !isPlain
	// An impl that lookups cannot find must not be one whose absence sends a method call elsewhere.
	harmless = harmless && (traitNamed(b.trait) == 0 || b.fault == nil && len(b.generics) == 0)
	c.hasBlanketImpl = c.hasBlanketImpl || b.trait == ownTrait && (b.fault != nil || !b.self.isOwn() || len(b.generics) > 0)
	if !harmless {
		if b.fault != nil || !b.self.peeled().isOwn() {
			decline(pos, "this impl of `%s`", b.trait)
		}
		b.self.peeled().def.taint = attempt(func() { decline(pos, "a hand-written impl of `%s`", b.trait) })
	}
	if b.fault != nil {
		return
	}
	if len(c.impls) == maxListed {
		decline(pos, "a file with more than %d trait impls", maxListed)
	}
	if b.trait != "" {
		c.impls = append(c.impls, b)
	}
	if owner := b.self.peeled(); owner.isOwn() {
		owner.def.addImpl(b)
	}
}

func (d *typeDef) addImpl(b *implBlock) {
	d.impls = append(d.impls, b)
	if traitNamed(b.trait)&d.derives != 0 && len(b.traitArgs) == 0 && b.self.def == d {
		reject(b.node.Position(), "`%s` is both derived and implemented for `%s`", b.trait, d.name)
	}
	if d.members == nil {
		d.members = map[string][]*function{}
	}
	for _, f := range b.functions {
		for _, other := range d.members[f.name] {
			if b.trait == "" && other.impl.trait == "" && len(d.generics) == 0 {
				reject(f.node.Position(), "`%s` is defined more than once", f.name)
			}
		}
		d.members[f.name] = append(d.members[f.name], f)
	}
}
