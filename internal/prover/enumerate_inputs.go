package prover

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/explicit"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

const (
	mostRounds = 40   // of asking the solver for one more input, for each step or goal
	mostInputs = 2048 // for one step
)

// sufficiency is the answer to whether some inputs stand for all.
type sufficiency int

const (
	sufficient sufficiency = iota
	extended               // they did not, and more have been found
	hopeless
)

// likelyInputs starts each step, by its index in the whole system, with the samples that have led somewhere new, or with all where they are few.
func (p *Prover) likelyInputs() [][][]ir.Value {
	const fewSamples = 4
	p.ensureSamples()
	inputs := make([][][]ir.Value, len(p.partition.whole.Steps))
	for step, m := range p.samples.movers {
		for n, values := range m.inputs {
			if m.useful[n] || len(p.samples.given[step]) <= fewSamples {
				inputs[p.origins[step]] = append(inputs[p.origins[step]], values)
			}
		}
	}
	return inputs
}

// completeInputs adds to an enumeration's inputs until the solver confirms that, within a bound, one of them does whatever any input does.
func (p *Prover) completeInputs(ctx context.Context, e *enumeration, states *explicit.States, bound *term.Term) (sufficiency, error) {
	if states.Layers() < 2 || e.bound == nil && p.branchesWidely(e.symmetry) {
		return hopeless, nil
	}
	result := sufficient
	for i, step := range p.system.Steps {
		choice, tried := system.MovesOf(p.b, p.system.Vars, step), &e.inputs[p.origins[i]]
		for round := 0; ; round++ {
			// By symmetry, the solver could only confirm these one at a time.
			if all := withRepresentatives(states, step.Inputs, *tried); !slices.EqualFunc(all, *tried, sameInputs) {
				result, *tried = extended, all
			}
			all, err := p.areAll(ctx, states, choice, *tried)
			var missing []ir.Value
			outcome := sufficient
			if err == nil && !all {
				missing, outcome, err = p.missingInputs(ctx, states, choice, bound, *tried)
			}
			if err != nil || outcome == hopeless || round > mostRounds {
				return hopeless, err
			}
			if outcome == sufficient {
				break
			}
			if result, *tried = extended, append(slices.Clip(*tried), missing); !p.scalar {
				*tried = combined(*tried, make([][]ir.Value, len(missing)))
			}
		}
	}
	if result == extended {
		if e.restarts++; e.restarts > mostRounds {
			return hopeless, nil
		}
	}
	return result, nil
}

func sameInputs(x, y []ir.Value) bool { return ir.State(x).Equal(y) }

func hasInputs(tried [][]ir.Value, inputs []ir.Value) bool {
	return slices.ContainsFunc(tried, func(old []ir.Value) bool { return sameInputs(old, inputs) })
}

// withRepresentatives gives each input that takes atoms the values that stand for all, in some lists of inputs.
func withRepresentatives(states *explicit.States, inputs []*term.Term, tried [][]ir.Value) [][]ir.Value {
	given, _ := states.Representatives(inputs)
	if len(tried) == 0 || !slices.ContainsFunc(given, func(values []ir.Value) bool { return values != nil }) {
		return tried
	}
	return combined(tried, given)
}

// combined lists every combination of the values that each input is given, or else takes in some lists of inputs, unless those are too many.
func combined(tried, given [][]ir.Value) [][]ir.Value {
	all := [][]ir.Value{nil}
	for i, values := range given {
		if values == nil {
			values = lists.Map(tried, func(inputs []ir.Value) ir.Value { return inputs[i] })
		}
		if all = lists.Extended(all, ir.SetValue(values...).Items()); len(all) > mostInputs {
			return tried
		}
	}
	slices.SortFunc(all, compareRows)
	return all
}

// areAll reports whether some inputs are all that a choice allows in any state.
func (p *Prover) areAll(ctx context.Context, states *explicit.States, choice system.Choice, tried [][]ir.Value) (bool, error) {
	other := p.b.And(states.Representative(p.b, choice.Inputs), choice.Loosened(p.b).Untried(p.b, tried))
	if all, known := p.exhaustive[other]; known {
		return all, nil
	}
	answer, err := p.ask(ctx, proving, smt.Query{Goal: other})
	if err == nil {
		p.exhaustive[other] = answer.Status == smt.Unsat
	}
	return answer.Status == smt.Unsat, err
}

// missingInputs asks for inputs that do, within a bound, what none of the tried ones does.
func (p *Prover) missingInputs(ctx context.Context, states *explicit.States, choice system.Choice, bound *term.Term, tried [][]ir.Value) ([]ir.Value, sufficiency, error) {
	const manyTried = 64
	q := smt.Query{Given: append(slices.Clip(p.known), bound, states.Representative(p.b, choice.Inputs)), Goal: choice.Untried(p.b, tried), Effort: p.limits.Effort / 4}
	if !p.scalar && !q.Goal.IsFalse() {
		// The easy question first: with collections, comparing outcomes is dear, and seldom needed.
		answer, err := p.ask(ctx, proving, q)
		if err != nil || answer.Status == smt.Unsat {
			return nil, sufficient, err
		}
	}
	if !q.Goal.IsFalse() && (p.scalar || len(tried) < manyTried) {
		q.Goal = choice.Unmatched(p.b, tried)
	}
	if term.AreScalar(choice.Inputs...) {
		q.Wanted = choice.Inputs
	}
	answer, err := p.ask(ctx, proving, q)
	if err == nil && answer.Status == smt.Sat && len(q.Wanted) < len(choice.Inputs) {
		q.Wanted = choice.Inputs
		if answer, err = p.ask(ctx, searching, q); answer.Status == smt.Unsat { // which the checker could not repeat
			answer.Status = smt.Unknown
		}
	}
	switch {
	case err != nil || answer.Status == smt.Unknown:
		return nil, hopeless, err
	case answer.Status == smt.Unsat:
		return nil, sufficient, nil
	default:
		return answer.Values, extended, nil
	}
}

// branchesWidely spares the solver a system in which some step plainly has too many successors.
func (p *Prover) branchesWidely(symmetry *explicit.Symmetry) bool {
	const states = 4
	nodes := p.samples.nodes
	for step, m := range p.samples.movers {
		for n, plain := range m.inputs {
			if n > 0 && (!m.useful[n] || slices.Contains(m.useful[:n], true)) {
				continue
			}
			for at := 0; at < len(nodes); at += 1 + len(nodes)/states {
				if p.successors(nodes[at], system.Move{Step: step, Inputs: plain}, symmetry) > mostRounds {
					return true
				}
			}
		}
	}
	return false
}

// successors counts the states that a move leads to as each number or string among its inputs, but for atoms, is varied.
func (p *Prover) successors(from *node, move system.Move, symmetry *explicit.Symmetry) int {
	const largest = 3 * mostRounds
	seen := map[string]bool{}
	for i, input := range p.system.Steps[move.Step].Inputs {
		if symmetry != nil && symmetry.HasAtoms(input) {
			continue
		}
		for n := int64(0); n <= 2*largest && len(seen) <= mostRounds; n++ {
			value := ir.IntValue((n + 1) / 2 * (1 - n%2*2)) // 0, -1, 1, -2, ...
			if input.Sort == term.String {
				value = ir.StringValue(value.Big().String())
			} else if input.Sort != term.Int {
				break
			}
			varied := system.Move{Step: move.Step, Inputs: slices.Clone(move.Inputs)}
			varied.Inputs[i] = value
			if next := p.samples.follow(from, varied); next != nil {
				seen[string(ir.State(next.state).AppendKey(nil))] = true
			}
		}
	}
	return len(seen)
}
