package speckdl

import (
	"math/big"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// expr types an expression from its leaves up. Literals in it stay loose until a context claims them.
func (c *checker) expr(n *node) *ir.Expr { return c.withoutView(c.view(n)) }

// withoutView refuses the values of a map where it could matter whether equal ones count once.
func (c *checker) withoutView(e *ir.Expr) *ir.Expr {
	if e.Op == ir.OpValues {
		return c.pseudo(e.Pos, valuesAsCollection)
	}
	return e
}

const valuesAsCollection = "the values of a map as a collection of their own"

// members is view for the places where it cannot matter how often a value occurs.
// Only there may a local that holds the values of a map be read.
func (c *checker) members(n *node) *ir.Expr {
	if l := c.scope.visible[n.text]; n.kind == nodeName && l != nil {
		return c.read(l, n.pos)
	}
	return c.view(n)
}

// view is expr for the places where the values of a map may stand.
func (c *checker) view(n *node) *ir.Expr {
	c.spend(1)
	c.depth++
	checkDepth(n.pos, c.depth)
	defer func() { c.depth-- }()
	switch n.kind {
	case nodeName:
		return c.name(n)
	case nodeNumber:
		return c.number(n)
	case nodeString:
		return constant(ir.StringValue(n.text), ir.String, n.pos)
	case nodeUnary:
		return c.unary(n)
	case nodeBinary:
		return c.binary(n)
	case nodeCall:
		return c.call(n)
	case nodeField:
		return c.selection(n)
	case nodeIndex:
		return c.index(n)
	case nodePrime:
		return c.prime(n)
	case nodeSet, nodeList, nodeRange, nodeMap:
		return c.collection(n)
	case nodeRecord:
		return c.record(n)
	case nodeQuantifier:
		return c.quantifier(n)
	case nodeIf:
		condition, then, otherwise := c.truth(n.args[0]), c.expr(n.args[1]), c.expr(n.args[2])
		if a, b, ok := c.unify(then, otherwise); ok {
			return apply(ir.OpIf, c.join(a.Type, b.Type), n.pos, condition, a, b)
		}
		return c.illTyped(n.pos, "if", then, otherwise)
	case nodeLet:
		defer c.scope.block()()
		l, value := c.let(n.text, n.typ, n.args[0], n.pos)
		l.mayBeUnset = false
		body := c.expr(n.args[1])
		return named(ir.OpLet, l.name, body.Type, n.pos, value, body)
	case nodePseudo:
		for _, called := range n.names {
			c.hasEffect = c.hasEffect || c.mayChangeState(called)
		}
	}
	return c.pseudo(n.pos, "%s", n.text)
}

// truth types an operand that should be a Bool.
func (c *checker) truth(n *node) *ir.Expr { return c.convert(c.expr(n), ir.Bool) }

func (c *checker) isVariable(name string) bool {
	return c.scope.visible[name] != nil || c.variables[name] != nil
}

func (c *checker) name(n *node) *ir.Expr {
	name := n.text
	if l := c.scope.visible[name]; l != nil && l.isValues {
		return c.pseudo(n.pos, valuesAsCollection)
	} else if l != nil {
		return c.read(l, n.pos)
	}
	if c.variables[name] != nil {
		return c.stateVariable(name, n.pos)
	}
	if name == "true" || name == "false" {
		return constant(ir.BoolValue(name == "true"), ir.Bool, n.pos)
	}
	if enum := c.types.variants[name]; enum != nil {
		return variant(enum, name, n.pos)
	}
	if empty := c.empty(strings.TrimPrefix(name, "empty"), n.pos); empty != nil && strings.HasPrefix(name, "empty") {
		return empty
	}
	switch {
	case isNull(name):
		return constant(ir.NoneValue(), ir.OptionOf(c.types.unknown), n.pos)
	case name == "result" && c.setting == inPostcondition && c.result != ir.Unit:
		return apply(ir.OpResult, c.result, n.pos)
	case c.properties[name] != nil:
		return c.inline(c.properties[name], n.pos)
	}
	return c.undeclared(n.pos, "", name)
}

// undeclared stands in for a name that is no value's. An action's may be meant as a call.
func (c *checker) undeclared(pos ir.Pos, prefix, name string) *ir.Expr {
	c.hasEffect = c.hasEffect || c.actions[ir.SnakeCase(name)] != nil
	return c.pseudo(pos, "the undeclared name %s%s", prefix, name)
}

func (c *checker) stateVariable(name string, pos ir.Pos) *ir.Expr {
	e := named(ir.OpState, name, c.variables[name], pos)
	if c.unprimedIsOld && c.hasOld {
		return c.pseudo(pos, "%[1]s in a formula with both a prime and old (write %[1]s' or old(%[1]s))", name)
	} else if c.unprimedIsOld {
		return apply(ir.OpOld, e.Type, pos, e)
	}
	return e
}

func variant(enum *ir.Type, name string, pos ir.Pos) *ir.Expr {
	return constant(ir.IntValue(int64(slices.Index(enum.Variants, name))), enum, pos)
}

func (c *checker) number(n *node) *ir.Expr {
	if strings.Contains(n.text, ".") {
		exact, _ := new(big.Rat).SetString(n.text)
		return constant(ir.RationalValue(exact), ir.Real, n.pos)
	}
	whole, _ := new(big.Int).SetString(n.text, 10)
	e := constant(ir.BigValue(whole), looseNat, n.pos)
	if whole.Sign() < 0 {
		e.Type = looseInt
	}
	if !ir.Int.Contains(e.Value) { // too large to take the type of just any context
		e.Type = joinNumbers(e.Type, ir.Nat)
	}
	if !e.Type.Contains(e.Value) && (c.setting == inInit || c.setting == inAction) {
		c.reject(n.pos, "expected a number that fits in 64 bits; for a Real, write %s.0", n.text)
	}
	return e
}

// qualified types a name under a prefix that is not a value: this.x, Map.empty, Colour.Red. It gives nil for others.
func (c *checker) qualified(prefix *node, name string) *ir.Expr {
	if prefix.kind != nodeName || c.isVariable(prefix.text) {
		return nil
	}
	switch {
	case (prefix.text == "this" || prefix.text == "state") && c.variables[name] != nil:
		return c.stateVariable(name, prefix.pos)
	case prefix.text == "this":
		return c.undeclared(prefix.pos, "this.", name)
	case name == "empty":
		return c.empty(prefix.text, prefix.pos)
	case prefix.text == "Date" && name == "now":
		return c.now(prefix.pos)
	}
	if enum := c.enumNamed(prefix); enum != nil && slices.Contains(enum.Variants, name) {
		return variant(enum, name, prefix.pos)
	}
	return nil
}

func (c *checker) enumNamed(n *node) *ir.Type {
	if t := c.typeNamed(n); t != nil && t.Kind == ir.KindEnum {
		return t
	}
	return nil
}

// typeNamed gives the type that a name stands for, or nil.
func (c *checker) typeNamed(n *node) *ir.Type {
	if n.kind == nodeName && !c.isVariable(n.text) && c.types.isType(n.text) {
		return c.types.byName(n.text, n.pos)
	}
	return nil
}

func (c *checker) now(pos ir.Pos) *ir.Expr {
	if c.setting == inInit || c.setting == inProperty || c.inOld {
		return c.pseudo(pos, "the clock outside a call")
	}
	return apply(ir.OpNow, ir.Nat, pos)
}

func (c *checker) selection(n *node) *ir.Expr {
	if e := c.qualified(n.args[0], n.text); e != nil {
		return e
	}
	owner := unwrapped(c.view(n.args[0]))
	if owner.Type.Elem != nil || owner.Type.Kind == ir.KindString {
		if e := c.builtin(n.text, n.pos, []*ir.Expr{owner}); e != nil {
			return e
		}
	}
	if owner.Op == ir.OpField && owner.Type == c.types.unknown && c.types.open[owner.Args[0].Type] && !c.frozen {
		record := c.types.newOpen(c.types.freshName(owner.Name + "Record"))
		c.learn(owner, record)
	}
	if owner.Op != ir.OpUnknown {
		c.learnField(owner.Type, n.text, c.types.unknown)
	}
	if i := ir.IndexOf(owner.Type.Fields, n.text); i >= 0 {
		return named(ir.OpField, n.text, owner.Type.Fields[i].Type, n.pos, owner)
	}
	return c.illTyped(n.pos, "."+n.text, owner)
}

func (c *checker) index(n *node) *ir.Expr {
	owner, key := unwrapped(c.expr(n.args[0])), c.expr(n.args[1])
	switch t := owner.Type; t.Kind { //nolint:exhaustive // anything else is ill-typed here
	case ir.KindMap:
		c.expect(owner, ir.MapOf(key.Type, t.Elem))
		key = c.convert(key, t.Key)
	case ir.KindList:
		key = c.convert(key, ir.Nat)
	default:
		return c.illTyped(n.pos, "an index", owner)
	}
	return apply(ir.OpIndex, owner.Type.Elem, n.pos, owner, key)
}

// keysOf reads a map as the set of its keys, and leaves anything else.
func keysOf(e *ir.Expr) *ir.Expr {
	if e.Type.Kind != ir.KindMap {
		return e
	}
	return apply(ir.OpKeys, ir.SetOf(e.Type.Key), e.Pos, e)
}
