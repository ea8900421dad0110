package prover

import (
	"cmp"
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/prover/clauses"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// Quantified invariants are learned from two sorts of state. Samples of small instances must satisfy
// every clause. Counterexamples to induction must each be excluded by one, and the best is a plain clause that also
// excludes the others that go wrong in the same way. Each clause joins a pool, from which the invariant is chosen anew.
// A counterexample that no clause can exclude is as good as reachable, so the states after it become
// samples; unless the goal is among those, and then it takes a richer language.

// stage is one language of clauses, and how many samples it takes to keep out the false ones.
type stage struct {
	language clauses.Language
	samples  int
}

var stages = []stage{{clauses.Language{Binders: 2, Cost: 6}, 1500}, {clauses.Language{Binders: 3, Cost: 7}, 6000}, {clauses.Language{Binders: 4, Cost: 8, Nested: true}, 30000}}

// guessPlainness is low, since what follows from an equation between sizes can take the pigeonhole principle to prove.
const guessPlainness = 0.03

// inference is the search for one invariant that excludes some goals.
type inference struct {
	*Prover
	goals   []*goal
	walker  *walker
	reached [][]ir.Value // the states that it has found

	effort           int // in the unit of [Limits]; it sets all that the inference may spend
	stage, lastStage int
	pauseAfter       int  // a stage
	betweenStages    bool // the present one has failed
	separator        *clauses.Separator
	workLeft         int // for the separators
	queriesLeft      int

	pool            []*clause // all that have been proposed
	active          []*clause // the invariant so far, which excludes every counterexample
	misses          []judgedState
	counterexamples []*counterexample
	induction
}

type clause struct {
	clauses.Clause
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
func inferClauses(ctx context.Context, a attempt) error { return a.inferUpTo(ctx, len(stages)-1) }

// inferPlainClauses stops where inferClauses would go on to a richer language, and leaves the rest to that.
func inferPlainClauses(ctx context.Context, a attempt) error { return a.inferUpTo(ctx, 0) }

func (a attempt) inferUpTo(ctx context.Context, pauseAfter int) error {
	lastStage := len(stages) - 1
	if a.aim.Brief || a.limits.Moves == 0 {
		lastStage = 0
	}
	if a.ensureSamples(); a.goal.inferred > lastStage || a.samples.start == nil {
		return nil
	}
	n := a.goal.inference
	if n == nil || n.lastStage != lastStage {
		n = a.newInference(lastStage, cmp.Or(a.limits.FirstEffort, a.limits.Effort))
	}
	n.pauseAfter = pauseAfter
	proved, err := n.run(ctx)
	if err != nil || n.betweenStages && n.stage < lastStage {
		return err // the goals keep the inference, to go on with
	}
	if !proved && n.effort < a.limits.Effort && lastStage > 0 && !a.hasRun() {
		a.newInference(lastStage, a.limits.Effort)
		return a.inferUpTo(ctx, pauseAfter)
	}
	if proved && len(n.active) > 0 {
		a.learn(a.b.And(formulasOf(n.active)...))
	}
	for _, g := range n.goals {
		g.inference, g.inferred, g.safe = nil, lastStage+1, g.safe || proved
	}
	return nil
}

func (a attempt) newInference(lastStage, effort int) *inference {
	const effortPerQuery, fewestQueries, workPerEffort = 15_000, 50, 8
	n := &inference{
		Prover: a.Prover, stage: -1, betweenStages: true, lastStage: lastStage, effort: effort,
		queriesLeft: fewestQueries + effort/effortPerQuery, workLeft: effort * workPerEffort,
	}
	var formulas []*term.Term
	for _, g := range a.goals {
		if g.prover == a.Prover && !g.safe {
			g.inference, n.goals, formulas = n, append(n.goals, g), append(formulas, g.bad)
			if g.step == system.NoStep {
				n.suggest(1, a.b.Not(g.bad))
			}
		}
	}
	n.suggest(1, a.system.Hints...)
	// A guess that is not inductive among the others may be with some clauses, as an equation between sizes often is.
	n.suggest(guessPlainness, slices.DeleteFunc(slices.Clone(a.houdini.guesses), func(guess *term.Term) bool {
		return guess.Op != term.OpEq || slices.Contains(term.Conjuncts(a.b.And(a.known...)), guess)
	})...)
	n.walker = newWalker(a.samples, kinds.Infer(a.b, &a.system, formulas...))
	return n
}

// suggest adds the parts of some formulas to the pool.
func (n *inference) suggest(plainness float64, formulas ...*term.Term) {
	for _, formula := range formulas {
		for _, part := range term.Conjuncts(formula) {
			if n.pooled(part) == nil && !slices.ContainsFunc(term.Leaves(part), n.isForeign) {
				n.pool = append(n.pool, &clause{Clause: clauses.Clause{Formula: part, Plainness: plainness}})
			}
		}
	}
}

func (n *inference) pooled(formula *term.Term) *clause {
	if at := slices.IndexFunc(n.pool, func(c *clause) bool { return c.Formula == formula }); at >= 0 {
		return n.pool[at]
	}
	return nil
}

func formulasOf(clauses []*clause) []*term.Term {
	return lists.Map(clauses, func(c *clause) *term.Term { return c.Formula })
}

func (n *inference) run(ctx context.Context) (proved bool, err error) {
	if err := expired(ctx); err != nil || n.betweenStages && !n.nextStage(ctx) {
		return false, expired(ctx)
	}
	for n.queriesLeft > 0 && n.excludeAll(ctx) {
		found, err := n.smallCounterexample(ctx)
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
func (n *inference) nextStage(ctx context.Context) bool {
	const effortPerSampling, mostSamplings = 40_000_000, 6 // with more time, more samples
	if n.betweenStages = true; n.stage >= min(n.lastStage, n.pauseAfter) {
		return false
	}
	if n.reached == nil {
		n.reached = lists.Map(n.samples.nodes, func(sample *node) []ir.Value { return sample.state })
	}
	taken := make([]bool, len(n.system.Steps))
	n.walker.discover(ctx, stages[n.stage+1].samples*min(1+n.effort/effortPerSampling, mostSamplings)-len(n.reached), func(at *node) {
		n.reached = append(n.reached, at.state)
		if step := at.move.Step; !taken[step] { // that a step can be taken is often the next question
			taken[step] = true
			n.samples.learn(at.parent)
			n.samples.promote(step, at.move.Inputs)
		}
		if g, inputs := n.goalAt(at); g != nil {
			n.reach(g, at, inputs)
		}
	})
	if g := nearest(n.goals); g != nil {
		n.trim(g)
		return false
	}
	if ctx.Err() != nil {
		return false
	}
	n.stage, n.betweenStages = n.stage+1, false
	n.walker.rng.Shuffle(len(n.reached), func(i, j int) { n.reached[i], n.reached[j] = n.reached[j], n.reached[i] })
	if n.separator != nil {
		n.workLeft -= n.separator.Work()
	}
	misses := n.nearMisses()
	n.misses = lists.Map(misses, judged)
	n.separator = clauses.New(n.b, n.eval, n.system.Vars, n.walker.kinds, slices.Clone(n.reached), misses, stages[n.stage].language)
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
			n.active = n.plainest()
			return true
		}
		x := n.counterexamples[at]
		if n.stage < n.lastStage && n.hasTooManyClauses() {
			if !n.nextStage(ctx) {
				return false
			}
		} else if c := n.clauseAgainst(ctx, x); c != nil {
			n.active = append(slices.Clip(n.active), c)
		} else if expired(ctx) != nil || n.separator.Work() > n.workLeft || (n.stage == 0 && n.lastStage > 0 || !n.supposeReachable(x)) && !n.nextStage(ctx) {
			return false
		}
	}
}

// hasTooManyClauses reports that the stage has made more clauses than an invariant in its language is likely to take.
func (n *inference) hasTooManyClauses() bool {
	const fewest, effortPerClause, most = 30, 2_000_000, 150
	learned := lists.Count(n.pool, func(c *clause) bool { return c.learned })
	return learned > min(fewest+n.effort/effortPerClause, most)*(n.stage+1)
}

// supposeReachable makes samples of the states that follow a counterexample, unless they show that it leads to a goal.
func (n *inference) supposeReachable(x *counterexample) bool {
	const walks = 8
	if x.after.Values == nil {
		return false
	}
	from, states := &node{state: x.after.Values}, [][]ir.Value{x.before.Values, x.after.Values}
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
			if c.standing != refuted && n.isRefuted(c.Formula) {
				c.standing = refuted
			}
		}
	}
	n.active = nil
	return true
}
