package lower

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// head rewrites the top of t until it builds a value, computes on scalars or
// strings, or is a path: a part of a variable.
func (l *lowering) head(t *term.Term) *term.Term {
	if t.IsScalar() || len(t.Args) == 0 {
		return t
	}
	result := l.heads[t]
	if result == nil {
		l.spend()
		if result = l.unfold(t); result != t {
			result = l.head(result)
		}
		l.heads[t] = result
	}
	return result
}

// unfold takes one step toward t's head.
func (l *lowering) unfold(t *term.Term) *term.Term {
	switch t.Op { //nolint:exhaustive // anything else is its own head
	case term.OpIte:
		if cond := l.scalar(t.Args[0]); cond.Op == term.OpConst {
			return l.Ite(cond, t.Args[1], t.Args[2])
		}
	case term.OpField, term.OpIsSome, term.OpUnwrap, term.OpKeys, term.OpGet, term.OpLen:
		return l.observe(t, 0)
	case term.OpChars, term.OpBytes:
		if text := l.head(t.Args[0]); text.Op == term.OpJoin {
			return l.Add(l.on(t, 0, text.Args[0]), l.on(t, 0, text.Args[1]))
		}
		return l.observe(t, 0)
	case term.OpMember:
		if set := l.head(t.Args[1]); set.Op == term.OpUnion {
			return l.Or(l.on(t, 1, set.Args[0]), l.on(t, 1, set.Args[1]))
		}
		return l.observe(t, 1)
	case term.OpAt:
		return l.element(t)
	case term.OpSize, term.OpSum:
		return l.total(t)
	case term.OpExists:
		return l.exists(t)
	case term.OpFirst:
		return l.first(t)
	case term.OpKeep:
		return l.keep(t)
	case term.OpFold:
		return l.fold(t)
	}
	return t
}

// on is t's operation on another subject, which is its argument at the given position.
func (l *lowering) on(t *term.Term, position int, subject *term.Term) *term.Term {
	if t.Args[position] == subject {
		return t
	}
	args := slices.Clone(t.Args)
	args[position] = subject
	return l.Rebuild(t, args)
}

// observe applies t's operation to the head of its subject, in which the builder sees through edits.
func (l *lowering) observe(t *term.Term, position int) *term.Term {
	subject := l.head(t.Args[position])
	if subject.Op == term.OpIte {
		return l.Ite(subject.Args[0], l.on(t, position, subject.Args[1]), l.on(t, position, subject.Args[2]))
	}
	return l.on(t, position, subject)
}

// element reads a list. One that is short but has a history is read at constant
// indices only, since each edit that shifts elements would double the others.
func (l *lowering) element(t *term.Term) *term.Term {
	list, index := l.head(t.Args[0]), t.Args[1]
	if list.Op != term.OpIte || holdsCollection(t.Sort) {
		return l.observe(t, 0)
	}
	length := l.span(l.Len(list)).high
	if length > float64(l.widest) {
		return l.observe(t, 0)
	}
	result := l.fresh("outside", t.Sort, t)
	if at, isConstant := index.Int64(); isConstant {
		if at < 0 || at >= int64(length) {
			return result
		}
		return l.observe(t, 0)
	}
	possible := l.span(index)
	for i := min(length-1, possible.high); i >= max(0, possible.low); i-- {
		at := l.Int(int64(i))
		result = l.Ite(l.Eq(index, at), l.At(list, at), result)
	}
	return result
}

func holdsCollection(sort *term.Sort) bool {
	return sort.IsCollection() || slices.ContainsFunc(sort.Parts, holdsCollection)
}
