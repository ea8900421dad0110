package synth

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// The limits on an action, beyond which the search would take too long.
const (
	mostWritten   = 6
	mostMentioned = 32 // operands of arithmetic, literals included
)

// grammar holds the expressions that one method's body is made of, each list by ascending tokens.
type grammar struct {
	leaves  []*expression
	readers []func(observed) ir.Value // beside the leaves
	written []target
	result  *ir.Type
	// terms are the leaves, one operator on two of them, and the tests. Tests are a flag, its negation, and a comparison of two leaves.
	terms, tests []*expression
}

// target is a field that the action may write.
type target struct{ old, final *expression }

// example is a call as the expressions see it.
type example struct {
	row                 []uint64
	result              uint64
	succeeds, undefined bool
}

func isScalar(t *ir.Type) bool {
	return t.Kind == ir.KindBool || t.Kind == ir.KindNat || t.Kind == ir.KindInt || t.Kind == ir.KindEnum
}

func bitsOf(v ir.Value) uint64 {
	if v.Form() == ir.FormBool {
		return truth(v.Bool())
	}
	if n, fits := v.Int64(); fits {
		return uint64(n)
	}
	return v.Big().Uint64()
}

func (g *grammar) example(o observed) example {
	e := example{succeeds: o.outcome.Status == ir.Succeeded, undefined: o.outcome.Undefined}
	if !e.succeeds {
		o.outcome.State = o.state
	} else if g.result.Kind != ir.KindUnit {
		e.result = bitsOf(o.outcome.Result)
	}
	e.row = lists.Map(g.readers, func(read func(observed) ir.Value) uint64 { return bitsOf(read(o)) })
	return e
}

// usage is what an action, with those that it invokes, makes use of.
type usage struct {
	read, written map[string]bool
	numbers       []*big.Int
	opaque        bool // it reads the clock, or has pseudo-code
}

func (u *usage) add(speck *ir.Speck, body []ir.Stmt) {
	for stmt := range ir.Statements(body) {
		switch s := stmt.(type) {
		case *ir.Invoke:
			u.add(speck, speck.Action(s.Action).Body)
		case *ir.Assign:
			if root := s.Target.Root(); root.Op == ir.OpState {
				u.written[root.Name], u.read[root.Name] = true, true
			}
		case *ir.Unmodelled:
			u.opaque = true
		}
	}
	for e := range ir.Expressions(body) {
		switch {
		case e.Op == ir.OpState:
			u.read[e.Name] = true
		case e.Op == ir.OpNow || e.Op == ir.OpUnknown:
			u.opaque = true
		case e.Op == ir.OpConst && e.Type.IsInteger():
			u.numbers = append(u.numbers, e.Value.Big())
		case e.Op == ir.OpNeg && e.Args[0].Op == ir.OpConst && e.Type.IsInteger():
			u.numbers = append(u.numbers, new(big.Int).Neg(e.Args[0].Value.Big()))
		}
	}
}

// newGrammar gives nil for an action that lies outside it.
func newGrammar(speck *ir.Speck, m Method, everyField bool) *grammar {
	u := usage{read: map[string]bool{}, written: map[string]bool{}}
	u.add(speck, m.Action.Body)
	g := &grammar{result: canonical(speck, m.Action.Result)}
	if u.opaque || len(u.written) > mostWritten || g.result.Kind != ir.KindUnit && !isScalar(g.result) {
		return nil
	}
	for i, param := range m.Action.Params {
		if !isScalar(param.Type) {
			return nil
		}
		g.addLeaf(expression{typ: canonical(speck, param.Type), text: m.Params[i], tokens: 1, mentioned: true}, func(o observed) ir.Value { return o.call.Args[i] })
	}
	for _, mentioned := range []bool{true, false} {
		for i, v := range speck.State {
			if mentioned && u.read[v.Name] && (!isScalar(v.Type) || m.Fields[i] == "") {
				return nil
			}
			if u.read[v.Name] == mentioned && isScalar(v.Type) && m.Fields[i] != "" && (mentioned || everyField) {
				g.addField(i, expression{typ: canonical(speck, v.Type), text: "self." + m.Fields[i], tokens: 3, mentioned: mentioned}, u.written[v.Name])
			}
		}
	}
	g.addLiterals(u.numbers)
	if lists.Count(g.leaves, func(e *expression) bool { return e.mentioned && e.typ.IsInteger() }) > mostMentioned {
		return nil
	}
	g.combine()
	return g
}

