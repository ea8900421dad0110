package speckdl

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// empty gives the empty Set, List or Map, or nil for another name.
func (c *checker) empty(kind string, pos ir.Pos) *ir.Expr {
	switch unknown := c.types.unknown; kind {
	case "Set":
		return apply(ir.OpSet, ir.SetOf(unknown), pos)
	case "List":
		return apply(ir.OpList, ir.ListOf(unknown), pos)
	case "Map":
		return apply(ir.OpMap, ir.MapOf(unknown, unknown), pos)
	default:
		return nil
	}
}

// singleton is the set or list literal of one element.
func singleton(op ir.Op, element *ir.Expr) *ir.Expr {
	if op == ir.OpSet {
		return apply(op, ir.SetOf(element.Type), element.Pos, element)
	}
	return apply(op, ir.ListOf(element.Type), element.Pos, element)
}

func (c *checker) exprs(nodes []*node) []*ir.Expr {
	exprs := make([]*ir.Expr, len(nodes))
	for i, n := range nodes {
		exprs[i] = c.expr(n)
	}
	return exprs
}

// commonType joins the types of every step-th element from first on, passing over those that do not go with the rest.
func (c *checker) commonType(elements []*ir.Expr, first, step int) *ir.Type {
	common := c.types.unknown
	for i := first; i < len(elements); i += step {
		e := elements[i]
		if joined := c.join(common, e.Type); joined != nil {
			common = joined
		} else if e.Type.Kind == ir.KindEnum && common.Kind == ir.KindEnum && c.fit(e, common) == nil {
			common = e.Type // the variants before it may be in this enum too
		}
	}
	return common
}

func (c *checker) collection(n *node) *ir.Expr {
	elements := c.exprs(n.args)
	if n.kind == nodeMap {
		return c.mapOf(elements, ir.MapOf(c.commonType(elements, 0, 2), c.commonType(elements, 1, 2)), n.pos)
	}
	if n.kind == nodeRange {
		low, high := c.numeric(elements[0]), c.numeric(elements[1])
		if !low.Type.IsInteger() || !high.Type.IsInteger() {
			return c.illTyped(n.pos, "a range", low, high)
		}
		t := joinNumbers(low.Type, high.Type)
		return apply(ir.OpRange, ir.ListOf(t), n.pos, c.convert(low, t), c.convert(high, t))
	}
	t := c.commonType(elements, 0, 1)
	if n.kind == nodeSet {
		return apply(ir.OpSet, ir.SetOf(t), n.pos, c.convertAll(elements, t)...)
	}
	return apply(ir.OpList, ir.ListOf(t), n.pos, c.convertAll(elements, t)...)
}

func (c *checker) record(n *node) *ir.Expr {
	values := c.exprs(n.args)
	if slices.Contains(n.names, spread) {
		return c.copyWithChanges(n, values)
	}
	literal := apply(ir.OpRecord, &ir.Type{Kind: ir.KindRecord}, n.pos, values...)
	c.keys[n.pos] = map[string]reading{}
	for i, name := range n.names {
		c.keys[n.pos][name] = c.readingOf(name)
		literal.Type.Fields = append(literal.Type.Fields, ir.Var{Name: name, Type: values[i].Type})
	}
	checkTypeSize(literal.Type, n.pos)
	if n.text == "" {
		return literal
	}
	return c.convert(literal, c.types.byName(n.text, n.pos))
}

func (c *checker) copyWithChanges(n *node, values []*ir.Expr) *ir.Expr {
	if slices.Contains(n.names[1:], spread) {
		return c.pseudo(n.pos, `"..." after the first place of a record`)
	}
	record := unwrapped(values[0])
	if n.text != "" {
		record = c.convert(record, c.types.byName(n.text, n.pos))
	}
	for i := 1; i < len(values); i++ {
		c.learnField(record.Type, n.names[i], values[i].Type)
		at := ir.IndexOf(record.Type.Fields, n.names[i])
		if at < 0 {
			return c.illTyped(n.pos, "a change of the field "+n.names[i], record)
		}
		record = named(ir.OpWith, n.names[i], record.Type, n.pos, record, c.convert(values[i], record.Type.Fields[at].Type))
	}
	return record
}
