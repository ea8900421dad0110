package reports

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
)

func TestNotations(t *testing.T) {
	colour := &ir.Type{Kind: ir.KindEnum, Name: "Colour", Variants: []string{"Red", "Green"}}
	record := &ir.Type{Kind: ir.KindRecord, Name: "R", Fields: []ir.Var{{Name: "z", Type: ir.Bool}, {Name: "a", Type: colour}}}
	one := ir.IntValue(1)
	for _, test := range []struct {
		t                  *ir.Type
		v                  ir.Value
		readable, informal string
	}{
		{ir.Nat, ir.NatValue(math.MaxUint64), `18446744073709551615`, `{"#bigint":"18446744073709551615"}`},
		{ir.Int, ir.IntValue(-12), `-12`, `{"#bigint":"-12"}`},
		{ir.Real, ir.FloatValue(0.5), `0.5`, `"0.5"`},
		{ir.Real, ir.FloatValue(math.NaN()), `"NaN"`, `"NaN"`},
		{ir.Real, ir.RationalValue(big.NewRat(1, 3)), `"1.0 / 3.0"`, `"1.0 / 3.0"`},
		{ir.String, ir.StringValue(`é"`), `"é\""`, `"é\""`},
		{record, ir.TupleValue(ir.BoolValue(true), one), `{"z":true,"a":"Green"}`, `{"z":true,"a":"Green"}`},
		{ir.ListOf(colour), ir.ListValue(), `[]`, `[]`},
		{ir.SetOf(colour), ir.SetValue(one), `["Green"]`, `{"#set":["Green"]}`},
		{ir.MapOf(colour, ir.Nat), ir.EmptyMap().Put(one, one), `[["Green",1]]`, `{"#map":[["Green",{"#bigint":"1"}]]}`},
		{ir.OptionOf(colour), ir.SomeValue(one), `"Green"`, `{"tag":"Some","value":"Green"}`},
		{ir.OptionOf(ir.OptionOf(colour)), ir.SomeValue(ir.NoneValue()), `{"some":null}`, `{"tag":"Some","value":{"tag":"None","value":{"#tup":[]}}}`},
	} {
		for want, write := range map[*string]notation{&test.readable: readable, &test.informal: informal} {
			if got, err := json.Marshal(write(test.t, test.v)); err != nil || string(got) != *want {
				t.Errorf("%s: %s (%v), want %s", test.t.Format(test.v), got, err, *want)
			}
		}
	}
}

// panicking is a run whose second call panics where it should have been refused.
func panicking() Trace {
	speck := &ir.Speck{
		Name:    "Till",
		State:   []ir.Var{{Name: "cash", Type: ir.Nat}, {Name: "open", Type: ir.Bool}},
		Actions: []*ir.Action{{Name: "Take", Params: []ir.Var{{Name: "n", Type: ir.Nat}}, Result: ir.Nat}},
	}
	state := func(cash int64) ir.State { return ir.State{ir.IntValue(cash), ir.BoolValue(true)} }
	agreed := func(o verify.Outcome) verify.Observation { return verify.Observation{Expected: o, Actual: &o} }
	take := ir.Call{Action: "Take", Args: []ir.Value{ir.IntValue(2)}}
	return Trace{Speck: speck, Run: &verify.Trace{
		Initial: agreed(verify.Outcome{Status: verify.Succeeded, State: state(3)}),
		Steps: []verify.Step{
			{Call: take, Observation: agreed(verify.Outcome{Status: verify.Succeeded, Result: new(ir.IntValue(1)), State: state(1)})},
			{Call: take, Observation: verify.Observation{
				Expected: verify.Outcome{Status: verify.Refused, State: state(1)}, Actual: &verify.Outcome{Status: verify.Panicked},
			}},
		},
	}}
}

func TestATraceShowsWhatEachCallChanged(t *testing.T) {
	var doc Document
	doc.trace(panicking())
	want := `#  call     expected (spec)  actual (Rust)
─  ───────  ───────────────  ─────────────
0  init     cash = 3         the same
            open = true
1  Take(2)  ok, returns 1    the same
            cash = 1
2  Take(2)  refused          panic
`
	if diff := cmp.Diff(want, terminalText(t, &doc)); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyTheChangedPartsOfAValueAreShown(t *testing.T) {
	account := &ir.Type{Kind: ir.KindRecord, Name: "Account", Fields: []ir.Var{{Name: "cash", Type: ir.Nat}, {Name: "cards", Type: ir.SetOf(ir.Nat)}}}
	n := ir.IntValue
	holding := func(cards ...ir.Value) ir.Value { return ir.TupleValue(n(5), ir.SetValue(cards...)) }
	before := ir.EmptyMap().Put(n(1), holding()).Put(n(2), holding(n(7), n(8))).Put(n(3), holding())
	after := before.Put(n(2), holding(n(8), n(9))).Remove(n(3)).Put(n(4), holding())
	want := []string{"bank[2].cards lacks 7", "bank[2].cards has 9", "bank lacks 3", "bank[4] = { cash: 5, cards: {} }"}
	if diff := cmp.Diff(want, differingParts("bank", ir.MapOf(ir.Nat, account), after, []ir.Value{before, after})); diff != "" {
		t.Error(diff)
	}
}

func TestITFHoldsEveryVariableEvenAfterAPanic(t *testing.T) {
	var written, compact bytes.Buffer
	if err := errors.Join(panicking().WriteITF(&written, "a panic", ""), json.Compact(&compact, written.Bytes())); err != nil {
		t.Fatal(err)
	}
	if want := `"status":"panic"},"cash":{"#bigint":"1"},"open":true}]}`; !strings.HasSuffix(compact.String(), want) {
		t.Errorf("%s does not end in %s", &compact, want)
	}
}

func TestATraceMustFitItsSpeck(t *testing.T) {
	if trace := panicking(); !fits(trace.Run, trace.Speck) {
		t.Error("a sound trace was refused")
	}
	for name, damage := range map[string]func(*verify.Trace){
		"action": func(run *verify.Trace) { run.Steps[0].Call.Action = "Give" },
		"state":  func(run *verify.Trace) { run.Initial.Expected.State = ir.State{ir.IntValue(1)} },
		"result": func(run *verify.Trace) { run.Steps[0].Actual.Result = new(ir.StringValue("")) },
	} {
		trace := panicking()
		if damage(trace.Run); fits(trace.Run, trace.Speck) {
			t.Errorf("a trace with a wrong %s was accepted", name)
		}
	}
}

// The itf crate reads a state's "#meta" as an index and a map of strings.
func TestITFHasOnlyStringsBesideTheIndex(t *testing.T) {
	var written bytes.Buffer
	var trace struct {
		States []struct {
			Meta map[string]json.RawMessage `json:"#meta"`
		}
	}
	if err := errors.Join(panicking().WriteITF(&written, "a panic", ""), json.Unmarshal(written.Bytes(), &trace)); err != nil || len(trace.States) < 2 {
		t.Fatal(err, trace)
	}
	for _, state := range trace.States {
		for key, value := range state.Meta {
			if (value[0] == '"') == (key == "index") {
				t.Errorf("%s is %s", key, value)
			}
		}
	}
}
