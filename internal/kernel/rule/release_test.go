package rule_test

import (
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/kernel/rule"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func TestACountedSystemHasEveryRunThatAReleaseVerdictCovers(t *testing.T) {
	specks, err := speckdl.Parse("spec", []byte("speck S { state { on: Bool }\naction Flip { on := not on } }"))
	if err != nil {
		t.Fatal(err)
	}
	b, eval := term.NewBuilder(), term.NewEvaluator()
	spec, err := rule.New(b, specks[0], ir.ExactReals)
	if err != nil {
		t.Fatal(err)
	}
	counted, moves := spec.Counted(spec.System)
	for made, goesOn := range map[int64]bool{0: true, 1<<40 - 1: true, 1 << 40: false} {
		if eval.Set(moves, ir.IntValue(made)); !eval.Holds(counted.Domain) || eval.Holds(counted.Steps[0].Possible(b)) != goesOn {
			t.Errorf("after %d moves, a further one must be possible: %t", made, goesOn)
		}
	}
}
