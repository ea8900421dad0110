package speckdl

import (
	"cmp"

	"github.com/lagrangia/lagrangia/harness/ir"
)

func not(e *ir.Expr) *ir.Expr { return apply(ir.OpNot, ir.Bool, e.Pos, e) }

func (c *checker) unary(n *node) *ir.Expr {
	operand := c.expr(n.args[0])
	if n.text != "-" {
		if truth := c.fit(operand, ir.Bool); truth != nil {
			return apply(ir.OpNot, ir.Bool, n.pos, truth)
		}
		return c.illTyped(n.pos, `"not" (which binds tighter than a comparison)`, operand)
	}
	if operand = c.numeric(operand); !operand.Type.IsNumber() {
		return c.illTyped(n.pos, `"-"`, operand)
	}
	t := joinNumbers(operand.Type, looseInt)
	return apply(ir.OpNeg, t, n.pos, c.operand(operand, t))
}

func (c *checker) binary(n *node) *ir.Expr {
	left, right := n.args[0], n.args[1]
	text := canonical(n.text)
	switch text {
	case "notIn":
		return not(c.convert(c.member(n.pos, c.expr(left), c.members(right)), ir.Bool))
	case "::":
		return c.concat(n.pos, singleton(ir.OpList, c.expr(left)), c.expr(right))
	}
	op := infixOperators[text].op
	switch op { //nolint:exhaustive // the other infix operators are arithmetic
	case ir.OpImplies, ir.OpOr, ir.OpAnd:
		return apply(op, ir.Bool, n.pos, c.truth(left), c.truth(right))
	case ir.OpEq, ir.OpNe:
		return c.equality(op, n.pos, c.view(left), c.view(right))
	case ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		return c.order(op, n.pos, unwrapped(c.expr(left)), unwrapped(c.expr(right)))
	case ir.OpIn:
		return c.member(n.pos, c.expr(left), c.members(right))
	case ir.OpSubset:
		return c.subset(n.pos, c.view(left), c.view(right))
	case ir.OpUnion:
		return c.union(n.pos, c.expr(left), c.expr(right))
	case ir.OpDiff:
		return c.difference(n.pos, unwrapped(c.expr(left)), c.expr(right))
	}
	a, b := unwrapped(c.expr(left)), unwrapped(c.expr(right))
	if op == ir.OpAdd && (a.Type.Kind == ir.KindString || b.Type.Kind == ir.KindString) {
		return c.concat(n.pos, c.text(a), c.text(b))
	}
	if op == ir.OpAdd && a.Type.Kind == ir.KindList {
		return c.concat(n.pos, a, b)
	}
	return c.arithmetic(op, n.pos, a, b)
}

// numeric prepares an operand of arithmetic, and learns that an untyped place holds a number.
func (c *checker) numeric(e *ir.Expr) *ir.Expr {
	e = unwrapped(e)
	if e.Type.Kind == ir.KindByte {
		return c.convert(e, ir.Nat)
	}
	if e.Type == c.types.unknown {
		c.expect(e, looseNat)
	}
	return e
}

// operand brings a number to the type of its operation. Nat and Int mix without conversion.
func (c *checker) operand(e *ir.Expr, t *ir.Type) *ir.Expr {
	if isLooseNumber(e.Type) && t.Kind != ir.KindReal && !isComputedFromLiterals(e) {
		return e
	}
	if isLooseNumber(e.Type) || t.Kind == ir.KindReal {
		return c.convert(e, t)
	}
	return e
}

// isComputedFromLiterals tells a loose number from the reading of a place whose type is still open.
func isComputedFromLiterals(e *ir.Expr) bool {
	return e.Op != ir.OpLocal && e.Op != ir.OpField && e.Op != ir.OpIndex && e.Op != ir.OpUnwrap
}

// numbers brings two operands to their common type, or gives a nil type.
func (c *checker) numbers(a, b *ir.Expr) (x, y *ir.Expr, t *ir.Type) {
	a, b = c.numeric(a), c.numeric(b)
	if !a.Type.IsNumber() || !b.Type.IsNumber() {
		return a, b, nil
	}
	t = joinNumbers(a.Type, b.Type)
	return c.operand(a, t), c.operand(b, t), t
}

