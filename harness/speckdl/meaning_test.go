package speckdl_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// world gives formulas something to speak of.
const world = `
interface Hue { Red, Green }
interface Grip { None, Green, Tight }
type Point = { x: Int, y: Int }
state { n: Nat; i: Int; r: Real; yes: Bool; no: Bool; text: String; hue: Hue; grip: Grip
  set: Set(Nat); map: Map<String, Nat>; list: [Int]; some: Nat | null; absent: Option(Nat); p: Point }
init { n := 5, i := -7, r := 1 / 2, yes := true, text := "héllo", hue := Green, grip := Green, some := 3, absent := None
  set := {1, 2}, map := {"a" -> 4, "b" -> 4}, list := [3, -1], p := { y: 2, x: 1 } }
`

func truthOf(t *testing.T, formula string) ir.Truth {
	t.Helper()
	speck := parse(t, world+"invariant P {\n"+formula+"\n}")
	evaluator := ir.Evaluator{Speck: speck}
	return evaluator.InState(speck.Properties[0].Cond, evaluator.Init().State, 0)
}

var formulas = map[ir.Truth][]string{
	ir.Holds: {
		"n - 1 - 1 == 3", "n-1 == 4", "20 / 2 / 5 == 2", "1 + 2 * 3 == 7", "i / 2 == -3 and i mod 2 == -1", "-n == -5", "- -n == 5",
		"yes or no and no", "yes || no && no", "no implies no", "no -> no => no", "implies(no, no)", "not no == yes", "!(n < 5)",
		"yes == n > 4", "i < n", "r == 0.5 and r * n == 2.5", "n < 18446744073709551616", "min(n, i) == i and max(n, 9) == 9",
		"n in {4, 5}", "i in [-7, 0]", "n notIn set", "n not in set", "n in [1..5]", `"a" in map and map.has("b")`, "set subsetOf {1, 2, 3}",
		"set union {7} == {7, 2, 1}", `set \ {1} == {2} and set \\ {1, 2} == {}`, `size(map \ {"a"}) == 1`, "contains(list, -1)",
		`map.keys() == {"a", "b"}`, "map.values == {4}", "sum(map.values()) == 8 and count(map.values) == 2", "sum(list) == 2",
		`map["a"] != null and map["z"] == null`, "mapKeys(set, 0) == {1: 0, 2: 0}", "map != Map.empty and set != emptySet()",
		"list.indices == [0, 1] and list.length == 2", "9 :: list == [9, 3, -1]", "append(list, 0) == concat(list, [0])",
		"append(list, list) == [3, -1, 3, -1]", "take(list, 1) == [3]", "list union {3, 8} == [3, -1, 8]",
		`len(text) == 5 and contains(text, "ll")`, `text + n == "héllo5"`, `"a" < "b"`, `String(i) == "-7" and hue.toString() == "green"`,
		`length("\"\\\n") == 3`, "some == 3 and some == Some(3) and some > 2", "absent == nil and absent.or(9) == 9", "absent != 0",
		"absent notIn [1..2] and absent notIn {1 -> 2} and some in [1..3]", `old(map["z"]) == null and old(map["a"]) != null`,
		"absent notIn set and not (some in set) and some in [3]", "let all := map.values\n4 in all and forall a in all: a == 4",
		"hue == Green and grip == Green and grip != None and hue != Hue.Red", "grip in {Green, Tight}", "forall h in Hue: h in {Red, Green}",
		"p == Point { x: 1, y: 2 }", "{ ...p, x: 0 } == { x: 0, y: 2 }", "p in {{ x: 1, y: 2 }}", "this.n == 5",
		"(if yes: n else i) == 5", "if no: false else: true", "if no then false else true", "if no { false } else { true }", "if no: false",
		"exists k in map: map[k] == 4", "forall a, b in set: a + b <= 4", "forall a in set, b in list: a != b", "yes implies forall a in set: a > 0",
		"forall a in set:\n  let b := a * 2\n  b > a\n  b <= 4", "let n := n + 1\nlet n := n + 1\nn == 7",
		"no\n  or yes", "no or\nyes", "n\n  - 1 == 4", "n == 5\n-n < 0", "n\n>= 5", "n /* five */ == 5 // indeed",
		"forall a in set:\n  a > 1\nor yes", "no implies\n  no", "always(yes) and always(n > 0)",
	},
	ir.Broken: {
		"yes implies no", "(yes or no) and no", "yes\nno", "yes; no", "no\nimplies(no, no)", "yes\n(no)",
		"forall a in {}:\n  yes\nno", "forall a in set:\n  a > 0\n\n  a > 1", "exists a in set:\n  a == 1\n  a == 2",
		"list[2] == 0", "absent > 0", "n / 0 == 0",
	},
	ir.Undecided: {
		"ghost > 0", "absent != r", "(if yes: absent else r) == null", "hash(...) == n", `"all is well"`, "n is small, as a rule", "hash(text) == 1", "n < 30s", "text has prior use", "no and yes unless it rains", "not n in set", "n == text",
		"size({ a in set | a > 1 }) == 1", "n in [a for a in list]", "yes ? no : yes", "map.values == [4]", "let all := map.values\nsize(all) == 1", "p.z == 1",
		"forall a in ghosts: a.b", "always(eventually(yes))", "now() > 0", "exists a: a > n", "count(list, a => a > 0) == 1",
	},
}

