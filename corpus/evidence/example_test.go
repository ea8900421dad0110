package evidence_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lagrangia/lagrangia/corpus/evidence"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
)

const (
	spec = `speck Dial {
		state { level: Nat }
		action Raise {
			require level < 3
			level := level + 1
		}
	}`
	attempt = `pub struct DialMachine { level: u64 }
	impl DialMachine {
		pub fn new() -> Self { Self { level: 0 } }
		pub fn raise(&mut self) -> Result<(), ()> {
			let %[1]s = self.level + 1;
			if %[1]s > %[2]d { return Err(()); }
			self.level = %[1]s;
			Ok(())
		}
	}`
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A repair loop pays for a verdict only where the store has no answer.
func ExampleJudge_Check() {
	ctx := context.Background()
	speck := must(speckdl.Parse("dial.speckdl", []byte(spec)))[0]
	verifier := must(verify.New(speck, verify.Options{}))
	defer verifier.Close()
	judge := must(evidence.NewJudge(evidence.NewStore(), speck, verifier, evidence.Policy{Radius: evidence.DefaultRadius}))

	for _, source := range []string{
		fmt.Sprintf(attempt, "next", 4), fmt.Sprintf(attempt, "higher", 4), fmt.Sprintf(attempt, "next", 5), fmt.Sprintf(attempt, "next", 3),
	} {
		file := must(rust.Parse([]byte(source)))
		answer := must(judge.Check(ctx, file))
		if answer.Ground == evidence.Untried {
			answer.Result = must(judge.Judge(ctx, file))
		}
		fmt.Println(answer.Ground, answer.Result.Verdict)
	}
	// Output:
	// untried COUNTEREXAMPLE
	// recalled COUNTEREXAMPLE
	// replayed COUNTEREXAMPLE
	// untried PROVED
}