// compared is numbers for a comparison, which gives literals no type. A difference of them is then an Int.
func (c *checker) compared(a, b *ir.Expr) (x, y *ir.Expr, t *ir.Type) {
	x, y, t = c.numbers(a, b)
	has := func(match func(*ir.Expr) bool) bool { return x.Contains(match) || y.Contains(match) }
	subtracts := func(e *ir.Expr) bool { return e.Op == ir.OpSub && e.Type == looseNat }
	isStillOpen := func(e *ir.Expr) bool { return isLooseNumber(e.Type) && !isComputedFromLiterals(e) }
	if t == looseNat && has(subtracts) && !has(isStillOpen) {
		return c.settled(x), c.settled(y), ir.Int
	}
	return x, y, t
}

func (c *checker) arithmetic(op ir.Op, pos ir.Pos, a, b *ir.Expr) *ir.Expr {
	if op == ir.OpSub && isLooseNumber(a.Type) {
		c.absorb(a, ir.Int) // nothing says that it stays above zero
	}
	x, y, t := c.numbers(a, b)
	if t == nil || op == ir.OpMod && t.Kind == ir.KindReal {
		return c.illTyped(pos, "arithmetic", x, y)
	}
	return apply(op, t, pos, x, y)
}

func (c *checker) order(op ir.Op, pos ir.Pos, a, b *ir.Expr) *ir.Expr {
	if a.Type.Kind == ir.KindString || b.Type.Kind == ir.KindString {
		if x, y := c.fit(a, ir.String), c.fit(b, ir.String); x != nil && y != nil {
			return apply(op, ir.Bool, pos, x, y)
		}
	} else if x, y, t := c.compared(a, b); t != nil {
		return apply(op, ir.Bool, pos, x, y)
	}
	return c.illTyped(pos, `"`+spelling[op]+`"`, a, b)
}

func (c *checker) equality(op ir.Op, pos ir.Pos, a, b *ir.Expr) *ir.Expr {
	if b.Type.Kind != ir.KindSet || b.Op == ir.OpValues {
		a = c.withoutView(a)
	}
	if a.Type.Kind != ir.KindSet {
		b = c.withoutView(b)
	}
	for _, pair := range [][2]*ir.Expr{{a, b}, {b, a}} {
		e, other := pair[0], pair[1]
		switch {
		case !isNullLiteral(other) || e.Type.Kind == ir.KindOption:
			if e.Op == ir.OpField && other.Type.IsNumber() {
				c.expect(e, other.Type)
			}
		case isMapEntry(e):
			present := apply(ir.OpIn, ir.Bool, pos, e.Args[1], e.Args[0])
			if op == ir.OpEq {
				return not(present)
			}
			return present
		case e.Op == ir.OpOld && isMapEntry(e.Args[0]):
			return apply(ir.OpOld, ir.Bool, e.Pos, c.equality(op, pos, e.Args[0], other))
		case e.Op == ir.OpField:
			c.absorb(e, other.Type)
		}
	}
	if a.Type.IsNumber() && b.Type.IsNumber() {
		x, y, _ := c.compared(a, b)
		return apply(op, ir.Bool, pos, x, y)
	}
	if x, y, ok := c.unify(a, b); ok && x.Type != c.types.unknown {
		return apply(op, ir.Bool, pos, x, y)
	}
	return c.illTyped(pos, `"`+spelling[op]+`"`, a, b)
}

func (c *checker) member(pos ir.Pos, element, collection *ir.Expr) *ir.Expr {
	collection = unwrapped(collection)
	if collection.Type.Elem == nil {
		return c.illTyped(pos, `"in"`, element, collection)
	}
	// A literal is a list of alternatives, which take the element's type.
	if t := collection.Type; t.Kind != ir.KindMap && (isLiteral(collection) || c.isLoose(t)) {
		common := c.join(element.Type, t.Elem)
		if common == nil && isLiteral(collection) {
			if element.Type.Kind != ir.KindEnum {
				return c.illTyped(pos, `"in"`, element, collection)
			}
			common = element.Type
		}
		if common != nil {
			collection = cmp.Or(c.fit(collection, &ir.Type{Kind: t.Kind, Elem: common}), collection)
		}
	} else if t.Kind == ir.KindMap {
		c.expect(collection, ir.MapOf(element.Type, t.Elem))
	}
	if element.Type.Kind == ir.KindOption && !isNullLiteral(element) && keyType(collection.Type).Kind != ir.KindOption {
		// Null is in no collection of plain values.
		return c.once("element", element, func(element *ir.Expr) *ir.Expr {
			present := apply(ir.OpNe, ir.Bool, pos, element, constant(ir.NoneValue(), element.Type, pos))
			return apply(ir.OpAnd, ir.Bool, pos, present, c.member(pos, unwrapped(element), collection))
		})
	}
	return apply(ir.OpIn, ir.Bool, pos, c.convert(element, keyType(collection.Type)), collection)
}