func TestFormulas(t *testing.T) {
	for want, list := range formulas {
		for _, formula := range list {
			t.Run(formula, func(t *testing.T) {
				if got := truthOf(t, formula); got != want {
					t.Errorf("truth is %d, want %d", got, want)
				}
			})
		}
	}
}

// programs each have an action A, which is called once.
var programs = []struct{ name, members, want, warning string }{
	{"an action without parentheses", "state { x: Nat }\naction A {\n x := 1\n}", "x=1", ""},
	{"init with ==", "state { x: Nat; y: Nat }\ninit { x == 1 and y == x + 1 }\naction A {}", "x=1 y=2", ""},
	{"an Int that starts at -1", "state { x: Int }\ninit { x == -1 }\naction A { x := x - 1 }", "x=-2", ""},
	{"defaults come before init", "state { x: Nat := 2, y: Nat }\ninit: { y := x * 2 }\naction A() {}", "x=2 y=4", ""},
	{"init with let and forall", "state { m: Map(Nat, Nat) }\ninit {\n let s := {1, 2}\n forall k in s: m[k] == k\n}\naction A {}", "m={1 -> 1, 2 -> 2}", ""},
	{"a later statement sees an earlier write", "state { x: Nat; y: Nat }\naction A {\n x := 4\n y := x + 1\n require y == 5\n}", "x=4 y=5", ""},
	{"a computed key", "state { k: Nat; m: Map(Nat, Nat) }\naction A { m[k + 1] := 7 }", "k=0 m={1 -> 7}", ""},
	{"if in braces", "state { x: Nat }\naction A {\n if x > 0 { x := 1 } else if x == 0 { x := 2 }\n else { x := 3 }\n}", "x=2", ""},
	{"else goes by indentation", "state { x: Nat }\naction A {\n if x > 0:\n  if x > 5:\n   x := 1\n\n else:\n  x := 2\n x := x * 10\n}", "x=20", ""},
	{"a body goes on under its first line", "state { x: Nat; y: Nat }\naction A {\n if x > 0: x := 1\n   y := 1\n x := 2\n}", "x=2 y=0", ""},
	{"a variant before a brace", "interface H { Red, Blue }\nstate { h: H }\naction A { if h == Red { h := Blue } }", "h=Blue", ""},
	{"loops", "state { x: Nat }\naction A {\n for i from 1 to 3:\n  x := x + i\n for j in [10, 20] { x := x + j }\n forall k in {100}: x := x + k\n}", "x=136", ""},
	{"keywords as names", "state { cost: Nat; next: Nat; type: Nat }\naction A {\n cost 3\n priority High\n cost := 1\n next := 2\n type := 3\n}", "cost=1 next=2 type=3", ""},
	{"else after a cost", "state { x: Nat }\naction A { if x > 0: cost 1 else: x := 2 }", "x=2", ""},
	{"null deletes a key", "state { m: Map(Nat, Nat) }\ninit { m := {1: 1, 2: 2, 3: 3} }\naction A {\n m[1] := null\n m.remove(2)\n}", "m={3 -> 3}", ""},
	{"null is a value where values are optional", "state { m: Map(Nat, Nat | null) }\naction A { m[1] := null }", "m={1 -> null}", ""},
	{"a local is a copy", "state { x: Nat }\naction A {\n let r := { a: { b: x } }\n let c := r\n c.a.b := 2\n x := r.a.b * 10 + c.a.b\n}", "x=2", ""},
	{"so is a loop's variable", "state { l: List({ d: Nat }) }\ninit { l := [{ d: 1 }] }\naction A { for r in l { r.d := 2 } }", "l=[{ d: 1 }]", "r is a copy"},
	{"a call of a sibling", "state { x: Nat }\naction A { addSome(2) }\naction AddSome(n: Nat) { x := x + n }", "x=2", ""},
	{"a literal takes the type of its context", "state { x: Int }\naction A { x := 2 - 5 }", "x=-3", ""},
	{"a local that is subtracted from is an Int", "state { n: Nat; x: Int }\ninit { n := 3 }\naction A {\n let d := 1\n d := d - n\n x := d\n}", "n=3 x=-2", ""},
	{"a local takes its type from later use", "state { l: List(Nat) }\naction A {\n let out := []\n let best := null\n best := 4\n out := append(out, best.or(0))\n l := [size(out)]\n}", "l=[1]", ""},
	{"use as a Real does not make a local one", "state { r: Real; x: Nat }\naction A {\n let v := 7\n r := v\n x := v / 2\n}", "r=7.0 x=3", ""},
	{"a quantifier reaches over the next line", "state { x: Nat }\naction A {\n require forall v in {}: true\n and false\n}", "x=0", "within the forall on line 4"},
	{"so does an if", "state { x: Nat }\naction A {\n require if x == 0: true else: true\n and false\n}", "x=0", "within the else on line 4"},
	{"a block ends its locals", "state { x: Nat }\naction A {\n let v := 1\n if x == 0 { let v := 2 }\n x := v\n}", "x=1", ""},
	{"a number as a String", "state { s: Set(String) }\naction A { s := s union {12} }", `s={"12"}`, "decimal digits"},
	{"a shadowing local", "state { x: Nat }\naction A {\n let x := 7\n this.x := x\n}", "x=7", ""},
	{"prose", "state { x: Nat }\naction A {\n tell the user about x\n}", "unknown", `4:2: pseudo-code: the phrase "tell the user about x"`},
	{"a foreign loop", "state { x: Nat }\naction A {\n while x < 3:\n  x := x + 1\n}", "unknown", "while x < 3"},
	{"pseudo-code that is not reached", "state { x: Nat }\naction A {\n if x > 0 { x := guess() }\n}", "x=0", "undeclared function guess"},
	{"prose ends with its line", "state { x: Nat }\naction A {\n if x > 0:\n  have the user log in\n x := 1\n}", "x=1", "log in"},
	{"pseudo-code is no type error", "state { x: Nat }\naction A { x := x or 0 }", "unknown", "Bool"},
	{"a key that is read out of its scope", "state { k: Nat, m: Map(Nat, Nat) }\naction A {\n if k > 0 { return m }\n if k == 0 { let k := 5; return {k: 1} }\n return m\n}", "unknown", "written as a field"},
	{"recursion", "state { x: Nat }\naction A { a() }", "unknown", "recursive call"},
	{"a call for its value", "state { x: Nat }\naction A { emit E { v: b() } }\naction B { x := 1 }", "unknown", "may change the state"},
	{"a call on another receiver", "state { x: Nat }\naction A { emit E { v: self.b() } }\naction B { x := 1 }", "unknown", "may change the state"},
	{"a call without parentheses", "state { x: Nat }\naction A { emit E { v: this.b } }\naction B { x := 1 }", "unknown", "may change the state"},
	{"a call that is sliced", "state { x: Nat }\naction A { emit E { v: b()[0..1] } }\naction B { x := 1 }", "unknown", "may change the state"},
	{"a call in prose", "state { x: Nat }\naction A { emit E { v: the value of b () } }\naction B { x := 1 }", "unknown", "may change the state"},
	{"a formula in init", "state { x: Nat }\ninit { x > 3 }\naction A {}", "unknown", "formula"},
	{"metadata", "derives from docs/*.md\nsatisfies a#1 'é\nstatus: {\n a: B\n}\nbom { x { \"}\" } @ }\nstate as M { x: Nat }\naction A { x := 1 }", "x=1", ""},
	{"a result type without a result", "state { x: Nat }\naction A: Bool { x := 1 }", "x=1", "no result is compared"},
}

