package model

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func (r *run) quantifier(e *ir.Expr) *term.Term {
	b := r.b
	positions, element := r.domain(e.Args[0])
	at := func(x *term.Term) (decides *term.Term, body *run) {
		body = r.innerAt(x, positions)
		body.bind(e.Name, element(x))
		if decides = body.value(e.Args[1]); e.Op == ir.OpForall {
			decides = b.Not(decides)
		}
		return decides, body
	}
	var decided *term.Term
	whole, ordered := r.inner(), e.Args[0].Type.Kind == ir.KindList
	if ordered && r.exact && (positions.Args[1].Op != term.OpConst || e.Args[0].IsWholeType()) {
		decided, whole.missing = r.searchInProperty(positions, at)
		whole.undefined = whole.missing
	} else {
		after := b.Loop(positions, []*term.Term{b.False, b.False, b.False}, e.Pos.String(), func(x *term.Term, carried []*term.Term) term.Pass {
			decides, body := at(x)
			undefined, missing := b.Or(carried[1], body.undefined), b.Or(carried[2], body.missing)
			// Stopping early shows only in which undefined elements are reached.
			if ordered && !body.undefined.IsFalse() {
				return term.Pass{Next: []*term.Term{carried[0], undefined, missing}, Stop: decides, Exit: []*term.Term{b.True, undefined, missing}}
			}
			return term.Pass{Next: []*term.Term{b.Or(carried[0], decides), undefined, missing}}
		})
		decided, whole.undefined, whole.missing = after[0], after[1], after[2]
	}
	r.absorb(whole, b.True)
	if e.Op == ir.OpForall {
		return b.Not(decided)
	}
	return decided
}

// searchInProperty goes through a range up to the first element that decides. It states that so
// that the order drops out where none does, which is all that matters of a forall in an invariant.
func (r *run) searchInProperty(positions *term.Term, at func(*term.Term) (*term.Term, *run)) (decided, missing *term.Term) {
	b := r.b
	both := b.Lambda(term.Int, func(x *term.Term) *term.Term {
		decides, body := at(x)
		return b.Tuple(decides, body.missing)
	})
	decides := func(x *term.Term) *term.Term { return b.Field(b.Apply(both, x), 0) }
	misses := func(x *term.Term) *term.Term { return b.Field(b.Apply(both, x), 1) }
	decided = b.Exists(positions, decides)
	reached := b.Exists(positions, func(x *term.Term) *term.Term {
		return b.And(misses(x), b.Not(b.Exists(b.Range(positions.Args[0], x), decides)))
	})
	return decided, b.Or(b.And(b.Not(decided), b.Exists(positions, misses)), b.And(decided, reached))
}
