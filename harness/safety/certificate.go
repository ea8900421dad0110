package safety

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/term"
)

// Obligation is a set of formulas that cannot hold together.
type Obligation struct {
	Name     string
	Formulas []*term.Term
}

func obligation(name string, given []*term.Term, formula *term.Term) Obligation {
	return Obligation{name, append(slices.Clip(given), formula)}
}

// Certificate gives the obligations on which the safety of goals rests: those of
// the invariants, and one beside each goal that assumes the invariants.
func (p *Prover) Certificate(goals []*Goal) (invariants, byGoal []Obligation) {
	invariants = slices.Clone(p.proofs)
	known := p.known
	if slices.ContainsFunc(goals, func(g *Goal) bool { return g.byList }) {
		everything := make([]int, len(p.system.Vars))
		for i := range everything {
			everything[i] = i
		}
		listed := p.oneOf(p.samples.nodes, everything)
		invariants, known = append(invariants, p.inductiveness(p.transitions(), listed)...), append(slices.Clip(known), listed)
	}
	for _, g := range goals {
		byGoal = append(byGoal, obligation("goal", known, p.formula(g)))
	}
	return invariants, byGoal
}
