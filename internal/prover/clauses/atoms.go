package clauses

import (
	"math/bits"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/prover/kinds"
)

// mostConstants is how many constants of its kind a value is compared with.
const mostConstants = 8

// atom is a condition on the values in a scope. It is false where one of them is not defined.
type atom struct {
	formula    *term.Term
	reads      uint8
	isPresence bool    // it says that a set has some element
	weight     float64 // what it takes off the score of a clause, beyond its cost
	guards     uint8   // a bit for the binder whose set it names, if it does
}

// atomList gathers atoms, each once.
type atomList struct {
	*scope
	atoms []atom
	seen  map[*term.Term]bool
}

// atoms lists the simple conditions on a scope: truth values, memberships, comparisons within a kind, and the system's own tests.
func (s *scope) atoms(tests []kinds.Test) []atom {
	b, l := s.b, &atomList{scope: s, seen: map[*term.Term]bool{}}
	plain := lists.Filter(s.values, s.isPlain)
	for _, v := range plain {
		if v.term.Sort == term.Bool {
			l.addBothWays(v.term, v)
		} else if len(v.kind.Parts) == 0 {
			l.compareWithConstants(v)
		}
	}
	l.addMemberships(plain, false)
	for i, x := range plain {
		for _, y := range plain[:i] {
			if x.kind != y.kind || x.term.Sort == term.Bool || len(x.kind.Parts) > 0 {
				continue
			}
			if x.kind.Ordered {
				l.addBothWays(b.Le(x.term, y.term), x, y)
				l.addBothWays(b.Le(y.term, x.term), x, y)
			}
			l.addBothWays(b.Eq(x.term, y.term), x, y)
		}
	}
	l.addMemberships(plain, true)
	l.addArcs(plain)
	for _, test := range tests {
		if test.Formula.Op == term.OpMember && test.Formula.Args[1].Op == term.OpVar && len(test.Params) > 1 {
			continue // there already
		}
		formula := b.And(test.Formula, definedness(b, test.Formula))
		for _, args := range s.choices(test.Kinds) {
			l.add(b.Substitute(test.Params, termsOf(args)).In(formula), args...)
		}
	}
	return l.atoms
}

func (l *atomList) add(formula *term.Term, about ...value) {
	whole := l.joined(about...)
	isPresence := formula.Op == term.OpMember || formula.Op == term.OpExists || !whole.defined.IsTrue()
	weight := weightOf(formula, whole, len(about))
	if formula = l.b.And(whole.defined, formula); formula.Op != term.OpConst && !l.seen[formula] {
		l.seen[formula], l.seen[l.b.Not(formula)] = true, true
		l.atoms = append(l.atoms, atom{formula, whole.reads, isPresence, weight, l.guarded(formula)})
	}
}

// weightOf marks down the atoms that tend to state a special case of a better clause.
func weightOf(formula *term.Term, about value, values int) float64 {
	const longRecord = 4
	weight, readsNeighbour := 1.0, false
	isMixed := formula.Op == term.OpMember && formula.Args[0].Op == term.OpTuple && len(formula.Args[0].Args) >= longRecord && bits.OnesCount8(about.reads) > 1
	if about.lookups > 1 || formula.Op == term.OpExists && values > 2 || isMixed {
		weight = specialDiscount
	}
	if formula.Op == term.OpMember && hasMovedField(formula.Args[0]) {
		weight *= discount
	}
	// From neighbours to all pairs takes an induction, which the solver cannot do. The other way is easy.
	term.Walk(func(t *term.Term) bool {
		readsNeighbour = readsNeighbour || t.Op == term.OpAt && t.Args[1].Op == term.OpAdd && !term.Mentions(t.Args[1], term.Leaves(t.Args[0])...)
		return !readsNeighbour
	}, formula)
	if readsNeighbour {
		return specialDiscount * specialDiscount
	}
	return weight
}

