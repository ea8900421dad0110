package prover

import (
	"context"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Where a few inputs lead to every successor there is, breadth-first search over
// them finds exactly the reachable states, layer by layer. A goal is then decided,
// and its depth found, by evaluation and at most a small query, with no unrolling.

const (
	mostInputs   = 40   // for one step
	layerStates  = 4096 // the size of the search
	listedStates = 1024 // the most that one query lists
)

// completeLayers tries once to find inputs that lead to every successor.
func (p *Prover) completeLayers(ctx context.Context) error {
	if p.layered || !p.scalar || !p.isDeterministic() {
		return nil
	}
	if err := p.strengthen(ctx, guessed); err != nil {
		return err
	}
	enough := make([][][]ir.Value, len(p.system.Steps))
	for step := range enough {
		outcome, tried := p.partition.enough[p.origins[step]]
		if !tried {
			var err error
			if outcome.inputs, outcome.found, err = p.enoughInputs(ctx, step); err != nil {
				return err
			}
			p.partition.enough[p.origins[step]] = outcome
		}
		if enough[step] = outcome.inputs; !outcome.found {
			p.layered = true
			return nil
		}
	}
	for step, inputs := range enough {
		p.samples.movers[step].inputs, p.samples.movers[step].useful = inputs, make([]bool, len(inputs))
	}
	p.samples.explore(layerStates)
	p.layered, p.exact = true, true
	return nil
}

// isDeterministic reports whether a run is fixed by its moves.
func (p *Prover) isDeterministic() bool {
	for _, step := range p.system.Steps {
		for _, leaf := range term.Leaves(append([]*term.Term{step.Domain, step.Enabled, step.Assumed}, step.Next...)...) {
			if p.isForeign(leaf) && !slices.Contains(step.Inputs, leaf) {
				return false
			}
		}
	}
	return len(term.Leaves(p.system.Init...)) == 0
}

// enoughInputs grows a list of inputs until the solver confirms that, in every
// reachable state, one of them does whatever any input does.
func (p *Prover) enoughInputs(ctx context.Context, index int) (enough [][]ir.Value, found bool, err error) {
	b, step, m := p.b, p.system.Steps[index], p.samples.movers[index]
	if len(step.Inputs) == 0 {
		return m.inputs, true, nil
	}
	if p.branchesWidely(index) {
		return nil, false, nil
	}
	possible := b.And(step.Domain, step.Enabled, step.Assumed)
	missed := []*term.Term{possible, b.Not(b.AllEq(step.Next, p.system.Vars))}
	add := func(inputs []ir.Value) {
		with := b.Substitute(step.Inputs, p.constantsFor(step.Inputs, inputs))
		enough, missed = append(enough, inputs), append(missed, b.Not(b.And(with.In(possible), b.AllEq(with.InAll(step.Next), step.Next))))
	}
	for n, inputs := range m.inputs {
		if m.useful[n] {
			add(inputs)
		}
	}
	for len(enough) <= mostInputs {
		answer, err := p.inputsFor(ctx, step.Inputs, b.And(missed...))
		if err != nil || answer.Status != smt.Sat {
			return enough, answer.Status == smt.Unsat, err
		}
		add(answer.Values)
	}
	return nil, false, nil
}

// branchesWidely spares the solver a step that plainly has too many successors.
func (p *Prover) branchesWidely(index int) bool {
	const states, largest = 4, 3 * mostInputs
	step, nodes := p.system.Steps[index], p.samples.nodes
	for n := 0; n < len(nodes); n += 1 + len(nodes)/states {
		successors := map[string]bool{}
		for _, plain := range p.samples.movers[index].inputs[:min(1, len(p.samples.movers[index].inputs))] {
			for i, input := range step.Inputs {
				for value := int64(-largest); value <= largest && input.Sort == term.Int; value++ {
					inputs := slices.Clone(plain)
					inputs[i] = ir.IntValue(value)
					if next := p.samples.follow(nodes[n], Move{index, inputs}); next != nil {
						successors[string(appendValues(nil, next.state))] = true
					}
				}
			}
		}
		if len(successors) > mostInputs {
			return true
		}
	}
	return false
}

// inputsFor asks for inputs that satisfy a scalar formula. Inputs of other sorts cannot matter to it, and come back as zero.
func (p *Prover) inputsFor(ctx context.Context, inputs []*term.Term, formula *term.Term) (smt.Answer, error) {
	wanted := slices.DeleteFunc(slices.Clone(inputs), func(input *term.Term) bool { return !input.IsScalar() })
	answer, err := p.ask(ctx, proving, smt.Query{Given: p.known, Goal: formula, Wanted: wanted})
	for i, input := range inputs {
		if answer.Status == smt.Sat && !input.IsScalar() {
			answer.Values = slices.Insert(answer.Values, i, input.Sort.Zero())
		}
	}
	return answer, err
}

// layer decides a goal by the complete layers, as far as they go.
func (p *Prover) layer(ctx context.Context, g *Goal) error {
	if err := p.completeLayers(ctx); err != nil {
		return err
	}
	return p.clearLayers(ctx, g, func() int {
		if g.at != nil {
			return g.at.depth - 1
		}
		return math.MaxInt32
	})
}

func (p *Prover) clearLayers(ctx context.Context, g *Goal, horizon func() int) error {
	if !p.exact || !g.bad.IsScalar() || g.bad.HasUnknown() {
		return nil
	}
	// A distant run is known or promised: more layers are far cheaper than unrolling that far.
	for states := len(p.samples.nodes); p.limits.Depth < horizon() && horizon() < math.MaxInt32 &&
		p.samples.complete < horizon() && states < p.limits.States && expired(ctx) == nil; states = len(p.samples.nodes) {
		p.samples.explore(4 * states)
	}
	for !g.safe && g.cleared <= min(horizon(), p.samples.complete) {
		last := min(horizon(), p.samples.complete)
		if !g.reads {
			p.tryOnSamples(g, p.inputsToTry(g), math.MaxInt)
		} else {
			nodes := p.samples.view(g.support)
			first, _ := slices.BinarySearchFunc(nodes, g.cleared, func(n *node, depth int) int { return n.depth - depth })
			if nodes = nodes[first:]; len(nodes) > listedStates {
				last = min(last, max(g.cleared, nodes[listedStates].depth-1))
			}
			end, _ := slices.BinarySearchFunc(nodes, last+1, func(n *node, depth int) int { return n.depth - depth })
			answer, err := p.inputsFor(ctx, p.inputsOf(g), p.b.And(p.oneOf(nodes[:end], g.support), p.formula(g)))
			if err != nil || answer.Status == smt.Unknown {
				return err
			}
			if answer.Status == smt.Sat {
				p.tryOnSamples(g, [][]ir.Value{answer.Values}, math.MaxInt)
				if g.at == nil || g.at.depth > last || g.step == noStep {
					return nil // the evaluator does not bear the solver out
				}
				p.samples.promote(g.step, answer.Values)
				continue
			}
		}
		if g.at != nil {
			last = min(last, g.at.depth-1)
		}
		g.cleared = max(g.cleared, last+1)
		g.safe, g.byList = last == math.MaxInt32, last == math.MaxInt32
	}
	return nil
}

// oneOf says that some variables have the values that they have in one of the nodes.
// It is a decision tree, so a solver need not try the nodes one by one.
func (p *Prover) oneOf(nodes []*node, support []int) *term.Term {
	b := p.b
	if len(nodes) == 0 || len(support) == 0 {
		return b.Bool(len(nodes) > 0)
	}
	i := support[0]
	variable := p.system.Vars[i]
	sorted := slices.Clone(nodes)
	slices.SortFunc(sorted, func(x, y *node) int { return ir.Compare(x.state[i], y.state[i]) })
	var cases []*term.Term
	for len(sorted) > 0 {
		// Neighbouring integers under which the rest is the same make one interval.
		low := sorted[0].state[i]
		high, rest := low, (*term.Term)(nil)
		for len(sorted) > 0 {
			value := sorted[0].state[i]
			end := slices.IndexFunc(sorted, func(n *node) bool { return !n.state[i].Equal(value) })
			if end < 0 {
				end = len(sorted)
			}
			if rest != nil && (variable.Sort != term.Int || !value.Equal(high.Add(ir.IntValue(1)))) {
				break
			}
			under := p.oneOf(sorted[:end], support[1:])
			if rest != nil && under != rest {
				break
			}
			high, rest, sorted = value, under, sorted[end:]
		}
		if low.Equal(high) {
			cases = append(cases, b.And(b.Eq(variable, b.Const(variable.Sort, low)), rest))
		} else {
			cases = append(cases, b.And(b.Not(b.Outside(variable, low, high)), rest))
		}
	}
	return b.Or(cases...)
}
