package smt

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// backstop ends a query that ignores its effort, as nonlinear arithmetic can,
// where the context has no deadline of its own.
const backstop = time.Minute

// Query asks whether scalar formulas can hold together.
type Query struct {
	// Given stays asserted, so the next query pays only for where its Given departs from this one.
	Given  []*term.Term
	Goal   *term.Term
	Wanted []*term.Term // terms whose values are to come back with sat
	Effort int          // Z3's rlimit, which unlike a time limit is repeatable; 0 for none
}

// Answer is the reply to a [Query].
type Answer struct {
	Status  Status
	Values  []ir.Value // beside Wanted, for sat
	Failure error      // what went wrong, where the status is unknown for more than lack of effort
}

// Session puts the terms of one builder to a solver, whose context it owns.
type Session struct {
	b       *term.Builder
	solver  *Solver
	queries int
	traits  map[*term.Term]traits

	generation int // of the process that the fields below describe
	encoder    *encoder
	asserted   []*term.Term // one scope each
}

// NewSession makes a session. The solver stays the caller's to close.
func NewSession(b *term.Builder, solver *Solver) *Session {
	s := &Session{b: b, solver: solver, traits: map[*term.Term]traits{}}
	if solver.process != nil {
		// Z3 spends most of its start-up on the first scope, which it can do while the caller works.
		s.begin()
		solver.post(s.encoder.flush() + "(push 1)\n(pop 1)\n")
	}
	return s
}

// begin starts afresh with the solver's present process.
func (s *Session) begin() {
	s.generation, s.encoder, s.asserted = s.solver.Generation(), newEncoder(), nil
	s.encoder.declarations.WriteString("(set-option :global-declarations true)\n")
}

// Queries counts what has been asked of the solver.
func (s *Session) Queries() int { return s.queries }

// Check answers a query. It fails only if the context is cancelled or no solver
// can be started; past the context's deadline the answer is unknown.
func (s *Session) Check(ctx context.Context, q Query) (Answer, error) {
	if q.Goal.IsFalse() {
		return Answer{Status: Unsat}, nil
	}
	for _, formula := range q.Formulas() {
		if !formula.IsScalar() {
			return unanswered(fmt.Errorf("%w: a formula that is not scalar", ErrRejected))
		}
	}
	answer, _, err := s.decide(ctx, q)
	if err != nil {
		return unanswered(err)
	}
	return answer, nil
}

func (s *Session) ask(ctx context.Context, q encoding) (Answer, error) {
	s.queries++
	inherited := s.isCurrent() && s.queries > 1
	answer, err := s.check(ctx, q)
	if inherited && (errors.Is(err, ErrRejected) || errors.Is(err, ErrCrashed)) {
		return s.check(ctx, q) // the fault may be a legacy of an earlier query
	}
	return answer, err
}

// Vouch is [Solver.Vouch] in the middle of a session.
func (s *Session) Vouch(ctx context.Context, timeout time.Duration) error {
	if s.isCurrent() && len(s.asserted) > 0 {
		s.solver.post("(pop " + strconv.Itoa(len(s.asserted)) + ")\n")
		s.asserted = nil
	}
	return s.solver.Vouch(ctx, timeout)
}

func unanswered(err error) (Answer, error) {
	switch {
	case errors.Is(err, context.Canceled) || errors.Is(err, ErrStart):
		return Answer{Status: Unknown}, err
	case errors.Is(err, context.DeadlineExceeded) || errors.Is(err, ErrTimeout):
		return Answer{Status: Unknown}, nil
	default:
		return Answer{Status: Unknown, Failure: err}, nil
	}
}

func (s *Session) isCurrent() bool { return s.encoder != nil && s.generation == s.solver.Generation() }

// prepare brings the context to exactly the given formulas, and opens a scope for one query.
func (s *Session) prepare(given []*term.Term) {
	if !s.isCurrent() {
		s.begin()
	}
	kept := 0
	for kept < len(s.asserted) && kept < len(given) && s.asserted[kept] == given[kept] {
		kept++
	}
	if dropped := len(s.asserted) - kept; dropped > 0 {
		s.encoder.write("(pop ", strconv.Itoa(dropped), ")\n")
	}
	for _, formula := range given[kept:] {
		s.encoder.write("(push 1)\n")
		s.encoder.assert(formula)
	}
	s.encoder.write("(push 1)\n")
	// The query's own scope stays open, for its model, until the next query closes it.
	s.asserted = append(append(s.asserted[:kept], given[kept:]...), nil)
}

// writeCheck limits the effort of one command. The limit must not be in force at a
// push: Z3 would make it a budget for all that is ever done within that scope.
func (s *Session) writeCheck(command string, effort int) {
	s.encoder.write("(set-option :rlimit ", strconv.Itoa(effort), ")\n", command, "(set-option :rlimit 0)\n")
}

// run sends what the encoder holds and expects one reply.
func (s *Session) run(ctx context.Context) (Sexp, error) {
	replies, err := s.solver.Run(ctx, s.encoder.flush(), backstop)
	if err == nil && len(replies) != 1 {
		err = fmt.Errorf("%w: %d replies to one question", ErrNonsense, len(replies))
	}
	if err != nil {
		s.discard()
		return Sexp{}, err
	}
	return replies[0], nil
}

func (s *Session) discard() {
	s.solver.Discard()
	s.encoder = nil
}

// status reads the answer to a check, and replaces a solver that gave up. Stopped
// while it simplifies, Z3 keeps the equations of scopes that are later popped, and
// then calls satisfiable queries unsat.
func (s *Session) status(ctx context.Context) (Status, error) {
	reply, err := s.run(ctx)
	if err != nil {
		return Unknown, err
	}
	status, err := reply.Status()
	if status == Unknown {
		s.discard()
	}
	return status, err
}

func (s *Session) check(ctx context.Context, q encoding) (Answer, error) {
	if err := ctx.Err(); err != nil {
		return Answer{}, err
	}
	s.prepare(q.Given)
	command := "(check-sat)\n"
	if q.width > 0 {
		command, s.encoder.widths = checkWords, newWidths(q.width)
		defer func(e *encoder) { e.widths = widths{} }(s.encoder)
	}
	s.encoder.assert(q.Goal)
	term.Walk(func(t *term.Term) bool { // a declaration after the check would void the model
		switch t.Op { //nolint:exhaustive // nothing else is declared
		case term.OpVar, term.OpUnknown:
			s.encoder.variable(t)
		case term.OpCall:
			s.encoder.function(t)
		}
		return true
	}, q.Wanted...)
	s.writeCheck(command, q.Effort)
	status, err := s.status(ctx)
	if err != nil || status != Sat || len(q.Wanted) == 0 {
		return Answer{Status: status}, err
	}
	return s.model(ctx, q.Wanted)
}

func (s *Session) model(ctx context.Context, wanted []*term.Term) (Answer, error) {
	s.encoder.write("(get-value (")
	for _, t := range wanted {
		s.encoder.term(t)
		s.encoder.write(" ")
	}
	s.encoder.write("))\n")
	reply, err := s.run(ctx)
	if err != nil {
		return Answer{}, err
	}
	values := make([]ir.Value, len(wanted))
	for i, t := range wanted {
		if len(reply.List) != len(wanted) || len(reply.List[i].List) != 2 {
			s.discard()
			return Answer{}, unexpected("a model", reply)
		}
		var ok bool
		if values[i], ok = decodeValue(t.Sort, reply.List[i].List[1]); !ok {
			return Answer{Status: Unknown}, nil
		}
	}
	return Answer{Status: Sat, Values: values}, nil
}
