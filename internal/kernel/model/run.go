package model

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// run is the symbolic state part-way through an action or a property.
//
// The state is not frozen by a refusal, since a refused step's Next means nothing.
// It is frozen by a return: what was written by then is kept in exit.
type run struct {
	*Model
	state  []*term.Term
	before []*term.Term // the state that old() reads
	locals []local
	exact  bool // a property: integers have no range
	// keepsLocals freezes the locals at a return too, for postconditions to read.
	keepsLocals bool
	given       []*term.Term // that the variable of each enclosing quantifier is in its domain

	live                        *term.Term   // control is here, given that it entered the enclosing branch or loop body
	refused, undefined, missing *term.Term   // likewise relative
	breaks                      []*term.Term // likewise; see [Step.Breaks]
	returned                    *term.Term
	exit                        []*term.Term // the state at the return
	result                      *term.Term
}

type local struct {
	name  string
	value *term.Term
}

func (m *Model) newRun(state []*term.Term, result *term.Sort) *run {
	b := m.b
	return &run{
		Model: m, state: slices.Clone(state), before: state, exit: state, result: b.Zero(result),
		live: b.True, refused: b.False, undefined: b.False, missing: b.False, returned: b.False,
		breaks: slices.Repeat([]*term.Term{b.False}, len(m.postconditions)),
	}
}

// inner starts a branch or a loop body.
func (r *run) inner() *run {
	inner := r.newRun(r.state, r.result.Sort)
	inner.before, inner.exact, inner.locals, inner.result = r.before, r.exact, slices.Clone(r.locals), r.result
	inner.keepsLocals, inner.given = r.keepsLocals, r.given
	return inner
}

// innerAt starts the body of a quantifier for one of its positions.
func (r *run) innerAt(x, positions *term.Term) *run {
	inner := r.inner()
	inner.given = append(slices.Clip(r.given), r.b.Member(x, positions))
	return inner
}

// absorb takes over what happened in an inner run that was entered where cond holds.
func (r *run) absorb(inner *run, cond *term.Term) {
	b := r.b
	entered := b.And(r.live, cond)
	r.refused = b.Or(r.refused, b.And(entered, inner.refused))
	r.undefined = b.Or(r.undefined, b.And(entered, inner.undefined))
	r.missing = b.Or(r.missing, b.And(entered, inner.missing))
	for i, breaks := range inner.breaks {
		r.breaks[i] = b.Or(r.breaks[i], b.And(entered, breaks))
	}
	r.leave(b.And(entered, inner.returned), inner.exit, inner.result)
}

// leave records a return that happens where cond holds.
func (r *run) leave(cond *term.Term, state []*term.Term, result *term.Term) {
	switch b := r.b; {
	case cond.IsFalse():
	case r.returned.IsFalse():
		r.returned, r.exit, r.result = cond, slices.Clone(state), result
	default:
		r.returned, r.exit, r.result = b.Or(r.returned, cond), r.merge(cond, state, r.exit), b.Ite(cond, result, r.result)
	}
}

func (r *run) merge(cond *term.Term, then, otherwise []*term.Term) []*term.Term {
	merged := make([]*term.Term, len(then))
	for i := range merged {
		merged[i] = r.b.Ite(cond, then[i], otherwise[i])
	}
	return merged
}

// finalState is the state at the end of the run, where it was not refused.
func (r *run) finalState() []*term.Term {
	if r.live.IsFalse() && !r.returned.IsFalse() {
		return r.exit
	}
	return r.merge(r.returned, r.exit, r.state)
}

func (r *run) bind(name string, value *term.Term) { r.locals = append(r.locals, local{name, value}) }

// slot finds where a state variable or a local is kept.
func (r *run) slot(e *ir.Expr) **term.Term {
	if e.Op == ir.OpLocal {
		for i := range slices.Backward(r.locals) {
			if r.locals[i].name == e.Name {
				return &r.locals[i].value
			}
		}
		panic("model: unbound local " + e.Name)
	}
	if i := ir.IndexOf(r.Speck.State, e.Name); i >= 0 {
		return &r.state[i]
	}
	return &r.Free[ir.IndexOf(r.Speck.Free, e.Name)]
}

// fail notes that something is missing or divided by zero where cond holds.
func (r *run) fail(cond *term.Term) {
	if slices.Contains(r.given, r.b.Not(cond)) {
		return
	}
	cond = r.b.And(r.live, cond)
	r.missing, r.undefined = r.b.Or(r.missing, cond), r.b.Or(r.undefined, cond)
}

// checked notes that the step is undefined where value does not fit its type.
func (r *run) checked(value *term.Term, typ *ir.Type) *term.Term {
	if low, high, ok := typ.Bounds(); ok && !r.exact {
		r.undefined = r.b.Or(r.undefined, r.b.And(r.live, r.b.Outside(value, low, high)))
	}
	return value
}

// property says that a condition is defined and true, over unbounded integers.
func (r *run) property(cond *ir.Expr) *term.Term {
	r.exact = true
	value := r.value(cond)
	return r.b.And(r.b.Not(r.missing), value)
}
