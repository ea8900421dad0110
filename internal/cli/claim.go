package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/lagrangia/lagrangia/internal/claim"
	"github.com/lagrangia/lagrangia/internal/claim/arith"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/reports"
)

type claimCommand struct {
	Claim     expression    `arg:"" help:"One relation, such as 'a + b = b + a'."`
	Assume    []expression  `sep:"none" placeholder:"EXPR" help:"A relation to assume. May be repeated."`
	Injective []string      `placeholder:"NAME" help:"A function that is injective. May be repeated."`
	Interpret []string      `placeholder:"LIST" help:"Interpretations to run beside int, separated by commas."`
	All       bool          `help:"Add cvc5, Carcara, Vampire, E, Lean and more seeds, look for missing premises, and print every attempt."`
	AICommand string        `name:"ai-command" placeholder:"CMD" help:"A shell command that reads the problem as JSON and prints a Lean tactic."`
	Emit      string        `placeholder:"PREFIX" help:"Write PREFIX.smt2 and PREFIX.proof, which must not exist."`
	Timeout   time.Duration `placeholder:"TIME" help:"Time for the whole claim (default: 10s, or 60s with --all or --ai-command)."`
}

func (*claimCommand) Help() string {
	return `A relation compares two expressions with one of = == != < <= > >=. Expressions hold integers of any size, variables, unary functions such as f(x), parentheses, unary minus and + - * / %.

Interpretations: ` + arith.InterpretationNames + `.

Examples:

	lagrangia claim 'a + b = b + a'
	lagrangia claim --interpret real,bv8,f32 'x + 1 > x'
	lagrangia claim --assume 'f(a) = f(b)' --injective f 'a = b'
	lagrangia claim --all 'x / x = 1'

Exit codes: 0 PROVED, REFUTED or REINTERPRETED; 1 any other result; 2 bad input or a fault.`
}

func (c *claimCommand) run(ctx context.Context, env *environment) (ExitCode, error) {
	problem, interpretations, err := c.input()
	if err != nil {
		return ExitFault, err
	}
	classifier, err := claim.New(claim.Options{All: c.All, AICommand: c.AICommand, Z3: env.z3, Timeout: c.Timeout})
	if err != nil {
		return ExitFault, err
	}
	defer classifier.Close()
	report, err := classifier.Classify(ctx, problem, interpretations)
	if err == nil && c.Emit != "" {
		err = classifier.Emit(ctx, report, c.Emit)
	}
	if err != nil {
		return ExitFault, err
	}
	for _, warning := range report.Warnings {
		env.warn("%s", warning)
	}
	code := ExitFinding
	if report.Result.Settles() {
		code = ExitOK
	}
	return code, env.answer(report, func() *reports.Document { return c.document(report) })
}

// input checks all that can be checked before a solver starts.
func (c *claimCommand) input() (arith.Problem, []arith.Interpretation, error) {
	assumptions := lists.Map(c.Assume, func(e expression) string { return string(e) })
	problem, badProblem := arith.ParseProblem(string(c.Claim), assumptions, c.Injective)
	interpretations, badInterpretation := arith.ParseInterpretations(c.Interpret)
	var badTimeout, badPrefix error
	if c.Timeout < 0 {
		badTimeout = errors.New("--timeout must not be negative")
	}
	if c.Emit != "" {
		badPrefix = claim.CheckPrefix(c.Emit)
	}
	return problem, interpretations, errors.Join(badProblem, badInterpretation, badTimeout, badPrefix)
}

func (c *claimCommand) document(report claim.Report) *reports.Document {
	var doc reports.Document
	doc.Heading("%s: %v", report.Result, report.Claim)
	doc.Paragraph("%s", strings.Join(claimSummary(report), "\n"))
	if len(report.Interpretations) > 1 {
		var rows [][]string
		for _, reading := range report.Interpretations {
			evidence := strings.Join(reading.ConfirmedBy, ", ")
			if len(reading.Countermodel) > 0 {
				evidence = "false for " + reading.Countermodel.String()
			}
			rows = append(rows, []string{reading.Interpretation.String(), string(reading.Result), evidence})
		}
		doc.Table([]string{"interpretation", "result", "evidence"}, rows)
	}
	if c.All || c.AICommand != "" || report.Result == claim.Unknown {
		attemptTable(&doc, report.Attempts)
	}
	if small := report.Disagreement; small != nil {
		doc.Heading("The smallest case found")
		doc.Code(strings.Join(append(givens(small.Problem), "Claim: "+small.Claim.String()), "\n"))
		attemptTable(&doc, small.Attempts)
	}
	return &doc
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

func attemptTable(doc *reports.Document, attempts []claim.Attempt) {
	doc.Table([]string{"under", "checker", "outcome", "detail"}, lists.Map(attempts, func(a claim.Attempt) []string {
		return []string{a.Interpretation.String(), a.Checker, string(a.Outcome), a.Detail}
	}))
}
