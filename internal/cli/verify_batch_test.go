package cli

import (
	"context"
	"testing"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// buggy panics where it would have found a counterexample.
type buggy struct{ *verify.Verifier }

func (b buggy) Judge(ctx context.Context, file *rust.File) (verify.Result, error) {
	result, err := b.Verifier.Judge(ctx, file)
	if result.Verdict == verify.Counterexample {
		panic("planted")
	}
	return result, err
}

func TestABugCostsOneFileItsVerdict(t *testing.T) {
	const right, wrong = "../../examples/turnstile.rs", "../../examples/turnstile_wrong.rs"
	command := &verifyCommand{specArgument: specArgument{Spec: "../../examples/turnstile.speckdl"}, Files: []string{wrong, right, right}}
	specks, err := command.load()
	if err != nil {
		t.Fatal(err)
	}
	work := batch{verifyCommand: command, formula: harness.Classic(), specks: specks}
	work.wrap = func(_ *ir.Speck, v *verify.Verifier) (harness.Judge, error) { return buggy{v}, nil }
	if err := work.judge(t.Context()); err != nil {
		t.Fatal(err)
	}
	if f := work.files[0]; f.Verdict != verify.Unknown || f.Cause != harness.Bug || f.exitCode() != ExitFault {
		t.Errorf("the file that met the bug: %+v", f.Result)
	}
	for _, f := range work.files[1:] {
		if f.Verdict != verify.Proved {
			t.Errorf("a file after it: %+v", f.Result)
		}
	}
}
