package verify

import (
	"context"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/certificate"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/prover"
)

// judgement is a verdict with what stands behind it. A counterexample has no trace yet.
type judgement struct {
	Result
	candidate *candidate
	matching  *matching
	decider   *decider
	goals     []system.Goal
	found     prover.Result // of the goals; undecided where the initial state is wrong
	// obligations are those of a proof that has been certified.
	obligations []certificate.Obligation
}

// run is the counterexample.
func (j judgement) run() []system.Move {
	if j.found.Status != prover.Reached {
		return nil
	}
	return j.decider.prover.Run(j.found.Goal)
}

// conclude gives the judgement the verdict that follows from what is known of its goals.
func (j *judgement) conclude(found prover.Result, aim prover.Aim) {
	j.Result, j.found = Result{Fields: j.Fields}, found
	switch found.Status {
	case prover.Safe:
		j.Verdict = Proved
	case prover.Reached:
		j.Verdict, j.Depth = Counterexample, found.Depth
		if j.UpperBound = found.Searched < min(found.Depth-1, aim.Exact); j.UpperBound {
			j.Reason = notShortest(found)
		}
	case prover.Undecided:
		j.Verdict = Unknown
		j.Cause, j.Reason = undecided(found)
	}
}

func (j *judgement) decide(ctx context.Context, aim prover.Aim) error {
	found, err := j.decider.prover.Decide(ctx, j.goals, aim)
	j.conclude(found, aim)
	return err
}

// certified is the only way to a verdict that is reported. It keeps of the prover's what the checker accepts.
func (v *Verifier) certified(ctx context.Context, file *rust.File, aim prover.Aim) (judgement, error) {
	j, err := v.judge(ctx, file, aim)
	if err != nil || j.found.Status == prover.Undecided {
		return j, err
	}
	found, obligations, err := j.decider.certify(ctx, j.goals, j.found, aim.Exact)
	if j.obligations = obligations; err == nil && found.Status == prover.Safe {
		start := []system.Goal{{Step: v.Look(), Bad: v.startBreach(j.candidate, j.matching)}}
		found, obligations, err = v.own.certify(ctx, start, found, system.Forever)
		j.obligations = append(obligations, j.obligations...)
	}
	j.conclude(found, aim)
	return j, err
}
