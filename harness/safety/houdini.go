package safety

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/smt"
	"github.com/lagrangia/lagrangia/harness/term"
)

// strength says which likely invariants have been tried.
type strength int

const (
	typed strength = iota // none: only the system's domain is known
	hinted
	guessed
)

func (p *Prover) strengthen(ctx context.Context, wanted strength) error {
	for p.strength < wanted {
		p.ensureSamples()
		var candidates []*term.Term
		for _, hint := range p.system.Hints {
			candidates = append(candidates, term.Conjuncts(hint)...)
		}
		if p.strength == hinted {
			candidates = append(candidates, p.guess()...)
		}
		if err := p.keepInductive(ctx, candidates); err != nil {
			return err
		}
		p.strength++
	}
	return nil
}

// plausible drops the candidates that are known already, that cannot be invariants, or that a sample refutes.
func (p *Prover) plausible(candidates []*term.Term) []*term.Term {
	seen := map[*term.Term]bool{p.b.True: true}
	for _, known := range p.known {
		for _, part := range term.Conjuncts(known) {
			seen[part] = true
		}
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c *term.Term) bool {
		repeated := seen[c]
		seen[c] = true
		return repeated || slices.ContainsFunc(term.Leaves(c), p.isForeign)
	})
	for _, n := range p.samples.nodes {
		p.eval.SetAll(p.system.Vars, n.state)
		candidates = slices.DeleteFunc(candidates, p.isRefuted)
	}
	return candidates
}

func (p *Prover) isRefuted(formula *term.Term) bool {
	value, known := p.eval.Eval(formula)
	return known && !value.Bool()
}

// keepInductive adds to the known invariants the largest set of candidates that
// holds at the start and that every step preserves.
func (p *Prover) keepInductive(ctx context.Context, candidates []*term.Term) error {
	candidates = p.plausible(candidates)
	cases := p.transitions()
	for i, unchanged := 0, 0; unchanged < len(cases) && len(candidates) > 0; {
		kept, err := p.preserved(ctx, cases[i], candidates)
		if err != nil {
			return err
		}
		if len(kept) < len(candidates) {
			candidates, unchanged = kept, 0
		} else {
			i, unchanged = (i+1)%len(cases), unchanged+1
		}
	}
	if len(candidates) > 0 {
		invariant := p.b.And(candidates...)
		p.proofs = append(p.proofs, p.inductiveness(cases, invariant)...)
		p.known = append(p.known, invariant)
	}
	return nil
}

// transition is the start or one step, as a case of an induction.
type transition struct {
	name     string
	isStart  bool
	possible *term.Term
	next     []*term.Term
	after    *term.Substitution
}

func (p *Prover) transitions() []transition {
	b := p.b
	cases := []transition{{"init", true, b.True, p.system.Init, b.Substitute(p.system.Vars, p.system.Init)}}
	for i, step := range p.system.Steps {
		possible := b.And(step.Domain, step.Enabled, step.Assumed)
		cases = append(cases, transition{fmt.Sprint("step", i+1), false, possible, step.Next, b.Substitute(p.system.Vars, step.Next)})
	}
	return cases
}

// assumptions are what may be taken for granted before a transition.
func (p *Prover) assumptions(t transition, invariant *term.Term) []*term.Term {
	if t.isStart {
		return nil
	}
	return append(slices.Clip(p.known), invariant)
}

func (p *Prover) inductiveness(cases []transition, invariant *term.Term) []Obligation {
	obligations := make([]Obligation, len(cases))
	for i, t := range cases {
		broken := p.b.And(t.possible, p.b.Not(t.after.In(invariant)))
		obligations[i] = obligation("invariant-"+t.name, p.assumptions(t, invariant), broken)
	}
	return obligations
}

// preserved gives all the candidates if the transition is shown to preserve them, and otherwise fewer.
func (p *Prover) preserved(ctx context.Context, t transition, candidates []*term.Term) ([]*term.Term, error) {
	b := p.b
	var affected []*term.Term
	for _, c := range candidates {
		if after := t.after.In(c); after != c || t.isStart {
			affected = append(affected, after)
		}
	}
	query := smt.Query{
		Given: p.assumptions(t, b.And(candidates...)), Goal: b.And(t.possible, b.Not(b.And(affected...))), Effort: p.limits.Effort / 4,
	}
	if p.scalar && query.Goal.IsScalar() {
		query.Wanted = t.next
	}
	answer, err := p.ask(ctx, proving, query)
	if err != nil || answer.Status == smt.Unsat {
		return candidates, err
	}
	if answer.Status == smt.Sat && query.Wanted != nil {
		p.eval.SetAll(p.system.Vars, answer.Values)
		if kept := slices.DeleteFunc(slices.Clone(candidates), p.isRefuted); len(kept) < len(candidates) {
			return kept, nil
		}
	}
	// No state came back to tell the candidates apart, so ask about each.
	var kept []*term.Term
	query.Wanted = nil
	for _, c := range candidates {
		if after := t.after.In(c); after != c || t.isStart {
			query.Goal = b.And(t.possible, b.Not(after))
			if answer, err = p.ask(ctx, proving, query); err != nil {
				return nil, err
			}
			if answer.Status != smt.Unsat {
				continue
			}
		}
		kept = append(kept, c)
	}
	return kept, nil
}
