package lower

import (
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// mendTotals compares each two sums, and each two counts together with a third. If they exceed
// it, some element is in both or outside the third, which is why two majorities intersect.
func (r *refinement) mendTotals(m *interpretation) {
	sums := slices.DeleteFunc(slices.Clone(r.sums), func(s *summand) bool { return !m.needed[s.value] || !m.admits(s.generation-1) })
	known := len(r.facts)
	mend := func(x, y series, related bool, owners ...*summand) {
		delay := slices.MaxFunc(owners, func(s, t *summand) int { return s.generation - t.generation }).generation
		if len(r.facts) < known+perRound && (related || m.admits(delay+unrelated)) {
			r.mendExcess(m, x, y, owners, delay)
		}
	}
	for _, a := range sums {
		r.boundSum(a)
	}
	for i, a := range sums {
		x, ranges := r.seriesOf(a), r.rangesAround(a)
		mend(x, r.nothing(a), true, a)
		mend(r.nothing(a), x, true, a)
		if set := a.origin.Args[0]; set.Op == term.OpRange && a.isCount() {
			mend(x, r.count(set), true, a)
			mend(r.count(set), x, true, a)
		}
		wholes := slices.DeleteFunc(slices.Clone(sums), func(s *summand) bool {
			return s == a || !r.areComparable(a.origin, s.origin) && (!a.isCount() || !s.isCount() || a.elements() != s.elements())
		})
		for _, whole := range wholes {
			mend(x, r.seriesOf(whole), r.mayClash(a, whole) && (a.generation+whole.generation == 0 || r.mayLieIn(a, whole)), a, whole)
		}
		for _, whole := range ranges {
			mend(x, whole, true, a)
		}
		for _, b := range sums[:i] {
			if !a.isCount() || !b.isCount() || a.elements() != b.elements() {
				continue
			}
			y := r.seriesOf(b)
			both := r.plus(x, y)
			covers := func(whole *term.Term) bool { return m.of(r.And(r.Le(x.total, whole), r.Le(y.total, whole))) == r.True }
			for _, whole := range wholes {
				if whole != b && whole.isCount() && covers(whole.value) {
					mend(both, r.seriesOf(whole), r.mayClash(a, whole) && r.mayClash(b, whole) && r.mayLieIn(a, whole) && r.mayLieIn(b, whole), a, b, whole)
					for _, few := range wholes { // as two large quorums share a node that is not faulty
						if few != b && few != whole && few.isCount() && few.generation == 0 && r.limited[few.value] == positive {
							mend(both, r.plus(r.seriesOf(whole), r.seriesOf(few)), r.mayClash(a, whole) && r.mayClash(b, whole), a, b, whole, few)
						}
					}
				}
			}
			for _, whole := range ranges {
				if covers(whole.total) {
					mend(both, whole, true, a, b)
				}
			}
		}
	}
}

func (l *lowering) plus(x, y series) series {
	return series{l.Add(x.total, y.total), func(e *term.Term) *term.Term { return l.Add(x.at(e), y.at(e)) }}
}

// relate marks the facts that are stated until its result is called as facts about totals.
func (c *closure) relate() (done func()) {
	before := c.relating
	c.relating = true
	return func() { c.relating = before }
}

// noteLimits records from which side a comparison limits the totals in it.
func (c *closure) noteLimits(t *term.Term, p polarity) {
	switch {
	case c.relating:
	case t.Op == term.OpLe:
		c.limit(t.Args[0], p)
		c.limit(t.Args[1], p.flipped())
	case t.Op == term.OpEq || t.Op == term.OpOutside || t.Op == term.OpCall:
		for _, arg := range t.Args {
			c.limit(arg, either)
		}
	}
}

func (c *closure) limit(t *term.Term, p polarity) {
	if t.Sort == term.Bool || c.limited[t]&p == p || c.isInert(t) {
		return
	}
	c.limited[t] |= p
	for i, arg := range t.Args {
		switch {
		case t.Op == term.OpNeg || t.Op == term.OpSub && i == 1:
			c.limit(arg, p.flipped())
		case t.Op == term.OpAdd || t.Op == term.OpSub || t.Op == term.OpIte,
			t.Op == term.OpMul && t.Args[1-i].Op == term.OpConst && t.Sort == term.Int && t.Args[1-i].Value.Sign() > 0:
			c.limit(arg, p)
		default:
			c.limit(arg, either)
		}
	}
}

// mayClash reports whether the query could be the worse for one total being at most another.
// It is not if both are only required to be large, as two majorities are.
func (r *refinement) mayClash(part, whole *summand) bool {
	return r.limited[part.value] != positive && r.limited[whole.value] != negative
}

// mayLieIn reports whether the query gives a reason to think that what one sum goes through is a part of the other's.
func (r *refinement) mayLieIn(part, whole *summand) bool {
	p, w := r.quantifier(part.origin), r.quantifier(whole.origin)
	if p.sharesFamily(w) {
		return part.origin.Op == term.OpSum
	}
	return slices.ContainsFunc(r.denials, func(d *denial) bool {
		q := r.quantifier(r.origins[d.standIn])
		return q.sharesFamily(w) && p.sharesFamily(&quantifier{triggers: q.triggers[:q.ofSet]})
	})
}

// mendExcess asks for an element at which x exceeds y, if the totals call for one and the model has none.
func (r *refinement) mendExcess(m *interpretation, x, y series, owners []*summand, generation int) {
	var quantifiers []*quantifier
	for _, s := range owners {
		quantifiers = append(quantifiers, m.quantifier(s.origin))
	}
	named := r.setAside(owners)
	exceedsAt := func(x, y series, e *term.Term) bool { return m.of(m.Lt(y.at(e), x.at(e))) == m.True }
	exceeds := func(points []*term.Term) bool { return m.of(m.Le(m.rest(x, points), m.rest(y, points))) != m.True }
	counted, witnesses := slices.Clone(named), 0
	for _, e := range m.elements(0, quantifiers...) {
		switch {
		case m.of(m.differs(e.term, named)) != m.True:
		case exceedsAt(x, y, e.term):
			counted, witnesses = append(counted, e.term), witnesses+1
		case exceedsAt(y, x, e.term):
			counted = append(counted, e.term)
		}
	}
	switch {
	case witnesses > 1: // they are taken to stand for any number of their like
	case witnesses == 0 && exceeds(named):
		r.exceeds(x, y, named, owners)
	// To count off whatever elements a model has can go on for ever, so that waits.
	case len(counted) <= len(named)+mostPoints && exceeds(counted) && m.admits(generation+unrelated+len(counted)-len(named)):
		r.exceeds(x, y, counted, owners)
	}
}

// rangesAround lists a few ranges from zero to which the query may confine what is counted, as where nodes are numbered below n.
func (r *refinement) rangesAround(count *summand) (ranges []series) {
	const mostRanges = 2
	if !count.isCount() || count.elements() != term.Int {
		return nil
	}
	var ends []*term.Term
	for _, d := range r.denials {
		if q := r.quantifier(r.origins[d.standIn]); q.sharesFamily(r.quantifier(count.origin)) {
			for _, end := range q.bounds {
				if len(ends) < mostRanges && !slices.Contains(ends, end) {
					ends = append(ends, end)
				}
			}
		}
	}
	for _, end := range ends {
		ranges = append(ranges, r.count(r.Range(r.Int(0), end)))
	}
	return ranges
}
