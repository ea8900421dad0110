package verify

import (
	"context"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// Options gives the settings that the verifier was made with.
func (v *Verifier) Options() Options { return v.options }

// Glimpse does the work of [Verifier.Distance], has it certified, and shows what stands behind the
// number. A counterexample comes as calls, without a trace. Unless UpperBound is
// set, its depth is exact up to max(limit, 1), and otherwise a shortest one is deeper than limit.
func (v *Verifier) Glimpse(ctx context.Context, file *rust.File, limit int) (Result, []ir.Call, error) {
	j, err := v.certified(ctx, file, exactUpTo(limit))
	if err != nil || j.Verdict != Counterexample {
		return j.Result, nil, err
	}
	return j.Result, v.Calls(j.run()), nil
}

// Retrace is [Verifier.Replay] under one matching, given as in [Result.Fields].
func (v *Verifier) Retrace(file *rust.File, fields []string, calls []ir.Call) (Result, bool) {
	c, _ := v.admit(file)
	if c == nil {
		return Result{}, false
	}
	m := v.matchingNamed(c, fields)
	if m == nil {
		return Result{}, false
	}
	r, fails := v.replayBuilds(c, m, calls, !v.options.Searching)
	return v.Describe(file, r), fails
}
