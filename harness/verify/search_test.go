package verify_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

var (
	randomSpecks = flag.Int("specks", 30, "how many random specks to check against a plain search")
	firstSpeck   = flag.Int("first-speck", 0, "the seed of the first of them")
)

// speckGrammar makes well-typed numbers, conditions, sets, lists and statements.
var speckGrammar = seeded.Grammar{
	'№': {Leaves: 7, Choices: []string{"n", "k", "v", "0", "1", "2", "n", "(№ + №)", "(№ - №)", "(№ % 3)", "(№ / №)", "size(§)", "length(¶)", "m[№]", "l[№]",
		"o.or(№)", "min(№, №)", "max(№, №)", "sum(§)", "sum(m.values)", "sum(l)", "size(m)", "(if ¿: № else №)", "r.a", "g[0][1]", "size(g[1])"}},
	'¿': {Leaves: 5, Choices: []string{"b", "n < 2", "k != 1", "v in s", "v in m", "№ == №", "№ < №", "№ <= №", "i < № - 2", "i / 2 == i % 2", "not (¿)", "(¿ and ¿)",
		"(¿ or ¿)", "(¿ implies ¿)", "№ in §", "№ notIn ¶", "№ notIn m.values", "§ subsetOf §", "§ != §", "¶ != ¶", "o != №", "o notIn s",
		"(forall v in §: ¿)", "(exists v in §: ¿)", "(forall v in ¶: ¿)", "(forall v in m.values: ¿)", "(forall v in m: m[v] != №)",
		"(forall x in Nat: x in s implies x < №)", "(exists x in Nat: x < № and x notIn m)"}},
	'§': {Leaves: 3, Choices: []string{"s", "m.keys", "s", "{№, №}", "(§ union {№})", `(§ \ {№})`, `(§ \ §)`, "(§ union §)"}},
	'¶': {Leaves: 1, Choices: []string{"l", "l", "append(¶, №)", "take(¶, №)", "(№ :: ¶)", "[n..№]", "l.indices"}},
	'#': {Leaves: 7, Choices: []string{"n := №", "k := №", "s := s union {v}", "m[v] := №", "l := append(l, v)", "b := ¿", "w := w + №", "i := i - №", "s := §", "m[№] := null",
		"m[№] := m[v] + 1", "l := ¶", "l[№] := №", "o := №", "o := null", "r.a := №", "require ¿", "n := n + 1", "k := w", "m := mapKeys(§, №)",
		"if ¿ { # }", "if ¿ { #; # } else { # }", "if ¿ { #; return }", "for v in § { # }", "for v in ¶ { #; # }", "for v from 1 to № { # }", "for x in § { g[v][x] := x }", "for x in g { g[v][x] := g[n][x] + 1 }", "for v in m { if ¿ { # } }",
		"for v in § { # ; # }", "help(№)", "for v in § { help(v) }", "for v in ¶ { help(v) }"}},
}

// scalarGrammar is the part of it without collections, whose specks are checked ten times as fast.
func scalarGrammar() seeded.Grammar {
	scalar, mentionsCollection := seeded.Grammar{}, regexp.MustCompile(`[§¶]|\b[smlg]\b`)
	for sign, rule := range speckGrammar {
		scalar[sign] = seeded.Rule{
			Leaves:  len(slices.DeleteFunc(slices.Clone(rule.Choices[:rule.Leaves]), mentionsCollection.MatchString)),
			Choices: slices.DeleteFunc(slices.Clone(rule.Choices), mentionsCollection.MatchString),
		}
	}
	return scalar
}

// mostArgument bounds every action's one argument, so that a search can try them all.
const mostArgument = 2

// randomSpeck has properties of every kind. In a finite one, each step ends by refusing any state that is not small.
func randomSpeck(seed int, finite, collections bool) string {
	grammar, text := scalarGrammar(), "speck S {\nstate { n: Nat; k: Nat; i: Int; b: Bool; o: Nat | null; r: { a: Nat } }\nnext: A | B | C\n"+
		"action help(v: Nat) {\nif v == 1 { n := n + 1 } else { k := v }\npostcondition: k != old(k) + 2 or ¿\n}\n"
	bounds := "n < 4 and k < 4 and i > -3 and i < 3 and o.or(0) < 3 and r.a < 3"
	if collections {
		grammar = speckGrammar
		text += "state { s: Set(Nat); m: Map(Nat, Nat); l: List(Nat); g: Map(Nat, Map(Nat, Nat)) := {0: {0: 0, 1: 1}, 1: {0: 2, 1: 0}} }\n"
		bounds += " and size(s) + size(m) + length(l) < 4 and (forall x in s: x < 3) and (forall x in m: x < 3 and m[x] < 3) and " +
			"(forall x in l: x < 3) and (forall x in g: forall y in g[x]: y < 3 and g[x][y] < 3)"
	}
	if !finite {
		bounds = "true"
	}
	for _, name := range []string{"A", "B", "C"} {
		text += fmt.Sprintf("action %s(v: Nat) {\nrequire v <= %d\ndo%[1]s(v)\nrequire %[3]s\n}\n", name, mostArgument, bounds)
		text += fmt.Sprintf("action do%s(v: Nat) {\nlet w := n\n#\n#\npostcondition: w <= old(n) and w == n or ¿\n}\n", name)
	}
	text += strings.Repeat("invariant P {\nlet v := k\n¿ or ¿\n}\n", 3) +
		"invariant Step {\nlet v := k\nn' >= n and k' <= k or ¿\n}\n" +
		"verify Goal {\neventually(exists v in {k}: n > 0 and ¿)\n}\n}\n"
	return grammar.Grow(rand.New(rand.NewPCG(uint64(seed), 0)), text)
}

