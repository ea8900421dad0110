package verify

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Faults counts the outputs of a file that some sampled step shows to be wrong. An output is a variable's initial
// value or, for each method, whether it refuses, its result, and each variable's next value. Unlike
// [Verifier.Disagreement] it does not fall when wrong code is only made wrong less often, as by deleting it.
// It needs no solver, and 0 does not mean that the file is right.
func (v *Verifier) Faults(file *rust.File) int {
	c, _ := v.admit(file)
	if c == nil {
		return len(v.State) + len(v.Steps)*v.outputs()
	}
	return int(v.leastOver(c, func(m *matching) float64 {
		faults := v.wrongAtStart(c, m)
		for i, method := range c.Methods {
			switch {
			case method == nil:
			case method.Fault != nil:
				faults += v.outputs()
			default:
				faults += v.faultsOf(m, i, method)
			}
		}
		return float64(faults)
	}))
}

// outputs is the number that a method has.
func (v *Verifier) outputs() int { return len(v.State) + 2 }

// leastOver gives the least measure of a candidate under a few matchings of its fields.
func (v *Verifier) leastOver(c *candidate, measure func(*matching) float64) float64 {
	const mostMatchings = 6
	if v.trials == nil {
		v.trials = v.sampleTrials()
	}
	if c.only != nil {
		return measure(c.only)
	}
	least, tried := math.Inf(1), map[*matching]bool{}
	for len(tried) < mostMatchings {
		m := v.untried(c, func(int, int) bool { return true }, tried)
		if m == nil {
			break
		}
		tried[m], least = true, min(least, measure(m))
	}
	return least
}

func (v *Verifier) faultsOf(m *matching, index int, method *lift.Method) int {
	breach := m.breachOf(index, method)
	if v.shareBroken(breach, index) > 0 && breach.faults == 0 {
		breach.faults = max(1, v.wrongOutputs(m, index, method, breach))
	}
	return breach.faults
}

// wrongOutputs compares values only where both sides succeed, so a wrong guard is one fault. A value
// that the spec changes must be seen right at least once, or refusing every call would hide all other faults.
func (v *Verifier) wrongOutputs(m *matching, index int, method *lift.Method, breach *breach) int {
	b, step := v.b, v.Steps[index]
	fields := make([]*term.Term, len(method.Next))
	for j, next := range method.Next {
		fields[j] = m.Restate(next)
	}
	state, _ := m.State(fields)
	actual, expected := append(slices.Clip(state), m.Restate(method.Result)), append(slices.Clone(step.Next), step.Result)
	succeeds := b.And(m.Restate(method.Ok), b.Not(m.Restate(method.Panics)))
	wrong, wrongGuard, compared := make([]bool, len(actual)), false, false
	for _, t := range v.trials[index] {
		v.eval.SetAll(v.State, t.state)
		v.eval.SetAll(step.Params, t.call.Args)
		v.eval.Set(v.Clock, ir.NatValue(t.call.Now))
		both := v.eval.Holds(succeeds) && !v.eval.Holds(step.Refused)
		if compared = compared || both; !v.eval.Holds(breach.when) {
			continue
		}
		wrongGuard = wrongGuard || !both
		for i := range actual {
			wrong[i] = wrong[i] || both && (i >= len(v.hidden) || !v.hidden[i]) && v.differ(actual[i], expected[i])
		}
	}
	faults := 0
	for i := range wrong {
		if wrong[i] || !compared && (i == len(v.State) || expected[i] != v.State[i]) {
			faults++
		}
	}
	if wrongGuard {
		faults++
	}
	return faults
}

// differ reports whether two terms are known to have different values.
func (v *Verifier) differ(x, y *term.Term) bool { return v.eval.Holds(v.b.Not(v.b.Eq(x, y))) }
