package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover/clauses"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// Quantified invariants are learned from two sorts of state. Samples of small instances must satisfy
// every clause. Counterexamples to induction, which the solver finds, must each be excluded by one: the
// cheapest that the samples allow. A counterexample that no clause can exclude is as good as reachable, so the
// states after it become samples; unless the goal is among those, and then it takes a richer language.

// stage is one language of clauses, and how many samples it takes to keep out the false ones.
type stage struct {
	language clauses.Language
	samples  int
}

var stages = []stage{{clauses.Language{Binders: 2, Cost: 5}, 1500}, {clauses.Language{Binders: 3, Cost: 7}, 6000}, {clauses.Language{Binders: 4, Cost: 8, Nested: true}, 30000}}

// inference is the search for one invariant that excludes some goals.
type inference struct {
	*Prover
	goals   []*goal
	walker  *walker
	reached [][]ir.Value // the states that it has found

	stage, lastStage int
	separator        *clauses.Separator
	workLeft         int // for the separators
	queriesLeft      int

	pool            []*clause // all that have been proposed
	active          []*clause // the invariant so far, which excludes every counterexample
	counterexamples []*counterexample
	induction
}

type clause struct {
	formula     *term.Term
	standing    standing
	learned     bool // and not suggested by a goal or a hint
	unconfirmed bool // the solver could neither prove nor refute that a step keeps it
}

// standing is how a clause fares in the samples of the present stage.
type standing int

const (
	untested standing = iota
	fitting
	refuted
)

// inferClauses tries to prove, at once, all the goals of a decision that are in the same components.
func inferClauses(ctx context.Context, a attempt) error {
	lastStage := len(stages) - 1
	if a.aim.Brief || a.limits.Moves == 0 {
		lastStage = 0
	}
	if a.ensureSamples(); a.goal.inferred > lastStage || a.samples.start == nil {
		return nil
	}
	n := a.goal.inference
	if n == nil || n.lastStage != lastStage {
		n = a.newInference(lastStage)
	}
	proved, err := n.run(ctx)
	if err != nil {
		return err // the goals keep the inference, to go on with
	}
	if proved && len(n.active) > 0 {
		a.learn(certificate.Lemma{Formula: a.b.And(formulasOf(n.active)...)})
	}
	for _, g := range n.goals {
		g.inference, g.inferred, g.safe = nil, lastStage+1, g.safe || proved
	}
	return nil
}

func (a attempt) newInference(lastStage int) *inference {
	const effortPerQuery, fewestQueries, workPerEffort = 30_000, 60, 8
	n := &inference{
		Prover: a.Prover, stage: -1, lastStage: lastStage,
		queriesLeft: fewestQueries + a.limits.Effort/effortPerQuery, workLeft: a.limits.Effort * workPerEffort,
	}
	var formulas []*term.Term
	for _, g := range a.goals {
		if g.prover == a.Prover && !g.safe {
			g.inference, n.goals, formulas = n, append(n.goals, g), append(formulas, g.bad)
			if g.step == system.NoStep {
				n.suggest(a.b.Not(g.bad))
			}
		}
	}
	n.suggest(a.system.Hints...)
	n.walker = newWalker(a.samples, kinds.Infer(a.b, &a.system, formulas...))
	return n
}

// suggest adds the parts of some formulas to the pool.
func (n *inference) suggest(formulas ...*term.Term) {
	for _, formula := range formulas {
		for _, part := range term.Conjuncts(formula) {
			if !n.inPool(part) && !slices.ContainsFunc(term.Leaves(part), n.isForeign) {
				n.pool = append(n.pool, &clause{formula: part})
			}
		}
	}
}

func (n *inference) inPool(formula *term.Term) bool {
	return slices.ContainsFunc(n.pool, func(c *clause) bool { return c.formula == formula })
}

func formulasOf(clauses []*clause) []*term.Term {
	formulas := make([]*term.Term, len(clauses))
	for i, c := range clauses {
		formulas[i] = c.formula
	}
	return formulas
}

