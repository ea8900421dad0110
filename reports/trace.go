package reports

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Trace is a run together with the speck that gives its values their names and types.
type Trace struct {
	Speck *ir.Speck
	Run   *verify.Trace // nil where there is no run to show
	// Hidden names the variables that were not compared. The candidate's side of the run has no value for them.
	Hidden []string
	// Supposed says that the run starts from some state other than the initial one.
	Supposed bool
}

// variables lists what the states of the run hold. Those of a declarative speck include its free variables.
func (t Trace) variables() []ir.Var {
	all := slices.Concat(t.Speck.State, t.Speck.Free)
	if len(t.Run.Initial.Expected.State) == len(all) {
		return all
	}
	return t.Speck.State
}

// fits reports whether every value of a run has the type that the speck gives it.
func fits(run *verify.Trace, speck *ir.Speck) bool {
	outcomeFits := func(o *verify.Outcome, result *ir.Type) bool {
		return o == nil || (o.Result == nil || result.Contains(*o.Result)) &&
			(o.State == nil || slices.EqualFunc(speck.State, o.State, func(v ir.Var, value ir.Value) bool { return v.Type.Contains(value) }))
	}
	observationFits := func(o verify.Observation, result *ir.Type) bool {
		return outcomeFits(&o.Expected, result) && outcomeFits(o.Actual, result)
	}
	return observationFits(run.Initial, ir.Unit) && !slices.ContainsFunc(run.Steps, func(step verify.Step) bool {
		return speck.ValidateCall(step.Call) != nil || !observationFits(step.Observation, speck.Action(step.Call.Action).Result)
	})
}

// moment is the initial state of a run or one of its steps.
type moment struct {
	verify.Observation
	call   *ir.Call // nil for the initial state
	name   string
	result *ir.Type
	before ir.State
}

// after is the state from which the run goes on.
func (m moment) after() ir.State {
	switch {
	case m.Actual != nil && m.Actual.State != nil:
		return m.Actual.State
	case m.Expected.State != nil:
		return m.Expected.State
	default:
		return m.before
	}
}

func (t Trace) moments() []moment {
	moments := []moment{{Observation: t.Run.Initial, name: "init", result: ir.Unit}}
	if t.Supposed {
		moments[0].name = "suppose"
	}
	for i, step := range t.Run.Steps {
		moments = append(moments, moment{
			Observation: step.Observation, call: &step.Call, name: t.Speck.FormatCall(step.Call),
			result: t.Speck.Action(step.Call.Action).Result, before: moments[i].after(),
		})
	}
	return moments
}

// calls spells the run on one line.
func (t Trace) calls() string {
	return strings.Join(lists.Map(t.Run.Calls(), t.Speck.FormatCall), ", ")
}

// trace adds a row for the initial state and for each call. A row shows the
// variables that the call changed, or on which the two sides disagree.
func (d *Document) trace(t Trace) {
	if t.Run == nil {
		return
	}
	header := []string{"#", "call", "outcome"}
	if t.Run.Initial.Actual != nil {
		header = []string{"#", "call", "expected (spec)", "actual (Rust)"}
	}
	var rows [][]string
	var own []verify.FieldValue
	for i, m := range t.moments() {
		row := []string{strconv.Itoa(i), m.name, Trace{Speck: t.Speck, Run: t.Run}.outcomeText(m, m.Expected)}
		if t.Run.Initial.Actual != nil {
			actual := "the same"
			if m.Actual != nil && t.outcomeText(m, *m.Actual) != t.outcomeText(m, m.Expected) {
				actual = t.outcomeText(m, *m.Actual)
			}
			if m.Actual != nil {
				actual += ownChanges(own, m.Actual.Own)
				own = m.Actual.Own
			}
			row = append(row, actual)
		}
		rows = append(rows, row)
	}
	d.Table(header, rows)
}

// ownChanges gives a line for each of the candidate's own fields that a call has changed.
func ownChanges(before, after []verify.FieldValue) (lines string) {
	for _, field := range after {
		if !slices.Contains(before, field) {
			lines += "\n(" + field.Name + " = " + field.Value + ")"
		}
	}
	return lines
}

func (t Trace) outcomeText(m moment, o verify.Outcome) string {
	var lines []string
	switch {
	case o.Panic != "":
		lines = append(lines, string(o.Status)+": "+o.Panic)
	case o.Result != nil && m.result.Kind != ir.KindUnit:
		lines = append(lines, string(o.Status)+", returns "+m.result.Format(*o.Result))
	case m.call != nil || o.Status != verify.Succeeded:
		lines = append(lines, string(o.Status))
	}
	for i, v := range t.variables()[:len(o.State)] {
		if slices.Contains(t.Hidden, v.Name) {
			continue
		}
		if m.before == nil {
			lines = append(lines, v.Name+" = "+v.Type.Format(o.State[i]))
			continue
		}
		versions := []ir.Value{m.before[i], m.after()[i]}
		if m.Expected.State != nil {
			versions = append(versions, m.Expected.State[i])
		}
		lines = append(lines, differingParts(v.Name, v.Type, o.State[i], versions)...)
	}
	return strings.Join(lines, "\n")
}

