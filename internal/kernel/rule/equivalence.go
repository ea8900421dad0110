package rule

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/lift"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Difference is reached where a caller could tell two versions of a function apart, or either cannot be followed.
// It holds of any values of the fields that their types allow, so it can be put to a system that lacks them.
func (s *Spec) Difference(c *lift.Machine, before, after *lift.Observation) system.Goal {
	b := s.b
	same := b.And(b.Eq(before.Panics, after.Panics), b.Or(before.Panics, b.AllEq(before.Outputs, after.Outputs)))
	differs := b.Or(before.Unfollowed, after.Unfollowed, b.Not(same))
	bad := b.And(before.Domain, differs)
	for _, field := range c.Fields {
		if term.Mentions(differs, field.Var) {
			bad = b.And(bad, field.Domain)
		}
	}
	if before.Step < 0 {
		return system.Goal{Step: system.NoStep, Bad: bad}
	}
	return system.Goal{Step: before.Step, Bad: bad}
}

// Anywhere is a system without variables or steps, so that a goal over any fields is reached unless it never holds.
func (s *Spec) Anywhere() system.System { return system.System{Domain: s.b.True} }

// Runs is a candidate left to itself: every run of its actions, whatever the spec says of them, over the fields that
// a goal can depend on. Each of its methods must have been lifted and followed to its end.
func (s *Spec) Runs(c *lift.Machine, goal system.Goal) system.System {
	b := s.b
	var kept []int
	keep := func(terms ...*term.Term) {
		for j, field := range c.Fields {
			if !slices.Contains(kept, j) && slices.Contains(term.Leaves(terms...), field.Var) {
				kept = append(kept, j)
			}
		}
	}
	keep(goal.Bad)
	keep(s.State...)
	for n := 0; n < len(kept); n++ {
		for _, method := range c.Methods {
			keep(method.Next[kept[n]], method.Panics)
		}
	}
	slices.Sort(kept)
	runs := system.System{Init: system.Pick(c.Init, kept), Domain: b.True, Hints: []*term.Term{c.Hint}}
	for _, j := range kept {
		runs.Vars, runs.Domain = append(runs.Vars, c.Fields[j].Var), b.And(runs.Domain, c.Fields[j].Domain)
	}
	for _, hint := range s.System.Hints {
		if !slices.ContainsFunc(term.Leaves(hint), func(leaf *term.Term) bool { return !slices.Contains(runs.Vars, leaf) }) {
			runs.Hints = append(runs.Hints, hint)
		}
	}
	for i, method := range c.Methods {
		runs.Steps = append(runs.Steps, s.step(i, b.And(method.Accepts, b.Not(method.Panics)), b.True, system.Pick(method.Next, kept)))
	}
	return runs
}
