package prover

import (
	"context"
	"time"
)

// Work is one use of a strategy on one goal.
type Work struct {
	Strategy string
	Outcome  Outcome
	Queries  int
	Time     time.Duration
}

// Outcome says what a strategy added to what is known of a goal.
type Outcome string

// The outcomes.
const (
	Proved    Outcome = "proved"
	FoundRun  Outcome = "run"     // a first one, or a shorter one
	Cleared   Outcome = "cleared" // it ruled out more lengths of run
	Fruitless Outcome = "nothing"
)

type observerKey struct{}

// WithObserver has every decision under the context report its work. The function may be called from several goroutines.
func WithObserver(ctx context.Context, observe func(Work)) context.Context {
	return context.WithValue(ctx, observerKey{}, observe)
}

// observed runs a strategy, and tells the context's observer what came of it.
func (s strategy) observed(ctx context.Context, a attempt) error {
	observe, _ := ctx.Value(observerKey{}).(func(Work))
	if observe == nil {
		return s.run(ctx, a)
	}
	before, queries, began := *a.goal, a.solvers.Queries(), time.Now()
	err := s.run(ctx, a)
	work := Work{s.name, Fruitless, a.solvers.Queries() - queries, time.Since(began)}
	switch g := a.goal; {
	case g.safe:
		work.Outcome = Proved
	case g.at != before.at:
		work.Outcome = FoundRun
	case g.cleared > before.cleared:
		work.Outcome = Cleared
	}
	observe(work)
	return err
}
