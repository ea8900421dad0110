package verify

import (
	"iter"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// moment is both sides after the constructor or a call. The evaluator then holds the candidate's fields.
type moment struct {
	depth    int
	action   *ir.Action // nil for the constructor
	step     int        // of the action
	before   ir.State
	fields   []held // the candidate's, before the call
	expected ir.Outcome
	actual   ir.Observed // without its State, which depends on the matching
	// brokenView is a state variable whose view then panics, or -1.
	brokenView int
}

// held is the value of a field, unless that could not be worked out, as for a log.
type held struct {
	value ir.Value
	known bool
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
	switch {
	case m.action == nil && m.brokenView >= 0:
		return ir.BreachInit
	case m.action == nil:
		return m.expected.InitBreach(m.actual)
	case m.brokenView >= 0: // which no undefined step excuses
		return ir.BreachPanic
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
		v.setFields(c, v.valuesOf(c.Init))
		for known && v.tryViews(c, &now) && yield(now) && !now.actual.Panicked && now.depth < len(calls) && (now.after() != nil || len(v.State) == 0) {
			call := calls[now.depth]
			index := slices.IndexFunc(v.Steps, func(step *model.Step) bool { return step.Action.Name == call.Action })
			if index < 0 || v.Speck.ValidateCall(call) != nil {
				return
			}
			now = moment{depth: now.depth + 1, action: v.Steps[index].Action, step: index, before: now.after()}
			for _, field := range c.Fields {
				now.fields = append(now.fields, v.valueOf(field.Var))
			}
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

// tryViews notes a view that panics on the fields as they now are. It fails where that cannot be worked out.
func (v *Verifier) tryViews(c *candidate, now *moment) bool {
	now.brokenView = -1
	for i, view := range c.Views {
		if view == nil || now.actual.Panicked {
			continue
		}
		panics, known := v.eval.Eval(view.Panics)
		if !known {
			return false
		}
		if panics.Bool() {
			now.brokenView, now.actual.Panicked = i, true
		}
	}
	return true
}

func (v *Verifier) environment(c *candidate, stages [][]int, now moment) ir.Observed {
	for i, value := range now.expected.State {
		if !value.Equal(now.before[i]) && !c.Hidden[i] && c.Views[i] == nil {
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
	if !v.eval.Holds(method.Accepts) {
		return actual, false
	}
	panics, known := v.eval.Eval(method.Panics)
	if actual.Panicked = panics.Bool(); !known || actual.Panicked {
		return actual, known
	}
	ok, known := v.eval.Eval(method.Ok)
	if actual.Ok = ok.Bool(); known && actual.Ok {
		actual.Result, known = v.eval.Eval(method.Result)
	}
	v.setFields(c, v.valuesOf(method.Next))
	return actual, known
}

func (v *Verifier) valueOf(t *term.Term) held {
	value, known := v.eval.Eval(t)
	return held{value, known}
}

func (v *Verifier) valuesOf(terms []*term.Term) []held {
	values := make([]held, len(terms))
	for j, t := range terms {
		values[j] = v.valueOf(t)
	}
	return values
}

func (v *Verifier) setFields(c *candidate, values []held) {
	for j, field := range c.Fields {
		if v.eval.Set(field.Var, values[j].value); !values[j].known {
			v.eval.Forget(field.Var)
		}
	}
}

// view gives the value that one of its choices has for a state variable. A hidden one has the spec's.
func (v *Verifier) view(c *candidate, now moment, variable, choice int) (ir.Value, bool) {
	switch view := c.Views[variable]; {
	case view != nil:
		return v.eval.Eval(view.Value)
	case !c.Hidden[variable]:
		return v.eval.Eval(c.Fields[choice].Views[variable](c.Fields[choice].Var))
	case now.after() != nil:
		return now.after()[variable], true
	case now.before != nil:
		return now.before[variable], true
	}
	return v.State[variable].Sort.Zero(), true
}

// gather notes where each field and each variable that it might stand for part ways on a run.
func (v *Verifier) gather(c *candidate, calls []ir.Call, known *evidence) {
	for now := range v.lockstep(c, c.Choices, calls) {
		ambiguous := false
		if now.action != nil && now.action.Role == ir.RoleEnvironment {
			for i, value := range now.after() {
				ambiguous = ambiguous || len(c.Choices[i]) > 1 && !value.Equal(now.before[i])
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
			for _, j := range c.Choices[i] {
				if actual, ok := v.view(c, now, i, j); ok && !now.actual.Panicked && !actual.Equal(expected) {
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

// replayBuilds gives the earliest breach of a run in any build.
func (v *Verifier) replayBuilds(c *candidate, m *matching, calls []ir.Call, explained bool) (Result, bool) {
	r, fails := v.replay(c, m, calls, explained)
	if c, m, _ = v.released(c, m); c != nil {
		if other, also := v.replay(c, m, calls, explained); also && (!fails || other.Depth < r.Depth) {
			return other.Result, true
		}
	}
	return r.Result, fails
}

// replay runs calls until the first breach under a matching, if there is one.
// It is explained with lines of the source and the candidate's own fields only if that is asked for.
func (v *Verifier) replay(c *candidate, m *matching, calls []ir.Call, explained bool) (r replayedCandidate, fails bool) {
	trace := &Trace{Steps: []Step{}}
	stages := make([][]int, len(m.Chosen))
	for i := range stages {
		stages[i] = m.Chosen[i : i+1]
	}
	for now := range v.lockstep(c, stages, calls) {
		r.last = now.expected
		var state ir.State
		for i, j := range m.Chosen {
			if value, known := v.view(c, now, i, j); !now.actual.Panicked {
				if state = append(state, value); !known {
					return r, false
				}
			}
		}
		observation := now.observation(state)
		if explained && (!now.actual.Panicked || now.brokenView >= 0) {
			observation.Actual.Own = v.ownFields(c, m)
		}
		if now.action == nil {
			trace.Initial = observation
		} else {
			trace.Steps = append(trace.Steps, Step{Call: calls[now.depth-1], Observation: observation})
		}
		if breach := now.breach(state); breach != ir.NoBreach {
			r.Result = Result{Verdict: Counterexample, Cause: Cause(breach), Depth: now.depth, Trace: trace, Fields: m.names, Profile: c.profile}
			places := lift.Places{Ok: "Ok", Err: "Err"}
			if explained {
				places = v.locate(c, m, breach, now, state)
				r.Location, observation.Actual.Panic = v.options.Binding.location(places.Ended), places.Panic
			}
			if r.Reason = v.explain(c, breach, now, state, places); explained && (breach == ir.BreachInit || breach == ir.BreachEffect) {
				r.Advice = v.doubtMatching(c, m, now, state)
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
		for _, in := range v.builds {
			if built, _ := v.admitIn(in, file); built != nil && slices.EqualFunc(built.Choices, c.Choices, slices.Equal) {
				v.gather(built, calls, known)
			}
		}
		for depth := len(calls); m == nil; depth-- {
			if m = v.untried(c, known.exceeding(depth), nil); m != nil && depth == len(calls) {
				return Result{}, false
			}
		}
	}
	r, fails := v.replayBuilds(c, m, calls, false)
	r.UpperBound = r.Depth > 1
	return r, fails
}