func TestPrograms(t *testing.T) {
	for _, program := range programs {
		t.Run(program.name, func(t *testing.T) {
			speck := parse(t, program.members)
			if got := stateAfter(speck, "A"); got != program.want {
				t.Errorf("got %s, want %s", got, program.want)
			}
			if got := warnings(speck); !strings.Contains(got, program.warning) || program.warning == "" && got != "" {
				t.Errorf("warnings are %q, want %q", got, program.warning)
			}
		})
	}
}

func TestSteps(t *testing.T) {
	const actions = "state { stage: Nat }\naction A {}\naction B {}\naction C {}\n"
	const agent = "agent {\n tool x -> A @ 'odd\n stages stage { Wait = 0, Done = 2 }\n await Wait {\n  signal sign-off\n" +
		"  require outcome in { ok! }\n  bind call on ok\n  on ok -> Done\n  timeout 3h -> ok\n }\n}\n"
	for members, want := range map[string]string{
		"":                         "A B C",
		"next: {\n // all\n}":      "A B C",
		"next:\n A\n | C":          "A C",
		"next: A |\n B\nreview: x": "A B",
		agent + "next: B":          "B __signal_sign-off_ok",
	} {
		var steps []string
		for _, step := range parse(t, actions+members).Steps() {
			steps = append(steps, step.Name)
		}
		if got := strings.Join(steps, " "); got != want {
			t.Errorf("%q has the steps %s, want %s", members, got, want)
		}
	}
	speck := parse(t, actions+agent)
	const signal = "__signal_sign-off_ok"
	if once, twice := stateAfter(speck, signal), stateAfter(speck, signal, signal); once != "stage=2" || twice != "refused" {
		t.Errorf("the signal gives %s and then %s", once, twice)
	}
}