// differingParts spells those parts of a value on which its versions disagree:
// the entries of a map, the elements of a set, the fields of a record, or else all of it.
func differingParts(name string, t *ir.Type, value ir.Value, versions []ir.Value) []string {
	if !slices.ContainsFunc(versions, func(version ir.Value) bool { return !version.Equal(value) }) {
		return nil
	}
	var parts []string
	switch t.Kind {
	case ir.KindRecord:
		for i, field := range t.Fields {
			fields := lists.Map(versions, func(version ir.Value) ir.Value { return version.Items()[i] })
			parts = append(parts, differingParts(name+"."+field.Name, field.Type, value.Items()[i], fields)...)
		}
	case ir.KindSet, ir.KindMap:
		for _, key := range ir.SetValue(slices.Concat(lists.Map(versions, ir.Value.Items)...)...).Items() {
			parts = append(parts, differingEntry(name, t, value, versions, key)...)
		}
	default:
		parts = append(parts, name+" = "+t.Format(value))
	}
	return parts
}

func differingEntry(name string, t *ir.Type, collection ir.Value, versions []ir.Value, key ir.Value) []string {
	inAll := !slices.ContainsFunc(versions, func(version ir.Value) bool { return !version.Has(key) })
	switch {
	case !collection.Has(key):
		return []string{name + " lacks " + cmp.Or(t.Key, t.Elem).Format(key)}
	case t.Kind == ir.KindSet && inAll:
		return nil
	case t.Kind == ir.KindSet:
		return []string{name + " has " + t.Elem.Format(key)}
	}
	entry := func(version ir.Value) ir.Value {
		value, _ := version.Get(key)
		return value
	}
	name += "[" + t.Key.Format(key) + "]"
	if inAll {
		return differingParts(name, t.Elem, entry(collection), lists.Map(versions, entry))
	}
	return []string{name + " = " + t.Elem.Format(entry(collection))}
}

// members gives the JSON of a run: "trace" has one entry for each call, and
// "initial", where there is a run, the states before the first.
func (t Trace) members() object {
	if t.Run == nil {
		return object{{"trace", []object{}}}
	}
	moments := t.moments()
	steps := lists.Map(moments[1:], func(m moment) object {
		return slices.Concat(t.callObject(m, readable), t.observationObject(m))
	})
	return object{{"initial", t.observationObject(moments[0])}, {"trace", steps}}
}

func (t Trace) callObject(m moment, write notation) object {
	args := write.record(t.Speck.Action(m.call.Action).Params, m.call.Args)
	call := object{{"call", m.name}, {"action", m.call.Action}, {"args", lists.Map(args, func(arg member) any { return arg.value })}}
	if m.call.Now != 0 {
		call = append(call, member{"now", write(ir.Nat, ir.NatValue(m.call.Now))})
	}
	return call
}

func (t Trace) observationObject(m moment) object {
	sides := object{{"expected", Trace{Speck: t.Speck, Run: t.Run}.outcomeObject(m, m.Expected, readable)}}
	if m.Actual != nil {
		sides = append(sides, member{"actual", t.outcomeObject(m, *m.Actual, readable)})
	}
	return sides
}

func (t Trace) outcomeObject(m moment, o verify.Outcome, write notation) object {
	outcome := object{{"status", o.Status}}
	if o.Result != nil && m.result.Kind != ir.KindUnit {
		outcome = append(outcome, member{"result", write(m.result, *o.Result)})
	}
	if o.State != nil {
		state := slices.DeleteFunc(write.record(t.variables(), o.State), func(m member) bool { return slices.Contains(t.Hidden, m.key) })
		outcome = append(outcome, member{"state", state})
	}
	own := lists.Map(o.Own, func(field verify.FieldValue) member { return member{field.Name, field.Value} })
	return outcome.with(o.Panic != "", "panic", o.Panic).with(len(own) > 0, "own", object(own))
}

// WriteITF writes the run in the Informal Trace Format. Its states are the candidate's, where there
// is one. The "#meta" of each holds the call that led to it, how that call ended and, beside a
// candidate, what the spec expected. The stamp, if any, goes into the file's own "#meta".
func (t Trace) WriteITF(w io.Writer, description, stamp string) error {
	var states []object
	for i, m := range t.moments() {
		var meta object
		if m.call != nil {
			meta = t.callObject(m, informal)
		}
		shown := m.Expected
		if m.Actual != nil {
			shown = *m.Actual
			meta = append(meta, member{"expected", t.outcomeObject(m, m.Expected, informal)})
		}
		state := shown.State
		if state == nil { // ITF needs every variable in every state, even after a panic
			state = m.before
			if i == 0 {
				state = m.after()
			}
		}
		shown.State = nil
		meta, err := asStrings(append(meta, t.outcomeObject(m, shown, informal)...))
		if err != nil {
			return err
		}
		states = append(states, slices.Concat(object{{"#meta", append(object{{"index", i}}, meta...)}}, notation(informal).record(t.variables(), state)))
	}
	return writeIndented(w, object{
		{"#meta", object{{"format", "ITF"}, {"source", t.Speck.Name}, {"description", description}}.with(stamp != "", "stamp", stamp)},
		{"vars", lists.Map(t.variables(), func(v ir.Var) string { return v.Name })},
		{"states", states},
	})
}

// asStrings puts each value that is no string into one, as JSON. The itf crate allows nothing else in a "#meta".
func asStrings(o object) (object, error) {
	for i, m := range o {
		text, err := json.Marshal(m.value)
		if err != nil {
			return nil, err
		}
		if text[0] != '"' || m.key == "result" { // a result is JSON whatever its type
			o[i].value = string(text)
		}
	}
	return o, nil
}
