package prover

import (
	"cmp"
	"context"
	"time"

	"github.com/lagrangia/lagrangia/internal/kernel/lower"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Solvers are the processes behind any number of provers on one builder.
//
// Proofs and searches keep different formulas asserted. They share a process at
// first, since starting one costs as much as a hundred queries, and get one each
// once they have taken turns often enough.
type Solvers struct {
	First  *lower.Solver
	second *lower.Solver
	eval   *term.Evaluator // shared too, since it grows with the builder
	strict *term.Evaluator // for enumerations, in which no unknown is supposed to be zero
	last   purpose
	turns  int
}

type purpose int

const (
	proving purpose = iota
	searching
)

const turnsBeforeSecondProcess = 24

// NewSolvers makes solvers without a process. The first query starts one.
func NewSolvers(b *term.Builder, config smt.Config) *Solvers {
	return &Solvers{First: lower.NewSolver(b, config), second: lower.NewSolver(b, config), eval: term.NewEvaluator(), strict: term.NewEvaluator()}
}

// Close ends the processes.
func (s *Solvers) Close() {
	s.First.Close()
	s.second.Close()
}

// Queries counts what has been asked of the processes.
func (s *Solvers) Queries() int { return s.First.Queries() + s.second.Queries() }

// check answers a query of any sorts. When proving, only unsat can be trusted.
func (s *Solvers) check(ctx context.Context, p purpose, q smt.Query) (smt.Answer, error) {
	if p != s.last && !q.Goal.IsFalse() {
		s.last, s.turns = p, s.turns+1
	}
	switch {
	case p == proving:
		return s.First.Prove(ctx, q)
	case s.turns < turnsBeforeSecondProcess:
		return s.First.Search(ctx, q)
	default:
		return s.second.Search(ctx, q)
	}
}

// brokenSolver ends a decision, since no further query would be answered.
type brokenSolver struct{ error }

// defect tells, after a query has failed, whether the fault is the solver's and not the query's.
func (s *Solvers) defect(ctx context.Context) error {
	const timeToVouch = 10 * time.Second
	if err := s.First.Vouch(ctx, timeToVouch); err != nil {
		return cmp.Or(expired(ctx), error(brokenSolver{err}))
	}
	return nil
}
