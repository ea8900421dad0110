package evidence

import (
	"context"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Findings gives what the verifier finds of the speck's own properties. It keeps a report in which all are decided.
func (j *Judge) Findings(ctx context.Context) (verify.SpeckReport, error) {
	if j.verifier.Options().Obligations { // which are not kept
		return j.verifier.Findings(ctx)
	}
	// A report names lines and columns, so here layout counts.
	layout := fmt.Appendf(nil, "%v", j.speck.Warnings)
	for e := range j.speck.Expressions() {
		layout = fmt.Appendf(layout, " %v", e.Pos)
	}
	key := Key{Spec: structure.Sum(fmt.Appendf(nil, "%d\n%s", harness.VerifierVersion(), speckdl.Print(j.speck))), Hash: structure.Sum(layout)}
	known, err := j.store.Lookup(key.Spec, key.Hash)
	if err != nil {
		return verify.SpeckReport{}, err
	}
	if len(known) > 0 && known[0].Report != nil {
		return *known[0].Report, nil
	}
	report, err := j.verifier.Findings(ctx)
	isOpen := func(p verify.PropertyResult) bool { return p.Verdict == verify.Unknown || p.UpperBound }
	if err != nil || len(report.Properties) == 0 || slices.ContainsFunc(report.Properties, isOpen) {
		return report, err
	}
	return report, j.store.Record(Entry{Key: key, Finding: Finding{Speck: j.speck.Name, Verdict: verify.Proved, Report: &report}})
}
