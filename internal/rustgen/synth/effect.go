package synth

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// impossible is the size of what the grammar does not hold. A few can be added up.
const impossible = math.MaxInt32

// assignment gives a field its final value.
type assignment struct {
	target target
	value  *expression
}

func (a assignment) isCompound() bool { return a.value.isInfix() && a.value.left == a.target.old }

func (a assignment) tokens() int {
	const frame = 5 // self . field = ;
	if a.isCompound() {
		return frame + a.value.right.tokens
	}
	return frame + a.value.tokens
}

// sequence is assignments, each of which sees those before it.
type sequence struct {
	assignments []assignment
	tokens      int
}

func (s sequence) String() string {
	var text strings.Builder
	for _, a := range s.assignments {
		if a.isCompound() {
			text.WriteString(a.target.old.text + " " + spellings[a.value.operator] + "= " + a.value.right.String() + "; ")
		} else {
			text.WriteString(a.target.old.text + " = " + a.value.String() + "; ")
		}
	}
	return text.String()
}

// effect is all that follows the guard.
type effect struct {
	written                []target
	first, then, otherwise sequence
	condition              *expression // nil where there is no branch
	result                 *expression // nil for ()
	isSaved                bool        // the result is worked out before the assignments
	tokens                 int
}

func (f effect) String() string {
	text, result := f.first.String(), "()"
	if f.condition != nil {
		text += "if " + f.condition.String() + " { " + f.then.String() + "} "
	}
	if f.otherwise.assignments != nil {
		text += "else { " + f.otherwise.String() + "} "
	}
	if f.result != nil {
		result = f.result.String()
	}
	if f.isSaved {
		text, result = "let returned = "+result+"; "+text, "returned"
	}
	return text + "Ok(" + result + ")"
}

func (f effect) fits(e example) bool {
	branch := f.otherwise
	if f.condition != nil && f.condition.gives(e.row, 1) {
		branch = f.then
	}
	var assigned fieldSet
	for _, a := range slices.Concat(f.first.assignments, branch.assignments) {
		if assigned |= a.target.final.final; !a.value.gives(e.row, e.row[a.target.final.slot]) {
			return false
		}
	}
	return (f.result == nil || f.result.gives(e.row, e.result)) && !slices.ContainsFunc(f.written, func(t target) bool {
		return assigned&t.final.final == 0 && e.row[t.old.slot] != e.row[t.final.slot]
	})
}

// option is a value for a field or for the result, with the examples on which it is right.
type option struct {
	value  *expression
	tokens int
	right  set
}

// goal is a value that a body must come to.
type goal struct {
	typ    *ir.Type
	wanted func(example) uint64
	tokens func(*expression) int // with that value; impossible for one that cannot stand there
	// isFree reports whether a value can stand in any order of the assignments.
	isFree func(*expression) bool
}

// options lists the shortest value for each behaviour. Terms of two operators count only where they are always right.
func (p *problem) options(g goal) (kept []option) {
	all, wanted := everyOne(p.effects), lists.Map(p.effects, g.wanted)
	var found []option
	enough := impossible
	for _, term := range p.terms {
		if term.typ != g.typ {
			continue
		}
		o := option{value: term, tokens: g.tokens(term)}
		if o.tokens >= enough {
			continue
		}
		p.programs++
		for i, e := range p.effects {
			o.right |= truth(term.gives(e.row, wanted[i])) << i
		}
		if o.right == all && g.isFree(term) {
			enough = o.tokens
		}
		if o.right != 0 || all == 0 {
			found = append(found, o)
		}
	}
	if g.typ.IsInteger() {
		found = append(found, p.longOptions(g, wanted, enough)...)
	}
	slices.SortStableFunc(found, func(a, b option) int { return cmp.Compare(a.tokens, b.tokens) })
	for _, o := range found {
		if !slices.ContainsFunc(kept, func(k option) bool { return o.right&^k.right == 0 && k.value.within(o.value.reads) }) {
			kept = append(kept, o)
		}
	}
	return kept
}

