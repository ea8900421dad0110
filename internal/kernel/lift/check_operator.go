package lift

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) unary(n *rust.Node) *expr {
	operator, written := n.Operator(), n.Child(0).Unparenthesized()
	if operator == "-" && (written.Kind() == rust.IntegerLiteral || written.Kind() == rust.FloatLiteral) {
		return c.literal(written, true)
	}
	operand := c.infer(written, nil)
	t := c.known(operand.t)
	if operator == "*" {
		if inner := c.step(operand); inner != nil && t.kind != kindArray {
			return inner
		}
	} else if t.peeled().isOwn() {
		trait := map[string]string{"-": "Neg", "!": "Not"}[operator]
		if impls := c.implsFor(trait, t, t); len(impls) == 1 && len(impls[0].functions) == 1 {
			return c.callWith(impls[0].functions[0], operand)
		}
	} else if operand = c.primitiveOperand(operand); operand != nil {
		if t = operand.t.head(); t.isInt() || operator == "-" && t.isFloat() || operator == "!" && t.kind == kindBool {
			e := c.node(opUnary, t, operand)
			e.text = operator
			return e
		}
	}
	c.badOperands(operator, t, t)
	return nil
}

// primitiveOperand gives a number or a bool, looking through one shared reference as the library's impls do.
func (c *checker) primitiveOperand(e *expr) *expr {
	if t := c.known(e.t); t.kind == kindRef && !t.mut {
		e = c.deref(e)
	}
	if t := c.known(e.t); t.isNumber() || t.kind == kindBool {
		return e
	}
	return nil
}

func (c *checker) badOperands(operator string, left, right *typ) {
	tupleOf(left, right).mustBeModelled()
	decline(c.pos, "`%s` on `%s`", operator, strings.Join(slices.Compact([]string{left.String(), right.String()}), "` and `"))
}

func (c *checker) binary(n *rust.Node) *expr {
	operator := n.Operator()
	if operator == "&&" || operator == "||" {
		left := c.expect(n.Child(0), boolType)
		diverged := c.diverges
		e := c.node(opAnd, boolType, left, c.expect(n.Child(1), boolType))
		if c.diverges = diverged; operator == "||" {
			e.op = opOr
		}
		return e
	}
	left := c.infer(n.Child(0), nil)
	if operatorTrait(operator) == "" {
		return c.comparison(operator, left, c.infer(n.Child(1), comparedHint(left.t, n.Child(1))))
	}
	right := c.infer(n.Child(1), nil)
	if l, r := c.arithmetic(operator, left, right); l != nil {
		e := c.node(opBinary, l.t, l, r)
		e.text, e.inLibrary = operator, c.crate.isLibrary
		return e
	}
	return c.overloaded(operator, operatorTrait(operator), left, right)
}

// arithmetic gives the operands of a built-in operation, or nil if it is none.
func (c *checker) arithmetic(operator string, left, right *expr) (l, r *expr) {
	if a, b := left.t.peeled(), right.t.peeled(); a.isOpen() || b.isOpen() {
		c.guessNumbers(a, b)
	}
	if a := left.t.head(); a.kind == kindParam && sameType(a, right.t) && operator != "<<" && operator != ">>" {
		return left, right // the executor declines any but numbers
	}
	if l, r = c.primitiveOperand(left), c.primitiveOperand(right); l == nil || r == nil {
		return nil, nil
	}
	t := l.t.head()
	switch operator {
	case "<<", ">>":
		if t.isInt() && r.t.head().isInt() {
			return l, r
		}
	case "&", "|", "^":
		if !t.isFloat() && c.unify(t, r.t) {
			return l, r
		}
	default:
		if t.isNumber() && c.unify(t, r.t) {
			return l, r
		}
	}
	if !c.guessed {
		reject(c.pos, "`%s` cannot be applied to `%s` and `%s`", operator, left.t, right.t)
	}
	return nil, nil
}

