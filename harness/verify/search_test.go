package verify_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
)

var (
	randomSpecks = flag.Int("specks", 8, "how many random specks to check against a plain search")
	firstSpeck   = flag.Int("first-speck", 0, "the seed of the first of them")
)

// speckGrammar makes well-typed text. A rule is named by its sign, and its first choices end the recursion.
var speckGrammar = map[rune]struct {
	leaves  int
	choices []string
}{
	'№': {7, []string{"n", "k", "v", "0", "1", "2", "n", "(№ + №)", "(№ - №)", "(№ % 3)", "(№ / №)", "size(§)", "length(¶)", "m[№]", "l[№]",
		"o.or(№)", "min(№, №)", "max(№, №)", "sum(§)", "sum(m.values)", "sum(l)", "size(m)", "(if ¿: № else №)", "r.a", "g[0][1]", "size(g[1])"}},
	'¿': {5, []string{"b", "n < 2", "k != 1", "v in s", "v in m", "№ == №", "№ < №", "№ <= №", "i < № - 2", "i / 2 == i % 2", "not (¿)", "(¿ and ¿)",
		"(¿ or ¿)", "(¿ implies ¿)", "№ in §", "№ notIn ¶", "№ notIn m.values", "§ subsetOf §", "§ != §", "¶ != ¶", "o != №", "o notIn s",
		"(forall v in §: ¿)", "(exists v in §: ¿)", "(forall v in ¶: ¿)", "(forall v in m.values: ¿)", "(forall v in m: m[v] != №)"}},
	'§': {3, []string{"s", "m.keys", "s", "{№, №}", "(§ union {№})", `(§ \ {№})`, `(§ \ §)`, "(§ union §)"}},
	'¶': {1, []string{"l", "l", "append(¶, №)", "take(¶, №)", "(№ :: ¶)", "[n..№]", "l.indices"}},
	'#': {7, []string{"n := №", "k := №", "s := s union {v}", "m[v] := №", "l := append(l, v)", "b := ¿", "w := w + №", "i := i - №", "s := §", "m[№] := null",
		"m[№] := m[v] + 1", "l := ¶", "l[№] := №", "o := №", "o := null", "r.a := №", "require ¿", "n := n + 1", "k := w", "m := mapKeys(§, №)",
		"if ¿ { # }", "if ¿ { #; # } else { # }", "if ¿ { #; return }", "for v in § { # }", "for v in ¶ { #; # }", "for v from 1 to № { # }", "for x in § { g[v][x] := x }", "for x in g { g[v][x] := g[n][x] + 1 }", "for v in m { if ¿ { # } }"}},
}

func grow(rng *rand.Rand, text string, depth int) string {
	var out strings.Builder
	for _, sign := range text {
		rule, ok := speckGrammar[sign]
		if !ok {
			out.WriteRune(sign)
			continue
		}
		if rng.IntN(4) < depth {
			rule.choices = rule.choices[:rule.leaves]
		}
		out.WriteString(grow(rng, rule.choices[rng.IntN(len(rule.choices))], depth+1))
	}
	return out.String()
}

// mostArgument bounds every action's one argument, so that a search can try them all.
const mostArgument = 2

func randomSpeck(seed int) string {
	text := "speck S {\nstate { n: Nat; k: Nat; i: Int; b: Bool; o: Nat | null; s: Set(Nat); m: Map(Nat, Nat); l: List(Nat); r: { a: Nat } }\n" +
		"state { g: Map(Nat, Map(Nat, Nat)) := {0: {0: 0, 1: 1}, 1: {0: 2, 1: 0}} }\n"
	for _, name := range []string{"A", "B", "C"} {
		text += fmt.Sprintf("action %s(v: Nat) {\nrequire v <= %d\nlet w := n\n#\n#\npostcondition: w <= old(n) or ¿\n}\n", name, mostArgument)
	}
	text += strings.Repeat("invariant P {\nlet v := k\n¿ or ¿\n}\n", 4) + "}\n"
	return grow(rand.New(rand.NewPCG(uint64(seed), 0)), text, 0)
}

// shortestBreaks searches breadth first in the evaluator. It gives the depth at which
// each property is first broken, and the depth up to which it has seen every run.
func shortestBreaks(speck *ir.Speck) (depths map[string]int, complete int) {
	const mostStates, deepest = 400, 8
	evaluator, depths := ir.Evaluator{Speck: speck}, map[string]int{}
	complete = deepest
	note := func(name string, truth ir.Truth, depth int) {
		if _, known := depths[name]; truth == ir.Broken && !known {
			depths[name] = depth
		} else if truth == ir.Undecided {
			complete = min(complete, depth-1)
		}
	}
	seen := map[string]bool{}
	for depth, layer := 0, []ir.State{evaluator.Init().State}; depth <= deepest; depth++ {
		var next []ir.State
		for _, state := range layer {
			for _, property := range speck.Properties {
				note(property.Name, evaluator.InState(property.Cond, state, 0), depth)
			}
			for _, action := range speck.Actions {
				for argument := range int64(mostArgument + 1) {
					step := evaluator.Step(state, ir.Call{Action: action.Name, Args: []ir.Value{ir.IntValue(argument)}})
					if step.Status == ir.Unknown {
						complete = min(complete, depth)
					}
					if step.Status != ir.Succeeded {
						continue
					}
					for name, truth := range step.Postconditions {
						note(name, truth, depth+1)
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

func TestCheckAgreesWithAPlainSearch(t *testing.T) {
	verdicts := map[verify.Verdict]int{}
	for seed := *firstSpeck; seed < *firstSpeck+*randomSpecks; seed++ {
		source := randomSpeck(seed)
		speck := parseSpeck(t, []byte(source))
		report, err := verify.Check(t.Context(), speck, verify.Options{Searching: true, Timeout: 2 * time.Second})
		if err != nil {
			t.Fatal(err)
		}
		depths, complete := shortestBreaks(speck)
		for _, row := range report.Properties {
			verdicts[row.Verdict]++
			depth, broken := depths[row.Name]
			if slices.Contains([]bool{
				row.Verdict == verify.Proved && broken,
				row.Verdict == verify.Unknown && broken && row.Cause != verify.Unsupported && row.Depth > 0 && depth <= row.Depth,
				row.Verdict == verify.Counterexample && broken && depth < row.Depth && !row.UpperBound,
				row.Verdict == verify.Counterexample && row.Depth <= complete && (!broken || depth > row.Depth),
				strings.Contains(row.Reason, "did not hold up"),
			}, true) {
				t.Errorf("seed %d: %s is %s at depth %d (%s), but the search gives %v\n%s", seed, row.Name, row.Verdict, row.Depth, row.Reason, depths, source)
			}
		}
	}
	if t.Log(verdicts); verdicts[verify.Proved] == 0 || verdicts[verify.Counterexample] == 0 {
		t.Error("the specks do not exercise both verdicts")
	}
}
