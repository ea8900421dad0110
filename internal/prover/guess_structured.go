package prover

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/system"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// mostSpeculations bounds the guesses that hold only in some case, of which there are many and few are true.
const mostSpeculations = 160

// guesser proposes invariants about collections and strings.
type guesser struct {
	*Prover
	state     *table
	constants []ir.Value // that the system compares anything with
	counts    []ir.Value // that it compares sizes, sums and counters with
	literals  []ir.Value
	naturals  map[*term.Term]bool // columns whose type keeps them from being negative
	guesses   map[strength][]*term.Term
}

// guessStructured proposes invariants about collections and strings, each under
// the strength at which it becomes worth its cost.
func (p *Prover) guessStructured() map[strength][]*term.Term {
	if p.scalar || len(p.samples.nodes) == 0 {
		return nil
	}
	g := &guesser{Prover: p, state: p.tabulate(), constants: slices.DeleteFunc(p.constants(), isTypeLimit), guesses: map[strength][]*term.Term{}}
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
	g.mirrors()
	g.guesses[speculated] = g.guesses[speculated][:min(len(g.guesses[speculated]), mostSpeculations)]
	return g.guesses
}

func (g *guesser) propose(from strength, t *table, claims ...*term.Term) {
	for _, claim := range claims {
		g.guesses[from] = append(g.guesses[from], g.throughout(t, claim))
	}
}

// proposeChain proposes claims of which each implies the next, so that only the tightest need be tried.
func (g *guesser) proposeChain(t *table, claims []*term.Term) {
	var previous *term.Term
	for _, claim := range claims {
		if claim = g.throughout(t, claim); !slices.Contains(g.guesses[guessed], claim) {
			g.guesses[guessed], g.houdini.tighter[claim] = append(g.guesses[guessed], claim), previous
		}
		previous = claim
	}
}

func (g *guesser) examine(t *table) {
	if len(t.rows) == 0 {
		g.propose(guessed, t, g.b.False)
		return
	}
	g.addJoins(t)
	// The state's own numbers and flags are the business of the scalar guesses.
	own, others := t.columns, g.inherited(t)
	if t.parent == nil {
		isPlain := func(c *column) bool { return c.role == stored && c.term.Sort.IsScalar() }
		others = slices.DeleteFunc(slices.Clone(own), func(c *column) bool { return !isPlain(c) })
		own = slices.DeleteFunc(slices.Clone(own), isPlain)
	}
	all := slices.Concat(own, others)
	for i, c := range own {
		switch {
		case g.isFixed(c.term):
			continue
		case c.role == searched:
			g.propose(linked, t, g.extent(c)...)
			continue
		case c.role < derived || c.term.Sort == term.Bool:
			g.propose(guessed, t, g.extent(c)...)
			g.propose(linked, t, guessFew(g.b, c.term, c.distinct())...)
			g.proposeChain(t, g.ceilings(c))
		}
		for n, other := range all[i+1:] {
			isOuterMeasure := other.role == measured && i+1+n >= len(own)
			switch {
			case other.role == searched:
			case c.role >= derived || other.role >= derived:
				g.propose(linked, t, slices.Concat(g.link(c, other), g.link(other, c))...)
			case !isOuterMeasure || other.term.Op != term.OpSum:
				g.propose(guessed, t, slices.Concat(g.relation(c, other), g.relation(other, c))...)
			}
			if other.role != searched && !isOuterMeasure {
				g.propose(speculated, t, slices.Concat(g.byCase(c, other), g.byCase(other, c))...)
			}
		}
	}
	g.propose(guessed, t, g.equations(t)...)
	if t.several {
		g.propose(guessed, t.parent, g.acrossElements(t)...)
	}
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
			g.propose(guessed, g.state, b.Forall(b.Keys(m), func(key *term.Term) *term.Term { return b.Eq(b.Get(m, key), b.Get(start, key)) }))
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
	var measures, numbers []*column
	for _, c := range t.columns {
		switch {
		case c.term.Sort != term.Int || c.isConstant():
		case c.role == measured:
			measures = append(measures, c)
		case c.role == stored:
			numbers = append(numbers, c)
		}
	}
	if t.isList() {
		numbers = append(numbers, g.evaluate(t, t.position, stored))
	}
	columns := slices.Concat(measures, g.totals(t), numbers)
	terms, points := make([]*term.Term, len(columns)), make([][]ir.Value, len(t.rows))
	for i, c := range columns {
		terms[i] = c.term
		for r, value := range c.values {
			points[r] = append(points[r], value)
		}
	}
	// An equation among totals alone is one that nothing in the system reads.
	read := slices.Concat(terms[:len(measures)], terms[len(terms)-len(numbers):])
	return slices.DeleteFunc(linearEquations(g.b, terms, points), func(equation *term.Term) bool {
		stated, totalled := 0, false
		term.Walk(func(part *term.Term) bool {
			at := slices.Index(terms, part)
			totalled = totalled || at >= 0 && !slices.Contains(read, part)
			if at >= len(terms)-len(numbers) {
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
				if total := g.evaluate(t, b.Sum(child.positions, g.at(child, addend)), derived); total != nil && !total.isConstant() && !t.shows(total.term) {
					totals = append(totals, total)
				}
			}
		}
	}
	return totals[:min(len(totals), mostTotals)]
}

// acrossElements says that a field never repeats in a collection, or that a list is sorted by it.
func (g *guesser) acrossElements(t *table) []*term.Term {
	b := g.b
	var claims []*term.Term
	claim := func(field *term.Term, precedes, related func(x, y *term.Term) *term.Term) {
		at := g.at(t, field)
		claims = append(claims, b.Forall(t.positions, func(x *term.Term) *term.Term {
			return b.Forall(t.positions, func(y *term.Term) *term.Term { return b.Implies(precedes(x, y), related(at(x), at(y))) })
		}))
	}
	differ := func(x, y *term.Term) *term.Term { return b.Not(b.Eq(x, y)) }
	if t.isList() {
		claim(t.item, differ, differ)
	}
	for _, c := range t.columns {
		if c.role != stored || c.term.Sort == term.Bool || c.isConstant() || !t.isList() && t.columns[0].role == stored && slices.EqualFunc(c.values, t.columns[0].values, ir.Value.Equal) {
			continue
		}
		claim(c.term, differ, differ)
		if t.isList() && c.term.Sort == term.Int {
			claim(c.term, b.Lt, b.Le)
			claim(c.term, b.Lt, func(x, y *term.Term) *term.Term { return b.Le(y, x) })
		}
	}
	return claims
}
