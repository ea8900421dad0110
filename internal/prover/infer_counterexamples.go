package prover

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/prover/clauses"
)

// counterexample is a state that fits the invariant so far, and that reaches a goal or has a move which breaks the invariant.
type counterexample struct {
	before, after judgedState        // after has no state where a goal is reached
	separated     *clauses.Separator // the last that was asked to exclude it
	by            probe              // that found it
	of            int                // the case
}

// stands reports whether a counterexample shows that some clauses are not inductive, or do not exclude the goals.
func (n *inference) stands(x *counterexample, invariant []*clause) bool {
	return !n.excludes(invariant, &x.before) && (x.after.Values == nil || n.excludes(invariant, &x.after))
}

func (n *inference) excludes(invariant []*clause, s *judgedState) bool {
	return slices.ContainsFunc(invariant, func(c *clause) bool { return !n.holdsAt(s, c) })
}

// judgedState is a state that remembers which clauses hold in it.
type judgedState struct {
	clauses.State
	holds map[*clause]bool
}

func judged(state []ir.Value) judgedState { return judgedState{State: clauses.State{Values: state}} }

// breaks reports whether a clause fails after a counterexample. Nil stands for the absence of a goal.
func (n *inference) breaks(x *counterexample, c *clause) bool {
	if c == nil || x.after.Values == nil {
		return c == nil && x.after.Values == nil
	}
	return !n.holdsAt(&x.after, c) && n.holdsAt(&x.before, c)
}

// peers lists the latest other counterexamples in which the same case breaks the same clause.
func (n *inference) peers(x *counterexample) (peers []*counterexample) {
	const most = 8
	var broken *clause
	if at := slices.IndexFunc(n.active, func(c *clause) bool { return n.breaks(x, c) }); at >= 0 {
		broken = n.active[at]
	}
	basic := lists.Filter(n.active, (*clause).IsBasic)
	for _, other := range slices.Backward(n.counterexamples) {
		if other != x && other.of == x.of && len(peers) < most && n.breaks(other, broken) && !n.excludes(basic, &other.before) {
			peers = append(peers, other)
		}
	}
	return peers
}

func (n *inference) holdsAt(s *judgedState, c *clause) bool {
	holds, known := s.holds[c]
	if !known {
		if s.holds == nil {
			s.holds = map[*clause]bool{}
		}
		n.eval.SetAll(n.system.Vars, s.Values)
		holds = !n.isRefuted(c.Formula)
		s.holds[c] = holds
	}
	return holds
}
