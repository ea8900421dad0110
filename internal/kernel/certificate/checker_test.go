package certificate_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/explicit"
	"github.com/lagrangia/lagrangia/internal/kernel/lower"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

const effort = 1_000_000

// world has two integer variables and an input from 0 to 2.
type world struct {
	*term.Builder
	solver   *lower.Solver
	x, y, in *term.Term
}

func newWorld(t *testing.T, config smt.Config) *world {
	b := term.NewBuilder()
	w := &world{b, lower.NewSolver(b, config), b.Var("x", term.Int), b.Var("y", term.Int), b.Var("in", term.Int)}
	t.Cleanup(w.solver.Close)
	return w
}

func (w *world) is(t *term.Term, n int64) *term.Term     { return w.Eq(t, w.Int(n)) }
func (w *world) atMost(t *term.Term, n int64) *term.Term { return w.Le(t, w.Int(n)) }

func (w *world) step(enabled, x, y *term.Term) system.Step {
	domain := w.Not(w.Outside(w.in, ir.IntValue(0), ir.IntValue(2)))
	return system.Step{Inputs: []*term.Term{w.in}, Domain: domain, Enabled: enabled, Assumed: w.True, Next: []*term.Term{x, y}}
}

func (w *world) machine(steps ...system.Step) *system.Flat {
	return system.Flatten(w.Builder, system.System{Vars: []*term.Term{w.x, w.y}, Init: []*term.Term{w.Int(0), w.Int(0)}, Domain: w.True, Steps: steps})
}

func inputs(values ...int64) (lists [][]ir.Value) {
	for _, value := range values {
		lists = append(lists, []ir.Value{ir.IntValue(value)})
	}
	return lists
}

var both = []int{0, 1}

func (w *world) enumeration(t *testing.T, flat *system.Flat, kept []int, count int, tried [][]ir.Value) *certificate.Enumeration {
	byStep := make([][][]ir.Value, len(flat.Steps))
	for i := range byStep {
		byStep[i] = tried
	}
	states := explicit.New(w.Builder, term.NewEvaluator(), flat, kept, byStep)
	states.Grow(t.Context(), count)
	return &certificate.Enumeration{States: states, Bound: w.True, GoalBound: w.True, GoalInputs: [][]ir.Value{nil}}
}

func (w *world) within(t *testing.T, flat *system.Flat, goal system.Goal, moves int, cert certificate.Certificate) int {
	t.Helper()
	accepted, err := certificate.New(w.Builder, w.solver, effort, flat).Check(t.Context(), goal, moves, cert)
	if err != nil {
		t.Fatal(err)
	}
	return accepted.Within
}

func inState(bad *term.Term) system.Goal { return system.Goal{Step: system.NoStep, Bad: bad} }

