package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// genericParameters lists the type and const parameters of an item.
func (c *crate) genericParameters(item *rust.Node) []*rust.Node {
	return slices.DeleteFunc(c.elements(item.Field(rust.RoleTypeParameters)), func(param *rust.Node) bool {
		return param.Kind() != rust.TypeParameter && param.Kind() != rust.ConstParameter
	})
}

func (c *crate) genericNames(item *rust.Node) (names []string) {
	for _, param := range c.genericParameters(item) {
		names = append(names, nameOf(param))
	}
	return names
}

// boundsOf lists the traits in `A + B + 'c`.
func boundsOf(n *rust.Node) []*rust.Node {
	switch n.Kind() { //nolint:exhaustive // anything else is one trait
	case rust.None, rust.Lifetime, rust.UseBounds, rust.RemovedTraitBound:
		return nil
	case rust.BoundedType, rust.AbstractType, rust.DynamicType, rust.TraitBounds:
		var all []*rust.Node
		for _, child := range n.Children() {
			all = append(all, boundsOf(child)...)
		}
		return all
	}
	return []*rust.Node{n}
}

// standIn gives the one type that stands for all that satisfy a closure or iterator bound, or else nil.
func (r *typeReader) standIn(bound *rust.Node) *typ {
	switch name, _, args := r.traitName(bound); name {
	case "Fn", "FnMut", "FnOnce":
		return r.readFunction(bound)
	case "Iterator", "DoubleEndedIterator", "ExactSizeIterator":
		if item := args.Find(rust.TypeBinding); item != nil {
			return iteratorOf(r.read(item.Field(rust.RoleType)))
		}
	}
	return nil
}

// traitName resolves a written trait: to the name of one of std's, to ownTrait, or to an @ and a path.
func (r *typeReader) traitName(n *rust.Node) (name string, own *traitDef, args *rust.Node) {
	if n.Kind() == rust.HigherRankedTraitBound {
		n = n.Field(rust.RoleType)
	}
	if n.Kind() == rust.GenericType {
		n, args = n.Field(rust.RoleType), n.Field(rust.RoleTypeArguments)
	} else if n.Kind() == rust.FunctionType {
		n = n.Field(rust.RoleTrait)
	}
	path := segmentNames(n)
	if r.scope.crate.isLibrary {
		return path[0], nil, args
	}
	var e *entity
	if path != nil {
		e = r.scope.resolve(types, path, r.at(n))
	}
	switch {
	case e != nil && e.trait != nil:
		return ownTrait, e.trait, args
	case e == nil || e.stdPath == "":
		decline(r.at(n), "this trait")
	case e.stdPath[0] == '@':
		return e.stdPath, nil, args
	}
	return e.stdName(), nil, args
}

// traitArguments reads the arguments of one of the file's traits, whose defaults may name Self.
func (r *typeReader) traitArguments(d *traitDef, self *typ, written *rust.Node, pos rust.Position) []*typ {
	c, node := r.scope.crate, d.header.node
	inner := typeReader{scope: d.header.scope, sig: &signature{generics: append([]string{"Self"}, c.genericNames(node)...)}, pos: pos, shallow: r.shallow}
	return r.filled(append([]*typ{self}, r.readArguments(written)...), written, append([]*rust.Node{nil}, c.genericParameters(node)...), &inner)[1:]
}

// qualified reads `T as Trait`, where the trait is one of the file's, as the bound that it names.
func (r *typeReader) qualified(n *rust.Node, pos rust.Position) bound {
	self := r.readWhole(n.Field(rust.RoleType))
	_, own, args := r.traitName(n.Field(rust.RoleAlias))
	if own == nil {
		decline(pos, "a path through a trait of std")
	}
	return bound{relation: implementsOwn, own: own, subject: self, other: tupleOf(r.traitArguments(own, self, args, pos)...)}
}

