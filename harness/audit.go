package harness

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/lagrangia/lagrangia/internal/rustc"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
)

// Disagreement is a verdict that the compiled program contradicts: a fault of Lagrangia. Its Save writes the case to a folder.
type Disagreement = oracle.Disagreement

// audit tests on the compiled programs both the verdicts and the candidates that have none.
func (r *batchRun) audit(ctx context.Context) error {
	compiler, err := oracle.New(ctx)
	if err != nil {
		return err
	}
	defer compiler.Close()
	for _, speck := range r.Specks {
		decided, cases := r.cases(speck, verify.Proved, verify.Counterexample)
		unknown, open := r.cases(speck, verify.Unknown)
		audits, err := compiler.Audit(ctx, speck, cases, oracle.Search{})
		if err != nil {
			return err
		}
		for i, audit := range audits {
			r.heed(decided[i], cases[i], audit)
		}
		judgements, err := compiler.Test(ctx, speck, open, oracle.Search{Calls: oracle.ThoroughCalls})
		if err != nil {
			return err
		}
		for i, judgement := range judgements {
			r.heedTest(unknown[i], judgement)
		}
	}
	return nil
}

// cases gives the inputs of a speck that have one of some verdicts and can be run.
func (r *batchRun) cases(speck *ir.Speck, verdicts ...verify.Verdict) (judged []*Judged, cases []oracle.Case) {
	for i := range r.judged {
		j := &r.judged[i]
		if j.Speck != speck || !j.Compiled || !slices.Contains(verdicts, j.Verdict) {
			continue
		}
		c, err := j.asCase(r.Options)
		if err != nil {
			j.Oracle = "it compiles, but was not tested, since Lagrangia cannot read its syntax."
			continue
		}
		judged, cases = append(judged, j), append(cases, c)
	}
	return judged, cases
}

func (j Judged) asCase(options verify.Options) (c oracle.Case, err error) {
	c = oracle.Case{Result: j.Result, Source: j.Source, Profile: cmp.Or(options.Profile, rust.Both), Binding: options.Binding}
	c.File, c.Source.Text, err = rustc.Outline(j.Text)
	return c, err
}

// heedTest enters what came of testing a candidate that the verifier left unknown.
func (b Batch) heedTest(j *Judged, tested oracle.Judgement) {
	j.TestedCalls = tested.Calls
	switch {
	case tested.Verdict == verify.Counterexample:
		j.Oracle = "it found this by testing. The verifier had no verdict: " + j.Locate(j.Result).Reason
		text, _ := parseText(j.Text) // it has been parsed before
		j.Assessment = judged{file: text.file, result: tested.Result}.assess(b.Formula)
		j.Compiled = true
	case tested.Survived:
		j.Oracle = fmt.Sprintf("it compiles, and conformed on %d calls. That is no proof.", tested.Calls)
	default:
		j.Oracle = "it compiles, but was not fully tested: " + tested.Reason
	}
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
	default:
		j.Oracle = "the counterexample reproduces in the compiled program."
	}
}

// WriteTest gives a counterexample as the text of a Rust test that is to lie in a folder. If that
// is a folder of a crate, such as its tests, Cargo can run the file; otherwise it is to be appended to the candidate.
func (j Judged) WriteTest(folder string, binding verify.Binding) (string, error) {
	c, err := j.asCase(verify.Options{Binding: binding})
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(filepath.Join(folder, "..", "Cargo.toml")); err == nil && j.Root() != "" {
		return oracle.CargoTest(j.Speck, c, filepath.Join(folder, ".."))
	}
	return oracle.RustTest(j.Speck, c)
}
