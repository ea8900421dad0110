package term_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 1000) }

// world builds random terms beside the values that plain Go gives them.
type world struct {
	*rapid.T
	b        *term.Builder
	integers []valued[int64]
	booleans []valued[bool]
}

type valued[V int64 | bool] struct {
	term  *term.Term
	value V
}

func choose[V int64 | bool](w *world, pool []valued[V]) valued[V] {
	return pool[len(pool)-1-rapid.IntRange(0, len(pool)-1).Draw(w.T, "age")]
}

func ite[V int64 | bool](b *term.Builder, c valued[bool], x, y valued[V]) valued[V] {
	if c.value {
		return valued[V]{b.Ite(c.term, x.term, y.term), x.value}
	}
	return valued[V]{b.Ite(c.term, x.term, y.term), y.value}
}

func (w *world) grow() {
	b := w.b
	x, y := choose(w, w.integers), choose(w, w.integers)
	p, q, r := choose(w, w.booleans), choose(w, w.booleans), choose(w, w.booleans)
	n := rapid.Int64Range(-3, 3).Draw(w.T, "constant")
	integers := []valued[int64]{
		{b.Int(n), n}, {b.Add(x.term, y.term), x.value + y.value}, {b.Sub(x.term, y.term), x.value - y.value},
		{b.Mul(x.term, b.Int(n)), x.value * n}, {b.Min(x.term, y.term), min(x.value, y.value)}, ite(b, p, x, y),
		{b.Wrap(x.term, ir.IntValue(-128), ir.IntValue(127)), int64(int8(x.value))},
	}
	if y.value != 0 {
		integers = append(integers, valued[int64]{b.Quo(x.term, y.term), x.value / y.value}, valued[int64]{b.Rem(x.term, y.term), x.value % y.value})
	}
	booleans := []valued[bool]{
		{b.Not(p.term), !p.value}, {b.And(p.term, q.term, r.term), p.value && q.value && r.value}, {b.Or(p.term, q.term), p.value || q.value},
		{b.Eq(p.term, q.term), p.value == q.value}, {b.Eq(x.term, y.term), x.value == y.value}, {b.Lt(x.term, y.term), x.value < y.value},
		{b.Outside(x.term, ir.IntValue(0), ir.IntValue(2)), x.value < 0 || x.value > 2}, ite(b, p, q, r),
		{b.Eq(b.Maybe(p.term, x.term), b.Ite(q.term, b.Some(y.term), b.None(term.Int))), p.value == q.value && (!p.value || x.value == y.value)},
		{b.Member(x.term, b.Remove(b.SetOf(term.Int, y.term, b.Int(n)), b.Int(1))), x.value != 1 && (x.value == y.value || x.value == n)},
	}
	w.integers = append(w.integers, rapid.SampledFrom(integers).Draw(w.T, "integer"))
	w.booleans = append(w.booleans, rapid.SampledFrom(booleans).Draw(w.T, "boolean"))
}

func TestSimplifyingKeepsTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, eval := term.NewBuilder(), term.NewEvaluator()
		w := &world{T: t, b: b, booleans: []valued[bool]{{b.True, true}}}
		for _, name := range []string{"p", "q", "r"} {
			n, holds := rapid.Int64Range(-200, 200).Draw(t, name), rapid.Bool().Draw(t, name)
			w.integers = append(w.integers, valued[int64]{b.Var(name, term.Int), n})
			w.booleans = append(w.booleans, valued[bool]{b.Var(name, term.Bool), holds})
			eval.Set(b.Var(name, term.Int), ir.IntValue(n))
			eval.Set(b.Var(name, term.Bool), ir.BoolValue(holds))
		}
		for range 16 {
			w.grow()
		}
		for _, x := range w.integers {
			if got, known := eval.Eval(x.term); !known || !got.Equal(ir.IntValue(x.value)) {
				t.Fatalf("%s = %v, want %d", x.term, got.Big(), x.value)
			}
		}
		for _, p := range w.booleans {
			if got, known := eval.Eval(p.term); !known || got.Bool() != p.value {
				t.Fatalf("%s = %v, want %v", p.term, got.Bool(), p.value)
			}
		}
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
