package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// typeReader turns written types into types.
type typeReader struct {
	scope *scope
	sig   *signature // the generics and Self that are in reach
	impl  *implBlock
	pos   rust.Position // for nodes that have none
	// fresh makes an inference variable. It is nil outside bodies.
	fresh func() *typ
	// shallow leaves the fields of named types unread.
	shallow bool
	// inParams lets `impl Trait` add a generic parameter to sig.
	inParams bool
}

func (r *typeReader) at(n *rust.Node) rust.Position {
	if pos := n.Position(); pos.Line != 0 {
		return pos
	}
	return r.pos
}

// genericNames lists the type parameters of an item. A const parameter is listed too, so that it hides no other name.
func genericNames(item *rust.Node) []string {
	var names []string
	for _, param := range item.Field(rust.RoleTypeParameters).Children() {
		if param.Kind() == rust.TypeParameter || param.Kind() == rust.ConstParameter {
			names = append(names, identifier(param.Field(rust.RoleName)))
		}
	}
	return names
}

func (r *typeReader) read(n *rust.Node) *typ {
	pos := r.at(n)
	r.scope.crate.spend(pos)
	t := r.readAny(n, pos)
	if t.isHuge() || len(t.args) > 0 && weightOf(t) > maxWeight {
		decline(pos, "a type this large")
	}
	return t
}

func (r *typeReader) readAny(n *rust.Node, pos rust.Position) *typ {
	switch n.Kind() {
	case rust.None, rust.UnitType:
		return unitType
	case rust.NeverType:
		return neverType
	case rust.ReferenceType:
		return refTo(r.read(n.Field(rust.RoleType)), n.Find(rust.MutableSpecifier) != nil)
	case rust.TupleType:
		if len(n.Children()) == 1 && !n.HasToken(",") {
			return r.read(n.Child(0))
		}
		return tupleOf(r.readArguments(n)...)
	case rust.ArrayType:
		elem := r.read(n.Field(rust.RoleElement))
		if length := n.Field(rust.RoleLength); length != nil {
			return arrayOf(elem, r.length(length))
		}
		return sliceOf(elem)
	case rust.FunctionType:
		return r.readFunction(n)
	case rust.BoundedType, rust.AbstractType, rust.DynamicType:
		return r.readAbstract(n, pos)
	case rust.BracketedType:
		return r.read(n.Child(0))
	case rust.GenericType, rust.GenericTypeWithTurbofish:
		return r.readNamed(n.Field(rust.RoleType), n.Field(rust.RoleTypeArguments), pos)
	case rust.PointerType:
		decline(pos, "a raw pointer")
	}
	if n.Text() == "_" && r.fresh != nil {
		return r.fresh()
	}
	return r.readNamed(n, nil, pos)
}

func (r *typeReader) readArguments(list *rust.Node) []*typ {
	var args []*typ
	for _, arg := range list.Children() {
		if arg.Kind() != rust.Lifetime {
			args = append(args, r.read(arg))
		}
	}
	return args
}

func (r *typeReader) readFunction(n *rust.Node) *typ {
	plain := *r
	plain.inParams = false
	return funcOf(plain.readArguments(n.Field(rust.RoleParameters)), plain.read(n.Field(rust.RoleReturnType)))
}

// readAbstract reads `impl Trait` or `dyn Trait`, which in a parameter is a generic. One type stands for all closures and one for all iterators.
func (r *typeReader) readAbstract(n *rust.Node, pos rust.Position) *typ {
	written := boundsOf(n)
	if len(written) == 1 {
		if t := r.standIn(written[0]); t != nil {
			return t
		}
	}
	if !r.inParams {
		decline(pos, "this `impl Trait` or trait object")
	}
	param := &typ{kind: kindParam, name: "impl Trait", n: len(r.sig.generics)}
	r.sig.generics = append(slices.Clip(r.sig.generics), "")
	r.addBounds(param, written)
	return param
}

