package verify

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// Verdict is the answer about a candidate or a property.
type Verdict string

// The verdicts.
const (
	Proved         Verdict = "PROVED"         // holds on runs of every length
	Counterexample Verdict = "COUNTEREXAMPLE" // a run breaks it
	Unknown        Verdict = "UNKNOWN"        // neither was shown
	Invalid        Verdict = "INVALID"        // not a candidate for this spec
)

// Cause says why a verdict is not [Proved].
type Cause string

// What a counterexample broke: the first of these that fits.
const (
	BrokeInit      Cause = "init"
	BrokePanic     Cause = "panic"
	BrokeUndefined Cause = "undefined"
	BrokeGuard     Cause = "guard"
	BrokeEffect    Cause = "effect"
	BrokeResult    Cause = "result"
)

// Why a candidate is invalid.
const (
	SyntaxError Cause = "syntax"
	TypeError   Cause = "type"
	WrongShape  Cause = "shape" // a missing method or field, or a wrong signature
)

// Why a verdict is unknown.
const (
	Unsupported Cause = "unsupported" // a construct that is not modelled
	OutOfEffort Cause = "timeout"     // the solver's effort or the clock ran out
	Undecided   Cause = "undecided"   // no counterexample within the depth searched, and no proof
	SolverFault Cause = "solver"      // the solver crashed or answered nonsense
)

// UndecidedDistance is the invariant distance of an unknown or invalid candidate.
const UndecidedDistance = 1000

// Result is the judgement of one candidate.
type Result struct {
	Verdict Verdict `json:"verdict"`
	Cause   Cause   `json:"cause,omitempty"`
	Reason  string  `json:"reason,omitempty"` // one sentence, with line and column where there are any
	Depth   int     `json:"depth"`            // the calls in a shortest counterexample
	Trace   *Trace  `json:"trace,omitempty"`  // set for a counterexample
	// UpperBound is set where time ran out before a shorter counterexample was ruled out.
	UpperBound bool `json:"upper_bound,omitempty"`
	// Fields names, for each state variable, the candidate's field that was matched with it.
	Fields []string `json:"fields,omitempty"`
	// Profile is the build that a counterexample or an unknown verdict comes from, and otherwise the one asked for.
	Profile rust.Profile `json:"profile,omitempty"`
	// Location is the line that panicked, returned or last wrote the wrong field, or that could not be read.
	Location *Location `json:"location,omitempty"`
	// Hidden names the state variables that were not compared.
	Hidden []string `json:"hidden,omitempty"`
	// UncheckedMethods are the public methods that are no action and can change a matched field.
	UncheckedMethods []string `json:"unchecked_methods,omitempty"`
	// Problems lists all that does not bind. Reason is the first of them.
	Problems []Problem `json:"problems,omitempty"`
	// Advice says what to try next, where the verdict is unknown, or may come of a field that was matched wrongly.
	Advice string `json:"advice,omitempty"`
}

// Location is a place in a candidate's source.
type Location struct {
	// File is the adapter's name or [NewExpression]. It is empty for the file that was judged, which has no name here.
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
}

// Problem is one part of a candidate that does not bind to the speck.
type Problem struct {
	Location *Location `json:"location,omitempty"`
	Message  string    `json:"message"`
	Mend     string    `json:"mend,omitempty"` // the flag, or the lines of adapter, that would mend it
}

// Distance is the invariant_distance term of the action.
func (r Result) Distance() int {
	switch r.Verdict {
	case Proved:
		return 0
	case Counterexample:
		return max(r.Depth, 1)
	case Unknown, Invalid:
	}
	return UndecidedDistance
}

// Trace is a run that has been replayed. In a counterexample the last step is the
// one that breaks the rule; without steps, the initial state does.
type Trace struct {
	Initial Observation `json:"initial"`
	Steps   []Step      `json:"steps"`
}

// Step is one call with what came of it.
type Step struct {
	Call ir.Call `json:"call"`
	Observation
}

// Observation sets what the spec does beside what the candidate does.
type Observation struct {
	Expected Outcome  `json:"expected"`
	Actual   *Outcome `json:"actual,omitempty"` // nil where a spec is checked alone
}

// Outcome is what one side did in one call.
type Outcome struct {
	Status Status    `json:"status"`
	Result *ir.Value `json:"result,omitempty"` // set where a value was returned
	State  ir.State  `json:"state,omitempty"`  // afterwards; nil after a panic or where there is no right outcome
	// Panic is the kind of the candidate's panic, such as "overflow".
	Panic string `json:"panic,omitempty"`
	// Own holds the candidate's fields that are no state variable, written as in Rust.
	Own []FieldValue `json:"own,omitempty"`
}

// FieldValue is the value of one of a candidate's fields.
type FieldValue struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Status says how a call ended.
type Status string

// The ways in which a call ends.
const (
	Succeeded Status = "ok"
	Refused   Status = "refused"   // a failed require, or Err
	Undefined Status = "undefined" // the spec only
	Panicked  Status = "panic"     // the candidate only
)

// Calls lists the calls of the run.
func (t *Trace) Calls() []ir.Call {
	calls := make([]ir.Call, len(t.Steps))
	for i, step := range t.Steps {
		calls[i] = step.Call
	}
	return calls
}
