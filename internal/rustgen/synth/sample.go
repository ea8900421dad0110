package synth

import (
	"math/rand/v2"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// observed is a call in a reachable state, with what the spec does.
type observed struct {
	state   ir.State
	call    ir.Call
	outcome ir.Outcome
}

// sample walks through the spec's states, and now and then goes back to one that it has seen.
func (s *Synthesizer) sample() {
	const callsPerAction, walkLength = 600, 40
	s.pool = map[string][]observed{}
	start, steps := s.evaluator.Init(), s.speck.Steps()
	if start.Status != ir.Succeeded || start.Undefined {
		return
	}
	random, sampler := rand.New(rand.NewPCG(1, 2)), ir.NewSampler(s.speck, ir.FloatReals)
	states, state, seen := []ir.State{start.State}, start.State, map[string]bool{}
	isNew := func(key []byte) bool {
		known := seen[string(key)]
		seen[string(key)] = true
		return !known
	}
	for range callsPerAction * len(steps) {
		call := sampler.Call(random, steps[random.IntN(len(steps))], state, 0)
		call.Now = 0 // the clock may not run backward, whichever state comes next
		outcome := s.evaluator.Step(state, call)
		if outcome.Status != ir.Unknown && isNew(ir.State(call.Args).AppendKey(state.AppendKey([]byte(call.Action+"\x00")))) {
			s.pool[call.Action] = append(s.pool[call.Action], observed{state, call, outcome})
		}
		if outcome.Status == ir.Succeeded && !outcome.Undefined {
			if state = outcome.State; isNew(state.AppendKey([]byte{0})) {
				states = append(states, state)
			}
		}
		if random.IntN(walkLength*len(steps)/2) == 0 {
			state = states[random.IntN(len(states))]
		}
	}
}

// lastOf runs calls on the spec, and gives the last. Those before it must be defined, or its state may not be reached.
func (s *Synthesizer) lastOf(calls []ir.Call) (o observed, ok bool) {
	o.outcome = s.evaluator.Init()
	for _, call := range calls {
		if o.outcome.Undefined || o.outcome.Status == ir.Unknown {
			return o, false
		}
		o = observed{o.outcome.State, call, s.evaluator.Step(o.outcome.State, call)}
	}
	return o, len(calls) > 0 && o.outcome.Status != ir.Unknown
}
