package prover

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// unrolling is a run of the system written out frame by frame. A run may rest
// before its last frame, so one query covers several lengths.
type unrolling struct {
	name   string
	steps  []Step
	states [][]*term.Term // one more than frames
	frames []frame
	links  []*term.Term // beside frames: the move from each state to the next is possible

	opened   []bool       // by step: it may be possible by now, so no later frame asks
	barred   []bool       // by step: it is impossible in the frame to be added next
	barrings []Obligation // why
}

type frame struct {
	picks  []*term.Term   // by step; the first that holds is taken
	inputs [][]*term.Term // by step
	copies []*term.Substitution
	moves  *term.Term
}

// placed copies terms to a state of an unrolling, with inputs and unknowns of their own.
func (p *Prover) placed(state []*term.Term, suffix string, inputs []*term.Term, terms ...*term.Term) *term.Substitution {
	from, to := slices.Clone(p.system.Vars), slices.Clone(state)
	for _, leaf := range term.Leaves(slices.Concat(inputs, terms)...) {
		if slices.Contains(p.system.Vars, leaf) {
			continue
		}
		name := fmt.Sprint(leaf.Name, "#", leaf.Index, suffix)
		if at := slices.Index(inputs, leaf); at >= 0 && !p.scalar {
			// Only one step is taken, so steps can share inputs, and collections then have fewer possible keys.
			others := slices.DeleteFunc(slices.Clone(inputs[:at]), func(input *term.Term) bool { return input.Sort != leaf.Sort })
			name = fmt.Sprint("input ", len(others), suffix)
		}
		from, to = append(from, leaf), append(to, p.b.Var(name, leaf.Sort))
	}
	return p.b.Substitute(from, to)
}

// extend adds frames until there are so many.
func (p *Prover) extend(u *unrolling, frames int) {
	b := p.b
	for k := len(u.frames); k < frames; k++ {
		state, suffix := u.states[k], fmt.Sprint("@", u.name, k)
		steps := len(u.steps)
		f := frame{picks: make([]*term.Term, steps), inputs: make([][]*term.Term, steps), copies: make([]*term.Substitution, steps)}
		next := slices.Clone(state)
		var link, earlier []*term.Term
		for i, step := range u.steps {
			f.copies[i] = p.placed(state, suffix, step.Inputs, append([]*term.Term{step.Enabled, step.Assumed}, step.Next...)...)
			f.inputs[i], f.picks[i] = f.copies[i].InAll(step.Inputs), b.False
			possible := f.copies[i].In(b.And(step.Domain, step.Enabled))
			if possible.IsFalse() || u.barred != nil && u.barred[i] || slices.Equal(step.Next, p.system.Vars) {
				continue
			}
			f.picks[i] = b.Var(fmt.Sprint("pick", i, suffix), term.Bool)
			link = append(link, b.Implies(f.picks[i], b.And(possible, b.Not(b.Or(earlier...)))))
			earlier = []*term.Term{b.Or(append(earlier, f.picks[i])...)}
			for v, value := range step.Next {
				if value != p.system.Vars[v] {
					next[v] = b.Ite(f.picks[i], f.copies[i].In(value), next[v])
				}
			}
		}
		if f.moves = b.Or(earlier...); k > 0 {
			link = append(link, b.Implies(f.moves, u.frames[k-1].moves))
		}
		for v, value := range next {
			if p.scalar && len(value.Args) > 0 {
				next[v] = b.Var(p.system.Vars[v].Name+suffix, value.Sort)
				link = append(link, b.Eq(next[v], value))
			}
		}
		u.frames, u.states, u.links = append(u.frames, f), append(u.states, next), append(u.links, b.And(link...))
		u.barred = nil
	}
}

// extendSparingly leaves out of each early frame the steps that cannot be taken so
// soon, since on collections every step that is written out adds to all later frames.
func (p *Prover) extendSparingly(ctx context.Context, u *unrolling, frames int) error {
	const earlyFrames = 8
	if u.opened == nil {
		u.opened = make([]bool, len(u.steps))
	}
	for k := len(u.frames); k < min(frames, earlyFrames); k++ {
		for _, n := range p.samples.nodes {
			if n.parent != nil && n.depth <= k+1 {
				u.opened[n.move.Step] = true
			}
		}
		barred := make([]bool, len(u.steps))
		for i, step := range u.steps {
			if u.opened[i] || slices.Equal(step.Next, p.system.Vars) {
				continue
			}
			possible := p.placed(u.states[k], "@goal", step.Inputs, step.Enabled).In(p.b.And(step.Domain, step.Enabled))
			answer, err := p.ask(ctx, searching, smt.Query{Given: u.links, Goal: possible, Effort: p.limits.Effort / 8})
			if err != nil {
				return err
			}
			if barred[i], u.opened[i] = answer.Status == smt.Unsat, answer.Status != smt.Unsat; barred[i] {
				u.barrings = append(u.barrings, obligation(fmt.Sprint("too-soon-step", i+1, "-frame", k), u.links, possible))
			}
		}
		u.barred = barred
		p.extend(u, k+1)
	}
	return nil
}

