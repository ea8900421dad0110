package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) block(n *rust.Node, hint *typ) *expr {
	names, outer, macros := len(c.names), c.scope, c.macros
	e := c.statements(n, hint)
	c.names, c.scope, c.macros = c.names[:names], outer, macros
	return e
}

// statements checks a block, and leaves what it declares in reach.
func (c *checker) statements(n *rust.Node, hint *typ) *expr {
	c.crate.mustNotRemoveItself(n)
	statements, loops := c.crate.enabled(n.Children()), len(c.loops)
	e := c.node(opBlock, unitType)
	if len(statements) > 0 && statements[0].node.Kind() == rust.Label {
		if hint == nil {
			hint = c.fresh()
		}
		e.target = &target{label: labelName(statements[0].node), t: hint}
		c.loops, statements = append(c.loops, loopTargets{end: e.target, hasValue: true}), statements[1:]
	}
	if slices.ContainsFunc(statements, func(s attributed) bool { return isItem(s.node) }) {
		c.scope = &scope{crate: c.crate, parent: c.scope, isBlock: true, sig: c.sig}
		pending := pendingItems{macros: c.macros}
		c.scope.collect(statements, &pending)
		pending.finish()
		c.names = append(c.names, binding{items: c.scope})
		statements = slices.DeleteFunc(statements, func(s attributed) bool { return isItem(s.node) })
	}
	e.args = make([]*expr, 0, len(statements)+1)
	var tail *expr
	for i, s := range statements {
		if value := s.node.Value(); value != nil && i == len(statements)-1 {
			tail = c.infer(unambiguous(value), hint)
		} else {
			e.args = c.statement(e.args, s.node)
		}
	}
	switch {
	case tail == nil && c.diverges:
		tail = c.node(opBuild, neverType) // never reached, so it may have any type
	case tail == nil:
		tail = c.unit()
	case hint != nil && !hint.head().isOpen():
		tail = c.coerce(tail, hint)
	}
	e.t = tail.t
	if e.target != nil && e.target.taken {
		tail, e.t, c.diverges = c.coerce(tail, hint), hint, false
	}
	e.args = append(e.args, tail)
	c.loops = c.loops[:loops]
	return e
}

func isItem(n *rust.Node) bool {
	switch n.Kind() { //nolint:exhaustive // anything else is checked as a statement, or declined there
	case rust.FunctionItem, rust.ConstItem, rust.StaticItem, rust.StructItem, rust.EnumItem, rust.UnionItem, rust.TypeItem,
		rust.UseDeclaration, rust.ImplItem, rust.TraitItem, rust.ExternCrateDeclaration, rust.ForeignModItem:
		return true
	}
	return false
}

// unambiguous declines a statement such as `if a { b } - 1`, which rustc ends at the brace and tree-sitter may not.
func unambiguous(n *rust.Node) *rust.Node {
	for outer := n; ; outer = outer.Child(0) {
		switch outer.Kind() { //nolint:exhaustive // no other expression starts with an operand
		case rust.FieldExpression, rust.TryExpression:
		case rust.BinaryExpression, rust.CallExpression, rust.IndexExpression, rust.RangeExpression, rust.TypeCastExpression,
			rust.AssignmentExpression, rust.CompoundAssignmentExpr:
			if first := outer.Child(0); first.Kind().EndsInBlock() || first.Kind() == rust.MacroInvocation && first.Last().Operator() == "{" {
				decline(n.Position(), "a statement that starts with a block and goes on after it")
			}
		default:
			return n
		}
	}
}

func (c *checker) statement(list []*expr, n *rust.Node) []*expr {
	if pos := n.Position(); pos.Line != 0 {
		defer func(outer rust.Position) { c.pos = outer }(c.pos)
		c.pos = pos
	}
	if c.whole = n; n.Kind() == rust.ExpressionStatement {
		c.whole = n.Child(0)
	}
	switch {
	case n.Kind() == rust.EmptyStatement:
		return list
	case n.Kind() == rust.MacroDefinition:
		c.macros = &macro{name: identifier(n.Child(0)), node: n, before: c.macros, body: c, variables: len(c.names)}
		return list
	case n.Kind() == rust.LetDeclaration:
		return append(list, c.let(n))
	case n.Kind() != rust.ExpressionStatement:
		return append(list, c.infer(n, nil))
	case n.HasToken(";"):
		return append(list, c.infer(unambiguous(n.Child(0)), nil))
	}
	return append(list, c.expect(n.Child(0), unitType))
}

func (c *checker) let(n *rust.Node) *expr {
	e := c.node(opLet, unitType)
	var t *typ
	if written := n.Field(rust.RoleType); written != nil {
		t = c.types().read(written)
	}
	if value := n.Field(rust.RoleValue); value != nil {
		init := c.infer(value, t)
		if t != nil {
			init = c.coerce(init, t)
		} else if init.t.head().kind != kindNever {
			t = init.t
		}
		e.args = []*expr{init}
	}
	if t == nil {
		t = c.fresh()
	}
	if otherwise := n.Field(rust.RoleAlternative); otherwise != nil {
		diverged := c.diverges
		e.args, c.diverges = append(e.args, c.infer(otherwise, nil)), diverged
	}
	e.patterns = []*pattern{c.bindAll(n.Field(rust.RolePattern), t)}
	if len(e.args) > 0 {
		c.matchedBy(e.args[0], e.patterns...)
	}
	return e
}

// parameter checks one parameter of a function or a closure.
func (c *checker) parameter(n *rust.Node, t *typ) *pattern {
	if n.Kind() == rust.SelfParameter {
		n = n.Last()
	} else if n.Kind() == rust.Parameter {
		n = n.Field(rust.RolePattern)
	}
	return c.bindAll(n, t)
}

func (c *checker) lambda(n *rust.Node, hint *typ) *expr {
	if n.HasToken("async") || n.HasToken("static") {
		decline(c.pos, "this kind of closure")
	}
	written := c.crate.elements(n.Field(rust.RoleParameters))
	parts := c.freshTypes(len(written) + 1)
	e := c.node(opClosure, &typ{kind: kindFunc, args: parts})
	if hint != nil && hint.head().kind == kindFunc {
		c.unify(e.t, hint)
	}
	result := parts[len(written)]
	if annotation := n.Field(rust.RoleReturnType); annotation != nil {
		c.mustUnify(c.types().read(annotation), result, c.pos)
	}
	f := &closure{first: len(c.variables), isMove: n.HasToken("move"), body: body{exit: &target{t: result}}}
	names, exit, loops := len(c.names), c.exit, c.loops
	c.exit, c.loops = f.exit, nil
	for i, param := range written {
		if param.Kind() == rust.Parameter {
			c.mustUnify(c.types().read(param.Field(rust.RoleType)), parts[i], c.pos)
		}
		f.params = append(f.params, c.parameter(param, parts[i]))
	}
	f.value = c.expect(n.Field(rust.RoleBody), result)
	c.names, c.exit, c.loops, c.diverges = c.names[:names], exit, loops, false
	e.closure = f
	return e
}
