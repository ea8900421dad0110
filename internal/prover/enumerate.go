package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/explicit"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Where a few inputs lead to every successor there is, breadth-first search over them
// finds exactly the reachable states, layer by layer. A goal is then decided, and its
// depth found, by evaluation and a few small queries, with no invariant and no unrolling.

const (
	firstStates = 256       // of an enumeration, before the solver is asked about its inputs
	fewStates   = 4096      // are always worth having
	fewMoves    = 2_000_000 // unless they take more work than this
	mostBytes   = 3 << 30
	briefShare  = 32 // of the moves allowed
)

// enumeration is the states found so far. The solver has confirmed that the inputs suffice in all of them.
type enumeration struct {
	states   *explicit.States   // nil where no inputs were found to suffice
	bound    *term.Term         // true of the states
	symmetry *explicit.Symmetry // set once the inputs have proved too many without it
	inputs   [][][]ir.Value     // by step of the whole system
	goals    []system.Goal      // those that the symmetry was found for
	restarts int                // how often the inputs have been added to
	outgrows bool               // some step has needed more inputs at two sizes of the enumeration
	extended map[int]bool       // the steps that have needed more so far
	steady   int                // positive if the bound has lately stayed put while the states doubled, as in a finite system
	spent    bool               // it cannot be taken further
}

func (p *Prover) newEnumeration() *enumeration {
	return &enumeration{inputs: p.likelyInputs(), extended: map[int]bool{}}
}

// growthRule says whether an enumeration is worth growing.
type growthRule func(*enumeration) bool

func few(e *enumeration) bool { return e.states.Len() < fewStates && e.states.Work() < fewMoves }

// finite grows for a share of the moves allowed, on a system that looks finite.
func (p *Prover) finite(share int) growthRule {
	return func(e *enumeration) bool {
		return few(e) || e.states.Work() < p.limits.Moves/share && (e.steady > 0 || e.symmetry == nil && !p.computes())
	}
}

// computes reports whether a step can make new values, and does more than move constants and inputs about.
func (p *Prover) computes() (found bool) {
	making := []term.Op{term.OpAdd, term.OpSub, term.OpMul, term.OpJoin, term.OpAppend, term.OpListOf, term.OpSum, term.OpFold}
	for _, step := range p.system.Steps {
		term.Walk(func(t *term.Term) bool {
			found = found || slices.Contains(making, t.Op)
			return t.Sort != term.Bool
		}, step.Next...)
	}
	return found
}

func (p *Prover) far(e *enumeration) bool { return few(e) || e.states.Work() < p.limits.Moves/16 }

// towardKnownRun is the rule where a distant run is known or promised: more layers are far cheaper than unrolling that far.
func (p *Prover) towardKnownRun(horizon func() int) growthRule {
	return func(e *enumeration) bool {
		return few(e) || horizon() < system.Forever && (horizon() > p.limits.Depth && p.far(e) || p.finite(1)(e))
	}
}

// enumerateIfHard spares the solver floats and other arithmetic that it may never finish, where the states are few.
func enumerateIfHard(ctx context.Context, a attempt) error {
	hard := false
	term.Walk(func(t *term.Term) bool {
		hard = hard || t.Sort == term.Float || t.IsScalar() && t.IsClosed() && anyPart(isHard, t)
		return !hard && !t.IsScalar()
	}, a.formula(a.goal))
	if !hard {
		return nil
	}
	return a.enumerate(ctx, a.goal, a.horizon, few)
}

// isHard passes over a product with a factor that only flags decide, which the solver splits into linear cases.
func isHard(t *term.Term) bool {
	isNumeric := func(factor *term.Term) bool {
		return slices.ContainsFunc(term.Leaves(factor), func(leaf *term.Term) bool { return leaf.Sort != term.Bool })
	}
	return isNonlinear(t) && (t.Op != term.OpMul || t.Sort != term.Int || lists.All(t.Args, isNumeric))
}

// early is the rule before invariants have been inferred. It gives symmetry only a brief try, and
// stops once the inputs grow with the states, since either may mean that there is no end to them.
func (p *Prover) early(share int) growthRule {
	return func(e *enumeration) bool {
		return !e.outgrows && (p.finite(briefShare)(e) || e.symmetry == nil && p.finite(share)(e))
	}
}

