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
	part, key := k.system.Project(k.b, hints.Vars), fmt.Sprint(hints.Vars)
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