// exhaustive is how deep a search has looked that has seen every run.
const exhaustive = 1 << 30

// plainSearch goes breadth first in the evaluator. It gives the depth at which each property
// is first broken, or for an Eventually fulfilled, and the depth up to which it has seen every run.
func plainSearch(speck *ir.Speck, mostStates int) (depths map[string]int, complete int) {
	evaluator, depths := ir.Evaluator{Speck: speck}, map[string]int{}
	complete = exhaustive
	note := func(name string, truth, sought ir.Truth, depth int) {
		if _, known := depths[name]; truth == sought && !known {
			depths[name] = depth
		} else if truth == ir.Undecided {
			complete = min(complete, depth-1)
		}
	}
	seen := map[string]bool{}
	for depth, layer := 0, []ir.State{evaluator.Init().State}; len(layer) > 0; depth++ {
		var next []ir.State
		for _, state := range layer {
			for _, p := range speck.Properties {
				switch p.Kind {
				case ir.Eventually:
					note(p.Name, evaluator.InState(p.Cond, state, 0), ir.Holds, depth)
				case ir.Invariant:
					note(p.Name, evaluator.InState(p.Cond, state, 0), ir.Broken, depth)
				}
			}
			for _, action := range speck.Steps() {
				for argument := range int64(mostArgument + 1) {
					step := evaluator.Step(state, ir.Call{Action: action.Name, Args: []ir.Value{ir.IntValue(argument)}})
					if step.Status == ir.Unknown {
						complete = min(complete, depth)
					}
					if step.Status != ir.Succeeded {
						continue
					}
					for name, truth := range step.Postconditions {
						note(name, truth, ir.Broken, depth+1)
					}
					for _, p := range speck.Properties {
						if p.Kind == ir.StepProperty {
							note(p.Name, evaluator.Across(p.Cond, state, step.State, 0), ir.Broken, depth+1)
						}
					}
					var key string
					for i, variable := range speck.State {
						key += variable.Type.Format(step.State[i]) + ";"
					}
					if !seen[key] {
						seen[key], next = true, append(next, step.State)
					}
				}
			}
		}
		if layer = next; len(seen) > mostStates {
			return depths, min(complete, depth)
		}
	}
	return depths, complete
}

// disagreement says how a row contradicts the plain search, or is empty.
func disagreement(row verify.PropertyResult, depth int, reached bool, complete int) string {
	switch found := row.Trace != nil; {
	case strings.Contains(row.Reason, "did not hold up"):
		return "its run does not replay"
	case row.Verdict == verify.Unknown && reached && row.Cause != verify.Unsupported && row.Depth > 0 && depth <= row.Depth:
		return "it missed a run within the depth that it searched"
	case row.Verdict == verify.Unknown:
		return ""
	case found != (row.Verdict == verify.Counterexample != (row.Kind == ir.Eventually)):
		return "its verdict does not go with its trace"
	case !found && reached:
		return "it denies a run that exists"
	case found && reached && depth < row.Depth && !row.UpperBound:
		return "its run is not the shortest"
	case found && row.Depth <= complete && (!reached || depth > row.Depth):
		return "there is no such run"
	default:
		return ""
	}
}

// The first few specks have collections, and every sixteenth after them. Of those, every fourth is infinite and searched only so far.
func TestCheckAgreesWithAPlainSearch(t *testing.T) {
	verdicts, exhausted := map[verify.Verdict]int{}, 0
	for seed := *firstSpeck; seed < *firstSpeck+*randomSpecks; seed++ {
		collections := seed < 4 || seed%16 == 0
		finite, mostStates := seed%64 != 0, 400
		if finite {
			mostStates = 20_000
		}
		source := randomSpeck(seed, finite, collections)
		speck := parseSpeck(t, []byte(source))
		report, err := verify.Check(t.Context(), speck, verify.Options{Searching: true, Timeout: 10 * time.Second})
		if err != nil {
			t.Fatal(err)
		}
		depths, complete := plainSearch(speck, mostStates)
		if complete == exhaustive {
			exhausted++
		}
		for _, row := range report.Properties {
			verdicts[row.Verdict]++
			depth, reached := depths[row.Name]
			if fault := disagreement(row, depth, reached, complete); fault != "" {
				t.Errorf("seed %d: %s is %s at depth %d (%s), but %s: the search gives %v\n%s", seed, row.Name, row.Verdict, row.Depth, row.Reason, fault, depths, source)
			}
		}
	}
	t.Log(verdicts, "with", exhausted, "specks searched to the end")
	if verdicts[verify.Proved] == 0 || verdicts[verify.Counterexample] == 0 || exhausted == 0 {
		t.Error("the specks do not exercise both verdicts")
	}
}
