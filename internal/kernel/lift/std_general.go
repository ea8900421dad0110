package lift

import (
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func receiverItself(c *invocation) value { return c.args[0] }

func comparing(operator string) intrinsic {
	return func(c *invocation) value { return c.compare(operator, c.typeOf(0), c.args[0], c.typeOf(1), c.args[1]) }
}

// extreme is min or max. Of two equal values min gives the first and max the second.
func (x *executor) extreme(t *typ, a, b value, greatest bool) value {
	best := x.Min
	if greatest {
		best = x.Max
	}
	switch {
	case t.kind == kindFloat:
		// std leaves open which of two zeros it gives.
		left, right := x.term(a), x.term(b)
		open := x.And(x.Equals(left, right), x.Not(x.Eq(left, right)))
		if n, m := left.Value, right.Value; left.Op == term.OpConst && n.Float() != 0 || right.Op == term.OpConst && m.Float() != 0 {
			open = x.False
		}
		return x.Ite(open, x.Ite(x.unknown(term.Bool, "the sign of the greater or lesser of 0.0 and -0.0 is not modelled"), left, right), best(left, right))
	case !x.isPlainlyOrdered(t):
		return x.merge(x.Eq(x.Le(x.agreedOrder(t, a, b), x.Int(0)), x.Bool(greatest)), b, a)
	case t.isNumber():
		return best(x.term(a), x.term(b))
	case greatest:
		return x.merge(x.less(t, a, b, true), b, a)
	}
	return x.merge(x.less(t, a, b, true), a, b)
}

func least(c *invocation) value    { return c.extreme(c.typeOf(0), c.args[0], c.args[1], false) }
func greatest(c *invocation) value { return c.extreme(c.typeOf(0), c.args[0], c.args[1], true) }

// generalFunctions are those of the prelude's traits and of std's modules.
func generalFunctions() map[string][]entry {
	converting := func(c *invocation) value { return c.convert(c.typeOf(0), c.resultType(), c.args[0]) }
	cloning := func(c *invocation) value { return c.clone(c.selfType(), c.args[0]) }
	narrowing := func(c *invocation) value {
		to, misses := c.resultType().elem(), c.False
		if impl := c.crate.findImpl("TryFrom", to, c.typeOf(0)); impl != nil {
			return c.callImpl(impl, "try_from", c.args[0])
		}
		result := c.args[0]
		switch {
		case to.def == std().nonZero:
			misses, result = c.Eq(c.arg(0), c.Int(0)), &record{c.args}
		case to.kind == kindArray:
			list := c.list(c.typeOf(0), c.args[0])
			misses, result = c.Not(c.Eq(c.Len(list), c.Int(int64(to.n)))), c.array(to, list)
		case to.kind != kindInt || c.typeOf(0).kind != kindInt:
			c.decline("converting `%s` into `%s`", c.typeOf(0), to)
		case !to.covers(c.typeOf(0)):
			misses = c.outside(to, c.arg(0))
		}
		return &choice{misses, []*record{{[]value{result}}, {[]value{unit}}}}
	}
	return map[string][]entry{
		"any": {
			{"fn clone(&self) -> T where T: Clone", cloning},
			{"fn to_owned(&self) -> T where T: Clone", cloning},
			{"fn clone_from(&mut self, source: &T) where T: Clone", func(c *invocation) value {
				c.mustBeDerived(c.selfType(), "Clone")
				return c.set(c.args[1])
			}},
			{"fn default() -> T where T: Default", func(c *invocation) value { return c.defaultOf(c.selfType()) }},
			{"fn from<U>(value: U) -> T where T: From<U>", converting},
			{"fn into<U>(self) -> U where T: Into<U>", converting},
			{"fn try_from<U, E>(value: U) -> Result<T, E> where T: Narrows<(U, E)>", narrowing},
			{"fn try_into<U, E>(self) -> Result<U, E> where U: Narrows<(T, E)>", narrowing},
			{"fn from_iter<U, I: IntoIterator<Item = U>>(items: I) -> T where T: FromIterator<U>", collecting},
			{"fn into_iter<U>(self) -> Iter<U> where T: IntoIterator<Item = U>", func(c *invocation) value { return c.items(0) }},
			{"fn to_string(&self) -> String where T: Display", func(c *invocation) value {
				return c.show(c.selfType(), c.args[0], traitDisplay)
			}},
			{"fn eq(&self, other: &T) -> bool where T: PartialEq", comparing("==")},
			{"fn ne(&self, other: &T) -> bool where T: PartialEq", comparing("!=")},
			{"fn lt(&self, other: &T) -> bool where T: PartialOrd", comparing("<")},
			{"fn le(&self, other: &T) -> bool where T: PartialOrd", comparing("<=")},
			{"fn gt(&self, other: &T) -> bool where T: PartialOrd", comparing(">")},
			{"fn ge(&self, other: &T) -> bool where T: PartialOrd", comparing(">=")},
			{"fn min(self, other: T) -> T where T: Ord", least},
			{"fn max(self, other: T) -> T where T: Ord", greatest},
			{`fn clamp(self, min: T, max: T) -> T where T: Ord {
				assert!(min._order(&max).is_le()); if self._order(&min).is_lt() { min } else if self._order(&max).is_gt() { max } else { self } }`, nil},
			{"fn _order(&self, other: &T) -> Ordering where T: Ord", func(c *invocation) value {
				return c.ordering(c.agreedOrder(c.selfType(), c.args[0], c.args[1]))
			}},
			{"fn cmp(&self, other: &T) -> Ordering where T: Ord", func(c *invocation) value {
				return c.ordering(c.order(c.selfType(), c.args[0], c.args[1], "Ord"))
			}},
			{"fn partial_cmp(&self, other: &T) -> Option<Ordering> where T: PartialOrd", func(c *invocation) value {
				order := c.order(c.selfType(), c.args[0], c.args[1], "PartialOrd")
				return c.optional(c.mapLeaves(order, func(leaf *term.Term) *term.Term { return c.Lt(leaf, c.Int(incomparable)) }), c.ordering(order))
			}},
			{"fn hash<H>(&self, hasher: &mut H) where T: Hash", func(c *invocation) value {
				if c.mustBeDerived(c.selfType(), "Hash"); !c.generics[1].isUnit() {
					c.decline("a hasher")
				}
				// Only a trial of a hand-written impl gets here. Its hasher is a number that stands for all that went in.
				hasher, hashed := as[place](c.executor, c.args[1]), c.key(c.selfType(), c.args[0])
				hasher.store(c.executor, c.Call("hash "+hashed.Sort.String(), term.Int, c.term(hasher.load(c.executor)), hashed))
				return unit
			}},
			{"fn as_ref<U>(&self) -> &U where T: AsRef<U>", func(c *invocation) value {
				t, v := c.behind(c.selfType(), c.args[0])
				if impl := c.crate.findImpl("AsRef", t, c.generics[1]); impl != nil {
					return c.callImpl(impl, "as_ref", v)
				} else if !t.isText() && !t.isSequence() || t.isText() != c.generics[1].isText() {
					c.decline("`as_ref` of `%s`", t)
				}
				return c.list(t, v)
			}},
		},
		"cmp::": {
			{"fn min<T: Ord>(a: T, b: T) -> T", least},
			{"fn max<T: Ord>(a: T, b: T) -> T", greatest},
		},
		"convert::": {{"fn identity<T>(value: T) -> T", receiverItself}},
		"hint::": {
			{"fn black_box<T>(value: T) -> T", receiverItself},
			{"fn _position() -> u32", func(c *invocation) value {
				return c.wrap(u32Type, c.unknown(term.Int, "a place in the source is not modelled"))
			}},
			{"fn _unspecified() -> !", func(c *invocation) value { c.abandon("this call of std with these values"); return nil }},
		},
		"mem::": {
			{"fn drop<T>(value: T) {}", nil},
			{"fn discriminant<T>(value: &T) -> Discriminant", func(c *invocation) value {
				if !c.generics[0].is(formEnum) || c.generics[0].isObject() {
					c.decline("the discriminant of a `%s`", c.generics[0])
				}
				return &record{[]value{c.rank(c.generics[0], c.args[0])}}
			}},
			{"fn size_of<T>() -> usize", func(c *invocation) value { return c.Int(c.sizeOf(c.generics[0])) }},
			{"fn replace<T>(place: &mut T, value: T) -> T { let old = *place; *place = value; old }", nil},
			{"fn swap<T>(a: &mut T, b: &mut T) { let old = *a; *a = *b; *b = old; }", nil},
			{"fn take<T: Default>(place: &mut T) -> T { std::mem::replace(place, T::default()) }", nil},
		},
		"iter::": {
			{"fn once<T>(item: T) -> Iter<T> { Some(item).into_iter() }", nil},
			{"fn repeat<T: Clone>(item: T) -> Iter<T>", func(c *invocation) value {
				c.mustBeDerived(c.generics[0], "Clone")
				return c.cycled(c.Int(1), func(*term.Term) value { return c.args[0] })
			}},
			{"fn _steps<S, T>(state: &mut S, next: impl FnMut(&mut S) -> Option<T>) -> Iter<T> { std::iter::from_fn(|| next(state)) }", nil},
			// The state goes with the iterator, which may be cloned or returned.
			{"fn _owned_steps<S, T>(state: S, next: impl FnMut(&mut S) -> Option<T>) -> Iter<T> { std::iter::from_fn(|| Some(())).scan(state, |state, _| next(state)) }", nil},
			{"fn from_fn<T>(next: impl FnMut() -> Option<T>) -> Iter<T>", func(c *invocation) value { return c.generated(c.args[0]) }},
			{`fn successors<T>(first: Option<T>, f: impl FnMut(&T) -> Option<T>) -> Iter<T> {
				std::iter::from_fn(|| Some(())).scan(first, |next, _| { let item = next.take()?; *next = f(&item); Some(item) }) }`, nil},
			{"fn repeat_n<T: Clone>(item: T, count: usize) -> Iter<T> { std::iter::repeat(item).take(count) }", nil},
			{"fn repeat_with<T>(f: impl FnMut() -> T) -> Iter<T> { std::iter::repeat(()).map(|_| f()) }", nil},
			{"fn zip<T, U, A: IntoIterator<Item = T>, B: IntoIterator<Item = U>>(a: A, b: B) -> Iter<(T, U)> { a.into_iter().zip(b) }", nil},
			{"fn empty<T>() -> Iter<T> { None.into_iter() }", nil},
		},
		"ordering": {
			{"fn is_lt(self) -> bool { self == Ordering::Less }", nil},
			{"fn is_eq(self) -> bool { self == Ordering::Equal }", nil},
			{"fn is_gt(self) -> bool { self == Ordering::Greater }", nil},
			{"fn is_ge(self) -> bool { self != Ordering::Less }", nil},
			{"fn is_ne(self) -> bool { self != Ordering::Equal }", nil},
			{"fn is_le(self) -> bool { self != Ordering::Greater }", nil},
			{"fn then(self, other: Self) -> Self { if self.is_eq() { other } else { self } }", nil},
			{"fn then_with(self, f: impl FnOnce() -> Self) -> Self { if self.is_eq() { f() } else { self } }", nil},
			{"fn reverse(self) -> Self { match self { Self::Less => Self::Greater, Self::Greater => Self::Less, _ => self } }", nil},
		},
		"range": {
			{"fn contains(&self, item: &T) -> bool where T: PartialOrd { self.start <= *item && *item < self.end }", nil},
			{"fn is_empty(&self) -> bool where T: PartialOrd { !(self.start < self.end) }", nil},
		},
		"rangeInclusive": {
			{"fn contains(&self, item: &T) -> bool where T: PartialOrd { self.start <= *item && *item <= self.end }", nil},
			{"fn is_empty(&self) -> bool where T: PartialOrd { !(self.start <= self.end) }", nil},
			{"fn start(&self) -> &T { &self.start }", nil},
			{"fn end(&self) -> &T { &self.end }", nil},
		},
		"rangeFrom":        {{"fn contains(&self, item: &T) -> bool where T: PartialOrd { self.start <= *item }", nil}},
		"rangeTo":          {{"fn contains(&self, item: &T) -> bool where T: PartialOrd { *item < self.end }", nil}},
		"rangeToInclusive": {{"fn contains(&self, item: &T) -> bool where T: PartialOrd { *item <= self.end }", nil}},
	}
}

// sizeOf is size_of for the types whose layout the language fixes.
func (x *executor) sizeOf(t *typ) int64 {
	switch {
	case t.kind == kindInt || t.kind == kindFloat:
		return int64(t.n / 8)
	case t.kind == kindBool:
		return 1
	case t.kind == kindChar:
		return 4
	case t.isUnit() || t.def == std().phantom:
		return 0
	case t.kind == kindArray:
		return int64(t.n) * x.sizeOf(t.elem())
	case t.def == std().nonZero || t.def == std().wrapping:
		return x.sizeOf(t.elem())
	}
	x.decline("the size of `%s`", t)
	return 0
}