// guessNumbers types operands that rustc infers only later, such as the parameter in `let half = |n| n / 2`.
func (c *checker) guessNumbers(a, b *typ) {
	c.settle()
	a, b = a.peeled(), b.peeled()
	for _, pair := range [...][2]*typ{{a, b}, {b, a}} {
		switch open, other := pair[0].head(), pair[1].head(); {
		case !open.isOpen():
		case other.isFloat():
			c.guessed = c.unify(open, c.variable(classFloat))
		case other.isInt() || other.isOpen():
			c.guessed = c.unify(open, c.variable(classInt))
		}
	}
}

// overloaded calls the impl of an operator's trait. For an assigning trait, left is still the place.
func (c *checker) overloaded(operator, trait string, left, right *expr) *expr {
	t := left.t.head()
	name := strings.ToLower(strings.Replace(trait, "Assign", "_assign", 1))
	var found []*function
	for _, b := range c.implsFor(trait, t, right.t) {
		found = append(found, b.function(name))
	}
	if t.is(formString) && operator == "+" {
		found = append(found, library().find(t, "_"+name))
	}
	if t.kind == kindRef && t.elem().is(formSet) && !strings.HasSuffix(trait, "Assign") {
		found = append(found, library().find(t.elem(), "_"+name))
	}
	if t.isInt() && trait == "Mul" && right.t.head().def == std().duration {
		found = append(found, library().find(right.t.head(), "_times"))
	}
	if t.kind == kindInt && among(trait, "Div Rem") && right.t.head().def == std().nonZero {
		found = append(found, library().find(t, "_"+name))
	}
	if t.is(formStruct) && !t.isOwn() { // a library type may have a function for each type of operand
		found = append(found, cmp.Or(library().find(t, "_"+name+"_"+strings.Split(c.known(right.t).String(), "<")[0]), library().find(t, "_"+name)))
	}
	if len(found) != 1 || found[0] == nil || c.crate.unread[trait] != nil && right.t.mentions((*typ).isVariable) {
		c.badOperands(operator, t, right.t)
	}
	if strings.HasSuffix(trait, "Assign") {
		left = c.borrow(left, true)
	}
	return c.callWith(found[0], left, right)
}

// comparedHint gives the hint for the right side of a comparison, which lets `name == Some(&text)` coerce its argument.
// Two Options, or two Results, compare only if their types are equal, and a call that gives anything else ignores the hint.
func comparedHint(left *typ, right *rust.Node) *typ {
	if def := left.head().def; (def == std().option || def == std().result) && right.Unparenthesized().Kind() == rust.CallExpression {
		return left
	}
	return nil
}

func (c *checker) comparison(operator string, left, right *expr) *expr {
	trait := traitPartialOrd
	if operator == "==" || operator == "!=" {
		trait = traitPartialEq
	}
	l, r := left.t.head(), right.t.head()
	if impls := c.implsFor("PartialEq", l, r); trait == traitPartialEq && len(impls) == 1 && len(impls[0].functions) == 1 && !r.isOpen() && !c.couldUnify(l, r) {
		e := c.callWith(impls[0].functions[0], c.borrow(left, false), c.borrow(right, false))
		if operator == "!=" {
			e = c.node(opUnary, boolType, e)
		}
		return e
	}
	if l.isOpen() || r.isOpen() {
		c.settle()
		c.guessed = c.guessed || l.head().isOpen() || r.head().isOpen()
	}
	c.comparable(l, r, trait)
	if l = l.head(); !l.isNumber() && l.kind != kindBool {
		left, right = c.borrow(left, false), c.borrow(right, false)
	}
	e := c.node(opCompare, boolType, left, right)
	e.text = operator
	return e
}

// comparable checks that the library, or a derive, compares two types. Only equality mixes types.
func (c *checker) comparable(l, r *typ, trait traitSet) {
	l, r = l.head(), r.head()
	mixes := trait == traitPartialEq
	mayMix := func(b *implBlock) bool {
		return b.isMixedComparison() && c.mayFit(b, tupleOf(b.self, b.argument()), tupleOf(l, r))
	}
	switch {
	case l.kind == kindRef && r.kind == kindRef:
		c.comparable(l.elem(), r.elem(), trait)
	case mixes && (l.is(formString) && r.peeled().isText() || r.is(formString) && l.peeled().isText()):
	case mixes && l.peeled().isSequence() && r.peeled().isSequence():
		c.comparable(l.peeled().elem(), r.peeled().elem(), trait)
	case !sameType(l, r) && slices.ContainsFunc(c.crate.impls, mayMix):
		decline(c.pos, "comparing `%s` with `%s`, whose type may be inferred from an impl,", l, r)
	default:
		c.mustUnify(r, l, c.pos)
	}
}

