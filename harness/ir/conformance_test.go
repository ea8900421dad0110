package ir_test

import (
	"slices"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
)

func TestBreach(t *testing.T) {
	before, after, other := ir.State{ir.IntValue(0)}, ir.State{ir.IntValue(1)}, ir.State{ir.IntValue(2)}
	right, wrong := ir.IntValue(7), ir.IntValue(8)
	actuals := []ir.Observed{
		{Panicked: true},
		{State: before},
		{State: other},
		{Ok: true, Result: right, State: after},
		{Ok: true, Result: wrong, State: after},
		{Ok: true, Result: wrong, State: before},
	}
	for _, test := range []struct {
		expected ir.Outcome
		want     []ir.Breach
	}{
		{ir.Outcome{Status: ir.Succeeded, Result: right, State: after}, []ir.Breach{"panic", "guard", "guard", "", "result", "effect"}},
		{ir.Outcome{Status: ir.Refused, State: before}, []ir.Breach{"panic", "", "effect", "guard", "guard", "guard"}},
		{ir.Outcome{Status: ir.Succeeded, Undefined: true, Result: right, State: after}, []ir.Breach{"", "", "effect", "", "undefined", "undefined"}},
		{ir.Outcome{Status: ir.Refused, Undefined: true, State: before}, []ir.Breach{"", "", "effect", "undefined", "undefined", "undefined"}},
		{ir.Outcome{Status: ir.Stuck, Undefined: true}, []ir.Breach{"", "", "effect", "undefined", "undefined", "undefined"}},
		{ir.Outcome{Status: ir.Unknown}, make([]ir.Breach, len(actuals))},
	} {
		var got []ir.Breach
		for _, actual := range actuals {
			got = append(got, test.expected.Breach(before, actual))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s, undefined %v: got %q, want %q", test.expected.Status, test.expected.Undefined, got, test.want)
		}
	}
	initial := ir.Outcome{Status: ir.Succeeded, State: before}
	got := []ir.Breach{initial.InitBreach(actuals[0]), initial.InitBreach(actuals[1]), initial.InitBreach(actuals[2])}
	if want := []ir.Breach{"init", "", "init"}; !slices.Equal(got, want) {
		t.Errorf("the constructor: got %q, want %q", got, want)
	}
}
