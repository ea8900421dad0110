package lift

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// choose checks `if condition { then } else { otherwise }`, where the condition may be a let.
func (c *checker) choose(condition *rust.Node, then, otherwise func() *expr) *expr {
	names := len(c.names)
	var e *expr
	if condition.Kind() == rust.LetCondition {
		e = c.letTest(condition)
	} else {
		e = c.node(opIf, nil, c.expect(condition, boolType))
	}
	before := c.diverges
	c.diverges = false
	e.args = append(e.args, then())
	first := c.diverges
	c.names, c.diverges = c.names[:names], false
	if e.op == opMatch {
		e.args = append(e.args, nil)
	}
	e.args = append(e.args, otherwise())
	c.diverges = before || first && c.diverges
	return e
}

// letTest starts the match that a let in a condition stands for. The values of its two arms are still to come.
func (c *checker) letTest(n *rust.Node) *expr {
	scrutinee := c.infer(n.Field(rust.RoleValue), nil)
	e := c.node(opMatch, nil, scrutinee, nil)
	e.patterns = []*pattern{c.bindAll(n.Field(rust.RolePattern), scrutinee.t), {t: scrutinee.t}}
	c.matchedBy(scrutinee, e.patterns...)
	return e
}

// letChain checks conditions joined by &&, each of which may be a let whose variables the later ones see.
func (c *checker) letChain(n *rust.Node) *expr {
	truth := func(holds bool) *expr { return c.constantOf(boolType, ir.BoolValue(holds)) }
	if n.Kind() == rust.LetCondition {
		e := c.letTest(n)
		e.t, e.args = boolType, append(e.args, truth(true), nil, truth(false))
		return e
	}
	e := c.expect(n.Child(0), boolType)
	diverged := c.diverges
	for _, link := range n.Children()[1:] {
		e = c.node(opAnd, boolType, e, c.expect(link, boolType))
	}
	c.diverges = diverged
	return e
}

func (c *checker) conditional(n *rust.Node, hint *typ) *expr {
	all, alternative := branchesFor(hint), n.Field(rust.RoleAlternative)
	if alternative == nil {
		all.t = unitType
	}
	want := all.t
	e := c.choose(n.Field(rust.RoleCondition),
		func() *expr { return c.join(&all, c.infer(n.Field(rust.RoleConsequence), want)) },
		func() *expr {
			if alternative == nil {
				return c.join(&all, c.unit())
			}
			return c.join(&all, c.infer(alternative.Child(0), want))
		})
	e.t = all.result()
	return e
}

func (c *checker) match(n *rust.Node, hint *typ) *expr {
	scrutinee := c.infer(n.Field(rust.RoleValue), nil)
	e := c.node(opMatch, nil, scrutinee)
	all, before, everyArm := branchesFor(hint), c.diverges, true
	want := all.t
	c.crate.mustNotRemoveItself(n.Field(rust.RoleBody))
	for _, arm := range c.crate.elements(n.Field(rust.RoleBody)) {
		c.crate.mustNotRemoveItself(arm) // tree-sitter puts the attributes of the match into its first arm
		names, left := len(c.names), arm.Field(rust.RolePattern)
		e.patterns = append(e.patterns, c.bindAll(left.Child(0), scrutinee.t))
		var guard *expr
		if condition := left.Field(rust.RoleCondition); condition != nil {
			guard = c.expect(condition, boolType)
		}
		c.diverges = false
		e.args = append(e.args, guard, c.join(&all, c.infer(unambiguous(arm.Field(rust.RoleValue)), want)))
		c.names, everyArm = c.names[:names], everyArm && c.diverges
	}
	c.matchedBy(scrutinee, e.patterns...)
	e.t, c.diverges = all.result(), before || everyArm
	return e
}

