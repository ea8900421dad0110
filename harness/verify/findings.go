package verify

import "github.com/lagrangia/lagrangia/harness/ir"

// SpeckReport says whether a speck keeps its own properties.
type SpeckReport struct {
	Name       string           `json:"name"`
	Properties []PropertyResult `json:"properties"` // one for each property, whatever became of it
	Warnings   []Warning        `json:"warnings"`
}

// PropertyResult is the judgement of one property. An [ir.Eventually] is proved
// by a run that reaches it, which is then its trace.
type PropertyResult struct {
	Name    string          `json:"name"`
	Kind    ir.PropertyKind `json:"kind"`
	Verdict Verdict         `json:"verdict"`
	Cause   Cause           `json:"cause,omitempty"`
	Reason  string          `json:"reason,omitempty"`
	Depth   int             `json:"depth"` // the calls in the trace, or the depth searched for an unknown
	Trace   *Trace          `json:"trace,omitempty"`
	// UpperBound is set where time ran out before a shorter trace was ruled out.
	UpperBound bool `json:"upper_bound,omitempty"`
	// Invariant is set by [Check] where a proof is by induction. It is a member of a speck, in SpeckDL.
	Invariant string `json:"invariant,omitempty"`
	// Obstruction is set by [Check] for an unknown, if it can be: a call that breaks the property,
	// from a state that may be unreachable but that no invariant found rules out.
	Obstruction *Trace `json:"obstruction,omitempty"`
	// Obligations are set, with [Options.Obligations], where the verdict rests on a proof about all runs or values.
	Obligations []Obligation `json:"-"`
}

// Warning is something doubtful about a speck that does not make it wrong.
type Warning struct {
	Kind    WarningKind `json:"kind"`
	Message string      `json:"message"`
	Trace   *Trace      `json:"trace,omitempty"`
}

// WarningKind says what a [Warning] is about.
type WarningKind string

// The kinds of warning.
const (
	SourceWarning WarningKind = "source"    // from reading the file
	DeadAction    WarningKind = "dead"      // an action that can never fire
	VacuousProof  WarningKind = "vacuous"   // a premise that is never true
	UndefinedStep WarningKind = "undefined" // an undefined step can be reached
)
