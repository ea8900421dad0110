package prover

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// shrink looks for a shorter run to g than a long one that is known: a walk creeps
// toward a limit that larger amounts reach sooner. It leaves out moves of one kind
// and has the solver choose new inputs for the rest, which is far easier than
// choosing the steps too. If the search for the shortest run then gives out, the depth is still close.
func (p *Prover) shrink(ctx context.Context, g *goal) error {
	const shortEnough, longest = 10, 200
	if g.at == nil || g.at.depth <= shortEnough || g.at.depth > longest || g.shrunk || g.listed != nil {
		return nil
	}
	g.shrunk = true
	for before := longest + 1; g.at.depth < before; {
		before = g.at.depth
		for step := range p.system.Steps {
			// Short orders are the cheap ones to try, so begin with few moves kept.
			for kept := 0; ; kept += 1 + kept/16 {
				run := g.at.run()
				first := keepingFirst(run, step, kept)
				if len(first) == len(run) {
					break
				}
				slices.Reverse(run)
				last := keepingFirst(run, step, kept)
				slices.Reverse(last)
				for _, steps := range slices.CompactFunc([][]int{first, last}, slices.Equal) {
					if err := p.tryOrder(ctx, g, steps); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// keepingFirst lists the steps of a run with only the first few of its moves of one step.
func keepingFirst(run []system.Move, step, count int) (steps []int) {
	for _, move := range run {
		if move.Step == step {
			count--
		}
		if move.Step != step || count >= 0 {
			steps = append(steps, move.Step)
		}
	}
	return steps
}

// tryOrder asks for inputs with which the given steps, in that order, lead to g.
func (p *Prover) tryOrder(ctx context.Context, g *goal, steps []int) error {
	u := p.runsFromInit()
	state := u.States[0]
	var conditions, wanted []*term.Term
	for n, index := range steps {
		step := p.system.Steps[index]
		placed := u.Place(state, fmt.Sprint("@order", n), step.Inputs, append([]*term.Term{step.Domain, step.Enabled}, step.Next...)...)
		conditions, wanted = append(conditions, placed.In(step.Domain), placed.In(step.Enabled)), append(wanted, placed.InAll(step.Inputs)...)
		state = placed.InAll(step.Next)
	}
	last := u.Place(state, "@goal", p.inputsOf(g), p.formula(g))
	answer, err := p.ask(ctx, searching, smt.Query{
		Goal: p.b.And(append(conditions, last.In(p.formula(g)))...), Wanted: append(wanted, last.InAll(p.inputsOf(g))...), Effort: p.limits.Effort / 16,
	})
	at, values := p.samples.start, answer.Values
	for _, index := range steps {
		if count := len(p.system.Steps[index].Inputs); at != nil && answer.Status == smt.Sat {
			at, values = p.samples.follow(at, system.Move{Step: index, Inputs: values[:count:count]}), values[count:]
		}
	}
	if answer.Status != smt.Sat || at == nil {
		return err
	}
	p.tryAt(g, at, values)
	return nil
}

// trim drops the moves that a walk to a goal did not need: whole kinds of them, then single ones.
func (p *Prover) trim(g *goal) {
	const longest = 200
	if g.at == nil || g.at.depth <= shallowDepth || g.at.depth > longest {
		return
	}
	for step := range p.system.Steps {
		p.tryWithout(g, func(_ int, move system.Move) bool { return move.Step == step })
	}
	for i := g.at.depth - 1; i >= 0; i-- {
		p.tryWithout(g, func(n int, _ system.Move) bool { return n == i })
	}
}

// tryWithout replays the run to a goal without some moves, and without those that they made possible.
func (p *Prover) tryWithout(g *goal, dropped func(n int, move system.Move) bool) {
	at := p.samples.start
	for n, move := range g.at.run() {
		if to := p.samples.follow(at, move); to != nil && !dropped(n, move) {
			at = to
		}
	}
	if at.depth < g.at.depth {
		p.tryAt(g, at, g.inputs)
	}
}
