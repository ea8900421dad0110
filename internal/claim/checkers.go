package claim

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/claim/egraph"
	"github.com/lagrangia/lagrangia/internal/claim/lean"
)

// question asks whether a goal is possible.
type question struct {
	problem arith.Problem
	in      arith.Interpretation
	goal    arith.Goal
}

// asker answers a question before its context's deadline.
type asker func(context.Context, question) (answer, error)

// checker is one independent way to answer.
type checker struct {
	name string
	ask  asker
	// secondOpinion, if set, caps the time spent on a trial that others have decided.
	secondOpinion time.Duration
}

// The checkers that the package itself refers to.
const (
	evaluationName = "evaluation"
	z3Name         = "z3"
)

// The effort of the built-in checkers, in terms visited. The quick one fits in the time
// that Z3 needs to load, which is why they come first.
const (
	quickEffort    = 4_000
	thoroughEffort = 200_000
)

// checkersFor is the table of checkers, in the order in which they run.
func checkersFor(options Options, z3 *z3Session) []checker {
	const brief = 3 * time.Second
	effort := quickEffort
	if options.All {
		effort = thoroughEffort
	}
	checkers := []checker{
		{name: evaluationName, ask: evaluate},
		{name: "model search", ask: searchWith(effort)},
		{name: "equality saturation", ask: saturateWith(effort)},
		{name: "lrat", ask: replayLRAT},
		{z3Name, z3.askWith(0), time.Second},
	}
	if options.All {
		for seed := 1; seed <= 2; seed++ {
			checkers = append(checkers, checker{fmt.Sprint("z3 seed ", seed), z3.askWith(seed), brief})
		}
		checkers = append(checkers,
			checker{"cvc5", askCVC5, brief},
			checker{"carcara", z3.askCarcara, brief},
			checker{"vampire", askVampire, brief},
			checker{"eprover", askE, brief},
			checker{name: "lean", ask: askLean(lean.Find())},
		)
	}
	if options.AICommand != "" {
		checkers = append(checkers, checker{name: "ai", ask: askAI(lean.Find(), options.AICommand)})
	}
	return checkers
}

func notApplicable(why string) answer { return answer{trouble: NotApplicable, detail: why} }

const needsIdentity = "equals cannot replace equals here"

func (q question) evaluator() *arith.Evaluator {
	return &arith.Evaluator{Problem: q.problem, Interpretation: q.in, Model: arith.Model{}}
}

// evaluate decides a goal when one fact is false, or all are true, whatever a model would choose.
func evaluate(ctx context.Context, q question) (answer, error) {
	said := answer{possible: true, model: arith.Model{}}
	for _, fact := range q.problem.Facts(q.goal) {
		switch so, err := q.evaluator().Satisfies(ctx, []arith.Fact{fact}); {
		case errors.Is(err, arith.ErrOpen):
			said = answer{detail: "has unknowns; checks the others' models"}
		case err != nil:
			return answer{}, err
		case !so:
			return answer{impossible: true}, nil
		}
	}
	return said, nil
}

// confirm holds a solver's values to the evaluator.
func confirm(ctx context.Context, q question, values func(*arith.Expr, arith.Slot) arith.Value) (answer, error) {
	evaluator := q.evaluator()
	evaluator.Fill = values
	switch so, err := evaluator.Satisfies(ctx, q.problem.Facts(q.goal)); {
	case so:
		return answer{possible: true, model: evaluator.Model}, nil
	case err == nil, errors.Is(err, arith.ErrNotInjective):
		return answer{possible: true, trouble: WrongModel, detail: "evaluation rejects " + evaluator.Model.String()}, nil
	default:
		return answer{}, err
	}
}

func saturateWith(effort int) asker {
	return func(ctx context.Context, q question) (answer, error) {
		in := q.in.Simplest(q.problem)
		if !in.HasIdentity() {
			return notApplicable(needsIdentity), nil
		}
		return answer{impossible: egraph.Refute(ctx, q.problem, in, q.goal, effort)}, nil
	}
}
