package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// strength says which likely invariants have been tried.
type strength int

const (
	typed strength = iota // none: only the system's domain is known
	hinted
	ranged // only of a large system
	guessed
)

// houdini is the state of the search for the inductive ones among guessed invariants.
type houdini struct {
	strength strength
	guesses  []*term.Term
	tighter  map[*term.Term]*term.Term // for a guess, another that implies it
	fallen   []*term.Term              // the candidates that had been dropped when time ran out
}

// houdiniWith proves what it can of the guesses up to some strength, and then tries induction again.
func houdiniWith(wanted strength) func(context.Context, attempt) error {
	return func(ctx context.Context, a attempt) error {
		if a.goal.at != nil {
			return nil
		}
		if err := a.strengthen(ctx, wanted); err != nil {
			return err
		}
		return a.induct(ctx, a.goal)
	}
}

func (p *Prover) strengthen(ctx context.Context, wanted strength) error {
	if err := p.borrow(ctx, wanted); err != nil {
		return err
	}
	for ; p.houdini.strength < wanted; p.houdini.strength++ {
		p.ensureSamples()
		candidates := slices.Concat(lists.Map(p.system.Hints, term.Conjuncts)...)
		switch next := p.houdini.strength + 1; {
		case next == ranged && !p.isLarge():
			continue
		case next == ranged && p.parts == nil:
			candidates = append(candidates, p.guessRanges()...)
		case next == guessed && p.parts == nil:
			if p.ensureWalks(); p.houdini.guesses == nil {
				p.houdini.guesses = slices.Concat(p.guess(), p.guessStructured(), p.guessMasks())
			}
			candidates = append(candidates, p.houdini.guesses...)
		}
		if err := p.keepInductive(ctx, candidates); err != nil {
			return err
		}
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
	return slices.DeleteFunc(slices.Clone(candidates), func(c *term.Term) bool {
		repeated, leaves := seen[c], term.Leaves(c)
		seen[c] = true
		if repeated || slices.ContainsFunc(leaves, p.isForeign) {
			return true
		}
		support := p.supportOf(leaves)
		return slices.ContainsFunc(p.samples.view(support), func(n *node) bool {
			p.samples.set(n, support)
			return p.isRefuted(c)
		})
	})
}

func (p *Prover) isRefuted(formula *term.Term) bool {
	value, known := p.eval.Eval(formula)
	return known && !value.Bool()
}

// keepInductive adds to the known invariants the largest set of candidates that
// holds at the start and that every step preserves.
func (p *Prover) keepInductive(ctx context.Context, candidates []*term.Term) error {
	all := p.plausible(candidates)
	cases := p.system.Transitions(p.b)
	candidates = p.standing(all)
	for i, unchanged := 0, 0; unchanged < len(cases) && len(candidates) > 0; {
		kept, err := p.preserved(ctx, cases[i], candidates)
		if err != nil {
			return err // what has fallen so far stays so, for the next try
		}
		if len(kept) < len(candidates) {
			for _, c := range candidates {
				if len(kept) > 0 && kept[0] == c { // they are in the same order
					kept = kept[1:]
				} else {
					p.houdini.fallen = append(p.houdini.fallen, c)
				}
			}
			candidates, unchanged = p.standing(all), 0
		} else {
			i, unchanged = (i+1)%len(cases), unchanged+1
		}
	}
	if p.houdini.fallen = nil; len(candidates) > 0 {
		p.learn(p.b.And(candidates...))
	}
	return nil
}

// standing lists the candidates that have not fallen, without those that a tighter one implies.
func (p *Prover) standing(candidates []*term.Term) []*term.Term {
	holds := map[*term.Term]bool{}
	for _, c := range slices.Concat(candidates, term.Conjuncts(p.b.And(p.known...))) {
		holds[c] = true
	}
	for _, c := range p.houdini.fallen {
		holds[c] = false
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(c *term.Term) bool {
		for tighter := p.houdini.tighter[c]; tighter != nil; tighter = p.houdini.tighter[tighter] {
			if holds[tighter] {
				return true
			}
		}
		return !holds[c]
	})
}

// assumptions are what may be taken for granted before a transition.
func (p *Prover) assumptions(t system.Transition, invariant *term.Term) []*term.Term {
	if t.Step == system.NoStep {
		return nil
	}
	return append(slices.Clip(p.known), invariant)
}

// relevant leaves out the candidates that share no variable with a goal, where those are nearly all.
// In a large system they would make each query as dear as the whole.
func relevant(candidates []*term.Term, goal *term.Term) []*term.Term {
	const share = 4
	read := term.Leaves(goal)
	if near := lists.Filter(candidates, func(c *term.Term) bool { return term.Mentions(c, read...) }); share*len(near) < len(candidates) {
		return near
	}
	return candidates
}

// preserved gives all the candidates if the transition is shown to preserve them, and otherwise fewer.
func (p *Prover) preserved(ctx context.Context, t system.Transition, candidates []*term.Term) ([]*term.Term, error) {
	b := p.b
	affected, breaches := t.Breaches(candidates)
	query := smt.Query{Goal: b.And(t.Possible, b.Or(breaches...)), Effort: p.limits.Effort / 4}
	if query.Goal.IsFalse() {
		return candidates, nil
	}
	assumed := relevant(candidates, query.Goal)
	query.Given = p.assumptions(t, b.And(assumed...))
	if !p.scalar && p.houdini.strength >= hinted {
		// Over collections a model is refined for as long as the effort lasts, and most guesses are not worth that.
		const effortForGuesses = 600_000
		query.Effort = min(query.Effort, effortForGuesses)
	}
	byState := p.scalar && query.Goal.IsScalar() && len(assumed) == len(candidates)
	if byState {
		query.Wanted = t.Next
	} else {
		query.Wanted = lists.Map(breaches, b.Not)
	}
	answer, err := p.ask(ctx, proving, query)
	if err != nil || answer.Status == smt.Unsat {
		return candidates, err
	}
	if answer.Status == smt.Sat {
		isBroken := func(c *term.Term) bool {
			at := slices.Index(affected, c)
			return at >= 0 && !answer.Values[at].Bool()
		}
		if byState {
			p.eval.SetAll(p.system.Vars, answer.Values)
			isBroken = p.isRefuted
		}
		if kept := slices.DeleteFunc(slices.Clone(candidates), isBroken); len(kept) < len(candidates) {
			return kept, nil
		}
	}
	// Nothing came back to tell the candidates apart, so ask about each.
	kept := slices.Clone(candidates)
	query.Wanted = nil
	for i, breach := range breaches {
		query.Goal = b.And(t.Possible, breach)
		if answer, err = p.ask(ctx, proving, query); err != nil {
			return nil, err
		}
		if answer.Status != smt.Unsat {
			kept = slices.DeleteFunc(kept, func(c *term.Term) bool { return c == affected[i] })
		}
	}
	return kept, nil
}
