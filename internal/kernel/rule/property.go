package rule

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Goals gives the goals that break a property, or that fulfil an Eventually.
func (s *Spec) Goals(property ir.Property) (goals []system.Goal) {
	b, cond := s.b, property.Cond
	if property.Kind == ir.Eventually {
		return []system.Goal{s.InSomeState(s.Holds(cond))}
	}
	if property.Kind != ir.StepProperty {
		return []system.Goal{s.InSomeState(b.Not(s.Holds(cond)))}
	}
	for i, step := range s.Steps {
		goals = append(goals, system.Goal{Step: i, Bad: b.And(s.Advances(step), b.Not(s.HoldsAcross(cond, step.Next)))})
	}
	for _, part := range UnprimedParts(cond) {
		goals = append(goals, s.InSomeState(b.Not(s.Holds(part))))
	}
	return goals
}

// PostconditionGoals gives the goals that break the speck's nth postcondition. Any step may, and so may init, by calling its action.
func (s *Spec) PostconditionGoals(n int) (goals []system.Goal) {
	if breaks := s.InitBreaks[n]; !breaks.IsFalse() {
		goals = append(goals, system.Goal{Step: system.NoStep, Bad: breaks})
	}
	for i, step := range s.Steps {
		if breaks := step.Breaks[n]; !breaks.IsFalse() {
			goals = append(goals, system.Goal{Step: i, Bad: s.b.And(s.Advances(step), breaks)})
		}
	}
	return goals
}

// InSomeState is reached by a run after which a condition holds, for some reading of the clock and values of the free variables.
func (s *Spec) InSomeState(cond *term.Term) system.Goal {
	if term.Mentions(cond, append(slices.Clip(s.Free), s.Clock)...) {
		return system.Goal{Step: s.Look(), Bad: cond}
	}
	return system.Goal{Step: system.NoStep, Bad: cond}
}

// UnprimedParts lists the conjuncts of a step property that speak of one state.
// They must hold in every state, also one from which no step leads on.
func UnprimedParts(cond *ir.Expr) []*ir.Expr {
	var isPrimed func(e *ir.Expr) bool
	isPrimed = func(e *ir.Expr) bool {
		return e.Op == ir.OpState || e.Op != ir.OpOld && slices.ContainsFunc(e.Args, isPrimed)
	}
	switch {
	case cond.Op == ir.OpAnd:
		return slices.Concat(UnprimedParts(cond.Args[0]), UnprimedParts(cond.Args[1]))
	case (cond.Op == ir.OpLet || cond.Op == ir.OpForall) && !isPrimed(cond.Args[0]):
		parts := UnprimedParts(cond.Args[1])
		for i, part := range parts {
			bound := *cond
			bound.Args = []*ir.Expr{cond.Args[0], part}
			parts[i] = &bound
		}
		return parts
	case cond.Op == ir.OpLet:
		isLocal := func(e *ir.Expr) bool { return e.Op == ir.OpLocal && e.Name == cond.Name }
		return slices.DeleteFunc(UnprimedParts(cond.Args[1]), func(part *ir.Expr) bool { return part.Contains(isLocal) })
	case isPrimed(cond):
		return nil
	default:
		return []*ir.Expr{cond}
	}
}
