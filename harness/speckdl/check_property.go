package speckdl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// temporal takes the given temporal operator off the front of a formula.
func temporal(n *node, operator string) (operand *node, ok bool) {
	if n.kind == nodeCall && len(n.args) == 1 && strings.EqualFold(n.text, operator) {
		return n.args[0], true
	}
	return n, false
}

// withoutAlways reads always(p) as p, and always(p) and always(q) as p and q.
func withoutAlways(n *node) (formula *node, ok bool) {
	if n.kind == nodeBinary && canonical(n.text) == "and" {
		left, leftOK := withoutAlways(n.args[0])
		right, rightOK := withoutAlways(n.args[1])
		if leftOK && rightOK && !n.spans {
			return newNode(nodeBinary, n.pos, n.text, left, right), true
		}
	}
	return temporal(n, "always")
}

// namedProperty gives the invariant or constraint that a formula consists of, or nil.
func (c *checker) namedProperty(n *node) *propertyDecl {
	if n.kind == nodeName && c.variables[n.text] == nil || n.kind == nodeString && n.text != "" {
		return c.properties[n.text]
	}
	return nil
}

// property types a property. A verify that only repeats another property is not a new one.
func (c *checker) property(decl *propertyDecl) (property ir.Property, isNew bool) {
	c.enter(inProperty)
	property = ir.Property{Name: decl.name, Kind: ir.Invariant, Pos: decl.pos}
	if decl.keyword == "constraint" {
		property.Kind = ir.Constraint
	}
	formula, eventually := temporal(decl.formula, "eventually")
	if !eventually {
		formula, _ = withoutAlways(formula)
	}
	if other := c.namedProperty(formula); other != nil && decl.keyword == "verify" {
		if !eventually {
			return property, false
		}
		if decl.name == "" {
			property.Name = "Eventually(" + other.name + ")"
		}
		formula = other.formula
	}
	if property.Name == "" {
		c.unnamed[decl.keyword]++
		property.Name = decl.keyword + strconv.Itoa(c.unnamed[decl.keyword])
		if formula.kind == nodeName && decl.keyword == "verify" && !eventually {
			property.Name = "Always(" + formula.text + ")"
		}
	}
	property.Name = c.names.claim(printable(property.Name))
	if formula.spans && len(c.free) > 0 && len(c.decl.transitions) == 0 { // both states would be read as one
		formula = newNode(nodePseudo, formula.pos, "a claim about a step, in a speck that only relates inputs and outputs")
	}
	if formula.spans && !formula.primed {
		formula = linesAsOld(formula)
	}
	c.unprimedIsOld, c.hasOld = formula.primed, formula.hasOld
	property.Cond = c.condition(formula)
	switch {
	case eventually && c.readsStep:
		property.Kind, property.Cond = ir.Eventually, c.fit(c.pseudo(formula.pos, "a claim about a step under eventually"), ir.Bool)
	case eventually:
		property.Kind = ir.Eventually
	case c.readsStep:
		property.Kind = ir.StepProperty
	}
	return property, true
}

// linesAsOld puts old around those conjuncts of a claim about a step that have none. They are
// then claims about every state, the first too, as are those without a prime beside a primed one.
func linesAsOld(n *node) *node {
	switch {
	case n.kind == nodeBinary && canonical(n.text) == "and" && n.spans:
		return newNode(nodeBinary, n.pos, n.text, linesAsOld(n.args[0]), linesAsOld(n.args[1]))
	case !n.spans:
		return newNode(nodeCall, n.pos, "old", n)
	}
	plain, rest := splitLines(n, nil)
	if plain != nil {
		plain = newNode(nodeCall, n.pos, "old", plain)
	}
	return conjoined(plain, rest)
}

