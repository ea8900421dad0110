package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/system"
)

// attempt is work on one goal among those of a decision.
type attempt struct {
	*Prover
	goal  *goal
	goals []*goal
	aim   Aim
}

type rung func(ctx context.Context, a attempt) error

// The ladders, cheapest rung first.
var (
	glanceLadder = []rung{
		plain((*Prover).glance), enumerateIfHard, plain((*Prover).induct), plain((*Prover).sample), inductWith(hinted),
		func(ctx context.Context, a attempt) error { return a.searchTo(ctx, a.aim.Glance-1) },
		shorten,
	}
	commonRungs = []rung{
		plain((*Prover).glance), enumerateIfHard, plain((*Prover).induct), plain((*Prover).sample), inductWith(hinted),
		unreached(enumerateCollections),
		func(ctx context.Context, a attempt) error { return a.scout(ctx, a.goal, a.horizon) },
		func(ctx context.Context, a attempt) error {
			if a.horizon() <= shallowDepth { // searching so far is cheaper
				return nil
			}
			return inductWith(guessed)(ctx, a)
		},
		unreached(enumerateFinite),
		unreached(func(ctx context.Context, a attempt) error { return a.searchTo(ctx, shallowDepth) }),
		unreached(plain((*Prover).speculate)),
		unreached(plain((*Prover).kInduct)),
		unreached(func(ctx context.Context, a attempt) error { return a.spacer(ctx, a.goal, briefSpacer) }),
	}
	lastResorts = []rung{
		unreached(plain((*Prover).pursue)),
		unreached(enumerateFar),
		unreached(func(ctx context.Context, a attempt) error { return a.searchTo(ctx, a.limits.Depth) }),
		unreached(func(ctx context.Context, a attempt) error {
			if effort := a.limits.Effort / 2; effort > briefSpacer {
				return a.spacer(ctx, a.goal, effort)
			}
			return nil
		}),
		unreached(func(_ context.Context, a attempt) error {
			a.goal.exhausted = true
			return nil
		}),
	}
	briefLadder = slices.Concat(commonRungs, []rung{shorten})
	ladder      = slices.Concat(commonRungs, lastResorts, []rung{shorten})
)

// briefSpacer is the effort within which Spacer finds most of the invariants that it ever finds.
const briefSpacer = 200_000

func plain(work func(*Prover, context.Context, *goal) error) rung {
	return func(ctx context.Context, a attempt) error { return work(a.Prover, ctx, a.goal) }
}

func inductWith(wanted strength) rung {
	return func(ctx context.Context, a attempt) error { return a.inductWith(ctx, a.goal, wanted) }
}

// unreached is for work that is pointless once any run is known, or if it has all been done before.
func unreached(climb rung) rung {
	return func(ctx context.Context, a attempt) error {
		if nearest(a.goals) != nil || a.goal.exhausted {
			return nil
		}
		return climb(ctx, a)
	}
}

// shorten rules out every run that is shorter than the best one known.
func shorten(ctx context.Context, a attempt) error {
	if nearest(a.goals) == nil {
		return nil
	}
	if a.horizon() >= a.limits.Depth/2 {
		if err := a.hasten(ctx, a.goal); err != nil {
			return err
		}
	}
	return a.searchTo(ctx, system.Forever)
}

func (a attempt) searchTo(ctx context.Context, depth int) error {
	return a.clear(ctx, a.goal, func() int { return min(depth, a.horizon()) })
}

func (a attempt) horizon() int { return horizon(a.goal, a.goals, a.aim) }
