package safety

import (
	"context"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// pursue looks for g far beyond any unrolling, by making one move over and over
// from the nearest states. That is how a counter reaches a distant limit.
func (p *Prover) pursue(ctx context.Context, g *Goal) error {
	const starts, inputsPerStep = 12, 3
	p.ensureSamples()
	for _, start := range p.samples.nodes[:min(starts, len(p.samples.nodes))] {
		for step, m := range p.samples.movers {
			for _, inputs := range m.inputs[:min(inputsPerStep, len(m.inputs))] {
				p.repeat(g, start, Move{step, inputs})
			}
		}
		if err := expired(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (p *Prover) repeat(g *Goal, at *node, move Move) {
	const largestState, triedInputs = 2048, 4
	formula, candidates := p.formula(g), p.inputsToTry(g)
	for range 4 * p.limits.Depth * p.limits.Depth {
		next := p.samples.follow(at, move)
		if next == nil || g.at != nil && next.depth >= g.at.depth || g.doubted > mostDoubted ||
			ir.State(next.state).Equal(at.state) || !p.scalar && len(appendValues(nil, next.state)) > largestState {
			return
		}
		at = next
		p.eval.SetAll(p.system.Vars, at.state)
		for _, inputs := range candidates[:min(triedInputs, len(candidates))] {
			if p.eval.SetAll(p.inputsOf(g), inputs); p.eval.Holds(formula) && p.reach(g, at, inputs) {
				return
			}
		}
	}
}
