package verify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
)

// explain says in a sentence what a call did wrong. State is the candidate's after it.
func (v *Verifier) explain(c *candidate, breach ir.Breach, now moment, state ir.State, places lift.Places) string {
	method, panics := "new", " panics"
	if now.action != nil {
		method = ir.SnakeCase(now.action.Name)
	}
	if places.Panic != "" {
		panics += " (" + places.Panic + ")"
	}
	switch {
	case now.brokenView >= 0:
		return c.Views[now.brokenView].Name + panics + " after " + method
	case now.actual.Panicked:
		return method + panics + " where the spec is defined"
	case breach == ir.BreachUndefined || now.action == nil && now.expected.Undefined:
		wrong := map[string]string{"Ok": "returns a wrong Ok", "Some": "returns a wrong Some"}[places.Ok]
		return fmt.Sprintf("%s %s where the spec is undefined (%s)", method, cmp.Or(wrong, "goes on wrongly"), now.expected.Why)
	case breach == ir.BreachGuard && places.Err == "":
		return method + " has no way to refuse, and the spec refuses"
	case breach == ir.BreachGuard && now.actual.Ok:
		return method + " returns " + places.Ok + " where the spec refuses"
	case breach == ir.BreachGuard:
		return method + " returns " + places.Err + " where the spec succeeds"
	case breach == ir.BreachResult:
		result := now.action.Result
		return fmt.Sprintf("%s returns %s, not %s", method, result.Format(now.actual.Result), result.Format(now.expected.Result))
	}
	if !now.actual.Ok {
		method += " returns " + places.Err + " but"
	}
	if i := now.differing(state); i >= 0 {
		variable := v.Speck.State[i]
		return fmt.Sprintf("%s leaves %s at %s, not %s", method, variable.Name, variable.Type.Format(state[i]), variable.Type.Format(now.after()[i]))
	}
	return method + " breaks the conformance rule"
}

// doubtMatching advises on a variable that went wrong in a field of another name, which may not be meant for it.
func (v *Verifier) doubtMatching(c *candidate, m *matching, now moment, state ir.State) string {
	i := now.differing(state)
	if i < 0 || c.Views[i] != nil || c.Hidden[i] || ir.SnakeCase(m.names[i]) == ir.SnakeCase(v.Speck.State[i].Name) {
		return ""
	}
	name := v.Speck.State[i].Name
	return fmt.Sprintf("`%s` was taken for %s by its type alone; if that is not meant, give a view_%s in an --adapter, or --hide %s",
		m.names[i], name, ir.SnakeCase(name), name)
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

// locate follows the call that breaks the rule through the source. It ends at the line that panicked, that last
// wrote the wrong field, or else that returned. The evaluator's fields are then lost.
func (v *Verifier) locate(c *candidate, m *matching, breach ir.Breach, now moment, state ir.State) (places lift.Places) {
	switch {
	case now.brokenView >= 0:
		places = c.lifter.WatchView(c.file, now.brokenView, v.eval)
	case now.action == nil:
		places = c.lifter.WatchStart(c.file, v.eval)
	case c.Methods[now.step] != nil:
		v.setFields(c, now.fields)
		places = c.lifter.WatchAction(c.file, now.step, v.eval)
	}
	if i := now.differing(state); i >= 0 && (breach == ir.BreachEffect || breach == ir.BreachUndefined) && places.Wrote != nil {
		latest := -1
		for _, j := range m.Behind(i) {
			if order := slices.Index(places.Order, j); order > latest {
				places.Ended, latest = places.Wrote[j], order
			}
		}
	}
	return places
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
