package verify

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/worktime"
)

// Refute gives a file's verdict with the calls of some counterexample: where it finds several, one that ends in the
// named action. Like [Verifier.Distance] it is an answer to steer a search by, not one to report.
func (v *Verifier) Refute(ctx context.Context, file *rust.File, action string) (Result, []ir.Call, error) {
	j, err := v.judge(ctx, file, exactUpTo(0))
	if err != nil || j.Verdict != Counterexample {
		return j.Result, nil, err
	}
	calls := v.Calls(j.run())
	for _, goal := range j.goals {
		if len(calls) == 0 || calls[len(calls)-1].Action == action || v.Steps[goal.Step].Action.Name != action {
			continue
		}
		timed, cancel := worktime.WithTimeout(ctx, v.options.timeout())
		found, err := j.decider.prover.Decide(timed, []system.Goal{goal}, prover.Aim{Brief: true})
		if cancel(); err != nil || found.Status == prover.Reached {
			j.found = found
			return j.Result, v.Calls(j.run()), err
		}
	}
	return j.Result, calls, nil
}

// Rehearse is [Verifier.Replay] for sorting out many files. It gives no verdict where the calls do not refute the file,
// and says at once if it could not be proved anyway, since it is invalid or not wholly modelled.
func (v *Verifier) Rehearse(file *rust.File, calls []ir.Call) Result {
	c, refusal := v.admit(file)
	if c == nil {
		return refusal
	}
	for _, method := range c.Methods {
		if method != nil && method.Fault != nil {
			return v.refusal(method.Fault)
		}
	}
	if c.only != nil { // most files fail in the first build, which spares lifting the second
		if r, fails := v.replay(c, c.only, calls, false); fails || len(v.builds) == 1 {
			return r.Result
		}
	}
	result, _ := v.Replay(file, calls)
	return result
}

// ChangesErrors reports whether a short search finds a call of an action that two files both refuse, with different
// errors. The function is that action's. It serves to choose among repairs, and its "no" proves nothing.
func (v *Verifier) ChangesErrors(ctx context.Context, edit Edit) (bool, error) {
	lifter := v.builds[0].lifter
	var machines [2]*lift.Machine
	var observed [2]*lift.Observation
	for i, file := range []*rust.File{edit.Before, edit.After} {
		var fault, other *lift.Fault
		machines[i], fault = lifter.Lift(file)
		if observed[i], other = lifter.Observe(file, file.Root().At(edit.Function), true); fault != nil || other != nil || observed[i].Step < 0 {
			return false, nil
		}
	}
	if slices.ContainsFunc(slices.Concat(machines[0].Methods, machines[1].Methods), isDoubtful) {
		return false, nil
	}
	b, goal := v.b, system.Goal{Step: observed[0].Step}
	goal.Bad = b.And(observed[0].Domain, b.Not(b.Eq(observed[0].Returned(), observed[1].Returned())))
	for i, machine := range machines {
		goal.Bad = b.And(goal.Bad, b.Not(observed[i].Panics), b.Not(machine.Methods[goal.Step].Ok))
	}
	timed, cancel := worktime.WithTimeout(ctx, v.options.timeout())
	defer cancel()
	found, err := v.deciderOf(v.Runs(machines[1], goal), nil).prover.Decide(timed, []system.Goal{goal}, prover.Aim{Shallow: 1})
	return found.Status == prover.Reached, err
}
