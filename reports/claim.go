package reports

import (
	"strings"

	"github.com/lagrangia/lagrangia/internal/claim"
	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Claim is the report on an arithmetic claim. It lists the attempts if asked to, or if none decided it.
func Claim(report claim.Report, attempts bool) *Document {
	var d Document
	d.Heading("%s: %v", report.Result, report.Claim)
	d.Paragraph("%s", strings.Join(claimSummary(report), "\n"))
	if len(report.Interpretations) > 1 {
		var rows [][]string
		for _, reading := range report.Interpretations {
			evidence := strings.Join(reading.ConfirmedBy, ", ")
			if len(reading.Countermodel) > 0 {
				evidence = "false for " + reading.Countermodel.String()
			}
			rows = append(rows, []string{reading.Interpretation.String(), string(reading.Result), evidence})
		}
		d.Table([]string{"interpretation", "result", "evidence"}, rows)
	}
	if attempts || report.Result == claim.Unknown {
		d.attempts(report.Attempts)
	}
	if small := report.Disagreement; small != nil {
		d.Heading("The smallest case found")
		d.Code(strings.Join(append(givens(small.Problem), "Claim: "+small.Claim.String()), "\n"))
		d.attempts(small.Attempts)
	}
	return &d
}

// claimSummary says in a few lines what the result means and what it rests on.
func claimSummary(report claim.Report) []string {
	in := report.Interpretation.String()
	lines := append([]string{map[claim.Result]string{
		claim.Proved:        "It is always true under int.",
		claim.Refuted:       "It is never true under int.",
		claim.Reinterpreted: "It is always true under " + in + ", but " + string(report.Interpretations[0].Result) + " under int.",
		claim.Contingent:    "Under int it is true for some values and false for others.",
		claim.Conditional:   "Under int it needs a further premise.",
		claim.Vacuous:       "The assumptions contradict each other under int, so anything follows from them.",
		claim.Unknown:       "No checker decided it under int.",
		claim.UnsafeAxiom:   "A Lean proof of it rests on an unsafe axiom, and does not count.",
		claim.BugCandidate:  "Checkers contradict each other under " + in + ", so one of them is wrong.",
	}[report.Result]}, givens(report.Problem)...)
	for _, premise := range report.Premises {
		lines = append(lines, "Enough to prove it: "+premise)
	}
	if len(report.Model) > 0 && !report.Result.Settles() {
		lines = append(lines, "Model: "+report.Model.String())
	}
	if len(report.Countermodel) > 0 {
		lines = append(lines, "Countermodel: "+report.Countermodel.String())
	}
	if len(report.ConfirmedBy) > 0 {
		lines = append(lines, "Confirmed by: "+strings.Join(report.ConfirmedBy, ", "))
	}
	return lines
}

func givens(problem arith.Problem) []string {
	var lines []string
	for _, assumption := range problem.Assumptions {
		lines = append(lines, "Assumed: "+assumption.String())
	}
	for _, name := range problem.Injective {
		lines = append(lines, "Assumed: "+name+" is injective")
	}
	return lines
}

func (d *Document) attempts(attempts []claim.Attempt) {
	d.Table([]string{"under", "checker", "outcome", "detail"}, lists.Map(attempts, func(a claim.Attempt) []string {
		return []string{a.Interpretation.String(), a.Checker, string(a.Outcome), a.Detail}
	}))
}
