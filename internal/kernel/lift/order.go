package lift

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// An order is the result of comparing two values: -1, 0 or 1 as in Ordering, or incomparable.
const incomparable = 2

func (x *executor) compare(operator string, leftType *typ, left value, rightType *typ, right value) value {
	t, a := x.behind(leftType, left)
	u, b := x.behind(rightType, right)
	if operator == "==" || operator == "!=" {
		if t.isSequence() && !sameType(t, u) {
			t, a, b = sliceOf(t.elem()), x.list(t, a), x.list(u, b)
			if x.term(a).Sort != x.term(b).Sort {
				x.decline("comparing these sequences")
			}
		}
		if operator == "!=" {
			return x.Not(x.equal(t, a, b))
		}
		return x.equal(t, a, b)
	}
	orEqual := len(operator) == 2
	if !x.actsAsDerived(t, "PartialOrd") {
		order, wanted := x.order(t, a, b, "PartialOrd"), int64(1)
		if operator[0] == '<' {
			wanted = -1
		}
		return x.Or(x.Eq(order, x.Int(wanted)), x.And(x.Bool(orEqual), x.Eq(order, x.Int(0))))
	}
	if operator[0] == '>' {
		a, b = b, a
	}
	return x.less(t, a, b, orEqual)
}

// equal is ==. It is false where no path returns.
func (x *executor) equal(t *typ, a, b value) *term.Term {
	_, b = x.behind(t, b)
	if t, a = x.behind(t, a); x.actsAsDerived(t, "PartialEq") {
		return x.Equals(x.pack(t, a), x.pack(t, b))
	}
	var same value
	if impl := x.crate.handWritten(t, "PartialEq"); impl != nil {
		same = x.callImpl(impl, "eq", a, b)
	} else {
		x.mustNotRunEarly(t, func() {
			same = x.fieldwise(t, a, b, x.True, func() value { return x.False }, func(t *typ, a, b value) *term.Term { return x.equal(t, a, b) })
		})
	}
	if x.dead {
		return x.False
	}
	return x.term(same)
}

// mustNotRunEarly declines work that may panic, for the order in which a derived == looks at fields is not fixed.
func (x *executor) mustNotRunEarly(t *typ, work func()) {
	first := len(x.exits)
	if work(); len(x.exits) > first {
		x.decline("a hand-written `PartialEq` within `%s` that may panic", t)
	}
}

// fieldwise compares the fields of two values in order, until one gives something else than tied.
func (x *executor) fieldwise(t *typ, a, b value, tied *term.Term, apart func() value, compare func(t *typ, a, b value) *term.Term) value {
	if !t.is(formEnum) && !t.isRecord() {
		x.decline("a hand-written impl within `%s`, used in this way,", t)
	}
	var from func(variant, field int) value
	from = func(variant, field int) value {
		parts := t.parts(variant)
		if field == len(parts) {
			return tied
		}
		result := compare(parts[field], x.partsOf(a, variant).fields[field], x.partsOf(b, variant).fields[field])
		return x.branch(x.Eq(result, tied), func() value { return from(variant, field+1) }, func() value { return result })
	}
	if !t.is(formEnum) {
		return from(0, 0)
	}
	var among func(variant int) value
	among = func(variant int) value {
		if variant == len(t.def.variants) {
			return apart()
		}
		return x.branch(x.And(x.isVariant(t, a, variant), x.isVariant(t, b, variant)),
			func() value { return from(variant, 0) }, func() value { return among(variant + 1) })
	}
	return among(0)
}

