package verify

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/prover/unparse"
)

// explain adds to a property's row the invariant behind its proof, or the step that stands in the way of one.
func (c *checker) explain(ctx context.Context, claim *claim, row *PropertyResult) {
	switch {
	case claim.result.Status == prover.Safe:
		row.Invariant = c.invariant(ctx, claim)
	case claim.result.Status == prover.Undecided && row.Cause != Unsupported && claim.property.Kind != ir.Eventually:
		row.Obstruction = c.obstruction(ctx, claim)
	}
}

// invariant writes a member of a speck, with one formula on each line. It is empty if the proof was by enumeration.
func (c *checker) invariant(ctx context.Context, claim *claim) string {
	writer := unparse.New(c.b, c.own.flat, c.Speck.State)
	var lines []string
	for _, goal := range claim.goals {
		conjuncts, found := c.own.prover.Invariant(ctx, goal, c.options.Invariants)
		if !found {
			return ""
		}
		for _, conjunct := range conjuncts {
			if line := writer.Formula(conjunct); !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	if !slices.ContainsFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "//") }) {
		lines = append(lines, "true")
	}
	isOdd := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	name := strings.Join(strings.FieldsFunc(claim.property.Name, isOdd), "_")
	return "invariant Why_" + name + " {\n    " + strings.Join(lines, "\n    ") + "\n}"
}

// obstruction finds a call that breaks a property from a state which nothing known rules out.
func (c *checker) obstruction(ctx context.Context, claim *claim) *Trace {
	for _, goal := range claim.goals {
		state, move, found := c.own.prover.StepToward(ctx, goal)
		if !found || move.Step == c.Look() {
			continue
		}
		before, call := state[:len(c.State)], c.Calls([]system.Move{move})[0]
		if after := c.evaluator.Step(before, call); after.Status == ir.Succeeded {
			step := Step{Call: call, Observation: Observation{Expected: expectation(after, c.Speck.Action(call.Action).Result)}}
			return &Trace{Initial: Observation{Expected: Outcome{Status: Succeeded, State: before}}, Steps: []Step{step}}
		}
	}
	return nil
}
