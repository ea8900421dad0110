package lower

import (
	"math"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// span holds every value that an integer term can take. Its ends are whole
// numbers small enough to be exact, or infinite.
type span struct{ low, high float64 }

func between(low, high float64) span {
	const largest = 1 << 40
	if low < -largest {
		low = math.Inf(-1)
	}
	if high > largest {
		high = math.Inf(1)
	}
	return span{min(low, largest), max(high, -largest)}
}

func anyInteger() span { return span{math.Inf(-1), math.Inf(1)} }

func (s span) join(other span) span { return span{min(s.low, other.low), max(s.high, other.high)} }

// span bounds an integer term by its shape alone.
func (l *lowering) span(t *term.Term) span {
	s, known := l.spans[t]
	if !known {
		s = l.findSpan(t)
		l.spans[t] = s
	}
	return s
}

func (l *lowering) findSpan(t *term.Term) span {
	switch t.Op { //nolint:exhaustive // anything else may be any integer
	case term.OpConst:
		if n, fits := t.Int64(); fits {
			return between(float64(n), float64(n))
		}
		beyond := math.Inf(t.Value.Sign())
		return between(beyond, beyond)
	case term.OpAdd:
		x, y := l.span(t.Args[0]), l.span(t.Args[1])
		return between(x.low+y.low, x.high+y.high)
	case term.OpSub:
		x, y := l.span(t.Args[0]), l.span(t.Args[1])
		return between(x.low-y.high, x.high-y.low)
	case term.OpMod:
		if divisor := l.span(t.Args[1]); divisor.low > 0 {
			return between(0, divisor.high-1)
		}
	case term.OpSize:
		if s := l.support(t.Args[0]); s.finite {
			return span{0, float64(len(s.elements))}
		}
	case term.OpFirst:
		low, high := l.span(t.Args[0]), l.span(t.Args[1])
		return span{min(low.low, high.low), high.high}
	}
	if h := l.head(t); h != t {
		return l.span(h)
	}
	if t.Op == term.OpIte {
		return l.branchSpan(t.Args[1], t.Args[0], true).join(l.branchSpan(t.Args[2], t.Args[0], false))
	}
	return anyInteger()
}

// branchSpan bounds a value where a condition on it holds or fails, as in a minimum.
func (l *lowering) branchSpan(value, cond *term.Term, holds bool) span {
	s := l.span(value)
	if cond.Op != term.OpLe {
		return s
	}
	lesser, greater, gap := cond.Args[0], cond.Args[1], 0.0
	if !holds {
		lesser, greater, gap = greater, lesser, 1
	}
	switch value {
	case lesser:
		s.high = min(s.high, l.span(greater).high-gap)
	case greater:
		s.low = max(s.low, l.span(lesser).low+gap)
	}
	return s
}

// settleBySpan decides a comparison of integers where their spans do, and is nil elsewhere.
func (l *lowering) settleBySpan(t *term.Term) *term.Term {
	if t.Sort != term.Bool || t.Args[0].Sort != term.Int {
		return nil
	}
	x, y := l.span(t.Args[0]), l.span(t.Args[1])
	switch {
	case t.Op == term.OpLe && x.high <= y.low:
		return l.True
	case t.Op == term.OpLe && x.low > y.high, t.Op == term.OpEq && (x.low > y.high || y.low > x.high):
		return l.False
	case t.Op == term.OpOutside && x.within(t.Args[1].Value, t.Args[2].Value):
		return l.False
	default:
		return nil
	}
}

func (s span) within(low, high ir.Value) bool {
	return !math.IsInf(s.low, 0) && !math.IsInf(s.high, 0) &&
		ir.Compare(low, ir.IntValue(int64(s.low))) <= 0 && ir.Compare(ir.IntValue(int64(s.high)), high) <= 0
}