func TestEveryObligationHasARow(t *testing.T) {
	speck := parse(t, `state { x: Nat }
invariant Small { x < 9 }
invariant Small { x < 8 }
invariant Grows { x' >= x }
constraint: x != 3
constraint Named: mystery(x)
constraint "in words" { x != 4 }
verify Always(Small) { depth 3 }
verify: always(Named)
verify Eventually(Small)
verify always(Ghost)
verify: always(Small and x != 5)
verify "later" depth 2 { eventually(x > 0) }
action A {
  postcondition: x == old(x) + 1
  x := x + 1
  postcondition: result == x
  return x
}`)
	var rows []string
	for _, property := range slices.Concat(speck.Properties, speck.Actions[0].Postconditions) {
		rows = append(rows, fmt.Sprint(property.Name, ": ", property.Kind))
	}
	want := []string{
		"Small: invariant", "Small_2: invariant", "Grows: step", "constraint1: constraint", "Named: constraint",
		"in words: constraint", "Eventually(Small): eventually", "Always(Ghost): invariant", "verify2: invariant",
		"later: eventually", "A.postcondition1: postcondition", "A.postcondition2: postcondition",
	}
	if !slices.Equal(rows, want) {
		t.Errorf("rows are\n%q, want\n%q", rows, want)
	}
	evaluator := ir.Evaluator{Speck: speck}
	before := evaluator.Init().State
	step := evaluator.Step(before, ir.Call{Action: "A"})
	if step.Status != ir.Succeeded || len(step.Postconditions) > 0 {
		t.Errorf("postconditions are %v", step.Postconditions)
	}
	grows := speck.Properties[2].Cond
	if evaluator.Across(grows, before, step.State, 0) != ir.Holds || evaluator.Across(grows, step.State, before, 0) != ir.Broken {
		t.Error("a prime does not read the state after the step")
	}
}

