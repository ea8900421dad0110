// Package prover decides whether a transition system can reach a goal, and if so
// in how few steps.
//
// A [Prover] serves one [System] for many goals, and keeps what it learns. For each
// goal it goes up a ladder, cheapest first:
//
//  1. sample states, found by running the system, which can only show a goal reached;
//  2. induction from the invariants proved so far;
//  3. more invariants: the system's hints, then guesses that fit the samples, of
//     which the largest inductive subset is kept (the Houdini algorithm);
//  4. the states layer by layer, where the solver has confirmed that the sample
//     inputs lead to every successor there is;
//  5. bounded search by unrolling, k-induction, and Spacer.
//
// Safe always rests on the solver's unsat, or on layers whose completeness does.
// Spacer's invariants are checked like any guess, and every run is evaluated before
// it is believed.
package prover

import (
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// System is a state machine over terms.
type System struct {
	Vars []*term.Term
	// Init gives each variable its first value. Other variables and unknowns in it
	// may be anything; runs are evaluated with the variables at zero.
	Init   []*term.Term
	Domain *term.Term   // holds in every reachable state by construction
	Hints  []*term.Term // likely invariants
	Steps  []Step
}

// Step is one kind of transition, over the system's variables and its own inputs.
type Step struct {
	Inputs  []*term.Term
	Domain  *term.Term   // the inputs that may be given
	Samples [][]ir.Value // inputs worth trying: at least one, and the first within Domain where that reads no state
	Enabled *term.Term
	// Assumed fails only where one of the goals is reached by this very step. It
	// strengthens induction, and a search for a shortest run can do without it.
	Assumed *term.Term
	Next    []*term.Term
}

// Move is one step taken.
type Move struct {
	Step   int
	Inputs []ir.Value
}

// flatten replaces each variable that is a record or an optional by variables for
// its parts, so that more systems are scalar and invariants can speak of the parts.
func flatten(b *term.Builder, system System) (System, *term.Substitution) {
	flat := System{}
	var split func(name string, sort *term.Sort) *term.Term
	split = func(name string, sort *term.Sort) *term.Term {
		switch sort.Kind {
		case term.KindTuple:
			fields := make([]*term.Term, len(sort.Parts))
			for i, part := range sort.Parts {
				fields[i] = split(name+"."+strconv.Itoa(i), part)
			}
			return b.Tuple(fields...)
		case term.KindOption:
			return b.Maybe(split(name+".present", term.Bool), split(name+".content", sort.Elem()))
		default:
			flat.Vars = append(flat.Vars, b.Var(name, sort))
			return flat.Vars[len(flat.Vars)-1]
		}
	}
	assembled := make([]*term.Term, len(system.Vars))
	for i, variable := range system.Vars {
		assembled[i] = split(variable.Name, variable.Sort)
	}
	s := b.Substitute(system.Vars, assembled)
	flat.Init, flat.Domain, flat.Hints = parts(b, system.Init), s.In(system.Domain), s.InAll(system.Hints)
	for _, step := range system.Steps {
		step.Domain, step.Enabled, step.Assumed = s.In(step.Domain), s.In(step.Enabled), s.In(step.Assumed)
		step.Next = parts(b, s.InAll(step.Next))
		flat.Steps = append(flat.Steps, step)
	}
	return flat, s
}

// parts lists the values of the variables that flatten makes for these.
func parts(b *term.Builder, values []*term.Term) []*term.Term {
	var flat []*term.Term
	for _, value := range values {
		switch value.Sort.Kind {
		case term.KindTuple:
			for i := range value.Sort.Parts {
				flat = append(flat, parts(b, []*term.Term{b.Field(value, i)})...)
			}
		case term.KindOption:
			flat = append(append(flat, b.IsSome(value)), parts(b, []*term.Term{b.Unwrap(value)})...)
		default:
			flat = append(flat, value)
		}
	}
	return flat
}

// terms lists every term of the system's steps and start.
func (s *System) terms() []*term.Term {
	terms := append([]*term.Term{s.Domain}, s.Init...)
	for _, step := range s.Steps {
		terms = append(append(terms, step.Domain, step.Enabled), step.Next...)
	}
	return terms
}
