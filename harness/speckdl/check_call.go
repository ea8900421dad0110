package speckdl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
)

func (c *checker) call(n *node) *ir.Expr {
	if description, ok := printedPseudoCode(n); ok {
		return c.pseudo(n.pos, "%s", description)
	}
	if callee, _ := c.callee(n); callee != nil && n.method {
		c.hasEffect = true // whatever else this.name may mean
		return c.pseudo(n.pos, "the value of %s(...)", n.text)
	}
	if n.method && len(n.args) == 1 {
		if e := c.qualified(n.args[0], n.text); e != nil {
			return e
		}
	}
	switch name := strings.ToLower(n.text); {
	case n.text == "old" && len(n.args) == 1:
		return c.old(n.args[0])
	case name == "always" || name == "eventually":
		return c.pseudo(n.pos, "%s(...) within a formula", n.text)
	}
	// What an undeclared function is given needs no warnings of its own.
	warnings := len(c.warnings)
	args := make([]*ir.Expr, len(n.args))
	for i, arg := range n.args {
		args[i] = c.view(arg)
	}
	if e := c.builtin(n.text, n.pos, args); e != nil {
		return e
	}
	c.warnings = c.warnings[:warnings]
	if c.mayChangeState(n.text) {
		c.hasEffect = true
		return c.pseudo(n.pos, "the value of %s(...)", n.text)
	}
	return c.pseudo(n.pos, "the undeclared function %s", n.text)
}

// mayChangeState reports whether a name is an action's, or that of a function that commonly changes its argument as it gives a value.
func (c *checker) mayChangeState(name string) bool {
	return c.actions[ir.SnakeCase(name)] != nil || slices.Contains([]string{"pop", "shift", "dequeue", "remove", "delete", "push", "add", "insert"}, name)
}

// builtin applies one of the language's functions, or gives nil if it has none of that name and arity.
func (c *checker) builtin(name string, pos ir.Pos, args []*ir.Expr) *ir.Expr {
	switch name + "/" + strconv.Itoa(len(args)) {
	case "now/0":
		return c.now(pos)
	case "emptySet/0", "emptyList/0", "emptyMap/0":
		return c.empty(strings.TrimPrefix(name, "empty"), pos)
	case "length/1", "len/1", "size/1", "count/1":
		if e := unwrapped(args[0]); e.Type.Elem != nil || e.Type.Kind == ir.KindString {
			return apply(ir.OpSize, ir.Nat, pos, e)
		}
	case "sum/1":
		if e := unwrapped(args[0]); (e.Type.Kind == ir.KindSet || e.Type.Kind == ir.KindList) && e.Type.Elem.IsNumber() {
			return apply(ir.OpSum, joinNumbers(e.Type.Elem, ir.Nat), pos, e)
		}
	case "has/2", "contains/2":
		whole, part := unwrapped(args[0]), c.withoutView(args[1])
		if whole.Type.Kind == ir.KindString {
			return apply(ir.OpSubstring, ir.Bool, pos, whole, c.convert(part, ir.String))
		}
		return c.member(pos, part, whole)
	case "subsetOf/2":
		return c.subset(pos, args[0], args[1])
	case "Some/1", "String/1", "toString/1", "keys/1", "values/1", "indices/1":
		if e := c.unaryBuiltin(name, pos, c.withoutView(args[0])); e != nil {
			return e
		}
	case "implies/2", "min/2", "max/2", "or/2", "union/2", "append/2", "concat/2", "take/2", "mapKeys/2":
		if e := c.binaryBuiltin(name, pos, c.withoutView(args[0]), c.withoutView(args[1])); e != nil {
			return e
		}
	default:
		return nil
	}
	return c.illTyped(pos, name, args...)
}

// unaryBuiltin gives nil for an argument of the wrong type.
func (c *checker) unaryBuiltin(name string, pos ir.Pos, arg *ir.Expr) *ir.Expr {
	if name == "Some" {
		if arg.Type.Kind == ir.KindOption {
			return nil
		}
		return apply(ir.OpSome, ir.OptionOf(arg.Type), pos, arg)
	}
	switch e := unwrapped(arg); {
	case name == "String" || name == "toString":
		return c.text(e)
	case name == "keys" && e.Type.Kind == ir.KindMap:
		return keysOf(e)
	case name == "values" && e.Type.Kind == ir.KindMap:
		return apply(ir.OpValues, ir.SetOf(e.Type.Elem), pos, e)
	case name == "values" && (e.Type.Kind == ir.KindList || e.Type.Kind == ir.KindSet):
		return e
	case name == "indices" && e.Type.Kind == ir.KindList:
		return apply(ir.OpIndices, ir.ListOf(ir.Nat), pos, e)
	default:
		return nil
	}
}

// text gives a value as a String.
func (c *checker) text(e *ir.Expr) *ir.Expr {
	switch t := e.Type; {
	case t.Kind == ir.KindString:
		return e
	case t.IsInteger() || t.Kind == ir.KindBool || t.Kind == ir.KindEnum:
		return apply(ir.OpToString, ir.String, e.Pos, e)
	default:
		c.expect(e, ir.String)
		return c.convert(c.illTyped(e.Pos, "toString", e), ir.String)
	}
}

// binaryBuiltin gives nil for arguments of the wrong types.
func (c *checker) binaryBuiltin(name string, pos ir.Pos, a, b *ir.Expr) *ir.Expr {
	switch name {
	case "implies":
		return apply(ir.OpImplies, ir.Bool, pos, c.convert(a, ir.Bool), c.convert(b, ir.Bool))
	case "min":
		return c.arithmetic(ir.OpMin, pos, a, b)
	case "max":
		return c.arithmetic(ir.OpMax, pos, a, b)
	case "union":
		return c.union(pos, a, b)
	case "concat":
		return c.concat(pos, a, b)
	case "or":
		if a.Type.Kind == ir.KindOption && b.Type.Kind != ir.KindOption {
			c.expect(a, b.Type)
			return apply(ir.OpOrElse, a.Type.Elem, pos, a, c.convert(b, a.Type.Elem))
		}
	case "append":
		list := unwrapped(a)
		mayBeList := b.Type.Kind == ir.KindList || b.Op == ir.OpUnknown && b.Type == c.types.unknown
		if list.Type.Kind == ir.KindList && (!mayBeList || list.Type.Elem.Kind == ir.KindList && c.join(list.Type.Elem, b.Type) != nil) {
			b = singleton(ir.OpList, b)
		}
		return c.concat(pos, list, b)
	case "take":
		if list, n := unwrapped(a), c.numeric(b); list.Type.Kind == ir.KindList && n.Type.IsInteger() {
			return apply(ir.OpTake, list.Type, pos, list, n)
		}
	case "mapKeys":
		keys := c.asSet(a)
		if keys.Op == ir.OpUnknown {
			keys = c.convert(keys, ir.SetOf(c.types.unknown))
		}
		if keys.Type.Kind == ir.KindSet {
			return apply(ir.OpFill, ir.MapOf(keys.Type.Elem, b.Type), pos, keys, b)
		}
	}
	return nil
}