// asSet reads a list as the set of its elements, and a map as that of its keys.
func (c *checker) asSet(e *ir.Expr) *ir.Expr {
	if e = keysOf(unwrapped(e)); e.Type.Kind == ir.KindList {
		return c.convert(e, ir.SetOf(e.Type.Elem))
	}
	return e
}

func (c *checker) subset(pos ir.Pos, a, b *ir.Expr) *ir.Expr {
	if x, y, ok := c.unify(c.asSet(a), c.asSet(b)); ok && x.Type.Kind == ir.KindSet {
		return apply(ir.OpSubset, ir.Bool, pos, x, y)
	}
	return c.illTyped(pos, `"subsetOf"`, a, b)
}

func (c *checker) union(pos ir.Pos, a, b *ir.Expr) *ir.Expr {
	a, b = unwrapped(a), unwrapped(b)
	if a.Type.Kind == ir.KindList && !isLiteral(a) && (b.Op == ir.OpSet || b.Op == ir.OpList) {
		return c.appendMissing(pos, a, b.Args)
	}
	if x, y, ok := c.unifyCollections(a, b); ok && x.Type.Kind == ir.KindSet {
		return apply(ir.OpUnion, c.join(x.Type, y.Type), pos, x, y)
	}
	return c.illTyped(pos, `"union"`, a, b)
}

// unifyCollections is unify, except that a literal is stored in a collection whose type is firm.
func (c *checker) unifyCollections(a, b *ir.Expr) (x, y *ir.Expr, ok bool) {
	switch {
	case isLiteral(b) && !isLiteral(a) && !c.isLoose(a.Type):
		x, y = a, c.fit(b, a.Type)
	case isLiteral(a) && !isLiteral(b) && !c.isLoose(b.Type):
		x, y = c.fit(a, b.Type), b
	}
	if x != nil && y != nil {
		return x, y, true
	}
	return c.unify(a, b)
}

// appendMissing is the union of a list with some elements.
func (c *checker) appendMissing(pos ir.Pos, list *ir.Expr, elements []*ir.Expr) *ir.Expr {
	c.warn(pos, "a list has no union; it is read as appending the elements that the list lacks")
	checkDepth(pos, c.depth+len(elements))
	for _, element := range elements {
		c.expect(list, ir.ListOf(element.Type))
	}
	t := list.Type
	for _, element := range elements {
		list = c.once("list", list, func(list *ir.Expr) *ir.Expr {
			return c.once("element", c.convert(element, t.Elem), func(element *ir.Expr) *ir.Expr {
				longer := apply(ir.OpConcat, t, pos, list, apply(ir.OpList, t, pos, element))
				return apply(ir.OpIf, t, pos, apply(ir.OpIn, ir.Bool, pos, element, list), list, longer)
			})
		})
	}
	return list
}

// once lets body use a value several times without repeating its expression.
func (c *checker) once(name string, value *ir.Expr, body func(*ir.Expr) *ir.Expr) *ir.Expr {
	if len(value.Args) == 0 {
		return body(value)
	}
	defer c.scope.block()()
	l := c.scope.bind(name, value.Type)
	result := body(named(ir.OpLocal, l.name, value.Type, value.Pos))
	return named(ir.OpLet, l.name, result.Type, value.Pos, value, result)
}

func (c *checker) difference(pos ir.Pos, a, b *ir.Expr) *ir.Expr {
	switch removed := c.asSet(b); a.Type.Kind { //nolint:exhaustive // anything else is ill-typed here
	case ir.KindMap:
		if keys := c.fit(removed, ir.SetOf(a.Type.Key)); keys != nil {
			return apply(ir.OpDiff, a.Type, pos, a, keys)
		}
	case ir.KindSet:
		if x, y, ok := c.unifyCollections(a, removed); ok {
			return apply(ir.OpDiff, x.Type, pos, x, y)
		}
	}
	return c.illTyped(pos, `"\"`, a, b)
}

func (c *checker) concat(pos ir.Pos, a, b *ir.Expr) *ir.Expr {
	x, y, ok := c.unifyCollections(unwrapped(a), unwrapped(b))
	if !ok || x.Type.Kind != ir.KindList && x.Type.Kind != ir.KindString {
		return c.illTyped(pos, "concatenation", a, b)
	}
	return apply(ir.OpConcat, c.join(x.Type, y.Type), pos, x, y)
}
