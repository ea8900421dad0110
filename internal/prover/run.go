package prover

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// mostDoubted is how many runs to a goal may prove to rest on unknowns before samples are given up on.
const mostDoubted = 16

// reach notes that g holds at a node for some inputs, unless that depends on what unknowns were supposed to be.
func (p *Prover) reach(g *goal, at *node, inputs []ir.Value) bool {
	if (p.samples.supposed || g.bad.HasUnknown()) && !p.isCertain(g, g.runThrough(at, inputs)) {
		g.doubted++
		return false
	}
	if g.at == nil || at.depth < g.at.depth {
		g.at, g.inputs = at, inputs
	}
	return true
}

// tryAt evaluates g at a node for some inputs, and notes the run if it reaches g.
func (p *Prover) tryAt(g *goal, at *node, inputs []ir.Value) bool {
	p.eval.SetAll(p.system.Vars, at.state)
	p.eval.SetAll(p.inputsOf(g), inputs)
	return p.eval.Holds(p.formula(g)) && p.reach(g, at, inputs)
}

// keepRun is tryAt for a run that took work to find, which then joins the samples. The node may be nil.
func (p *Prover) keepRun(g *goal, at *node, inputs []ir.Value) bool {
	if at == nil || !p.tryAt(g, at, inputs) {
		return false
	}
	if g.step != system.NoStep {
		p.samples.promote(g.step, inputs)
	}
	p.samples.learn(at)
	return true
}

// isCertain follows a run in terms, so that unknowns stay unknown and matter only where they are read.
func (p *Prover) isCertain(g *goal, run []system.Move) bool {
	strict, state := term.NewEvaluator(), p.system.Init
	for _, leaf := range term.Leaves(state...) {
		if leaf.Op == term.OpVar {
			state = p.b.Substitute([]*term.Term{leaf}, []*term.Term{p.b.Zero(leaf.Sort)}).InAll(state)
		}
	}
	for n, move := range run {
		step := p.system.Steps[move.Step]
		s := p.b.Substitute(slices.Concat(p.system.Vars, step.Inputs), slices.Concat(state, p.b.Consts(step.Inputs, move.Inputs)))
		if n == len(run)-g.asked.LastMove() {
			return strict.Holds(s.In(p.formula(g)))
		}
		if !strict.Holds(s.In(step.Enabled)) {
			return false
		}
		state = slices.Clone(step.Next)
		for i, next := range state {
			// Each pass through a step has unknowns of its own, which must not cancel out.
			for _, leaf := range term.Leaves(next) {
				if leaf.Op == term.OpUnknown {
					next = p.b.Replace(next, leaf, p.b.Unknown(leaf.Sort, leaf.Name))
				}
			}
			state[i] = s.In(next)
		}
	}
	return strict.Holds(p.b.Substitute(p.system.Vars, state).In(g.bad))
}

// Run is the shortest known run to a goal that has been reached.
func (p *Prover) Run(asked system.Goal) []system.Move {
	g := p.goalFor(asked)
	run := g.runThrough(g.at, g.inputs)
	for i := range run {
		run[i].Step = g.prover.origins[run[i].Step]
	}
	return run
}

func (g *goal) runThrough(at *node, inputs []ir.Value) []system.Move {
	if g.step == system.NoStep {
		return at.run()
	}
	return append(at.run(), system.Move{Step: g.step, Inputs: inputs})
}

func (n *node) run() []system.Move {
	run := make([]system.Move, n.depth, n.depth+1)
	for ; n.parent != nil; n = n.parent {
		run[n.depth-1] = n.move
	}
	return run
}
