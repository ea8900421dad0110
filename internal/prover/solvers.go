package prover

import (
	"context"
	"errors"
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
	b      *term.Builder
	eval   *term.Evaluator // shared too, since it grows with the builder
	config smt.Config
	lanes  []*lane
	last   purpose
	turns  int

	tried  bool  // by Vouch
	defect error // what it found
}

type purpose int

const (
	proving purpose = iota
	searching
)

const turnsBeforeSecondProcess = 24

type lane struct {
	solver   *smt.Solver
	session  *smt.Session
	abstract *lower.Abstract
	finite   *lower.Finite
}

// NewSolvers makes solvers without a process. The first query starts one.
func NewSolvers(b *term.Builder, config smt.Config) *Solvers {
	return &Solvers{b: b, eval: term.NewEvaluator(), config: config}
}

// Start starts the first process, unless that has been done, so that it can load while the caller works.
func (s *Solvers) Start() error {
	if len(s.lanes) > 0 {
		return nil
	}
	return s.addLane()
}

func (s *Solvers) addLane() error {
	solver, err := smt.Start(s.config)
	if err != nil {
		return err
	}
	session := smt.NewSession(s.b, solver)
	s.lanes = append(s.lanes, &lane{solver, session, lower.NewAbstract(s.b, session), lower.NewFinite(s.b, session)})
	return nil
}

// Close ends the processes.
func (s *Solvers) Close() error {
	var err error
	for _, l := range s.lanes {
		err = errors.Join(err, l.solver.Close())
	}
	return err
}

// Vouch tries the solver, once, and says what is wrong with it.
func (s *Solvers) Vouch(ctx context.Context, timeout time.Duration) error {
	if err := s.Start(); err != nil {
		return err
	}
	if !s.tried {
		s.defect = s.lanes[0].session.Vouch(ctx, timeout)
		s.tried = ctx.Err() == nil
	}
	return s.defect
}

// Queries counts what has been asked of the processes.
func (s *Solvers) Queries() int {
	total := 0
	for _, l := range s.lanes {
		total += l.session.Queries()
	}
	return total
}

func (s *Solvers) lane(p purpose) (*lane, error) {
	if err := s.Start(); err != nil {
		return nil, err
	}
	if p != s.last {
		s.last, s.turns = p, s.turns+1
		if s.turns == turnsBeforeSecondProcess {
			if err := s.addLane(); err != nil {
				return nil, err
			}
		}
	}
	return s.lanes[min(int(p), len(s.lanes)-1)], nil
}

func areScalar(terms ...*term.Term) bool {
	for _, t := range terms {
		if !t.IsScalar() {
			return false
		}
	}
	return true
}

// check answers a query of any sorts. When proving, only unsat can be trusted.
func (s *Solvers) check(ctx context.Context, p purpose, q smt.Query) (smt.Answer, error) {
	if q.Goal.IsFalse() {
		return smt.Answer{Status: smt.Unsat}, nil
	}
	l, err := s.lane(p)
	switch {
	case err != nil:
		return smt.Answer{}, err
	case q.Goal.IsScalar() && areScalar(q.Given...) && areScalar(q.Wanted...):
		return l.session.Check(ctx, q)
	case p == proving:
		return l.abstract.Check(ctx, q)
	default:
		return l.finite.Check(ctx, q)
	}
}

// Scalar gives formulas that any solver takes, and that cannot hold together where
// the obligation was discharged.
func (s *Solvers) Scalar(ctx context.Context, formulas []*term.Term) ([]*term.Term, error) {
	if areScalar(formulas...) {
		return formulas, nil
	}
	if err := s.Start(); err != nil {
		return nil, err
	}
	last := len(formulas) - 1
	return s.lanes[proving].abstract.Formulas(ctx, smt.Query{Given: formulas[:last], Goal: formulas[last]})
}
