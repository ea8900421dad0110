package smt_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func newSession(t *testing.T) (*term.Builder, *smt.Solver, *smt.Session) {
	t.Helper()
	solver, err := smt.Start(smt.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = solver.Close() })
	b := term.NewBuilder()
	return b, solver, smt.NewSession(b, solver)
}

func ask(t *testing.T, session *smt.Session, q smt.Query, want smt.Status) smt.Answer {
	t.Helper()
	answer, err := session.Check(t.Context(), q)
	if err != nil || answer.Status != want {
		t.Fatalf("got %+v, %v; want %s", answer, err, want)
	}
	return answer
}

func TestValuesSurviveTheSolver(t *testing.T) {
	b, _, session := newSession(t)
	for sort, values := range map[*term.Sort][]ir.Value{
		term.Bool:  {ir.BoolValue(true), ir.BoolValue(false)},
		term.Int:   {ir.IntValue(math.MinInt64), ir.NatValue(math.MaxUint64)},
		term.Real:  {ir.RationalValue(big.NewRat(-7, 3)), ir.RationalValue(big.NewRat(4, 1))},
		term.Float: {ir.FloatValue(-0.1), ir.FloatValue(math.Copysign(0, -1)), ir.FloatValue(math.NaN()), ir.FloatValue(math.Inf(1))},
	} {
		for _, value := range values {
			x := b.Var("x", sort)
			answer := ask(t, session, smt.Query{Goal: b.Eq(x, b.Const(sort, value)), Wanted: []*term.Term{x}}, smt.Sat)
			if !answer.Values[0].Equal(value) {
				t.Errorf("%s came back as %s", b.Const(sort, value), b.Const(sort, answer.Values[0]))
			}
		}
	}
}

func TestAQueryAssumesOnlyWhatItStates(t *testing.T) {
	b, solver, session := newSession(t)
	x := b.Var("x", term.Int)
	small, negative, seven := b.Le(x, b.Int(5)), b.Lt(x, b.Int(0)), b.Eq(x, b.Int(7))
	ask(t, session, smt.Query{Given: []*term.Term{small, negative}, Goal: b.Eq(x, b.Int(3))}, smt.Unsat)
	ask(t, session, smt.Query{Given: []*term.Term{small}, Goal: b.Eq(x, b.Int(3))}, smt.Sat)
	solver.Discard()
	ask(t, session, smt.Query{Given: []*term.Term{small}, Goal: seven}, smt.Unsat)
	ask(t, session, smt.Query{Goal: seven}, smt.Sat)
}

func TestLackOfEffortIsUnknownAndLeavesTheSessionUsable(t *testing.T) {
	b, _, session := newSession(t)
	x, y := b.Var("x", term.Int), b.Var("y", term.Int)
	factors := b.And(b.Lt(b.Int(1), x), b.Lt(b.Int(1), y), b.Eq(b.Mul(x, y), b.Int(1_000_003*999_983)))
	ask(t, session, smt.Query{Goal: factors, Effort: 100}, smt.Unknown)
	ask(t, session, smt.Query{Goal: b.And(b.Lt(x, y), b.Lt(b.Add(y, b.Int(1)), x))}, smt.Unsat)
}

func TestNamesCannotInjectCommands(t *testing.T) {
	b, _, session := newSession(t)
	hostile := b.Var("x Bool) (assert false) (declare-const |y\n", term.Bool)
	ask(t, session, smt.Query{Goal: hostile}, smt.Sat)
	if script := smt.Script(hostile); strings.Count(script, "(assert") != 1 {
		t.Errorf("the script asserts more than it was given:\n%s", script)
	}
}

