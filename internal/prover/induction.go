package prover

import (
	"context"
	"errors"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
)

// induct proves a goal unreachable if no state that fits the known invariants reaches it.
func (p *Prover) induct(ctx context.Context, g *goal) error {
	if g.at != nil || g.inducted == len(p.known) {
		return nil
	}
	q := smt.Query{Given: p.known, Goal: p.formula(g)}
	// Under quantified lemmas, a goal that can be reached may keep the solver busy for all of its effort.
	if !p.scalar && len(p.known) > 1 && p.limits.Moves > 0 {
		if _ = p.sample(ctx, g); g.at != nil {
			return nil
		}
	}
	answer, err := p.ask(ctx, proving, q)
	if err != nil {
		return err
	}
	g.inducted, g.safe = len(p.known), answer.Status == smt.Unsat
	return nil
}

// Excludes reports whether what is known so far rules a goal out, and does nothing to know more.
func (p *Prover) Excludes(ctx context.Context, asked system.Goal) (bool, error) {
	g := p.goalFor(asked)
	if g.safe {
		return true, nil
	}
	err := g.prover.induct(ctx, g)
	if errors.As(err, &brokenSolver{}) {
		err = nil
	}
	return g.safe, err
}
