package verify

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
)

// explain says in a sentence what a call did wrong. State is the candidate's after it.
func (v *Verifier) explain(c *candidate, breach ir.Breach, now moment, state ir.State, panicKind string) string {
	method := "new"
	if now.action != nil {
		method = ir.SnakeCase(now.action.Name)
	}
	if panicKind != "" {
		panicKind = " (" + panicKind + ")"
	}
	switch {
	case now.brokenView >= 0:
		return fmt.Sprintf("%s panics%s after %s", c.Views[now.brokenView].Name, panicKind, method)
	case now.actual.Panicked:
		return method + " panics" + panicKind + " where the spec is defined"
	case breach == ir.BreachUndefined || now.action == nil && now.expected.Undefined:
		return fmt.Sprintf("%s returns a wrong Ok where the spec is undefined (%s)", method, now.expected.Why)
	case breach == ir.BreachGuard && now.actual.Ok:
		return method + " returns Ok where the spec refuses"
	case breach == ir.BreachGuard:
		return method + " returns Err where the spec succeeds"
	case breach == ir.BreachResult:
		result := now.action.Result
		return fmt.Sprintf("%s returns %s, not %s", method, result.Format(now.actual.Result), result.Format(now.expected.Result))
	}
	if !now.actual.Ok {
		method += " returns Err but"
	}
	if i := now.differing(state); i >= 0 {
		variable := v.Speck.State[i]
		return fmt.Sprintf("%s leaves %s at %s, not %s", method, variable.Name, variable.Type.Format(state[i]), variable.Type.Format(now.after()[i]))
	}
	return method + " breaks the conformance rule"
}

// differing gives the first state variable that is not as the spec has it, or -1.
func (m moment) differing(state ir.State) int {
	for i, expected := range m.after() {
		if state != nil && !expected.Equal(state[i]) {
			return i
		}
	}
	return -1
}

// locate follows the call that breaks the rule through the source. It gives the line that panicked, that last
// wrote the wrong field, or else that returned, and the kind of a panic. The evaluator's fields are then lost.
func (v *Verifier) locate(c *candidate, m *matching, breach ir.Breach, now moment, state ir.State) (*Location, string) {
	var places lift.Places
	switch {
	case now.brokenView >= 0:
		places = c.lifter.WatchView(c.file, now.brokenView, v.eval)
	case now.action == nil:
		places = c.lifter.WatchStart(c.file, v.eval)
	case c.Methods[now.step] != nil:
		v.setFields(c, now.fields)
		places = c.lifter.WatchAction(c.file, now.step, v.eval)
	}
	at := places.Ended
	if i := now.differing(state); i >= 0 && (breach == ir.BreachEffect || breach == ir.BreachUndefined) && places.Wrote != nil {
		latest := -1
		for _, j := range m.Behind(i) {
			if order := slices.Index(places.Order, j); order > latest {
				at, latest = places.Wrote[j], order
			}
		}
	}
	return v.options.Binding.location(at), places.Panic
}

// ownFields shows the fields that hold no state variable. The evaluator has their values.
func (v *Verifier) ownFields(c *candidate, m *matching) (own []FieldValue) {
	for j, field := range c.Fields {
		if value, known := v.eval.Eval(field.Var); known && !slices.Contains(m.Chosen, j) {
			own = append(own, FieldValue{field.Name, c.lifter.Display(c.file, j, value)})
		}
	}
	return own
}
