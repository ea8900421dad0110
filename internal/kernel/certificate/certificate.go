// Package certificate has the last word on whether a system can reach a goal.
//
// The prover's answer is never believed. It hands over a [Certificate], which the
// [Checker] verifies against its own copy of the question, with a solver that nothing
// else talks to. Whatever a certificate holds, the checker accepts only what is true:
// a fault in the prover can cost a verdict, but cannot make a wrong one.
package certificate

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/explicit"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Certificate says why a goal is not reached, or not soon. Its terms are over the variables
// of the flat system. With lemmas alone, it says that no state which fits them reaches the goal.
type Certificate struct {
	Lemmas      []*term.Term // each holds in every reachable state, and its proof may assume those before it
	Enumeration *Enumeration // covers as many moves as its states are complete for
	Unrolling   *Unrolling   // covers the moves that are asked for beyond those
}

// Enumeration says that the goal holds in none of some states, and that these are all there are.
type Enumeration struct {
	States *explicit.States
	// Bound is true of the states. Where it holds, each step can do nothing that it cannot do with the inputs tried.
	Bound *term.Term
	// GoalBound is true of the states too. Where it holds, the goal is reached with one of GoalInputs if at all.
	GoalBound  *term.Term
	GoalInputs [][]ir.Value
}

// Unrolling asks for bounded model checking, with the steps that can be left out. Steps are given by their indices.
type Unrolling struct {
	Vars   []int   // the indices of the variables to unroll
	Barred [][]int // by frame: the steps that cannot be taken so soon
}
