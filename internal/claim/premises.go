package claim

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Bounds on the search for premises.
const (
	maxPremises      = 5
	maxPremiseNames  = 8 // variables, functions and divisors, each
	premiseTrialTime = time.Second
)

// premise is something more that might be assumed.
type premise struct {
	relations []arith.Relation
	injective []string
}

func (p premise) String() string {
	injective := lists.Map(p.injective, func(name string) string { return name + " is injective" })
	return strings.Join(append(injective, lists.Map(p.relations, arith.Relation.String)...), " and ")
}

// premises finds additions under which the baseline proves a claim. Being proved, each
// is consistent with the assumptions.
func (c *Classifier) premises(ctx context.Context, problem arith.Problem) []string {
	var found []string
	var accepted []premise
	// follows reports whether a relation may follow from others: no countermodel was found.
	follows := func(relation arith.Relation, from ...arith.Relation) bool {
		return c.quickTrial(ctx, arith.Problem{Claim: relation, Assumptions: from}).known(arith.Fails).model == nil
	}
	allFollow := func(relations []arith.Relation, from ...arith.Relation) bool {
		return len(relations) > 0 && lists.All(relations, func(r arith.Relation) bool { return follows(r, from...) })
	}
	for _, candidate := range candidatePremises(problem) {
		if len(found) == maxPremises || ctx.Err() != nil {
			break
		}
		extended := arith.Problem{
			Claim:       problem.Claim,
			Assumptions: slices.Concat(problem.Assumptions, candidate.relations),
			Injective:   slices.Sorted(slices.Values(slices.Concat(problem.Injective, candidate.injective))),
		}
		if c.quickTrial(ctx, extended).result() != Proved || allFollow(candidate.relations, problem.Claim) {
			continue // too weak, or the claim restated
		}
		redundant := slices.ContainsFunc(accepted, func(earlier premise) bool {
			return len(earlier.injective) > 0 && len(candidate.injective) > 1 || allFollow(earlier.relations, candidate.relations...)
		})
		if !redundant {
			accepted, found = append(accepted, candidate), append(found, candidate.String())
		}
	}
	return found
}

// quickTrial runs the default checkers under the baseline. One that fails leaves it undecided.
func (c *Classifier) quickTrial(ctx context.Context, problem arith.Problem) *trial {
	ctx, cancel := context.WithTimeout(ctx, premiseTrialTime)
	defer cancel()
	t := &trial{problem: problem, in: arith.Baseline()}
	if run(ctx, checkersFor(Options{}, c.z3), []*trial{t}) != nil {
		t.attempts = nil
	}
	return t
}

// candidatePremises lists what people most often forget to assume, weakest first.
func candidatePremises(problem arith.Problem) []premise {
	first := func(names []string) []string { return names[:min(len(names), maxPremiseNames)] }
	var candidates []premise
	// addEach offers the relations one by one, and then together.
	addEach := func(relations []arith.Relation) {
		for i := range relations {
			candidates = append(candidates, premise{relations: relations[i : i+1]})
		}
		if len(relations) > 1 {
			candidates = append(candidates, premise{relations: relations})
		}
	}

	functions := first(slices.DeleteFunc(problem.Names(arith.Call), problem.IsInjective))
	for i := range functions {
		candidates = append(candidates, premise{injective: functions[i : i+1]})
	}
	if len(functions) > 1 {
		candidates = append(candidates, premise{injective: functions})
	}

	var divisors []arith.Relation
	seen := map[string]bool{}
	for term := range problem.Terms() {
		if len(divisors) < maxPremiseNames && arith.Baseline().MayBeUnspecified(term) && !seen[term.Args[1].String()] {
			seen[term.Args[1].String()] = true
			divisors = append(divisors, arith.Relation{Left: term.Args[1], Sign: arith.Unequal, Right: arith.Literal(0)})
		}
	}
	addEach(divisors)

	variables := lists.Map(first(problem.Names(arith.Variable)), func(name string) *arith.Expr { return &arith.Expr{Op: arith.Variable, Name: name} })
	for _, sign := range []arith.Comparison{arith.Unequal, arith.AtLeast, arith.Greater} {
		addEach(lists.Map(variables, func(v *arith.Expr) arith.Relation {
			return arith.Relation{Left: v, Sign: sign, Right: arith.Literal(0)}
		}))
	}
	for i, variable := range variables {
		for _, other := range slices.Concat(variables[i+1:], []*arith.Expr{arith.Literal(0), arith.Literal(1)}) {
			addEach([]arith.Relation{{Left: variable, Sign: arith.Equal, Right: other}})
		}
	}
	return candidates
}