// hasMovedField reports whether a record is made with a field of another of its sort in a new place.
func hasMovedField(record *term.Term) bool {
	for i, field := range record.Args {
		if record.Op == term.OpTuple && field.Op == term.OpField && field.Args[0].Sort == record.Sort && field.Index != i {
			return true
		}
	}
	return false
}

func (s *scope) guarded(formula *term.Term) uint8 {
	for i, x := range s.binders {
		if formula.Op == term.OpMember && formula.Args[0] == x.variable && slices.Contains(x.sets, formula.Args[1]) {
			return 1 << i
		}
	}
	return 0
}

// addBothWays also adds the opposite condition, which is more than the negation if a value may be undefined.
func (l *atomList) addBothWays(formula *term.Term, about ...value) {
	l.add(formula, about...)
	l.add(l.b.Not(formula), about...)
}

func (l *atomList) compareWithConstants(v value) {
	b := l.b
	constants := slices.DeleteFunc(slices.Clone(v.kind.Constants), func(c ir.Value) bool { return v.term.Sort == term.Int && IsTypeLimit(c) })
	for _, c := range constants[:min(len(constants), mostConstants)] {
		constant := b.Const(v.term.Sort, c)
		if v.kind.Ordered {
			l.addBothWays(b.Le(v.term, constant), v)
		}
		l.addBothWays(b.Eq(v.term, constant), v)
	}
}

// IsTypeLimit reports whether an integer is more likely the end of a machine type than a limit of the system.
func IsTypeLimit(v ir.Value) bool {
	const bits = 62
	return v.Big().BitLen() > bits
}

// addArcs asks, of three places on a ring, whether the way from the first to the last passes the second. From a place to itself it goes all round.
func (l *atomList) addArcs(values []value) {
	const mostPlaces = 4
	b := l.b
	places := lists.Filter(values, func(v value) bool { return v.kind.Cyclic && !v.isSize && v.lookups == 0 })
	places = places[max(0, len(places)-mostPlaces):] // those of the binders come last
	for _, from := range places {
		for _, x := range places {
			for _, to := range places {
				areApart := from.term != x.term && x.term != to.term && from.term != to.term
				if areApart && from.kind == x.kind && to.kind == x.kind && x.reads != 0 {
					after, before := b.Lt(from.term, x.term), b.Lt(x.term, to.term)
					l.add(b.Ite(b.Lt(from.term, to.term), b.And(after, before), b.Or(after, before)), from, x, to)
				}
			}
		}
	}
}

// addMemberships asks whether values are in collections: either records, or all else.
func (l *atomList) addMemberships(values []value, records bool) {
	b := l.b
	for _, c := range values {
		if !c.term.Sort.IsCollection() || records != (c.term.Sort.Parts[0].Kind == term.KindTuple) {
			continue
		}
		set := l.positions(c.term)
		if c.term.Sort.Kind == term.KindList {
			set = b.Elements(c.term)
		}
		for _, x := range l.ofKind(c.kind.Parts[0]) {
			if x.term.Op != term.OpAt || x.term.Args[0] != c.term {
				l.add(l.member(x.term, set), c, x)
			}
		}
	}
}

// definedness holds where the lookups and divisions outside the binders of a formula have a value.
func definedness(b *term.Builder, formula *term.Term) *term.Term {
	var conditions []*term.Term
	term.Walk(func(t *term.Term) bool {
		switch {
		case t.Op == term.OpGet:
			conditions = append(conditions, b.Has(t.Args[0], t.Args[1]))
		case t.Op == term.OpAt:
			conditions = append(conditions, b.Member(t.Args[1], b.Indices(t.Args[0])))
		case t.Op == term.OpUnwrap:
			conditions = append(conditions, b.IsSome(t.Args[0]))
		case (t.Op == term.OpDiv || t.Op == term.OpMod) && t.Sort == term.Int:
			conditions = append(conditions, b.Not(b.Eq(t.Args[1], b.Int(0))))
		}
		return t.Op != term.OpLambda
	}, formula)
	return b.And(conditions...)
}
