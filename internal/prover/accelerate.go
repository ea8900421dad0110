package prover

import (
	"context"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
)

// accelerate looks for g far beyond any unrolling, by doing one thing over and over:
// a single move, or a run that changed a variable which g reads. That is how a
// counter reaches a distant limit.
func (p *Prover) accelerate(ctx context.Context, g *goal) error {
	const starts, inputsPerStep, runsPerVariable = 12, 3, 2
	p.ensureSamples()
	for _, variable := range g.support {
		nodes := p.samples.view([]int{variable})
		for _, n := range nodes[min(1, len(nodes)):min(1+runsPerVariable, len(nodes))] {
			p.repeat(ctx, g, p.samples.start, n.run())
		}
	}
	for _, start := range p.samples.nodes[:min(starts, len(p.samples.nodes))] {
		for step, m := range p.samples.movers {
			for _, inputs := range m.inputs[:min(inputsPerStep, len(m.inputs))] {
				p.repeat(ctx, g, start, []system.Move{{Step: step, Inputs: inputs}})
			}
		}
	}
	return expired(ctx)
}

// repeat goes round and round the moves, leaving out those that are impossible or change nothing.
func (p *Prover) repeat(ctx context.Context, g *goal, at *node, moves []system.Move) {
	const largestState, triedInputs = 2048, 4
	formula, candidates := p.formula(g), p.inputsToTry(g)
	for n, idle := 0, 0; n < 4*p.limits.Depth*p.limits.Depth && idle < len(moves) && ctx.Err() == nil; n++ {
		next := p.samples.follow(at, moves[n%len(moves)])
		if next == nil || ir.State(next.state).Equal(at.state) {
			idle++
			continue
		}
		if g.at != nil && next.depth >= g.at.depth || g.doubted > mostDoubted || !p.scalar && len(ir.State(next.state).AppendKey(nil)) > largestState {
			return
		}
		at, idle = next, 0
		p.eval.SetAll(p.system.Vars, at.state)
		for _, inputs := range candidates[:min(triedInputs, len(candidates))] {
			if p.eval.SetAll(p.inputsOf(g), inputs); p.eval.Holds(formula) && p.reach(g, at, inputs) {
				return
			}
		}
	}
}
