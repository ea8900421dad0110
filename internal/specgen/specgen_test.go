package specgen

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

var (
	drafted = flag.Int("drafts", 30, "how many specs to measure the variety of")
	solved  = flag.Int("proofs", 4, "how many specs to put to the prover")
)

// usual is the command's default shape, with collections in every other spec.
func usual(index int) Shape {
	return Shape{Actions: 8, Variables: 5, Statements: 3, Coupling: 70, Collections: index%2 == 1}
}

var (
	actionText = regexp.MustCompile(`(?ms)^    action [^\n]*\n(.*?)^    }`)
	anyName    = regexp.MustCompile(`\b((count|flag|mode|offset|ids|queue|table|slot)\d*|Idle|Ready|Busy|Done|Failed|\d+)\b`)
	stateName  = regexp.MustCompile(`\b[a-z]+\d+\b`)
	target     = regexp.MustCompile(`(?m)^ *(\w+).* := `)
	guard      = regexp.MustCompile(`require .*`)
)

func bodies(speck *ir.Speck) (texts []string) {
	for _, match := range actionText.FindAllStringSubmatch(speckdl.Print(speck), -1) {
		texts = append(texts, match[1])
	}
	return texts
}

func TestActionsAreVariedAndCoupled(t *testing.T) {
	distinct, actions, coupled := map[string]bool{}, 0, 0
	for index := range *drafted {
		all := bodies(Draft(usual(index), 1, index))
		for i, body := range all {
			distinct[anyName.ReplaceAllString(body, "_")] = true
			others := strings.Join(slices.Concat(all[:i], all[i+1:]), "")
			read := stateName.FindAllString(strings.Join(guard.FindAllString(others, -1), " "), -1)
			if actions++; slices.ContainsFunc(target.FindAllStringSubmatch(body, -1), func(m []string) bool { return slices.Contains(read, m[1]) }) {
				coupled++
			}
		}
	}
	t.Logf("%d actions, %d distinct bodies, %d write what another's guard reads", actions, len(distinct), coupled)
	if actions != 8**drafted || len(distinct) < 5**drafted || 2*coupled < actions {
		t.Error("too few")
	}
}

func TestWithoutCouplingAnActionKeepsToOneVariable(t *testing.T) {
	for _, body := range bodies(Draft(Shape{Actions: 20, Variables: 6, Statements: 4, Collections: true}, 1, 0)) {
		if names := slices.Compact(stateName.FindAllString(body, -1)); len(names) != 1 {
			t.Errorf("%v in\n%s", names, body)
		}
	}
}

func TestAnyShapeGivesASpecThatSurvivesPrinting(t *testing.T) {
	shapes := rapid.Custom(func(t *rapid.T) Shape {
		upTo := func(most int) int { return rapid.IntRange(1, most).Draw(t, "setting") }
		return Shape{upTo(6), upTo(20), upTo(8), upTo(101) - 1, rapid.Bool().Draw(t, "collections")}
	})
	for seed := range 25 {
		shape := shapes.Example(seed)
		text := speckdl.Print(Draft(shape, 2, seed))
		again, err := speckdl.Parse("printed", []byte(text))
		if err != nil || len(again[0].Actions) != shape.Actions || speckdl.Print(again[0]) != speckdl.Print(Draft(shape, 2, seed)) {
			t.Fatalf("%+v: %v\n%s", shape, err, text)
		}
	}
}

func TestInvariantsHoldAndReferencesAreProved(t *testing.T) {
	proved, conjectures, invariants := 0, 0, 0
	for index := range *solved {
		draft := Draft(usual(index), 1, index)
		speck, err := Proved(t.Context(), draft, verify.Options{})
		if err != nil {
			t.Fatal(err)
		}
		conjectures, invariants = conjectures+len(draft.Properties), invariants+len(speck.Properties)
		reference, err := emit.Reference(speck)
		if err != nil {
			t.Fatal(err)
		}
		verifier, err := verify.New(speck, verify.Options{Searching: true, Timeout: 5 * verify.DefaultTimeout, Profile: rust.Dev})
		if err != nil {
			t.Fatal(err)
		}
		findings, err := verifier.Findings(t.Context())
		if err != nil || slices.ContainsFunc(findings.Properties, func(p verify.PropertyResult) bool { return p.Verdict == verify.Counterexample }) {
			t.Errorf("spec %d: %+v, %v", index, findings, err)
		}
		if result, err := verifier.Judge(t.Context(), reference); err == nil && result.Verdict == verify.Proved {
			proved++
		} else {
			t.Logf("spec %d: %s: %s %v", index, result.Verdict, result.Reason, err)
		}
		verifier.Close()
	}
	t.Logf("%d of %d references and %d of %d conjectures are proved", proved, *solved, invariants, conjectures)
	if 100*proved < 95**solved || invariants < *solved {
		t.Error("too few")
	}
}

func TestEveryActionFiresAndSomeOnlyLate(t *testing.T) {
	actions, late := 0, 0
	for index := range 10 {
		speck := Draft(usual(index), 3, index)
		evaluator, sampler, random := ir.Evaluator{Speck: speck}, ir.NewSampler(speck, ir.ExactReals), rand.New(rand.NewPCG(2, 2))
		firstCall, seen := map[string]int{}, map[string]bool{}
		level := []ir.State{evaluator.Init().State}
		for depth := 1; len(level) > 0 && len(firstCall) < len(speck.Actions); depth++ {
			var next []ir.State
			for _, state := range level {
				for try := range 40 * len(speck.Actions) {
					action := speck.Actions[try%len(speck.Actions)]
					outcome := evaluator.Step(state, sampler.Call(random, action, state, 0))
					if outcome.Undefined {
						t.Fatalf("%v\n%s", outcome.Why, speckdl.Print(speck))
					}
					if outcome.Status == ir.Succeeded && firstCall[action.Name] == 0 {
						if firstCall[action.Name] = depth; depth > 2 {
							late++
						}
					}
					if key := string(outcome.State.AppendKey(nil)); !seen[key] {
						seen[key], next = true, append(next, outcome.State)
					}
				}
			}
			level = next
		}
		if actions += len(speck.Actions); len(firstCall) != len(speck.Actions) {
			t.Errorf("only %v fire in\n%s", firstCall, speckdl.Print(speck))
		}
	}
	if t.Logf("%d of %d actions need two calls or more before them", late, actions); late == 0 {
		t.Error("every action is shallow")
	}
}
