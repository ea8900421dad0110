package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) call(n *rust.Node, hint *typ) *expr {
	callee, args := n.Child(0), c.crate.elements(n.Child(1))
	var value *expr
	switch method := callee; callee.Kind() { //nolint:exhaustive // any other callee is a value
	case rust.GenericFunction:
		if method = callee.Child(0); method.Kind() == rust.FieldExpression {
			return c.methodCall(method, callee.Field(rust.RoleTypeArguments), args, hint)
		}
		fallthrough
	case rust.Identifier, rust.ScopedIdentifier:
		m := c.resolvePath(callee, values)
		if m.function != nil {
			e, params := c.instantiate(m)
			c.requireAll(c.pass(e, params, args, hint).function.bounds, e.generics)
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
	value = c.reach(value, func(t *typ) bool { return t.kind == kindFunc })
	t := value.t.head()
	if t.kind != kindFunc {
		decline(c.pos, "calling a `%s`", t)
	}
	for part := value; part.isPlace() && part.op != opLocal; part = part.args[0] {
		// Whether rustc calls the _mut form depends on the kind of closure, which its type here does not tell.
		if part.text != "" && c.crate.named[part.text+"Mut"] {
			decline(c.pos, "calling what `%s` gives", part.text)
		}
	}
	return c.pass(c.node(opApply, t.last(), c.borrow(value, false)), t.args[:len(t.args)-1], args, nil)
}

// instantiate starts a call: it chooses the generics, and gives the types of the parameters.
func (c *checker) instantiate(m meaning) (e *expr, params []*typ) {
	f := m.function
	f.resolve(c.pos)
	if fault := c.crate.unread[f.name]; fault != nil && f == library().universal(f.name) {
		panic(fault)
	}
	e = c.node(opCall, f.result)
	if e.function = f; len(f.generics) == 0 && m.written == nil {
		return e, f.params
	}
	e.generics = c.freshTypes(len(f.generics))
	if len(m.traitArgs) > 0 {
		copy(e.generics[1:], m.traitArgs)
	}
	if m.written != nil {
		written := c.types().readArguments(m.written)
		for f.inherited+len(written) > len(e.generics) && written[len(written)-1].isOpen() {
			written = written[:len(written)-1] // the library has no parameter for the type of a closure
		}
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
		params[i] = c.normalized(param.with(e.generics))
	}
	e.t = c.normalized(f.result.with(e.generics))
	return e, params
}

// pass checks arguments and adds them to e. Closures come last, since the other arguments tell what they take.
func (c *checker) pass(e *expr, params []*typ, args []*rust.Node, hint *typ) *expr {
	if len(args) != len(params) {
		reject(c.pos, "the call needs %d arguments and has %d", len(params), len(args))
	}
	if t := e.t.head(); hint != nil && t.kind == kindNamed && len(t.args) > 0 && hint.head().def == t.def && (t.def != std().box || hint.head().elem().kind != kindSlice) {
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
	c.requireAll(f.bounds, e.generics)
	return e
}
