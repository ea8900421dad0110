package lift

import (
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// meaning is what a path stands for in a body: a value, a function, or a variant of self.
type meaning struct {
	value    *expr
	function *function
	self     *typ // the type that the function or variant was named through, if any
	variant  int
	written  *rust.Node // the function's type arguments
}

func (m meaning) isVariant() bool { return m.value == nil && m.function == nil }

func (c *checker) local(slot int) *expr {
	e := c.node(opLocal, c.variables[slot].t)
	e.n, e.varies = slot, !c.variables[slot].isConstant
	return e
}

// findLocal gives the slot of a variable in reach, or -1. An item of an inner block hides it.
func (c *checker) findLocal(name string) int {
	c.crate.effort += len(c.names) / 16
	c.crate.spend(c.pos)
	for _, b := range slices.Backward(c.names) {
		if b.name == name {
			return b.slot
		}
		if b.items != nil && b.items.own(values, unhygienic(name)) != nil {
			break
		}
	}
	return -1
}

func (c *checker) resolveName(name string) meaning {
	if slot := c.findLocal(name); slot >= 0 {
		return meaning{value: c.local(slot)}
	}
	if name == "Self" && c.sig.self != nil && c.sig.self.is(formStruct) {
		return meaning{self: c.types().contextual([]string{name}, c.pos)}
	}
	e := c.scope.lookup(values, unhygienic(name))
	if e == nil || e.module != nil {
		reject(c.pos, "cannot find the value `%s`", name)
	}
	return c.meaningOf(e, nil)
}

func (c *checker) resolvePath(n *rust.Node, space namespace) meaning {
	var written *rust.Node
	if n.Kind() == rust.GenericFunction || n.Kind() == rust.GenericType || n.Kind() == rust.GenericTypeWithTurbofish {
		n, written = n.Child(0), n.Field(rust.RoleTypeArguments)
	}
	var m meaning
	switch name := identifier(n.Field(rust.RoleName)); {
	case n.Text() != "" && space == values:
		m = c.resolveName(variableName(n))
	case n.Text() != "":
		m = c.constructorOf(n, written)
		written = nil
	case name == "" || n.Field(rust.RolePath) == nil:
		decline(c.pos, "this path")
	default:
		m = c.resolveMember(n.Field(rust.RolePath), name, space)
	}
	if m.written = written; written != nil && m.isVariant() {
		c.mustUnify(m.self.def.of(c.types().arguments(written, len(m.self.args), c.pos)...), m.self, c.pos)
	}
	return m
}

// constructorOf resolves the bare name in front of braces.
func (c *checker) constructorOf(n, written *rust.Node) meaning {
	if e := c.scope.lookup(types, identifier(n)); e != nil && e.def != nil && e.variant >= 0 {
		return c.meaningOf(e, written)
	}
	return c.structOf(c.types().readNamed(n, written, c.pos))
}

func (c *checker) structOf(t *typ) meaning {
	if !t.is(formStruct) || !t.isOwn() && !c.crate.isLibrary {
		decline(c.pos, "`%s` in front of braces", t)
	}
	return meaning{self: t}
}

func (c *checker) resolveMember(prefix *rust.Node, name string, space namespace) meaning {
	r := c.types()
	if prefix.Kind() != rust.GenericType && prefix.Kind() != rust.GenericTypeWithTurbofish && prefix.Kind() != rust.BracketedType {
		path := segmentNames(prefix)
		if r.contextual(path, c.pos) == nil {
			parent := c.scope.resolve(types, path, c.pos)
			isPrimitive := len(path) == 1 && primitive(path[0]) != nil
			if parent != nil && (parent.module != nil || parent.stdPath != "") && (!isPrimitive || parent.stdPath != path[0]) {
				e := c.scope.memberOf(parent, space, name, c.pos)
				if e == nil {
					decline(c.pos, "the name `%s::%s`", path[len(path)-1], name)
				}
				if space == types && (e.def == nil || e.variant < 0) {
					return c.structOf(r.typeOf(e, nil, c.pos))
				}
				return c.meaningOf(e, nil)
			}
			if parent == nil && !isPrimitive && len(path) == 1 {
				reject(c.pos, "cannot find the type or module `%s`", path[0])
			}
		}
	}
	return c.associated(r.read(prefix).head(), name)
}

func (c *checker) meaningOf(e *entity, written *rust.Node) meaning {
	switch {
	case e.function != nil:
		return meaning{function: e.function}
	case e.constant != nil:
		return c.meaningOfConstant(e.constant)
	case e.def != nil:
		e.def.resolve(c.pos)
		return meaning{self: e.def.of(c.types().arguments(written, len(e.def.generics), c.pos)...), variant: e.variant}
	}
	if f := library().free(e.stdPath); f != nil {
		return meaning{function: f}
	}
	owner, name, _ := strings.Cut(e.stdPath, "::")
	if e.stdPath == "time::UNIX_EPOCH" {
		return c.associated(std().systemTime.of(), name)
	}
	if t := primitive(owner); t != nil {
		return c.associated(t, name)
	}
	decline(c.pos, "`std::%s`", e.stdPath)
	return meaning{}
}

func (c *checker) meaningOfConstant(k *constant) meaning {
	e := c.node(opConstant, k.resolve(c.pos))
	e.constant = k
	return meaning{value: e}
}

// associated resolves Type::name.
func (c *checker) associated(t *typ, name string) meaning {
	if t.def != nil {
		if i := t.def.variantNamed(name); i >= 0 {
			return meaning{self: t, variant: i}
		}
	}
	if t.isOwn() {
		if m, found := c.ownAssociated(t, name); found {
			return m
		}
	}
	if c.crate.traitMembers[name] > 0 && (!t.isOwn() || library().universal(name) != nil) {
		decline(c.pos, "`%s`, which one of the file's traits also declares,", name)
	}
	if value, valueType := builtinConstant(t, name); valueType != nil {
		return meaning{value: c.constantOf(valueType, value)}
	}
	f := library().find(t, name)
	if f == nil {
		f = library().universal(name)
	}
	if f == nil && t.isOwn() {
		f = c.traitFunction(t, name)
	}
	if f == nil {
		c.missing(t, name)
	}
	return meaning{function: f, self: t}
}

func (c *checker) ownAssociated(t *typ, name string) (m meaning, found bool) {
	if f := c.inherent(t, name); f != nil {
		return meaning{function: f, self: t}, true
	}
	for _, b := range t.def.impls {
		for _, k := range b.constants {
			if k.name == name && b.trait == "" && c.couldUnify(b.self, t) {
				if !k.public && !c.scope.sees(b.scope) {
					reject(c.pos, "`%s` is private", name)
				}
				return c.meaningOfConstant(k), true
			}
		}
	}
	return m, false
}

// inherent finds a function in the plain impl blocks of one of the file's types.
func (c *checker) inherent(t *typ, name string) *function {
	var found *function
	for _, f := range t.def.members[name] {
		if f.impl.trait != "" {
			continue
		}
		if found != nil {
			decline(c.pos, "`%s`, which several impls of `%s` define,", name, t.def.name)
		}
		if found = f; !f.public && !c.scope.sees(f.scope) {
			if library().universal(name) != nil || c.crate.traitMembers[name] > 0 {
				decline(c.pos, "`%s`, which is both private and a trait's,", name)
			}
			reject(c.pos, "`%s` is private", name)
		}
	}
	return found
}

// traitFunction finds the one function of this name that an impl of one of the file's traits gives to t.
func (c *checker) traitFunction(t *typ, name string) *function {
	members := t.def.members[name]
	if len(members) == 1 && members[0].impl.trait == ownTrait && sameType(members[0].impl.self, t) && c.crate.isSoleImplementer(name) {
		return members[0]
	}
	return nil
}

// isSoleImplementer reports whether every impl of the file's traits is for a plain named type, and one trait alone
// declares the name, so that nothing can capture a call to it.
func (c *crate) isSoleImplementer(name string) bool {
	return !c.hasBlanketImpl && c.traitMembers[name] == 1 && !isStdMethod(name)
}

// isStdMethod reports whether a trait of std may give a function of this name to a type of the file.
func isStdMethod(name string) bool {
	return slices.Contains([]string{
		"clone", "clone_from", "clone_into", "to_owned", "to_string", "into", "try_into", "from", "try_from", "default",
		"eq", "ne", "lt", "le", "gt", "ge", "cmp", "partial_cmp", "min", "max", "clamp", "hash", "hash_slice", "fmt",
		"borrow", "borrow_mut", "type_id", "as_ref", "as_mut", "into_iter", "from_iter", "deref", "deref_mut", "source", "description", "cause",
	}, name)
}

func (c *checker) missing(t *typ, name string) {
	if t.isOwn() && !isStdMethod(name) && t.def.members[name] == nil {
		reject(c.pos, "`%s` has no item named `%s`", t, name)
	}
	decline(c.pos, "`%s` of `%s`", name, t)
}

func builtinConstant(t *typ, name string) (ir.Value, *typ) {
	switch {
	case t.kind == kindInt && (name == "MIN" || name == "MAX"):
		low, high := t.bounds()
		if name == "MIN" {
			return low, t
		}
		return high, t
	case t.kind == kindInt && name == "BITS":
		return ir.IntValue(int64(t.n)), u32Type
	case t.kind == kindFloat:
		const epsilon, leastNormal = 0x1p-52, 0x1p-1022
		if i := slices.Index([]string{"MIN", "MAX", "INFINITY", "NEG_INFINITY", "NAN", "EPSILON", "MIN_POSITIVE"}, name); i >= 0 {
			return ir.FloatValue([]float64{-math.MaxFloat64, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN(), epsilon, leastNormal}[i]), t
		}
	case t.def == std().systemTime && name == "UNIX_EPOCH":
		return ir.Value{}, t
	}
	return ir.Value{}, nil
}

// variantOf resolves a path that must name a struct or a variant.
func (c *checker) variantOf(n *rust.Node, space namespace) (t *typ, variant int) {
	m := c.resolvePath(n, space)
	if !m.isVariant() {
		decline(c.pos, "something other than a struct or a variant in this place")
	}
	return m.self, m.variant
}

// path checks a path that is used as a value.
func (c *checker) path(n *rust.Node) *expr { return c.valueOf(c.resolvePath(n, values)) }

func (c *checker) valueOf(m meaning) *expr {
	if m.value != nil {
		return m.value
	}
	if m.isVariant() {
		if m.self.def.variants[m.variant].style == styleUnit {
			return c.build(m.self, m.variant)
		}
		parts := c.tupleFields(m)
		e := c.node(opClosure, funcOf(parts, m.self))
		e.closure = &closure{first: len(c.variables), body: body{value: c.build(m.self, m.variant)}}
		for _, t := range parts {
			p := &pattern{op: patternBind, t: t, mode: byValue, n: c.newSlot(variable{t: t})}
			e.closure.params, e.closure.value.args = append(e.closure.params, p), append(e.closure.value.args, c.local(p.n))
		}
		return e
	}
	e, params := c.instantiate(m)
	e.op, e.t = opFunction, funcOf(params, e.t)
	c.requireBounds(e)
	return e
}

// tupleFields gives the types that the constructor of a tuple struct or variant takes.
func (c *checker) tupleFields(m meaning) []*typ {
	v := &m.self.def.variants[m.variant]
	if v.style != styleTuple {
		reject(c.pos, "`%s` is not built or matched with parentheses", v.name)
	}
	for _, field := range v.fields {
		c.fieldIndex(m.self.def, m.variant, field)
	}
	return m.self.parts(m.variant)
}
