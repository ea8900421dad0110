package lift

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// meaning is what a path stands for in a body: a value, a function, or a variant of self.
type meaning struct {
	value     *expr
	function  *function
	self      *typ // the type that the function or variant was named through, if any
	variant   int
	written   *rust.Node // the function's type arguments
	traitArgs []*typ     // of the trait that the function was named through
	inDoubt   bool       // rustc may pass the function over
}

func (m meaning) isVariant() bool { return m.value == nil && m.function == nil }

func (c *checker) local(slot int) *expr {
	e := c.node(opLocal, c.variables[slot].t)
	e.n = slot
	return e
}

// findLocal gives the slot of a variable in reach, or -1. An item of an inner block hides it. A name that a macro
// wrote means, unless the macro itself declares it, what it did where the macro was defined.
func (c *checker) findLocal(name string) int {
	c.crate.effort += len(c.names) / 16
	c.crate.spend(c.pos)
	for i, b := range slices.Backward(c.names) {
		for at := strings.LastIndex(name, hygieneMark); at >= 0 && c.marks[name[at:]] != nil && i < c.marks[name[at:]].variables; {
			name = name[:at]
			at = strings.LastIndex(name, hygieneMark)
		}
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
	r := c.types()
	for _, param := range c.sig.constParams {
		if i := r.generic(values, unhygienic(name)); i >= 0 && nameOf(param) == unhygienic(name) {
			e := c.node(opParameter, r.read(param.Field(rust.RoleType)))
			e.n = i
			return meaning{value: e}
		}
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
	switch name := nameOf(n); {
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
		c.mustUnify(m.self.def.of(c.paths().arguments(written, m.self.def)...), m.self, c.pos)
	}
	return m
}

// constructorOf resolves the bare name in front of braces.
func (c *checker) constructorOf(n, written *rust.Node) meaning {
	if e := c.scope.lookup(types, identifier(n)); e != nil && e.def != nil && e.variant >= 0 {
		return c.meaningOf(e, written)
	}
	return c.structOf(c.paths().readNamed(n, written, c.pos))
}

func (c *checker) structOf(t *typ) meaning {
	if !t.is(formStruct) || !t.isOwn() && !c.crate.isLibrary && !t.def.isOpen {
		decline(c.pos, "`%s` in front of braces", t)
	}
	return meaning{self: t}
}

func (c *checker) resolveMember(prefix *rust.Node, name string, space namespace) meaning {
	r := c.paths()
	if m, found := c.throughTrait(prefix, name); found {
		return m
	}
	// A constant may be the length of an array in its own type, whose fields are then still being read.
	if self := c.sig.self; identifier(prefix) == "Self" && self != nil && self.isOwn() && self.def.variantNamed(name) < 0 && c.crate.unread[name] == nil {
		if k := c.associatedConstant(self, name); k != nil && len(self.def.members[name]) == 0 {
			return c.meaningOfConstant(k, self)
		}
	}
	if prefix.Kind() != rust.GenericType && prefix.Kind() != rust.GenericTypeWithTurbofish && prefix.Kind() != rust.BracketedType {
		path := segmentNames(prefix)
		if r.contextual(path, c.pos) == nil {
			parent := c.scope.resolvePrefix(path, c.pos)
			isPrimitive := len(path) == 1 && primitive(path[0]) != nil
			if parent != nil && (parent.module != nil || parent.stdPath != "" && libraryAlias(parent.stdPath, nil) == nil) && (!isPrimitive || parent.stdPath != path[0]) {
				e := parent.member(space, name)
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

// paths reads the type that a path starts with.
func (c *checker) paths() *typeReader {
	r := c.types()
	r.inPath = true
	return r
}

// throughTrait resolves Trait::name and <T as Trait>::name.
func (c *checker) throughTrait(prefix *rust.Node, name string) (m meaning, found bool) {
	r := c.paths()
	var b bound
	if qualified := prefix.Child(0); qualified.Kind() == rust.QualifiedType {
		if trait, own, args := r.traitName(qualified.Field(rust.RoleAlias)); own == nil && args == nil && traitNamed(trait) != 0 && library().universal(name) != nil {
			return meaning{function: library().universal(name), self: r.readWhole(qualified.Field(rust.RoleType))}, true
		}
		b = r.qualified(qualified, c.pos)
	} else if prefix.Kind() != rust.Identifier && prefix.Kind() != rust.ScopedIdentifier || r.generic(types, identifier(prefix)) >= 0 {
		return m, false
	} else if e := c.scope.resolve(types, segmentNames(prefix), c.pos); e != nil && e.trait != nil {
		b = bound{own: e.trait, subject: c.fresh(), other: unitType}
	} else {
		return m, false
	}
	if k := b.own.header.constant(name); k != nil {
		return c.meaningOfConstant(k, b.subject, b.other.args...), true
	} else if b.own.header.function(name) == nil {
		decline(c.pos, "`%s` of `%s`", name, b.own.name)
	}
	return meaning{function: b.own.header.function(name), self: b.subject, traitArgs: b.other.args}, true
}

func (c *checker) meaningOf(e *entity, written *rust.Node) meaning {
	switch {
	case e.function != nil:
		return meaning{function: e.function}
	case e.constant != nil:
		return c.meaningOfConstant(e.constant, nil)
	case e.def != nil:
		e.def.resolve(c.pos)
		return meaning{self: e.def.of(c.paths().arguments(written, e.def)...), variant: e.variant}
	}
	if f := library().free(e.stdPath); f != nil {
		return meaning{function: f}
	}
	owner, name, _ := strings.Cut(strings.TrimPrefix(e.stdPath, "primitive::"), "::")
	if e.stdPath == "time::UNIX_EPOCH" {
		return c.associated(std().systemTime.of(), name)
	}
	if t := primitive(owner); t != nil {
		return c.associated(t, name)
	}
	decline(c.pos, "`%s`", e.spelled())
	return meaning{}
}

// meaningOfConstant gives a constant, which may be one of the type self.
func (c *checker) meaningOfConstant(k *constant, self *typ, traitArgs ...*typ) meaning {
	e := c.node(opConstant, k.resolve(c.pos))
	if e.constant = k; k.impl != nil && len(k.impl.generics) > 0 {
		e.generics = c.freshTypes(len(k.impl.generics))
		copy(e.generics[1:], traitArgs)
		c.mustUnify(self, k.impl.self.with(e.generics), c.pos)
		e.t = c.normalized(e.t.with(e.generics))
		c.requireAll(k.impl.bounds, e.generics)
	}
	return meaning{value: e}
}

// associated resolves Type::name.
func (c *checker) associated(t *typ, name string) meaning {
	if t.def != nil {
		if i := t.def.variantNamed(name); i >= 0 {
			return meaning{self: t, variant: i}
		}
	}
	c.crate.unread[name].raiseAgain()
	if t.isOwn() {
		if m := c.inherent(t, name); m.function != nil {
			return m
		}
	}
	if k := c.associatedConstant(t, name); k != nil {
		return c.meaningOfConstant(k, t)
	}
	if t.def == std().names["ErrorKind"] && unicode.IsUpper(rune(name[0])) {
		return meaning{value: c.node(opBlock, t, c.unit())}
	}
	if value, valueType := builtinConstant(t, name); valueType != nil {
		return meaning{value: c.constantOf(valueType, value)}
	}
	if f := library().find(t, "_"+name); f != nil && name == strings.ToUpper(name) {
		e, _ := c.instantiate(meaning{function: f, self: t})
		return meaning{value: e}
	}
	f, offered := library().find(t, name), c.offered(t, name, func(f *function) bool { return f != nil })
	if universal := c.universal(name); f == nil && universal != nil && (offered.function == nil || c.applies(universal, t)) {
		f = universal
	}
	switch {
	case offered.function != nil && (f != nil || !t.isOwn() && !t.isAbstract()):
		decline(c.pos, "`%s`, which one of the file's traits also declares,", name)
	case offered.function != nil:
		return offered
	case name == "into_iter" && c.ownIterable(t) != nil:
		f = c.ownIterable(t)
	case f == nil:
		c.missing(t, name)
	}
	return meaning{function: f, self: t}
}

// associatedConstant finds a constant in the plain impls of t or, failing that, in the file's traits.
func (c *checker) associatedConstant(t *typ, name string) *constant {
	var found []*constant
	if t.isOwn() {
		for _, b := range t.def.impls {
			if k := b.constant(name); k != nil && b.trait == "" && c.mayFit(b, b.self, t) {
				found = append(found, k)
			}
		}
	}
	isSure := len(found) == 1 && c.surelyApplies(found[0].impl, t) && c.scope.sees(found[0].scope.visibilityOf(found[0].node))
	for _, d := range c.crate.declarers[name] {
		if k := d.header.constant(name); k != nil && !isSure && c.crate.implements(t, d, c.sig.bounds) != no {
			if found = append(found, k); !t.isOwn() && !t.isAbstract() {
				decline(c.pos, "`%s`, which one of the file's traits declares, of `%s`", name, t)
			}
		}
	}
	if len(found) > 1 {
		decline(c.pos, "`%s`, which several impls or traits have,", name)
	} else if len(found) == 1 {
		return found[0]
	}
	return nil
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
		greatest, epsilon, leastNormal := math.MaxFloat64, 0x1p-52, 0x1p-1022
		if t == f32Type {
			greatest, epsilon, leastNormal = math.MaxFloat32, 0x1p-23, 0x1p-126
		}
		if i := slices.Index([]string{"MIN", "MAX", "INFINITY", "NEG_INFINITY", "NAN", "EPSILON", "MIN_POSITIVE"}, name); i >= 0 {
			return ir.FloatValue([]float64{-greatest, greatest, math.Inf(1), math.Inf(-1), math.NaN(), epsilon, leastNormal}[i]), t
		}
	case t.kind == kindChar && name == "MAX":
		return ir.IntValue(unicode.MaxRune), t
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
	c.requireAll(e.function.bounds, e.generics)
	return e
}

// tupleFields gives the types that the constructor of a tuple struct or variant takes.
func (c *checker) tupleFields(m meaning) []*typ {
	v := &m.self.def.variants[m.variant]
	if v.style != styleTuple {
		reject(c.pos, "`%s` is not built or matched with parentheses", v.name)
	}
	m.self.def.resolve(c.pos)
	return m.self.parts(m.variant)
}
