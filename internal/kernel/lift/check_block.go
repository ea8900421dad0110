package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) block(n *rust.Node, hint *typ) *expr {
	statements := c.crate.enabled(n.Children())
	names, outer, loops := len(c.names), c.scope, len(c.loops)
	e := c.node(opBlock, unitType)
	if len(statements) > 0 && statements[0].node.Kind() == rust.Label {
		if hint == nil {
			hint = c.fresh()
		}
		e.target = &target{label: statements[0].node.Text(), t: hint}
		c.loops, statements = append(c.loops, loopTargets{end: e.target, hasValue: true}), statements[1:]
	}
	if slices.ContainsFunc(statements, func(s attributed) bool { return isItem(s.node) }) {
		c.scope = &scope{crate: c.crate, parent: outer, isBlock: true}
		var pending pendingItems
		c.scope.collect(statements, &pending)
		pending.finish()
		c.names = append(c.names, binding{items: c.scope})
		statements = slices.DeleteFunc(statements, func(s attributed) bool { return isItem(s.node) })
	}
	e.args = make([]*expr, 0, len(statements)+1)
	var tail *expr
	for i, s := range statements {
		if value := tailOf(s.node); value != nil && i == len(statements)-1 {
			tail = c.infer(unambiguous(value), hint)
		} else {
			e.args = c.statement(e.args, s.node)
		}
	}
	switch {
	case tail == nil && c.diverges:
		tail = c.node(opPanic, neverType)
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
	c.names, c.scope, c.loops = c.names[:names], outer, c.loops[:loops]
	return e
}

func isItem(n *rust.Node) bool {
	switch n.Kind() {
	case rust.FunctionItem, rust.ConstItem, rust.StaticItem, rust.StructItem, rust.EnumItem, rust.UnionItem, rust.TypeItem,
		rust.UseDeclaration:
		return true
	}
	return false
}

// tailOf gives the expression that a statement would make the value of its block if it came last.
func tailOf(n *rust.Node) *rust.Node {
	switch {
	case n.Kind() == rust.LetDeclaration, n.Kind() == rust.EmptyStatement, n.Kind() == rust.ExpressionStatement && n.HasToken(";"):
		return nil
	case n.Kind() == rust.ExpressionStatement:
		return n.Child(0)
	}
	return n
}

// unambiguous declines a statement such as `if a { b } - 1`, which rustc ends at the brace and tree-sitter may not.
func unambiguous(n *rust.Node) *rust.Node {
	for outer := n; ; outer = outer.Child(0) {
		switch outer.Kind() {
		case rust.FieldExpression, rust.TryExpression:
		case rust.BinaryExpression, rust.CallExpression, rust.IndexExpression, rust.RangeExpression, rust.TypeCastExpression,
			rust.AssignmentExpression, rust.CompoundAssignmentExpr:
			switch first := outer.Child(0); first.Kind() {
			case rust.Block, rust.IfExpression, rust.MatchExpression, rust.LoopExpression, rust.WhileExpression, rust.ForExpression:
				decline(n.Position(), "a statement that starts with a block and goes on after it")
			case rust.MacroInvocation:
				if first.Last().Operator() == "{" {
					decline(n.Position(), "a statement that starts with a macro in braces and goes on after it")
				}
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
	switch {
	case n.Kind() == rust.EmptyStatement:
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
		if e.args = append(e.args, c.infer(otherwise, nil)); len(e.args) != 2 || e.args[1].t.head().kind != kindNever {
			reject(c.pos, "the `else` of a `let` must not run to its end")
		}
		c.diverges = diverged
	}
	e.patterns = []*pattern{c.bindAll(n.Field(rust.RolePattern), t, n.Find(rust.MutableSpecifier) != nil, len(c.names))}
	if p := e.patterns[0]; p.op == patternBind && len(e.args) == 1 {
		c.variables[p.n].isConstant = !c.variables[p.n].mut && !e.args[0].isVariable()
	}
	return e
}

// parameter checks one parameter of a function or a closure. The others' names start at first.
func (c *checker) parameter(n *rust.Node, t *typ, first int) *pattern {
	mut := n.Find(rust.MutableSpecifier) != nil
	switch n.Kind() {
	case rust.SelfParameter:
		return c.bindAll(n.Last(), t, mut && !n.HasToken("&"), first)
	case rust.Parameter:
		return c.bindAll(n.Field(rust.RolePattern), t, mut, first)
	}
	return c.bindAll(n, t, false, first)
}

func (c *checker) lambda(n *rust.Node, hint *typ) *expr {
	if n.HasToken("async") || n.HasToken("static") {
		decline(c.pos, "this kind of closure")
	}
	written := n.Field(rust.RoleParameters).Children()
	parts := make([]*typ, len(written)+1)
	for i := range parts {
		parts[i] = c.fresh()
	}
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
		f.params = append(f.params, c.parameter(param, parts[i], names))
	}
	f.value = c.expect(n.Field(rust.RoleBody), result)
	c.names, c.exit, c.loops, c.diverges = c.names[:names], exit, loops, false
	e.closure = f
	return e
}
