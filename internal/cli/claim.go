package cli

import (
	"context"
	"errors"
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
	return code, env.answer(report, func() *reports.Document { return reports.Claim(report, c.All || c.AICommand != "") })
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