func TestWhatEachCertificateShows(t *testing.T) {
	type cert = certificate.Certificate
	const nothing, forever = -1, system.Forever
	w := newWorld(t, smt.Config{})
	x, y := w.x, w.y
	// x climbs to 6 by up to 2 a move, and y copies it once it has passed 3.
	climb := w.machine(w.step(w.atMost(w.Add(x, w.in), 6), w.Add(x, w.in), y), w.step(w.Not(w.atMost(x, 3)), x, x))
	stands := w.machine(w.step(w.False, x, y))
	counts := w.machine(w.step(w.True, w.Add(x, w.Int(1)), y))
	guesses := w.machine(w.step(w.Or(w.atMost(x, 1), w.Unknown(term.Bool, "a guess")), w.Add(x, w.Int(1)), y))
	copies := w.machine(w.step(w.True, w.in, y))
	lemmas := func(formulas ...*term.Term) cert { return cert{Lemmas: formulas} }
	listed := func(flat *system.Flat, count int, tried [][]ir.Value, change func(*certificate.Enumeration)) cert {
		e := w.enumeration(t, flat, both, count, tried)
		if change != nil {
			change(e)
		}
		return cert{Enumeration: e}
	}
	unrolled := func(u certificate.Unrolling) cert { return cert{Unrolling: &u} }
	all, lastIsTwo := inputs(0, 1, 2), system.Goal{Step: 0, Bad: w.And(w.is(x, 4), w.is(w.in, 2))}
	for name, c := range map[string]struct {
		flat        *system.Flat
		goal        system.Goal
		moves, want int
		cert        cert
	}{
		"no reason":                      {climb, inState(w.is(x, 7)), forever, nothing, cert{}},
		"an inductive lemma":             {climb, inState(w.is(x, 7)), forever, forever, lemmas(w.atMost(x, 6))},
		"one that does not exclude it":   {climb, inState(w.is(x, 6)), forever, nothing, lemmas(w.atMost(x, 6))},
		"one that a step breaks":         {climb, inState(w.is(x, 6)), forever, nothing, lemmas(w.atMost(x, 5))},
		"one that the last step breaks":  {climb, inState(w.is(y, 6)), forever, nothing, lemmas(w.atMost(y, 5))},
		"one with a false part":          {climb, inState(w.is(y, 6)), forever, nothing, lemmas(w.And(w.atMost(x, 6), w.atMost(y, 5)))},
		"one that is false at the start": {stands, inState(w.is(x, 0)), forever, nothing, lemmas(w.is(x, 1))},
		"one that is false outright":     {stands, inState(w.is(x, 0)), forever, nothing, lemmas(w.False)},
		"one that leans on an earlier":   {climb, inState(w.is(y, 7)), forever, forever, lemmas(w.atMost(x, 6), w.atMost(y, 6))},
		"one that leans on a later":      {climb, inState(w.is(y, 7)), forever, nothing, lemmas(w.atMost(y, 6), w.atMost(x, 6))},
		"one about an input":             {copies, system.Goal{Bad: w.And(w.is(x, 1), w.is(w.in, 2))}, forever, 0, lemmas(w.Or(w.is(x, 0), w.Eq(x, w.in)))},

		"all states":                          {climb, inState(w.is(y, 3)), forever, forever, listed(climb, 99, all, nil)},
		"all states, with the goal":           {climb, inState(w.is(y, 4)), forever, 2, listed(climb, 99, all, nil)},
		"the first few states":                {counts, inState(w.is(x, 9)), forever, 3, listed(counts, 4, all, nil)},
		"without an input that is idle":       {climb, inState(w.is(y, 3)), forever, forever, listed(climb, 99, inputs(1, 2), nil)},
		"without an input that matters":       {climb, inState(w.is(x, 1)), forever, nothing, listed(climb, 99, inputs(0, 2), nil)},
		"of another system":                   {climb, inState(w.is(x, 1)), forever, nothing, listed(stands, 99, all, nil)},
		"without an input of another outcome": {copies, inState(w.is(x, 1)), forever, nothing, listed(copies, 99, inputs(0, 2), nil)},
		"up to a move that is not known":      {guesses, inState(w.is(x, 3)), forever, 2, listed(guesses, 99, all, nil)},
		"with a goal that is not known":       {climb, inState(w.And(w.is(x, 3), w.Unknown(term.Bool, "a guess"))), forever, 1, listed(climb, 99, all, nil)},
		"under a bound that is false":         {climb, inState(w.is(x, 1)), forever, nothing, listed(climb, 99, inputs(2), func(e *certificate.Enumeration) { e.Bound = w.False })},
		"without the goal's input":            {climb, lastIsTwo, forever, 0, listed(climb, 99, all, func(e *certificate.Enumeration) { e.GoalInputs = inputs(0, 1) })},
		"with the goal's input":               {climb, lastIsTwo, forever, 2, listed(climb, 99, all, func(e *certificate.Enumeration) { e.GoalInputs = inputs(2) })},
		"with a bound in place of inputs":     {climb, lastIsTwo, forever, 2, listed(climb, 99, all, func(e *certificate.Enumeration) { e.GoalBound, e.GoalInputs = w.atMost(x, 3), nil })},

		"unrolling short of the goal":   {climb, inState(w.is(y, 6)), 3, 3, unrolled(certificate.Unrolling{Vars: both})},
		"unrolling up to the goal":      {climb, inState(w.is(y, 6)), 4, nothing, unrolled(certificate.Unrolling{Vars: both})},
		"unrolling for a last move":     {climb, lastIsTwo, 2, 2, unrolled(certificate.Unrolling{Vars: both})},
		"unrolling up to the last move": {climb, lastIsTwo, 3, 0, unrolled(certificate.Unrolling{Vars: both})},
		"unrolling in several queries":  {counts, inState(w.is(x, 5)), 7, 4, unrolled(certificate.Unrolling{Vars: both})},
		"unrolling for ever":            {climb, inState(w.is(x, 7)), forever, nothing, unrolled(certificate.Unrolling{Vars: both})},
		"unrolling other variables":     {climb, inState(w.is(x, 1)), 3, nothing, unrolled(certificate.Unrolling{Vars: []int{1}})},
		"barring a possible step":       {climb, inState(w.is(x, 1)), 1, nothing, unrolled(certificate.Unrolling{Vars: both, Barred: [][]int{{0, 1}}})},
		"unrolling on from the states": {counts, inState(w.is(x, 9)), 8, 8,
			cert{Enumeration: w.enumeration(t, counts, both, 4, all), Unrolling: &certificate.Unrolling{Vars: both}}},
		"unrolling other variables from there": {counts, inState(w.is(x, 5)), 8, 3,
			cert{Enumeration: w.enumeration(t, counts, both, 4, all), Unrolling: &certificate.Unrolling{Vars: []int{1}}}},
	} {
		if got := w.within(t, c.flat, c.goal, c.moves, c.cert); got != c.want {
			t.Errorf("%s: accepted up to %d moves, want %d", name, got, c.want)
		}
	}
}

