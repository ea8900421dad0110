package lower

import "github.com/lagrangia/lagrangia/internal/kernel/term"

// mostSplits bounds how often a sum is split on the way to any one of its pieces.
const mostSplits = 12

// aligned lowers a sum over a range. Sums are compared index by index, so one
// over a list whose elements have moved is restated over the places they came from.
func (l *lowering) aligned(t *term.Term, splits int) *term.Term {
	if t.Op != term.OpSum || t.Args[0].Op != term.OpRange || l.support(t.Args[0]).finite {
		return t
	}
	low, high, addend := t.Args[0].Args[0], t.Args[0].Args[1], l.function(t.Args[1])
	shift, uniform := l.quantifier(t).shift()
	switch {
	case splits == 0 || uniform && shift == nil:
		return l.standIn(t, t.Sort)
	case uniform:
		shifted := l.Range(l.tidy(l.Add(low, shift)), l.tidy(l.Add(high, shift)))
		return l.aligned(l.Sum(shifted, func(i *term.Term) *term.Term { return addend(l.Sub(i, shift)) }), 0)
	}
	piece := func(t *term.Term) *term.Term { return l.aligned(t, splits-1) }
	if high.Op == term.OpLen && len(term.Leaves(high)) > 0 {
		list := high.Args[0]
		if h := l.head(list); h.Op == term.OpIte {
			return l.Ite(h.Args[0], piece(l.Replace(t, list, h.Args[1])), piece(l.Replace(t, list, h.Args[2])))
		} else if h != list {
			return piece(l.Replace(t, list, h))
		}
	}
	i := l.fresh("element", term.Int, t)
	body := addend(i)
	test, boundary := l.threshold(body, i)
	if test == nil {
		return l.standIn(t, t.Sort)
	}
	boundary = l.Max(low, l.Min(boundary, high))
	part := func(low, high *term.Term, passes bool) *term.Term {
		body := l.Replace(body, test, l.Bool(passes))
		return piece(l.Sum(l.Range(low, high), func(at *term.Term) *term.Term { return l.Replace(body, i, at) }))
	}
	passesBelow := test.Args[0] == i
	return l.Add(part(low, boundary, passesBelow), part(boundary, high, !passesBelow))
}

// threshold finds a comparison of i with a fixed value, and its boundary.
func (l *lowering) threshold(body, i *term.Term) (test, boundary *term.Term) {
	term.Walk(func(t *term.Term) bool {
		if boundary == nil && t.IsClosed() {
			if boundary = l.boundary(t, i); boundary != nil {
				test = t
			}
		}
		return test == nil
	}, body)
	return test, boundary
}

// boundary is the least integer i on the upper side of a comparison of i with a fixed value, and nil for any other term.
func (l *lowering) boundary(test, i *term.Term) *term.Term {
	if test.Op != term.OpLe || i.Sort != term.Int {
		return nil
	}
	switch lesser, greater := test.Args[0], test.Args[1]; {
	case lesser == i && !term.Mentions(greater, i):
		return l.Add(greater, l.Int(1))
	case greater == i && !term.Mentions(lesser, i):
		return lesser
	default:
		return nil
	}
}
