package lift

import (
	"cmp"
	"slices"
	"strings"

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
	// lenient reads what is not modelled as a foreign type.
	lenient bool
	// inPath is set for the type that an expression or a pattern starts with.
	inPath bool
	// isLent is set for a parameter of type &mut dyn Trait, which is read as a generic one.
	isLent bool
	// inParams lets `impl Trait` add a generic parameter to sig.
	inParams bool
}

func (r *typeReader) at(n *rust.Node) rust.Position {
	if pos := n.Position(); pos.Line != 0 {
		return pos
	}
	return r.pos
}

// genericParameters lists the type and const parameters of an item.
func (c *crate) genericParameters(item *rust.Node) []*rust.Node {
	return slices.DeleteFunc(c.elements(item.Field(rust.RoleTypeParameters)), func(param *rust.Node) bool {
		return param.Kind() != rust.TypeParameter && param.Kind() != rust.ConstParameter
	})
}

func (c *crate) genericNames(item *rust.Node) (names []string) {
	for _, param := range c.genericParameters(item) {
		names = append(names, identifier(param.Field(rust.RoleName)))
	}
	return names
}

func (r *typeReader) read(n *rust.Node) *typ {
	pos := r.at(n)
	r.scope.crate.spend(pos)
	var t *typ
	if !r.lenient {
		t = r.readAny(n, pos)
	} else if fault := attempt(func() { t = r.readAny(n, pos) }); fault != nil {
		return (&typeDef{name: n.String(), form: formForeign, taint: fault}).of()
	}
	if t.isHuge() || len(t.args) > 0 && weightOf(t) > maxWeight {
		decline(pos, "a type this large")
	}
	return t
}