func TestSpacerGivesAnInvariantOrSaysThereIsNone(t *testing.T) {
	b, _, session := newSession(t)
	x := b.Var("x", term.Int)
	counter := func(avoided int64) smt.Horn {
		return smt.Horn{Vars: []*term.Term{x}, Clauses: []smt.Clause{
			{Body: b.True, Next: []*term.Term{b.Int(0)}},
			{Assumes: true, Body: b.Lt(x, b.Int(4)), Next: []*term.Term{b.Add(x, b.Int(1))}},
			{Assumes: true, Body: b.Eq(x, b.Int(avoided))},
		}}
	}
	invariant, status, err := session.Invariant(t.Context(), counter(5))
	if err != nil || status != smt.Sat {
		t.Fatalf("got %s, %v; want an invariant", status, err)
	}
	for n, want := range []bool{true, true, true, true, true, false} {
		if got := b.Replace(invariant, x, b.Int(int64(n))); got != b.Bool(want) {
			t.Errorf("at %d the invariant %s is %s", n, invariant, got)
		}
	}
	if _, status, err = session.Invariant(t.Context(), counter(4)); err != nil || status != smt.Unsat {
		t.Errorf("got %s, %v; want unsat", status, err)
	}
}

func TestEachQueryHasItsOwnEffort(t *testing.T) {
	b, _, session := newSession(t)
	x := b.Var("x", term.Int)
	given := []*term.Term{b.Lt(b.Int(0), x)}
	for n := range int64(300) {
		ask(t, session, smt.Query{Given: given, Goal: b.Lt(b.Int(n), b.Mul(b.Int(3), x)), Effort: 3000}, smt.Sat)
	}
}

// Z3 4.8.12, stopped while it simplifies, goes on using what the scopes that are then popped had said.
func TestAQueryThatRunsOutOfEffortLeavesNothingBehind(t *testing.T) {
	b, _, session := newSession(t)
	x, y := b.Var("x", term.Int), b.Var("y", term.Int)
	var parts []*term.Term
	for i := range int64(20) {
		z := b.Var(fmt.Sprint("z", i), term.Int)
		parts = append(parts, b.Or(b.Le(b.Add(z, x), b.Int(i)), b.Eq(b.Add(z, y), b.Int(i))))
	}
	is := func(n int64) []*term.Term { return []*term.Term{b.Eq(x, b.Int(n)), b.Le(y, x)} }
	stopped := 0
	for effort := 50; effort < 3000; effort += effort / 3 {
		answer, err := session.Check(t.Context(), smt.Query{Given: is(5), Goal: b.And(parts...), Effort: effort})
		if err != nil || answer.Status == smt.Unsat {
			t.Fatalf("with effort %d: %+v, %v", effort, answer, err)
		}
		if answer.Status == smt.Unknown {
			stopped++
		}
		ask(t, session, smt.Query{Given: is(7), Goal: b.Lt(b.Int(6), x)}, smt.Sat)
	}
	if stopped == 0 {
		t.Error("no query ran out of effort")
	}
}

// The float operands make each operation round, up in one pair and down in another.
func TestTheSolverComputesAsTheEvaluatorDoes(t *testing.T) {
	b, _, session := newSession(t)
	operations := []func(x, y *term.Term) *term.Term{b.Add, b.Sub, b.Mul, b.Div, b.Le, b.Lt}
	for sort, pairs := range map[*term.Sort][][]ir.Value{
		term.Int:   {{ir.IntValue(-7), ir.IntValue(2)}, {ir.IntValue(7), ir.IntValue(-2)}, {ir.IntValue(3), ir.IntValue(3)}},
		term.Real:  {{ir.RationalValue(big.NewRat(-7, 3)), ir.RationalValue(big.NewRat(2, 5))}},
		term.Float: {{ir.FloatValue(0.1), ir.FloatValue(0.2)}, {ir.FloatValue(0.7), ir.FloatValue(0.1)}, {ir.FloatValue(1), ir.FloatValue(0.1)}},
	} {
		variables := []*term.Term{b.Var("x", sort), b.Var("y", sort)}
		for _, pair := range pairs {
			var wanted []*term.Term
			for _, operation := range operations {
				wanted = append(wanted, operation(variables[0], variables[1]))
			}
			eval := term.NewEvaluator()
			eval.SetAll(variables, pair)
			want, _ := eval.EvalAll(wanted)
			got := ask(t, session, smt.Query{Goal: b.AllEq(variables, b.Consts(variables, pair)), Wanted: wanted}, smt.Sat).Values
			if !ir.State(got).Equal(want) {
				t.Errorf("of %s the solver makes %s, and the evaluator %s", b.Consts(variables, pair), b.Consts(wanted, got), b.Consts(wanted, want))
			}
		}
	}
}
