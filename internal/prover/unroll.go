package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// unrolling is the runs from the start written out, with what the checker needs to write out the same.
type unrolling struct {
	*system.Unrolling
	opened []bool  // by step: it may be possible by now, so no later frame asks
	barred [][]int // by frame: the steps left out
}

// extendSparingly leaves out of each early frame the steps that cannot be taken so
// soon, since on collections every step that is written out adds to all later frames.
func (p *Prover) extendSparingly(ctx context.Context, u *unrolling, frames int) error {
	const earlyFrames = 8
	for k := len(u.Frames); k < min(frames, earlyFrames) && !p.scalar; k++ {
		for _, n := range p.samples.nodes {
			if n.parent != nil && n.depth <= k+1 {
				u.opened[n.move.Step] = true
			}
		}
		var barred []int
		for i, step := range p.system.Steps {
			if u.opened[i] || slices.Equal(step.Next, p.system.Vars) {
				continue
			}
			possible, _ := u.Reaching(step.Inputs, p.b.And(step.Domain, step.Enabled), 0, k)
			answer, err := p.ask(ctx, searching, smt.Query{Given: u.Links, Goal: possible, Effort: p.limits.Effort / 8})
			if err != nil {
				return err
			}
			if u.opened[i] = answer.Status != smt.Unsat; !u.opened[i] {
				barred = append(barred, i)
			}
		}
		u.barred = append(u.barred, barred)
		u.Extend(barred)
	}
	return nil
}

func (p *Prover) runsFromInit() *unrolling {
	if p.fromInit == nil {
		p.fromInit = &unrolling{Unrolling: system.Unroll(p.b, p.system), opened: make([]bool, len(p.system.Steps))}
	}
	return p.fromInit
}

// search looks for g in the layers from those cleared up to depth. It clears them,
// finds a nearer run, or notes an obstacle.
func (p *Prover) search(ctx context.Context, g *goal, depth int) error {
	u := p.runsFromInit()
	if err := p.extendSparingly(ctx, u, depth); err != nil {
		return err
	}
	formula, inputs := u.Reaching(p.inputsOf(g), p.formula(g), g.cleared, depth)
	wanted := inputs
	for _, f := range u.Frames[:depth] {
		wanted = slices.Concat(wanted, f.Picks, slices.Concat(f.Inputs...))
	}
	answer, err := p.ask(ctx, searching, smt.Query{Given: u.Links[:depth], Goal: formula, Wanted: wanted})
	switch {
	case err != nil:
		return err
	case answer.Status == smt.Unsat:
		g.cleared, g.unrolled = depth+1, true
	case answer.Status == smt.Unknown:
		g.obstacle = &Obstacle{Failure: answer.Failure}
	case p.adopt(g, u.Frames[:depth], answer.Values):
	case depth > g.cleared:
		return p.search(ctx, g, g.cleared) // the nearer layers may still be clear
	default:
		g.obstacle = &Obstacle{Unknown: term.ReasonIn(append([]*term.Term{g.bad}, p.system.Terms()...)...)}
	}
	return nil
}

// adopt evaluates the run in a model, and keeps it if it really reaches g.
func (p *Prover) adopt(g *goal, frames []system.Frame, values []ir.Value) bool {
	take := func(n int) []ir.Value {
		taken := values[:n:n]
		values = values[n:]
		return taken
	}
	at, inputs := p.samples.start, take(len(p.inputsOf(g)))
	for _, f := range frames {
		picked := slices.IndexFunc(take(len(f.Picks)), ir.Value.Bool)
		for step := range f.Inputs {
			if given := take(len(f.Inputs[step])); step == picked && at != nil {
				at = p.samples.follow(at, system.Move{Step: step, Inputs: given})
			}
		}
	}
	return p.keepRun(g, at, inputs)
}