// reaching says that a run of the unrolling makes at least some moves and reaches g
// after at most depth. It also gives the goal's inputs.
func (p *Prover) reaching(u *unrolling, g *Goal, atLeast, depth int) (formula *term.Term, inputs []*term.Term) {
	p.extend(u, depth)
	last := p.placed(u.states[depth], "@goal", p.inputsOf(g), g.bad)
	if formula = p.formula(g); u == p.deep {
		formula = g.essence
	}
	formula = last.In(formula)
	if atLeast > 0 {
		formula = p.b.And(formula, u.frames[atLeast-1].moves)
	}
	return formula, last.InAll(p.inputsOf(g))
}

func (p *Prover) runsFromInit() *unrolling {
	if p.fromInit == nil {
		start := p.placed(p.system.Vars, "@init", nil, p.system.Init...).InAll(p.system.Init)
		p.fromInit = &unrolling{steps: p.system.Steps, states: [][]*term.Term{start}}
	}
	return p.fromInit
}

// runsTo gives the unrolling for a search to some depth. On collections, a deep one is worth preparing.
func (p *Prover) runsTo(ctx context.Context, depth int) (*unrolling, error) {
	u := p.runsFromInit()
	if p.scalar {
		return u, nil
	}
	if depth > shallowDepth+1 && p.deep == nil {
		steps := make([]Step, len(u.steps))
		for i, step := range u.steps {
			var err error
			if steps[i], err = p.specialise(ctx, step); err != nil {
				return nil, err
			}
		}
		p.deep = &unrolling{steps: steps, states: u.states[:1:1]}
	}
	if p.deep != nil {
		u = p.deep
	}
	return u, p.extendSparingly(ctx, u, depth)
}

// search looks for g in the layers from those cleared up to depth. It clears them,
// finds a nearer run, or notes an obstacle.
func (p *Prover) search(ctx context.Context, g *Goal, depth int) error {
	u, err := p.runsTo(ctx, depth)
	if err == nil && u == p.deep {
		err = p.distil(ctx, g)
	}
	if err != nil {
		return err
	}
	formula, inputs := p.reaching(u, g, g.cleared, depth)
	wanted := inputs
	for _, f := range u.frames[:depth] {
		wanted = slices.Concat(wanted, f.picks, slices.Concat(f.inputs...))
	}
	answer, err := p.ask(ctx, searching, smt.Query{Given: u.links[:depth], Goal: formula, Wanted: wanted})
	switch {
	case err != nil:
		return err
	case answer.Status == smt.Unsat:
		g.cleared = depth + 1
	case answer.Status == smt.Unknown:
		g.obstacle = &Obstacle{Failure: answer.Failure}
	case p.adopt(g, u.frames[:depth], answer.Values):
	case depth > g.cleared:
		return p.search(ctx, g, g.cleared) // the nearer layers may still be clear
	default:
		g.obstacle = &Obstacle{Unknown: term.ReasonIn(append([]*term.Term{g.bad}, p.system.terms()...)...)}
	}
	return nil
}

// adopt evaluates the run in a model, and keeps it if it really reaches g.
func (p *Prover) adopt(g *Goal, frames []frame, values []ir.Value) bool {
	take := func(n int) []ir.Value {
		taken := values[:n:n]
		values = values[n:]
		return taken
	}
	at, inputs := p.samples.start, take(len(p.inputsOf(g)))
	for _, f := range frames {
		picked := slices.IndexFunc(take(len(f.picks)), ir.Value.Bool)
		for step := range f.inputs {
			if given := take(len(f.inputs[step])); step == picked && at != nil {
				at = p.samples.follow(at, Move{step, given})
			}
		}
	}
	if at == nil || !p.tryAt(g, at, inputs) {
		return false
	}
	if g.step != noStep {
		p.samples.promote(g.step, inputs)
	}
	p.samples.learn(at)
	return true
}
