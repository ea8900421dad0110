package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// counterexample is a state that fits the invariant so far, and that reaches a goal or has a move which breaks the invariant.
type counterexample struct {
	before, after judgedState // after has no state where a goal is reached
	move          system.Move
}

// induction is what the solver has shown about the clauses.
type induction struct {
	cases   []inductionCase
	current int                      // the case that last had a counterexample
	shown   map[obligation][]*clause // the clauses that were assumed
}

// inductionCase is a goal to exclude, or else a transition that must keep each clause.
type inductionCase struct {
	goal *goal
	system.Transition
}

// obligation says that a case does not break a clause, in models of some size. For a goal the clause is nil.
type obligation struct {
	of     int
	clause *clause
	size   int
}

// modelSizes are the elements in each collection of the models that are tried, in turn.
var modelSizes = [...]int{2, 3, 5}

const anySize = 0

// Most answers come soon, and to refute a formula in small models can take far longer than to prove it in all.
const (
	quickProof    = 150_000
	longProof     = 6_000_000
	effortPerSize = 200_000
)

// open lists the clauses that a case has not been shown to keep, with how it would break each.
func (n *inference) open(of, size int) (open []*clause, breaches []*term.Term) {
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
		return slices.ContainsFunc([]int{size, anySize}, func(size int) bool {
			assumed, shown := n.shown[obligation{of, c, size}]
			return shown && !slices.ContainsFunc(assumed, func(c *clause) bool { return !slices.Contains(n.active, c) })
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
			if _, breach := n.cases[of].Breaches([]*term.Term{c.formula}); len(breach) > 0 && !breach[0].IsFalse() {
				open, breaches = append(open, c), append(breaches, breach...)
			}
		}
	}
	return open, breaches
}

func (n *inference) note(of, size int, kept []*clause) {
	for _, c := range kept {
		n.shown[obligation{of, c, size}] = n.active
	}
}

func (n *inference) isStart(of int) bool {
	return n.cases[of].goal == nil && n.cases[of].Step == system.NoStep
}

// smallCounterexample looks at each case in the smallest models.
func (n *inference) smallCounterexample(ctx context.Context) (*counterexample, error) {
	for i := 0; i == 0 || i < len(n.cases); i++ {
		open, breaches := n.open(n.current, modelSizes[0])
		if found, err := n.counterexampleTo(ctx, n.current, open, breaches, modelSizes[0]); found != nil || err != nil {
			return found, err
		}
		n.current = (n.current + 1) % len(n.cases)
	}
	return nil, nil
}

// counterexampleTo looks for a model of some size in which a case breaks one of some clauses.
func (n *inference) counterexampleTo(ctx context.Context, of int, open []*clause, breaches []*term.Term, size int) (*counterexample, error) {
	if len(open) == 0 || n.isStart(of) {
		return nil, nil
	}
	c, given := n.cases[of], slices.Concat(n.known, formulasOf(n.active))
	var inputs []*term.Term
	if c.Step != system.NoStep {
		inputs = n.system.Steps[c.Step].Inputs
	}
	var ranges []*term.Term
	if size < modelSizes[len(modelSizes)-1] {
		ranges = n.separator.Ranges()
	}
	n.queriesLeft--
	state, values, err := n.smallModel(ctx, n.walker.kinds, ranges, given, n.b.And(c.Possible, n.b.Or(breaches...)), c.Step, size)
	judge := func(state []ir.Value) *counterexample {
		x := &counterexample{before: judgedState{state: state}, move: system.Move{Step: c.Step, Inputs: values}}
		n.eval.SetAll(n.system.Vars, state)
		n.eval.SetAll(inputs, values)
		switch {
		case slices.ContainsFunc(given, n.isRefuted) || n.isRefuted(c.Possible):
		case c.goal != nil && !n.isRefuted(breaches[0]):
			return x
		case c.goal == nil:
			x.after.state, _ = n.eval.EvalAll(c.Next)
			if x.after.state != nil && slices.ContainsFunc(open, func(c *clause) bool { return !n.holdsAt(&x.after, c) }) {
				return x
			}
		}
		return nil
	}
	if err != nil {
		return nil, err
	}
	if state == nil || judge(state) == nil {
		n.note(of, size, open)
		return nil, nil
	}
	x := judge(n.smallest(state, func(state []ir.Value) bool { return judge(state) != nil }))
	return x, nil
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
		of := n.current
		open, breaches := n.open(of, anySize)
		found, proved, err := n.examine(ctx, of, open, breaches, quickProof, modelSizes[1])
		for i := 0; i < len(open) && len(open) > 1 && !proved && found == nil && err == nil; i++ {
			found, _, err = n.examine(ctx, of, open[i:i+1], breaches[i:i+1], quickProof, modelSizes[1])
		}
		if found != nil || err != nil {
			return found, unfinished, err
		}
		n.current = (of + 1) % len(n.cases)
	}
	for of := range n.cases {
		open, breaches := n.open(of, anySize)
		for i, c := range open {
			switch found, proved, err := n.examine(ctx, of, open[i:i+1], breaches[i:i+1], min(n.limits.Effort/4, longProof), modelSizes[2]); {
			case found != nil || err != nil:
				return found, unfinished, err
			case proved:
			case c == nil:
				return nil, unprovable, nil
			default:
				c.unconfirmed, n.active = true, nil
				return nil, unfinished, nil
			}
		}
	}
	return nil, inductive, nil
}

// examine tries to prove that a case keeps some clauses, and then to refute that in models of some size.
func (n *inference) examine(ctx context.Context, of int, open []*clause, breaches []*term.Term, effort, size int) (found *counterexample, proved bool, err error) {
	if proved, err = n.proveCase(ctx, of, open, breaches, effort); !proved && err == nil {
		found, err = n.counterexampleTo(ctx, of, open, breaches, size)
	}
	return found, proved, err
}

func (n *inference) proveCase(ctx context.Context, of int, open []*clause, breaches []*term.Term, effort int) (bool, error) {
	if len(open) == 0 {
		return true, nil
	}
	q := smt.Query{Goal: n.b.And(n.cases[of].Possible, n.b.Or(breaches...)), Effort: min(effort, n.limits.Effort)}
	if !n.isStart(of) {
		q.Given = append(slices.Clip(n.known), n.b.And(formulasOf(n.active)...))
	}
	n.queriesLeft--
	answer, err := n.ask(ctx, proving, q)
	if answer.Status == smt.Unsat {
		n.note(of, anySize, open)
	}
	return answer.Status == smt.Unsat, err
}
