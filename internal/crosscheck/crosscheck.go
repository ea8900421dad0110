// Package crosscheck gets a second opinion on Z3's proofs.
//
// An obligation is a standalone SMT-LIB script that Z3 found unsatisfiable. cvc5,
// confined, is asked the same question. If it finds the script satisfiable, one of
// the two is wrong, and the script is shrunk to a small case for a bug report.
package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// Options names the solvers. The zero value takes both from PATH.
type Options struct {
	Z3      string
	CVC5    string
	Timeout time.Duration // for each query; 0 is 10 seconds
}

// Outcome is what came of asking cvc5.
type Outcome string

// The outcomes.
const (
	Confirmed    Outcome = "CONFIRMED"             // cvc5 says unsat too
	Unknown      Outcome = "UNKNOWN"               // cvc5 gave no answer
	BugCandidate Outcome = "CHECKER_BUG_CANDIDATE" // cvc5 says sat
)

// Result is the second opinion on one obligation.
type Result struct {
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	Shrunk  string  `json:"shrunk,omitempty"` // for a bug candidate, the smallest script found that shows it
}

// Report holds the results in the obligations' order, and the worst of their outcomes.
type Report struct {
	Outcome Outcome  `json:"outcome"`
	Results []Result `json:"obligations"`
}

// Count is the number of obligations with an outcome.
func (r Report) Count(outcome Outcome) int {
	return lists.Count(r.Results, func(result Result) bool { return result.Outcome == outcome })
}

// Check gives each obligation, a script with one command a line, to cvc5. It fails only if it is cancelled, or if a
// solver is missing or cannot be confined. It is safe to call from several goroutines.
func Check(ctx context.Context, obligations []verify.Obligation, options Options) (Report, error) {
	options.Timeout = cmp.Or(options.Timeout, 10*time.Second)
	report := Report{Outcome: Confirmed, Results: []Result{}}
	for _, obligation := range obligations {
		// Told what to expect, a solver that disagrees aborts in place of answering.
		lines := slices.DeleteFunc(slices.Collect(strings.Lines(obligation.Script)), func(line string) bool {
			return strings.HasPrefix(line, "(set-info :status")
		})
		result, err := askCVC5(ctx, lines, options)
		if err == nil && result.Outcome == BugCandidate {
			result, err = shrink(ctx, lines, options)
		}
		if err != nil {
			return Report{}, err
		}
		result.Name = obligation.Name
		report.Results = append(report.Results, result)
		if result.Outcome != Confirmed && report.Outcome != BugCandidate {
			report.Outcome = result.Outcome
		}
	}
	return report, nil
}

func askCVC5(ctx context.Context, lines []string, options Options) (Result, error) {
	status, _, err := CVC5{options.CVC5, options.Timeout}.Check(ctx, strings.Join(lines, ""), "--quiet", "--strings-exp")
	switch {
	case ctx.Err() != nil, errors.Is(err, sandbox.ErrUnavailable):
		return Result{}, cmp.Or(ctx.Err(), err)
	case errors.Is(err, sandbox.ErrNotFound):
		return Result{}, fmt.Errorf("a cross-check needs cvc5: %w; install it with `%s`", err, InstallCVC5)
	case status == smt.Unsat:
		return Result{Outcome: Confirmed}, nil
	case status == smt.Sat:
		return Result{Outcome: BugCandidate}, nil
	default:
		return Result{Outcome: Unknown, Reason: "cvc5: " + cmp.Or(err, errGaveUp).Error()}, nil
	}
}

var errGaveUp = errors.New("the solver answered unknown")
