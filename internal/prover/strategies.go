package prover

import (
	"context"

	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// strategy is one way to prove a goal unreachable, to reach it, or to shorten a run to it.
type strategy struct {
	name string
	in   plan
	when func(attempt) bool // nil for always
	run  func(context.Context, attempt) error
}

// plan is a set of the kinds of [Aim].
type plan uint8

const (
	shallowPlan plan = 1 << iota
	briefPlan
	fullPlan
	invariantPlan // for a goal that is known to be safe

	everyPlan = shallowPlan | briefPlan | fullPlan
	deepPlans = briefPlan | fullPlan
)

// strategies are tried in this order, which is roughly that of their cost.
var strategies = []strategy{
	{"known-samples", everyPlan, nil, onGoal((*Prover).tryKnownSamples)},
	{"induction-bitwise", everyPlan, attempt.isBitwise, onGoal((*Prover).induct)},
	{"explicit-nonlinear", everyPlan, nil, enumerateIfHard},
	{"induction", everyPlan | invariantPlan, nil, onGoal((*Prover).induct)},
	{"samples", everyPlan, nil, onGoal((*Prover).sample)},
	{"houdini-hints", everyPlan | invariantPlan, nil, houdiniWith(hinted)},
	{"houdini-ranges", everyPlan | invariantPlan, func(a attempt) bool { return a.isLarge() && a.reachesFar() }, houdiniWith(ranged)},
	{"houdini-masks", deepPlans, attempt.hasMasks, houdiniWith(guessed)},
	{"explicit-collections", everyPlan, attempt.isOpenOnCollections, enumerateCollections},
	{"random-walks", deepPlans, attempt.needsWalks, randomWalks},
	{"bmc-collections", deepPlans, attempt.hasCollections, bmcBeforeGuessing},
	{"houdini-guesses", everyPlan | invariantPlan, attempt.reachesFar, houdiniWith(guessed)},
	{"bmc-as-asked", shallowPlan, nil, bmcAsAsked},
	{"explicit-finite", deepPlans, attempt.isOpen, enumerateFinite},
	{"clause-inference-plain", fullPlan, attempt.isOpenAtLeisure, inferPlainClauses},
	{"bmc-shallow", deepPlans, attempt.isOpen, bmcShallow},
	{"solved-last-move", deepPlans, attempt.isOpenOnCollections, onGoal((*Prover).solveLastMove)},
	{"clause-inference", deepPlans | invariantPlan, attempt.isOpenOnCollections, inferClauses},
	{"explicit-late", deepPlans, attempt.isOpenOnCollections, enumerateLate},
	{"spacer", deepPlans | invariantPlan, attempt.isOpen, onGoal((*Prover).spacer)},
	{"acceleration", fullPlan, attempt.needsRun, onGoal((*Prover).accelerate)},
	{"explicit-far", fullPlan, attempt.isOpen, enumerateFar},
	{"clause-inference-scalar", fullPlan | invariantPlan, attempt.isOpenOnScalars, inferClauses},
	{"bmc-deep", fullPlan, attempt.isOpen, bmcDeep},
	{"shrinking", everyPlan, attempt.hasLongRun, onGoal((*Prover).shrink)},
	{"bmc-shortest", everyPlan, attempt.hasRun, bmcShortest},
}

// attempt is work on one goal among those of a decision.
type attempt struct {
	*Prover
	goal  *goal
	goals []*goal
	aim   Aim
}

func onGoal(work func(*Prover, context.Context, *goal) error) func(context.Context, attempt) error {
	return func(ctx context.Context, a attempt) error { return work(a.Prover, ctx, a.goal) }
}

// horizon is the last layer of states that matters for the goal, given the runs that are known.
func (a attempt) horizon() int {
	if best := nearest(a.goals); best != nil {
		return min(best.depth()-1, a.aim.Exact) - a.goal.asked.LastMove()
	}
	return system.Forever
}

func (a attempt) hasRun() bool { return nearest(a.goals) != nil }

func (a attempt) hasLongRun() bool { return a.hasRun() && a.horizon() >= a.limits.Depth/2 }

// isOpen reports that no run to any goal is known, and that not everything has been tried before.
func (a attempt) isOpen() bool {
	return !a.hasRun() && !a.goal.exhausted && (!a.aim.ProofOnly || !a.goal.unproved)
}

func (a attempt) needsRun() bool { return a.isOpen() && !a.aim.ProofOnly }

func (a attempt) hasCollections() bool { return !a.scalar }

func (a attempt) isOpenOnCollections() bool { return a.isOpen() && a.hasCollections() }

// isOpenAtLeisure is false in a search, where most open goals can be reached.
func (a attempt) isOpenAtLeisure() bool { return a.isOpenOnCollections() && a.limits.Moves > 0 }

// isOpenOnScalars is false in a search, which has no moves to spare.
func (a attempt) isOpenOnScalars() bool { return a.isOpen() && a.scalar && a.limits.Moves > 0 }

// reachesFar reports that more layers matter than are cheap to search. With many steps, even a few are dear.
func (a attempt) reachesFar() bool {
	const manyMoves = 64
	return a.horizon() > shallowDepth && (a.aim.Shallow == 0 || a.aim.Shallow > 2 && a.aim.Shallow*len(a.system.Steps) > manyMoves)
}

// isBitwise reports that the goal works on bits and not on floats, so that a solver is likely to be quicker than an enumeration.
func (a attempt) isBitwise() bool {
	isBitwise := func(t *term.Term) bool { return t.Op == term.OpBitAnd || t.Op == term.OpBitOr || t.Op == term.OpBitXor }
	return anyPart(isBitwise, a.goal.bad) && !anyPart(func(t *term.Term) bool { return t.Sort == term.Float }, a.goal.bad)
}

// anyPart reports whether one of some terms, or a part of one, passes a test.
func anyPart(test func(*term.Term) bool, terms ...*term.Term) (found bool) {
	term.Walk(func(t *term.Term) bool {
		found = found || test(t)
		return !found
	}, terms...)
	return found
}

func (a attempt) hasMasks() bool { return a.isOpenOnCollections() && len(a.guessMasks()) > 0 }
