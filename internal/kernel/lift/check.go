package lift

import (
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// checker resolves the names and infers the types of one body.
type checker struct {
	crate *crate
	scope *scope
	sig   *signature
	impl  *implBlock
	pos   rust.Position // of the syntax in hand, or of the nearest that has one

	names     []binding
	variables []variable // by slot
	exit      *target
	loops     []loopTargets
	diverges  bool // control cannot get here
	expansion int  // how many of the file's macros are being expanded

	whole  *rust.Node        // the expression of the current statement; a macro called there may expand to statements
	macros *macro            // the macros that are in scope
	marks  map[string]*macro // the macro of this body that each mark on a name stands for

	guessed   bool // the type of an operand was guessed, so a mismatch need not be the program's fault
	defaulted bool // the numbers of open type have become i32 and f64
	pending   []bound
	numbers   []*typ // the variables for literals
	trail     []*typ
	exprs     []*expr
	spare     []expr
}

// binding is a variable in reach or, with items set, the start of a block that declares some.
type binding struct {
	name  string
	slot  int
	items *scope
}

type variable struct {
	name string
	t    *typ
}

// loopTargets belong to a loop or, where next is nil, to a labelled block.
type loopTargets struct {
	end, next *target
	hasValue  bool
}

func newChecker(s *scope, sig *signature, impl *implBlock, pos rust.Position) *checker {
	return &checker{crate: s.crate, scope: s, sig: sig, impl: impl, pos: pos}
}

// checkFunction checks the body that node gives to f.
func checkFunction(f *function, node *rust.Node) *body {
	f.resolve(node.Position())
	c := newChecker(f.scope, &f.signature, f.impl, node.Position())
	b := &body{exit: &target{t: c.normalized(f.result)}}
	c.exit, c.macros = b.exit, f.macros
	for i, param := range c.crate.elements(node.Field(rust.RoleParameters)) {
		b.params = append(b.params, c.parameter(param, c.normalized(f.params[i])))
	}
	b.value = c.expect(node.Field(rust.RoleBody), b.exit.t)
	c.finish(b)
	return b
}

func (k *constant) check(pos rust.Position) *body {
	t := k.resolve(pos)
	k.checked.do(pos, k.name, func() {
		c := newChecker(k.scope, k.signature(), k.impl, k.node.Position())
		if c.macros = k.macros; k.node.Field(rust.RoleValue) == nil {
			decline(pos, "`%s`, which has no value here,", k.name)
		}
		c.crate.nested(pos, func() {
			k.body = &body{value: c.expect(k.node.Field(rust.RoleValue), t)}
			c.finish(k.body)
		})
	})
	return k.body
}

// finish settles every type, and then makes the checks that need them.
func (c *checker) finish(b *body) {
	c.settle()
	for _, b := range c.pending {
		if b.relation == unknownTrait {
			decline(b.pos, "a type that is inferred from a trait")
		}
	}
	c.mustNotDefaultWrongly()
	for _, v := range c.numbers {
		if v = v.head(); v.kind == kindVar && v.class == classInt {
			v.link = i32Type
		} else if v.kind == kindVar {
			v.link = floatType
		}
	}
	for _, e := range c.exprs {
		if t := e.t.head(); e.op == opTry && t.isOpen() { // as in `Err(e)?;`
			t.link = unitType
		}
	}
	if len(c.pending) > 0 {
		// A default may be wrong where rustc would have inferred more than this checker does.
		pos := c.pending[0].pos
		c.defaulted = true
		if attempt(c.settle) != nil || len(c.pending) > 0 {
			decline(pos, "a type that is inferred from trait impls")
		}
	}
	for _, e := range c.exprs {
		e.t = c.final(e.t, e.pos)
		for i, t := range e.generics {
			e.generics[i] = c.final(t, e.pos)
		}
	}
	for _, e := range c.exprs {
		c.validate(e)
	}
	for _, p := range b.params {
		c.finalPattern(p)
	}
	for _, e := range c.exprs {
		if e.op == opClosure {
			c.findCaptures(e)
		}
	}
	b.slots = len(c.variables)
}

// mustNotDefaultWrongly declines a number of open type inside a type from whose bounds or impls rustc may infer it.
func (c *checker) mustNotDefaultWrongly() {
	isOpenNumber := func(t *typ) bool { return t.isVariable() && !t.isOpen() }
	for _, e := range c.exprs {
		if c.bounded(e.t).mentions(func(t *typ) bool { return t.isOwn() && t.mentions(isOpenNumber) && t.def.mayFixArguments() }) {
			decline(e.pos, "a number in `%s`, whose type may be inferred from trait impls,", e.t)
		}
	}
}

func (c *checker) final(t *typ, pos rust.Position) *typ {
	if t = t.head(); len(t.args) == 0 && t.kind != kindVar {
		return t
	}
	if c.bounded(t).mentions(func(part *typ) bool { return part.kind == kindVar }) {
		decline(pos, "a value of type `%s`, which is not fully inferred,", t)
	}
	return t.with(nil)
}

// validate finishes the work on one expression that had to wait for its types.
func (c *checker) validate(e *expr) {
	for _, p := range e.patterns {
		c.finalPattern(p)
	}
	switch {
	case e.op == opLiteral && e.t.kind == kindInt && !e.t.holds(e.literal):
		reject(e.pos, "the literal is out of range for `%s`", e.t)
	case e.op == opLiteral && e.t == f32Type && e.text != "":
		single, _ := strconv.ParseFloat(e.text, 32)
		e.literal = ir.FloatValue(single)
	case e.op == opCast:
		validateCast(e)
	case e.op == opClosure:
		e.closure.slots = len(c.variables)
		for _, p := range e.closure.params {
			c.finalPattern(p)
		}
	}
}

func (c *checker) node(op op, t *typ, args ...*expr) *expr {
	if len(c.spare) == 0 {
		c.spare = make([]expr, 16)
	}
	e := &c.spare[0]
	c.spare, c.exprs = c.spare[1:], append(c.exprs, e)
	e.op, e.t, e.pos, e.args = op, t, c.pos, args
	return e
}

func (c *checker) unit() *expr { return c.node(opBuild, unitType) }

func (c *checker) newSlot(v variable) int {
	c.variables = append(c.variables, v)
	return len(c.variables) - 1
}

func (c *checker) types() *typeReader {
	return &typeReader{scope: c.scope, sig: c.sig, impl: c.impl, pos: c.pos, fresh: c.fresh}
}

// expect checks an expression where a value of the given type is wanted.
func (c *checker) expect(n *rust.Node, want *typ) *expr { return c.coerce(c.infer(n, want), want) }

// infer checks an expression. A hint, if there is one, is a type to which the result will be coerced.
func (c *checker) infer(n *rust.Node, hint *typ) *expr {
	outer, diverged := c.pos, c.diverges
	if pos := n.Position(); pos.Line != 0 {
		c.pos = pos
	}
	if c.diverges = false; c.expansion == 0 {
		c.crate.effort -= effortPerExpression
	}
	e := c.inferAny(n, hint)
	c.diverges = c.diverges || diverged || c.bounded(e.t).kind == kindNever
	c.pos = outer
	return e
}

func (c *checker) inferAny(n *rust.Node, hint *typ) *expr {
	switch n.Kind() { //nolint:exhaustive // anything else is declined
	case rust.Identifier, rust.Self, rust.ScopedIdentifier, rust.GenericFunction:
		return c.path(n)
	case rust.FieldExpression:
		return c.field(n)
	case rust.IntegerLiteral, rust.FloatLiteral, rust.BooleanLiteral, rust.CharLiteral, rust.StringLiteral, rust.RawStringLiteral:
		return c.literal(n, false)
	case rust.CallExpression:
		return c.call(n, hint)
	case rust.BinaryExpression:
		return c.binary(n)
	case rust.UnaryExpression:
		return c.unary(n)
	case rust.ParenthesizedExpression:
		return c.infer(n.Child(0), hint)
	case rust.Block:
		return c.block(n, hint)
	case rust.ConstBlock:
		return c.block(n.Last(), hint)
	case rust.LetCondition, rust.LetChain:
		return c.letChain(n)
	case rust.IfExpression:
		return c.conditional(n, hint)
	case rust.MatchExpression:
		return c.match(n, hint)
	case rust.AssignmentExpression:
		return c.assignment(n)
	case rust.CompoundAssignmentExpr:
		return c.compound(n)
	case rust.ReturnExpression:
		return c.jump(c.returnTarget(), n.Child(0))
	case rust.BreakExpression, rust.ContinueExpression:
		return c.leaveLoop(n)
	case rust.UnitExpression:
		return c.unit()
	case rust.TupleExpression:
		return c.tuple(n, hint)
	case rust.ArrayExpression:
		return c.array(n, hint)
	case rust.StructExpression:
		return c.record(n, hint)
	case rust.ReferenceExpression:
		if n.HasToken("raw") {
			decline(c.pos, "a raw pointer")
		}
		return c.reference(n, hint)
	case rust.TypeCastExpression:
		return c.cast(n)
	case rust.IndexExpression:
		return c.index(n)
	case rust.RangeExpression:
		return c.span(n)
	case rust.TryExpression:
		return c.try(n)
	case rust.ClosureExpression:
		return c.lambda(n, hint)
	case rust.LoopExpression, rust.WhileExpression, rust.ForExpression:
		return c.loop(n, hint)
	case rust.MacroInvocation:
		return c.macro(n, hint)
	case rust.UnsafeBlock:
		decline(c.pos, "`unsafe`")
	}
	decline(c.pos, "the construct %s", n.Kind())
	return nil
}
