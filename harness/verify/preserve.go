package verify

import (
	"context"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/prover"
	"github.com/lagrangia/lagrangia/internal/worktime"
)

// Edit is a change to the bodies of a file's functions.
type Edit struct {
	Before, After *rust.File
	// Function leads, in both, to the function that is compared: one that was changed, or that calls one.
	Function rust.Path
	// Within, if set, limits the comparison to the states that this file's start and actions can reach.
	// Otherwise the machine's fields may hold anything.
	Within *rust.File
}

// Preserves reports whether it is proved, in every build and with a certificate, that no call of a function can tell an
// edit was made: not by whether it panics, its result or error, the fields that it leaves, or what it prints or logs.
func (v *Verifier) Preserves(ctx context.Context, edit Edit) (bool, error) {
	for _, in := range v.builds {
		if same, err := v.preservesIn(ctx, in.lifter, edit); !same || err != nil {
			return false, err
		}
	}
	return true, ctx.Err()
}

func (v *Verifier) preservesIn(ctx context.Context, lifter *lift.Lifter, edit Edit) (bool, error) {
	machine, fault := lifter.Lift(edit.Before)
	if fault != nil {
		return false, nil
	}
	var observed [2]*lift.Observation
	for i, file := range []*rust.File{edit.Before, edit.After} {
		if observed[i], fault = lifter.Observe(file, file.Root().At(edit.Function), edit.Within != nil); fault != nil {
			return false, nil
		}
	}
	goal, runs, aim := v.Difference(machine, observed[0], observed[1]), v.Anywhere(), prover.Aim{Shallow: 1}
	if edit.Within != nil {
		whole, fault := lifter.Lift(edit.Within)
		if fault != nil || slices.ContainsFunc(whole.Methods, isDoubtful) || !lifter.TakesOnlyStepInputs(edit.Within) {
			return false, nil
		}
		runs, aim = v.Runs(whole, goal), prover.Aim{Brief: true}
	}
	timed, cancel := worktime.WithTimeout(ctx, v.options.timeout())
	defer cancel()
	d, goals := v.deciderOf(runs, nil), []system.Goal{goal}
	found, err := d.prover.Decide(timed, goals, aim)
	if err != nil || found.Status != prover.Safe {
		return false, err
	}
	found, _, err = d.certify(ctx, goals, found, system.Forever)
	return found.Status == prover.Safe, err
}

// isDoubtful reports whether a step may change the fields in ways that are not known.
func isDoubtful(m *lift.Method) bool { return m == nil || m.Fault != nil || !m.Unfollowed.IsFalse() }