func (c *checker) loop(n *rust.Node, hint *typ) *expr {
	label := labelName(n.Find(rust.Label))
	targets := loopTargets{end: &target{label: label, t: unitType}, next: &target{t: unitType}}
	e := c.node(opLoop, unitType)
	e.target = targets.end
	pass := func() *expr {
		block := c.node(opBlock, unitType, c.expect(n.Field(rust.RoleBody), unitType))
		block.target = targets.next
		return block
	}
	names, loops, first := len(c.names), len(c.loops), len(c.variables)
	switch n.Kind() { //nolint:exhaustive // the third kind is a plain loop
	case rust.ForExpression:
		items := c.iterate(c.infer(n.Field(rust.RoleValue), nil))
		c.loops, first = append(c.loops, targets), len(c.variables)
		e.op, e.patterns = opFor, []*pattern{c.bindAll(n.Field(rust.RolePattern), items.t.elem())}
		e.args = []*expr{items, pass()}
	case rust.WhileExpression:
		c.loops = append(c.loops, targets)
		var restarts bool // a `continue` stands in the condition
		body := func() *expr { restarts = targets.next.taken; return pass() }
		test := c.choose(n.Field(rust.RoleCondition), body, func() *expr { return c.jump(targets.end, nil) })
		if test.t, e.args, e.n = unitType, []*expr{test}, 1; restarts { // then it is run as a plain loop
			e.args[0], e.n = c.node(opBlock, unitType, test), 0
			e.args[0].target = targets.next
		}
	default:
		if targets.hasValue, targets.end.t = true, hint; hint == nil {
			targets.end.t = c.fresh()
		}
		c.loops = append(c.loops, targets)
		if e.args, e.t = []*expr{pass()}, targets.end.t; !targets.end.taken {
			e.t = neverType
		}
	}
	c.names, c.loops, c.diverges = c.names[:names], c.loops[:loops], false
	e.order = []int{first, len(c.variables)}
	return e
}

// labelName is the same for a label and its raw form.
func labelName(n *rust.Node) string { return strings.Replace(n.Text(), "'r#", "'", 1) }

func (c *checker) leaveLoop(n *rust.Node) *expr {
	label, value := n.Find(rust.Label), n.Last()
	if value == label {
		value = nil
	}
	for _, targets := range slices.Backward(c.loops) {
		switch {
		case label != nil && labelName(label) != targets.end.label:
		case targets.next == nil && (label == nil || n.Kind() == rust.ContinueExpression), value != nil && !targets.hasValue:
			reject(c.pos, "this `break` or `continue` cannot leave the block or loop around it")
		case n.Kind() == rust.ContinueExpression:
			return c.jump(targets.next, nil)
		default:
			return c.jump(targets.end, value)
		}
	}
	reject(c.pos, "`break` or `continue` outside of its loop")
	return nil
}

func (c *checker) returnTarget() *target {
	if c.exit == nil {
		reject(c.pos, "`return` or `?` outside of a function")
	}
	return c.exit
}

func (c *checker) jump(to *target, value *rust.Node) *expr {
	e := c.node(opJump, neverType)
	if e.target, to.taken = to, true; value == nil {
		e.args = []*expr{c.coerce(c.unit(), to.t)}
	} else {
		e.args = []*expr{c.expect(value, to.t)}
	}
	return e
}

func (c *checker) try(n *rust.Node) *expr {
	operand := c.infer(n.Child(0), nil)
	t, exit := c.known(operand.t), c.returnTarget()
	if t.def != std().option && t.def != std().result {
		decline(c.pos, "`?` on a `%s`", t)
	}
	e := c.node(opTry, t.elem(), operand)
	e.target, exit.taken = exit, true
	if t.def == std().option {
		c.mustUnify(std().option.of(c.fresh()), exit.t, c.pos)
		return e
	}
	e.generics = []*typ{c.fresh()}
	c.mustUnify(std().result.of(c.fresh(), e.generics[0]), exit.t, c.pos)
	c.require(bound{relation: convertsFrom, subject: e.generics[0], other: t.last()})
	return e
}
