package explicit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/kernel/explicit"
	"github.com/lagrangia/lagrangia/internal/kernel/rule"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// subject is a speck whose actions take at most one number.
type subject struct {
	b     *term.Builder
	flat  *system.Flat
	every []int
	goals []system.Goal // beside its properties
}

func newSubject(t *testing.T, source string) subject {
	t.Helper()
	specks, err := speckdl.Parse("spec", []byte(source))
	if err != nil {
		t.Fatal(err, source)
	}
	s := subject{b: term.NewBuilder()}
	spec, err := rule.New(s.b, specks[0], ir.ExactReals)
	if err != nil {
		t.Fatal(err)
	}
	s.flat = system.Flatten(s.b, spec.System)
	for i := range s.flat.Vars {
		s.every = append(s.every, i)
	}
	for _, property := range specks[0].Properties {
		s.goals = append(s.goals, s.flat.Restate(spec.Goals(property)[0]))
	}
	return s
}

// inputs gives each step that takes a number those below a limit.
func (s subject) inputs(limit int64) [][][]ir.Value {
	all := make([][][]ir.Value, len(s.flat.Steps))
	for i, step := range s.flat.Steps {
		for n := range limit {
			all[i] = append(all[i], []ir.Value{ir.IntValue(n)}[:len(step.Inputs)])
		}
	}
	return all
}

func (s subject) depthOf(t *testing.T, states *explicit.States, goal system.Goal) int {
	if n := states.First(t.Context(), goal.Bad, nil, [][]ir.Value{nil}); n < states.Len() {
		return states.Depth(n)
	}
	return system.Forever
}

// The counters outgrow their bits many times, and then one word.
func TestStatesSurviveRepacking(t *testing.T) {
	var source strings.Builder
	source.WriteString("speck S { state { a: Nat, b: Nat")
	var copies string
	for i := range 12 {
		fmt.Fprintf(&source, ", c%d: Nat", i)
		copies += fmt.Sprintf("; c%d := a", i)
	}
	source.WriteString(" }\naction A { require a < 99; a := a + 1" + copies + " }\naction B { require b < a; b := b + 1 }\ninvariant I { c11 + b < 150 } }")
	s := newSubject(t, source.String())
	states := explicit.New(s.b, term.NewEvaluator(), s.flat, s.every, s.inputs(1))
	states.Grow(t.Context(), 1<<20)
	if states.Len() != 100*101/2 || states.Layers() != system.Forever || s.depthOf(t, states, s.goals[0]) != 150 {
		t.Errorf("%d states in %d layers, broken at depth %d", states.Len(), states.Layers(), s.depthOf(t, states, s.goals[0]))
	}
	for n := 1; n < states.Len(); n++ {
		if state := states.State(n); !state[0].Add(state[1]).Equal(ir.IntValue(int64(states.Depth(n)))) || states.Depth(states.Parent(n)) != states.Depth(n)-1 {
			t.Fatalf("state %d has the wrong depth or parent", n)
		}
	}
}

// upToSymmetry enumerates some layers, with the representatives for each input that takes atoms.
func (s subject) upToSymmetry(t *testing.T, layers int, others int64) (states *explicit.States, hasAtoms bool) {
	symmetry, inputs := explicit.FindSymmetry(s.b, s.flat, s.every, s.goals), s.inputs(others)
	for changed := true; changed; {
		states, changed = explicit.NewUpTo(s.b, term.NewEvaluator(), symmetry, inputs), false
		growTo(t, states, layers)
		for i, step := range s.flat.Steps {
			if values, _ := states.Representatives(step.Inputs); len(values) > 0 && values[0] != nil {
				lists := slices.Collect(slices.Chunk(values[0], 1))
				changed = changed || !slices.EqualFunc(lists, inputs[i], func(x, y []ir.Value) bool { return x[0].Equal(y[0]) })
				inputs[i], hasAtoms = lists, true
			}
		}
	}
	return states, hasAtoms
}

func growTo(t *testing.T, states *explicit.States, layers int) {
	for states.CanGrow() && states.Layers() < layers {
		states.Grow(t.Context(), states.Len()+1)
	}
}

func TestACacheOfAnyKeysHasFewStates(t *testing.T) {
	s := newSubject(t, `speck S { state { keys: Set(Nat), order: List(Nat) }
		action Add(k: Nat) { require k notIn keys and length(order) < 3; keys.add(k); order := append(order, k) }
		action Clear { keys := {}; order := [] }
		invariant Same { size(keys) == length(order) } }`)
	if states, _ := s.upToSymmetry(t, system.Forever, 1); states.Len() != 4 || s.depthOf(t, states, s.goals[0]) != system.Forever {
		t.Errorf("%d states, want one for each length", states.Len())
	}
}

