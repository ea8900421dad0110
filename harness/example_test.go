package harness_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lagrangia/lagrangia/harness"
)

func ExampleVerifyCandidate() {
	candidate := harness.Candidate{
		ID: "clamp",
		Source: `// Never above the limit.
fn clamp(x: i64) -> i64 {
    if x > 9 { 9 } else { x }
}`,
		Obligations: []harness.Obligation{{
			Name:   "at most nine",
			Script: "(declare-const x Int) (assert (> (ite (> x 9) 9 x) 9))",
		}},
	}
	show := func() {
		result, err := harness.VerifyCandidate(context.Background(), candidate, harness.SolverOptions{})
		if err != nil {
			log.Fatal(err)
		}
		action, err := harness.Action(candidate, result, harness.DefaultWeights())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s, S = %.1f\n", result.Verdict, action)
	}
	show()

	candidate.Obligations = append(candidate.Obligations, harness.Obligation{
		Name:   "never negative",
		Script: "(declare-const x Int) (assert (< (ite (> x 9) 9 x) 0))",
	})
	show()
	// Output:
	// PROVED, S = 3.4
	// COUNTEREXAMPLE, S = 103.4
}
