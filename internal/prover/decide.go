package prover

import (
	"context"
	"errors"
	"time"

	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/lists"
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
	// Shallow, if not 0, gives up after the samples, induction and a search so deep.
	Shallow int
	// Brief gives up before the deep searches.
	Brief bool
	// ProofOnly leaves out the last searches for a run, which come when no proof is left to try.
	ProofOnly bool
}

// Shortest asks for all there is to know.
var Shortest = Aim{Exact: system.Forever}

func (a Aim) plan() plan {
	switch {
	case a.Shallow > 0:
		return shallowPlan
	case a.Brief:
		return briefPlan
	default:
		return fullPlan
	}
}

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
	goals := lists.Map(asked, p.goalFor)
	err := decide(ctx, goals, aim.plan(), aim)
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
	if broken, ok := errors.AsType[brokenSolver](err); ok {
		err, result.Obstacle = nil, &Obstacle{Failure: broken.error}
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

// decide tries each strategy on all goals before the next, since a run to one spares work on the others.
func decide(ctx context.Context, goals []*goal, plan plan, aim Aim) error {
	for _, s := range strategies {
		if s.in&plan == 0 {
			continue
		}
		for _, g := range goals {
			a := attempt{g.prover, g, goals, aim}
			if g.safe || g.cleared > a.horizon() || s.when != nil && !s.when(a) {
				continue
			}
			if err := s.observed(ctx, a); err != nil {
				return err
			}
		}
	}
	if plan == fullPlan && nearest(goals) == nil {
		for _, g := range goals {
			g.unproved, g.exhausted = true, g.exhausted || !aim.ProofOnly
		}
	}
	return nil
}
