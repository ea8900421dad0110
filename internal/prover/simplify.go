package prover

import (
	"context"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// simplify replaces, once, the tests in a goal's formula that can have only one outcome.
func (p *Prover) simplify(ctx context.Context, g *goal) (err error) {
	if g.simplified != nil {
		return nil
	}
	step := system.Step{Domain: p.b.True, Enabled: p.formula(g), Assumed: p.b.True}
	if g.settled, err = p.settledLiterals(ctx, step); err == nil {
		g.simplified = step.Assuming(p.b, g.settled).Enabled
	}
	return err
}

// settledLiterals finds the tests within a step, or their negations, that hold whenever it is taken.
func (p *Prover) settledLiterals(ctx context.Context, step system.Step) ([]*term.Term, error) {
	const mostTests = 200
	b := p.b
	var literals []*term.Term
	term.Walk(func(t *term.Term) bool {
		if t.Sort == term.Bool && t.Op != term.OpNot && t.Op != term.OpLambda && len(term.Leaves(t)) > 0 && len(literals) < mostTests {
			literals = append(literals, t)
		}
		return t.Op != term.OpLambda
	}, append([]*term.Term{step.Enabled}, step.Next...)...)
	for first, differs := true, b.True; ; first, differs = false, b.Not(b.And(literals...)) {
		answer, err := p.ask(ctx, proving, smt.Query{Given: p.known, Goal: b.And(step.Possible(b), differs), Wanted: literals, Effort: p.limits.Effort / 32})
		switch {
		case err != nil || answer.Status == smt.Unknown || answer.Status == smt.Unsat && first:
			return nil, err
		case answer.Status == smt.Unsat:
			return literals, nil
		}
		var kept []*term.Term
		for n, literal := range literals {
			if answer.Values[n].Bool() {
				kept = append(kept, literal)
			} else if first {
				kept = append(kept, b.Not(literal))
			}
		}
		if len(kept) == 0 || !first && len(kept) == len(literals) {
			return nil, nil
		}
		literals = kept
	}
}
