package term

import "slices"

// flattenLimit keeps long chains of conditions linear in size.
const flattenLimit = 48

// Not is negation.
func (b *Builder) Not(t *Term) *Term {
	mustBe(Bool, t)
	switch t.Op { //nolint:exhaustive // anything else is kept as it is
	case OpConst:
		return b.Bool(!t.Value.Bool())
	case OpNot:
		return t.Args[0]
	default:
		return b.node(OpNot, Bool, t)
	}
}

// And is conjunction; without arguments it is true.
func (b *Builder) And(terms ...*Term) *Term {
	mustBe(Bool, terms...)
	var buffer [16]*Term
	flat := buffer[:0]
	for _, t := range terms {
		switch {
		case t == b.False:
			return t
		case t.Op == OpAnd && len(t.Args) < flattenLimit:
			flat = append(flat, t.Args...)
		case t != b.True:
			flat = append(flat, t)
		}
	}
	slices.SortFunc(flat, compareTerms)
	flat = slices.Compact(flat)
	if len(flat) <= 2*flattenLimit {
		for i, t := range flat {
			if simpler := b.among(t, flat); simpler != t {
				flat[i] = simpler
				return b.And(flat...)
			}
		}
	}
	switch len(flat) {
	case 0:
		return b.True
	case 1:
		return flat[0]
	default:
		return b.node(OpAnd, Bool, flat...)
	}
}

// among simplifies one conjunct given that the others hold.
func (b *Builder) among(t *Term, conjuncts []*Term) *Term {
	if t.Op != OpNot {
		return t
	}
	denied := t.Args[0]
	if slices.Contains(conjuncts, denied) {
		return b.False
	}
	if denied.Op != OpAnd {
		return t
	}
	var buffer [16]*Term
	open := buffer[:0]
	for _, part := range denied.Args {
		if slices.ContainsFunc(conjuncts, func(c *Term) bool { return areOpposite(c, part) }) {
			return b.True
		}
		if !slices.Contains(conjuncts, part) {
			open = append(open, part)
		}
	}
	if len(open) == len(denied.Args) {
		return t
	}
	return b.Not(b.And(open...))
}

func areOpposite(x, y *Term) bool {
	return x.Op == OpNot && x.Args[0] == y || y.Op == OpNot && y.Args[0] == x
}

// Or is disjunction; without arguments it is false.
func (b *Builder) Or(terms ...*Term) *Term {
	var buffer [16]*Term
	denied := buffer[:0]
	var last *Term
	for _, t := range terms {
		if t == b.False {
			continue
		}
		if last != nil {
			denied = append(denied, b.Not(last))
		}
		last = t
	}
	switch {
	case last == nil:
		return b.False
	case len(denied) == 0:
		return last
	default:
		return b.Not(b.And(append(denied, b.Not(last))...))
	}
}

// Implies is implication.
func (b *Builder) Implies(premise, conclusion *Term) *Term {
	return b.Not(b.And(premise, b.Not(conclusion)))
}

// Conjuncts lists the parts of a conjunction, or t alone.
func Conjuncts(t *Term) []*Term {
	if t.Op != OpAnd {
		return []*Term{t}
	}
	var conjuncts []*Term
	Walk(func(part *Term) bool { // a long conjunction stays nested in the one that takes it in
		if part.Op != OpAnd {
			conjuncts = append(conjuncts, part)
		}
		return part.Op == OpAnd
	}, t)
	return conjuncts
}

// Ite is then where cond holds and otherwise elsewhere.
func (b *Builder) Ite(cond, then, otherwise *Term) *Term {
	mustBe(Bool, cond)
	mustBe(then.Sort, otherwise)
	switch {
	case cond == b.True || then == otherwise:
		return then
	case cond == b.False:
		return otherwise
	case cond.Op == OpNot:
		return b.Ite(cond.Args[0], otherwise, then)
	}
	switch then.Sort.Kind { //nolint:exhaustive // anything else is kept as it is
	case KindTuple:
		return b.tupleOf(then.Sort, func(i int) *Term { return b.Ite(cond, b.Field(then, i), b.Field(otherwise, i)) })
	case KindOption:
		return b.iteOption(cond, then, otherwise)
	case KindBool:
		switch {
		case then == b.True || then == cond:
			return b.Or(cond, otherwise)
		case then == b.False:
			return b.And(b.Not(cond), otherwise)
		case otherwise == b.True:
			return b.Implies(cond, then)
		case otherwise == b.False || otherwise == cond:
			return b.And(cond, then)
		}
	}
	switch {
	case then.Op == OpIte && then.Args[0] == cond:
		return b.Ite(cond, then.Args[1], otherwise)
	case otherwise.Op == OpIte && otherwise.Args[0] == cond:
		return b.Ite(cond, then, otherwise.Args[2])
	case then.Op == OpIte && then.Args[2] == otherwise:
		return b.Ite(b.And(cond, then.Args[0]), then.Args[1], otherwise)
	case then.Op == OpIte && then.Args[1] == otherwise:
		return b.Ite(b.And(cond, b.Not(then.Args[0])), then.Args[2], otherwise)
	case otherwise.Op == OpIte && otherwise.Args[1] == then:
		return b.Ite(b.Or(cond, otherwise.Args[0]), then, otherwise.Args[2])
	case otherwise.Op == OpIte && otherwise.Args[2] == then:
		return b.Ite(b.Implies(otherwise.Args[0], cond), then, otherwise.Args[1])
	}
	return b.node(OpIte, then.Sort, cond, then, otherwise)
}

