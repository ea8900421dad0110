package speckdl_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
)

// difference compares specks, positions and warnings aside.
func difference(want, got []*ir.Speck) string {
	return cmp.Diff(want, got, cmpopts.IgnoreTypes(ir.Pos{}), cmpopts.IgnoreFields(ir.Speck{}, "Warnings"))
}

func requireRoundTrip(t *testing.T, specks []*ir.Speck) {
	t.Helper()
	text := speckdl.Print(specks...)
	again, err := speckdl.Parse("printed", []byte(text))
	if err != nil {
		t.Fatalf("the printed text does not parse: %v\n%s", err, text)
	}
	if diff := difference(specks, again); diff != "" {
		t.Fatalf("printing changed the speck:\n%s\n%s", diff, text)
	}
}
