package generators_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

var provedSpecs = flag.Int("specs", 24, "how many generated specs to put to the solver")

// requireSoundAndLive has the solver prove each property and the reference, and find a run to each action.
func requireSoundAndLive(t *testing.T, speck *ir.Speck) {
	t.Helper()
	probed := *speck
	probed.Actions = nil
	for _, action := range speck.Actions {
		// Only a run in which the action fires can break this postcondition.
		probe := *action
		never := &ir.Expr{Op: ir.OpConst, Type: ir.Bool, Value: ir.BoolValue(false)}
		probe.Postconditions = []ir.Property{{Name: action.Name + " never fires", Kind: ir.Postcondition, Cond: never}}
		probed.Actions = append(probed.Actions, &probe)
	}
	report, err := verify.Check(t.Context(), &probed, verify.Options{Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	for _, property := range report.Properties {
		want := verify.Proved
		if property.Kind == ir.Postcondition {
			want = verify.Counterexample
		}
		if property.Verdict != want {
			t.Errorf("%s is %s, want %s: %s", property.Name, property.Verdict, want, property.Reason)
		}
	}
	if len(report.Properties) != len(speck.Properties)+len(speck.Actions) {
		t.Errorf("%d rows", len(report.Properties))
	}
	for _, warning := range report.Warnings {
		// A mechanism that is cut short may never meet the premise of its invariant.
		if warning.Kind != verify.VacuousProof {
			t.Error(warning.Message)
		}
	}
	requireProvedReference(t, speck)
	if t.Failed() {
		t.Log(speckdl.Print(speck))
	}
}

func requireProvedReference(t *testing.T, speck *ir.Speck) {
	t.Helper()
	reference, err := emit.Reference(speck)
	if err != nil {
		t.Fatal(err)
	}
	verifier, err := verify.New(speck, verify.Options{Timeout: time.Minute, Profile: rust.Dev})
	if err != nil {
		t.Fatal(err)
	}
	defer verifier.Close()
	if result, err := verifier.Judge(t.Context(), reference); err != nil || result.Verdict != verify.Proved {
		t.Errorf("the reference is %s: %s %v", result.Verdict, result.Reason, err)
	}
}

func TestGeneratedSpecsAreSoundAndLive(t *testing.T) {
	for seed := range *provedSpecs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			requireSoundAndLive(t, generators.Spec(generators.SpecSize{Actions: 2 + seed%9, Collections: seed%4 == 3}).Example(seed))
		})
	}
}

func TestCorpusSpecsAreSoundAndLive(t *testing.T) {
	specs, err := corpus.Specs(corpus.Full)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range specs {
		t.Run(spec.Name, func(t *testing.T) { requireSoundAndLive(t, spec.Speck) })
	}
}
