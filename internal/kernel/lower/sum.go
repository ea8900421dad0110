package lower

import (
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// mostPoints bounds the elements that a comparison of sums sets aside; its size is quadratic in them.
const mostPoints = 8

// summand is a size or a sum in a query.
type summand struct {
	value      *term.Term
	origin     *term.Term
	generation int
	bounded    bool // boundSum has stated its facts
}

func (s *summand) elements() *term.Sort { return s.origin.Args[0].Sort.Elem() }

// isCount reports whether s is the size of a set, or of the part of it that passes a test.
func (s *summand) isCount() bool {
	if s.origin.Op == term.OpSize {
		return true
	}
	isBit := func(t *term.Term) bool {
		n, isConstant := t.Int64()
		return isConstant && (n == 0 || n == 1)
	}
	addend := s.origin.Args[1].Args[1]
	return addend.Op == term.OpIte && isBit(addend.Args[1]) && isBit(addend.Args[2])
}

// series is a total with what each value adds to it, be it an element or not.
type series struct {
	total *term.Term
	at    func(*term.Term) *term.Term
}

func (l *lowering) series(total, set *term.Term, addend func(*term.Term) *term.Term) series {
	return series{total, func(x *term.Term) *term.Term { return l.Ite(l.Member(x, set), addend(x), l.Zero(total.Sort)) }}
}

// compareSums states the facts of the sums met up to a generation, and reports whether there were any.
func (c *closure) compareSums(oldest int) bool {
	before := c.compared
	for ; c.compared < len(c.sums) && c.sums[c.compared].generation <= oldest+1; c.compared++ {
		s, met := c.sums[c.compared], 0
		c.boundSum(s)
		for _, other := range c.sums[:c.compared] {
			if c.areComparable(s.origin, other.origin) && met < mostPeers {
				met++
				c.compare(c.seriesOf(s), c.seriesOf(other), s, other)
			}
		}
	}
	return c.compared > before
}

func (c *closure) seriesOf(s *summand) series {
	return c.series(s.value, s.origin.Args[0], c.addend(s.origin))
}

func (l *lowering) count(set *term.Term) series {
	return l.series(l.Size(set), set, func(*term.Term) *term.Term { return l.Int(1) })
}

// nothing is the empty sum of s's sort.
func (l *lowering) nothing(s *summand) series {
	zero := l.Zero(s.value.Sort)
	return series{zero, func(*term.Term) *term.Term { return zero }}
}

func (c *closure) areComparable(s, t *term.Term) bool {
	return s.Sort == t.Sort && s.Args[0].Sort == t.Args[0].Sort &&
		(s.Op == term.OpSize && t.Op == term.OpSize || c.quantifier(s).sharesFamily(c.quantifier(t)))
}

// boundSum states what holds of one sum by itself.
func (c *closure) boundSum(s *summand) {
	if s.bounded {
		return
	}
	s.bounded = true
	defer c.relate()()
	set, addend, zero := s.origin.Args[0], c.addend(s.origin), c.Zero(s.value.Sort)
	c.compare(c.seriesOf(s), c.nothing(s), s)
	switch {
	case s.origin.Op == term.OpSize && isPath(set):
		c.state(c.fitsMemory(s.value), s.generation)
	case s.origin.Op == term.OpSize:
		c.state(c.Le(zero, s.value), s.generation)
	case s.value.Sort == term.Int && set.Op == term.OpRange:
		c.compare(c.seriesOf(s), c.count(set), s)
	case s.value.Sort == term.Int:
		c.visit(c.scalar(c.Size(set)), either, s.generation) // a count is then compared with it
	}
	if s.origin.Op == term.OpSum && s.value.Sort == term.Int {
		for _, limit := range c.limitsOver(set) {
			c.compare(c.seriesOf(s), c.series(c.Mul(limit, c.Size(set)), set, func(*term.Term) *term.Term { return limit }), s)
		}
	}
	switch {
	case set.Op == term.OpImage:
		c.state(c.imageFacts(s, set, addend), s.generation)
	case set.Op == term.OpRange && set.Args[0].Op != term.OpConst:
		// As a difference of sums from zero it adds up with its neighbours.
		low, high := set.Args[0], set.Args[1]
		upTo := func(end *term.Term) *term.Term { return c.Sum(c.Range(c.Int(0), end), addend) }
		c.state(c.Implies(c.And(c.Le(c.Int(0), low), c.Le(low, high)), c.Eq(s.value, c.Sub(upTo(high), upTo(low)))), s.generation)
	}
}

// limitsOver lists a few constants that the query sets as upper bounds on the
// elements of a set, least first. Times the size, they bound a sum.
func (c *closure) limitsOver(set *term.Term) []*term.Term {
	const mostLimits = 2
	var limits []*term.Term
	for _, d := range c.denials {
		if exists := c.origins[d.standIn]; d.generation == 0 && exists.Args[0] == set {
			term.Walk(func(t *term.Term) bool {
				if t.Op != term.OpLe && t.Op != term.OpOutside {
					return true
				}
				if n, fits := t.Args[len(t.Args)-1].Int64(); fits && n > 1 && n <= math.MaxUint32 {
					limits = append(limits, c.Int(n))
				}
				return false
			}, exists.Args[1])
		}
	}
	slices.SortFunc(limits, func(x, y *term.Term) int { return ir.Compare(x.Value, y.Value) })
	limits = slices.Compact(limits)
	if len(limits) > mostLimits { // the greatest is the likeliest to cover every field
		limits = append(limits[:mostLimits-1], limits[len(limits)-1])
	}
	return limits
}

// imageFacts relates a total over an image to the total over its domain.
func (c *closure) imageFacts(s *summand, set *term.Term, addend func(*term.Term) *term.Term) *term.Term {
	domain, f := set.Args[0], c.function(set.Args[1])
	repeats := c.Exists(domain, func(x *term.Term) *term.Term {
		return c.Exists(domain, func(y *term.Term) *term.Term { return c.And(c.Not(c.Eq(x, y)), c.Eq(f(x), f(y))) })
	})
	whole := c.Sum(domain, func(x *term.Term) *term.Term { return addend(f(x)) })
	if s.origin.Op == term.OpSize {
		return c.And(c.Le(s.value, whole), c.Eq(repeats, c.Lt(s.value, whole)))
	}
	return c.Or(repeats, c.Eq(s.value, whole))
}

// compare states the one fact from which the rest follows: with a few values set
// aside, one total exceeds another only if some further value adds more to it.
func (c *closure) compare(x, y series, owners ...*summand) {
	points := c.setAside(owners)
	// Only one of the totals can be the greater, so one witness serves both cases.
	c.stateOfSome(owners, func(w *term.Term) *term.Term { return c.And(c.excess(x, y, points, w), c.excess(y, x, points, w)) })
}

// exceeds is one half of compare.
func (c *closure) exceeds(x, y series, points []*term.Term, owners []*summand) {
	c.stateOfSome(owners, func(w *term.Term) *term.Term { return c.excess(x, y, points, w) })
}

func (l *lowering) excess(x, y series, points []*term.Term, w *term.Term) *term.Term {
	return l.Or(l.Le(l.rest(x, points), l.rest(y, points)), l.And(l.differs(w, points), l.Lt(y.at(w), x.at(w))))
}

// stateOfSome states, once, a fact that holds of some element. The witness is named after the fact, so it serves no other.
func (c *closure) stateOfSome(owners []*summand, holds func(*term.Term) *term.Term) {
	fact, generation := c.Lambda(owners[0].elements(), holds), 0
	for _, s := range owners {
		generation = max(generation, s.generation+1)
	}
	if !c.explained[fact] {
		c.explained[fact] = true
		defer c.relate()()
		c.state(c.Apply(fact, c.witness(owners[0].elements(), generation, fact)), generation)
	}
}

// setAside chooses the values that the query tells apart from the other elements of some sums.
func (c *closure) setAside(sums []*summand) (points []*term.Term) {
	add := func(point *term.Term, _ int) {
		if len(points) < mostPoints && !slices.Contains(points, point) {
			points = append(points, point)
		}
	}
	for _, oldest := range []int{-1, 0} {
		for _, s := range sums {
			c.suggest(c.quantifier(s.origin), oldest, add)
		}
	}
	for _, d := range c.denials {
		if exists := c.origins[d.standIn]; d.generation == 0 && exists.Args[0] == sums[0].origin.Args[0] {
			c.suggest(c.quantifier(exists), -1, add)
		}
	}
	return points
}

// rest is a total without what the points add to it.
func (l *lowering) rest(s series, points []*term.Term) *term.Term {
	total := s.total
	for i, point := range points {
		total = l.Sub(total, l.Ite(l.differs(point, points[:i]), s.at(point), l.Zero(total.Sort)))
	}
	return total
}