// associated gives a type of the trait that a bound names.
func (r *typeReader) associated(b bound, name string, pos rust.Position) *typ {
	if b.own.associated[name] == nil {
		decline(pos, "the associated type `%s`", name)
	}
	t := b.own.associated[name].of(append([]*typ{b.subject}, b.other.args...)...)
	for _, given := range r.sig.bounds {
		if given.relation == projects && sameType(given.subject, t) {
			return given.other
		}
	}
	if !t.mentions(func(part *typ) bool { return part.kind == kindParam || part.kind == kindVar }) && !r.shallow {
		return r.scope.crate.normalized(t, pos)
	} else if !b.subject.isAbstract() || r.lenient {
		decline(pos, "the associated type `%s` in this place", name)
	}
	return t
}

// readBounds adds the bounds among an item's generics and in its where clause.
func (r *typeReader) readBounds(item *rust.Node) {
	for _, param := range r.scope.crate.genericParameters(item) {
		if param.Kind() == rust.ConstParameter {
			r.sig.constParams = append(slices.Clip(r.sig.constParams), param)
		} else {
			r.addBounds(r.read(param.Field(rust.RoleName)), boundsOf(param.Field(rust.RoleBounds)))
		}
	}
	for _, predicate := range item.Find(rust.WhereClause).Children() {
		if left := predicate.Field(rust.RoleLeft); left.Kind() != rust.Lifetime {
			r.addBounds(r.read(left), boundsOf(predicate.Field(rust.RoleBounds)))
		}
	}
}

func (r *typeReader) addBounds(subject *typ, written []*rust.Node) {
	for _, n := range written {
		if t := r.standIn(n); t != nil {
			r.sig.bounds = append(r.sig.bounds, bound{relation: isSame, subject: subject, other: t})
			continue
		}
		name, own, args := r.traitName(n)
		if own != nil {
			r.addOwnBound(subject, own, args, r.at(n))
			continue
		}
		b := bound{subject: subject, trait: traitNamed(name), relation: relationNamed(name)}
		if item := args.Find(rust.TypeBinding); item != nil && b.relation != implements {
			b.other = r.read(item.Field(rust.RoleType))
		} else if args != nil && b.relation != implements {
			b.other = r.read(args.Child(0))
		}
		if b.relation == implements && (b.trait == 0 || args != nil || subject.isOwn()) || b.relation != implements && b.other == nil {
			b.relation = unknownTrait
		}
		// A bound that is not modelled must have no say in what a generic parameter is inferred to be.
		isGeneric := func(part *rust.Node) bool {
			return slices.Contains(r.sig.generics, identifier(part)) && identifier(part) != subject.name
		}
		if b.relation == unknownTrait && args.Any(isGeneric) {
			decline(r.at(n), "a bound by this trait")
		}
		if among(name, "Send Sync Unpin") {
			r.sig.hasAutoBound = true
		} else if name != "Sized" {
			r.sig.bounds = append(r.sig.bounds, b)
		}
	}
}

// addOwnBound adds a bound by one of the file's traits, those by its supertraits, and what it says of its types.
func (r *typeReader) addOwnBound(subject *typ, d *traitDef, written *rust.Node, pos rust.Position) {
	d.resolve(pos)
	generics := append([]*typ{subject}, r.traitArguments(d, subject, written, pos)...)
	first := len(r.sig.bounds)
	for _, b := range d.header.bounds {
		if r.scope.crate.spend(pos); b.other != nil {
			b.other = b.other.with(generics)
		}
		b.subject = b.subject.with(generics)
		r.sig.bounds = append(r.sig.bounds, b)
	}
	for _, binding := range written.Children() {
		if binding.Kind() == rust.TypeBinding {
			associated := r.associated(r.sig.bounds[first], nameOf(binding), pos)
			r.sig.bounds = append(r.sig.bounds, bound{relation: projects, subject: associated, other: r.read(binding.Field(rust.RoleType))})
		}
	}
}

// generic gives the index of the generic parameter that a name means, or -1. An item of a block may hide it.
func (r *typeReader) generic(space namespace, name string) int {
	i := slices.Index(r.sig.generics, name)
	for s := r.scope; i >= 0 && s.isBlock && s.sig == r.sig; s = s.parent {
		if s.own(space, name) != nil {
			return -1
		}
	}
	return i
}
