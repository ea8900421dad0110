package ir_test

import (
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/irtest"
)

func TestValidateNamesTheFault(t *testing.T) {
	n := &ir.Expr{Op: ir.OpState, Type: ir.Nat, Name: "n"}
	i := &ir.Expr{Op: ir.OpState, Type: ir.Int, Name: "i"}
	local := &ir.Expr{Op: ir.OpLocal, Type: ir.Nat, Name: "x"}
	yes := &ir.Expr{Op: ir.OpConst, Type: ir.Bool, Value: ir.BoolValue(true)}
	for _, test := range []struct {
		want string
		body []ir.Stmt
	}{
		{"stands where a Bool belongs", []ir.Stmt{&ir.Require{Cond: n}}},
		{"stands where a Nat belongs", []ir.Stmt{&ir.Assign{Target: n, Value: i}}},
		{"cannot be assigned", []ir.Stmt{&ir.Assign{Target: yes, Value: yes}}},
		{"does not give a Nat", []ir.Stmt{&ir.Return{Value: &ir.Expr{Op: ir.OpAdd, Type: ir.Nat, Args: []*ir.Expr{n, i}}}}},
		{"does not give a Nat", []ir.Stmt{&ir.Return{Value: &ir.Expr{Op: ir.OpAdd, Type: ir.Nat, Args: []*ir.Expr{n}}}}},
		{`("x")`, []ir.Stmt{&ir.If{Cond: yes, Then: []ir.Stmt{&ir.Let{Name: "x", Value: n}}}, &ir.Return{Value: local}}},
		{"a path returns nothing", []ir.Stmt{&ir.If{Cond: yes, Then: []ir.Stmt{&ir.Return{Value: n}}}}},
		{"invokes itself", []ir.Stmt{&ir.Invoke{Action: "A"}}},
		{"no action B", []ir.Stmt{&ir.Invoke{Action: "B"}}},
		{"missing", []ir.Stmt{&ir.Require{}}},
	} {
		speck := machine(t, "action A {\nreturn n\n}")
		speck.Actions[0].Body = test.body
		if err := irtest.Validate(speck); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestCallsAreValidatedAndFormatted(t *testing.T) {
	speck := machine(t, "action A(x: Nat, who: String) {\n}")
	good := ir.Call{Action: "A", Args: []ir.Value{ir.IntValue(2), ir.StringValue("a")}, Now: 5}
	if got := speck.FormatCall(good); got != `A(2, "a") at time 5` || speck.ValidateCall(good) != nil {
		t.Errorf("got %s, %v", got, speck.ValidateCall(good))
	}
	for _, bad := range []ir.Call{{Action: "B"}, {Action: "A"}, {Action: "A", Args: []ir.Value{ir.IntValue(-1), ir.StringValue("")}}} {
		if speck.ValidateCall(bad) == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}