// boundsOf lists the traits in `A + B + 'c`.
func boundsOf(n *rust.Node) []*rust.Node {
	switch n.Kind() {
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
	switch name, args := r.traitName(bound); name {
	case "Fn", "FnMut", "FnOnce":
		return r.readFunction(bound)
	case "Iterator":
		if item := args.Find(rust.TypeBinding); item != nil {
			return iteratorOf(r.read(item.Field(rust.RoleType)))
		}
	}
	return nil
}

// traitName resolves a written trait to the name of a std trait, or to ownTrait.
func (r *typeReader) traitName(n *rust.Node) (name string, args *rust.Node) {
	switch n.Kind() {
	case rust.GenericType:
		n, args = n.Field(rust.RoleType), n.Field(rust.RoleTypeArguments)
	case rust.FunctionType:
		n = n.Field(rust.RoleTrait)
	}
	path := segmentNames(n)
	if r.scope.crate.isLibrary {
		return path[0], args
	}
	var e *entity
	if path != nil {
		e = r.scope.resolve(types, path, r.at(n))
	}
	switch {
	case e != nil && e.isTrait:
		return ownTrait, args
	case e == nil || e.stdPath == "":
		decline(r.at(n), "this trait")
	}
	return e.stdName(), args
}

// readBounds adds the bounds among an item's generics and in its where clause.
func (r *typeReader) readBounds(item *rust.Node) {
	for _, param := range item.Field(rust.RoleTypeParameters).Children() {
		switch param.Kind() {
		case rust.ConstParameter:
			decline(r.at(param), "a const parameter")
		case rust.TypeParameter:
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
		name, args := r.traitName(n)
		if name == "Sized" || name == "Send" || name == "Sync" {
			continue
		}
		b := bound{subject: subject, trait: traitNamed(name), relation: relationNamed(name)}
		if item := args.Find(rust.TypeBinding); item != nil {
			b.other = r.read(item.Field(rust.RoleType))
		} else if args != nil {
			b.other = r.read(args.Child(0))
		}
		if (b.relation == implements) != (b.other == nil) || b.relation == implements && b.trait == 0 {
			decline(r.at(n), "a bound by this trait")
		}
		r.sig.bounds = append(r.sig.bounds, b)
	}
}

// contextual finds the types that no scope declares: Self, its associated types, and generic parameters.
func (r *typeReader) contextual(path []string, pos rust.Position) *typ {
	switch i := slices.Index(r.sig.generics, path[0]); {
	case i >= 0 && len(path) == 1:
		for _, b := range r.sig.bounds {
			if b.relation == isSame && b.subject.kind == kindParam && b.subject.n == i {
				return b.other
			}
		}
		return &typ{kind: kindParam, name: path[0], n: i}
	case path[0] == "Self" && len(path) == 1 && r.sig.self != nil:
		if !r.shallow {
			r.sig.self.mentions(func(t *typ) bool {
				if t.def != nil {
					t.def.resolve(pos)
				}
				return false
			})
		}
		return r.sig.self
	case path[0] == "Self" && len(path) == 2 && r.impl != nil:
		for _, member := range r.scope.crate.enabled(r.impl.node.Field(rust.RoleBody).Children()) {
			if member.node.Kind() == rust.TypeItem && identifier(member.node.Field(rust.RoleName)) == path[1] {
				var t *typ
				r.scope.crate.nested(pos, func() { t = r.read(member.node.Field(rust.RoleType)) })
				return t
			}
		}
		fallthrough
	case i >= 0 || path[0] == "Self":
		decline(pos, "this use of `%s`", path[0])
	}
	return nil
}

func (r *typeReader) readNamed(name, written *rust.Node, pos rust.Position) *typ {
	path := segmentNames(name)
	if t := r.contextual(path, pos); t != nil {
		return t
	}
	e := r.scope.resolve(types, path, pos)
	if e == nil || e.module != nil || e.stdPath == path[0] { // a module may bear the name of a primitive
		if t := primitive(path[0]); t != nil && len(path) == 1 {
			return t
		}
	}
	if e == nil && len(path) == 1 && path[0] != "_" {
		reject(pos, "cannot find the type `%s`", path[0])
	}
	if e == nil {
		decline(pos, "the type `%s`", path[len(path)-1])
	}
	return r.typeOf(e, written, pos)
}

// typeOf applies the type that e names to written arguments. In a body, arguments that are left out are inferred.
func (r *typeReader) typeOf(e *entity, written *rust.Node, pos rust.Position) *typ {
	switch {
	case e.stdPath == "fmt::Result":
		return std().result.of(unitType, std().formatError.of())
	case e.stdPath == "boxed::Box" && r.isErrorObject(written.Child(0)):
		return std().anyError.of()
	case e.stdPath != "":
		decline(pos, "the type `std::%s`", e.stdPath)
	case e.alias != nil:
		generics := genericNames(e.alias)
		inner := typeReader{scope: e.home, sig: &signature{generics: generics}, pos: pos, shallow: r.shallow}
		var t *typ
		r.scope.crate.nested(pos, func() { t = inner.read(e.alias.Field(rust.RoleType)) })
		return t.with(r.arguments(written, len(generics), pos))
	case e.def == nil || e.variant >= 0:
		decline(pos, "a trait, module or variant in the place of a type")
	}
	if !r.shallow {
		e.def.resolve(pos)
	}
	return e.def.of(r.arguments(written, len(e.def.generics), pos)...)
}

func (r *typeReader) arguments(written *rust.Node, count int, pos rust.Position) []*typ {
	args := r.readArguments(written)
	for written == nil && r.fresh != nil && len(args) < count {
		args = append(args, r.fresh())
	}
	if len(args) != count {
		decline(pos, "a type with %d arguments in place of %d", len(args), count)
	}
	return args
}

func (r *typeReader) isErrorObject(n *rust.Node) bool {
	for n.Kind() == rust.BoundedType {
		n = n.Child(0)
	}
	if n.Kind() != rust.DynamicType {
		return false
	}
	name, _ := r.traitName(boundsOf(n.Field(rust.RoleTrait))[0])
	return name == "Error"
}

// integer evaluates a constant that is part of a type or a declaration.
func (r *typeReader) integer(n *rust.Node, t *typ) ir.Value {
	c := newChecker(r.scope, r.sig, r.impl, r.at(n))
	e := c.expect(n, t)
	c.finish(&body{value: e})
	return foldInteger(e)
}

func (r *typeReader) length(n *rust.Node) int {
	if r.shallow && n.Kind() != rust.IntegerLiteral {
		decline(r.at(n), "this length in the header of an impl")
	}
	length, fits := r.integer(n, usizeType).Int64()
	if !fits || length > maxWeight {
		decline(r.at(n), "an array of more than %d elements", maxWeight)
	}
	return int(length)
}
