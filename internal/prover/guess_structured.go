package prover

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/prover/clauses"
)

// guesser proposes invariants about collections and strings.
type guesser struct {
	*Prover
	state     *table
	constants []ir.Value // that the system compares anything with
	counts    []ir.Value // that it compares sizes, sums and counters with
	literals  []ir.Value
	naturals  map[*term.Term]bool // columns whose type keeps them from being negative
	guesses   []*term.Term
}

// guessStructured proposes bounds on the sizes and elements of collections and on strings, and equations between totals.
func (p *Prover) guessStructured() []*term.Term {
	if p.scalar || len(p.samples.nodes) == 0 {
		return nil
	}
	g := &guesser{Prover: p, state: p.tabulate(), constants: slices.DeleteFunc(p.constants(), clauses.IsTypeLimit)}
	term.Walk(func(t *term.Term) bool {
		if t.Op == term.OpConst && t.Sort == term.String {
			g.literals = append(g.literals, t.Value)
		}
		for i, arg := range t.Args {
			if _, isInteger := arg.Int64(); isInteger && (t.Op == term.OpLe || t.Op == term.OpEq) && p.isTally(t.Args[1-i]) {
				g.counts = append(g.counts, arg.Value, arg.Value.Add(ir.IntValue(1)))
			}
		}
		return true
	}, slices.Concat(p.system.Terms(), p.system.Hints)...)
	g.counts = ir.SetValue(append(g.counts, ir.IntValue(0), ir.IntValue(1))...).Items()
	g.naturals, p.houdini.tighter = map[*term.Term]bool{}, map[*term.Term]*term.Term{}
	g.noteNaturals(g.state, p.system.Domain)
	g.examine(g.state)
	g.keepStart()
	g.copies()
	return g.guesses
}

func (g *guesser) propose(t *table, claims ...*term.Term) {
	for _, claim := range claims {
		g.guesses = append(g.guesses, g.throughout(t, claim))
	}
}

// proposeChain proposes claims of which each implies the next, so that only the tightest need be tried.
func (g *guesser) proposeChain(t *table, claims []*term.Term) {
	var previous *term.Term
	for _, claim := range claims {
		if claim = g.throughout(t, claim); !slices.Contains(g.guesses, claim) {
			g.guesses, g.houdini.tighter[claim] = append(g.guesses, claim), previous
		}
		previous = claim
	}
}

func (g *guesser) examine(t *table) {
	if len(t.rows) == 0 {
		g.propose(t, g.b.False)
		return
	}
	// The state's own numbers and flags are the business of the scalar guesses.
	own, others := t.columns, g.inherited(t)
	if t.parent == nil {
		isPlain := func(c *column) bool { return c.role == stored && c.term.Sort.IsScalar() }
		others = lists.Filter(own, isPlain)
		own = slices.DeleteFunc(slices.Clone(own), isPlain)
	}
	isCount := func(c *column) bool { return c.role == counted }
	own, others = slices.DeleteFunc(slices.Clone(own), isCount), slices.DeleteFunc(others, isCount)
	all := slices.Concat(own, others)
	for i, c := range own {
		if g.isFixed(c.term) {
			continue
		}
		g.propose(t, g.extent(c)...)
		g.proposeChain(t, g.ceilings(c))
		for n, other := range all[i+1:] {
			if isOuterSum := other.term.Op == term.OpSum && i+1+n >= len(own); !isOuterSum {
				g.propose(t, slices.Concat(g.relation(c, other), g.relation(other, c))...)
			}
		}
	}
	g.propose(t, g.equations(t)...)
	for _, child := range t.children {
		if !g.isFixed(child.positions) {
			g.examine(child)
		}
	}
}

// keepStart guesses that the values of a map stay as they start, where no sample
// can show them because its first keys are not known.
func (g *guesser) keepStart() {
	b := g.b
	for i, start := range g.system.Init {
		if m := g.system.Vars[i]; start.Op == term.OpMapOf && start.HasUnknown() {
			g.propose(g.state, b.Forall(b.Keys(m), func(key *term.Term) *term.Term { return b.Eq(b.Get(m, key), b.Get(start, key)) }))
		}
	}
}

// copies guesses that two collections are the same.
func (g *guesser) copies() {
	for i, x := range g.system.Vars {
		for _, y := range g.system.Vars[:i] {
			if x.Sort == y.Sort && x.Sort.IsCollection() {
				g.propose(g.state, g.b.Eq(x, y))
			}
		}
	}
}

// isFixed reports whether a term reads only variables that no step writes, whose one value is guessed anyway.
func (g *guesser) isFixed(t *term.Term) bool {
	return !slices.ContainsFunc(term.Leaves(t), func(leaf *term.Term) bool {
		i := slices.Index(g.system.Vars, leaf)
		return i < 0 || slices.ContainsFunc(g.system.Steps, func(step system.Step) bool { return step.Next[i] != leaf })
	})
}

// equations finds what a table's stored numbers are in terms of each other and of
// the sizes, sums and counts of its collections.
func (g *guesser) equations(t *table) []*term.Term {
	varying := func(r role) []*column {
		return lists.Filter(t.columns, func(c *column) bool { return c.role == r && c.term.Sort == term.Int && !c.isConstant() })
	}
	measures, counts, numbers := varying(measured), varying(counted), varying(stored)
	if t.isList() {
		numbers = append(numbers, g.evaluate(t, t.position, stored))
	}
	columns := slices.Concat(measures, counts, g.totals(t), numbers)
	terms := lists.Map(columns, func(c *column) *term.Term { return c.term })
	// An equation among totals alone is one that nothing in the system reads.
	read := slices.Concat(terms[:len(measures)], terms[len(terms)-len(numbers):])
	return slices.DeleteFunc(linearEquations(g.b, columns, len(t.rows)), func(equation *term.Term) bool {
		stated, totalled := 0, false
		term.Walk(func(part *term.Term) bool {
			at := slices.Index(terms, part)
			totalled = totalled || at >= 0 && !slices.Contains(read, part)
			if at >= len(terms)-len(numbers) || at >= 0 && at < len(measures) && part.Op == term.OpLen {
				stated++
			}
			return at < 0
		}, equation)
		return totalled && stated == 0
	})
}

// totals lists the sums of the numbers in a table's collections, and the counts of their cases.
func (g *guesser) totals(t *table) []*column {
	const mostTotals = 16
	b := g.b
	var totals []*column
	for _, child := range t.children {
		for _, c := range child.columns {
			var addends []*term.Term
			if c.term.Sort == term.Int {
				addends = append(addends, c.term)
			}
			for i, value := range g.cases(c) {
				if i > 0 {
					addends = append(addends, b.Ite(b.Eq(c.term, b.Const(c.term.Sort, value)), b.Int(1), b.Int(0)))
				}
			}
			for _, addend := range addends {
				if total := g.evaluate(t, b.Sum(child.positions, g.at(child, addend)), measured); total != nil && !total.isConstant() && !t.shows(total.term) {
					totals = append(totals, total)
				}
			}
		}
	}
	return totals[:min(len(totals), mostTotals)]
}
