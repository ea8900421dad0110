package speckdl_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/speckdl"
)

// mistakes follow "state { count: Nat; on: Bool }" on line 2.
var mistakes = []struct{ members, want string }{
	{"action A {\n require count +\n}", `4:17: expected an expression after "+"`},
	{"action A {\n require count +\n count := 1\n}", `4:17: expected an expression after "+"`},
	{"action A {\n require on and\n require on\n}", `4:16: expected an expression after "and"`},
	{"action A {\n count :=\n on := true\n}", `4:10: expected an expression after ":="`},
	{"action A {\n require\n}", `4:9: expected an expression after "require"`},
	{"init { count = 1 }", `3:14: expected ":=" to assign, found "="`},
	{"action A { require count = 1 }", `3:26: expected "==" to compare`},
	{"invariant P { count = 1 }", `3:21: expected "==" to compare`},
	{"action A { count == 1 }", `3:12: expected a statement, found a formula`},
	{"action A { count += 1 }", `3:19: expected an expression, found "="`},
	{"action A { require: on }", `3:19: expected an expression, found ":"`},
	{"action A { requre on }", `3:12: expected a statement such as "require"`},
	{"action A { cuont := 1 }", `3:12: expected a variable such as count`},
	{"action A { require 5 }", `3:20: expected a Bool condition, found a value of type Nat`},
	{"action A { count := on }", `3:21: expected a value of type Nat, found one of type Bool`},
	{"init { count := -1 }", `3:17: expected a number that fits the type Nat`},
	{"action A { count := 18446744073709551616 }", `3:21: expected a number that fits in 64 bits`},
	{"action A { count := 0x10 }", `3:21: expected a number such as 42`},
	{"action A {\n require (count > 0\n count := 1\n}", `4:10: expected ")" to close this "("`},
	{"action A { require on) }", `3:22: expected an operator or the end of the line, found ")"`},
	{"action A {\n count := 1\naction B {}", `3:10: expected "}" to close this "{"`},
	{"action A {\n if on:\n count := 1\n}", `4:8: expected an indented statement`},
	{"action A(n) {}", `3:11: expected ":" and a type, found ")"`},
	{"action A { emit E { a: \"x } }", `3:24: expected a closing quote`},
	{"invariant P {}", `3:14: expected an expression, found "}"`},
	{"invariant P { count ≥ 0 }", `3:21: expected code, found '≥'`},
	{"invariant P {\n forall x in {1}\n  x > 0\n}", `4:17: expected ":"`},
	{"invarient P { on }", `3:1: expected a member`},
	{`version: "1"; action Reset { count := 0 }`, `3:8: expected the end of the line after metadata`},
	{"action A {}\nnext: A | B", `4:11: expected the name of an action, found "B"`},
	{"invariant P: on\n  version < 3", `4:3: expected a member`},
	{"invariant P: on\n  status[1] == 0", `4:3: expected a member`},
	{"action A { cost 1, count := 1 }", `3:18: expected an operator or the end of the line`},
	{"action A(n: Nat) {}\nnext: A(1)", `4:9: expected ")", since a step`},
	{"invariant P { forall count, j in [0..count]: j <= count }", `3:34: expected another name for the variable count`},
	{"/* never closed", `3:1: expected "*/"`},
	{"state { count: Int }", `3:9: expected a new name, but the variable count is declared already`},
	{"state { isOn: Bool; is_on: Bool }", `3:21: expected another name for the variable is_on: it and isOn would both be is_on in Rust`},
	{"action GoOn {}\naction goOn {}", `4:8: expected another name for the action goOn`},
	{"state { m: Map(Nat) }", `3:12: expected List(T), Set(T), Option(T) or Map(K, V)`},
	{"type A = B\ntype B = A", `4:10: expected a type, but A is defined as itself`},
	{"agent {\n stages count { A = 0 }\n phase { await A { on x -> A } }\n}", `5:10: expected "await" outside this block`},
	{"agent {\n stages count { A = 0 }\n await A { late { on x -> A } }\n}", `5:19: expected "on" outside this block`},
	{"version: 1 action Drop { count := 0 }", `3:8: expected the end of the line after metadata`},
	{"agent {\n stages count { A = 0 }\n await A { on x -> B }\n}", `5:20: expected a stage`},
	{"import \"other.speckdl\"", `3:1: cannot import`},
	{"// a\rb", `3:5: expected a line to end in LF or CRLF`},
	{"// caf\xe9", `3:7: expected UTF-8 text`},
}