// splitLines parts the lines that speak of one state from the rest, also under a let or a forall.
// A line speaks of two if it has an old, or reads one of the given locals. Either part may be nil.
func splitLines(n *node, stepLocals []string) (plain, rest *node) {
	var spans func(n *node) bool
	spans = func(n *node) bool {
		return n.spans || n.kind == nodeName && slices.Contains(stepLocals, n.text) || slices.ContainsFunc(n.args, spans)
	}
	around := func(body *node) *node {
		if body == nil {
			return nil
		}
		bound := newNode(n.kind, n.pos, n.text, n.args[0], body)
		bound.names, bound.typ = n.names, n.typ
		return bound
	}
	switch {
	case !spans(n):
		return n, nil
	case n.kind == nodeBinary && canonical(n.text) == "and":
		plain, rest = splitLines(n.args[0], stepLocals)
		morePlain, moreRest := splitLines(n.args[1], stepLocals)
		return conjoined(plain, morePlain), conjoined(rest, moreRest)
	case n.kind == nodeLet && spans(n.args[0]):
		plain, rest = splitLines(n.args[1], append(slices.Clip(stepLocals), n.text))
		return plain, cmp.Or(around(rest), n)
	case n.kind == nodeLet, n.kind == nodeQuantifier && n.text == "forall" && !spans(n.args[0]):
		plain, rest = splitLines(n.args[1], stepLocals)
		return around(plain), around(rest)
	}
	return nil, n
}

// conjoined joins two formulas, of which either may be nil.
func conjoined(a, b *node) *node {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return newNode(nodeBinary, a.pos, "and", a, b)
}

// inline writes out a property that a formula names.
func (c *checker) inline(other *propertyDecl, pos ir.Pos) *ir.Expr {
	if other.formula.spans || c.inlining[other] {
		return c.pseudo(pos, "the property %s within a formula", other.name)
	}
	c.inlining[other] = true
	defer delete(c.inlining, other)
	outer := c.scope
	defer func() { c.scope = outer }()
	c.scope = &scope{visible: map[string]*local{}, rustUsed: outer.rustUsed}
	return c.condition(other.formula)
}

// old reads an expression in the state in which the step began.
func (c *checker) old(n *node) *ir.Expr {
	if c.setting == inInit {
		return c.pseudo(n.pos, "old(...) in init")
	}
	if c.inOld {
		return c.expr(n)
	}
	unprimedIsOld := c.unprimedIsOld
	c.readsStep, c.inOld, c.unprimedIsOld = true, true, false
	e := c.inOtherState(n)
	c.inOld, c.unprimedIsOld = false, unprimedIsOld
	if e.Op == ir.OpUnknown {
		return e
	}
	return apply(ir.OpOld, e.Type, n.pos, e)
}

// prime reads an expression in the state in which the step ended.
func (c *checker) prime(n *node) *ir.Expr {
	if !c.unprimedIsOld {
		return c.pseudo(n.pos, "a prime where there is no next state")
	}
	c.readsStep, c.unprimedIsOld = true, false
	defer func() { c.unprimedIsOld = true }()
	return c.inOtherState(n.args[0])
}

// inOtherState types the operand of a prime or of old. A local is a copy, which is the
// same in both states, so that `r.days' >= r.days` would hold whatever a step does.
func (c *checker) inOtherState(n *node) *ir.Expr {
	e := c.expr(n)
	c.spend(len(c.scope.stack))
	for _, l := range c.scope.stack {
		if (!l.isParameter || c.variables[l.written] != nil) && readsAsValue(e, l.name) {
			return c.pseudo(n.pos, "%s in another state (it is a copy; put the prime or old on a state variable)", l.written)
		}
	}
	return e
}

// readsAsValue reports whether e reads a local other than to say where to look in the state, as k does in m[k].
func readsAsValue(e *ir.Expr, local string) bool {
	readsState := func(e *ir.Expr) bool {
		return e.Contains(func(part *ir.Expr) bool { return part.Op == ir.OpState })
	}
	args := e.Args
	switch {
	case e.Op == ir.OpIndex && !readsState(args[1]) && readsState(args[0]):
		args = args[:1]
	case e.Op == ir.OpIn && !readsState(args[0]) && readsState(args[1]):
		args = args[1:]
	}
	return e.Op == ir.OpLocal && e.Name == local || slices.ContainsFunc(args, func(arg *ir.Expr) bool { return readsAsValue(arg, local) })
}
