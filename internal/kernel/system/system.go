// Package system defines the question that the prover searches and the certificate
// checker decides: can a state machine over terms reach a goal, and how soon?
package system

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// System is a state machine over terms. A variable or an unknown that is neither one of
// Vars nor an input may be anything, and something else at each move.
type System struct {
	Vars   []*term.Term
	Init   []*term.Term // beside Vars
	Domain *term.Term   // what the types of the variables guarantee of every state
	Hints  []*term.Term // likely invariants, for the prover; the checker never reads them
	Steps  []Step
}

// Step is one kind of transition, over the system's variables and its own inputs.
type Step struct {
	Inputs  []*term.Term
	Domain  *term.Term // the inputs that may be given
	Enabled *term.Term
	// Assumed fails only where one of the goals is reached by this very step. It
	// strengthens induction, and a search for a shortest run can do without it.
	Assumed *term.Term
	Next    []*term.Term // beside the system's Vars
}

// Possible holds of the states and inputs for which the step is taken.
func (s Step) Possible(b *term.Builder) *term.Term { return b.And(s.Domain, s.Enabled, s.Assumed) }

// Move is one step taken.
type Move struct {
	Step   int
	Inputs []ir.Value
}

// Goal is something to reach. It is reached by a run whose last move gives Step inputs of its domain
// for which Bad holds, whether or not the step is enabled.
type Goal struct {
	Step int
	Bad  *term.Term
}

// NoStep is the step of a goal that is reached by a run that ends in a state where Bad holds.
const NoStep = -1

// Forever is a number of moves that stands for runs of every length.
const Forever = math.MaxInt32

// LastMove is 1 where reaching the goal takes a move of its own.
func (g Goal) LastMove() int {
	if g.Step == NoStep {
		return 0
	}
	return 1
}

// Reaches gives the inputs of a goal's last move, and the formula over them and the state that reaches it.
func (s *System) Reaches(b *term.Builder, g Goal) (inputs []*term.Term, formula *term.Term) {
	if g.Step == NoStep {
		return nil, g.Bad
	}
	return s.Steps[g.Step].Inputs, b.And(s.Steps[g.Step].Domain, g.Bad)
}

// Terms lists every term of the system's steps and start.
func (s *System) Terms() []*term.Term {
	terms := append([]*term.Term{s.Domain}, s.Init...)
	for _, step := range s.Steps {
		terms = append(append(terms, step.Domain, step.Enabled), step.Next...)
	}
	return terms
}

// IsScalar reports whether a solver takes the system as it is.
func (s *System) IsScalar() bool { return term.AreScalar(s.Vars...) && term.AreScalar(s.Terms()...) }

// Project keeps the variables at some indices, and every step under its own index. A variable that
// is left out may then be anything, so each run of the system is also one of the projection.
func (s *System) Project(b *term.Builder, kept []int) System {
	part := System{Vars: Pick(s.Vars, kept), Init: Pick(s.Init, kept)}
	part.Domain, part.Hints = b.And(conjunctsOver(part.Vars, s.Domain)...), conjunctsOver(part.Vars, s.Hints...)
	for _, step := range s.Steps {
		step.Next = Pick(step.Next, kept)
		part.Steps = append(part.Steps, step)
	}
	return part
}

// Pick lists the terms at some indices.
func Pick(terms []*term.Term, indices []int) []*term.Term {
	picked := make([]*term.Term, len(indices))
	for n, i := range indices {
		picked[n] = terms[i]
	}
	return picked
}

// conjunctsOver lists the conjuncts of some formulas that mention any of the variables.
func conjunctsOver(variables []*term.Term, formulas ...*term.Term) []*term.Term {
	var conjuncts []*term.Term
	for _, formula := range formulas {
		conjuncts = append(conjuncts, term.Conjuncts(formula)...)
	}
	return slices.DeleteFunc(conjuncts, func(conjunct *term.Term) bool { return !term.Mentions(conjunct, variables...) })
}