// enumerateCollections comes before guessing, which on collections costs as much as many thousand plain states.
func enumerateCollections(ctx context.Context, a attempt) error {
	if a.aim.Shallow > 0 {
		return a.enumerate(ctx, a.goal, a.horizon, func(*enumeration) bool { return false })
	}
	// A goal that reads inputs is tried with each of them in each state, which many states make dear.
	return a.goOn(ctx, a.goal, a.horizon, func(e *enumeration) bool { return a.early(briefShare)(e) && (few(e) || !a.goal.reads) })
}

func enumerateFinite(ctx context.Context, a attempt) error {
	return a.enumerate(ctx, a.goal, a.horizon, a.early(1))
}

func enumerateLate(ctx context.Context, a attempt) error {
	return a.enumerate(ctx, a.goal, a.horizon, a.finite(1))
}

func enumerateFar(ctx context.Context, a attempt) error {
	return a.enumerate(ctx, a.goal, a.horizon, a.far)
}

// enumerate looks for g in the layers up to the horizon, and grows the enumeration while that is wanted.
// Where the inputs prove too many, it starts again up to symmetry.
func (p *Prover) enumerate(ctx context.Context, g *goal, horizon func() int, wanted growthRule) error {
	err := p.goOn(ctx, g, horizon, wanted)
	e := p.listing
	if err != nil || horizon() <= shallowDepth+1 { // unrolling so far is cheaper than starting again
		return err
	}
	if e.symmetry == nil && e.spentInVain() || !e.spentInVain() && !e.covers(p.flat(g)) {
		p.listUpToSymmetry(g)
		return p.goOn(ctx, g, horizon, wanted)
	}
	return nil
}

// goOn is enumerate with the enumeration at hand, if that serves for g.
func (p *Prover) goOn(ctx context.Context, g *goal, horizon func() int, wanted growthRule) error {
	if p.listing == nil {
		p.listing = p.newEnumeration()
	}
	e := p.listing
	if e.spentInVain() || !e.covers(p.flat(g)) {
		return nil
	}
	for {
		if e.states != nil && g.looked != e.states.Len() {
			if err := p.lookAmong(ctx, e, g, horizon); err != nil {
				return err
			}
			g.looked = e.states.Len()
		}
		if g.safe || g.cleared > horizon() || e.spent || e.states != nil && !wanted(e) {
			return nil
		}
		if err := p.grow(ctx, e); err != nil {
			return err
		}
	}
}

func (e *enumeration) spentInVain() bool { return e.spent && e.states == nil }

func (e *enumeration) covers(g system.Goal) bool { return e.symmetry == nil || e.symmetry.Covers(g) }

// flat is a goal as the flat system has it.
func (p *Prover) flat(g *goal) system.Goal { return system.Goal{Step: g.asked.Step, Bad: g.bad} }

// listUpToSymmetry starts the enumeration again, with one state for all that differ only in interchangeable values.
// It is spent at once if there are none, and in a search, whose goals are new each time.
func (p *Prover) listUpToSymmetry(g *goal) {
	e := p.newEnumeration()
	e.goals = slices.Concat(p.listing.goals, []system.Goal{p.flat(g)})
	e.symmetry = explicit.FindSymmetry(p.b, p.partition.whole, p.kept, e.goals)
	e.spent = p.limits.Moves == 0 || !slices.ContainsFunc(p.system.Steps, func(step system.Step) bool { return slices.ContainsFunc(step.Inputs, e.symmetry.HasAtoms) })
	p.listing, g.looked = e, 0
}

// grow doubles the states. Where the new ones need more inputs, it starts again with those.
func (p *Prover) grow(ctx context.Context, e *enumeration) error {
	states, count := e.states, firstStates
	if states != nil {
		count = max(count, 2*states.Len())
	}
	before := slices.Clone(e.inputs)
	for {
		if e.symmetry != nil { // afresh, since more atoms would void the certificates that hold the earlier states
			states = explicit.NewUpTo(p.b, p.solvers.strict, e.symmetry, e.inputs)
		} else if states == nil {
			states = explicit.New(p.b, p.solvers.strict, p.partition.whole, p.kept, e.inputs)
		}
		states.Grow(ctx, count)
		if err := expired(ctx); err != nil {
			return err
		}
		bound := p.boundOf(states)
		outcome := sufficient
		if bound != e.bound || e.symmetry != nil {
			var err error
			if outcome, err = p.completeInputs(ctx, e, states, bound); err != nil {
				return err
			}
		}
		switch outcome {
		case sufficient:
			const lately = 2 // doublings
			if e.steady--; bound == e.bound {
				e.steady = lately
			}
			for step := range before {
				if len(e.inputs[step]) > len(before[step]) {
					e.outgrows, e.extended[step] = e.outgrows || e.extended[step], true
				}
			}
			e.states, e.bound = states, bound
			e.spent = !states.CanGrow() || 2*states.Bytes() > mostBytes
			return nil
		case extended:
			states = nil
		case hopeless:
			e.spent = true
			return nil
		}
	}
}

