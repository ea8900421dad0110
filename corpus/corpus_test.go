package corpus_test

import (
	"testing"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/internal/irtest"
)

func TestSpecsAreWellFormed(t *testing.T) {
	scalar, err := corpus.Specs(corpus.Scalar)
	if err != nil {
		t.Fatal(err)
	}
	full, err := corpus.Specs(corpus.Protocols)
	if err != nil {
		t.Fatal(err)
	}
	if len(scalar) < 12 || len(full) < len(scalar)+4 {
		t.Fatalf("%d scalar specs and %d in all", len(scalar), len(full))
	}
	for i, spec := range full {
		if i < len(scalar) && scalar[i].Name != spec.Name {
			t.Errorf("%s is out of place", spec.Name)
		}
		if err := irtest.Validate(spec.Speck); err != nil || len(spec.Speck.Warnings) > 0 {
			t.Errorf("%s: %v %v", spec.File, err, spec.Speck.Warnings)
		}
		if actions := len(spec.Speck.Actions); actions < 2 || actions > 12 {
			t.Errorf("%s has %d actions", spec.Name, actions)
		}
	}
}

func TestUnknownSelection(t *testing.T) {
	if _, err := corpus.Specs("tiny"); err == nil {
		t.Error("an unknown selection gives no error")
	}
}