// order is cmp or partial_cmp, by the trait. It is 0 where no path returns.
func (x *executor) order(t *typ, a, b value, trait string) *term.Term {
	_, b = x.behind(t, b)
	t, a = x.behind(t, a)
	var result value
	switch impl := x.crate.handWritten(t, trait); {
	case x.actsAsDerived(t, trait):
		return x.derivedOrder(t, a, b)
	case impl != nil:
		return x.orderBy(impl, a, b)
	case t.def == std().reverse:
		return x.order(t.elem(), x.partsOf(b, 0).fields[0], x.partsOf(a, 0).fields[0], trait)
	default:
		apart := func() value { return x.Ite(x.Lt(x.rank(t, a), x.rank(t, b)), x.Int(-1), x.Int(1)) }
		result = x.fieldwise(t, a, b, x.Int(0), apart, func(t *typ, a, b value) *term.Term { return x.order(t, a, b, trait) })
		if trait == "PartialOrd" && t.isOwn() && t.def.derives&traitOrd != 0 && !x.dead { // one derive may call the other
			x.abandonIf(x.Not(x.Eq(x.term(result), x.order(t, a, b, "Ord"))), "a `cmp` that disagrees with `partial_cmp`")
		}
	}
	if x.dead {
		return x.Int(0)
	}
	return x.term(result)
}

func (x *executor) derivedOrder(t *typ, a, b value) *term.Term {
	tied := x.Int(0)
	if x.holds(t, func(part *typ) bool { return part.kind == kindFloat }) {
		tied = x.Ite(x.less(t, a, b, true), tied, x.Int(incomparable))
	}
	return x.Ite(x.less(t, a, b, false), x.Int(-1), x.Ite(x.less(t, b, a, false), x.Int(1), tied))
}

func (x *executor) orderBy(impl *instance, a, b value) *term.Term {
	if impl.trait == "Ord" {
		return x.fromOrdering(x.callImpl(impl, "cmp", a, b))
	}
	found, _ := x.callImpl(impl, "partial_cmp", a, b).(*choice)
	if x.dead || found == nil || found.payloads[some] == nil {
		if !x.dead && found == nil {
			x.decline("this `partial_cmp`")
		}
		return x.Int(incomparable)
	}
	return x.Ite(found.tag, x.fromOrdering(found.payloads[some].fields[0]), x.Int(incomparable))
}

// mapLeaves applies f to each constant that a term chooses between, which keeps the choice plain.
func (x *executor) mapLeaves(t *term.Term, f func(*term.Term) *term.Term) *term.Term {
	if x.spend(1); t.Op == term.OpIte {
		return x.Ite(t.Args[0], x.mapLeaves(t.Args[1], f), x.mapLeaves(t.Args[2], f))
	}
	return f(t)
}

// fromOrdering and ordering go between an order and an Ordering, which is held as the index of its variant.
func (x *executor) fromOrdering(v value) *term.Term {
	if x.dead {
		return x.Int(0)
	}
	return x.mapLeaves(x.term(v), func(t *term.Term) *term.Term { return x.Add(t, x.Int(-1)) })
}

func (x *executor) ordering(order *term.Term) *term.Term {
	return x.mapLeaves(order, func(t *term.Term) *term.Term { return x.Min(x.Add(t, x.Int(1)), x.Int(2)) })
}

// agreedOrder is for where std may use either cmp or the operators. Where those disagree, all that follows is unknown.
func (x *executor) agreedOrder(t *typ, a, b value) *term.Term {
	order := x.order(t, a, b, "Ord")
	if !x.isPlainlyOrdered(t) && !x.dead {
		first := len(x.exits)
		x.abandonIf(x.Not(x.Eq(order, x.order(t, a, b, "PartialOrd"))), "a `cmp` that disagrees with `partial_cmp`")
		x.doubtPanics(first, "a comparison")
	}
	return order
}

func (x *executor) isPlainlyOrdered(t *typ) bool { return x.actsAsDerived(t, "PartialOrd", "Ord") }

// rank orders the variants of an enum, or the values of a bool.
func (x *executor) rank(t *typ, v value) *term.Term {
	switch {
	case t.kind == kindBool:
		return x.Ite(x.term(v), x.Int(1), x.Int(0))
	case t.is(formEnum):
		return x.byVariant(t, v, func(variant int) *term.Term {
			if !t.isOwn() {
				return x.Int(int64(variant))
			}
			return x.Const(term.Int, t.def.variants[variant].discriminant)
		})
	}
	return x.term(v)
}

