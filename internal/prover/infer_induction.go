package prover

import (
	"cmp"
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// induction is what the solver has shown about the clauses.
type induction struct {
	cases   []inductionCase
	blamed  int                      // how many clauses have been given up for the sake of a goal
	current int                      // the case that last had a counterexample
	shown   map[obligation][]*clause // the clauses that were assumed
}

// inductionCase is a goal to exclude, or else a transition that must keep each clause.
type inductionCase struct {
	goal *goal
	system.Transition
}

// obligation says that a case does not break a clause, as far as a probe can tell. For a goal the clause is nil.
type obligation struct {
	of     int
	clause *clause
	probe
}

// probe is one way to ask about obligations: for a model with so many elements in each collection, or for a proof.
type probe struct {
	size   int
	effort int
}

const (
	anySize   = 0
	anyEffort = 0 // the solver gave a definite answer
)

// Most answers come soon. To refute a formula in small models can take far longer than to prove it in all,
// and to fail to prove a false one takes longest, so the two take turns with growing effort.
var (
	tinyModel  = probe{2, 400_000}
	smallModel = probe{3, 600_000}
	largeModel = probe{5, 1_000_000}
	quickProof = probe{anySize, 150_000}
	slowProbes = []probe{{2, 3_000_000}, largeModel, {anySize, 1_500_000}, {3, 6_000_000}, {anySize, 6_000_000}}
	lastResort = probe{4, 40_000_000} // with less effort it only wastes the time
)

// open lists the clauses that a case has not been shown to keep, with how it would break each.
func (n *inference) open(of int, by probe) (open []*clause, breaches []*term.Term) {
	if n.cases == nil {
		n.shown = map[obligation][]*clause{}
		for _, g := range n.goals {
			n.cases = append(n.cases, inductionCase{g, system.Transition{Step: g.step, Possible: n.b.True}})
		}
		for _, t := range n.system.Transitions(n.b) {
			n.cases = append(n.cases, inductionCase{nil, t})
		}
	}
	isShown := func(c *clause) bool {
		return slices.ContainsFunc([]probe{by, {by.size, anyEffort}, {anySize, anyEffort}}, func(by probe) bool {
			assumed, shown := n.shown[obligation{of, c, by}]
			return shown && lists.All(assumed, func(c *clause) bool { return slices.Contains(n.active, c) })
		})
	}
	if g := n.cases[of].goal; g != nil {
		if isShown(nil) {
			return nil, nil
		}
		return []*clause{nil}, []*term.Term{n.formula(g)}
	}
	for _, c := range n.active {
		if !isShown(c) {
			if _, breach := n.cases[of].Breaches([]*term.Term{c.Formula}); len(breach) > 0 && !breach[0].IsFalse() {
				open, breaches = append(open, c), append(breaches, breach...)
			}
		}
	}
	return open, breaches
}

func (n *inference) note(of int, by probe, answer smt.Status, kept []*clause) {
	if answer == smt.Unsat {
		by.effort = anyEffort
	}
	for _, c := range kept {
		n.shown[obligation{of, c, by}] = n.active
	}
}

func (n *inference) isStart(of int) bool {
	return n.cases[of].goal == nil && n.cases[of].Step == system.NoStep
}

// smallCounterexample looks at each case in the smallest models.
func (n *inference) smallCounterexample(ctx context.Context) (*counterexample, error) {
	// What has just been broken goes first, so that no work is spent on a clause that turns out not to mend it.
	if last := len(n.counterexamples) - 1; last >= 0 {
		x := n.counterexamples[last]
		open, breaches := n.open(x.of, x.by)
		if at := slices.IndexFunc(open, func(c *clause) bool { return n.breaks(x, c) }); at >= 0 {
			if found, err := n.counterexampleTo(ctx, x.of, open[at:at+1], breaches[at:at+1], x.by); found != nil || err != nil {
				return found, err
			}
		}
	}
	for i := 0; i == 0 || i < len(n.cases); i++ {
		open, breaches := n.open(n.current, tinyModel)
		if found, err := n.counterexampleTo(ctx, n.current, open, breaches, tinyModel); found != nil || err != nil {
			return found, err
		}
		n.current = (n.current + 1) % len(n.cases)
	}
	return nil, nil
}

// nearbyCounterexample makes moves from states that are close to samples and fit the invariant. It
// finds counterexamples that are too large for the solver, and costs less than a proof that fails.
func (n *inference) nearbyCounterexample(ctx context.Context) (found *counterexample) {
	const mostChanges, mostMoves, samplesPerTry = 3, 4, 3
	given := slices.Concat(formulasOf(n.active), n.known)
	fits := func(state []ir.Value) bool {
		n.eval.SetAll(n.system.Vars, state)
		return !slices.ContainsFunc(given, n.isRefuted)
	}
	for i := 0; i < len(n.reached)/samplesPerTry && found == nil && len(n.system.Vars) > 0 && ctx.Err() == nil; i++ {
		state, changed := n.reached[n.walker.rng.IntN(len(n.reached))], false
		for range mostChanges {
			if other := n.walker.perturbed(state); !ir.State(other).Equal(state) && fits(other) {
				state, changed = other, true
			}
		}
		if !changed {
			continue
		}
		n.walker.walk(stop{&node{state: state}, n.walker.newInstance()}, func(at *node) bool {
			x := &counterexample{before: judged(at.parent.state), after: judged(at.state), of: len(n.goals) + 1 + at.move.Step, by: smallModel}
			if n.stands(x, n.active) {
				found = x
			}
			return found == nil && at.depth < mostMoves
		})
	}
	return found
}

// counterexampleTo looks for a model of some size in which a case breaks one of some clauses.
func (n *inference) counterexampleTo(ctx context.Context, of int, open []*clause, breaches []*term.Term, by probe) (*counterexample, error) {
	if len(open) == 0 || n.isStart(of) {
		return nil, nil
	}
	c, given := n.cases[of], slices.Concat(n.known, formulasOf(n.active))
	var inputs []*term.Term
	if c.Step != system.NoStep {
		inputs = n.system.Steps[c.Step].Inputs
	}
	var ranges []*term.Term
	if by.size < largeModel.size {
		ranges = n.separator.Ranges()
	}
	n.queriesLeft--
	state, values, answer, err := n.findModel(ctx, n.walker.kinds, ranges, given, n.b.And(c.Possible, n.b.Or(breaches...)), c.Step, by)
	judge := func(state []ir.Value) *counterexample {
		x := &counterexample{before: judged(state), of: of, by: by}
		n.eval.SetAll(n.system.Vars, state)
		n.eval.SetAll(inputs, values)
		switch {
		case slices.ContainsFunc(given, n.isRefuted) || n.isRefuted(c.Possible):
		case c.goal != nil && !n.isRefuted(breaches[0]):
			return x
		case c.goal == nil:
			x.after.Values, _ = n.eval.EvalAll(c.Next)
			if x.after.Values != nil && slices.ContainsFunc(open, func(c *clause) bool { return !n.holdsAt(&x.after, c) }) {
				return x
			}
		}
		return nil
	}
	if err != nil {
		return nil, err
	}
	if state == nil || judge(state) == nil {
		n.note(of, by, answer, open)
		return nil, nil
	}
	return judge(n.smallest(state, func(state []ir.Value) bool { return judge(state) != nil })), nil
}

// smallest takes elements out of the sets and maps of a state, for as long as it passes a test.
func (p *Prover) smallest(state []ir.Value, passes func([]ir.Value) bool) []ir.Value {
	for i, variable := range p.system.Vars {
		if kind := variable.Sort.Kind; kind != term.KindSet && kind != term.KindMap {
			continue
		}
		for _, element := range state[i].Items() {
			smaller := slices.Clone(state)
			if smaller[i] = state[i].Remove(element); passes(smaller) {
				state = smaller
			}
		}
	}
	return state
}

type proofOutcome int

const (
	unfinished proofOutcome = iota // there is a counterexample, or a clause has been given up
	inductive
	unprovable
)

// prove asks about models of any size, as the checker will. Where the solver finds no proof, larger models may show why.
func (n *inference) prove(ctx context.Context) (*counterexample, proofOutcome, error) {
	// Every quick answer is had before the first slow one, since a counterexample changes the question.
	for range n.cases {
		open, breaches := n.open(n.current, quickProof)
		if len(open) > 1 {
			if err := n.proveCase(ctx, n.current, open, breaches, quickProof); err != nil {
				return nil, unfinished, err
			}
		}
		for _, by := range []probe{quickProof, smallModel} {
			if found, err := n.probeEach(ctx, n.current, by); found != nil || err != nil {
				return found, unfinished, err
			}
		}
		n.current = (n.current + 1) % len(n.cases)
	}
	for of := range n.cases {
		if n.isUnproved(of) {
			if found := n.nearbyCounterexample(ctx); found != nil {
				return found, unfinished, nil
			}
			break
		}
	}
	probes := slowProbes
	if n.effort >= lastResort.effort {
		probes = append(slices.Clip(probes), lastResort)
	}
	for i, by := range probes {
		by.effort = min(by.effort, n.effort/4)
		for of := range n.cases {
			if found, err := n.probeEach(ctx, of, by); found != nil || err != nil {
				return found, unfinished, err
			}
			if i == len(probes)-1 && n.isUnproved(of) {
				return nil, n.giveUp(of), nil
			}
		}
	}
	return nil, inductive, nil
}

// giveUp does without a clause that a case could not be shown to keep. Where a goal could not be shown to be
// excluded, the least plain clause is blamed: what holds in all small models may still take an induction to prove.
func (n *inference) giveUp(of int) proofOutcome {
	const mostBlamed = 3
	open, _ := n.open(of, probe{})
	if open[0] == nil {
		if n.blamed++; n.blamed > mostBlamed || len(n.active) == 0 {
			return unprovable
		}
		open[0] = slices.MinFunc(n.active, func(c, d *clause) int { return cmp.Compare(c.Plainness, d.Plainness) })
	}
	open[0].unconfirmed, n.active = true, nil
	return unfinished
}

func (n *inference) isUnproved(of int) bool {
	open, _ := n.open(of, probe{})
	return len(open) > 0
}

// probeEach asks about a case's open obligations one at a time.
func (n *inference) probeEach(ctx context.Context, of int, by probe) (found *counterexample, err error) {
	open, breaches := n.open(of, by)
	for i := 0; i < len(open) && found == nil && err == nil; i++ {
		if by.size == anySize {
			err = n.proveCase(ctx, of, open[i:i+1], breaches[i:i+1], by)
		} else {
			found, err = n.counterexampleTo(ctx, of, open[i:i+1], breaches[i:i+1], by)
		}
	}
	return found, err
}

func (n *inference) proveCase(ctx context.Context, of int, open []*clause, breaches []*term.Term, by probe) error {
	q := smt.Query{Goal: n.b.And(n.cases[of].Possible, n.b.Or(breaches...)), Effort: min(by.effort, n.effort)}
	if !n.isStart(of) {
		q.Given = append(slices.Clip(n.known), n.b.And(formulasOf(n.active)...))
	}
	n.queriesLeft--
	answer, err := n.ask(ctx, proving, q)
	if err == nil && (answer.Status == smt.Unsat || len(open) == 1) {
		n.note(of, by, answer.Status, open)
	}
	return err
}
