// Package claim classifies arithmetic claims with independent checkers. It follows the
// design of the tool Algebruh.
//
// Under each interpretation every checker is asked two questions: can the claim hold
// together with its assumptions, and can it fail? A yes counts only with a model that
// exact evaluation confirms. A no counts unless another checker says yes, which makes
// the claim a checker bug candidate. The pair of answers is the interpretation's result,
// and the results together are the claim's.
//
// The language is in package arith. Packages egraph, lrat, smtlib and lean hold the
// checkers' machinery; this package holds their table and weighs what they say.
package claim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/sandbox"
)

// The time for a whole classification, unless the options give another.
const (
	DefaultTimeout  = 10 * time.Second
	ThoroughTimeout = 60 * time.Second // with All or AICommand
)

// Options says how to classify. The zero value uses the default checkers and the z3 on PATH.
type Options struct {
	All       bool   // add the outside checkers, more seeds and the search for premises
	AICommand string // a shell command that suggests a Lean tactic
	Z3        string
	Timeout   time.Duration
}

// Classifier classifies claims one at a time, with a Z3 that it keeps running.
type Classifier struct {
	options  Options
	z3       *z3Session
	checkers []checker
}

// New starts a classifier.
func New(options Options) (*Classifier, error) {
	if options.All || options.AICommand != "" {
		options.Timeout = cmp.Or(options.Timeout, ThoroughTimeout)
	}
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	z3, err := startZ3(options.Z3)
	if err != nil {
		return nil, err
	}
	return &Classifier{options: options, z3: z3, checkers: checkersFor(options, z3)}, nil
}

// Close ends Z3.
func (c *Classifier) Close() { c.z3.solver.Close() }

// Classify judges a problem under interpretations that begin with the baseline, as
// [arith.ParseInterpretations] gives them. It fails if an interpretation does not admit
// the problem, if Z3, the sandbox or the AI command fails, or if it is cancelled.
func (c *Classifier) Classify(ctx context.Context, problem arith.Problem, interpretations []arith.Interpretation) (Report, error) {
	if len(interpretations) == 0 || interpretations[0].Kind != arith.Int {
		return Report{}, errors.New("the first interpretation must be int")
	}
	var trials []*trial
	for _, in := range interpretations {
		if err := in.Admit(problem); err != nil {
			return Report{}, err
		}
		trials = append(trials, &trial{problem: problem, in: in})
	}
	limited, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	if err := run(limited, c.checkers, trials); err != nil {
		return Report{}, cmp.Or(ctx.Err(), err)
	}

	result, basis := weigh(trials)
	report := Report{Result: result, Problem: problem, Basis: basis.reading().Basis, Warnings: warnings(trials)}
	for _, name := range problem.Names(arith.Variable) {
		if strings.EqualFold(name, "true") || strings.EqualFold(name, "false") {
			report.Warnings = append(report.Warnings, name+" is read as a variable that holds a number: a claim has no truth values")
		}
	}
	for _, t := range trials {
		report.Interpretations = append(report.Interpretations, t.reading())
		report.Attempts = append(report.Attempts, t.attempts...)
	}
	if result == BugCandidate {
		report.Disagreement = c.shrink(limited, basis)
		return report, ctx.Err()
	}
	for _, attempt := range report.Attempts {
		if fault := cmp.Or(attempt.fails.fault, attempt.holds.fault); fault != nil {
			return Report{}, fault
		}
	}
	if result == Contingent && c.options.All {
		if report.Premises = c.premises(limited, problem); len(report.Premises) > 0 {
			report.Result = Conditional
		}
	}
	return report, ctx.Err()
}

// run gives every trial to every checker. A hard trial must leave time for the rest, so
// each attempt gets only a share of what remains.
func run(ctx context.Context, checkers []checker, trials []*trial) error {
	const mostShares = 4
	for i, checker := range checkers {
		for j, t := range trials {
			patience := share(ctx, min((len(checkers)-i)*len(trials)-j, mostShares))
			if checker.secondOpinion != 0 && t.result() != Unknown {
				patience = min(patience, checker.secondOpinion)
			}
			attempt, err := checker.attempt(ctx, t, patience)
			if err != nil {
				return fmt.Errorf("%s: %w", checker.name, err)
			}
			t.attempts = append(t.attempts, attempt)
		}
	}
	return nil
}

// share is one of n equal parts of the time until a context's deadline.
func share(ctx context.Context, n int) time.Duration {
	deadline, _ := ctx.Deadline()
	return time.Until(deadline) / time.Duration(n)
}

func (c checker) attempt(ctx context.Context, t *trial, patience time.Duration) (Attempt, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	attempt := Attempt{Checker: c.name, Interpretation: t.in}
	goals := arith.Goals()
	for i, goal := range goals {
		limited, cancel := context.WithTimeout(ctx, share(ctx, len(goals)-i))
		said, err := c.ask(limited, question{t.problem, t.in, goal})
		cancel()
		switch {
		case errors.Is(err, sandbox.ErrNotFound):
			said = answer{trouble: Absent, detail: "not on PATH"}
		case errors.Is(err, context.DeadlineExceeded), errors.Is(err, sandbox.ErrTimeout):
			said = answer{detail: "out of time"}
		case errors.Is(err, sandbox.ErrOutput), errors.Is(err, arith.ErrTooLarge):
			said = answer{detail: err.Error()}
		case err != nil:
			return Attempt{}, err
		}
		*attempt.of(goal) = said
	}
	attempt.summarize()
	return attempt, nil
}

// weigh gives the claim's result and the trial that it rests on.
func weigh(trials []*trial) (Result, *trial) {
	first := func(result Result) int {
		return slices.IndexFunc(trials, func(t *trial) bool { return t.result() == result })
	}
	for _, alarm := range [...]Result{BugCandidate, UnsafeAxiom} {
		if i := first(alarm); i >= 0 {
			return alarm, trials[i]
		}
	}
	baseline := trials[0].result()
	if i := first(Proved); i > 0 && baseline != Vacuous {
		return Reinterpreted, trials[i]
	}
	return baseline, trials[0]
}

func warnings(trials []*trial) []string {
	list := []string{}
	warn := func(format string, args ...any) { list = append(list, fmt.Sprintf(format, args...)) }
	for i, t := range trials {
		result := t.result()
		if baseline := trials[0].result(); result != baseline {
			warn("%v differs from int: %s, not %s", t.in, result, baseline)
		}
		if t.in.Kind == arith.Unsigned {
			if signed := trials[i-1]; signed.result() != result {
				warn("signed and unsigned differ: %v gives %s, %v gives %s", signed.in, signed.result(), t.in, result)
			}
		}
		if result == Unknown && (t.known(arith.Holds).impossible || t.known(arith.Fails).impossible) {
			warn("under %v the assumptions decide the claim, but were not shown to be consistent", t.in)
		}
	}
	return list
}
