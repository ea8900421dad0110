package claim

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// maxShrinkSteps bounds the smaller problems that are tried for one disagreement.
const maxShrinkSteps = 500

// shrink simplifies a problem for as long as the checkers that spoke about it still disagree.
func (c *Classifier) shrink(ctx context.Context, smallest *trial) *Disagreement {
	silent := func(a Attempt) bool {
		return !a.holds.possible && !a.holds.impossible && !a.fails.possible && !a.fails.impossible
	}
	var involved []checker
	for i, attempt := range smallest.attempts {
		if !silent(attempt) || attempt.Checker == evaluationName {
			involved = append(involved, c.checkers[i])
		}
	}
	for steps, shrunk := 0, true; shrunk; {
		shrunk = false
		for problem := range simplerProblems(smallest.problem) {
			if steps++; steps > maxShrinkSteps || ctx.Err() != nil {
				break
			}
			calls := problem.Names(arith.Call)
			problem.Injective = slices.DeleteFunc(slices.Clone(problem.Injective), func(name string) bool { return !slices.Contains(calls, name) })
			t := &trial{problem: problem, in: smallest.in}
			if run(ctx, involved, []*trial{t}) == nil && t.result() == BugCandidate {
				smallest, shrunk = t, true
				break
			}
		}
	}
	return &Disagreement{smallest.problem, slices.DeleteFunc(slices.Clone(smallest.attempts), silent)}
}

// simplerProblems yields the problems that are one step simpler, the biggest steps first.
func simplerProblems(p arith.Problem) iter.Seq[arith.Problem] {
	return func(yield func(arith.Problem) bool) {
		for i := range p.Assumptions {
			if !yield(arith.Problem{Claim: p.Claim, Assumptions: without(p.Assumptions, i), Injective: p.Injective}) {
				return
			}
		}
		for i := range p.Injective {
			if !yield(arith.Problem{Claim: p.Claim, Assumptions: p.Assumptions, Injective: without(p.Injective, i)}) {
				return
			}
		}
		// A term is replaced wherever it occurs, so that an identity stays one.
		for _, term := range slices.Backward(slices.Collect(p.Terms())) {
			for _, simpler := range replacements(term) {
				relations := append([]arith.Relation{p.Claim}, p.Assumptions...)
				for i, r := range relations {
					relations[i].Left, relations[i].Right = substitute(r.Left, term, simpler), substitute(r.Right, term, simpler)
				}
				if !yield(arith.Problem{Claim: relations[0], Assumptions: relations[1:], Injective: p.Injective}) {
					return
				}
			}
		}
	}
}

func without[T any](list []T, i int) []T { return slices.Delete(slices.Clone(list), i, i+1) }

func substitute(e, old, replacement *arith.Expr) *arith.Expr {
	if same(e, old) {
		return replacement
	}
	copied := *e
	copied.Args = lists.Map(e.Args, func(arg *arith.Expr) *arith.Expr { return substitute(arg, old, replacement) })
	return &copied
}

func same(a, b *arith.Expr) bool {
	return a.Op == b.Op && a.Name == b.Name && (a.Op != arith.Number || a.Number.Cmp(b.Number) == 0) && slices.EqualFunc(a.Args, b.Args, same)
}

// replacements are the simpler expressions that could stand for a whole one.
func replacements(e *arith.Expr) []*arith.Expr {
	small := []*arith.Expr{arith.Literal(0), arith.Literal(1)}
	switch {
	case e.Op != arith.Number:
		return append(small, e.Args...)
	case e.Number.BitLen() <= 2:
		return small[:e.Number.BitLen()]
	default:
		return append(small, &arith.Expr{Op: arith.Number, Number: new(big.Int).Rsh(e.Number, 1)})
	}
}
