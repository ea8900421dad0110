package verify

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// ConstraintsRow names the row that says whether a declarative speck's constraints can hold together.
const ConstraintsRow = "constraints hold together"

// isDeclarative reports whether the speck describes values rather than runs. Its
// constraints are then premises, and its other properties are to follow from them.
func isDeclarative(speck *ir.Speck) bool {
	return len(speck.Actions) == 0 && (len(speck.Free) > 0 || len(speck.State) == 0)
}

// withOpenState makes the state variables of a declarative speck without init free.
func withOpenState(speck *ir.Speck) *ir.Speck {
	if !isDeclarative(speck) || len(speck.Init) > 0 {
		return speck
	}
	open := *speck
	open.State, open.Free = nil, slices.Concat(speck.State, speck.Free)
	return &open
}

// valuation is the answer to whether some values satisfy some conditions.
type valuation struct {
	prover.Result
	values      string       // where they do, as the evaluator has confirmed
	obligations []Obligation // where they do not
}

// satisfy looks for values that make the premises true, and the denied condition, if there is one, not.
func (c *checker) satisfy(ctx context.Context, premises []ir.Property, denied *ir.Expr) (valuation, error) {
	var formulas []*term.Term
	for _, premise := range premises {
		formulas = append(formulas, c.Holds(premise.Cond))
	}
	if denied != nil {
		formulas = append(formulas, c.b.Not(c.Holds(denied)))
	}
	timed, cancel := c.share(ctx, 2)
	defer cancel()
	goals := []system.Goal{{Step: c.Look(), Bad: c.b.And(formulas...)}}
	result, err := c.own.prover.Decide(timed, goals, prover.Shortest)
	if err != nil {
		return valuation{}, err
	}
	if result.Status != prover.Reached {
		result, obligations, err := c.certify(ctx, goals, result)
		return valuation{Result: result, obligations: obligations}, err
	}
	run, ok := c.replayAlone(c.own.prover.Run(result.Goal))
	for _, premise := range premises {
		ok = ok && c.evaluator.InState(premise.Cond, run.after, run.now) == ir.Holds
	}
	if !ok || denied != nil && c.evaluator.InState(denied, run.after, run.now) != ir.Broken {
		return valuation{Result: prover.Result{Obstacle: &prover.Obstacle{Unknown: unconfirmed(run.last)}}}, nil
	}
	var values []string
	for i, variable := range c.Speck.Free {
		values = append(values, variable.Name+" = "+variable.Type.Format(run.after[len(c.State)+i]))
	}
	return valuation{Result: result, values: cmp.Or(strings.Join(values, ", "), "no variables")}, nil
}

func (c *checker) declarative(ctx context.Context) ([]PropertyResult, error) {
	var constraints, modelled []ir.Property
	var pseudoCode string
	for _, property := range c.Speck.Properties {
		if property.Kind == ir.Constraint {
			constraints = append(constraints, property)
			if unknown := pseudoCodeIn(property.Cond); unknown == "" {
				modelled = append(modelled, property)
			} else {
				pseudoCode = cmp.Or(pseudoCode, unknown)
			}
		}
	}
	together, err := c.satisfy(ctx, modelled, nil)
	var conflict []ir.Property
	if err == nil && together.Status == prover.Safe {
		conflict, err = c.conflictAmong(ctx, modelled)
	}
	if err != nil {
		return nil, err
	}
	var rows []PropertyResult
	for _, property := range c.Speck.Properties {
		row := PropertyResult{Name: property.Name, Kind: property.Kind, Verdict: Unknown, Cause: Unsupported, Reason: pseudoCodeIn(property.Cond)}
		switch {
		case row.Reason != "":
		case together.Status == prover.Safe && !slices.Contains(conflict, property):
			row.Cause, row.Reason = Undecided, "other constraints contradict each other"
		case property.Kind == ir.Constraint:
			row = consistency(row, together, conflict, "it can hold together with every constraint that is modelled")
		default:
			if row, err = c.consequence(ctx, row, property, constraints); err != nil {
				return nil, err
			}
		}
		rows = append(rows, row)
	}
	if len(constraints) == 0 {
		return rows, nil
	}
	summary := PropertyResult{Name: ConstraintsRow, Kind: ir.Constraint, Verdict: Unknown, Cause: Unsupported, Reason: pseudoCode}
	if pseudoCode == "" || together.Status == prover.Safe {
		summary = consistency(summary, together, conflict, "they do, for "+together.values)
	}
	return append(rows, summary), nil
}

func consistency(row PropertyResult, together valuation, conflict []ir.Property, ifConsistent string) PropertyResult {
	switch row.Cause = ""; together.Status {
	case prover.Reached:
		row.Verdict, row.Reason = Proved, ifConsistent
	case prover.Safe:
		var names []string
		for _, property := range conflict {
			names = append(names, property.Name)
		}
		row.Verdict, row.Reason = Counterexample, "no values satisfy "+strings.Join(names, " and ")
	case prover.Undecided:
		row.Cause, row.Reason = undecided(together.Result)
	}
	return row
}

// conflictAmong drops every constraint that a contradiction can do without.
func (c *checker) conflictAmong(ctx context.Context, constraints []ir.Property) ([]ir.Property, error) {
	for i := len(constraints) - 1; i >= 0; i-- {
		fewer := slices.Concat(constraints[:i], constraints[i+1:])
		found, err := c.satisfy(ctx, fewer, nil)
		if err != nil {
			return nil, err
		}
		if found.Status == prover.Safe {
			constraints = fewer
		}
	}
	return constraints, nil
}

// consequence decides whether a property follows from the constraints, or for an Eventually is allowed by them.
func (c *checker) consequence(ctx context.Context, row PropertyResult, property ir.Property, constraints []ir.Property) (PropertyResult, error) {
	premises, denied := constraints, property.Cond
	ifFound, ifNot := Counterexample, Proved
	found, notFound := "the constraints allow it to be false: ", "it follows from the constraints"
	if property.Kind == ir.Eventually {
		premises, denied = append(slices.Clip(constraints), property), nil
		ifFound, ifNot = Proved, Counterexample
		found, notFound = "the constraints allow it: ", "the constraints rule it out"
	}
	answer, err := c.satisfy(ctx, premises, denied)
	switch row.Cause = ""; answer.Status {
	case prover.Reached:
		row.Verdict, row.Reason = ifFound, found+answer.values
	case prover.Safe:
		row.Verdict, row.Reason, row.Obligations = ifNot, notFound, answer.obligations
	case prover.Undecided:
		row.Cause, row.Reason = undecided(answer.Result)
	}
	return row, err
}
