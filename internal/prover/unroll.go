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
	steps   []system.Step
	settled [][]*term.Term // by step: the literals that it has been simplified by
	opened  []bool         // by step: it may be possible by now, so no later frame asks
	barred  [][]int        // by frame: the steps left out
}

func (p *Prover) unroll(of system.System) *unrolling {
	return &unrolling{Unrolling: system.Unroll(p.b, of), steps: of.Steps, opened: make([]bool, len(of.Steps))}
}

// extendSparingly leaves out of each early frame the steps that cannot be taken so
// soon, since on collections every step that is written out adds to all later frames.
func (p *Prover) extendSparingly(ctx context.Context, u *unrolling, frames int) error {
	const earlyFrames = 8
	for k := len(u.Frames); k < min(frames, earlyFrames); k++ {
		for _, n := range p.samples.nodes {
			if n.parent != nil && n.depth <= k+1 {
				u.opened[n.move.Step] = true
			}
		}
		var barred []int
		for i, step := range u.steps {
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
	if p.bmc.fromInit == nil {
		p.bmc.fromInit = p.unroll(p.system)
	}
	return p.bmc.fromInit
}

// runsTo gives the unrolling for a search to some depth. On collections, a deep one is worth preparing.
func (p *Prover) runsTo(ctx context.Context, depth int) (u *unrolling, err error) {
	if u = p.runsFromInit(); p.scalar {
		return u, nil
	}
	if depth > shallowDepth+1 && p.bmc.deep == nil {
		simpler, settled := p.system, make([][]*term.Term, len(u.steps))
		simpler.Steps = slices.Clone(simpler.Steps)
		for i, step := range u.steps {
			if slices.Equal(step.Next, p.system.Vars) {
				continue
			}
			if settled[i], err = p.settledLiterals(ctx, step); err != nil {
				return nil, err
			}
			simpler.Steps[i] = step.Assuming(p.b, settled[i])
		}
		p.bmc.deep = p.unroll(simpler)
		p.bmc.deep.settled = settled
	}
	if p.bmc.deep != nil {
		u = p.bmc.deep
	}
	return u, p.extendSparingly(ctx, u, depth)
}

// search looks for g in the layers from those cleared up to depth. It clears them,
// finds a nearer run, or notes an obstacle.
func (p *Prover) search(ctx context.Context, g *goal, depth int) error {
	u, err := p.runsTo(ctx, depth)
	formula := p.formula(g)
	if err == nil && u == p.bmc.deep {
		err = p.simplify(ctx, g)
		formula = g.simplified
	}
	if err != nil {
		return err
	}
	formula, inputs := u.Reaching(p.inputsOf(g), formula, g.cleared, depth)
	wanted := inputs
	for _, f := range u.Frames[:depth] {
		wanted = slices.Concat(wanted, f.Picks, slices.Concat(f.Inputs...))
	}
	answer, err := p.ask(ctx, searching, smt.Query{Given: u.Links[:depth], Goal: formula, Wanted: wanted})
	switch {
	case err != nil:
		return err
	case answer.Status == smt.Unsat:
		g.cleared, g.unrolled = depth+1, u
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
	if at == nil || !p.tryAt(g, at, inputs) {
		return false
	}
	if g.step != system.NoStep {
		p.samples.promote(g.step, inputs)
	}
	p.samples.learn(at)
	return true
}
