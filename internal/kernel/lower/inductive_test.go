package lower_test

import (
	"path/filepath"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/kernel/lower"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// The invariants of each of these specks are inductive together.
func TestInductiveInvariantsAreProved(t *testing.T) {
	own, _ := filepath.Glob("testdata/*.speckdl")
	shared, _ := filepath.Glob("../../../../shared/classics/*_hinted.speckdl")
	if len(own) == 0 {
		t.Fatal("no specks")
	}
	for _, path := range append(own, shared...) {
		specks, err := speckdl.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, speck := range specks {
			t.Run(speck.Name, func(t *testing.T) { proveInductive(t, speck) })
		}
	}
}

func proveInductive(t *testing.T, speck *ir.Speck) {
	b := term.NewBuilder()
	m, abstract := model.New(b, speck, ir.ExactReals), lower.NewAbstract(b, smt.NewSession(b, startSolver(t)))
	given := []*term.Term{m.AllTyped(m.State, speck.State)}
	for _, property := range speck.Properties {
		given = append(given, m.Holds(property.Cond))
	}
	if reason := term.ReasonIn(given...); reason != "" {
		t.Fatal(reason)
	}
	for _, step := range m.Steps {
		for _, property := range speck.Properties {
			after := m.HoldsAcross(property.Cond, step.Next)
			if after == m.Holds(property.Cond) {
				continue
			}
			q := smt.Query{Given: given, Goal: b.And(step.Domain, m.Advances(step), b.Not(after)), Effort: 2 * effort}
			if answer, err := abstract.Check(t.Context(), q); err != nil || answer.Status != smt.Unsat {
				t.Errorf("%s after %s: %v, %v", property.Name, step.Action.Name, answer, err)
			}
		}
	}
}
