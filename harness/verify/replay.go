package verify

import (
	"fmt"
	"iter"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// moment is both sides after the constructor or a call. The evaluator then holds the candidate's fields.
type moment struct {
	depth    int
	action   *ir.Action // nil for the constructor
	before   ir.State
	expected ir.Outcome
	actual   ir.Observed // without its State, which depends on the matching
}

// after is the spec's state from which the run goes on.
func (m moment) after() ir.State {
	if m.action != nil && !m.actual.Ok {
		return m.before
	}
	return m.expected.State
}

func (m moment) breach(state ir.State) ir.Breach {
	m.actual.State = state
	if m.action == nil {
		return m.expected.InitBreach(m.actual)
	}
	return m.expected.Breach(m.before, m.actual)
}

// lockstep runs calls on the spec and on a candidate, for as long as both can be
// followed. An environment step goes to whichever fields may stand for the stage.
func (v *Verifier) lockstep(c *candidate, stages [][]int, calls []ir.Call) iter.Seq[moment] {
	return func(yield func(moment) bool) {
		v.eval.Set(v.Clock, v.Clock.Sort.Zero())
		panics, known := v.eval.Eval(c.InitPanics)
		now := moment{expected: v.evaluator.Init(), actual: ir.Observed{Panicked: panics.Bool(), Ok: true}}
		v.setFields(c, c.Init)
		for known && yield(now) && !now.actual.Panicked && now.depth < len(calls) && (now.after() != nil || len(v.State) == 0) {
			call := calls[now.depth]
			index := slices.IndexFunc(v.Steps, func(step *model.Step) bool { return step.Action.Name == call.Action })
			if index < 0 || v.Speck.ValidateCall(call) != nil {
				return
			}
			now = moment{depth: now.depth + 1, action: v.Steps[index].Action, before: now.after()}
			now.expected = v.evaluator.Step(now.before, call)
			if c.Methods[index] == nil {
				now.actual = v.environment(c, stages, now)
			} else {
				now.actual, known = v.perform(c, index, call)
			}
			known = known && now.expected.Status != ir.Unknown
		}
	}
}

func (v *Verifier) environment(c *candidate, stages [][]int, now moment) ir.Observed {
	for i, value := range now.expected.State {
		if !value.Equal(now.before[i]) {
			for _, j := range stages[i] {
				v.eval.Set(c.Fields[j].Var, value)
			}
		}
	}
	return ir.Observed{Ok: now.expected.Status == ir.Succeeded, Result: ir.TupleValue()}
}

func (v *Verifier) perform(c *candidate, index int, call ir.Call) (actual ir.Observed, known bool) {
	method := c.Methods[index]
	if method.Fault != nil {
		return actual, false
	}
	v.eval.SetAll(v.Steps[index].Params, call.Args)
	v.eval.Set(v.Clock, ir.NatValue(call.Now))
	panics, known := v.eval.Eval(method.Panics)
	if actual.Panicked = panics.Bool(); !known || actual.Panicked {
		return actual, known
	}
	ok, known := v.eval.Eval(method.Ok)
	if actual.Ok = ok.Bool(); known && actual.Ok {
		actual.Result, known = v.eval.Eval(method.Result)
	}
	v.setFields(c, method.Next)
	return actual, known
}

// setFields moves the evaluator on. A field that cannot be worked out, a log for one, is forgotten.
func (v *Verifier) setFields(c *candidate, next []*term.Term) {
	values, known := make([]ir.Value, len(next)), make([]bool, len(next))
	for j, t := range next {
		values[j], known[j] = v.eval.Eval(t)
	}
	for j, field := range c.Fields {
		if v.eval.Set(field.Var, values[j]); !known[j] {
			v.eval.Forget(field.Var)
		}
	}
}

func (v *Verifier) view(c *candidate, variable, field int) (ir.Value, bool) {
	return v.eval.Eval(c.Fields[field].Views[variable](c.Fields[field].Var))
}

// gather notes where each field and each variable that it might stand for part ways on a run.
func (v *Verifier) gather(c *candidate, calls []ir.Call, known *evidence) {
	for now := range v.lockstep(c, c.choices, calls) {
		ambiguous := false
		if now.action != nil && now.action.Role == ir.RoleEnvironment {
			for i, value := range now.after() {
				ambiguous = ambiguous || len(c.choices[i]) > 1 && !value.Equal(now.before[i])
			}
		}
		if ambiguous { // from here on, the candidate's run depends on the matching
			return
		}
		if now.breach(now.after()) != ir.NoBreach {
			known.any = min(known.any, now.depth)
			return
		}
		for i, expected := range now.after() {
			for _, j := range c.choices[i] {
				if actual, ok := v.view(c, i, j); ok && !now.actual.Panicked && !actual.Equal(expected) {
					known.note(i, j, now.depth)
				}
			}
		}
	}
}

type replayedCandidate struct {
	Result
	last ir.Outcome
}

func (r replayedCandidate) unconfirmed() string { return unconfirmed(r.last) }

// replay runs calls until the first breach under a matching, if there is one.
func (v *Verifier) replay(c *candidate, m *matching, calls []ir.Call) (r replayedCandidate, fails bool) {
	trace := &Trace{Steps: []Step{}}
	stages := make([][]int, len(m.Chosen))
	for i := range stages {
		stages[i] = m.Chosen[i : i+1]
	}
	for now := range v.lockstep(c, stages, calls) {
		r.last = now.expected
		var state ir.State
		for i, j := range m.Chosen {
			if value, known := v.view(c, i, j); !now.actual.Panicked {
				if state = append(state, value); !known {
					return r, false
				}
			}
		}
		if observation := now.observation(state); now.action == nil {
			trace.Initial = observation
		} else {
			trace.Steps = append(trace.Steps, Step{Call: calls[now.depth-1], Observation: observation})
		}
		if breach := now.breach(state); breach != ir.NoBreach {
			r.Result = Result{
				Verdict: Counterexample, Cause: Cause(breach), Reason: v.explain(breach, now, state),
				Depth: now.depth, Trace: trace, Fields: m.names,
			}
			return r, true
		}
	}
	return r, false
}

func (m moment) observation(state ir.State) Observation {
	result := ir.Unit
	if m.action != nil {
		result = m.action.Result
	}
	actual := &Outcome{Status: Refused, State: state}
	switch {
	case m.actual.Panicked:
		actual.Status = Panicked
	case m.actual.Ok && result.Kind != ir.KindUnit:
		actual.Status, actual.Result = Succeeded, &m.actual.Result
	case m.actual.Ok:
		actual.Status = Succeeded
	}
	return Observation{Expected: expectation(m.expected, result), Actual: actual}
}

func (v *Verifier) explain(breach ir.Breach, now moment, state ir.State) string {
	method := "new"
	if now.action != nil {
		method = ir.SnakeCase(now.action.Name)
	}
	switch {
	case now.actual.Panicked:
		return method + " panics where the spec is defined"
	case breach == ir.BreachUndefined || now.action == nil && now.expected.Undefined:
		return fmt.Sprintf("%s returns a wrong Ok where the spec is undefined (%s)", method, now.expected.Why)
	case breach == ir.BreachGuard && now.actual.Ok:
		return method + " returns Ok where the spec refuses"
	case breach == ir.BreachGuard:
		return method + " returns Err where the spec succeeds"
	case breach == ir.BreachResult:
		result := now.action.Result
		return fmt.Sprintf("%s returns %s, not %s", method, result.Format(now.actual.Result), result.Format(now.expected.Result))
	}
	if !now.actual.Ok {
		method += " returns Err but"
	}
	for i, expected := range now.after() {
		if variable := v.Speck.State[i]; !expected.Equal(state[i]) {
			return fmt.Sprintf("%s leaves %s at %s, not %s", method, variable.Name, variable.Type.Format(state[i]), variable.Type.Format(expected))
		}
	}
	return method + " breaks the conformance rule"
}

// Replay runs calls on a file without a solver, and reports whether they refute it
// under every matching. The depth is then only an upper bound on that of a shortest counterexample.
func (v *Verifier) Replay(file *rust.File, calls []ir.Call) (Result, bool) {
	c, _ := v.admit(file)
	if c == nil {
		return Result{}, false
	}
	m := c.only
	if m == nil {
		known := noEvidence()
		v.gather(c, calls, known)
		for depth := len(calls); m == nil; depth-- {
			if m = v.untried(c, known.exceeding(depth), nil); m != nil && depth == len(calls) {
				return Result{}, false
			}
		}
	}
	r, fails := v.replay(c, m, calls)
	r.UpperBound = r.Depth > 1
	return r.Result, fails
}
