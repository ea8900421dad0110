package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

// Candidate is Rust source with the obligations that its author says make it right.
type Candidate struct {
	ID          string
	Source      string
	Obligations []Obligation
}

// Obligation is SMT-LIB that is unsatisfiable if the candidate is right:
// declarations, definitions and assertions, with or without a closing check-sat.
type Obligation = verify.Obligation

// SolverOptions say how [VerifyCandidate] runs Z3.
type SolverOptions struct {
	Z3      string        // the program; "" is the z3 on PATH
	Timeout time.Duration // for each obligation; 0 is ten seconds
}

// VerifyCandidate puts each obligation to Z3 and returns the worst result, the
// one with the greatest distance: unsat is proved, sat is a counterexample of
// depth 1, and all else is unknown, as is a candidate without obligations. The
// error is for a cancelled context or a solver that cannot start.
func VerifyCandidate(ctx context.Context, candidate Candidate, options SolverOptions) (verify.Result, error) {
	if len(candidate.Obligations) == 0 {
		return verify.Result{Verdict: verify.Unknown, Cause: verify.Undecided, Reason: "there are no obligations"}, nil
	}
	solver, err := smt.Start(smt.Config{Path: options.Z3})
	if err != nil {
		return verify.Result{}, err
	}
	defer solver.Close()
	worst := verify.Result{Verdict: verify.Proved}
	for _, obligation := range candidate.Obligations {
		result, err := checkObligation(ctx, obligation, solver, cmp.Or(options.Timeout, 10*time.Second))
		if err != nil {
			return verify.Result{}, err
		}
		if result.Distance() > worst.Distance() {
			worst = result
			worst.Reason = fmt.Sprintf("obligation %q: %s", obligation.Name, result.Reason)
		}
	}
	return worst, nil
}

func checkObligation(ctx context.Context, o Obligation, solver *smt.Solver, timeout time.Duration) (verify.Result, error) {
	unknown := func(cause verify.Cause, reason string) (verify.Result, error) {
		return verify.Result{Verdict: verify.Unknown, Cause: cause, Reason: reason}, nil
	}
	query, err := queryOf(o)
	if err != nil {
		return unknown(verify.Unsupported, err.Error())
	}
	switch status, err := solver.Check(ctx, query, timeout); {
	case ctx.Err() != nil, errors.Is(err, smt.ErrStart):
		return verify.Result{}, cmp.Or(ctx.Err(), err)
	case errors.Is(err, smt.ErrTimeout):
		return unknown(verify.OutOfEffort, err.Error())
	case err != nil:
		return unknown(verify.SolverFault, err.Error())
	case status == smt.Unsat:
		return verify.Result{Verdict: verify.Proved}, nil
	case status == smt.Sat:
		return verify.Result{Verdict: verify.Counterexample, Depth: 1, Reason: "it is satisfiable"}, nil
	default:
		return unknown(verify.Undecided, "the solver could not decide it")
	}
}

// queryOf reprints the script with only commands that have no output, so that the
// one reply comes from the check-sat added here and never from the script's text.
func queryOf(o Obligation) (string, error) {
	commands, err := smt.ParseSexps(o.Script)
	if err != nil {
		return "", errors.New("it is not well-formed SMT-LIB")
	}
	closing := []string{"check-sat", "get-model", "exit"}
	for len(commands) > 0 && slices.Contains(closing, commands[len(commands)-1].Head()) {
		commands = commands[:len(commands)-1]
	}
	var query strings.Builder
	query.WriteString("(reset)\n")
	for _, command := range commands {
		switch command.Head() {
		case "set-info", "set-option": // dropped: an option could redirect the solver's output
		case "set-logic", "assert", "declare-const", "declare-fun", "declare-sort", "declare-datatype", "declare-datatypes",
			"define-const", "define-fun", "define-fun-rec", "define-funs-rec", "define-sort":
			if escapes(command) {
				return "", errors.New("a quoted symbol holds a backslash, which SMT-LIB forbids")
			}
			query.WriteString(command.String() + "\n")
		default:
			return "", fmt.Errorf("%.60s is not a declaration, a definition or an assertion", command)
		}
	}
	return query.String() + "(check-sat)\n", nil
}

// escapes finds a backslash in a quoted symbol. Z3 would let it escape the closing
// bar, and so split the text into other commands than those that were checked.
func escapes(s smt.Sexp) bool {
	return strings.HasPrefix(s.Atom, "|") && strings.Contains(s.Atom, `\`) || slices.ContainsFunc(s.List, escapes)
}

// Action is the classic action of a candidate that got the given result. The error is for source that is not Rust.
func Action(candidate Candidate, result verify.Result, weights Weights) (float64, error) {
	file, err := rust.Parse([]byte(candidate.Source))
	if err != nil {
		return 0, fmt.Errorf("candidate %s: %w", candidate.ID, err)
	}
	return weights.Sum(Classic().Terms(file, result.Distance())), nil
}