func TestSymmetryIsOnlyForTheGoalsThatItWasFoundFor(t *testing.T) {
	s := newSubject(t, "speck S { state { x: Nat }\naction Set(v: Nat) { x := v }\ninvariant I { x != 3 }\ninvariant J { x != 7 } }")
	states := explicit.NewUpTo(s.b, term.NewEvaluator(), explicit.FindSymmetry(s.b, s.flat, s.every, s.goals[:1]), s.inputs(1))
	if !states.Covers(s.goals[0]) || states.Covers(s.goals[1]) {
		t.Error("it must cover the first goal, and not the second")
	}
}

// Some of these tell values apart by more than equality, each in its own way.
var (
	statements = []string{
		"x := v", "y := x", "s.add(v)", "s.add(x)", "s.remove(v)", "m[v] := x", "m[y] := v", "m[v] := null", "l := append(l, v)", "l := take(l, 1)", "o := v", "r.a := v", "x := r.a",
		"require v in s", "require v notIn m", "require v != x", "if v == y { s := {} }", "s := s union m.keys", "if length(l) > 0 { x := l[0] }", "for e in l { s.add(e) }",
		"m := mapKeys(s, v)", "x := o.or(y)", "for e in l { if e != v { y := e } }", "x := 2", "require v > x", "y := size(s)", "if v < length(l) { x := l[v] }", "require v < 3",
	}
	conditions = []string{
		"x == y", "x in s", "size(s) < 2", "size(m) < 2", "x in m", "y in m.values", "s subsetOf m.keys", "o == x", "r.a == y", "length(l) < 2", "x notIn l",
		"(forall e in l: e in s)", "(forall k in m: m[k] != k)", "(exists e in s: e != x)", "x != 1", "y <= x", "sum(s) < 3", "3 notIn s",
	}
)

func TestSymmetryKeepsEveryDepth(t *testing.T) {
	const layers, numbers = 4, 7 // three moves meet no more than the constants and three new values
	symmetric, fewer := 0, 0
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 0))
		pick := func(from []string) string { return from[rng.IntN(len(from))] }
		source := "speck S { state { x: Nat, y: Nat, o: Nat | null, s: Set(Nat), m: Map(Nat, Nat), l: List(Nat), r: { a: Nat } }\n"
		for _, name := range []string{"A", "B", "C"} {
			source += fmt.Sprintf("action %s(v: Nat) {\n%s\n%s\n}\n", name, pick(statements), pick(statements))
		}
		for _, name := range []string{"P", "Q"} {
			source += fmt.Sprintf("invariant %s { %s or %s }\n", name, pick(conditions), pick(conditions))
		}
		s := newSubject(t, source+"}")
		reduced, hasAtoms := s.upToSymmetry(t, layers, numbers)
		if !hasAtoms {
			continue
		}
		plain := explicit.New(s.b, term.NewEvaluator(), s.flat, s.every, s.inputs(numbers))
		growTo(t, plain, layers)
		if symmetric++; 2*reduced.Len() < plain.Len() {
			fewer++
		}
		for _, goal := range s.goals {
			if got, want := min(s.depthOf(t, reduced, goal), layers), min(s.depthOf(t, plain, goal), layers); got != want {
				t.Errorf("seed %d: broken at depth %d, but at %d without symmetry\n%s", seed, got, want, source)
			}
		}
	}
	if symmetric < 50 || fewer < 25 {
		t.Errorf("%d specks had atoms, and %d had far fewer states for it", symmetric, fewer)
	}
}

func TestAnIndexIsNoAtom(t *testing.T) {
	b := term.NewBuilder()
	x, index, list := b.Var("x", term.Int), b.Var("index", term.Int), b.Var("list", term.ListSort(term.Int))
	read := system.Step{Inputs: []*term.Term{index}, Domain: b.True, Enabled: b.True, Assumed: b.True, Next: []*term.Term{b.At(list, index), list}}
	flat := system.Flatten(b, system.System{Vars: []*term.Term{x, list}, Init: []*term.Term{b.Int(0), b.Zero(list.Sort)}, Domain: b.True, Steps: []system.Step{read}})
	if explicit.FindSymmetry(b, flat, []int{0, 1}, nil).HasAtoms(index) {
		t.Error("exchanging two indices changes what is read")
	}
}
