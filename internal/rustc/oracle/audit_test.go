package oracle_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
)

const turnstile = `speck Turnstile {
    state { count: Nat }
    action Pass(people: Nat) {
        require people <= 2
        count := count + people
    }
}`

// claimed is a counterexample that a verifier, right or wrong, might give.
func claimed(cause verify.Cause, people ...int64) verify.Result {
	trace := &verify.Trace{}
	for _, n := range people {
		trace.Steps = append(trace.Steps, verify.Step{Call: ir.Call{Action: "Pass", Args: []ir.Value{ir.IntValue(n)}}})
	}
	return verify.Result{Verdict: verify.Counterexample, Cause: cause, Depth: len(people), Trace: trace, Fields: []string{"count"}}
}

var proved = verify.Result{Verdict: verify.Proved, Fields: []string{"count"}}

func TestAuditCatchesEachKindOfWrongVerdict(t *testing.T) {
	speck := parseSpeck(t, turnstile)
	right, capped := edited(t, speck), edited(t, speck, "people > 2", "people > 2 || self.count == 4")
	illTyped := edited(t, speck, "people > 2", "people")
	misreported := claimed(verify.BrokeGuard, 2, 2, 0)
	misreported.Trace.Steps[0].Actual = &verify.Outcome{Status: verify.Succeeded, State: ir.State{ir.IntValue(9)}}
	unsure := claimed(verify.BrokeGuard, 1, 1, 2, 0)
	unsure.UpperBound = true
	cases := []oracle.Case{
		{File: capped, Result: unsure},
		{File: right, Result: proved},
		{File: capped, Result: claimed(verify.BrokeGuard, 2, 2, 0)},
		{File: capped, Result: verify.Result{Verdict: verify.Unknown}},
		{File: illTyped, Result: verify.Result{Verdict: verify.Invalid, Cause: verify.TypeError}},
		{File: illTyped, Result: proved},
		{File: capped, Result: proved},
		{File: right, Result: claimed(verify.BrokeGuard, 2)},
		{File: capped, Result: claimed(verify.BrokeGuard, 1, 1, 2, 0)},
		{File: capped, Result: claimed(verify.BrokeGuard, 2, 2, 0, 0)},
		{File: capped, Result: claimed(verify.BrokeEffect, 2, 2, 0)},
		{File: capped, Result: misreported},
		{File: right, Result: verify.Result{Verdict: verify.Invalid, Cause: verify.TypeError, Reason: "why"}},
	}
	var got []string
	for _, audit := range must(compiled.Audit(t.Context(), speck, cases, quick))(t) {
		switch {
		case audit.Disagreement != nil:
			got = append(got, strings.TrimPrefix(audit.Disagreement.Message, "the verdict is "))
		case !audit.Compiled:
			got = append(got, "not compiled")
		default:
			got = append(got, audit.Unchecked)
		}
	}
	want := []string{
		"", "", "", "", "not compiled", "not compiled",
		"PROVED, but the compiled candidate breaks conformance (guard) at depth 3",
		"COUNTEREXAMPLE (guard) at depth 1, but the compiled candidate conforms on the counterexample's calls",
		"COUNTEREXAMPLE (guard) at depth 4, but the compiled candidate breaks conformance (guard) at depth 3",
		"COUNTEREXAMPLE (guard) at depth 4, but the counterexample's calls break conformance at depth 3",
		"COUNTEREXAMPLE (effect) at depth 3, but what the counterexample breaks is guard",
		"COUNTEREXAMPLE (guard) at depth 3, but the compiled candidate does not do what the trace shows",
		"INVALID (why), but rustc accepts the file",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDisagreementIsShrunkAndSaved(t *testing.T) {
	speck := parseSpeck(t, turnstile)
	file := edited(t, speck, "+= people", "+= people.min(1 + (self.count < 2) as u64)")
	audits := must(compiled.Audit(t.Context(), speck, []oracle.Case{{File: file, Result: proved}}, quick))(t)
	folder := must(audits[0].Disagreement.Save(t.TempDir()))(t)
	for name, want := range map[string]string{
		"spec.speckdl": speckdl.Print(speck),
		"candidate.rs": file.Source(),
		"calls.txt": `the verdict is PROVED, but the compiled candidate breaks conformance (effect) at depth 2

new()
  spec:     ok; count = 0
  compiled: ok; count = 0

Pass(2)
  spec:     ok; count = 2
  compiled: ok; count = 2

Pass(2)
  spec:     ok; count = 4
  compiled: ok; count = 3
`,
	} {
		if diff := cmp.Diff(want, string(must(os.ReadFile(filepath.Join(folder, name)))(t))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// The oracle is a check only while it takes nothing from the verifier but its types.
func TestOracleImportsNothingThatItChecks(t *testing.T) {
	for _, path := range must(filepath.Glob("*.go"))(t) {
		source := string(must(os.ReadFile(path))(t))
		for _, forbidden := range []string{`/lift"`, `/term"`, `/model"`, `/smt"`, `/lower"`, `/prover"`, "verify.New"} {
			if strings.Contains(source, forbidden) && !strings.HasSuffix(path, "_test.go") {
				t.Errorf("%s uses %s", path, forbidden)
			}
		}
	}
}