// canonical gives the one pointer by which a type is compared here.
func canonical(speck *ir.Speck, t *ir.Type) *ir.Type {
	for _, known := range append([]*ir.Type{ir.Bool, ir.Nat, ir.Int}, speck.Types...) {
		if known.Equal(t) {
			return known
		}
	}
	return t
}

func (g *grammar) addLeaf(e expression, read func(observed) ir.Value) *expression {
	e.slot = len(g.leaves)
	g.leaves, g.readers = append(g.leaves, &e), append(g.readers, read)
	return &e
}

func (g *grammar) addField(index int, field expression, isWritten bool) {
	old := g.addLeaf(field, func(o observed) ir.Value { return o.state[index] })
	if isWritten {
		final := g.addLeaf(field, func(o observed) ir.Value { return o.outcome.State[index] })
		old.old, final.final = 1<<len(g.written), 1<<len(g.written)
		g.written = append(g.written, target{old, final})
	}
}

// addLiterals adds, for each type in use, its variants or else 0, 1, the action's numbers and their neighbours.
func (g *grammar) addLiterals(own []*big.Int) {
	numbers := append([]*big.Int{big.NewInt(0)}, own...)
	for _, n := range append(own, big.NewInt(0)) {
		numbers = append(numbers, new(big.Int).Add(n, big.NewInt(1)), new(big.Int).Sub(n, big.NewInt(1)))
	}
	types := []*ir.Type{g.result}
	for _, e := range g.leaves {
		if !slices.Contains(types, e.typ) {
			types = append(types, e.typ)
		}
	}
	for _, t := range types {
		add := func(v ir.Value, text string, tokens int) {
			if !slices.ContainsFunc(g.leaves, func(e *expression) bool { return e.isLiteral && e.typ == t && e.text == text }) {
				g.addLeaf(expression{typ: t, text: text, tokens: tokens, isLiteral: true, mentioned: true}, func(observed) ir.Value { return v })
			}
		}
		if t == ir.Bool {
			add(ir.BoolValue(false), "false", 1)
			add(ir.BoolValue(true), "true", 1)
		}
		for i, variant := range t.Variants {
			add(ir.IntValue(int64(i)), emit.Escape(t.Name)+"::"+emit.Escape(variant), 3)
		}
		for _, n := range numbers {
			if v := ir.BigValue(n); t.IsInteger() && t.Contains(v) {
				add(v, n.String(), 1+int(truth(n.Sign() < 0)))
			}
		}
	}
}

var (
	arithmetic  = []operator{add, subtract, multiply, divide, remainder, minimum, maximum}
	comparisons = []operator{equal, unequal, less, greater, atMost, atLeast}
)

// admits reports whether the grammar has an operator on two operands of one integer type. Of two that differ only in
// their order it has one, and it has none that a shorter expression always equals.
func admits(op operator, left, right *expression) bool {
	isUnit := right.text == "1" && op >= multiply && op <= remainder
	switch {
	case left.isLiteral && (right.isLiteral || op != subtract) || left == right && op != multiply || isUnit:
		return false
	case op == divide || op == remainder:
		return right.isLiteral && right.text[0] != '-' && right.text != "0"
	default:
		return right.text != "0" || op >= minimum
	}
}

func (g *grammar) combine() {
	g.terms = slices.Clone(g.leaves)
	for i, left := range g.leaves {
		if left.typ == ir.Bool && !left.isLiteral {
			negated := &expression{reads: left.reads, operator: not, typ: ir.Bool, left: left, tokens: left.tokens + 1, mentioned: left.mentioned}
			g.tests, g.terms = append(g.tests, left, negated), append(g.terms, negated)
		}
		for j, right := range g.leaves {
			if right.typ != left.typ || left.old&right.final != 0 || left.final&right.old != 0 {
				continue
			}
			for _, op := range comparisons {
				if i < j && !left.isLiteral && (left.typ.IsInteger() || op <= unequal && (left.typ != ir.Bool || !right.isLiteral)) {
					test := combined(op, left, right)
					test.mentioned = left.mentioned && right.mentioned
					g.tests, g.terms = append(g.tests, &test), append(g.terms, &test)
				}
			}
			for _, op := range arithmetic {
				if left.typ.IsInteger() && left.mentioned && right.mentioned && admits(op, left, right) {
					term := combined(op, left, right)
					g.terms = append(g.terms, &term)
				}
			}
		}
	}
	for _, list := range [][]*expression{g.terms, g.tests} {
		slices.SortStableFunc(list, func(a, b *expression) int { return cmp.Compare(a.tokens, b.tokens) })
	}
}

func (e *expression) isArithmetic() bool { return add <= e.operator && e.operator <= maximum }