func (r *typeReader) readAny(n *rust.Node, pos rust.Position) *typ {
	switch n.Kind() { //nolint:exhaustive // anything else must be a path, or is declined
	case rust.None, rust.UnitType:
		return unitType
	case rust.NeverType:
		return neverType
	case rust.ReferenceType:
		inner := *r
		inner.isLent = r.inParams && n.Field(rust.RoleType).Kind() == rust.DynamicType && n.Find(rust.MutableSpecifier) != nil
		return refTo(inner.read(n.Field(rust.RoleType)), n.Find(rust.MutableSpecifier) != nil)
	case rust.TupleType:
		if len(n.Children()) == 1 && !n.HasToken(",") {
			return r.read(n.Child(0))
		}
		return tupleOf(r.readArguments(n)...)
	case rust.ArrayType:
		elem := r.read(n.Field(rust.RoleElement))
		if length := n.Field(rust.RoleLength); length != nil {
			return sizedBy(elem, r.constArgument(length))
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
	case rust.IntegerLiteral, rust.BooleanLiteral, rust.Block:
		return r.constArgument(n)
	case rust.ScopedTypeIdentifier:
		if qualified := n.Field(rust.RolePath).Child(0); qualified.Kind() == rust.QualifiedType {
			return r.associated(r.qualified(qualified, pos), identifier(n.Field(rust.RoleName)), pos)
		}
	}
	if n.Text() == "_" && r.fresh != nil {
		return r.fresh()
	}
	return r.readNamed(n, nil, pos)
}

func (r *typeReader) readArguments(list *rust.Node) []*typ {
	var args []*typ
	for _, arg := range list.Children() {
		if arg.Kind() != rust.Lifetime && arg.Kind() != rust.TypeBinding {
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
	for _, bound := range written {
		if t := r.standIn(bound); t != nil {
			return t
		}
	}
	if n.Kind() != rust.AbstractType && n.Child(0).Kind() != rust.AbstractType && !r.shallow && !r.isLent && len(written) > 0 {
		if _, own, _ := r.traitName(written[0]); own != nil {
			return own.objectType(pos)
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
	self := r.read(n.Field(rust.RoleType))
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
		if b.relation == implements && (b.trait == 0 || args != nil) || b.relation != implements && b.other == nil {
			b.relation = unknownTrait
		}
		// A bound that is not modelled must have no say in what a generic parameter is inferred to be.
		args.Walk(func(part *rust.Node) bool {
			if name := identifier(part); b.relation == unknownTrait && slices.Contains(r.sig.generics, name) && name != subject.name {
				decline(r.at(n), "a bound by this trait")
			}
			return true
		})
		if !among(name, "Sized Send Sync Unpin") {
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
			associated := r.associated(r.sig.bounds[first], identifier(binding.Field(rust.RoleName)), pos)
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

// contextual finds the types that no scope declares: Self, its associated types, and generic parameters.
func (r *typeReader) contextual(path []string, pos rust.Position) *typ {
	switch i := r.generic(types, path[0]); {
	case i >= 0 && len(path) == 1:
		for _, b := range r.sig.bounds {
			if b.relation == isSame && b.subject.kind == kindParam && b.subject.n == i {
				return b.other
			}
		}
		return &typ{kind: kindParam, name: path[0], n: i}
	case path[0] == "Self" && len(path) == 1 && r.sig.self != nil:
		if !r.shallow {
			r.sig.self.resolve(pos)
		}
		return r.sig.self
	case path[0] == "Self" && len(path) == 2 && r.impl != nil && r.impl.types[path[1]] != nil && !r.impl.declares:
		return (&instance{implBlock: r.impl}).associatedType(path[1])
	case path[0] == "Self" && len(path) == 2 && path[1] == "Target" && r.impl != nil && r.impl.trait == "DerefMut",
		path[0] == "Self" && len(path) == 2 && path[1] == "Output" && r.impl != nil && r.impl.trait == "IndexMut":
		if base := r.scope.crate.findImpl(strings.TrimSuffix(r.impl.trait, "Mut"), r.impl.self, r.impl.argument()); base != nil {
			return base.associatedType(path[1])
		}
		fallthrough
	case i >= 0 || path[0] == "Self":
		for _, b := range r.sig.bounds {
			if len(path) == 2 && b.own != nil && b.subject.kind == kindParam && b.subject.n == i && b.own.associated[path[1]] != nil {
				return r.associated(b, path[1], pos)
			}
		}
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
	if e == nil && len(path) == 1 && r.scope.resolve(values, path, pos) != nil {
		return r.constArgument(rust.NewLeaf(rust.Identifier, path[0]))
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
	case e.def == std().box && r.isErrorObject(written.Child(0)):
		return std().anyError.of()
	case e.def == std().phantom && written != nil: // its argument makes no difference to it
		loose := *r
		loose.lenient = true
		return e.def.of(loose.read(written.Child(0)))
	case e.stdPath != "":
		if t := libraryAlias(e.stdPath, r.readArguments(written)); t != nil {
			return t
		}
		decline(pos, "the type `%s`", e.spelled())
	case e.alias != nil:
		c := r.scope.crate
		inner := typeReader{scope: e.home, sig: &signature{generics: c.genericNames(e.alias)}, pos: pos, shallow: r.shallow, lenient: r.lenient}
		var t *typ
		c.nested(pos, func() { t = inner.read(e.alias.Field(rust.RoleType)) })
		return t.with(r.filled(r.readArguments(written), written, c.genericParameters(e.alias), &inner))
	case e.def == nil || e.variant >= 0:
		decline(pos, "a trait, module or variant in the place of a type")
	}
	if !r.shallow {
		e.def.resolve(pos)
	}
	return e.def.of(r.arguments(written, e.def)...)
}

// libraryAlias gives the type that a path below std stands for, where that is not a definition of its own.
func libraryAlias(path string, args []*typ) *typ {
	if width, isNonZero := strings.CutPrefix(path, "num::NonZero"); isNonZero && primitive(strings.ToLower(width)) != nil {
		return std().nonZero.of(primitive(strings.ToLower(width)))
	}
	switch {
	case path == "@anyhow::Error" || path == "io::Error":
		return std().anyError.of()
	case path == "io::Result" && len(args) == 1:
		return std().result.of(args[0], std().anyError.of())
	case path == "borrow::Cow" && len(args) == 1 && args[0].kind == kindStr: // which variant it is cannot be asked
		return stringType()
	case path == "@anyhow::Result" && len(args) > 0:
		return std().result.of(args[0], append(args, std().anyError.of())[1])
	case path == "fmt::Result":
		return std().result.of(unitType, std().formatError.of())
	case len(args) == 1 && among(path, "slice::Iter collections::vec_deque::Iter collections::hash_set::Iter collections::btree_set::Iter"):
		return iteratorOf(refTo(args[0], false))
	case len(args) == 1 && among(path, "slice::IterMut collections::vec_deque::IterMut"):
		return iteratorOf(refTo(args[0], true))
	case len(args) == 1 && among(path, "vec::IntoIter collections::vec_deque::IntoIter vec::Drain"):
		return iteratorOf(args[0])
	}
	return nil
}

func (r *typeReader) arguments(written *rust.Node, def *typeDef) []*typ {
	params := make([]*rust.Node, len(def.generics))
	if def.crate != nil {
		params = def.crate.genericParameters(def.node)
	}
	return r.filled(r.readArguments(written), written, params, &typeReader{scope: def.scope, sig: &signature{generics: def.generics}, pos: r.pos, shallow: r.shallow})
}

// filled adds the arguments that are left out: in a path they are inferred, and in a type home reads their defaults.
func (r *typeReader) filled(args []*typ, written *rust.Node, params []*rust.Node, home *typeReader) []*typ {
	for len(args) < len(params) {
		fallback := cmp.Or(params[len(args)].Field(rust.RoleDefaultType), params[len(args)].Field(rust.RoleValue))
		if written == nil && r.fresh != nil && (fallback == nil || r.inPath) {
			args = append(args, r.fresh())
		} else if fallback != nil {
			r.scope.crate.nested(r.pos, func() {
				args = append(args, home.read(fallback).with(append(slices.Clip(args), make([]*typ, len(params))...)))
			})
		} else {
			break
		}
	}
	if len(args) != len(params) || slices.Contains(args, nil) {
		decline(r.at(written), "a type with %d arguments in place of %d", len(args), len(params))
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
	name, _, _ := r.traitName(boundsOf(n.Field(rust.RoleTrait))[0])
	return name == "Error"
}

// integer evaluates a constant that is part of a type or a declaration. Without t, any integer type will do: the
// value is the same in all that no step overflows.
func (r *typeReader) integer(n *rust.Node, t *typ) ir.Value {
	c := newChecker(r.scope, r.sig, r.impl, r.at(n))
	n.Walk(func(part *rust.Node) bool {
		if part.Kind() == rust.MacroInvocation {
			decline(c.pos, "a macro inside a type")
		}
		return true
	})
	e := c.infer(n, t)
	if t != nil {
		e = c.coerce(e, t)
	}
	c.unify(e.t, i128Type)
	c.finish(&body{value: e})
	return foldInteger(e)
}

// constArgument reads the length of an array or the value of a const parameter.
func (r *typeReader) constArgument(n *rust.Node) *typ {
	name := n
	if n.Kind() == rust.Block && len(n.Children()) == 1 {
		name = n.Child(0)
	}
	if i := r.generic(values, identifier(name)); i >= 0 && name.Kind() == rust.Identifier {
		return &typ{kind: kindParam, name: identifier(name), n: i}
	}
	switch {
	case name.Text() == "_" && r.fresh != nil:
		return r.fresh()
	case name.Text() == "true":
		return constType(1)
	case name.Text() == "false":
		return constType(0)
	case r.shallow && name.Kind() != rust.IntegerLiteral:
		// To work out anything but a literal might read a type that a later impl has yet to taint.
		e := r.scope.lookup(values, identifier(name))
		if e == nil || e.constant == nil || e.constant.node.Field(rust.RoleValue).Kind() != rust.IntegerLiteral {
			decline(r.at(n), "this constant in the header of an impl")
		}
		n = e.constant.node.Field(rust.RoleValue)
	}
	value, fits := r.integer(n, nil).Int64()
	if !fits {
		decline(r.at(n), "a constant this large in a type")
	}
	return constType(int(value))
}