// lookAmong clears the layers of an enumeration that do not reach g, and notes the first run that does.
func (p *Prover) lookAmong(ctx context.Context, e *enumeration, g *goal, horizon func() int) error {
	states, choice := e.states, system.Choice{Inputs: p.inputsOf(g), Matters: p.formula(g)}
	layers := states.Layers()
	if e.spent && states.CanGrow() { // it may have outgrown its bound
		for _, bound := range term.Conjuncts(e.bound) {
			layers = min(layers, depthOf(states, states.First(ctx, p.b.Not(bound), nil, [][]ir.Value{nil})))
		}
	}
	if g.cleared >= layers {
		return nil
	}
	tried := withRepresentatives(states, choice.Inputs, slices.Clone(p.inputsToTry(g)))
	all, err := p.areAll(ctx, states, choice, tried)
	if err != nil {
		return err
	}
	for range mostRounds {
		hit := states.First(ctx, choice.Matters, choice.Inputs, tried)
		if hit < states.Len() {
			p.reachAt(e, g, hit, tried)
		}
		cleared := min(layers, depthOf(states, hit))
		if cleared <= g.cleared {
			return expired(ctx)
		}
		bound, needed := p.b.True, tried
		if g.reads && !all {
			if layers := horizon() + 1; layers < min(cleared, system.Forever) && g.at != nil {
				cleared = layers
			}
			if bound = p.listOf(states, choice.Matters, cleared); bound == nil {
				bound = e.bound
			} else if p.scalar {
				needed = nil
			}
			missing, outcome, err := p.missingInputs(ctx, states, choice, bound, needed)
			if err != nil || outcome == hopeless || outcome == extended && hasInputs(tried, missing) {
				return err
			}
			if outcome == extended {
				tried = append(tried, missing)
				continue
			}
		}
		g.listed = &certificate.Enumeration{States: states, Bound: e.bound, GoalBound: bound, GoalInputs: needed}
		g.cleared, g.safe = max(g.cleared, cleared), cleared == system.Forever
		return nil
	}
	return nil
}

// depthOf is the depth of a state, or [system.Forever] past the last.
func depthOf(states *explicit.States, n int) int {
	if n == states.Len() {
		return system.Forever
	}
	return states.Depth(n)
}

// reachAt notes the run to an enumerated state, if one of some inputs reaches g there.
func (p *Prover) reachAt(e *enumeration, g *goal, n int, tried [][]ir.Value) {
	if g.at != nil && g.at.depth <= e.states.Depth(n) {
		return
	}
	at := p.nodeAt(e, n)
	for _, inputs := range tried {
		if p.keepRun(g, at, inputs) {
			return
		}
	}
}

// nodeAt finds the moves that lead to an enumerated state, which the enumeration does not keep.
func (p *Prover) nodeAt(e *enumeration, n int) *node {
	var path []int
	for ; n > 0; n = e.states.Parent(n) {
		path = append(path, n)
	}
	at := p.samples.start
	for _, n := range slices.Backward(path) {
		if at != nil {
			at = p.moveTo(e, at, e.states.State(n))
		}
	}
	return at
}

func (p *Prover) moveTo(e *enumeration, from *node, to ir.State) *node {
	for step, origin := range p.origins {
		for _, inputs := range e.states.Inputs(origin) {
			next := p.samples.follow(from, system.Move{Step: step, Inputs: inputs})
			if next != nil && (to.Equal(next.state) || e.symmetry != nil && e.symmetry.Alike(to, next.state)) {
				return next
			}
		}
	}
	return nil
}