func TestResults(t *testing.T) {
	for body, want := range map[string]string{
		"n := 1":                           "Unit",
		"return":                           "Unit",
		"return\n  n":                      "Nat",
		"return 1":                         "Int",
		"if n > 0 { return 0 }\nreturn n":  "Nat",
		"if n > 0 { return -1 }\nreturn n": "Int",
		"if n > 0 { return n }":            "Option(Nat)",
		"if n > 0: return null\nreturn n":  "Option(Nat)",
		"return { ok: true, left: n }":     "AResultRecord",
		"return m.values()":                "Set(Bool)",
	} {
		speck := parse(t, "state { n: Nat; m: Map(Nat, Bool) }\naction A {\n"+body+"\n}")
		if got := speck.Actions[0].Result.String(); got != want {
			t.Errorf("%q returns %s, want %s", body, got, want)
		}
	}
}

func TestTypes(t *testing.T) {
	for _, c := range []struct{ members, want string }{
		{"type Id = Long\ntype T = { a: Id, b: Date }", "a Int, b Nat"},
		{"type Mode = Off | On\ninterface T { mode: Mode | null\n tags: [Str] }", "mode Option(Mode), tags List(String)"},
		{"type T = { name: String, children: List(T) }", "name String, children List(TRef)"},
		{"type T\ntype T = { a: Nat }", "a Nat"},
		{"type T\nstate { x: T }\ninvariant P { x == x }", ""},
		{"state { s: Set(T) }\naction A(who: String) { s := s union {{ kind: 1, who: who }, { kind: 2 }} }", "kind Int, who Option(String)"},
		{"state { m: Map(Nat, T) }\naction A(n: Nat) {\n let v := { at: 0, by: null }\n m[n] := v\n m[n].at := n\n m[n].by := \"me\"\n}", "at Nat, by Option(String)"},
		{"state { s: Set(Nat) }\naction A(t: T) { require t.id in s and t.sum > 0 and t.flags.urgent }", "id Nat, sum Int, flags FlagsRecord"},
		{"state { m: Map(Map(Nat, Nat), Bool) }\naction A(n: Nat) { m[{ from: n, to: n }] := true }", "from Nat, to Nat"},
	} {
		types := parse(t, c.members).Types
		var fields []string
		for _, f := range types[len(types)-1].Fields {
			fields = append(fields, f.Name+" "+f.Type.String())
		}
		if got := strings.Join(fields, ", "); got != c.want {
			t.Errorf("%s\nhas the fields %q, want %q", c.members, got, c.want)
		}
	}
}

func TestDeclarativeSpeck(t *testing.T) {
	speck := parse(t, "input: { low: Real,\n high: Real }\noutput: { ok: Bool }\nconstraint: ok == low < high\nverify: always(ok)")
	if len(speck.Free) != 3 || speck.Properties[0].Kind != ir.Constraint || speck.Properties[1].Kind != ir.Invariant {
		t.Errorf("got the variables %v and the properties %v", speck.Free, speck.Properties)
	}
}
