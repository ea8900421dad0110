package prover_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
)

func TestPropertiesOfCollections(t *testing.T) {
	specks, err := speckdl.Load("testdata/collections.speckdl")
	if err != nil {
		t.Fatal(err)
	}
	for _, speck := range specks {
		t.Run(speck.Name, func(t *testing.T) {
			report, err := verify.Check(t.Context(), speck, verify.Options{Timeout: time.Minute})
			if err != nil || len(report.Properties) == 0 {
				t.Fatalf("got %d properties, %v", len(report.Properties), err)
			}
			for _, p := range report.Properties {
				verdict, depth := verify.Proved, 0
				if calls, breaks := strings.CutPrefix(p.Name, "BreaksAt"); breaks {
					verdict = verify.Counterexample
					depth, _ = strconv.Atoi(calls)
				}
				if p.Verdict != verdict || p.Depth != depth || p.UpperBound {
					t.Errorf("%s: %s at depth %d: %s", p.Name, p.Verdict, p.Depth, p.Reason)
				}
			}
		})
	}
}
