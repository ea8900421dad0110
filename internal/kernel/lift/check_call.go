package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) call(n *rust.Node, hint *typ) *expr {
	callee, args := n.Child(0), n.Child(1).Children()
	if slices.ContainsFunc(args, func(arg *rust.Node) bool { return arg.Kind() == rust.AttributeItem }) {
		decline(c.pos, "an attribute on an argument")
	}
	var value *expr
	switch method := callee; callee.Kind() {
	case rust.GenericFunction:
		if method = callee.Child(0); method.Kind() == rust.FieldExpression {
			return c.methodCall(method, callee.Field(rust.RoleTypeArguments), args, hint)
		}
		fallthrough
	case rust.Identifier, rust.ScopedIdentifier:
		m := c.resolvePath(callee, values)
		if m.function != nil {
			e, params := c.instantiate(m)
			c.requireBounds(c.pass(e, params, args, hint))
			return e
		}
		if m.isVariant() {
			return c.pass(c.build(m.self, m.variant), c.tupleFields(m), args, hint)
		}
		value = m.value
	case rust.FieldExpression:
		if callee.Child(1).Kind() != rust.IntegerLiteral {
			return c.methodCall(callee, nil, args, hint)
		}
		fallthrough
	default:
		value = c.infer(callee, nil)
	}
	value = c.peel(value)
	t := value.t.head()
	if t.kind != kindFunc {
		reject(c.pos, "a `%s` cannot be called", t)
	}
	return c.pass(c.node(opApply, t.last(), c.borrow(value, false)), t.args[:len(t.args)-1], args, nil)
}

// instantiate starts a call: it chooses the generics, and gives the types of the parameters.
func (c *checker) instantiate(m meaning) (e *expr, params []*typ) {
	f := m.function
	f.resolve(c.pos)
	e = c.node(opCall, f.result)
	if e.function = f; len(f.generics) == 0 && m.written == nil {
		return e, f.params
	}
	e.generics = make([]*typ, len(f.generics))
	for i := range e.generics {
		e.generics[i] = c.fresh()
	}
	if m.written != nil {
		written := c.types().readArguments(m.written)
		if f.inherited+len(written) > len(e.generics) {
			decline(c.pos, "these type arguments to `%s`", f.name)
		}
		copy(e.generics[f.inherited:], written)
	}
	if m.self != nil && f.self != nil {
		c.mustUnify(m.self, f.self.with(e.generics), c.pos)
	}
	params = make([]*typ, len(f.params))
	for i, param := range f.params {
		params[i] = param.with(e.generics)
	}
	e.t = f.result.with(e.generics)
	return e, params
}

func (c *checker) requireBounds(e *expr) {
	for _, b := range e.function.bounds {
		if b.subject = b.subject.with(e.generics); b.other != nil {
			b.other = b.other.with(e.generics)
		}
		c.require(b)
	}
}

// pass checks arguments and adds them to e. Closures come last, since the other arguments tell what they take.
func (c *checker) pass(e *expr, params []*typ, args []*rust.Node, hint *typ) *expr {
	if len(args) != len(params) {
		reject(c.pos, "the call needs %d arguments and has %d", len(params), len(args))
	}
	if t := e.t.head(); hint != nil && t.kind == kindNamed && len(t.args) > 0 && hint.head().def == t.def {
		c.unify(t, hint)
	}
	first := len(e.args)
	e.args = slices.Grow(e.args, len(args))[:first+len(args)]
	for _, closures := range [...]bool{false, true} {
		for i, arg := range args {
			if (arg.Kind() == rust.ClosureExpression) == closures {
				if closures {
					c.settle()
				}
				e.args[first+i] = c.expect(arg, params[i])
			}
		}
	}
	return e
}

// callWith calls a function on arguments that are already checked.
func (c *checker) callWith(f *function, args ...*expr) *expr {
	e, params := c.instantiate(meaning{function: f})
	if len(params) != len(args) {
		decline(c.pos, "`%s` with this signature", f.name)
	}
	for i, arg := range args {
		e.args = append(e.args, c.coerce(arg, params[i]))
	}
	c.requireBounds(e)
	return e
}

