package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// randomWalks looks for the goal on long walks, unless a short search will do.
func randomWalks(ctx context.Context, a attempt) error {
	if !a.reachesFar() {
		return nil
	}
	a.ensureWalks()
	return a.sample(ctx, a.goal)
}

func (p *Prover) needsWalks() bool { return !p.scalar || p.isLarge() }

// ensureWalks adds to the samples, once, where the first ones see too little.
func (p *Prover) ensureWalks() {
	// The larger the system, the more a query costs, and the more moves it is worth to save one.
	const fewest, most, movesPerTerm = 300, 3000, 4
	if p.ensureSamples(); p.needsWalks() && !p.samples.walked && p.samples.start != nil && len(p.system.Steps) > 0 {
		p.samples.walked = true
		size := 0
		term.Walk(func(*term.Term) bool { size++; return true }, p.system.Terms()...)
		p.addWalks(min(max(fewest, movesPerTerm*size), most))
		p.samples.edition++
		clear(p.samples.views)
	}
}

// addWalks adds so many states to the samples, if walks find them.
func (p *Prover) addWalks(states int) {
	s := p.samples
	if s.walker == nil {
		s.walker = newWalker(s, kinds.Infer(p.b, &p.system))
		s.walker.seeksLimits = true
	}
	s.walker.discover(context.Background(), states, func(n *node) { s.add(n) })
	slices.SortStableFunc(s.nodes, func(x, y *node) int { return x.depth - y.depth })
}

// solveLastMove lets the solver choose a goal's inputs at samples of every depth. It finds
// what takes both a long run and just the right last call.
func (p *Prover) solveLastMove(ctx context.Context, g *goal) error {
	const mostStates = 150
	if !g.reads || g.step == system.NoStep || g.bad.HasUnknown() {
		return nil
	}
	nodes := p.samples.view(g.support)
	var cases []*term.Term
	for i := 0; i < len(nodes); i += 1 + len(nodes)/mostStates {
		cases = append(cases, p.b.Substitute(p.system.Vars, p.b.Consts(p.system.Vars, nodes[i].state)).In(p.formula(g)))
	}
	answer, err := p.ask(ctx, searching, smt.Query{Goal: p.b.Or(cases...), Wanted: p.inputsOf(g), Effort: p.limits.Effort / 4})
	if answer.Status == smt.Sat {
		p.tryOnSamples(g, [][]ir.Value{answer.Values}, len(nodes))
		p.trim(g)
	}
	return err
}