// longOptions puts one more operator and leaf on either side of each term.
func (p *problem) longOptions(g goal, wanted []uint64, enough int) (found []option) {
	const compoundSaving = 6 // of x += a + b over x = x + (a + b)
	values, best := make([]uint64, len(wanted)), map[reads]int{}
	isRight := func(op operator, other *expression, termFirst bool) bool {
		for i := len(wanted) - 1; i >= 0; i-- { // the latest example is the likeliest to refute
			x, y := values[i], p.effects[i].row[other.slot]
			if !termFirst {
				x, y = y, x
			}
			if value, overflowed := apply(op, g.typ == ir.Int, x, y); overflowed || value != wanted[i] {
				return false
			}
		}
		return true
	}
	least := g.tokens(&expression{})
	for _, term := range p.terms {
		if term.typ != g.typ || !term.isArithmetic() || least+term.tokens >= enough || column(term, p.effects, values) != 0 {
			continue
		}
		for _, other := range p.leaves {
			if other.typ != g.typ || !other.mentioned || least+term.tokens+1+other.tokens-compoundSaving >= enough {
				continue
			}
			for _, op := range arithmetic {
				for termFirst, pair := range [...][2]*expression{{other, term}, {term, other}} {
					if p.programs++; !admits(op, pair[0], pair[1]) || !isRight(op, other, termFirst == 1) {
						continue
					}
					value := combined(op, pair[0], pair[1])
					if tokens := g.tokens(&value); tokens < cmp.Or(best[value.reads], enough) && value.old&value.final == 0 {
						best[value.reads], found = tokens, append(found, option{&value, tokens, everyOne(p.effects)})
					}
				}
			}
		}
	}
	return found
}

// leastResult gives the result, read after the assignments or saved before them.
func (p *problem) leastResult() (best effect) {
	const okUnit, ok, let = 5, 3, 5
	if p.result.Kind == ir.KindUnit {
		return effect{tokens: okUnit}
	}
	tokens := func(e *expression) int {
		switch {
		case e.old == 0:
			return ok + e.tokens
		case e.final == 0:
			return ok + let + e.tokens
		}
		return impossible
	}
	for _, o := range p.options(goal{p.result, func(e example) uint64 { return e.result }, tokens, func(*expression) bool { return true }}) {
		if o.right == everyOne(p.effects) {
			return effect{result: o.value, isSaved: o.value.old != 0, tokens: o.tokens}
		}
	}
	return effect{tokens: impossible}
}

// planner orders assignments. Since each gives a field its final value, all that one can see is which fields came before.
type planner struct {
	*problem
	options [][]option // beside the written fields
	changes []set      // likewise: the examples in which it changes
}

// sequences gives, for each set of fields, the shortest assignments that make it the assigned ones on some examples.
func (n planner) sequences(on set, assigned fieldSet) []sequence {
	best := slices.Repeat([]sequence{{tokens: impossible}}, 1<<len(n.written))
	best[assigned].tokens = 0
	for done, sofar := range best {
		for f, t := range n.written {
			if sofar.tokens == impossible || done&(1<<f) != 0 || n.changes[f]&on == 0 {
				continue
			}
			at := slices.IndexFunc(n.options[f], func(o option) bool { return on&^o.right == 0 && o.value.allowedAfter(fieldSet(done)) })
			if next := &best[done|1<<f]; at >= 0 && sofar.tokens+n.options[f][at].tokens < next.tokens {
				o := n.options[f][at]
				*next = sequence{append(slices.Clip(sofar.assignments), assignment{t, o.value}), sofar.tokens + o.tokens}
			}
		}
	}
	return best
}

// finishing gives the shortest assignments after which all fields are final on some examples.
func (n planner) finishing(on set, assigned fieldSet) sequence {
	all := assigned
	for f, changes := range n.changes {
		all |= fieldSet(truth(changes&on != 0)) << f
	}
	return n.sequences(on, assigned)[all]
}