// less is the derived < or <=. It runs no code of the file's, so the caller must know that none would.
func (x *executor) less(t *typ, a, b value, orEqual bool) *term.Term {
	x.spend(1)
	_, b = x.behind(t, b)
	switch t, a = x.behind(t, a); {
	case t.def == std().reverse:
		return x.lexicographic(t.args, as[*record](x, b), as[*record](x, a), orEqual)
	case t.isRecord():
		return x.lexicographic(t.parts(0), as[*record](x, a), as[*record](x, b), orEqual)
	case t.is(formEnum) && !t.def.isPlainEnum():
		result := x.Lt(x.rank(t, a), x.rank(t, b))
		for variant := range t.def.variants {
			if both := x.And(x.isVariant(t, a, variant), x.isVariant(t, b, variant)); both != x.False {
				result = x.Ite(both, x.lexicographic(t.parts(variant), x.partsOf(a, variant), x.partsOf(b, variant), orEqual), result)
			}
		}
		return result
	case t.isSequence():
		left, right := x.term(a), x.term(b)
		shared := x.Min(x.Len(left), x.Len(right))
		at := x.First(x.Int(0), shared, func(i *term.Term) *term.Term { return x.Not(x.Equals(x.At(left, i), x.At(right, i))) })
		return x.Ite(x.Lt(at, shared), x.less(t.elem(), x.unpack(t.elem(), x.At(left, at)), x.unpack(t.elem(), x.At(right, at)), false),
			x.less(usizeType, x.Len(left), x.Len(right), orEqual))
	case t.is(formSet) || t.is(formMap):
		x.decline("ordering sets or maps")
	case orEqual:
		return x.Le(x.rank(t, a), x.rank(t, b))
	}
	return x.Lt(x.rank(t, a), x.rank(t, b))
}

func (x *executor) lexicographic(types []*typ, a, b *record, orEqual bool) *term.Term {
	result := x.Bool(orEqual)
	for i, t := range slices.Backward(types) {
		if result.Op == term.OpConst {
			result = x.less(t, a.fields[i], b.fields[i], result == x.True)
			continue
		}
		tied := x.Equals(x.key(t, a.fields[i]), x.key(t, b.fields[i]))
		result = x.Or(x.less(t, a.fields[i], b.fields[i], false), x.And(tied, result))
	}
	return result
}

// comparator is an order on the terms of one sort.
type comparator func(a, b *term.Term) *term.Term

// orderOn makes a function of what compare gives for any two values of a type. Where it would panic they are incomparable.
func (x *executor) orderOn(t *typ, compare func(a, b value) *term.Term) comparator {
	x.binders++
	sort := x.sortOf(t)
	pair := []*term.Term{x.Var(fmt.Sprint("left#", x.binders), sort), x.Var(fmt.Sprint("right#", x.binders), sort)}
	order, panics := x.trial(func() *term.Term { return compare(x.unpack(t, pair[0]), x.unpack(t, pair[1])) }, true)
	if order == nil {
		x.decline("a comparison that has effects")
	}
	order = x.Ite(panics, x.Int(incomparable), order)
	return func(a, b *term.Term) *term.Term {
		x.spend(maxUnrolled)
		return x.Substitute(pair, []*term.Term{a, b}).In(order)
	}
}

// mustBeTotal abandons the paths on which an order is not a total one on the elements of a list: std leaves open what
// is then done with them.
func (x *executor) mustBeTotal(list *term.Term, order comparator) {
	each := func(holds func(element *term.Term) *term.Term) *term.Term {
		return x.Forall(x.Indices(list), func(i *term.Term) *term.Term { return holds(x.At(list, i)) })
	}
	atMost := func(a, b *term.Term) *term.Term { return x.Le(order(a, b), x.Int(0)) }
	x.abandonIf(x.Not(each(func(a *term.Term) *term.Term {
		return each(func(b *term.Term) *term.Term {
			return x.And(x.Eq(order(a, b), x.Neg(order(b, a))), each(func(c *term.Term) *term.Term {
				return x.Implies(x.And(atMost(a, b), atMost(b, c)), atMost(a, c))
			}))
		})
	})), "the use of an order that is not total")
}
