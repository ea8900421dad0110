package prover

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// node is a reachable state with a run that leads to it.
type node struct {
	state  []ir.Value
	parent *node
	move   system.Move
	depth  int
}

// samples are states found by running the system on its sample inputs.
type samples struct {
	system   *system.System
	eval     *term.Evaluator
	start    *node // nil where the initial state cannot be evaluated
	supposed bool  // there are unknowns, which the evaluator may take to be zero

	nodes   []*node // nearest first
	walked  bool    // they include walks with inputs taken from the state
	closed  bool    // the sample inputs lead to no others
	seen    map[string]*node
	edition int                // grows whenever nodes is made anew
	views   map[string][]*node // by support: the nearest node for each combination of values

	given  [][][]ir.Value // by step: the sample inputs
	tried  [][][]ir.Value // by step: the inputs that goals are tried on
	movers []mover
	walker *walker
}

// mover is a step prepared for running.
type mover struct {
	ready  []*term.Term // the conditions that read no input
	rest   []*term.Term
	byLast [][]*term.Term // all but those that are ready, by the last input that each reads
	inputs [][]ir.Value   // those that pass the conditions that read no state
	useful []bool         // beside inputs: it has led somewhere new
}

func newSamples(of *system.System, given [][][]ir.Value, eval *term.Evaluator) *samples {
	s := &samples{system: of, given: given, tried: slices.Clone(given), eval: eval, views: map[string][]*node{}}
	stored := slices.Clone(of.Init)
	for _, step := range of.Steps {
		stored = append(stored, step.Next...)
	}
	for _, leaf := range term.Leaves(stored...) {
		eval.Set(leaf, leaf.Sort.Zero())
	}
	s.supposed = term.ReasonIn(of.Terms()...) != ""
	if state, known := eval.EvalAll(of.Init); known {
		s.start = &node{state: state}
		s.nodes = []*node{s.start}
	}
	return s
}

func (s *samples) prepareMovers() {
	for i, step := range s.system.Steps {
		var m mover
		if slices.Equal(step.Next, s.system.Vars) {
			s.movers = append(s.movers, m)
			continue
		}
		var fixed []*term.Term
		m.byLast = make([][]*term.Term, len(step.Inputs))
		for _, cond := range slices.Concat(term.Conjuncts(step.Enabled), term.Conjuncts(step.Domain), term.Conjuncts(step.Assumed)) {
			for last, input := range slices.Backward(step.Inputs) {
				if term.Mentions(cond, input) {
					m.byLast[last] = append(m.byLast[last], cond)
					break
				}
			}
			switch {
			case !term.Mentions(cond, step.Inputs...):
				m.ready = append(m.ready, cond)
			case !term.Mentions(cond, s.system.Vars...):
				fixed = append(fixed, cond)
			default:
				m.rest = append(m.rest, cond)
			}
		}
		for _, inputs := range s.given[i] {
			if s.eval.SetAll(step.Inputs, inputs); s.allHold(fixed) {
				m.inputs, m.useful = append(m.inputs, inputs), append(m.useful, false)
			}
		}
		s.movers = append(s.movers, m)
	}
}

func (s *samples) allHold(conditions []*term.Term) bool { return lists.All(conditions, s.eval.Holds) }

// after makes a move, whose conditions hold, from the state that the evaluator is set to.
func (s *samples) after(from *node, move system.Move) *node {
	state, known := s.eval.EvalAll(s.system.Steps[move.Step].Next)
	if !known {
		return nil
	}
	return &node{state: state, parent: from, move: move, depth: from.depth + 1}
}

// follow makes any move, or gives nil if it is not certainly possible.
func (s *samples) follow(from *node, move system.Move) *node {
	step := s.system.Steps[move.Step]
	s.eval.SetAll(s.system.Vars, from.state)
	s.eval.SetAll(step.Inputs, move.Inputs)
	if !s.eval.Holds(step.Domain) || !s.eval.Holds(step.Enabled) {
		return nil
	}
	return s.after(from, move)
}

// add keeps a node unless its state is known by a run no longer, and gives the one that stands.
func (s *samples) add(n *node) *node {
	var buffer [128]byte
	key := ir.State(n.state).AppendKey(buffer[:0])
	if old := s.seen[string(key)]; old != nil && old.depth <= n.depth {
		return old
	}
	s.seen[string(key)], s.nodes = n, append(s.nodes, n)
	return n
}

