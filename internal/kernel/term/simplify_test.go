package term_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 600) }

func TestSimplifyingKeepsTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := newGenerator(rapid.Uint64().Draw(t, "seed"))
		for range 8 {
			g.agree(t, g.any(pick(g, allSorts...), 1+g.IntN(4)), 4)
			g.scope = g.scope[max(0, len(g.scope)-6):]
		}
	})
}

// agree compares the two readings, also after a variable has been replaced by its value, which simplifies anew.
func (g *generator) agree(t *rapid.T, x expression, times int) {
	defer skipIfTooLarge(t)
	built, e := x.term(), term.NewEvaluator()
	for range times {
		g.assign(e)
		want, replaced := x.value(), built
		if leaves := term.Leaves(built); len(leaves) > 0 && !built.HasUnknown() {
			v := g.free[pick(g, leaves...).Name]
			replaced = g.Replace(built, v.term, g.Const(v.sort, v.value))
		}
		for _, candidate := range []*term.Term{built, replaced} {
			if got, known := e.Eval(candidate); known && !got.Equal(want) {
				t.Fatalf("%v\nis %v, want %v", candidate, g.Const(x.sort, got), g.Const(x.sort, want))
			}
		}
	}
}

func TestLongRangesAreDecidedAtTestPoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := newGenerator(rapid.Uint64().Draw(t, "seed"))
		low, high, f := g.number(-ir.LongRange/2), g.number(ir.LongRange), g.function(term.Int, term.Bool, 2)
		if g.IntN(2) == 0 { // some element between it and a fixed one
			x, inner := f.x.read(), within(g, func() function { return g.function(term.Int, term.Bool, 1) }, f.x.read())
			f.body = g.and(test(g.Lt, less, x, g.number(12)), g.exists(apply2(intSet, g.Range, between, g.arithmetic("+", g.leaf(term.Int), g.number(4)), x), inner))
		}
		g.agree(t, pick(g, g.first(low, high, f), g.exists(apply2(intSet, g.Range, between, low, high), f)), 1)
	})
}

func TestEqualMeaningsShareATerm(t *testing.T) {
	b := term.NewBuilder()
	x, set := b.Var("x", term.Int), b.Var("s", term.SetSort(term.Int))
	p, q := b.Var("p", term.Bool), b.Var("q", term.Bool)
	below := func(limit *term.Term) *term.Term {
		return b.Exists(set, func(e *term.Term) *term.Term { return b.Lt(e, limit) })
	}
	for name, pair := range map[string][2]*term.Term{
		"strict and weak bounds": {b.Lt(b.Int(0), x), b.Le(b.Int(1), x)},
		"nested guards":          {b.Ite(b.Not(p), x, b.Ite(b.Not(q), x, b.Int(1))), b.Ite(b.And(q, p), b.Int(1), x)},
		"binders":                {below(b.Int(3)), b.Replace(below(x), x, b.Int(3))},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: %s and %s are different terms", name, pair[0], pair[1])
		}
	}
}

func TestAnUnknownMattersOnlyWhereItIsRead(t *testing.T) {
	b, eval := term.NewBuilder(), term.NewEvaluator()
	p, unknown := b.Var("p", term.Bool), b.Unknown(term.Bool, "somewhere")
	for _, holds := range []bool{false, true} {
		eval.Set(p, ir.BoolValue(holds))
		if _, known := eval.Eval(b.And(unknown, p)); known == holds {
			t.Errorf("with p = %v, known = %v", holds, known)
		}
	}
	// Were it one value for all elements, "all or none" would be provable.
	each := b.Exists(b.Var("s", term.SetSort(term.Int)), func(x *term.Term) *term.Term { return b.And(unknown, b.Eq(x, b.Int(1))) })
	if each.Op != term.OpUnknown || each == unknown || term.ReasonIn(each) != "somewhere" {
		t.Errorf("a quantifier over an unknown is %s, want a new unknown with the same reason", each)
	}
}

func TestFloatSumsAreNotRegrouped(t *testing.T) {
	b, eval := term.NewBuilder(), term.NewEvaluator()
	x, large := b.Var("x", term.Float), b.Const(term.Float, ir.FloatValue(1e16))
	eval.Set(x, ir.FloatValue(1))
	if sum, _ := eval.Eval(b.Add(b.Add(x, large), b.Neg(large))); sum.Float() != 0 {
		t.Errorf("1 + 1e16 - 1e16 is %v, but the 1 is lost in rounding", sum.Float())
	}
}
