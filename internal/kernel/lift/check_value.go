package lift

import (
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) field(n *rust.Node) *expr {
	name, index := identifier(n.Child(1)), -1
	base := c.reach(c.infer(n.Child(0), nil), func(t *typ) bool {
		switch {
		case t.kind == kindTuple:
			if i, err := strconv.Atoi(name); err == nil && i < len(t.args) {
				index = i
			}
		case t.is(formStruct) && (t.isOwn() || c.crate.isLibrary || t.def.isOpen):
			// rustc passes over a private field, and looks behind Deref.
			if index = c.fieldIndex(t.def, 0, name); index >= 0 && t.def.hasImpl("Deref") && !c.scope.sees(t.def.variants[0].within[index]) {
				index = -1
			}
		}
		return index >= 0
	})
	t := base.t.head()
	if index < 0 {
		t.mustBeModelled()
		reject(c.pos, "`%s` has no field `%s`", t, name)
	}
	e := c.node(opField, t.parts(0)[index], base)
	e.n = index
	return e
}

func (c *checker) fieldIndex(def *typeDef, variant int, name string) int {
	def.resolve(c.pos)
	return slices.Index(def.variants[variant].fields, name)
}

func (c *checker) index(n *rust.Node) *expr {
	base := c.reach(c.infer(n.Child(0), nil), func(t *typ) bool {
		return t.is(formMap) || t.isSequence() || t.isOwn() && t.def.hasImpl("Index")
	})
	key := c.infer(n.Child(1), nil)
	switch t := base.t.head(); {
	case t.isOwn():
		return c.overloadedPlace("Index", base, key)
	case t.is(formMap):
		return c.node(opIndex, t.last(), base, c.lookupKey(key, t.elem()))
	case t.isSequence() && c.known(key.t).isSpan() && t.def != std().deque:
		for _, end := range key.t.head().args {
			c.mustUnify(end, usizeType, key.pos)
		}
		return c.node(opIndex, sliceOf(t.elem()), base, key)
	case t.isSequence():
		c.mustUnify(key.t, usizeType, key.pos)
		return c.node(opIndex, t.elem(), base, key)
	}
	decline(c.pos, "indexing into `%s`", base.t)
	return nil
}

func (c *checker) lookupKey(key *expr, keyType *typ) *expr {
	borrowed := c.fresh()
	key = c.coerce(key, refTo(borrowed, false))
	c.require(bound{relation: isKeyOf, subject: keyType, other: borrowed})
	return key
}

func (c *checker) reference(n *rust.Node, hint *typ) *expr {
	var inner *typ
	if operand := n.Field(rust.RoleValue); hint != nil && operand.Kind() == rust.ClosureExpression {
		inner = hint.peeled()
	}
	return c.borrow(c.infer(n.Field(rust.RoleValue), inner), n.Find(rust.MutableSpecifier) != nil)
}

// build makes a variant, a tuple or an array of all its parts in order.
func (c *checker) build(t *typ, variant int, parts ...*expr) *expr {
	e := c.node(opBuild, t, parts...)
	e.n = variant
	return e
}

func (c *checker) tuple(n *rust.Node, hint *typ) *expr {
	var parts []*expr
	var types []*typ
	written := c.crate.enabled(n.Children())
	for i, element := range written {
		t := c.fresh()
		if hint != nil && hint.head().kind == kindTuple && len(hint.head().args) == len(written) {
			t = hint.head().args[i]
		}
		parts, types = append(parts, c.expect(element.node, t)), append(types, t)
	}
	return c.build(tupleOf(types...), 0, parts...)
}

func (c *checker) array(n *rust.Node, hint *typ) *expr {
	elem := c.fresh()
	if hint != nil && hint.head().kind == kindArray {
		elem = hint.head().elem()
	}
	if length := n.Field(rust.RoleLength); length != nil {
		e := c.node(opRepeat, sizedBy(elem, c.types().constArgument(length, usizeType)), c.expect(c.crate.elements(n)[0], elem))
		if weightOf(c.bounded(e.t).with(nil)) > maxWeight {
			decline(c.pos, "an array this large")
		}
		return e
	}
	var parts []*expr
	for _, element := range c.crate.enabled(n.Children()) {
		parts = append(parts, c.expect(element.node, elem))
	}
	if len(parts) > maxWeight {
		decline(c.pos, "an array of more than %d elements", maxWeight)
	}
	return c.build(arrayOf(elem, len(parts)), 0, parts...)
}

func (c *checker) span(n *rust.Node) *expr {
	s, inclusive := std(), n.Operator() == "..="
	var def *typeDef
	switch ends := len(n.Children()); {
	case ends == 0:
		return c.build(s.spanFull.of(), 0)
	case ends == 2 && inclusive:
		def = s.spanInclusive
	case ends == 2:
		def = s.span
	case !n.StartsWithToken():
		def = s.spanFrom
	case inclusive:
		def = s.spanToInclusive
	default:
		def = s.spanTo
	}
	e := c.build(def.of(c.fresh()), 0)
	for _, end := range n.Children() {
		e.args = append(e.args, c.expect(end, e.t.args[0]))
	}
	return e
}

func (c *checker) record(n *rust.Node, hint *typ) *expr {
	t, variant := c.variantOf(n.Field(rust.RoleName), types)
	if hint != nil {
		c.unify(t, hint)
	}
	e, parts, v := c.build(t, variant), t.parts(variant), &t.def.variants[variant]
	e.order = make([]int, 0, len(parts))
	for _, item := range c.crate.elements(n.Field(rust.RoleBody)) {
		name, value := item.Field(rust.RoleField), item.Last()
		if item.Kind() == rust.BaseFieldInitializer {
			e.args = append(e.args, c.expect(value, t))
			return e
		}
		if name == nil {
			name = value
		}
		i := c.fieldIndex(t.def, variant, identifier(name))
		if i < 0 || slices.Contains(e.order, i) {
			reject(c.types().at(item), "`%s` has no field `%s` to set", t, identifier(name))
		}
		e.args, e.order = append(e.args, c.expect(value, parts[i])), append(e.order, i)
	}
	for i, field := range v.fields {
		if !slices.Contains(e.order, i) {
			reject(c.pos, "the field `%s` of `%s` is not set", field, t)
		}
	}
	return e
}
