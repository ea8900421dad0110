package model_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

var formulas = seeded.Grammar{
	'№': {Leaves: 7, Choices: []string{"x", "y", "x", "y", "n", "0", "3", "m[№]", "l[№]", "size(s)", "(n + 2)", "(m[№] + 1)", "(if ¿: № else №)"}},
	'¿': {Leaves: 5, Choices: []string{
		"№ < №", "№ == №", "№ in s", "№ in m", "(x < y and y < n)", "№ in l", "Pair { a: №, b: № } in pairs", "not (¿)", "(¿ and ¿)", "(¿ or ¿)", "(¿ implies ¿)",
		"(forall x in s: ¿)", "(exists y in l.indices: ¿)", "(exists z in Nat: x < z and z < y and z notIn s)", "(forall x in Nat: x < y or ¿)",
	}},
}

// The numbers in these states are small, so a short range has elements of every kind that Nat has.
func TestQuantifiersOverATypeAgreeWithAShortRange(t *testing.T) {
	const head = "speck S {\ntype Pair = { a: Nat, b: Nat }\nstate { n: Nat, s: Set(Nat), m: Map(Nat, Nat), l: List(Nat), pairs: Set(Pair) }\n"
	rng, decided := rand.New(rand.NewPCG(1, 0)), 0
	small := func() ir.Value { return ir.IntValue(rng.Int64N(10)) }
	const cases = 200
	for range cases {
		quantifiers := []string{"forall", "exists"}
		formula := formulas.Grow(rng, quantifiers[rng.IntN(2)]+" x in Nat: "+quantifiers[rng.IntN(2)]+" y in Nat: ¿")
		short := strings.ReplaceAll(formula, "in Nat", "in [0..24]")
		specks, err := speckdl.Parse("spec", []byte(head+"invariant Whole { "+formula+" }\ninvariant Short { "+short+" }\n}"))
		if err != nil {
			t.Fatal(err)
		}
		state := ir.State{
			small(), ir.SetValue(small(), small()), ir.EmptyMap().Put(small(), small()).Put(small(), small()),
			ir.ListValue(small(), small(), small()), ir.SetValue(ir.TupleValue(small(), small()), ir.TupleValue(small(), small())),
		}
		speck, evaluator := specks[0], ir.Evaluator{Speck: specks[0]}
		want, got := evaluator.InState(speck.Properties[1].Cond, state, 0), evaluator.InState(speck.Properties[0].Cond, state, 0)
		m := model.New(term.NewBuilder(), speck, ir.ExactReals)
		holds, known := byEvaluator(m.State, state)(m.Holds(speck.Properties[0].Cond))
		if want != ir.Undecided && (got != ir.Undecided && got != want || known && holds.Bool() != (want == ir.Holds)) {
			t.Errorf("%s in %s: want %v, got %v, and as a term %v", formula, speck.FormatState(state), want, got, holds.Bool())
		}
		if known && got != ir.Undecided {
			decided++
		}
	}
	if decided < cases*3/4 {
		t.Errorf("only %d of %d were decided", decided, cases)
	}
}
