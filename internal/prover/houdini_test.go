package prover_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/verify"
)

// Each step is put to the solver with the guesses about its own stages alone, yet the property needs those about all.
func TestGuessesAddUpAlongAPipeline(t *testing.T) {
	const stages = 40
	var state, actions strings.Builder
	for i := 1; i <= stages; i++ {
		fmt.Fprintf(&state, "done%d: Nat\n", i)
		fmt.Fprintf(&actions, "action Pass%d { require done%[1]d < done%d\ndone%[1]d := done%[1]d + 1 }\n", i, i-1)
	}
	text := fmt.Sprintf("speck Pipeline {\nstate {\ndone0: Nat\n%s}\ninvariant InOrder { done%d <= done0 }\naction Feed { done0 := done0 + 1 }\n%s}", &state, stages, &actions)
	if got := check(t, text, verify.Options{Timeout: 30 * time.Second})[0]; got.Verdict != verify.Proved {
		t.Errorf("%s: %s", got.Verdict, got.Reason)
	}
}

// No sample comes near the limit, and the bound on the last stage rests on one for each of the others.
func TestRangesAreGuessedFarBeyondTheSamples(t *testing.T) {
	const stages = 60
	var state, actions strings.Builder
	for i := 1; i <= stages; i++ {
		fmt.Fprintf(&state, "level%d: Nat\n", i)
		fmt.Fprintf(&actions, "action Copy%d { require level%[1]d != %d\nlevel%[1]d := level%[3]d }\n", i, 1+i%9, i-1)
	}
	text := fmt.Sprintf("speck Relay {\nstate {\nlevel0: Nat\n%s}\ninvariant Low { level%d <= 20 }\naction Fill { require level0 < 11\nlevel0 := level0 + 1 }\n%s}", &state, stages, &actions)
	if got := check(t, text, verify.Options{Timeout: 30 * time.Second})[0]; got.Verdict != verify.Proved {
		t.Errorf("%s: %s", got.Verdict, got.Reason)
	}
}