// Eq says that two values are the same. For IEEE 754 equality see [Builder.Equals].
func (b *Builder) Eq(x, y *Term) *Term {
	mustBe(x.Sort, y)
	if x.Op == OpConst {
		x, y = y, x
	}
	switch {
	case x == y:
		return b.True
	case x.Op == OpConst:
		return b.False
	case x.Sort.Kind == KindTuple || x.Sort.Kind == KindOption:
		return b.partwise(x, y, b.Eq)
	case y == b.True:
		return x
	case y == b.False:
		return b.Not(x)
	case x.Op == OpNot:
		return b.Not(b.Eq(x.Args[0], y))
	case y.Op == OpNot:
		return b.Not(b.Eq(x, y.Args[0]))
	case y.Op == OpConst && choosesConstants(x):
		return b.Ite(x.Args[0], b.Eq(x.Args[1], y), b.Eq(x.Args[2], y))
	}
	return b.node(OpEq, Bool, x, y)
}

// AllEq says that each of xs is the same as the term beside it in ys.
func (b *Builder) AllEq(xs, ys []*Term) *Term {
	var equalities []*Term
	for i := range xs {
		if xs[i] != ys[i] {
			equalities = append(equalities, b.Eq(xs[i], ys[i]))
		}
	}
	return b.And(equalities...)
}

// choosesConstants reports whether t is a choice with a constant for one branch,
// which a comparison with a constant then settles.
func choosesConstants(t *Term) bool {
	for range 16 {
		switch {
		case t.Op != OpIte:
			return false
		case t.Args[1].Op == OpConst && t.Args[2].Op == OpConst:
			return true
		case t.Args[1].Op == OpConst:
			t = t.Args[2]
		case t.Args[2].Op == OpConst:
			t = t.Args[1]
		default:
			return false
		}
	}
	return false
}

// Equals is the == of specs and of Rust's derived PartialEq: as [Builder.Eq], but
// floats, at any depth, compare by IEEE 754.
func (b *Builder) Equals(x, y *Term) *Term {
	if !x.Sort.HoldsFloat() {
		return b.Eq(x, y)
	}
	switch x.Sort.Kind { //nolint:exhaustive // no other sort holds a float
	case KindFloat:
		return b.And(b.Le(x, y), b.Le(y, x))
	case KindList:
		same := func(i *Term) *Term { return b.Equals(b.At(x, i), b.At(y, i)) }
		return b.And(b.Eq(b.Len(x), b.Len(y)), b.Forall(b.Indices(x), same))
	case KindMap:
		same := func(key *Term) *Term { return b.Equals(b.Get(x, key), b.Get(y, key)) }
		return b.And(b.Eq(b.Keys(x), b.Keys(y)), b.Forall(b.Keys(x), same))
	case KindSet:
		return b.Eq(x, y)
	default:
		return b.partwise(x, y, b.Equals)
	}
}

// partwise relates two tuples field by field, or two optionals by presence and content.
func (b *Builder) partwise(x, y *Term, relate func(x, y *Term) *Term) *Term {
	if x.Sort.Kind == KindOption {
		present := b.And(b.IsSome(x), b.IsSome(y))
		return b.And(b.Eq(b.IsSome(x), b.IsSome(y)), b.Implies(present, relate(b.Unwrap(x), b.Unwrap(y))))
	}
	parts := make([]*Term, len(x.Sort.Parts))
	for i := range parts {
		parts[i] = relate(b.Field(x, i), b.Field(y, i))
	}
	return b.And(parts...)
}
