package prover

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Guesses about the values in one column of a table, or in two.

// noteNaturals goes through what the domain says of a table's rows.
func (g *guesser) noteNaturals(t *table, domain *term.Term) {
	term.Walk(func(part *term.Term) bool {
		if part.Op == term.OpOutside && part.Args[1].Value.Sign() == 0 {
			g.naturals[part.Args[0]] = true
		}
		for _, child := range t.children {
			if part.Op == term.OpExists && part.Args[0] == child.positions {
				g.noteNaturals(child, g.b.Apply(part.Args[1], child.position))
			}
		}
		return part.Op != term.OpExists
	}, domain)
}

// isTally reports whether an integer is computed from a size, a sum or a variable, and not only from elements.
func (p *Prover) isTally(t *term.Term) bool {
	switch t.Op {
	case term.OpSize, term.OpLen, term.OpSum:
		return true
	case term.OpVar:
		return !p.isForeign(t)
	case term.OpAdd, term.OpSub, term.OpIte:
		return slices.ContainsFunc(t.Args[len(t.Args)-2:], func(arg *term.Term) bool { return len(arg.Args) < 3 && p.isTally(arg) })
	default:
		return false
	}
}

// limits lists, in order, the constants that might bound an integer column.
func (g *guesser) limits(c *column) []ir.Value {
	if c.role == measured {
		return g.counts
	}
	return g.constants
}

// ceilings offers upper bounds for an integer column, tightest first: samples rarely reach the true one.
func (g *guesser) ceilings(c *column) []*term.Term {
	const mostCeilings = 8
	if c.term.Sort != term.Int {
		return nil
	}
	limits := g.limits(c)
	above, _ := slices.BinarySearchFunc(limits, slices.MaxFunc(c.values, ir.Compare), ir.Compare)
	return lists.Map(limits[above:min(len(limits), above+mostCeilings)], func(high ir.Value) *term.Term { return g.b.Le(c.term, g.b.Const(term.Int, high)) })
}

// extent says within what a column stays, ceilings aside.
func (g *guesser) extent(c *column) []*term.Term {
	b, x, values := g.b, c.term, c.distinct()
	var claims []*term.Term
	switch least := values[0]; {
	case x.Op == term.OpSum: // its floor follows from that of its addends
	case x.Sort == term.Int:
		limits, isNatural := g.limits(c), g.naturals[x] || c.role == measured
		below, _ := slices.BinarySearchFunc(limits, least.Add(ir.IntValue(1)), ir.Compare)
		if below > 0 && (!isNatural || least.Sign() > 0) {
			claims = append(claims, b.Le(b.Const(term.Int, limits[below-1]), x))
		}
		if !isNatural && least.Sign() > 0 {
			claims = append(claims, b.Le(b.Int(0), x))
		}
	case x.Sort == term.String:
		if least.Text() != "" {
			claims = append(claims, b.Not(b.Eq(x, b.Text(""))))
		}
		if g.areLiterals(values) {
			claims = append(claims, b.Member(x, b.Const(term.SetSort(term.String), ir.SetValue(values...))))
		}
	case len(values) == 1:
		claims = append(claims, b.Eq(x, b.Const(x.Sort, least)))
	case x.Sort != term.Bool:
		claims = append(claims, b.Le(b.Zero(x.Sort), x))
	}
	return claims
}

func (g *guesser) areLiterals(texts []ir.Value) bool {
	return !slices.ContainsFunc(texts, func(v ir.Value) bool { return v.Text() != "" && !slices.ContainsFunc(g.literals, v.Equal) })
}

// relation says how x stands to y, where it is never the greater and sometimes comes close.
func (g *guesser) relation(x, y *column) []*term.Term {
	b := g.b
	if x.term.Sort != y.term.Sort || x.term.Sort == term.Bool || x.isConstant() || y.isConstant() {
		return nil
	}
	var meetings []ir.Value
	near := false
	for i, v := range x.values {
		switch order := ir.Compare(v, y.values[i]); {
		case order > 0:
			return nil
		case order == 0:
			meetings = append(meetings, v)
		case x.term.Sort == term.Int:
			near = near || v.Add(ir.IntValue(1)).Equal(y.values[i])
		}
	}
	switch where := ir.SetValue(meetings...).Items(); {
	case x.term.Sort != term.Int && len(meetings) == len(x.values):
		return []*term.Term{b.Eq(x.term, y.term)}
	case x.term.Sort != term.Int || len(meetings) == 0 && !near:
		return nil
	case len(meetings) == 0:
		return []*term.Term{b.Lt(x.term, y.term)}
	case len(where) == 1: // as a cursor meets the end of its queue only when both are reset
		return []*term.Term{b.Le(x.term, y.term), b.Implies(b.Eq(x.term, y.term), b.Eq(x.term, b.Const(term.Int, where[0])))}
	default:
		return []*term.Term{b.Le(x.term, y.term)}
	}
}

// cases lists the values of a column that has few and so may tell situations apart.
func (g *guesser) cases(c *column) []ir.Value {
	const mostCases = 6
	values := c.distinct()
	switch sort := c.term.Sort; {
	case len(values) < 2:
		return nil
	case c.role == measured:
		return values[:1]
	case sort == term.Bool, sort == term.String && g.areLiterals(values),
		sort == term.Int && values[0].Sign() >= 0 && ir.Compare(values[len(values)-1], ir.IntValue(mostCases)) < 0:
		return values
	default:
		return nil
	}
}
