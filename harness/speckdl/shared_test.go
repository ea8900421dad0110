package speckdl_test

import (
	"path/filepath"
	"testing"

	"github.com/lagrangia/lagrangia/harness/speckdl"
)

func TestPublicSpecsLoadAndPrint(t *testing.T) {
	examples, _ := filepath.Glob("../../../shared/speckdl/examples/*.speck*")
	suite, _ := filepath.Glob("../../../shared/conformance-suite/*/spec.speckdl")
	if len(examples) == 0 {
		t.Skip("../shared is absent")
	}
	for _, path := range append(examples, suite...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			specks, err := speckdl.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			requireValid(t, specks)
			requireRoundTrip(t, specks)
		})
	}
}
