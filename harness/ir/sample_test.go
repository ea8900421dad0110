package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
)

func TestSamplesSurroundTheConstants(t *testing.T) {
	sampler := ir.NewSampler(machine(t, "action A(who: String) {\nrequire n < 40 and who != \"root\"\n}"), ir.FloatReals)
	for of, wanted := range map[*ir.Type][]string{
		ir.Nat:    {"0", "39", "40", "41", "18446744073709551615"},
		ir.Int:    {"-1", "-40", "-9223372036854775808", "9223372036854775807"},
		ir.Real:   {"39.5", "40.0"},
		ir.String: {`""`, `"root"`, `"a"`},
	} {
		for _, want := range wanted {
			if !slices.ContainsFunc(sampler.Values(of), func(v ir.Value) bool { return of.Format(v) == want }) {
				t.Errorf("%s is not among the samples of %s", want, of)
			}
		}
	}
}

func TestDrawnCallsFitAndTheClockNeverGoesBack(t *testing.T) {
	speck := machine(t, `interface P { x: Int, tags: Set(String), data: Bytes }
action A(a: Nat, p: P | null, table: Map(Nat, List(Real))) {
    i := -5
    n := now()
}`)
	evaluator, sampler := ir.Evaluator{Speck: speck}, ir.NewSampler(speck, ir.ExactReals)
	rng, state, now := rand.New(rand.NewPCG(1, 1)), evaluator.Init().State, uint64(0)
	for range 500 {
		call := sampler.Call(rng, speck.Actions[0], state, now)
		if err := speck.ValidateCall(call); err != nil || call.Now < now {
			t.Fatalf("%+v after time %d: %v", call, now, err)
		}
		state, now = evaluator.Step(state, call).State, call.Now
	}
	if now == 0 {
		t.Error("the clock never moved")
	}
}
