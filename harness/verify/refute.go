package verify

import (
	"context"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// Refute gives a file's verdict with the calls of some counterexample: where it finds several, one that ends in the
// named action. Like [Verifier.Distance] it is an answer to steer a search by, not one to report.
func (v *Verifier) Refute(ctx context.Context, file *rust.File, action string) (Verdict, []ir.Call, error) {
	j, err := v.judge(ctx, file, exactUpTo(0))
	if err != nil || j.Verdict != Counterexample {
		return j.Verdict, nil, err
	}
	calls := v.Calls(j.run())
	for _, goal := range j.goals {
		if len(calls) == 0 || calls[len(calls)-1].Action == action || v.Steps[goal.Step].Action.Name != action {
			continue
		}
		timed, cancel := context.WithTimeout(ctx, v.options.timeout())
		found, err := j.decider.prover.Decide(timed, []system.Goal{goal}, prover.Aim{Brief: true})
		if cancel(); err != nil || found.Status == prover.Reached {
			j.found = found
			return Counterexample, v.Calls(j.run()), err
		}
	}
	return Counterexample, calls, nil
}
