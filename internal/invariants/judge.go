// Package invariants is the experiment's control for a weak notion of correctness: it asks only
// whether a candidate's own runs keep the speck's invariants, not whether it conforms.
// Its answers steer a search, and are never reported as verdicts.
package invariants

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/rule"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// Judge stands in for a speck's verifier, which it asks everything but the distance.
type Judge struct {
	*verify.Verifier
	b         *term.Builder
	spec      *rule.Spec
	lifter    *lift.Lifter
	solvers   *prover.Solvers
	arguments *prover.Arguments
	keeping   *prover.Prover // takes for granted that the invariants hold, and nothing else
	eval      *term.Evaluator
}

var limits = prover.Limits{Effort: 400_000, Depth: 10}

// New makes a judge, which must be closed. The verifier stays the caller's.
func New(speck *ir.Speck, verifier *verify.Verifier) (*Judge, error) {
	b := term.NewBuilder()
	spec, err := rule.New(b, speck, ir.FloatReals)
	if err != nil {
		return nil, err
	}
	j := &Judge{
		Verifier: verifier, b: b, spec: spec, lifter: lift.New(b, spec.Model), eval: term.NewEvaluator(),
		solvers: prover.NewSolvers(b, smt.Config{Path: verifier.Options().Z3}), arguments: prover.NewArguments(speck, ir.FloatReals),
	}
	assumed := spec.System
	assumed.Domain = b.And(assumed.Domain, b.And(assumed.Hints...))
	j.keeping = j.proverOf(assumed)
	return j, nil
}

func (j *Judge) proverOf(machine system.System) *prover.Prover {
	return prover.New(j.b, j.solvers, system.Flatten(j.b, machine), j.arguments, limits)
}

// Close ends the judge's own solvers.
func (j *Judge) Close() { j.solvers.Close() }

// Distance is the length of a shortest run that breaks an invariant, as [verify.Verifier.Distance] gives it.
func (j *Judge) Distance(ctx context.Context, file *rust.File, limit int) (int, error) {
	b := j.b
	machine, fault := j.lifter.Lift(file)
	chosen, matched := firstMatching(j.Matchings(file))
	if fault != nil || !matched || slices.ContainsFunc(machine.Methods, func(m *lift.Method) bool { return m != nil && m.Fault != nil }) {
		return verify.UndecidedDistance, ctx.Err()
	}
	m := j.spec.Match(machine.State, chosen)
	breaks := func(panics *term.Term, fields []*term.Term) *term.Term {
		state, _ := m.State(fields)
		kept := b.Substitute(j.spec.State, state).In(b.And(j.spec.System.Hints...))
		return m.Restate(b.And(b.Not(panics), b.Not(kept)))
	}
	if j.eval.Set(j.spec.Clock, ir.IntValue(0)); !j.eval.Holds(b.Not(breaks(machine.InitPanics, machine.Init))) {
		return 1, nil
	}
	inductive := true
	goals, breaches := make([]system.Goal, len(machine.Methods)), make([]*term.Term, len(machine.Methods))
	for i, method := range machine.Methods {
		if breaches[i] = b.False; method != nil {
			breaches[i] = b.And(method.Accepts, b.Or(breaks(method.Panics, method.Next), m.Restate(method.Unfollowed)))
		}
		goals[i] = system.Goal{Step: i, Bad: breaches[i]}
		excluded, err := j.keeping.Excludes(ctx, goals[i])
		if err != nil {
			return 0, err
		}
		inductive = inductive && excluded
	}
	if inductive {
		return 0, nil
	}
	runs := m.System(machine, breaches)
	for i, method := range machine.Methods {
		if method != nil { // a refused call may have changed the state too
			runs.Steps[i].Enabled = m.Restate(b.Not(method.Panics))
		}
	}
	found, err := j.proverOf(runs).Decide(ctx, goals, prover.Aim{Exact: min(max(limit, 0), system.Forever)})
	return [...]int{prover.Undecided: verify.UndecidedDistance, prover.Safe: 0, prover.Reached: found.Depth}[found.Status], err
}

// firstMatching gives each state variable the first of its choices that is still free.
func firstMatching(choices [][]int) (chosen []int, matched bool) {
	for _, fields := range choices {
		free := slices.IndexFunc(fields, func(field int) bool { return !slices.Contains(chosen, field) })
		if free < 0 {
			return nil, false
		}
		chosen = append(chosen, fields[free])
	}
	return chosen, choices != nil
}
