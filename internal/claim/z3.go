package claim

import (
	"context"
	"errors"
	"fmt"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/claim/smtlib"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

// z3Session is a Z3 process that gets one unrelated query after another.
type z3Session struct {
	solver     *smt.Solver
	undo       string // clears the last query, whose model must outlive its batch
	generation int    // of the process that undo is meant for
}

func startZ3(path string) (*z3Session, error) {
	solver, err := smt.Start(smt.Config{Path: path})
	return &z3Session{solver: solver}, err
}

// check clears the last query and runs another, which undo will clear.
func (z *z3Session) check(ctx context.Context, script, undo string) (smt.Status, error) {
	if err := ctx.Err(); err != nil {
		return smt.Unknown, err
	}
	if z.generation == z.solver.Generation() {
		script = z.undo + script
	}
	z.undo, z.generation = undo, z.solver.Generation()
	return z.solver.Check(ctx, script, 0)
}

// afresh runs a standalone script, on which Z3 uses its strongest tactics.
func (z *z3Session) afresh(ctx context.Context, script string, seed int) (smt.Status, error) {
	const options = "(reset)(set-option :smt.random_seed %d)(set-option :sat.random_seed %[1]d)\n"
	return z.check(ctx, fmt.Sprintf(options, seed)+script, fmt.Sprintf(options, 0))
}

// incrementally tries a query briefly between push and pop. That decides most claims, and
// saves a reset, which costs as much as a new process.
func (z *z3Session) incrementally(ctx context.Context, query *smtlib.Query, goal arith.Goal) (smt.Status, error) {
	ctx, cancel := context.WithTimeout(ctx, share(ctx, 2))
	defer cancel()
	const check = "(set-option :rlimit 20000)(check-sat)(set-option :rlimit 0)"
	status, err := z.check(ctx, "(push)\n"+query.Context()+query.Assertion(goal)+check, "(pop)")
	if errors.Is(err, context.DeadlineExceeded) {
		return smt.Unknown, nil
	}
	return status, err
}

func (z *z3Session) askWith(seed int) asker {
	return func(ctx context.Context, q question) (answer, error) {
		query := smtlib.New(q.problem, q.in.Simplest(q.problem))
		status, err := smt.Unknown, error(nil)
		if seed == 0 && q.in.Kind != arith.Float {
			status, err = z.incrementally(ctx, query, q.goal)
		}
		if status == smt.Unknown && err == nil {
			status, err = z.afresh(ctx, query.Script(q.goal), seed)
		}
		said := answer{impossible: status == smt.Unsat}
		if status == smt.Sat {
			said, err = withModel(ctx, q, query, func() ([]smt.Sexp, error) { return z.solver.Run(ctx, query.GetValues(), 0) })
		}
		switch {
		case errors.Is(err, smt.ErrMemory):
			return answer{detail: "out of memory"}, nil
		case isSolverFault(err):
			return answer{possible: status == smt.Sat, fault: fmt.Errorf("z3: %w", err), detail: err.Error()}, nil
		default:
			return said, err
		}
	}
}

func isSolverFault(err error) bool {
	return errors.Is(err, smt.ErrCrashed) || errors.Is(err, smt.ErrRejected) || errors.Is(err, smt.ErrNonsense)
}

// withModel follows up a solver's "sat" by fetching its model and evaluating it.
func withModel(ctx context.Context, q question, query *smtlib.Query, fetch func() ([]smt.Sexp, error)) (answer, error) {
	if query.GetValues() == "" {
		return confirm(ctx, q, nil)
	}
	replies, err := fetch()
	if err != nil {
		return answer{}, err
	}
	values, err := query.Values(replies)
	if errors.Is(err, smtlib.ErrIrrational) {
		return answer{possible: true, detail: err.Error()}, nil
	}
	if err != nil {
		return answer{}, err
	}
	return confirm(ctx, q, values)
}
