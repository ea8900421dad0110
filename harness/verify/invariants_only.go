package verify

import (
	"context"
	"errors"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// judgeInvariants asks only whether a candidate's own runs keep the speck's invariants.
func (v *Verifier) judgeInvariants(ctx context.Context, j judgement, aim prover.Aim) (judgement, error) {
	b, c, m := v.b, j.candidate, j.matching
	invariant := b.And(v.system.Hints...)
	holdsOf := func(fields []*term.Term) *term.Term {
		return m.viewed.In(b.Substitute(v.State, m.state(c.layout, fields)).In(invariant))
	}
	if !v.holdsAtStart(b.Or(c.InitPanics, holdsOf(c.Init))) {
		j.Verdict = Counterexample
		return j, nil
	}
	if v.keeping == nil {
		system := v.system
		system.Domain = b.And(system.Domain, invariant)
		v.keeping = prover.New(b, v.solvers, system, v.options.limits())
	}
	inductive := true
	breaks := make([]*term.Term, len(c.Methods))
	for i, method := range c.Methods {
		if breaks[i] = b.False; method == nil {
			continue
		}
		if method.Fault != nil {
			j.Result = refusal(method.Fault)
			return j, nil //nolint:nilerr // a fault of the candidate is an answer
		}
		breaks[i] = b.And(b.Not(m.rename.In(method.Panics)), b.Not(holdsOf(v.fieldsAfter(c, m, i))))
		excluded, err := v.keeping.Excludes(ctx, v.keeping.StepGoal(i, breaks[i]))
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return j, err
		}
		inductive = inductive && excluded
	}
	if inductive {
		j.Verdict = Proved
		return j, nil
	}
	j.prover = v.proverOf(v.systemOf(c, m, breaks))
	for i, broken := range breaks {
		j.goals = append(j.goals, j.prover.StepGoal(i, broken))
	}
	return v.decide(ctx, j, aim)
}
