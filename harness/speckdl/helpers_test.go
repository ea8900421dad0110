package speckdl_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/irtest"
)

// difference compares specks, positions and warnings aside.
func difference(want, got []*ir.Speck) string {
	return cmp.Diff(want, got, cmpopts.IgnoreTypes(ir.Pos{}), cmpopts.IgnoreFields(ir.Speck{}, "Warnings"))
}

func requireValid(t *testing.T, specks []*ir.Speck) {
	t.Helper()
	for _, speck := range specks {
		if err := irtest.Validate(speck); err != nil {
			t.Fatalf("ill-formed speck: %v\n%s", err, speckdl.Print(speck))
		}
	}
}

func requireRoundTrip(t *testing.T, specks []*ir.Speck) {
	t.Helper()
	text := speckdl.Print(specks...)
	again, err := speckdl.Parse("printed", []byte(text))
	if err != nil {
		t.Fatalf("the printed text does not parse: %v\n%s", err, text)
	}
	if difference(specks, again) != "" {
		t.Fatalf("printing changed the speck:\n%s\nbecame\n%s", text, speckdl.Print(again...))
	}
}

// wrap makes a speck of members, which start on line 2.
func wrap(members string) []byte { return []byte("speck S {\n" + members + "\n}\n") }

// parse reads members that must make a well-formed speck that survives printing.
func parse(t *testing.T, members string) *ir.Speck {
	t.Helper()
	specks, err := speckdl.Parse("s.speckdl", wrap(members))
	if err != nil {
		t.Fatal(err)
	}
	requireValid(t, specks)
	requireRoundTrip(t, specks)
	return specks[0]
}

// stateAfter gives the state after init and calls without arguments, as "x=1 y=2",
// or else the status of the first step that does not succeed.
func stateAfter(speck *ir.Speck, actions ...string) string {
	evaluator := ir.Evaluator{Speck: speck}
	outcome := evaluator.Init()
	for _, action := range actions {
		if outcome.Status == ir.Succeeded {
			outcome = evaluator.Step(outcome.State, ir.Call{Action: action})
		}
	}
	if outcome.Status != ir.Succeeded {
		return string(outcome.Status)
	}
	var parts []string
	for i, v := range speck.State {
		parts = append(parts, v.Name+"="+v.Type.Format(outcome.State[i]))
	}
	return strings.Join(parts, " ")
}

func warnings(speck *ir.Speck) string {
	var text strings.Builder
	for _, warning := range speck.Warnings {
		text.WriteString(warning.String() + "\n")
	}
	return text.String()
}
