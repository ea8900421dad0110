package certificate

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// unrolled raises the number of layers in which a goal's formula does not hold, from cleared toward wanted, by bounded model checking.
func (k *check) unrolled(cert Certificate, inputs []*term.Term, formula *term.Term, cleared, wanted int) int {
	hints := cert.Unrolling
	if cleared > 0 {
		// Moves that leave the kept variables alone are not counted, so depths compare only where those are the same.
		if _, kept := cert.Enumeration.States.Of(); !slices.Equal(kept, hints.Vars) {
			return cleared
		}
	}
	formula = k.settled(system.Step{Domain: k.b.True, Enabled: formula, Assumed: k.b.True}, hints.Goal).Enabled
	part, key := k.system.Project(k.b, hints.Vars), fmt.Sprint(hints.Vars)
	for i := range part.Steps {
		if step := k.settled(part.Steps[i], hints.Settled[i]); step.Enabled != part.Steps[i].Enabled {
			part.Steps[i], key = step, fmt.Sprint(key, i, step.Enabled.ID, ";")
		}
	}
	if k.unrollings[key] == nil {
		k.unrollings[key] = system.Unroll(k.b, part)
	}
	u := k.unrollings[key]
	for cleared < wanted {
		depth := u.NextDepth(cleared, wanted-1)
		for frame := len(u.Frames); frame < min(depth, len(hints.Barred)); frame++ {
			u.Extend(slices.DeleteFunc(slices.Clone(hints.Barred[frame]), func(i int) bool {
				step := part.Steps[i]
				return k.mayReach(u, step.Inputs, k.b.And(step.Domain, step.Enabled), 0, frame)
			}))
		}
		if k.mayReach(u, inputs, formula, cleared, depth) {
			break
		}
		cleared = depth + 1
	}
	return cleared
}

func (k *check) mayReach(u *system.Unrolling, inputs []*term.Term, formula *term.Term, least, most int) bool {
	reached, _ := u.Reaching(inputs, formula, least, most)
	return !k.isUnsat(k.solver.Search, smt.Query{Given: u.Links[:most], Goal: reached, Effort: k.effort})
}

// settled simplifies a step by some literals, if they hold whenever it is taken from a reachable state.
func (k *check) settled(step system.Step, literals []*term.Term) system.Step {
	if len(literals) == 0 || !k.refutes(Subject{Settled, system.NoStep}, k.known, k.b.And(step.Possible(k.b), k.b.Not(k.b.And(literals...)))) {
		return step
	}
	return step.Assuming(k.b, literals)
}
