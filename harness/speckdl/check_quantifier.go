package speckdl

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

func (c *checker) quantifier(n *node) *ir.Expr {
	defer c.scope.block()()
	op := ir.OpForall
	if n.text == "exists" {
		op = ir.OpExists
	}
	if t := c.typeNamed(n.args[0]); t != nil {
		return c.overType(op, n, t)
	}
	over, variable := c.domain(n.names[0], n.args[0], c.members)
	body := c.truth(n.args[1])
	if variable.pseudo != nil {
		return c.fit(variable.pseudo, ir.Bool)
	}
	return named(op, variable.name, ir.Bool, n.pos, over, body)
}

// overType quantifies over all values of a type. For a record that is one quantifier for each field.
func (c *checker) overType(op ir.Op, n *node, t *ir.Type) *ir.Expr {
	var quantifiers []*ir.Expr // outermost first, each still without its body
	var arbitrary func(t *ir.Type, name string) *ir.Expr
	arbitrary = func(t *ir.Type, name string) *ir.Expr {
		if t.Kind == ir.KindRecord {
			record := apply(ir.OpRecord, t, n.pos)
			for _, field := range t.Fields {
				// No source can spell this name, so it hides nothing.
				record.Args = append(record.Args, arbitrary(field.Type, name+"."+field.Name))
			}
			return record
		}
		c.spend(1)
		variable := c.scope.bind(name, t)
		quantifiers = append(quantifiers, named(op, variable.name, ir.Bool, n.pos, c.valuesOf(t, n.pos)))
		return named(ir.OpLocal, variable.name, t, n.pos)
	}
	value := arbitrary(t, n.names[0])
	checkDepth(n.pos, c.depth+len(quantifiers))
	if t.Kind == ir.KindRecord {
		quantifiers = append(quantifiers, named(ir.OpLet, c.scope.bind(n.names[0], t).name, ir.Bool, n.pos, value))
	}
	body := c.truth(n.args[1])
	for _, quantifier := range slices.Backward(quantifiers) {
		if quantifier.Args[0] == nil {
			return c.fit(c.pseudo(n.pos, "a quantifier over every %s", t), ir.Bool)
		}
		quantifier.Args, body = append(quantifier.Args, body), quantifier
	}
	return body
}

// valuesOf is the collection of all values of a type, or nil if there is none.
func (c *checker) valuesOf(t *ir.Type, pos ir.Pos) *ir.Expr {
	low, high, isNumbered := t.Bounds()
	switch {
	case t.Kind == ir.KindBool:
		return apply(ir.OpSet, ir.SetOf(t), pos, constant(ir.BoolValue(false), t, pos), constant(ir.BoolValue(true), t, pos))
	case t.Kind == ir.KindEnum:
		c.spend(len(t.Variants))
		variants := apply(ir.OpSet, ir.SetOf(t), pos)
		for i := range t.Variants {
			variants.Args = append(variants.Args, constant(ir.IntValue(int64(i)), t, pos))
		}
		return variants
	case !isNumbered || t.Kind == ir.KindOpaque && (c.setting == inInit || c.setting == inAction): // Rust could not list those
		return nil
	default:
		return apply(ir.OpRange, ir.ListOf(t), pos, constant(low, t, pos), constant(high, t, pos))
	}
}

// domain types what a quantifier or a loop ranges over, and binds its variable.
func (c *checker) domain(name string, n *node, read func(*node) *ir.Expr) (over *ir.Expr, variable *local) {
	if enum := c.enumNamed(n); enum != nil {
		over = c.valuesOf(enum, n.pos)
	} else {
		over = keysOf(unwrapped(read(n)))
		checkTypeSize(over.Type, n.pos)
		over = c.settled(over)
	}
	if kind := over.Type.Kind; kind == ir.KindSet || kind == ir.KindList {
		return over, c.scope.bind(name, over.Type.Elem)
	}
	variable = c.scope.bind(name, c.types.unknown)
	variable.pseudo = c.illTyped(n.pos, "a loop or a quantifier", over)
	return c.fit(variable.pseudo, ir.ListOf(c.types.unknown)), variable
}
