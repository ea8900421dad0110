package synth

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// set holds some of the examples of a list.
type set = uint64

func everyOne(examples []example) set { return 1<<len(examples) - 1 }

// holdsOn gives the examples on which a condition without arithmetic holds.
func holdsOn(condition *expression, examples []example) (s set) {
	for i, e := range examples {
		value, _ := condition.eval(e.row)
		s |= value << i
	}
	return s
}

// guard refuses where any of its clauses holds. Only the last may do arithmetic.
type guard struct {
	clauses []*expression
	tokens  int
	always  bool
}

func (g guard) fits(e example, wraps bool) bool {
	for _, c := range g.clauses {
		value, overflowed := c.eval(e.row)
		if overflowed {
			return e.undefined && !e.succeeds && (!wraps || value == 1)
		} else if value == 1 {
			return !e.succeeds
		}
	}
	return g.always != e.succeeds
}

// clause is a condition with the refused examples on which it holds, and the accepted ones on which it does too.
type clause struct {
	*expression
	covers, harms set
	// overflows holds the refused examples on which it would panic, so that a clause before it must refuse them.
	overflows set
}

func (c clause) isArithmetic() bool { return c.left != nil && c.left.isArithmetic() }

// undominated drops each clause that an earlier, and so no longer, one is as good as.
func undominated(clauses []clause) (kept []clause) {
	slices.SortStableFunc(clauses, func(a, b clause) int { return cmp.Compare(a.tokens, b.tokens) })
	for _, c := range clauses {
		if !slices.ContainsFunc(kept, func(k clause) bool {
			return c.covers&^k.covers == 0 && k.harms&^c.harms == 0 && k.overflows&^c.overflows == 0 && (c.isArithmetic() || !k.isArithmetic())
		}) {
			kept = append(kept, c)
		}
	}
	return kept
}

// leastGuard is a weighted set cover: clauses that hold on no accepted example must cover the refused ones.
// Each kind of clause is listed only up to the size of the best guard without it.
func (p *problem) leastGuard() (guard, bool) {
	if len(p.refused) == 0 || len(p.accepted) == 0 {
		return guard{always: len(p.refused) > 0}, true
	}
	var clauses, parts []clause
	for _, test := range p.tests {
		if test.final != 0 {
			continue
		}
		p.programs++
		c := clause{expression: test, covers: holdsOn(test, p.refused), harms: holdsOn(test, p.accepted)}
		if c.covers != 0 && c.harms == 0 {
			clauses = append(clauses, c)
		} else if c.covers != 0 && test.mentioned {
			parts = append(parts, c)
		}
	}
	search := cover{best: guard{tokens: math.MaxInt}}
	for _, more := range []func(below int) []clause{
		func(int) []clause { return nil },
		p.arithmeticClauses,
		func(below int) []clause { return p.conjunctions(undominated(parts), below) },
	} {
		clauses = undominated(append(clauses, more(search.best.tokens)...))
		search.clauses = clauses
		search.extend(nil, -1, everyOne(p.refused), 0)
	}
	p.programs += search.steps
	return search.best, search.best.clauses != nil && search.steps < mostCoverSteps
}

// conjunctions joins up to three tests, each of which spares an accepted example that those before it harm.
func (p *problem) conjunctions(parts []clause, below int) (found []clause) {
	const longest = 3
	seen := map[set]int{}
	var extend func(sofar clause, length int)
	extend = func(sofar clause, length int) {
		for _, part := range parts {
			tokens, covers, harms := sofar.tokens+1+part.tokens, sofar.covers&part.covers, sofar.harms&part.harms
			if tokens >= below {
				return
			}
			if p.programs++; covers == 0 || part.harms&(sofar.harms&-sofar.harms) != 0 || harms != 0 && length+1 == longest {
				continue
			}
			if known, isKnown := seen[covers]; isKnown && known <= tokens {
				continue
			}
			joined := combined(and, sofar.expression, part.expression)
			if c := (clause{expression: &joined, covers: covers, harms: harms}); harms == 0 {
				seen[covers], found = tokens, append(found, c)
			} else {
				extend(c, length+1)
			}
		}
	}
	for _, part := range parts {
		extend(part, 1)
	}
	return found
}

