package prover

import (
	"context"

	"github.com/lagrangia/lagrangia/internal/kernel/system"
)

const (
	shallowDepth   = 4 // so many moves are cheap to unroll
	searchesBefore = 6 // so many unrollings make an enumeration of the states worth its price
)

func bmcAsAsked(ctx context.Context, a attempt) error { return a.searchTo(ctx, a.aim.Shallow-1) }

func bmcShallow(ctx context.Context, a attempt) error { return a.searchTo(ctx, shallowDepth) }

func bmcDeep(ctx context.Context, a attempt) error {
	if a.aim.ProofOnly { // an unrolling proves nothing, but the enumeration before it may close
		return a.enumerateIfWorthIt(ctx, a.goal, func() int { return min(a.limits.Depth, a.horizon()) })
	}
	return a.searchTo(ctx, a.limits.Depth)
}

// bmcShortest rules out every run that is shorter than the best one known.
func bmcShortest(ctx context.Context, a attempt) error { return a.searchTo(ctx, system.Forever) }

// bmcBeforeGuessing is a short search, which on collections costs less than guessing invariants. A run
// that samples gave is often far from shortest, and each move taken off it spares the other goals work.
func bmcBeforeGuessing(ctx context.Context, a attempt) error {
	if a.goal.at == nil {
		return a.searchTo(ctx, shallowDepth-2)
	}
	a.trim(a.goal)
	return a.searchTo(ctx, shallowDepth+1)
}

func (a attempt) searchTo(ctx context.Context, depth int) error {
	return a.clear(ctx, a.goal, func() int { return min(depth, a.horizon()) })
}

func (p *Prover) enumerateIfWorthIt(ctx context.Context, g *goal, horizon func() int) error {
	const unrollsQuickly = 12
	// In the initial state most goals simplify to false, with no query at all.
	if p.searches++; horizon() > 0 && (p.listing != nil || p.searches > searchesBefore) || horizon() > unrollsQuickly ||
		horizon() > shallowDepth && p.samples.closed {
		return p.enumerate(ctx, g, horizon, p.towardKnownRun(horizon))
	}
	return nil
}

// clear looks for g in the layers up to the horizon, which draws nearer as runs are found.
func (p *Prover) clear(ctx context.Context, g *goal, horizon func() int) error {
	if err := p.enumerateIfWorthIt(ctx, g, horizon); err != nil {
		return err
	}
	for !g.safe && g.obstacle == nil && g.cleared <= horizon() {
		if g.cleared > p.limits.Depth && horizon() > p.limits.farthest() {
			return nil // no unrolling will get that far
		}
		if err := p.search(ctx, g, p.runsFromInit().NextDepth(g.cleared, horizon())); err != nil {
			return err
		}
	}
	return nil
}
