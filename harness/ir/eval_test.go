package ir_test

import (
	"fmt"
	"maps"
	"math"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/irtest"
)

// machine gives a speck with a variable of each kind and the given further members.
func machine(t *testing.T, members string) *ir.Speck {
	t.Helper()
	specks, err := speckdl.Parse("", []byte(`speck M {
    state { n: Nat := 1; i: Int; r: Real; s: Set(Nat) := {1, 2, 3}; m: Map(Nat, Nat) := {1 -> 5, 2 -> 5}; l: List(Nat) }
`+members+"\n}"))
	if err == nil {
		err = irtest.Validate(specks[0])
	}
	if err != nil {
		t.Fatal(err)
	}
	return specks[0]
}

// summary gives an outcome's status, its result and the variables that changed.
func summary(speck *ir.Speck, before ir.State, outcome ir.Outcome) string {
	text := string(outcome.Status)
	if outcome.Undefined && outcome.Status != ir.Stuck {
		text = "undefined, else " + text
	}
	if result := speck.Actions[0].Result; outcome.Status == ir.Succeeded && result.Kind != ir.KindUnit {
		text += " " + result.Format(outcome.Result)
	}
	for i, value := range outcome.State {
		if variable := speck.State[i]; !value.Equal(before[i]) {
			text += fmt.Sprintf(" %s=%s", variable.Name, variable.Type.Format(value))
		}
	}
	return text
}

func TestStep(t *testing.T) {
	for _, test := range []struct{ name, body, want string }{
		{"later statements see earlier writes", "n := n + 1\nn := n * 3", "ok n=6"},
		{"a late guard undoes writes", "n := 5\nrequire n < 3", "refused"},
		{"division truncates", "i := -7 / 2\nreturn -7 % 2", "ok -1 i=-3"},
		{"an intermediate value out of range", "n := n - 2 + 4", "undefined, else ok n=3"},
		{"a stored value that is overwritten", "n := n - 2\nn := n + 3", "undefined, else ok n=2"},
		{"out of range and then refused", "n := n - 2\nrequire i > 0", "undefined, else refused"},
		{"a final state out of range", "n := n - 2", "stuck"},
		{"out of range inside a collection", "l := [n - 2]", "stuck"},
		{"a result out of range", "return n + 18446744073709551615", "stuck"},
		{"division by zero", "i := 1 / i", "stuck"},
		{"real division by zero", "r := 1.0 / r", "stuck"},
		{"a guard shields what follows", "require i != 0\ni := 1 / i", "refused"},
		{"or skips its right side", "return i == 0 or 1 / i > 0", "ok true"},
		{"a missing key", "n := m[3]", "stuck"},
		{"a missing index", "l[0] := 1", "stuck"},
		{"a logged payload", "emit E { x: m[3] }", "stuck"},
		{"a set has no first element", "return exists k in s: m[k] == 5", "stuck"},
		{"a list does", "return exists k in [1, 3]: m[k] == 5", "ok true"},
		{"values count once per key", "return sum(m.values) + size(m.values)", "ok 12"},
		{"a loop that any order suits", "for k in s { n := n + k }", "ok n=7"},
		{"a loop that shows the order", "for k in s { l := append(l, k) }", "unknown"},
		{"one order of six differs", "for k in s { l := append(l, k) }\nn := if l == [2, 3, 1]: 7 else 8\nl := []", "unknown"},
		{"only a spent local sees the order", "let last := n\nfor k in s { last := k }", "ok"},
		{"two loops need not agree", "let a := l\nlet b := l\nfor k in s { a := append(a, k) }\nfor k in s { b := append(b, k) }\nreturn a == b", "unknown"},
		{"a huge range is not built", "return 7 in [0..18446744073709551615] and (exists k in [0..18446744073709551615]: k == 3)", "ok true"},
		{"an endless loop", "for k from 0 to 18446744073709551615:\n    i := 0", "unknown"},
		{"an endless number", "n := 3\nfor k from 0 to 100:\n    n := n * n", "unknown"},
		{"pseudo-code", "n := guess(n)", "unknown"},
		{"pseudo-code that is not reached", "if n > 1 { n := guess(n) }", "ok"},
		{"a refused callee refuses its caller", "n := 4\nB(n)", "refused"},
		{"a callee's return ends only the callee", "B(2)\ni := 1", "ok n=2 i=1"},
	} {
		t.Run(test.name, func(t *testing.T) {
			speck := machine(t, "action A {\n"+test.body+"\n}\naction B(x: Nat) {\nrequire x < 3\nn := x\nreturn\n}")
			evaluator := ir.Evaluator{Speck: speck, Reals: ir.FloatReals}
			before := evaluator.Init().State
			if got := summary(speck, before, evaluator.Step(before, ir.Call{Action: "A"})); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			if !before.Equal(evaluator.Init().State) {
				t.Error("the step changed the state that it was given")
			}
		})
	}
}

func TestBothReadingsOfReal(t *testing.T) {
	speck := machine(t, "action A(x: Real) {\nreturn x + 0.1 + 0.2 == 0.3 or x != x\n}")
	for _, test := range []struct {
		reals ir.Reals
		x     ir.Value
		want  bool
	}{
		{ir.ExactReals, ir.Real.Zero(ir.ExactReals), true},
		{ir.FloatReals, ir.FloatValue(0), false},
		{ir.FloatReals, ir.FloatValue(math.NaN()), true},
	} {
		evaluator := ir.Evaluator{Speck: speck, Reals: test.reals}
		outcome := evaluator.Step(evaluator.Init().State, ir.Call{Action: "A", Args: []ir.Value{test.x}})
		if outcome.Result.Bool() != test.want {
			t.Errorf("with x = %s, got %v", ir.Real.Format(test.x), !test.want)
		}
	}
}

func TestProperties(t *testing.T) {
	for cond, want := range map[string]ir.Truth{
		"n - 5 < 0":                      ir.Holds, // integers are unbounded here
		"n * 18446744073709551615 > n":   ir.Holds,
		"n > 9":                          ir.Broken,
		"1 / i == 0 or true":             ir.Broken,
		"not (m[3] == 0)":                ir.Broken,
		"n' == n + 1":                    ir.Holds,
		"guess(n)":                       ir.Undecided,
		"forall k in m.keys: m[k] == 5 ": ir.Holds,
	} {
		speck := machine(t, "action A {\nn := n + 1\n}\ninvariant P {\n"+cond+"\n}")
		evaluator := ir.Evaluator{Speck: speck}
		before := evaluator.Init().State
		if got := evaluator.Across(speck.Properties[0].Cond, before, evaluator.Step(before, ir.Call{Action: "A"}).State, 0); got != want {
			t.Errorf("%s: got %d, want %d", cond, got, want)
		}
	}
}

func TestPostconditionsSeeTheFinalStateAndLocals(t *testing.T) {
	speck := machine(t, `action A(x: Nat) {
    postcondition: old(m[9]) == 0
    postcondition: n == old(n) + x
    x := x + 1
    n := n + x
    postcondition: n == 0
}`)
	evaluator := ir.Evaluator{Speck: speck}
	outcome := evaluator.Step(evaluator.Init().State, ir.Call{Action: "A", Args: []ir.Value{ir.IntValue(2)}})
	if got, want := outcome.Postconditions, map[string]ir.Truth{"A.postcondition1": ir.Broken, "A.postcondition3": ir.Broken}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
