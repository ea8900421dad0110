package verify

import (
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// trial is a call in a reachable state.
type trial struct {
	state ir.State
	call  ir.Call
}

// sampleTrials draws, for each step, calls that succeed and as many that do not.
// They depend on the speck alone, so a disagreement never depends on what was judged before.
func (v *Verifier) sampleTrials() [][]trial {
	const ofEachKind, callsPerStep, walkLength = 64, 800, 24
	trials := make([][]trial, len(v.Steps))
	start := v.evaluator.Init()
	if start.Status != ir.Succeeded {
		return trials
	}
	rng := rand.New(rand.NewPCG(1, 2))
	kinds := make([][2][]trial, len(v.Steps))
	seen := make([][2]int, len(v.Steps))
	state, taken := start.State, 0
	for range callsPerStep * len(v.Steps) {
		step := rng.IntN(len(v.Steps))
		t := trial{state, v.sampler.Call(rng, v.Steps[step].Action, state, 0)}
		kind := 0
		if outcome := v.evaluator.Step(state, t.call); outcome.Status == ir.Succeeded {
			if kind, state, taken = 1, outcome.State, taken+1; taken%walkLength == 0 {
				state = start.State
			}
		} else if rng.IntN(walkLength*len(v.Steps)) == 0 { // a walk can end in a state that refuses everything
			state = start.State
		}
		seen[step][kind]++
		if kept := &kinds[step][kind]; len(*kept) < ofEachKind {
			*kept = append(*kept, t)
		} else if at := rng.IntN(seen[step][kind]); at < ofEachKind {
			(*kept)[at] = t
		}
	}
	for step, kind := range kinds {
		trials[step] = slices.Concat(kind[0], kind[1])
	}
	return trials
}

// Disagreement is a graded distance from 0 to 1: the share of sampled steps that
// break conformance, with the constructor weighing as much as one method. It needs
// no solver, and 0 does not mean that the file is right.
func (v *Verifier) Disagreement(file *rust.File) float64 {
	c, _ := v.admit(file)
	if c == nil {
		return 1
	}
	return v.leastOver(c, func(m *matching) float64 { return v.disagreementUnder(c, m) })
}

// wrongAtStart counts the variables whose initial value is wrong.
func (v *Verifier) wrongAtStart(c *candidate, m *matching) (wrong int) {
	start, viewPanics := m.State(c.Init)
	for i, actual := range start {
		if !c.Hidden[i] && !v.holdsAtStart(v.b.And(v.b.Not(c.InitPanics), v.b.Not(viewPanics), v.b.Eq(actual, v.Init[i]))) {
			wrong++
		}
	}
	return wrong
}

func (v *Verifier) disagreementUnder(c *candidate, m *matching) float64 {
	total, parts := float64(v.wrongAtStart(c, m))/float64(max(len(v.State), 1)), 1.0
	for i, method := range c.Methods {
		switch {
		case method == nil:
		case method.Fault != nil:
			total, parts = total+1, parts+1
		default:
			total, parts = total+v.shareBroken(m.breachOf(i, method), i), parts+1
		}
	}
	return total / parts
}

// shareBroken counts the trials that are certainly breaches. Those that turn on fields of the candidate's own are not.
func (v *Verifier) shareBroken(b *breach, step int) float64 {
	if !b.measured {
		b.measured = true
		for _, t := range v.trials[step] {
			if v.breaks(b, step, t) {
				b.share += 1 / float64(len(v.trials[step]))
			}
		}
	}
	return b.share
}

func (v *Verifier) breaks(b *breach, step int, t trial) bool {
	v.eval.SetAll(v.State, t.state)
	v.eval.SetAll(v.Steps[step].Params, t.call.Args)
	v.eval.Set(v.Clock, ir.NatValue(t.call.Now))
	return v.eval.Holds(b.when)
}
