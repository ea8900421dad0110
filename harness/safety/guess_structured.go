package safety

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/term"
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
	}, slices.Concat(p.system.terms(), p.system.Hints)...)
	g.counts = ir.SetValue(append(g.counts, ir.IntValue(0), ir.IntValue(1))...).Items()
	g.naturals, p.tighter = map[*term.Term]bool{}, map[*term.Term]*term.Term{}
	g.noteNaturals(g.state, p.system.Domain)
	g.examine(g.state)
	g.keepStart()
	g.mirrors()
	g.guesses[speculated] = g.guesses[speculated][:min(len(g.guesses[speculated]), mostSpeculations)]
	return g.guesses
}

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
			g.guesses[guessed], g.tighter[claim] = append(g.guesses[guessed], claim), previous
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
		return i < 0 || slices.ContainsFunc(g.system.Steps, func(step Step) bool { return step.Next[i] != leaf })
	})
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
	var claims []*term.Term
	for _, high := range limits[above:min(len(limits), above+mostCeilings)] {
		claims = append(claims, g.b.Le(c.term, g.b.Const(term.Int, high)))
	}
	return claims
}

// summary is a column's extent with its tightest ceiling.
func (g *guesser) summary(c *column) []*term.Term {
	ceilings := g.ceilings(c)
	return append(g.extent(c), ceilings[:min(1, len(ceilings))]...)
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

// isTypeLimit reports whether a constant is more likely the end of a machine type than a limit of the system.
func isTypeLimit(v ir.Value) bool {
	const bits = 62
	return v.Big().BitLen() > bits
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

// byCase bounds a column for each case of another, where that says more than its bounds overall.
func (g *guesser) byCase(selector, bounded *column) []*term.Term {
	cases := g.cases(selector)
	if len(cases) == 0 || bounded.isConstant() || selector.role == measured && (bounded.role != stored || bounded.term.Sort == term.Int) {
		return nil
	}
	b, overall := g.b, g.summary(bounded)
	var claims []*term.Term
	for _, value := range cases {
		within := bounded.where(selector, value)
		if bounded.term.Sort == term.Int && g.cases(bounded) == nil && !within.isConstant() && within.distinct()[0].Equal(bounded.distinct()[0]) {
			continue // the greatest of a few large numbers is chance
		}
		for _, claim := range g.summary(within) {
			if !slices.Contains(overall, claim) {
				claims = append(claims, b.Implies(b.Eq(selector.term, b.Const(selector.term.Sort, value)), claim))
			}
		}
	}
	return claims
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