func mistakeIn(t *testing.T, source []byte) *speckdl.Error {
	t.Helper()
	_, err := speckdl.Parse("s.speckdl", source)
	var mistake *speckdl.Error
	if !errors.As(err, &mistake) {
		t.Fatalf("got %v, want an *Error", err)
	}
	return mistake
}

func TestMistakes(t *testing.T) {
	for _, m := range mistakes {
		t.Run(m.members, func(t *testing.T) {
			got := mistakeIn(t, wrap("state { count: Nat; on: Bool }\n"+m.members)).Error()
			if !strings.HasPrefix(got, "s.speckdl:"+m.want) {
				t.Errorf("got %s\nwant %s", got, m.want)
			}
		})
	}
}

func TestErrorShowsTheLine(t *testing.T) {
	got := mistakeIn(t, wrap("\tconstraint \"é\": 1 < * 2")).Error()
	const want = "s.speckdl:2:22: expected an expression, found \"*\"\n" +
		"     constraint \"é\": 1 < * 2\n" +
		"                         ^"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// lines formats a line for each number below count, with that number and the next.
func lines(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	const many = 50_000
	repeat := func(text string) string { return strings.Repeat(text, many) }
	for name, c := range map[string]struct{ members, want string }{
		"size":                {strings.Repeat(" ", speckdl.MaxSourceBytes), "bytes of SpeckDL"},
		"binary data":         {"\x00\x01", "UTF-8"},
		"digits":              {"constraint: 0 < " + repeat("9"), "digits"},
		"parentheses":         {"constraint: " + repeat("("), "nesting"},
		"braces":              {"constraint: 1 in " + repeat("{"), "nesting"},
		"negations":           {"constraint: " + repeat("not "), "nesting"},
		"implications":        {"constraint: " + repeat("true -> "), "nesting"},
		"quantifiers":         {"constraint: " + repeat("forall a in b: "), "nesting"},
		"lets":                {"invariant P {\n" + repeat("let a := 1\n"), "nesting"},
		"blocks":              {"action A {\n" + repeat("if true {\n"), "nesting"},
		"types":               {"type T = " + repeat("List("), "nesting"},
		"sums":                {"constraint: 0 < 1" + repeat(" + 1"), "levels"},
		"fields":              {"constraint: a" + repeat(".b"), "levels"},
		"arms":                {"action A {\n" + repeat("if true {} else "), "levels"},
		"arms within arms":    {"action A {\n" + strings.Repeat(strings.Repeat("if true {} else ", 600)+"{", 2) + "}}}", "levels"},
		"aliases":             {lines(many, "type T%d = T%d"), "nest"},
		"doubling types":      {lines(60, "type T%d = { a: T%[2]d, b: T%[2]d }"), "parts"},
		"doubling locals":     {"action A {\nlet v0 := 1\n" + lines(60, "let v%[2]d := { a: v%[1]d, b: v%[1]d }") + "}", "parts"},
		"doubling domains":    {"invariant P {\nlet v0 := 1\n" + lines(60, "forall v%[2]d in [{v%[1]d -> v%[1]d}]:") + "true }", "parts"},
		"doubling calls":      {lines(60, "action A%d { a%[2]d(); a%[2]d() }"), "calls"},
		"a chain of calls":    {lines(many, "action A%d { a%d() }"), "calls"},
		"doubling properties": {lines(60, "invariant P%d { P%[2]d and P%[2]d }") + "invariant P60 { true }", "expressions"},
	} {
		t.Run(name, func(t *testing.T) {
			mistake := mistakeIn(t, wrap(c.members))
			if !strings.Contains(mistake.Message, c.want) || len(mistake.Error()) > 1000 {
				t.Errorf("got %v, want a short message about %s", mistake, c.want)
			}
		})
	}
	if got := mistakeIn(t, nil).Error(); got != `s.speckdl:1:1: expected "speck Name {", found the end of the file` {
		t.Errorf("an empty file gives %s", got)
	}
}

func TestTheManualsExample(t *testing.T) {
	manual, err := os.ReadFile("../../docs/speckdl.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(string(manual), "```\n")
	example, message := blocks[1], blocks[3]
	if specks, err := speckdl.Parse("lockers.speckdl", []byte(example)); err != nil || len(specks[0].Warnings) > 0 {
		t.Fatalf("the example is not clean: %v", err)
	}
	_, err = speckdl.Parse("lockers.speckdl", []byte(strings.Replace(example, "].days <= 7", "].days <=", 1)))
	if got := fmt.Sprintln(err); got != message {
		t.Errorf("the manual shows\n%sbut the error is\n%s", message, got)
	}
}