// explore makes the first samples: breadth first up to a number of states.
func (s *samples) explore(states int) {
	s.prepareMovers()
	s.edition, s.nodes, s.seen, s.views = 1, nil, map[string]*node{}, map[string][]*node{}
	if s.start != nil {
		s.add(s.start)
	}
	next := 0
	for ; next < len(s.nodes) && len(s.nodes) < states; next++ {
		s.expand(s.nodes[next])
	}
	s.closed = next == len(s.nodes)
}

func (s *samples) expand(from *node) {
	s.eval.SetAll(s.system.Vars, from.state)
	for step := range s.movers {
		m := &s.movers[step]
		if !s.allHold(m.ready) {
			continue
		}
		for n, inputs := range m.inputs {
			if s.eval.SetAll(s.system.Steps[step].Inputs, inputs); !s.allHold(m.rest) {
				continue
			}
			if to := s.after(from, system.Move{Step: step, Inputs: inputs}); to != nil && s.add(to) == to {
				m.useful[n] = true
			}
		}
	}
}

// view lists one nearest node for each combination of values of some variables.
func (s *samples) view(support []int) []*node {
	var name []byte
	for _, i := range support {
		name = binary.AppendUvarint(name, uint64(i))
	}
	nodes, ok := s.views[string(name)]
	if ok {
		return nodes
	}
	seen := map[string]bool{}
	var key []byte
	for _, n := range s.nodes {
		key = key[:0]
		for _, i := range support {
			key = n.state[i].AppendKey(key)
		}
		if !seen[string(key)] {
			seen[string(key)], nodes = true, append(nodes, n)
		}
	}
	s.views[string(name)] = nodes
	return nodes
}

// set gives some variables their values at a node.
func (s *samples) set(n *node, support []int) {
	for _, i := range support {
		s.eval.Set(s.system.Vars[i], n.state[i])
	}
}

// promote makes inputs the first that goals of a step are tried on: what broke one candidate tends to break the next.
func (s *samples) promote(step int, inputs []ir.Value) {
	const mostLearnt = 16
	tried := slices.DeleteFunc(slices.Clone(s.tried[step]), func(old []ir.Value) bool { return sameInputs(old, inputs) })
	s.tried[step] = slices.Insert(tried[:min(len(tried), len(s.given[step])+mostLearnt)], 0, inputs)
}

// tryOnSamples looks for g among the samples, nearest first, for at most so many evaluations.
func (p *Prover) tryOnSamples(g *goal, candidates [][]ir.Value, evaluations int) {
	formula, inputs := p.formula(g), p.inputsOf(g)
	for _, n := range p.samples.view(g.support) {
		if g.at != nil && n.depth >= g.at.depth {
			break
		}
		if evaluations -= len(candidates); evaluations < 0 && n.depth > 0 {
			return
		}
		p.samples.set(n, g.support)
		for _, values := range candidates {
			p.eval.SetAll(inputs, values)
			if p.eval.Holds(formula) && (p.reach(g, n, values) || g.doubted > mostDoubted) {
				return
			}
		}
	}
}

func (p *Prover) inputsToTry(g *goal) [][]ir.Value {
	switch {
	case g.step == system.NoStep:
		return [][]ir.Value{nil}
	case !g.reads:
		return p.samples.tried[g.step][:1]
	default:
		return p.samples.tried[g.step]
	}
}

// tryKnownSamples tries a goal on the samples at hand for about as long as one query takes.
func (p *Prover) tryKnownSamples(_ context.Context, g *goal) error {
	const evaluations = 300
	if !g.triedKnown {
		g.triedKnown = true
		p.tryOnSamples(g, p.inputsToTry(g), evaluations)
	}
	return nil
}

func (p *Prover) ensureSamples() {
	const states = 128
	if p.samples.edition == 0 {
		if p.samples.explore(states); !p.samples.closed {
			p.addWalks(states)
		}
	}
}

func (p *Prover) sample(_ context.Context, g *goal) error {
	const evaluations = 6000
	if p.ensureSamples(); g.sampled != p.samples.edition {
		g.sampled = p.samples.edition
		p.tryOnSamples(g, p.inputsToTry(g), evaluations)
	}
	return nil
}

// learn keeps a state that the solver found, for the goals to come.
func (s *samples) learn(n *node) {
	if s.edition == 0 || s.add(n) != n {
		return
	}
	s.nodes = s.nodes[:len(s.nodes)-1]
	at, _ := slices.BinarySearchFunc(s.nodes, n.depth+1, func(m *node, depth int) int { return m.depth - depth })
	s.nodes = slices.Insert(s.nodes, at, n)
	clear(s.views)
}
