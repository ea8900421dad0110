package prover_test

import (
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// The goal turns on an unknown, so no strategy settles it and every one is tried.
func TestEveryStrategyTakesASystemWithoutSteps(t *testing.T) {
	b := term.NewBuilder()
	solvers := prover.NewSolvers(b, smt.Config{})
	defer solvers.Close()
	set := b.Var("set", term.SetSort(term.Int))
	still := system.Flatten(b, system.System{Vars: []*term.Term{set}, Init: []*term.Term{b.SetOf(term.Int, b.Int(1))}, Domain: b.True})
	p := prover.New(b, solvers, still, prover.NewArguments(&ir.Speck{}, ir.ExactReals), prover.Limits{Effort: 100_000, Depth: 4, Moves: 1000})
	goal := system.Goal{Step: system.NoStep, Bad: b.Member(b.Unknown(term.Int, "a guess"), set)}
	if found, err := p.Decide(t.Context(), []system.Goal{goal}, prover.Shortest); err != nil || found.Status != prover.Undecided {
		t.Errorf("got %+v, %v; want it undecided", found, err)
	}
}
