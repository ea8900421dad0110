package harness

import (
	"context"

	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
)

// Disagreement is a verdict that the compiled program contradicts: a fault of Lagrangia. Its Save writes the case to a folder.
type Disagreement = oracle.Disagreement

// audit tests the verdicts on the compiled programs.
func (r *batchRun) audit(ctx context.Context) error {
	compiler, err := oracle.New(ctx)
	if err != nil {
		return err
	}
	defer compiler.Close()
	for _, speck := range r.Specks {
		var audited []*Judged
		var cases []oracle.Case
		for i := range r.judged {
			if j := &r.judged[i]; j.Speck == speck && j.Compiled && j.Verdict != verify.Invalid {
				if text, _ := parseText(j.Text); text.syntax == nil {
					audited, cases = append(audited, j), append(cases, oracle.Case{File: text.file, Result: j.Result})
				}
			}
		}
		audits, err := compiler.Audit(ctx, speck, cases, oracle.Search{})
		if err != nil {
			return err
		}
		for i, audit := range audits {
			r.heed(audited[i], cases[i], audit)
		}
	}
	return nil
}

// heed enters what the oracle saw. A verdict that it contradicts is withdrawn.
func (b Batch) heed(j *Judged, c oracle.Case, audit oracle.Audit) {
	switch {
	case audit.Disagreement != nil:
		j.Oracle, j.Fault, j.Disagreement = "it disagrees.", true, audit.Disagreement
		j.Assessment = AssessUndecided(b.Formula, c.File,
			verify.Result{Verdict: verify.Unknown, Cause: Contradicted, Reason: "a fault of Lagrangia: " + audit.Disagreement.Message})
		j.Compiled = true
	case audit.Unchecked != "":
		j.Oracle = "it compiles, but was not fully tested: " + audit.Unchecked
	case j.Verdict == verify.Proved:
		j.Oracle = "it compiles, and survived a search for counterexamples."
	case j.Verdict == verify.Counterexample:
		j.Oracle = "the counterexample reproduces in the compiled program."
	default:
		j.Oracle = "it compiles."
	}
}
