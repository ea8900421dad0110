package crosscheck

import (
	"context"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
)

// maxShrinkSteps bounds the smaller scripts that are tried for one disagreement.
const maxShrinkSteps = 400

// shrink reduces a script that cvc5 found satisfiable while Z3 still says that it is not.
func shrink(ctx context.Context, lines []string, options Options) (Result, error) {
	z3, err := smt.Start(smt.Config{Path: options.Z3})
	if err != nil {
		return Result{}, err
	}
	defer z3.Close()
	steps := 0
	disagree := func(lines []string) bool {
		steps++
		script := strings.ReplaceAll(strings.Join(lines, ""), "(exit)", "")
		if status, _ := z3.Check(ctx, "(reset)\n"+script, options.Timeout); status != smt.Unsat {
			return false
		}
		second, _ := askCVC5(ctx, lines, options)
		return second.Outcome == BugCandidate
	}

	reason := "Z3 says unsat and cvc5 says sat"
	if !disagree(lines) {
		reason = "cvc5 says sat, and Z3 did not repeat its unsat on the standalone script"
		steps = maxShrinkSteps
	}
	// Assertions go first. A declaration that is still in use then stays, as both solvers reject its absence.
	for _, prefix := range []string{"(assert", "(de"} {
		for size := len(lines); size > 0; size /= 2 {
			for end := len(lines); end > 0 && steps < maxShrinkSteps; end -= size {
				if smaller := without(lines, max(end-size, 0), end, prefix); len(smaller) < len(lines) && disagree(smaller) {
					lines = smaller
				}
			}
		}
	}
	return Result{Outcome: BugCandidate, Reason: reason, Shrunk: strings.Join(lines, "")}, ctx.Err()
}

// without drops those of lines[start:end] that begin with a prefix.
func without(lines []string, start, end int, prefix string) []string {
	kept := slices.DeleteFunc(slices.Clone(lines[start:end]), func(line string) bool {
		return strings.HasPrefix(line, prefix)
	})
	return slices.Concat(lines[:start], kept, lines[end:])
}
