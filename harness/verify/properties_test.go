package verify_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// These keep a busy machine from deciding a test.
var (
	patient       = verify.Options{Timeout: time.Minute, Profile: rust.Dev}
	patientInBoth = verify.Options{Timeout: time.Minute}
)

// proveReference also has a solver that has seen nothing else discharge each obligation.
func proveReference(t rapid.TB, speck *ir.Speck, solver *smt.Solver) {
	ctx := context.Background()
	reference, err := emit.ReferenceFor(speck, rust.Both)
	if err != nil {
		t.Fatal(err)
	}
	v, err := verify.New(speck, patientInBoth)
	if err != nil {
		t.Fatal(err)
	}
	defer v.Close()
	if got, err := v.Judge(ctx, reference); err != nil || got.Verdict != verify.Proved {
		t.Fatalf("%s: the reference is %s (%s), %v", speck.Name, summary(got), got.Reason, err)
	}
	obligations, err := v.Obligations(ctx, reference)
	if err != nil || len(obligations) < len(speck.Actions) {
		t.Fatalf("%s: %d obligations for %d actions, %v", speck.Name, len(obligations), len(speck.Actions), err)
	}
	for _, o := range obligations {
		if status, err := solver.Check(ctx, "(reset)\n"+o.Script, time.Minute); err != nil || status != smt.Unsat {
			t.Fatalf("%s: %s is %s, %v", speck.Name, o.Name, status, err)
		}
	}
}

func TestEveryReferenceIsProved(t *testing.T) {
	solver, err := smt.Start(smt.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	specs, err := corpus.Specs(corpus.Full)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range specs {
		proveReference(t, spec.Speck, solver)
	}
	rapid.Check(t, func(t *rapid.T) {
		size := generators.SpecSize{Actions: rapid.IntRange(1, 12).Draw(t, "actions"), Collections: rapid.Bool().Draw(t, "collections")}
		proveReference(t, generators.Spec(size).Draw(t, "speck"), solver)
	})
}

func TestABrokenSolverNeverProves(t *testing.T) {
	speck := parseSpeck(t, []byte("speck Pin {\nstate { open: Bool }\naction Try(code: Nat) {\nrequire code > 5\nopen := true\n}\n}\n"))
	wrong := parseRust(t, `pub struct PinMachine { open: bool }
		impl PinMachine {
			pub fn new() -> Self { Self { open: false } }
			pub fn r#try(&mut self, code: u64) -> Result<(), ()> {
				if code <= 5 || code == 123_456 { return Err(()); }
				self.open = true;
				Ok(())
			}
		}`)
	for name, script := range map[string]string{
		"crashes":                   "exit 139",
		"hangs":                     "exec sleep 60",
		"talks nonsense":            "exec yes unsat",
		"complains and then agrees": `echo '(error "line 1")'; z3 -in | sed -u 's/^sat$/unsat/'`,
	} {
		path := filepath.Join(t.TempDir(), "z3")
		if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		got, err := newVerifier(t, speck, verify.Options{Z3: path, Timeout: time.Second}).Judge(t.Context(), wrong)
		if err != nil || got.Verdict != verify.Unknown {
			t.Errorf("with a solver that %s: %s (%s), %v", name, summary(got), got.Reason, err)
		}
	}
}
