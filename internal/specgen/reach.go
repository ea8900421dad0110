package specgen

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// The effort spent on finding states.
const (
	trialCalls = 80  // of a drawn action
	walkCalls  = 300 // after each action that is kept
)

// reach holds states that the actions so far are known to reach, the initial one first.
type reach struct {
	states []ir.State
	seen   map[string]bool
	steps  []step
	random *rand.Rand
}

// step makes a random call of one action, and gives the next state if it is another.
type step func(ir.State) (next ir.State, changed bool)

func newReach(speck *ir.Speck) *reach {
	r := &reach{seen: map[string]bool{}, random: rand.New(rand.NewPCG(1, 1))} // fixed, so that rapid's draws alone decide the spec
	r.add(ir.Evaluator{Speck: speck}.Init().State)
	return r
}

func (r *reach) add(state ir.State) {
	if key := string(state.AppendKey(nil)); !r.seen[key] {
		r.seen[key], r.states = true, append(r.states, state)
	}
}

func (r *reach) any() ir.State { return r.states[r.random.IntN(len(r.states))] }

// admit takes in a speck's only action if it changes a known state and, where it must be deep, not the initial one.
func (r *reach) admit(speck *ir.Speck, deep bool) bool {
	evaluator, sampler := ir.Evaluator{Speck: speck}, ir.NewSampler(speck, ir.ExactReals)
	call := func(state ir.State) (ir.State, bool) {
		outcome := evaluator.Step(state, sampler.Call(r.random, speck.Actions[0], state, 0))
		return outcome.State, outcome.Status == ir.Succeeded && !outcome.Undefined && !outcome.State.Equal(state)
	}
	fires := func(calls int, from func() ir.State) ir.State {
		for range calls {
			if next, changed := call(from()); changed {
				return next
			}
		}
		return nil
	}
	if deep && fires(trialCalls/4, func() ir.State { return r.states[0] }) != nil {
		return false
	}
	state := fires(trialCalls, r.any)
	if state == nil {
		return false
	}
	r.add(state)
	r.steps = append(r.steps, call)
	for i := range walkCalls {
		if i%20 == 19 {
			state = r.any()
		}
		if next, changed := r.steps[r.random.IntN(len(r.steps))](state); changed {
			state = next
			r.add(state)
		}
	}
	return true
}

// The numbers of conditions that conjectures are made of, and of conjectures that the prover is shown.
const (
	conditionsDrawn = 24
	mostConjectures = 6
)

// conjectures gives invariants that hold in some states: implications between conditions on different variables, and single conditions.
func (g *grammar) conjectures(states []ir.State) []string {
	var conditions, probes []string
	var subjects []variable
	g.parameters, g.Coupling = nil, 0
	for i := range conditionsDrawn {
		g.own = g.variables[i%len(g.variables)]
		if condition := g.comparison(g.own); !slices.Contains(conditions, condition) {
			conditions, subjects = append(conditions, condition), append(subjects, g.own)
			probes = append(probes, fmt.Sprintf("invariant Probe%d { %s }", i, condition))
		}
	}
	speck := g.parse(probes...)
	evaluator, holds := ir.Evaluator{Speck: speck}, make([][]bool, len(conditions))
	for i, probe := range speck.Properties {
		for _, state := range states {
			holds[i] = append(holds[i], evaluator.InState(probe.Cond, state, 0) == ir.Holds)
		}
	}
	varies := func(i int) bool { return slices.Contains(holds[i], true) && slices.Contains(holds[i], false) }
	implies := func(a, b int) bool {
		for i := range states {
			if holds[a][i] && !holds[b][i] {
				return false
			}
		}
		return true
	}
	var links, facts []string
	for a, premise := range conditions {
		if !slices.Contains(holds[a], false) {
			facts = append(facts, premise)
		}
		for b, conclusion := range conditions {
			if subjects[a] != subjects[b] && varies(a) && varies(b) && implies(a, b) {
				links = append(links, premise+" implies "+conclusion)
				break
			}
		}
	}
	all := slices.Concat(links[:min(len(links), mostConjectures/2)], bounds(g.variables, states), facts)
	all = all[:min(len(all), mostConjectures)]
	for i, conjecture := range all {
		all[i] = fmt.Sprintf("invariant Found%d { %s }", i+1, conjecture)
	}
	return all
}

// bounds gives the greatest value that was met of the first two numbers.
func bounds(variables []variable, states []ir.State) (found []string) {
	for i, v := range variables {
		if (v.kind == nat || v.kind == integer) && len(found) < 2 {
			greatest := slices.MaxFunc(states, func(a, b ir.State) int { return a[i].Sub(b[i]).Sign() })
			found = append(found, fmt.Sprintf("%s <= %s", v.name, greatest[i].Big()))
		}
	}
	return found
}
