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
			return sizedBy(elem, r.constArgument(length, usizeType))
		}
		return sliceOf(elem)
	case rust.FunctionType:
		return r.readFunction(n)
	case rust.BoundedType, rust.AbstractType, rust.DynamicType:
		return r.readAbstract(n, pos)
	case rust.BracketedType:
		return r.readWhole(n.Child(0))
	case rust.GenericType, rust.GenericTypeWithTurbofish:
		return r.readNamed(n.Field(rust.RoleType), n.Field(rust.RoleTypeArguments), pos)
	case rust.PointerType:
		decline(pos, "a raw pointer")
	case rust.IntegerLiteral, rust.BooleanLiteral, rust.CharLiteral, rust.Block:
		return r.constArgument(n, nil)
	case rust.ScopedTypeIdentifier:
		if qualified := n.Field(rust.RolePath).Child(0); qualified.Kind() == rust.QualifiedType {
			return r.associated(r.qualified(qualified, pos), nameOf(n), pos)
		}
	}
	if n.Text() == "_" && r.fresh != nil {
		return r.fresh()
	}
	return r.readNamed(n, nil, pos)
}

// readWhole reads a type between angle brackets, where even in a path its defaults apply and are not inferred.
func (r *typeReader) readWhole(n *rust.Node) *typ {
	inner := *r
	inner.inPath = false
	return inner.read(n)
}

func (r *typeReader) readArguments(list *rust.Node) []*typ {
	var args []*typ
	for _, arg := range list.Children() {
		if arg.Kind() != rust.Lifetime && arg.Kind() != rust.TypeBinding {
			args = append(args, r.readWhole(arg))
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
		return r.constArgument(rust.NewLeaf(rust.Identifier, path[0]), nil)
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
	if e.def == std().cell {
		r.scope.crate.hasCell = true
	} else if e.stdPath == "borrow::Cow" {
		r.scope.crate.hasCow = true
	}
	switch {
	case e.def == std().box && r.isErrorObject(written.Child(0)):
		return std().anyError.of()
	case e.def == std().phantom && written != nil: // its argument makes no difference to it
		loose := *r
		loose.lenient = true
		return e.def.of(loose.readWhole(written.Child(0)))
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
			continue
		}
		if fallback == nil {
			break
		}
		r.scope.crate.nested(r.pos, func() { args = append(args, home.read(fallback).with(slices.Concat(args, make([]*typ, len(params))))) })
	}
	if len(args) != len(params) || slices.Contains(args, nil) {
		decline(r.at(written), "a type with %d arguments in place of %d", len(args), len(params))
	}
	for i, param := range params {
		if param.Kind() != rust.ConstParameter || args[i].kind != kindConst {
			continue
		}
		if t := home.read(param.Field(rust.RoleType)); t.kind == kindInt && !t.holds(ir.IntValue(int64(args[i].n))) {
			decline(r.at(written), "a const argument that does not fit `%s`", t)
		}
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
	if n.Any(func(part *rust.Node) bool { return part.Kind() == rust.MacroInvocation }) {
		decline(c.pos, "a macro inside a type")
	}
	e := c.infer(n, t)
	if t != nil {
		e = c.coerce(e, t)
	}
	isUntyped := e.t.head().kind == kindVar && c.unify(e.t, i128Type)
	c.finish(&body{value: e})
	for e.op == opBlock && len(e.args) == 1 {
		e = e.args[0]
	}
	// A shift drops bits without an error. The whole value is held against its type where it is used, but no part is.
	for _, part := range c.exprs {
		if isUntyped && part != e && part.op == opBinary && part.text == "<<" && !primitive("i8").holds(foldInteger(part)) {
			decline(c.pos, "a shift within a const argument, without a suffix on its number,")
		}
	}
	return foldInteger(e)
}

// constArgument reads the length of an array or the value of a const parameter, whose type t is not known here.
func (r *typeReader) constArgument(n *rust.Node, t *typ) *typ {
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
	value, fits := r.integer(n, t).Int64()
	if !fits {
		decline(r.at(n), "a constant this large in a type")
	}
	return constType(int(value))
}
