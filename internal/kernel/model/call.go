package model

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// call runs an action from a state, and then reads its postconditions.
func (m *Model) call(action *ir.Action, state, args []*term.Term) *run {
	r := m.newRun(state, m.sortOf(action.Result))
	r.keepsLocals = len(action.Postconditions) > 0
	for i, param := range action.Params {
		r.bind(param.Name, args[i])
	}
	r.statements(action.Body)
	for _, post := range action.Postconditions {
		reader := m.newRun(r.finalState(), term.Unit)
		reader.before, reader.result, reader.locals = state, r.result, r.locals
		i := slices.Index(m.postconditions, post)
		r.breaks[i] = m.b.Or(r.breaks[i], m.b.Not(reader.property(post.Cond)))
	}
	return r
}

func (r *run) invoke(s *ir.Invoke) {
	args := r.values(s.Args)
	callee := r.call(r.Speck.Action(s.Action), slices.Clone(r.state), args)
	r.state = callee.finalState()
	callee.returned = r.b.False // its return ends only the callee
	r.absorb(callee, r.b.True)
	r.live = r.b.And(r.live, r.b.Not(callee.refused))
}

// forget models a statement that may write anything, call any action, refuse, or return.
func (r *run) forget(reason string) {
	b := r.b
	for i, value := range r.state {
		r.state[i] = b.Unknown(value.Sort, reason)
	}
	for i, l := range r.locals {
		r.locals[i].value = b.Unknown(l.value.Sort, reason)
	}
	anything := r.inner()
	anything.refused = b.Unknown(term.Bool, reason)
	anything.returned = b.And(b.Not(anything.refused), b.Unknown(term.Bool, reason))
	anything.result = b.Unknown(r.result.Sort, reason)
	for i, possible := range r.mayBreak(reason) {
		anything.breaks[i] = b.And(possible, b.Unknown(term.Bool, reason))
	}
	r.absorb(anything, b.True)
	r.live = b.And(r.live, b.Not(anything.refused), b.Not(anything.returned))
}

// mayBreak says of each postcondition that a call from some state, with some arguments,
// breaks it. Part-way through a step, neither need fit its type.
func (m *Model) mayBreak(reason string) []*term.Term {
	if m.breakable != nil {
		return m.breakable
	}
	b := m.b
	// Pseudo-code within the actions themselves then adds nothing: all that it could call is covered here.
	m.breakable = slices.Repeat([]*term.Term{b.False}, len(m.postconditions))
	breakable := slices.Clone(m.breakable)
	for _, action := range m.Speck.Actions {
		if len(action.Postconditions) == 0 {
			continue
		}
		var variables, unknowns []*term.Term
		for _, v := range slices.Concat(m.Speck.State, action.Params) {
			variables = append(variables, b.Var(fmt.Sprint("any.", len(variables)), m.sortOf(v.Type)))
			unknowns = append(unknowns, b.Unknown(m.sortOf(v.Type), reason))
		}
		r := m.call(action, variables[:len(m.State)], variables[len(m.State):])
		for _, post := range action.Postconditions {
			i := slices.Index(m.postconditions, post)
			breakable[i] = b.Substitute(variables, unknowns).In(b.And(b.Not(r.refused), b.Not(r.missing), r.breaks[i]))
		}
	}
	m.breakable = breakable
	return breakable
}