// arithmeticClauses compares each term of one operator with each leaf.
func (p *problem) arithmeticClauses(below int) (found []clause) {
	seen := map[[2]set]int{}
	accepted, refused := make([]uint64, len(p.accepted)), make([]uint64, len(p.refused))
	var undefined set
	for i, e := range p.refused {
		undefined |= truth(e.undefined) << i
	}
	for _, term := range p.terms {
		if !term.isArithmetic() || term.final != 0 || term.tokens+2 >= below || column(term, p.accepted, accepted) != 0 {
			continue
		}
		overflows := column(term, p.refused, refused)
		for _, other := range p.leaves {
			tokens := term.tokens + 1 + other.tokens
			if other.typ != term.typ || !other.mentioned || other.final != 0 || tokens >= below {
				continue
			}
			p.programs += len(comparisons)
			harmed := relate(accepted, other, p.accepted)
			if harmed.below != 0 && harmed.same != 0 && harmed.above != 0 {
				continue
			}
			covered := relate(refused, other, p.refused)
			for _, op := range comparisons {
				c := clause{covers: covered.holds(op) &^ (overflows &^ undefined), overflows: overflows &^ undefined}
				if !p.wraps {
					c.covers |= overflows & undefined
				}
				key := [2]set{c.covers, c.overflows}
				if known, isKnown := seen[key]; harmed.holds(op) == 0 && c.covers != 0 && (!isKnown || tokens < known) {
					comparison := combined(op, term, other)
					c.expression, seen[key] = &comparison, tokens
					found = append(found, c)
				}
			}
		}
	}
	return found
}

// column works out a term on each example, and gives those on which it overflows.
func column(term *expression, examples []example, values []uint64) (overflows set) {
	for i, e := range examples {
		var overflowed bool
		values[i], overflowed = term.eval(e.row)
		overflows |= truth(overflowed) << i
	}
	return overflows
}

// relation parts examples by how two values compare on them.
type relation struct{ below, same, above set }

func relate(values []uint64, other *expression, examples []example) (r relation) {
	var bias uint64
	if other.typ == ir.Int {
		bias = 1 << 63
	}
	for i, e := range examples {
		x, y := values[i]^bias, e.row[other.slot]^bias
		r.below, r.same, r.above = r.below|truth(x < y)<<i, r.same|truth(x == y)<<i, r.above|truth(x > y)<<i
	}
	return r
}

func (r relation) holds(op operator) set {
	return r.below*truth(compares(op, true, false)) | r.same*truth(compares(op, false, true)) | r.above*truth(compares(op, false, false))
}

// mostCoverSteps bounds the branch and bound of one guard.
const mostCoverSteps = 200_000

// cover is that branch and bound.
type cover struct {
	clauses []clause
	best    guard
	steps   int
}

// extend adds a clause for the first example that is still open. Those in unsafe need one without arithmetic.
func (s *cover) extend(chosen []clause, tokens int, open, unsafe set) {
	if open|unsafe == 0 {
		plain := lists.Filter(chosen, func(c clause) bool { return !c.isArithmetic() })
		ordered := slices.Concat(plain, lists.Filter(chosen, clause.isArithmetic))
		s.best = guard{tokens: tokens, clauses: lists.Map(ordered, func(c clause) *expression { return c.expression })}
		return
	}
	next, hasArithmetic := set(1)<<bits.TrailingZeros64(cmp.Or(unsafe, open)), slices.ContainsFunc(chosen, clause.isArithmetic)
	for _, c := range s.clauses {
		if tokens+1+c.tokens >= s.best.tokens || s.steps >= mostCoverSteps {
			return
		}
		if c.covers&next == 0 || c.isArithmetic() && hasArithmetic {
			continue
		}
		s.steps++
		if c.isArithmetic() {
			s.extend(append(chosen, c), tokens+1+c.tokens, open&^c.covers, c.overflows&open)
		} else {
			s.extend(append(chosen, c), tokens+1+c.tokens, open&^c.covers, unsafe&^c.covers)
		}
	}
}
