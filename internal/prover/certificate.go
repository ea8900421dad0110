package prover

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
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
	known := map[*Prover][]*term.Term{}
	for _, g := range goals {
		part := g.prover
		if known[part] == nil {
			invariants, known[part] = append(invariants, part.proofs...), part.known
			if slices.ContainsFunc(goals, func(g *Goal) bool { return g.byList && g.prover == part }) {
				listed := part.everyState()
				invariants = append(invariants, part.inductiveness(part.transitions(), listed)...)
				known[part] = append(slices.Clip(part.known), listed)
			}
		}
		byGoal = append(byGoal, obligation("goal", known[part], part.formula(g)))
	}
	return invariants, byGoal
}

func (p *Prover) everyState() *term.Term {
	everything := make([]int, len(p.system.Vars))
	for i := range everything {
		everything[i] = i
	}
	return p.oneOf(p.samples.nodes, everything)
}