func (c *checker) assignment(n *rust.Node) *expr {
	written, value := n.Child(0).Unparenthesized(), n.Child(1)
	if written.Text() == "_" || written.Kind() == rust.TupleExpression {
		return c.destructure(written, value)
	}
	place := c.assignable(written)
	return c.node(opAssign, unitType, place, c.expect(value, place.t))
}

func (c *checker) assignable(n *rust.Node) *expr {
	place := c.infer(n, nil)
	if !place.isPlace() {
		decline(c.pos, "an assignment to this kind of expression")
	}
	c.needsMutable(place)
	return place
}

// destructure checks `(a, b) = value` as `{ let (x, y) = value; a = x; b = y; }`.
func (c *checker) destructure(left, right *rust.Node) *expr {
	value := c.infer(right, nil)
	let := c.node(opLet, unitType, value)
	block := c.node(opBlock, unitType, let)
	var spread func(n *rust.Node, t *typ) *pattern
	spread = func(n *rust.Node, t *typ) *pattern {
		p := &pattern{t: t, pos: c.pos}
		switch {
		case n.Text() == "_":
		case n.Kind() == rust.TupleExpression:
			p.op = patternParts
			if t = c.known(t); t.kind != kindTuple || len(t.args) != len(n.Children()) {
				decline(c.pos, "this destructuring assignment")
			}
			for i, part := range n.Children() {
				p.subs = append(p.subs, spread(part, t.args[i]))
			}
		default:
			p.op, p.mode, p.n = patternBind, byValue, c.newSlot(variable{t: t})
			place := c.assignable(n)
			block.args = append(block.args, c.node(opAssign, unitType, place, c.coerce(c.local(p.n), place.t)))
		}
		return p
	}
	let.patterns = []*pattern{spread(left, value.t)}
	return block
}

func (c *checker) compound(n *rust.Node) *expr {
	operator := strings.TrimSuffix(n.Operator(), "=")
	place, value := c.assignable(n.Child(0)), c.infer(n.Child(1), nil)
	if place.t.head().kind != kindRef {
		if l, r := c.arithmetic(operator, place, value); l != nil {
			e := c.node(opCompound, unitType, l, r)
			if e.text, e.inLibrary = operator, c.crate.isLibrary; r != value || l.t.head().kind == kindParam {
				e.n = 1
			}
			return e
		}
	}
	return c.overloaded(operator, operatorTrait(operator)+"Assign", place, value)
}

func (c *checker) cast(n *rust.Node) *expr {
	t := c.types().read(n.Field(rust.RoleType))
	operand := c.infer(n.Field(rust.RoleValue), nil)
	// A literal takes the type that it is cast to, even under a sign or at the end of a block.
	inner := operand
	for inner.op == opUnary || inner.op == opBlock {
		inner = inner.args[len(inner.args)-1]
	}
	if inner.op == opLiteral && t.kind == kindChar {
		c.unify(inner.t, u8Type)
	} else if inner.op == opLiteral && t.isNumber() {
		c.unify(inner.t, t)
	}
	if t.kind == kindRef || t.def == std().box {
		return c.coerce(operand, t)
	}
	return c.node(opCast, t, operand)
}

func validateCast(e *expr) {
	from, to := e.args[0].t, e.t
	switch {
	case sameType(from, to), from.isNumber() && to.isNumber(), from == u8Type && to.kind == kindChar:
	case to.kind == kindInt && (from.kind == kindBool || from.kind == kindChar || from.def.isPlainEnum()):
	default:
		decline(e.pos, "a cast from `%s` to `%s`", from, to)
	}
}
