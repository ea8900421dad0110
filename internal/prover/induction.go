package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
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
	return g.safe, err
}

func (p *Prover) inductWith(ctx context.Context, g *goal, wanted strength) error {
	if g.at != nil {
		return nil
	}
	if err := p.strengthen(ctx, wanted); err != nil {
		return err
	}
	return p.induct(ctx, g)
}

// speculate tries the less likely guesses, which exist only for collections and strings.
func (p *Prover) speculate(ctx context.Context, g *goal) error {
	if p.scalar {
		return nil
	}
	if err := p.probe(ctx, g); err != nil {
		return err
	}
	if err := p.inductWith(ctx, g, linked); err != nil || g.safe {
		return err
	}
	return p.inductWith(ctx, g, speculated)
}

// scout comes before guessing on collections, where guesses cost more than longer
// walks and a short search. A run that samples gave is often far from shortest, and
// each move taken off it spares the other goals work.
func (p *Prover) scout(ctx context.Context, g *goal, horizon func() int) error {
	if p.scalar {
		return nil
	}
	if horizon() > shallowDepth {
		p.ensureRoamed()
		if err := p.sample(ctx, g); err != nil {
			return err
		}
	}
	depth := shallowDepth - 2
	if g.at != nil {
		p.trim(g)
		depth = shallowDepth + 1
	}
	return p.clear(ctx, g, func() int { return min(depth, horizon()) })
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

// spacer asks for an invariant that excludes the goal, or else takes its word that searching deeper will pay.
func (p *Prover) spacer(ctx context.Context, g *goal, effort int) error {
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
func isLinear(terms ...*term.Term) bool {
	linear := true
	term.Walk(func(t *term.Term) bool {
		switch {
		case t.Sort != term.Bool && t.Sort != term.Int, t.Op > term.OpOutside:
			linear = false
		case t.Op == term.OpMul:
			linear = linear && (t.Args[0].Op == term.OpConst || t.Args[1].Op == term.OpConst)
		case t.Op == term.OpDiv || t.Op == term.OpMod:
			linear = linear && t.Args[1].Op == term.OpConst
		}
		return linear
	}, terms...)
	return linear
}
