package smt_test

import (
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func power(b *term.Builder, k int) *term.Term {
	return b.Const(term.Int, ir.BigValue(new(big.Int).Lsh(big.NewInt(1), uint(k))))
}

func unsigned(b *term.Builder, x *term.Term, width int) *term.Term {
	return b.Wrap(x, ir.IntValue(0), b.Sub(power(b, width), b.Int(1)).Value)
}

// randomInteger draws a term over x and y with every operation on integers.
func randomInteger(b *term.Builder, rng *rand.Rand, depth int) *term.Term {
	if depth == 0 {
		return []*term.Term{b.Var("x", term.Int), b.Var("y", term.Int), b.Int(rng.Int64N(9) - 4), power(b, rng.IntN(65))}[rng.IntN(4)]
	}
	x, y, width := randomInteger(b, rng, depth-1), randomInteger(b, rng, rng.IntN(depth)), 8<<rng.IntN(4)
	zero := b.Eq(y, b.Int(0))
	options := []*term.Term{
		b.Add(x, y), b.Sub(x, y), b.Mul(x, y), b.Neg(x), b.Max(x, y), b.Ite(zero, x, b.Div(x, y)), b.Ite(zero, x, b.Mod(x, y)),
		b.Div(x, power(b, rng.IntN(70))), b.Wrap(x, ir.IntValue(-128), ir.IntValue(127)),
		b.Bitwise(term.OpBitAnd+term.Op(rng.IntN(3)), width, unsigned(b, x, width), unsigned(b, y, width)),
	}
	return options[rng.IntN(len(options))]
}

// withBits makes a query go to bit-vectors first.
func withBits(b *term.Builder) *term.Term {
	flags := b.Var("flags", term.Int)
	return b.And(b.Eq(flags, b.Int(5)), b.Eq(b.Bitwise(term.OpBitXor, 8, flags, b.Int(1)), b.Int(4)))
}

func TestWordsAgreeWithTheEvaluator(t *testing.T) {
	b, _, session := newSession(t)
	rng, variables := rand.New(rand.NewPCG(1, 0)), []*term.Term{b.Var("x", term.Int), b.Var("y", term.Int)}
	for range 120 {
		x, e, given := randomInteger(b, rng, 3), term.NewEvaluator(), []*term.Term{withBits(b)}
		for _, v := range variables {
			value := b.Add(b.Mul(b.Int(rng.Int64N(3)-1), power(b, []int{3, 31, 63, 64}[rng.IntN(4)])), b.Int(rng.Int64N(5)-2))
			e.Set(v, value.Value)
			given = append(given, b.Eq(v, value))
		}
		want, _ := e.Eval(x)
		if answer, err := session.Check(t.Context(), smt.Query{Given: given, Goal: b.True, Wanted: []*term.Term{x}}); err != nil || answer.Status != smt.Sat || !answer.Values[0].Equal(want) {
			t.Fatalf("%v where %v: got %v, %v, want %v", x, given, answer, err, want.Big())
		}
	}
}

// No constant in these is large, but their models are beyond any word.
func TestWordsLoseNoModel(t *testing.T) {
	b, _, session := newSession(t)
	x, y, z := b.Var("x", term.Int), b.Var("y", term.Int), b.Var("z", term.Int)
	f := func(x *term.Term) *term.Term { return b.Call("f", term.Int, x) }
	huge := b.And(b.Eq(z, power(b, 60)), b.Eq(x, b.Mul(z, power(b, 20))))
	for name, goal := range map[string]*term.Term{
		"a variable":   b.Lt(power(b, 62), x),
		"two of them":  b.And(b.Lt(b.Add(x, b.Int(7)), y), b.Lt(x, y)),
		"a negative":   b.And(b.Eq(y, b.Neg(x)), b.Eq(b.Add(y, x), b.Int(0))),
		"its low bits": b.And(b.Eq(y, b.Add(x, b.Int(2))), b.Eq(b.Mod(y, b.Int(4)), b.Int(2))),
		"an argument":  b.Lt(f(b.Mul(z, power(b, 20))), f(b.Int(0))),
		"a result":     b.And(b.Lt(x, f(z)), b.Lt(f(z), f(y))),
	} {
		if answer, err := session.Check(t.Context(), smt.Query{Given: []*term.Term{withBits(b), huge}, Goal: goal}); err != nil || answer.Status != smt.Sat {
			t.Errorf("%s: %v, %v", name, answer, err)
		}
	}
}

func TestBitTricksAreProved(t *testing.T) {
	b, solver, session := newSession(t)
	x, y := b.Var("x", term.Int), b.Var("y", term.Int)
	bits := func(op term.Op, x, y *term.Term) *term.Term { return b.Bitwise(op, 64, x, y) }
	var given []*term.Term
	for _, v := range []*term.Term{x, y} {
		given = append(given, b.Le(b.Int(0), v), b.Lt(v, power(b, 32)))
	}
	for name, claim := range map[string]*term.Term{
		"packing":        b.Eq(bits(term.OpBitOr, unsigned(b, b.Mul(x, power(b, 32)), 64), y), b.Add(b.Mul(x, power(b, 32)), y)),
		"a safe average": b.Eq(b.Add(bits(term.OpBitAnd, x, y), b.Div(bits(term.OpBitXor, x, y), b.Int(2))), b.Div(b.Add(x, y), b.Int(2))),
	} {
		q := smt.Query{Given: given, Goal: b.Not(claim), Effort: 30_000_000}
		if answer, err := session.Check(t.Context(), q); err != nil || answer.Status != smt.Unsat {
			t.Errorf("%s: %v, %v", name, answer, err)
		}
		script, err := session.Script(t.Context(), q)
		if err != nil {
			t.Fatal(err)
		}
		solver.Discard()
		if status, err := solver.Check(t.Context(), script, time.Minute); err != nil || status != smt.Unsat {
			t.Errorf("%s as a script: %v, %v", name, status, err)
		}
		solver.Discard()
	}
}
