package claim

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/claim/arith"
)

// Result is what a claim turned out to be.
type Result string

// The results. One interpretation alone is never Reinterpreted or Conditional.
const (
	Proved        Result = "PROVED"                // true whenever the assumptions are, which they can be
	Refuted       Result = "REFUTED"               // false whenever the assumptions are true
	Reinterpreted Result = "REINTERPRETED"         // another interpretation proves what int does not
	Contingent    Result = "CONTINGENT"            // true for some values and false for others
	Conditional   Result = "CONDITIONAL"           // contingent, and proved by a further premise
	Vacuous       Result = "VACUOUS"               // the assumptions contradict each other
	Unknown       Result = "UNKNOWN"               // not decided
	UnsafeAxiom   Result = "UNSAFE_AXIOM"          // a Lean proof rests on an axiom that is not standard
	BugCandidate  Result = "CHECKER_BUG_CANDIDATE" // checkers contradict each other
)

// Settles reports whether the result answers the question that was asked.
func (r Result) Settles() bool { return r == Proved || r == Refuted || r == Reinterpreted }

// Report is all that was learnt about a claim.
type Report struct {
	Result Result `json:"result"`
	arith.Problem
	// Basis repeats the evidence of the interpretation that the result rests on.
	Basis
	Premises        []string      `json:"premises,omitempty"` // each one is enough
	Disagreement    *Disagreement `json:"disagreement,omitempty"`
	Interpretations []Reading     `json:"interpretations"`
	Attempts        []Attempt     `json:"attempts"`
	Warnings        []string      `json:"warnings"`
}

// Basis is the evidence under one interpretation. Its models have been evaluated.
type Basis struct {
	Interpretation arith.Interpretation `json:"interpretation"`
	ConfirmedBy    []string             `json:"confirmed_by"`
	Model          arith.Model          `json:"model,omitzero"`        // the assumptions and the claim are true
	Countermodel   arith.Model          `json:"countermodel,omitzero"` // the assumptions are true, the claim false
}

// Reading is the result under one interpretation.
type Reading struct {
	Result Result `json:"result"`
	Basis
}

// Disagreement is the smallest problem found on which checkers still contradict each other.
type Disagreement struct {
	arith.Problem
	Attempts []Attempt `json:"attempts"`
}

// Outcome sums up one checker's attempt.
type Outcome string

// The outcomes.
const (
	ShowedProved      Outcome = "proved"         // the claim cannot fail
	ShowedRefuted     Outcome = "refuted"        // the claim cannot hold
	ShowedVacuous     Outcome = "vacuous"        // it can do neither
	ShowedContingent  Outcome = "contingent"     // it can do both
	FoundModel        Outcome = "model"          // it can hold
	FoundCountermodel Outcome = "countermodel"   // it can fail
	Undecided         Outcome = "unknown"        // no answer
	Absent            Outcome = "absent"         // the program is not installed
	NotApplicable     Outcome = "not applicable" // the checker cannot express the problem
	Unsafe            Outcome = "unsafe axiom"   // its proof does not count
	WrongModel        Outcome = "wrong model"    // evaluation rejects its model
)

// Attempt is one checker's work under one interpretation.
type Attempt struct {
	Checker        string               `json:"checker"`
	Interpretation arith.Interpretation `json:"interpretation"`
	Outcome        Outcome              `json:"outcome"`
	Detail         string               `json:"detail,omitempty"`

	holds, fails answer
}

// answer is what a checker says of one goal. The zero value says nothing.
type answer struct {
	impossible bool
	possible   bool        // said, but believed only with a model
	model      arith.Model // confirmed by evaluation
	proof      string      // a certificate of impossibility, where the checker gives one
	trouble    Outcome     // Absent, NotApplicable, Unsafe or WrongModel
	fault      error       // Z3 failed; an error, unless it is part of a disagreement
	detail     string
}

func (a *Attempt) of(goal arith.Goal) *answer {
	if goal == arith.Holds {
		return &a.holds
	}
	return &a.fails
}

// summarize sets the outcome and the detail from the two answers.
func (a *Attempt) summarize() {
	a.Detail = a.fails.detail
	if a.Detail == "" || a.holds.trouble != "" || a.holds.impossible && !a.fails.impossible {
		a.Detail = a.holds.detail
	}
	switch {
	case a.holds.trouble != "":
		a.Outcome = a.holds.trouble
	case a.fails.trouble != "":
		a.Outcome = a.fails.trouble
	case a.fails.impossible && a.holds.impossible:
		a.Outcome = ShowedVacuous
	case a.fails.impossible:
		a.Outcome, a.Detail = ShowedProved, a.fails.detail
	case a.holds.impossible:
		a.Outcome = ShowedRefuted
	case a.fails.possible && a.holds.possible:
		a.Outcome = ShowedContingent
	case a.fails.possible:
		a.Outcome = FoundCountermodel
	case a.holds.possible:
		a.Outcome = FoundModel
	default:
		a.Outcome = Undecided
	}
}

// trial gathers the attempts on one problem under one interpretation.
type trial struct {
	problem  arith.Problem
	in       arith.Interpretation
	attempts []Attempt
}

// known merges every answer about a goal, and keeps the first model.
func (t *trial) known(goal arith.Goal) answer {
	var all answer
	for _, attempt := range t.attempts {
		one := attempt.of(goal)
		all.impossible = all.impossible || one.impossible
		all.possible = all.possible || one.possible
		if all.model == nil {
			all.model = one.model
		}
	}
	return all
}

func (t *trial) saw(outcome Outcome) bool {
	return slices.ContainsFunc(t.attempts, func(a Attempt) bool { return a.Outcome == outcome })
}

func (t *trial) result() Result {
	holds, fails := t.known(arith.Holds), t.known(arith.Fails)
	neither := holds.impossible && fails.impossible
	unconditional := len(t.problem.Assumptions) == 0
	// Without a model of the assumptions, a proof might be vacuous.
	consistent := unconditional || holds.model != nil || fails.model != nil
	switch {
	case t.saw(WrongModel), holds.impossible && holds.possible, fails.impossible && fails.possible, neither && unconditional:
		return BugCandidate
	case t.saw(Unsafe):
		return UnsafeAxiom
	case neither:
		return Vacuous
	case fails.impossible && consistent:
		return Proved
	case holds.impossible && consistent:
		return Refuted
	case holds.model != nil && fails.model != nil:
		return Contingent
	default:
		return Unknown
	}
}

func (t *trial) reading() Reading {
	reading := Reading{Result: t.result(), Basis: Basis{
		Interpretation: t.in, ConfirmedBy: []string{},
		Model: t.known(arith.Holds).model, Countermodel: t.known(arith.Fails).model,
	}}
	showing := map[Result]Outcome{Proved: ShowedProved, Refuted: ShowedRefuted, Vacuous: ShowedVacuous}[reading.Result]
	for _, a := range t.attempts {
		hasBothModels := a.holds.model != nil && a.fails.model != nil || a.Checker == evaluationName
		if a.Outcome == showing || reading.Result == Contingent && hasBothModels {
			reading.ConfirmedBy = append(reading.ConfirmedBy, a.Checker)
		}
	}
	return reading
}
