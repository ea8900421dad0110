package claim

import (
	"context"
	"fmt"
	"os/exec"
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim/smtlib"
	"github.com/lagrangia/lagrangia/internal/crosscheck"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// runConfined runs an outside checker until the context's deadline, in a folder that holds the given files.
func runConfined(ctx context.Context, files map[string]string, program string, args ...string) (sandbox.Result, error) {
	return sandbox.Run(ctx, sandbox.Command{Program: program, Args: args, Files: files, Limits: sandbox.Limits{Time: share(ctx, 1).Abs() + 1}})
}

// requireProgram fails as the sandbox would, for a checker that has work to do before it runs its program.
func requireProgram(program string) error {
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("%w: %w", sandbox.ErrNotFound, err)
	}
	return nil
}

// runCVC5 runs cvc5 until the context's deadline.
func runCVC5(ctx context.Context, script string, args ...string) (status smt.Status, rest string, err error) {
	return crosscheck.CVC5{Timeout: share(ctx, 1).Abs() + 1}.Check(ctx, script, args...)
}

func askCVC5(ctx context.Context, q question) (answer, error) {
	query := smtlib.New(q.problem, q.in)
	status, rest, err := runCVC5(ctx, query.Script(q.goal))
	said := answer{impossible: status == smt.Unsat && strings.TrimSpace(rest) == ""}
	if status == smt.Sat {
		// A get-value after unsat is an error, so the model takes a second run.
		said, err = withModel(ctx, q, query, func() ([]smt.Sexp, error) {
			_, values, err := runCVC5(ctx, query.Script(q.goal)+query.GetValues(), "--produce-models")
			if err != nil {
				return nil, err
			}
			return smt.ParseSexps(values)
		})
	}
	if isSolverFault(err) {
		return answer{possible: status == smt.Sat, detail: err.Error()}, nil
	}
	return said, err
}
