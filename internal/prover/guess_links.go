package prover

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// Guesses that tie a collection to another, or to a variable.

// mirrors guesses that a variable is a copy of another, or of an end of a list, or one of a collection's values.
func (g *guesser) mirrors() {
	b := g.b
	for i, x := range g.system.Vars {
		for _, y := range g.system.Vars[:i] {
			if x.Sort == y.Sort && x.Sort.Kind == term.KindList {
				g.propose(guessed, g.state, b.Eq(x, y))
			}
		}
		if len(g.samples.view([]int{i})) < 2 || g.isCounter(x) {
			continue
		}
		for _, t := range g.state.children {
			size := b.Size(t.positions)
			for _, c := range t.columns {
				if c.role != stored || c.term.Sort != x.Sort || x.Sort == term.Bool || len(t.rows) == 0 {
					continue
				}
				claims := []*term.Term{b.Member(x, b.Image(t.positions, g.at(t, c.term)))}
				if t.isList() {
					last := b.Sub(t.positions.Args[1], b.Int(1))
					claims = append(claims, b.Eq(x, g.at(t, c.term)(b.Int(0))), b.Eq(x, g.at(t, c.term)(last)))
				}
				for _, claim := range claims {
					g.propose(linked, g.state, b.Implies(b.Lt(b.Int(0), size), claim))
				}
			}
		}
	}
}

// addJoins adds columns that look a table's values up in the state's collections.
func (g *guesser) addJoins(t *table) {
	b := g.b
	var sought []*term.Term
	for _, c := range t.columns {
		if c.role == stored && (c.term.Sort == term.Int || c.term.Sort == term.String) && !c.isConstant() && !g.isCounter(c.term) {
			sought = append(sought, c.term)
		}
	}
	if t.parent != nil && t.position.Sort.Kind == term.KindTuple {
		sought = append(sought, t.position)
	}
	for _, other := range g.state.children {
		for _, x := range sought {
			isIdentity := x == t.position || x == t.item && t.isList()
			if other == t || len(other.rows) == 0 {
				continue
			}
			if !other.isList() && x.Sort == other.position.Sort {
				g.addMembership(t, b.Member(x, other.positions), derived, isIdentity || t.parent == nil)
				g.addLookups(t, other, x)
			}
			for _, c := range other.columns {
				if isIdentity && c.role == stored && c.term != other.position && c.term.Sort == x.Sort {
					g.addMembership(t, b.Member(x, b.Image(other.positions, g.at(other, c.term))), searched, false)
				}
			}
		}
	}
}

// addLookups adds what a map holds at x, or zero where it holds nothing.
func (g *guesser) addLookups(t, m *table, x *term.Term) {
	b, r := g.b, derived
	if x == t.position {
		r = aligned
	}
	for _, c := range m.columns {
		if t.parent != nil && c.role == stored && term.Mentions(c.term, g.system.Vars...) {
			g.addColumn(t, b.Ite(b.Member(x, m.positions), g.at(m, c.term)(x), b.Zero(c.term.Sort)), r)
		}
	}
}

// link says how a column that looks into another collection stands to a stored one.
func (g *guesser) link(c, looked *column) []*term.Term {
	switch {
	case c.role != stored || c.term.Sort != looked.term.Sort || c.isConstant():
		return nil
	case slices.EqualFunc(c.values, looked.values, ir.Value.Equal):
		return []*term.Term{g.b.Eq(c.term, looked.term)}
	case looked.role == aligned:
		return slices.Concat(g.relation(c, looked), g.relation(looked, c))
	default:
		return nil
	}
}

// isCounter reports whether some step adds to a variable or takes from it, so that it is hardly a name for anything.
func (g *guesser) isCounter(x *term.Term) bool {
	counts := false
	for _, step := range g.system.Steps {
		if i := slices.Index(g.system.Vars, x); i >= 0 {
			term.Walk(func(t *term.Term) bool {
				counts = counts || (t.Op == term.OpAdd || t.Op == term.OpSub) && slices.Contains(t.Args, x)
				return !counts
			}, step.Next[i])
		}
	}
	return counts
}

// addMembership keeps a test that always passes, and if it is a natural one to make, any other too.
func (g *guesser) addMembership(t *table, test *term.Term, r role, natural bool) {
	if c := g.evaluate(t, test, r); c != nil && (natural || c.isConstant() && c.values[0].Bool()) {
		t.columns = append(t.columns, c)
	}
}
