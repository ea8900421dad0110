package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// specialise settles each test within a step that has one outcome whenever the step
// is taken. A method's effects hang on its guards, overflow checks and roll-backs,
// which a deep search would otherwise have to see through again in every frame.
func (p *Prover) specialise(ctx context.Context, step Step) (Step, error) {
	if slices.Equal(step.Next, p.system.Vars) {
		return step, nil
	}
	b := p.b
	tests, outcomes, err := p.settledTests(ctx, step)
	s, guards := b.Substitute(tests, outcomes), []*term.Term(nil)
	for n, test := range tests {
		guards = append(guards, b.Eq(b.Map(test, s.In), outcomes[n]))
	}
	step.Enabled, step.Next = b.And(append(guards, s.In(step.Enabled))...), s.InAll(step.Next)
	return step, err
}

// distil settles the tests of a goal's formula in the same way, once.
func (p *Prover) distil(ctx context.Context, g *Goal) error {
	if g.essence != nil {
		return nil
	}
	step, err := p.specialise(ctx, Step{Domain: p.b.True, Enabled: p.formula(g), Assumed: p.b.True})
	if err == nil {
		g.essence = step.Enabled
	}
	return err
}

// settledTests finds the formulas within a step that have one value whenever it is taken.
func (p *Prover) settledTests(ctx context.Context, step Step) (tests, outcomes []*term.Term, err error) {
	const mostTests = 200
	b := p.b
	term.Walk(func(t *term.Term) bool {
		if t.Sort == term.Bool && t.Op != term.OpNot && t.Op != term.OpLambda && len(term.Leaves(t)) > 0 && len(tests) < mostTests {
			tests = append(tests, t)
		}
		return t.Op != term.OpLambda
	}, append([]*term.Term{step.Enabled}, step.Next...)...)
	possible := b.And(step.Domain, step.Enabled, step.Assumed)
	for differs := b.True; ; differs = b.Not(b.AllEq(tests, outcomes)) {
		answer, err := p.ask(ctx, proving, smt.Query{Given: p.known, Goal: b.And(possible, differs), Wanted: tests, Effort: p.limits.Effort / 32})
		switch {
		case err != nil || answer.Status == smt.Unknown || answer.Status == smt.Unsat && outcomes == nil:
			return nil, nil, err
		case answer.Status == smt.Unsat:
			return tests, outcomes, nil
		}
		var kept, values []*term.Term
		for n, test := range tests {
			if value := b.Bool(answer.Values[n].Bool()); outcomes == nil || value == outcomes[n] {
				kept, values = append(kept, test), append(values, value)
			}
		}
		if len(kept) == 0 || outcomes != nil && len(kept) == len(tests) {
			return nil, nil, nil
		}
		tests, outcomes = kept, values
	}
}
