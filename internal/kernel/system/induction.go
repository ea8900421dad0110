package system

import (
	"fmt"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Transition is the start or one step, as a case of an induction.
type Transition struct {
	Step     int // NoStep for the start, before which nothing may be assumed of the variables
	Possible *term.Term
	Next     []*term.Term

	b     *term.Builder
	after *term.Substitution
}

// Transitions lists the start and then every step.
func (s *System) Transitions(b *term.Builder) []Transition {
	cases := []Transition{{NoStep, b.True, s.Init, b, b.Substitute(s.Vars, s.Init)}}
	for i, step := range s.Steps {
		cases = append(cases, Transition{i, step.Possible(b), step.Next, b, b.Substitute(s.Vars, step.Next)})
	}
	return cases
}

// Breaches gives those of some formulas that the transition could affect, and how it would break each.
// The breaches share variables, so they may be asked about singly or as a disjunction.
func (t Transition) Breaches(formulas []*term.Term) (affected, breaches []*term.Term) {
	for _, formula := range formulas {
		if after := t.after.In(formula); after != formula || t.Step == NoStep {
			affected, breaches = append(affected, formula), append(breaches, witnessed(t.b, t.b.Not(after), 0))
		}
	}
	return affected, breaches
}

// witnessed names the elements of which a formula starts by saying that they exist.
// With shared names, the other invariants are wanted at a few elements, not at one for each formula.
func witnessed(b *term.Builder, formula *term.Term, nesting int) *term.Term {
	if formula.Op != term.OpExists {
		return formula
	}
	set := formula.Args[0]
	witness := b.Var(fmt.Sprint("witness ", nesting), set.Sort.Elem())
	return b.And(b.Member(witness, set), witnessed(b, b.Apply(formula.Args[1], witness), nesting+1))
}
