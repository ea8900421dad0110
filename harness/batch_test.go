package harness_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
)

func turnstile(t *testing.T) (specks []*ir.Speck, right, wrong harness.Input) {
	t.Helper()
	specks, err := speckdl.Load("../examples/turnstile.speckdl")
	if err != nil {
		t.Fatal(err)
	}
	return specks, harness.Load(t.Context(), "../examples/turnstile.rs"), harness.Load(t.Context(), "../examples/turnstile_wrong.rs")
}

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
	specks, right, wrong := turnstile(t)
	batch := harness.Batch{Specks: specks, Wrap: func(_ *ir.Speck, v *verify.Verifier) (harness.Judge, error) { return buggy{v}, nil }}
	judged, _, err := batch.Verify(t.Context(), []harness.Input{wrong, right, right})
	if err != nil {
		t.Fatal(err)
	}
	if j := judged[0]; j.Verdict != verify.Unknown || j.Cause != harness.Bug || !j.Fault {
		t.Errorf("the file that met the bug: %+v", j.Result)
	}
	for _, j := range judged[1:] {
		if j.Verdict != verify.Proved {
			t.Errorf("a file after it: %+v", j.Result)
		}
	}
}

// TestRustcHasTheLastWord holds a batch and a single call to the same answers.
func TestRustcHasTheLastWord(t *testing.T) {
	specks, right, _ := turnstile(t)
	secret := t.TempDir() + "/secret"
	if err := os.WriteFile(secret, []byte("swordfish"), 0o600); err != nil {
		t.Fatal(err)
	}
	cases := []struct {
		added    string
		verdict  verify.Verdict
		compiled bool
		reason   string
	}{
		{"", verify.Proved, true, ""},
		{"fn unused(text: String) -> (String, String) { (text, text) }", verify.Invalid, false, "E0382"},
		{"fn unused( {", verify.Invalid, false, "error"},
		{"fn unused(a: u8, b: u8) -> bool { type T = u8; a as T <= b && try_it!() }\nmacro_rules! other { () => {} }", verify.Invalid, false, "try_it"},
		{`const _: () = panic!("{}", include_str!("` + secret + `"));`, verify.Unknown, false, ""},
	}
	var inputs []harness.Input
	for _, c := range cases {
		inputs = append(inputs, harness.NewInput("", right.Text+c.added))
	}
	judged, _, err := harness.Batch{Specks: specks}.Verify(t.Context(), inputs)
	if err != nil {
		t.Fatal(err)
	}
	verifier, err := verify.New(specks[0], verify.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer verifier.Close()
	for i, c := range cases {
		_, single, err := harness.AssessSource(t.Context(), verifier, harness.Classic(), []byte(inputs[i].Text))
		if err != nil {
			t.Fatal(err)
		}
		for _, got := range []harness.Assessment{judged[i].Assessment, single} {
			if got.Verdict != c.verdict || got.Compiled != c.compiled || !strings.Contains(got.Reason, c.reason) || strings.Contains(got.Reason, "swordfish") {
				t.Errorf("with %s: got %+v", c.added, got)
			}
		}
	}
}

func TestWithoutRustcAGapInTheParserIsUnknown(t *testing.T) {
	specks, right, _ := turnstile(t)
	inputs := []harness.Input{
		harness.NewInput("", right.Text+"struct S<const N: i8>; type T = S<-1>;"),
		harness.NewInput("", right.Text+"struct S<const N: i8>; type T = S<-1;"),
	}
	judged, _, err := harness.Batch{Specks: specks, NoCompile: true}.Verify(t.Context(), inputs)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []verify.Verdict{verify.Unknown, verify.Invalid} {
		if got := judged[i].Assessment; got.Verdict != want {
			t.Errorf("file %d: got %+v, want %s", i, got, want)
		}
	}
}
