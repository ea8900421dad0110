package prover

import (
	"context"
	"errors"
	"time"

	"github.com/lagrangia/lagrangia/internal/kernel/system"
)

// Status is the answer about some goals.
type Status int

// The answers.
const (
	Undecided Status = iota
	Safe             // no run of any length reaches any of them
	Reached
)

// Result is what [Prover.Decide] found.
type Result struct {
	Status Status
	Goal   system.Goal // the one reached soonest
	Depth  int         // the length of its run
	// Searched says that no run of up to this many moves reaches any of the goals,
	// so a run is a shortest one if it is one move longer.
	Searched int
	Obstacle *Obstacle // what cut the work short, if anything did
}

// Aim says how much a caller wants to know.
type Aim struct {
	// Exact is the greatest length for which a run must be a shortest one. Beyond
	// it, any run will do once none of that length is left.
	Exact int
	// Glance, if not 0, gives up after the samples, induction and a search so deep.
	Glance int
	// Brief gives up before the deep searches and the long run of Spacer.
	Brief bool
}

// Shortest asks for all there is to know.
var Shortest = Aim{Exact: system.Forever}

const (
	shallowDepth   = 4
	searchesBefore = 6 // so many unrollings make an enumeration of the states worth its price
)

// expired also notices a deadline that has passed a moment before its context does.
func expired(ctx context.Context) error {
	if deadline, ok := ctx.Deadline(); ok && ctx.Err() == nil && !time.Now().Before(deadline) {
		return context.DeadlineExceeded
	}
	return ctx.Err()
}

// Decide finds the shortest run to any of the goals, or proves that there is none.
// At the context's deadline it answers with what it has.
func (p *Prover) Decide(ctx context.Context, asked []system.Goal, aim Aim) (Result, error) {
	goals := make([]*goal, len(asked))
	for i := range goals {
		goals[i] = p.goalFor(asked[i])
	}
	err := decide(ctx, goals, aim)
	result := Result{Status: Safe, Searched: system.Forever}
	if errors.Is(err, context.DeadlineExceeded) {
		err, result.Obstacle = nil, &Obstacle{}
	}
	for _, g := range goals {
		if searched := g.cleared - 1 + g.asked.LastMove(); !g.safe && searched < result.Searched {
			result.Status, result.Searched = Undecided, searched
			if g.obstacle != nil {
				result.Obstacle = g.obstacle
			}
		}
	}
	if g := nearest(goals); g != nil {
		result.Status, result.Goal, result.Depth = Reached, g.asked, g.depth()
	}
	return result, err
}

func nearest(goals []*goal) *goal {
	var best *goal
	for _, g := range goals {
		if g.at != nil && (best == nil || g.depth() < best.depth()) {
			best = g
		}
	}
	return best
}

// horizon is the last layer of states that matters for g, given what the goals have reached.
func horizon(g *goal, goals []*goal, aim Aim) int {
	if best := nearest(goals); best != nil {
		return min(best.depth()-1, aim.Exact) - g.asked.LastMove()
	}
	return system.Forever
}

// decide takes all goals up each rung before the next, since a run to one spares work on the others.
func decide(ctx context.Context, goals []*goal, aim Aim) error {
	rungs := ladder
	if aim.Glance > 0 {
		rungs = glanceLadder
	} else if aim.Brief {
		rungs = briefLadder
	}
	for _, climb := range rungs {
		for _, g := range goals {
			if g.safe || g.cleared > horizon(g, goals, aim) {
				continue
			}
			if err := climb(ctx, attempt{g.prover, g, goals, aim}); err != nil {
				return err
			}
		}
	}
	return nil
}

// clear looks for g in the layers up to the horizon, which draws nearer as runs are found.
func (p *Prover) clear(ctx context.Context, g *goal, horizon func() int) error {
	const unrollsQuickly = 12
	if p.searches++; p.listing != nil || p.searches > searchesBefore || horizon() > unrollsQuickly {
		if err := p.enumerate(ctx, g, horizon, p.towardKnownRun(horizon)); err != nil {
			return err
		}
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
