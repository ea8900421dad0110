package verify_test

import (
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/verify"
)

// Each case mends a wrong file and leaves the text of the method that went wrong as it is.
func TestAMethodThatWasWrongCanBeMendedFromElsewhere(t *testing.T) {
	speck := parseSpeck(t, []byte(`speck Lamp { state { on: Bool } init { on := false } action Light { on := true } action Dim { on := false } }`))
	machine := func(fields, start, lit, members string) string {
		return "pub struct LampMachine { on: bool" + fields + " } impl LampMachine { pub fn new() -> Self { Self { on: false" + start + " } } " +
			"pub fn dim(&mut self) { self.on = false; } pub fn light(&mut self) { self.on = " + lit + "; } " + members + " }"
	}
	for name, source := range map[string]string{
		"helper":             machine("", "", "self.lit()", "fn lit(&self) -> bool { 1 > 2 }"),
		"function":           machine("", "", "lit()", "") + " fn lit() -> bool { 1 > 2 }",
		"through a function": machine("", "", "lit()", "fn inner() -> bool { 1 > 2 }") + " fn lit() -> bool { LampMachine::inner() }",
		"setting":            machine(", lit: bool", ", lit: 1 > 2", "self.lit", ""),
		"view":               machine("", "", "true", "pub fn view_on(&self) -> bool { self.on && 1 > 2 }"),
	} {
		v := newVerifier(t, speck, verify.Options{Searching: true})
		wrong, _ := v.Distance(t.Context(), parseRust(t, source), 0)
		mended, err := v.Distance(t.Context(), parseRust(t, strings.Replace(source, "1 > 2", "1 < 2", 1)), 0)
		if wrong != 1 || mended != 0 || err != nil {
			t.Errorf("%s: the distances are %d and, once mended, %d (%v)", name, wrong, mended, err)
		}
	}
}

func TestAFileThatKeepsAWrongMethodIsNotLiftedAgain(t *testing.T) {
	speck := parseSpeck(t, []byte(`speck Dial { state { n: Nat } init { n := 0 } action Two { n := 2 } action Six { n := 6 } }`))
	const wrong = "pub struct DialMachine { n: u64 } impl DialMachine { pub fn new() -> Self { Self { n: 0 } } pub fn two(&mut self) { self.n = 3; } pub fn six(&mut self) { self.n = 7; } }"
	v := newVerifier(t, speck, verify.Options{Searching: true})
	_, _ = v.Distance(t.Context(), parseRust(t, wrong), 0)
	terms := v.Terms()
	for _, digit := range []string{"3", "7"} {
		if distance, err := v.Distance(t.Context(), parseRust(t, strings.Replace(wrong, digit, "555", 1)), 0); distance == 0 || err != nil || v.Terms() != terms {
			t.Errorf("without the %s: distance %d (%v), and %d new terms", digit, distance, err, v.Terms()-terms)
		}
	}
}
