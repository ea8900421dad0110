package verify

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/prover/unparse"
	"github.com/lagrangia/lagrangia/internal/worktime"
)

// explain adds to each property's row the invariant behind its proof, or the step that stands in the way of one.
func (c *checker) explain(ctx context.Context, claims []*claim, rows []PropertyResult) {
	ctx, cancel := worktime.WithDeadline(ctx, c.end)
	defer cancel()
	writer, written := unparse.New(c.b, c.own.flat, c.Speck.State), map[*term.Term]string{}
	write := func(formula *term.Term) string { // many properties may rest on the same many lemmas
		if written[formula] == "" {
			written[formula] = writer.Formula(formula)
		}
		return written[formula]
	}
	for i, claim := range claims {
		switch row := &rows[i]; {
		case claim.result.Status == prover.Safe:
			row.Invariant = c.invariant(ctx, claim, write)
		case claim.result.Status == prover.Undecided && row.Cause != Unsupported && claim.property.Kind != ir.Eventually:
			row.Obstruction = c.obstruction(ctx, claim)
		}
	}
}

// invariant writes a member of a speck, with one formula on each line. It is empty if the proof was by enumeration.
func (c *checker) invariant(ctx context.Context, claim *claim, write func(*term.Term) string) string {
	var lines []string
	seen := map[string]bool{}
	for _, goal := range claim.goals {
		conjuncts, found := c.own.prover.Invariant(ctx, goal, c.options.Invariants)
		if !found {
			return ""
		}
		for _, conjunct := range conjuncts {
			if line := write(conjunct); !seen[line] {
				seen[line], lines = true, append(lines, line)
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
