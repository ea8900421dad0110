package lower_test

import (
	"testing"

	"github.com/lagrangia/lagrangia/internal/kernel/lower"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func TestFoldsAgreeOnlyIfAllTheirPartsDo(t *testing.T) {
	b := term.NewBuilder()
	solver := lower.NewSolver(b, smt.Config{})
	defer solver.Close()
	// fold has a set, a start and a limit, whose names end as given.
	fold := func(set, start, limit string) *term.Term {
		return b.Fold(b.Var("set"+set, term.SetSort(term.Int)), b.Var("start"+start, term.Int), func(x, sofar *term.Term) *term.Term {
			return b.Sub(b.Ite(b.Le(x, b.Var("limit"+limit, term.Int)), x, b.Int(0)), sofar)
		})
	}
	for part, other := range map[string]*term.Term{"set": fold("2", "", ""), "start": fold("", "2", ""), "step": fold("", "", "2")} {
		answer, err := solver.Prove(t.Context(), smt.Query{Goal: b.Not(b.Eq(fold("", "", ""), other)), Effort: 1_000_000})
		if err != nil || answer.Status == smt.Unsat {
			t.Errorf("folds that differ in the %s: %s, %v", part, answer.Status, err)
		}
	}
}