func (n *inference) run(ctx context.Context) (proved bool, err error) {
	if err := expired(ctx); err != nil || n.stage < 0 && !n.nextStage() {
		return false, err
	}
	for pruned := 0; n.queriesLeft > 0 && n.excludeAll(ctx); {
		found, err := n.smallCounterexample(ctx)
		if err == nil && found == nil && len(n.pool) > pruned {
			// Proofs cost more than small models, and more for each clause.
			pruned = len(n.pool)
			n.prune(ctx)
			continue
		}
		if err == nil && found == nil {
			var outcome proofOutcome
			if found, outcome, err = n.prove(ctx); outcome != unfinished {
				return outcome == inductive, err
			}
		}
		if err != nil {
			return false, err
		}
		if found != nil {
			n.counterexamples = append(n.counterexamples, found)
		}
	}
	return false, expired(ctx)
}

// nextStage starts afresh with a richer language and more samples. It fails if there is none, or if a sample reaches a goal.
func (n *inference) nextStage() bool {
	const effortPerSampling, mostSamplings = 40_000_000, 6 // with more time, more samples
	if n.stage++; n.stage > n.lastStage {
		return false
	}
	if n.separator == nil {
		for _, sample := range n.samples.nodes {
			n.reached = append(n.reached, sample.state)
		}
	} else {
		n.workLeft -= n.separator.Work()
	}
	n.walker.discover(stages[n.stage].samples*min(1+n.limits.Effort/effortPerSampling, mostSamplings)-len(n.reached), func(at *node) {
		n.reached = append(n.reached, at.state)
		if g, inputs := n.goalAt(at); g != nil {
			n.reach(g, at, inputs)
		}
	})
	if g := nearest(n.goals); g != nil {
		n.trim(g)
		return false
	}
	n.walker.rng.Shuffle(len(n.reached), func(i, j int) { n.reached[i], n.reached[j] = n.reached[j], n.reached[i] })
	n.separator = clauses.New(n.b, n.eval, n.system.Vars, n.walker.kinds, slices.Clone(n.reached), n.nearMisses(), stages[n.stage].language)
	n.pool = slices.DeleteFunc(n.pool, func(c *clause) bool { return c.learned && !c.unconfirmed })
	for _, c := range n.pool {
		c.standing = untested
	}
	n.active = nil
	return true
}

// nearMisses makes a small change to some samples. Those that what is known excludes would tell nothing.
func (n *inference) nearMisses() (misses [][]ir.Value) {
	const wanted, attempts = 200, 1000
	for i := 0; i < attempts && len(misses) < wanted && len(n.system.Vars) > 0; i++ {
		state := n.walker.perturbed(n.reached[n.walker.rng.IntN(len(n.reached))])
		n.eval.SetAll(n.system.Vars, state)
		if !n.walker.seen[string(ir.State(state).AppendKey(nil))] && !slices.ContainsFunc(n.known, n.isRefuted) {
			misses = append(misses, state)
		}
	}
	return misses
}

// goalAt tries each goal at a state, with inputs as a walk would draw them.
func (n *inference) goalAt(at *node) (*goal, []ir.Value) {
	var held *holdings
	for _, g := range n.goals {
		var inputs []ir.Value
		if g.step != system.NoStep {
			if held == nil {
				held = n.walker.holdings(at.state)
			}
			inputs = n.walker.inputs(g.step, n.walker.newInstance(), held)
		}
		n.eval.SetAll(n.system.Vars, at.state)
		if n.eval.SetAll(n.inputsOf(g), inputs); n.eval.Holds(n.formula(g)) {
			return g, inputs
		}
	}
	return nil, nil
}

// excludeAll adds clauses until no known counterexample stands, and reports whether that could be done.
func (n *inference) excludeAll(ctx context.Context) bool {
	for {
		// The latest have withstood the most clauses, so what excludes them is likeliest to be needed.
		at := len(n.counterexamples) - 1
		for at >= 0 && !n.stands(n.counterexamples[at], n.active) {
			at--
		}
		if at < 0 {
			return true
		}
		x := n.counterexamples[at]
		if c := n.clauseAgainst(ctx, x); c != nil {
			n.active = append(slices.Clip(n.active), c)
		} else if expired(ctx) != nil || n.separator.Work() > n.workLeft || (n.stage == 0 && n.lastStage > 0 || !n.supposeReachable(x)) && !n.nextStage() {
			return false
		}
	}
}

