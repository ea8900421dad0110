package lower

import (
	"cmp"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// difference is x - y with like terms cancelled and the rest in a fixed order, so
// that shifting an index there and back gives the same term.
func (l *lowering) difference(x, y *term.Term) *term.Term {
	const deepest = 8
	var parts []*term.Term
	counts := map[*term.Term]int64{}
	constant := l.Int(0)
	var collect func(t *term.Term, sign int64, depth int)
	collect = func(t *term.Term, sign int64, depth int) {
		switch {
		case t.Op == term.OpConst:
			constant = l.Add(constant, l.Mul(t, l.Int(sign)))
		case t.Op == term.OpAdd && depth < deepest:
			collect(t.Args[0], sign, depth+1)
			collect(t.Args[1], sign, depth+1)
		case t.Op == term.OpSub && depth < deepest:
			collect(t.Args[0], sign, depth+1)
			collect(t.Args[1], -sign, depth+1)
		default:
			if _, met := counts[t]; !met {
				parts = append(parts, t)
			}
			counts[t] += sign
		}
	}
	collect(x, 1, 0)
	collect(y, -1, 0)
	slices.SortStableFunc(parts, func(p, q *term.Term) int {
		return cmp.Or(cmp.Compare(counts[q], counts[p]), cmp.Compare(p.Hash(), q.Hash()))
	})
	sum := l.Int(0)
	for _, part := range parts {
		if count := counts[part]; count >= 0 {
			sum = l.Add(sum, l.Mul(part, l.Int(count)))
		} else {
			sum = l.Sub(sum, l.Mul(part, l.Int(-count)))
		}
	}
	return l.Add(sum, constant)
}

// tidy is a key in the form by which keys are told apart.
func (l *lowering) tidy(key *term.Term) *term.Term {
	if key.Sort != term.Int || key.Op != term.OpAdd && key.Op != term.OpSub {
		return key
	}
	return l.difference(key, l.Int(0))
}
