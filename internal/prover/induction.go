package prover

import (
	"context"
	"errors"

	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
)

// induct proves a goal unreachable if no state that fits the known invariants reaches it.
func (p *Prover) induct(ctx context.Context, g *goal) error {
	if g.at != nil || g.inducted == len(p.known) {
		return nil
	}
	formula := p.formula(g)
	answer, err := p.ask(ctx, proving, smt.Query{Given: p.known, Goal: formula})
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

// kInduct proves a goal on states unreachable if it cannot follow several states in a row that avoid it.
func (p *Prover) kInduct(ctx context.Context, g *goal) error {
	const longest = 4
	b := p.b
	if g.step != system.NoStep || g.bad.HasUnknown() {
		return nil
	}
	anywhere := p.system
	anywhere.Init = anywhere.Vars
	u, lemma := system.Unroll(b, anywhere), b.Not(g.bad)
	for k := 1; k <= min(longest, g.cleared); k++ {
		formula, _ := u.Reaching(nil, g.bad, k, k)
		answer, err := p.ask(ctx, proving, smt.Query{Given: u.Assuming(b.And(b.And(p.known...), lemma)), Goal: formula, Effort: p.limits.Effort / 4})
		if err != nil || answer.Status == smt.Unknown {
			return err
		}
		if answer.Status == smt.Unsat {
			p.learn(certificate.Lemma{Formula: lemma, Depth: k, Vars: p.kept})
			g.safe = true
			return nil
		}
	}
	return nil
}
