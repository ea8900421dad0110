package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// spacer asks for an invariant that excludes the goal, or else takes its word that searching deeper will pay.
func (p *Prover) spacer(ctx context.Context, g *goal) error {
	const effort = 200_000 // within this, Spacer finds most of the invariants that it ever finds
	b, formula := p.b, p.formula(g)
	if !p.scalar || !isLinear(append(p.system.Terms(), formula)...) {
		return nil
	}
	known := b.And(p.known...)
	clauses := []smt.Clause{{Body: b.True, Next: p.system.Init}, {Assumes: true, Body: b.And(known, formula)}}
	for _, step := range p.system.Steps {
		if !slices.Equal(step.Next, p.system.Vars) {
			clauses = append(clauses, smt.Clause{Assumes: true, Body: b.And(known, step.Domain, step.Enabled, step.Assumed), Next: step.Next})
		}
	}
	invariant, status, err := p.solvers.First.Invariant(ctx, smt.Horn{Vars: p.system.Vars, Clauses: clauses, Effort: effort})
	switch {
	case err != nil:
		return err
	case status == smt.Unknown:
		return expired(ctx)
	case status == smt.Unsat:
		return p.clear(ctx, g, func() int {
			if g.at != nil {
				return -1
			}
			return p.limits.farthest()
		})
	}
	if err := p.keepInductive(ctx, term.Conjuncts(invariant)); err != nil {
		return err
	}
	return p.induct(ctx, g)
}

// isLinear reports whether terms stay within what Spacer takes: booleans and linear integer arithmetic.
func isLinear(terms ...*term.Term) bool { return !anyPart(isNonlinear, terms...) }

func isNonlinear(t *term.Term) bool {
	switch {
	case t.Sort != term.Bool && t.Sort != term.Int, t.Op > term.OpOutside:
		return true
	case t.Op == term.OpMul:
		return t.Args[0].Op != term.OpConst && t.Args[1].Op != term.OpConst
	default:
		return (t.Op == term.OpDiv || t.Op == term.OpMod) && t.Args[1].Op != term.OpConst
	}
}
