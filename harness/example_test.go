package harness_test

import (
	"context"
	"fmt"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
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
			panic(err)
		}
		action, err := harness.Action(candidate, result, harness.DefaultWeights())
		if err != nil {
			panic(err)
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

func ExampleAssessSource() {
	specks, err := speckdl.Parse("latch.speckdl", []byte(`speck Latch {
		state { shut: Bool }
		action Close {
			require not shut
			shut := true
		}
	}`))
	if err != nil {
		panic(err)
	}
	verifier, err := verify.New(specks[0], verify.Options{})
	if err != nil {
		panic(err)
	}
	defer verifier.Close()

	for _, guard := range []string{"if self.shut { return Err(()); }", "// if self.shut { return Err(()); }", "if {"} {
		source := `pub struct LatchMachine { shut: bool }
			impl LatchMachine {
				pub fn new() -> Self { Self { shut: false } }
				pub fn close(&mut self) -> Result<(), ()> {
					` + guard + `
					self.shut = true;
					Ok(())
				}
			}`
		_, assessment, err := harness.AssessSource(context.Background(), verifier, harness.Classic(), []byte(source))
		if err != nil {
			panic(err)
		}
		fmt.Printf("%s, depth %d, S = %.0f\n", assessment.Verdict, assessment.Depth, assessment.Action)
	}
	// Output:
	// PROVED, depth 0, S = 9
	// COUNTEREXAMPLE, depth 2, S = 208
	// INVALID, depth 0, S = 100009
}

func ExampleBatch() {
	ctx := context.Background()
	specks, err := speckdl.Load("../examples/inventory/stock.speckdl")
	if err != nil {
		panic(err)
	}
	batch := harness.Batch{Specks: specks, Options: verify.Options{Binding: verify.Binding{New: "Stock::with_capacity(499)"}}}
	judged, _, err := batch.Verify(ctx, []harness.Input{harness.Load(ctx, "../examples/inventory")})
	if err != nil {
		panic(err)
	}
	fmt.Println(judged[0].Verdict, "in", judged[0].Location.File, "after", specks[0].FormatCall(judged[0].Trace.Steps[0].Call))
	// Output:
	// COUNTEREXAMPLE in ../examples/inventory/src/stock.rs after Receive(500)
}
