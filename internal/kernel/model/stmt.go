package model

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func (r *run) block(body []ir.Stmt) {
	scope := len(r.locals)
	r.statements(body)
	r.locals = r.locals[:scope]
}

func (r *run) statements(body []ir.Stmt) {
	for _, stmt := range body {
		if !r.keepsLocals {
			r.statement(stmt)
			continue
		}
		returned, before := r.returned, slices.Clone(r.locals)
		r.statement(stmt)
		for i, l := range before {
			r.locals[i].value = r.b.Ite(returned, l.value, r.locals[i].value)
		}
	}
}

func (r *run) statement(stmt ir.Stmt) {
	b := r.b
	switch s := stmt.(type) {
	case *ir.Require:
		cond := r.value(s.Cond)
		r.refused, r.live = b.Or(r.refused, b.And(r.live, b.Not(cond))), b.And(r.live, cond)
	case *ir.Let:
		r.bind(s.Name, r.value(s.Value))
	case *ir.Assign:
		value := r.value(s.Value)
		_, store := r.place(s.Target, true)
		store(value)
	case *ir.If:
		r.branch(s)
	case *ir.For:
		r.loop(s)
	case *ir.Return:
		result := r.result
		if s.Value != nil {
			result = r.value(s.Value)
		}
		r.leave(r.live, r.state, result)
		r.live = b.False
	case *ir.Emit:
		r.values(s.Values)
	case *ir.Invoke:
		r.invoke(s)
	case *ir.Unmodelled:
		r.forget(s.Note.String())
	default:
		panic(fmt.Sprintf("model: no case for %T", stmt))
	}
}

// place reads an assignment's target and says how to write it. Only a place that
// is overwritten whole may be a key that is not there yet.
func (r *run) place(e *ir.Expr, whole bool) (value *term.Term, store func(*term.Term)) {
	b := r.b
	if e.Op == ir.OpState || e.Op == ir.OpLocal {
		return *r.slot(e), func(v *term.Term) { *r.slot(e) = v }
	}
	outer, storeOuter := r.place(e.Args[0], false)
	switch e.Op { //nolint:exhaustive // what is left of a valid target is an index
	case ir.OpField:
		field := ir.IndexOf(e.Args[0].Type.Fields, e.Name)
		return b.Field(outer, field), func(v *term.Term) { storeOuter(b.With(outer, field, v)) }
	case ir.OpUnwrap:
		return r.unwrap(outer), func(v *term.Term) { storeOuter(b.Some(v)) }
	}
	key := r.value(e.Args[1])
	if outer.Sort.Kind == term.KindList {
		return r.index(outer, key), func(v *term.Term) { storeOuter(b.Update(outer, key, v)) }
	}
	if !whole {
		value = r.index(outer, key)
	}
	return value, func(v *term.Term) { storeOuter(b.Put(outer, key, v)) }
}

func (r *run) branch(s *ir.If) {
	b := r.b
	cond := r.value(s.Cond)
	then, otherwise := r.inner(), r.inner()
	then.block(s.Then)
	otherwise.block(s.Else)
	r.absorb(then, cond)
	r.absorb(otherwise, b.Not(cond))
	r.live = b.And(r.live, b.Ite(cond, then.live, otherwise.live))
	for i := range r.locals {
		r.locals[i].value = b.Ite(cond, then.locals[i].value, otherwise.locals[i].value)
	}
	switch {
	case then.live.IsFalse():
		r.state = otherwise.state
	case otherwise.live.IsFalse():
		r.state = then.state
	default:
		r.state = r.merge(cond, then.state, otherwise.state)
	}
}

// The flags and the result that a loop carries, ahead of the state, the locals and the breaks.
const (
	carriedRefused = iota
	carriedUndefined
	carriedMissing
	carriedReturned
	carriedResult
	carriedState
)

func (r *run) pack(state []*term.Term) []*term.Term {
	carried := slices.Concat([]*term.Term{r.refused, r.undefined, r.missing, r.returned, r.result}, state)
	for _, l := range r.locals {
		carried = append(carried, l.value)
	}
	return append(carried, r.breaks...)
}

func (r *run) carriedBreaks(carried []*term.Term) []*term.Term {
	return carried[len(carried)-len(r.breaks):]
}

func (r *run) unpackVariables(carried []*term.Term) {
	r.state = slices.Clone(carried[carriedState:][:len(r.state)])
	for i := range r.locals {
		r.locals[i].value = carried[carriedState+len(r.state)+i]
	}
}

func (r *run) loop(s *ir.For) {
	b := r.b
	domain, element := r.domain(s.Over)
	after := b.Loop(r.inTurn(s.Over, domain), r.inner().pack(r.state), s.Pos.String(), func(x *term.Term, carried []*term.Term) term.Pass {
		body := r.inner()
		body.unpackVariables(carried)
		body.bind(s.Name, element(x))
		body.block(s.Body)
		body.locals = body.locals[:len(r.locals)]
		body.undefined = b.Or(carried[carriedUndefined], body.undefined)
		body.missing = b.Or(carried[carriedMissing], body.missing)
		for i, earlier := range r.carriedBreaks(carried) {
			body.breaks[i] = b.Or(earlier, body.breaks[i])
		}
		pass := term.Pass{Stop: b.Not(body.live), Exit: body.pack(body.finalState()), Next: body.pack(body.state)}
		for _, unchanged := range []int{carriedRefused, carriedReturned, carriedResult} {
			pass.Next[unchanged] = carried[unchanged]
		}
		return pass
	})
	r.unpackVariables(after)
	whole := r.inner()
	whole.refused, whole.undefined, whole.missing = after[carriedRefused], after[carriedUndefined], after[carriedMissing]
	whole.returned, whole.result, whole.breaks = after[carriedReturned], after[carriedResult], r.carriedBreaks(after)
	r.absorb(whole, b.True)
	r.live = b.And(r.live, b.Not(whole.refused), b.Not(whole.returned))
}