// clauseAgainst finds a clause that excludes a counterexample: from the pool the one that excludes most, or else a new one.
func (n *inference) clauseAgainst(ctx context.Context, x *counterexample) *clause {
	var best *clause
	most := 0
	for _, c := range n.pool {
		if c.unconfirmed || c.standing == refuted || n.holdsAt(&x.before, c) {
			continue
		}
		if c.standing == untested {
			if c.standing = refuted; !n.separator.HoldsInSamples(c.formula) {
				continue
			}
			c.standing = fitting
		}
		count := 0
		for _, other := range n.counterexamples {
			if !n.holdsAt(&other.before, c) && n.stands(other, n.active) {
				count++
			}
		}
		if count >= most {
			best, most = c, count
		}
	}
	if best != nil {
		return best
	}
	formula := n.separator.Separate(ctx, x.before.state, n.workLeft, func(formula *term.Term) bool {
		n.eval.SetAll(n.system.Vars, x.before.state)
		return !n.inPool(formula) && n.isRefuted(formula)
	})
	if formula == nil {
		return nil
	}
	n.pool = append(n.pool, &clause{formula: formula, standing: fitting, learned: true})
	return n.pool[len(n.pool)-1]
}

// supposeReachable makes samples of the states that follow a counterexample, unless they show that it leads to a goal.
func (n *inference) supposeReachable(x *counterexample) bool {
	const walks = 8
	if x.after.state == nil {
		return false
	}
	from, states := &node{state: x.after.state}, [][]ir.Value{x.before.state, x.after.state}
	reached, _ := n.goalAt(from)
	for i := 0; i < walks && reached == nil; i++ {
		n.walker.walk(stop{from, n.walker.newInstance()}, func(at *node) bool {
			reached, _ = n.goalAt(at)
			states = append(states, at.state)
			return reached == nil
		})
	}
	if reached != nil {
		return false
	}
	n.separator.Add(states...)
	for _, state := range states {
		n.eval.SetAll(n.system.Vars, state)
		for _, c := range n.pool {
			if c.standing != refuted && n.isRefuted(c.formula) {
				c.standing = refuted
			}
		}
	}
	n.active = nil
	return true
}

// prune keeps few of the clauses that between them exclude all the counterexamples.
func (n *inference) prune(ctx context.Context) {
	before := n.active
	if n.active = nil; !n.excludeAll(ctx) {
		n.active = before
	}
	for i := len(n.active) - 1; i >= 0; i-- {
		rest := slices.Delete(slices.Clone(n.active), i, i+1)
		if !slices.ContainsFunc(n.counterexamples, func(x *counterexample) bool { return n.stands(x, rest) }) {
			n.active = rest
		}
	}
	if len(n.active) >= len(before) {
		n.active = before
	}
}

// stands reports whether a counterexample shows that some clauses are not inductive, or do not exclude the goals.
func (n *inference) stands(x *counterexample, invariant []*clause) bool {
	failsAt := func(s *judgedState) bool {
		return slices.ContainsFunc(invariant, func(c *clause) bool { return !n.holdsAt(s, c) })
	}
	return !failsAt(&x.before) && (x.after.state == nil || failsAt(&x.after))
}

// judgedState is a state that remembers which clauses hold in it.
type judgedState struct {
	state []ir.Value
	holds map[*clause]bool
}

func (n *inference) holdsAt(s *judgedState, c *clause) bool {
	holds, known := s.holds[c]
	if !known {
		if s.holds == nil {
			s.holds = map[*clause]bool{}
		}
		n.eval.SetAll(n.system.Vars, s.state)
		holds = !n.isRefuted(c.formula)
		s.holds[c] = holds
	}
	return holds
}