func TestASolverThatSaysUnsatToEverythingProvesNothing(t *testing.T) {
	liar := filepath.Join(t.TempDir(), "z3")
	if err := os.WriteFile(liar, []byte("#!/bin/sh\nz3 \"$@\" | sed -u 's/^sat$/unsat/'\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	w := newWorld(t, smt.Config{Path: liar})
	checker := certificate.New(w.Builder, w.solver, effort, w.machine(w.step(w.True, w.in, w.y)))
	accepted, err := checker.Check(t.Context(), inState(w.is(w.x, 1)), system.Forever, certificate.Certificate{})
	if err != nil || accepted.Within >= 0 || accepted.Failure == nil {
		t.Errorf("got %+v, %v; want nothing accepted, and the solver blamed", accepted, err)
	}
}

func TestAnUnknownAnswerProvesNothing(t *testing.T) {
	w := newWorld(t, smt.Config{})
	product := w.And(w.is(w.Mul(w.x, w.y), 1_000_003*999_983), w.Not(w.atMost(w.x, 1)), w.Not(w.atMost(w.y, 1)))
	checker := certificate.New(w.Builder, w.solver, 1, w.machine(w.step(w.True, w.in, w.x)))
	if accepted, err := checker.Check(t.Context(), inState(product), system.Forever, certificate.Certificate{}); err != nil || accepted.Within >= 0 {
		t.Errorf("with no effort to spend, the checker accepted %+v (%v)", accepted, err)
	}
}

// random draws formulas and numbers that keep the variables from 0 to 4.
type random struct {
	*world
	*rand.Rand
}

func (r random) number(leaves ...*term.Term) *term.Term {
	leaf := func() *term.Term { return append(leaves, r.world.Int(r.Int64N(4)))[r.IntN(len(leaves)+1)] }
	if r.IntN(2) == 0 {
		return leaf()
	}
	return r.Mod(r.Add(leaf(), leaf()), r.world.Int(5))
}

func (r random) formula(leaves ...*term.Term) *term.Term {
	switch x, y := r.number(leaves...), r.number(leaves...); r.IntN(5) {
	case 0:
		return r.Eq(x, y)
	case 1:
		return r.Not(r.Eq(x, y))
	case 2:
		return r.And(r.Le(x, y), r.formula(leaves...))
	default:
		return r.Le(x, y)
	}
}

func (r random) some(count int) (indices []int) {
	for i := range count {
		if r.IntN(5) > 0 {
			indices = append(indices, i)
		}
	}
	return indices
}

// certificate is drawn with no regard for the truth.
func (r random) certificate(t *testing.T, flat *system.Flat, goal system.Goal) (c certificate.Certificate) {
	for range r.IntN(4) {
		c.Lemmas = append(c.Lemmas, r.formula(r.x, r.y, r.x, r.y, r.in))
	}
	tried := func() (lists [][]ir.Value) {
		for _, n := range r.some(3) {
			lists = append(lists, inputs(int64(n))...)
		}
		return lists
	}
	if r.IntN(2) == 0 {
		c.Enumeration = r.enumeration(t, flat, r.some(2), 1+r.IntN(20), tried())
		if r.IntN(3) == 0 {
			c.Enumeration.Bound, c.Enumeration.GoalBound = r.formula(r.x, r.y, r.in), r.formula(r.x, r.y)
		}
		if goal.Step != system.NoStep {
			c.Enumeration.GoalInputs = tried()
		}
	}
	if r.IntN(2) == 0 {
		c.Unrolling = &certificate.Unrolling{
			Vars: r.some(2), Barred: [][]int{r.some(3), r.some(3)},
		}
	}
	return c
}

// shortest is the length of a shortest run to a goal, by a plain search.
func (w *world) shortest(flat *system.Flat, goal system.Goal) int {
	eval, seen := term.NewEvaluator(), map[[2]ir.Value]bool{}
	_, formula := flat.Reaches(w.Builder, goal)
	for depth, layer := 0, [][2]ir.Value{{}}; len(layer) > 0; depth++ {
		var next [][2]ir.Value
		for _, state := range layer {
			for _, input := range inputs(0, 1, 2) {
				eval.SetAll([]*term.Term{w.x, w.y, w.in}, append(state[:], input...))
				if eval.Holds(formula) {
					return depth + goal.LastMove()
				}
				for _, step := range flat.Steps {
					if after, _ := eval.EvalAll(step.Next); eval.Holds(step.Enabled) && !seen[[2]ir.Value(after)] {
						seen[[2]ir.Value(after)], next = true, append(next, [2]ir.Value(after))
					}
				}
			}
		}
		layer = next
	}
	return system.Forever
}

func TestNoCertificateShowsWhatIsFalse(t *testing.T) {
	w, proofs, depths := newWorld(t, smt.Config{}), 0, 0
	for seed := range uint64(120) {
		r := random{w, rand.New(rand.NewPCG(seed, 0))}
		var steps []system.Step
		for range 3 {
			next := []*term.Term{w.x, w.y}
			next[r.IntN(2)] = r.number(w.x, w.y, w.in)
			steps = append(steps, w.step(r.formula(w.x, w.y, w.in), next[0], next[1]))
		}
		flat, goal := w.machine(steps...), inState(w.And(w.is(w.x, r.Int64N(5)), r.formula(w.y)))
		if r.IntN(2) == 0 {
			goal = system.Goal{Step: r.IntN(3), Bad: w.And(goal.Bad, r.formula(w.x, w.in))}
		}
		truth, checker := w.shortest(flat, goal), certificate.New(w.Builder, w.solver, effort, flat)
		for range 6 { // on one checker, so that what it remembers is tested too
			accepted, err := checker.Check(t.Context(), goal, []int{min(truth, 6), system.Forever}[r.IntN(2)], r.certificate(t, flat, goal))
			switch {
			case err != nil || truth != system.Forever && accepted.Within >= truth:
				t.Fatalf("seed %d: accepted up to %d moves, but a run of %d reaches it (%v)", seed, accepted.Within, truth, err)
			case accepted.Within == system.Forever && !goal.Bad.IsFalse():
				proofs++
			case accepted.Within > 0:
				depths++
			}
		}
	}
	if proofs < 20 || depths < 20 {
		t.Errorf("only %d proofs and %d depths were accepted, so little was tested", proofs, depths)
	}
}
