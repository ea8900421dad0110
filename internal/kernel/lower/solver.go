package lower

import (
	"context"
	"time"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Solver is one process that answers queries of any sorts. It serves one goroutine.
type Solver struct {
	b        *term.Builder
	config   smt.Config
	process  *smt.Solver // nil until it is needed
	session  *smt.Session
	abstract *Abstract
	finite   *Finite

	tried  bool  // by Vouch
	defect error // what it found
}

// NewSolver makes a solver without a process. The first query starts one.
func NewSolver(b *term.Builder, config smt.Config) *Solver { return &Solver{b: b, config: config} }

// Start starts the process, unless that has been done, so that it can load while the caller works.
func (s *Solver) Start() (err error) {
	if s.process != nil {
		return nil
	}
	if s.process, err = smt.Start(s.config); err == nil {
		s.session = smt.NewSession(s.b, s.process)
		s.abstract, s.finite = NewAbstract(s.b, s.session), NewFinite(s.b, s.session)
	}
	return err
}

// Close ends the process.
func (s *Solver) Close() {
	if s.process != nil {
		_ = s.process.Close() // it only kills
	}
}

// Queries counts what has been asked of the process.
func (s *Solver) Queries() int {
	if s.process == nil {
		return 0
	}
	return s.session.Queries()
}

// Vouch tries the process on a known question, once, and says what is wrong with it.
func (s *Solver) Vouch(ctx context.Context, timeout time.Duration) error {
	if err := s.Start(); err != nil {
		return err
	}
	if !s.tried {
		s.defect = s.session.Vouch(ctx, timeout)
		s.tried = ctx.Err() == nil
	}
	return s.defect
}

// Prove answers as [Abstract] does: only unsat can be trusted.
func (s *Solver) Prove(ctx context.Context, q smt.Query) (smt.Answer, error) {
	return s.check(ctx, q, func() (smt.Answer, error) { return s.abstract.Check(ctx, q) })
}

// Search answers as [Finite] does: sat comes with values.
func (s *Solver) Search(ctx context.Context, q smt.Query) (smt.Answer, error) {
	return s.check(ctx, q, func() (smt.Answer, error) { return s.finite.Check(ctx, q) })
}

func (s *Solver) check(ctx context.Context, q smt.Query, lowered func() (smt.Answer, error)) (smt.Answer, error) {
	if q.Goal.IsFalse() {
		return smt.Answer{Status: smt.Unsat}, nil
	}
	if err := s.Start(); err != nil {
		return smt.Answer{Status: smt.Unknown}, err
	}
	if isScalar(q) {
		return s.session.Check(ctx, q)
	}
	return lowered()
}

func isScalar(q smt.Query) bool {
	return q.Goal.IsScalar() && term.AreScalar(q.Given...) && term.AreScalar(q.Wanted...)
}

// Invariant is [smt.Session.Invariant].
func (s *Solver) Invariant(ctx context.Context, h smt.Horn) (*term.Term, smt.Status, error) {
	if err := s.Start(); err != nil {
		return nil, smt.Unknown, err
	}
	return s.session.Invariant(ctx, h)
}

// Script writes a query as SMT-LIB that any solver takes, and that is unsat if [Solver.Prove] says so.
func (s *Solver) Script(ctx context.Context, q smt.Query) (string, error) {
	err := s.Start()
	if err == nil && !isScalar(q) {
		q, err = s.abstract.Scalar(ctx, q)
	}
	if err != nil {
		return "", err
	}
	return s.session.Script(ctx, q)
}
