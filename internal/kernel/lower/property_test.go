package lower_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/internal/kernel/lower"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

const effort = 5_000_000

func TestMain(m *testing.M) { seeded.Main(m, 100) }

func startSolver(t testing.TB) *smt.Solver {
	t.Helper()
	solver, err := smt.Start(smt.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { solver.Close() })
	return solver
}

// forRandomTerms checks a property with a new builder and session each time.
func forRandomTerms(t *testing.T, intricate bool, property func(*rapid.T, *generator, *smt.Session)) {
	solver := startSolver(t)
	rapid.Check(t, func(t *rapid.T) {
		if _, err := solver.Run(t.Context(), "(reset)\n", patience); err != nil {
			t.Fatal(err)
		}
		g := &generator{Builder: term.NewBuilder(), t: t, intricate: intricate}
		property(t, g, smt.NewSession(g.Builder, solver))
	})
}

func TestSatisfiableIsNeverUnsat(t *testing.T) {
	forRandomTerms(t, true, func(t *rapid.T, g *generator, session *smt.Session) {
		formulas, values := g.satisfiable()
		// Pinning variables leaves a wrong fact no other model to hide in.
		for i, v := range g.variables {
			if size := g.count(v); size != nil && g.choose(2) == 0 {
				formulas = append(formulas, g.Le(size, g.Int(int64(len(values[i].Items())))))
			}
			if v.Sort == term.Int && g.choose(2) == 0 {
				formulas = append(formulas, g.Le(v, g.Const(v.Sort, values[i])))
			}
			if g.choose(4) > 0 {
				formulas = append(formulas, g.Eq(v, g.Const(v.Sort, values[i])))
			}
		}
		q := smt.Query{Given: formulas[1:], Goal: formulas[0], Effort: effort / 25}
		for _, c := range []checker{lower.NewAbstract(g.Builder, session), lower.NewFinite(g.Builder, session)} {
			if answer, err := c.Check(t.Context(), q); err != nil || answer.Status == smt.Unsat {
				t.Fatalf("%T: %v, %v for %v", c, answer, err, formulas)
			}
		}
	})
}

// A wrong fact about a total shows soonest where the total and every variable have their values.
func TestTotalsCanHaveTheirValues(t *testing.T) {
	forRandomTerms(t, true, func(t *rapid.T, g *generator, session *smt.Session) {
		total, e := g.total(), term.NewEvaluator()
		var given []*term.Term
		for _, v := range term.Leaves(total) {
			value := g.value(v.Sort)
			e.Set(v, value)
			given = append(given, g.Eq(v, g.Const(v.Sort, value)))
		}
		value, _ := e.Eval(total)
		q := smt.Query{Given: given, Goal: g.Eq(total, g.Const(total.Sort, value)), Effort: effort / 25}
		if answer, err := lower.NewAbstract(g.Builder, session).Check(t.Context(), q); err != nil || answer.Status == smt.Unsat {
			t.Fatalf("%v, %v for %v where %v", answer, err, q.Goal, given)
		}
	})
}

func TestFiniteModelsHold(t *testing.T) {
	forRandomTerms(t, false, func(t *rapid.T, g *generator, session *smt.Session) {
		formulas, _ := g.satisfiable()
		goal := g.And(formulas...)
		answer, err := lower.NewFinite(g.Builder, session).Check(t.Context(), smt.Query{Goal: goal, Wanted: g.variables, Effort: effort / 10})
		if err != nil || answer.Status == smt.Unsat {
			t.Fatalf("%v, %v for %v", answer, err, goal)
		}
		if answer.Status == smt.Unknown {
			t.Skip("undecided")
		}
		e := term.NewEvaluator()
		e.SetAll(g.variables, answer.Values)
		if value, known := e.Eval(goal); known && !value.Bool() {
			t.Fatalf("the model does not satisfy %v", goal)
		}
	})
}

// A term over states that are choices among constants is what a search from a known state builds.
func TestFiniteIsExactOnKnownStates(t *testing.T) {
	forRandomTerms(t, true, func(t *rapid.T, g *generator, session *smt.Session) {
		open := g.term(pick(g, term.Int, term.Bool, pick(g, collectionSorts...)), 3)
		variables, e := term.Leaves(open), term.NewEvaluator()
		var choices, given []*term.Term
		for i, v := range variables {
			selector, value := g.Var(fmt.Sprint("selector", i), term.Bool), g.value(v.Sort)
			e.Set(v, value)
			choices, given = append(choices, g.Ite(selector, g.Const(v.Sort, value), g.Const(v.Sort, g.value(v.Sort)))), append(given, selector)
		}
		want, known := e.Eval(open)
		if !known {
			t.Skip("too long to evaluate")
		}
		closed := g.Substitute(variables, choices).In(open)
		q := smt.Query{Given: given, Goal: g.True, Wanted: []*term.Term{closed}, Effort: effort}
		answer, err := lower.NewFinite(g.Builder, session).Check(t.Context(), q)
		if err != nil || answer.Status != smt.Sat || !answer.Values[0].Equal(want) {
			t.Fatalf("%v, %v for %v, which is %v", answer.Status, err, closed, g.Const(open.Sort, want))
		}
	})
}