// atLeast bounds the assignments around a branch that is taken on some examples, in whatever order.
func (n planner) atLeast(taken set) (tokens int) {
	all := everyOne(n.effects)
	for f, options := range n.options {
		cheapest := func(on set) int {
			if n.changes[f]&on == 0 {
				return 0
			}
			if at := slices.IndexFunc(options, func(o option) bool { return on&^o.right == 0 }); at >= 0 {
				return options[at].tokens
			}
			return impossible
		}
		if tokens += min(cheapest(all), cheapest(taken)+cheapest(all&^taken)); tokens >= impossible {
			break
		}
	}
	return tokens
}

func (p *problem) leastEffect() (effect, bool) {
	const ifTokens, elseTokens, shortestAssignment = 3, 3, 6
	ending := p.leastResult()
	n, all, floor := planner{problem: p}, everyOne(p.effects), ifTokens
	for _, t := range p.written {
		var changes set
		for i, e := range p.effects {
			changes |= truth(e.row[t.old.slot] != e.row[t.final.slot]) << i
		}
		var options []option
		if changes != 0 {
			floor += shortestAssignment
			options = p.options(t.goal())
		}
		n.options, n.changes = append(n.options, options), append(n.changes, changes)
	}
	best, firsts := effect{first: n.finishing(all, 0)}, n.sequences(all, 0)
	best.tokens = best.first.tokens
	for _, c := range p.conditions(best.tokens - floor) {
		if floor+c.tokens >= best.tokens || ifTokens+c.tokens+n.atLeast(c.covers) >= best.tokens {
			continue
		}
		for assigned, first := range firsts {
			if first.tokens == impossible || !c.allowedAfter(fieldSet(assigned)) {
				continue
			}
			p.programs++
			f := effect{first: first, condition: c.expression, then: n.finishing(c.covers, fieldSet(assigned)), otherwise: n.finishing(all&^c.covers, fieldSet(assigned))}
			f.tokens = first.tokens + ifTokens + c.tokens + f.then.tokens + f.otherwise.tokens + elseTokens*int(truth(f.otherwise.tokens > 0))
			if f.tokens < best.tokens {
				best = f
			}
		}
	}
	best.written, best.result, best.isSaved, best.tokens = p.written, ending.result, ending.isSaved, best.tokens+ending.tokens
	return best, best.tokens < impossible
}

func (t target) goal() goal {
	return goal{
		typ:    t.old.typ,
		wanted: func(e example) uint64 { return e.row[t.final.slot] },
		isFree: func(e *expression) bool { return e.within(t.old.reads) },
		tokens: func(e *expression) int {
			if e.final&t.final.final != 0 {
				return impossible
			}
			return assignment{t, e}.tokens()
		},
	}
}

// conditions lists the shortest test, or pair of tests, for each way of parting the examples.
func (p *problem) conditions(below int) (found []clause) {
	type behaviour struct {
		holds set
		reads reads
	}
	shortest, all := map[behaviour]int{}, everyOne(p.effects)
	isBetter := func(seen map[behaviour]int, b behaviour, tokens int) bool {
		if p.programs++; b.holds == 0 || b.holds == all || tokens >= cmp.Or(seen[b], below) || b.reads.old&b.reads.final != 0 {
			return false
		}
		seen[b] = tokens
		return true
	}
	var parts []clause
	shortestPart := map[behaviour]int{}
	for _, test := range p.tests {
		if test.tokens >= below {
			break
		}
		c := clause{expression: test, covers: holdsOn(test, p.effects)}
		if isBetter(shortest, behaviour{c.covers, c.reads}, c.tokens) {
			found = append(found, c)
		}
		if test.mentioned && isBetter(shortestPart, behaviour{c.covers, c.reads}, c.tokens) {
			parts = append(parts, c)
		}
	}
	for i, a := range parts {
		for _, b := range parts[i+1:] {
			for k, holds := range [...]set{a.covers & b.covers, a.covers | b.covers} {
				if holds != a.covers && holds != b.covers && isBetter(shortest, behaviour{holds, a.with(b.reads)}, a.tokens+1+b.tokens) {
					joined := combined(and+operator(k), a.expression, b.expression)
					found = append(found, clause{expression: &joined, covers: holds})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b clause) int { return cmp.Compare(a.tokens, b.tokens) })
	return found
}