func (c *checker) methodCall(callee, written *rust.Node, args []*rust.Node, hint *typ) *expr {
	subject := c.infer(callee.Child(0), nil)
	c.pos = c.types().at(callee.Child(1))
	name := identifier(callee.Child(1))
	m, receiver := c.probe(subject, name)
	if subject.op == opLocal && subject.t.head().is(formIterator) && !c.variables[subject.n].mut && !c.crate.isLibrary &&
		slices.Contains([]string{"next", "next_back", "nth", "any", "all", "find", "find_map", "position", "try_fold"}, name) {
		reject(subject.pos, "`%s` is not declared `mut`", unhygienic(c.variables[subject.n].name))
	}
	m.written = written
	e, params := c.instantiate(m)
	e.args = []*expr{c.coerce(receiver, params[0])}
	c.requireBounds(c.pass(e, params[1:], args, hint))
	return e
}

// probe looks for a method as rustc does: at each dereference of the subject it tries the value itself, then a
// shared and then a mutable borrow, and each time a type's own methods before those of traits.
func (c *checker) probe(subject *expr, name string) (m meaning, adjusted *expr) {
	for place := subject; place != nil; place = c.step(place) {
		t := c.known(place.t)
		if t.kind == kindRef {
			c.known(t.elem())
		}
		if t.peeled().kind == kindVar {
			c.settle()
			t = t.head()
		}
		if m = c.methodTaking(t, name); m.function != nil {
			return m, place
		}
		for _, how := range [...]receiver{byRef, byMut} {
			if m = c.methodOn(t, how, name); m.function != nil {
				return m, c.borrow(place, how == byMut)
			}
		}
		if t.isSpan() && library().find(iteratorOf(t), name) != nil {
			return c.probe(c.iterate(place), name)
		}
	}
	c.missing(subject.t.peeled(), name)
	return m, nil
}

// methodTaking finds a method whose receiver has exactly the type t.
func (c *checker) methodTaking(t *typ, name string) meaning {
	if t.kind == kindRef {
		how := byRef
		if t.mut {
			how = byMut
		}
		if m := c.methodOn(t.elem(), how, name); m.function != nil {
			return m
		}
	}
	return c.methodOn(t, byValue, name)
}

// methodOn finds a method of self that takes its receiver in the given way.
func (c *checker) methodOn(self *typ, how receiver, name string) meaning {
	var f *function
	if self.isOwn() {
		f = c.inherent(self, name)
	} else {
		f = library().find(self, name)
	}
	if c.crate.traitMembers[name] > 0 && self.kind != kindRef {
		if f != nil || !self.isOwn() || c.traitFunction(self, name) == nil {
			decline(c.pos, "`%s`, which one of the file's traits declares,", name)
		}
		f = c.traitFunction(self, name)
	}
	if f != nil && f.receiver == how {
		return meaning{function: f, self: self}
	}
	if c.crate.traitMembers[name] > 1 || c.crate.traitMembers[name] > 0 && !c.crate.isSoleImplementer(name) {
		decline(c.pos, "`%s`, which one of the file's traits declares,", name)
	}
	if f != nil && self.isOwn() && mayBeCaptured(self, f) {
		decline(c.pos, "`%s`, which a trait of std also has,", name)
	}
	if f = library().universal(name); f != nil && f.receiver == how && c.applies(f, self) {
		return meaning{function: f, self: self}
	}
	return meaning{}
}

// mayBeCaptured reports whether a trait method that is not modelled could be found before the inherent f.
func mayBeCaptured(self *typ, f *function) bool {
	return len(self.def.members[f.name]) > 1 || isStdMethod(f.name) && library().universal(f.name) == nil
}

// applies reports whether self may have the trait that a function of every type comes from.
func (c *checker) applies(f *function, self *typ) bool {
	for _, b := range f.bounds {
		switch {
		case b.subject.kind != kindParam || b.subject.n != 0:
		case b.relation == implements && c.crate.satisfies(self, b.trait, c.sig.bounds) == no:
			return false
		case b.relation == iterates && self.kind != kindParam && itemOf(self) == nil:
			return false
		}
	}
	return true
}
