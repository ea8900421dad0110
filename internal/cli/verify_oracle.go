package cli

import (
	"context"
	"fmt"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
)

// faultFolder is where the evidence of a fault of the harness is saved, unless a run has a folder of its own.
const faultFolder = "lagrangia-faults"

// audit tests every verdict on the compiled program.
func (b *batch) audit(ctx context.Context, env *environment) error {
	compiler, err := oracle.New(ctx)
	if err != nil {
		return err
	}
	defer compiler.Close()
	for _, speck := range b.specks {
		var files []*judgedFile
		var cases []oracle.Case
		for i := range b.files {
			if f := &b.files[i]; f.Speck == speck && f.tree != nil {
				files, cases = append(files, f), append(cases, oracle.Case{File: f.tree, Result: f.Result})
			}
		}
		if len(cases) == 0 {
			continue
		}
		audits, err := compiler.Audit(ctx, speck, cases, oracle.Search{})
		if err != nil {
			return err
		}
		for i, audit := range audits {
			if err := b.heed(env, files[i], audit); err != nil {
				return err
			}
		}
	}
	return nil
}

// heed enters what the oracle saw in a file's row. A verdict that it contradicts is withdrawn.
func (b *batch) heed(env *environment, f *judgedFile, audit oracle.Audit) error {
	f.Compiled = audit.Compiled
	switch {
	case audit.Disagreement != nil:
		folder, err := audit.Disagreement.Save(faultFolder)
		if err != nil {
			return err
		}
		env.note("%s: %s", f.Path, audit.Disagreement)
		f.Oracle, f.Fault = "it disagrees.", true
		reason := fmt.Sprintf("a fault of Lagrangia, saved in %s: %s", folder, audit.Disagreement.Message)
		f.Assessment = harness.AssessUndecided(b.formula, f.tree, verify.Result{Verdict: verify.Unknown, Cause: contradicted, Reason: reason})
	case !audit.Compiled && f.Verdict == verify.Invalid:
		f.Oracle = "rustc rejects the file too."
	case !audit.Compiled:
		f.Oracle = "rustc rejects the file."
		f.Assessment = harness.AssessUndecided(b.formula, f.tree, verify.Result{Verdict: verify.Invalid, Cause: verify.TypeError, Reason: "rustc: " + audit.Complaint})
	case audit.Unchecked != "":
		f.Oracle = "it compiles, but was not fully tested: " + audit.Unchecked
	case f.Verdict == verify.Proved:
		f.Oracle = "it compiles, and survived a search for counterexamples."
	case f.Verdict == verify.Counterexample:
		f.Oracle = "the counterexample reproduces in the compiled program."
	default:
		f.Oracle = "it compiles."
	}
	return nil
}
