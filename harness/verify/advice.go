package verify

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
)

// refusal is the verdict on a file that could not be lifted.
func (v *Verifier) refusal(fault *lift.Fault) Result {
	result := Result{Verdict: Invalid, Reason: fault.Error(), Location: v.options.Binding.location(fault.Pos)}
	switch fault.Kind {
	case lift.Syntax:
		result.Cause = SyntaxError
	case lift.Type:
		result.Cause = TypeError
	case lift.Shape:
		result.Cause = WrongShape
		for _, each := range append([]*lift.Fault{fault}, fault.Others...) {
			result.Problems = append(result.Problems, Problem{v.options.Binding.location(each.Pos), each.Message, each.Mend})
		}
	case lift.Unsupported:
		result.Verdict, result.Cause = Unknown, Unsupported
	}
	return result
}

// Describe adds to a file's result what is listed beside any verdict: the profile, what was hidden, and the methods
// that were not checked. [Verifier.Judge] does so itself; it is for a result that was stored.
func (v *Verifier) Describe(file *rust.File, r Result) Result {
	if r.Profile == "" || r.Verdict == Proved {
		if r.Profile = rust.Both; len(v.builds) == 1 {
			r.Profile = v.builds[0].profile
		}
	}
	r.Hidden = nil
	for i, variable := range v.Speck.State {
		if v.hidden[i] {
			r.Hidden = append(r.Hidden, variable.Name)
		}
	}
	if c, _ := v.admit(file); c != nil && !v.options.Searching {
		if m := v.matchingNamed(c, r.Fields); m != nil {
			r.UncheckedMethods = c.lifter.Unchecked(file, m.exposed(c))
		}
	}
	return r
}

// exposed lists the fields behind the spec's state. Any may be, where a variable is hidden.
func (m *matching) exposed(c *candidate) (fields []int) {
	for j := range c.Fields {
		for i := range m.Chosen {
			if c.Hidden[i] || slices.Contains(m.Behind(i), j) {
				fields = append(fields, j)
				break
			}
		}
	}
	return fields
}

// advice says what to try next where a verdict is unknown.
func (v *Verifier) advice(j judgement) string {
	var tries []string
	switch {
	case j.Cause == SolverFault:
		return "run `lagrangia doctor`, which tries the solver"
	case j.Cause == Unsupported:
		tries = append(tries, "write that part with what docs/rust.md lists")
	case len(j.builds) == 2 && j.builds[1].Verdict == Proved:
		tries = append(tries, "if a tally can overflow after more than 2^40 calls, which panics in a dev build, "+
			"use saturating_add or wrapping_add there, or --profile release")
	case j.inSpec:
		tries = append(tries, "if the code relies on something that always holds, state that as an invariant of the spec")
	default:
		tries = append(tries, "say what always holds of the fields in a method `invariant(&self) -> bool`, which may stand in an --adapter")
		if slices.Contains(v.hidden, true) {
			tries = append(tries, "give a view in place of --hide")
		}
	}
	if j.Cause == OutOfEffort {
		tries = append(tries, "allow a longer --timeout")
	}
	return strings.Join(append(tries, "test the compiled program with --oracle"), "; or ")
}
