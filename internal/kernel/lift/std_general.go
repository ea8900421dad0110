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
	switch isNumber := t.isNumber(); {
	case isNumber && greatest:
		return x.Max(x.term(a), x.term(b))
	case isNumber:
		return x.Min(x.term(a), x.term(b))
	case greatest:
		return x.merge(x.less(t, a, b, true), b, a)
	}
	return x.merge(x.less(t, a, b, true), a, b)
}

func least(c *invocation) value    { return c.extreme(c.typeOf(0), c.args[0], c.args[1], false) }
func greatest(c *invocation) value { return c.extreme(c.typeOf(0), c.args[0], c.args[1], true) }

const clampBody = "{ assert!(min <= max); if self < min { min } else if self > max { max } else { self } }"

// generalFunctions are those of the prelude's traits, of std's modules, and of the clock.
func generalFunctions() map[string][]entry {
	converting := func(c *invocation) value { return c.convert(c.typeOf(0), c.resultType(), c.args[0]) }
	cloning := func(c *invocation) value { return c.clone(c.selfType(), c.args[0]) }
	narrowing := func(c *invocation) value {
		to, misses := c.resultType().elem(), c.False
		if impl := c.crate.findImpl("TryFrom", to, c.typeOf(0)); impl != nil {
			return c.callImpl(impl, "try_from", c.args[0])
		}
		if !to.covers(c.typeOf(0)) {
			misses = c.outside(to, c.arg(0))
		}
		return &choice{misses, []*record{{c.args[:1]}, {[]value{unit}}}}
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
			{"fn clamp(self, min: T, max: T) -> T where T: Ord " + clampBody, nil},
			{`fn cmp(&self, other: &T) -> Ordering where T: Ord {
				if self < other { Ordering::Less } else if other < self { Ordering::Greater } else { Ordering::Equal } }`, nil},
			{`fn partial_cmp(&self, other: &T) -> Option<Ordering> where T: PartialOrd {
				if self < other { Some(Ordering::Less) } else if other < self { Some(Ordering::Greater) }
				else if self <= other { Some(Ordering::Equal) } else { None } }`, nil},
		},
		"cmp::": {
			{"fn min<T: Ord>(a: T, b: T) -> T", least},
			{"fn max<T: Ord>(a: T, b: T) -> T", greatest},
		},
		"mem::": {
			{"fn drop<T>(value: T) {}", nil},
			{"fn replace<T>(place: &mut T, value: T) -> T { let old = *place; *place = value; old }", nil},
			{"fn swap<T>(a: &mut T, b: &mut T) { let old = *a; *a = *b; *b = old; }", nil},
			{"fn take<T: Default>(place: &mut T) -> T { std::mem::replace(place, T::default()) }", nil},
		},
		"iter::": {
			{"fn once<T>(item: T) -> Iter<T> { Some(item).into_iter() }", nil},
			{"fn repeat_n<T: Clone>(item: T, count: usize) -> Iter<T> { vec![item; count].into_iter() }", nil},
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
			{"fn reverse(self) -> Self { 0.cmp(&(self as i32)) }", nil},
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
		"systemTime": {
			{"fn now() -> SystemTime", func(*invocation) value { return &instant{} }},
			{"fn duration_since(&self, earlier: SystemTime) -> Result<Duration, SystemTimeError>", sinceEpoch},
			{"fn elapsed(&self) -> Result<Duration, SystemTimeError> { SystemTime::now().duration_since(*self) }", nil},
		},
		"duration": {{"fn as_secs(&self) -> u64", func(c *invocation) value {
			if _, isNow := c.args[0].(*instant); !isNow {
				c.decline("a duration other than that from the epoch until now")
			}
			return c.model.Clock
		}}},
	}
}

// instant is the present moment, or the time from the epoch until then. Only its whole seconds are known, so it is
// no term: it cannot be compared or stored.
type instant struct{ _ byte }

func sinceEpoch(c *invocation) value {
	if _, isNow := c.args[0].(*instant); !isNow || c.args[1] != value(c.Int(0)) {
		c.decline("a duration other than that from the epoch until now")
	}
	return &choice{c.False, []*record{{c.args[:1]}, nil}}
}

// textFunctions are those of strings and of the formatter.
func textFunctions() map[string][]entry {
	empty := func(c *invocation) value { return c.Text("") }
	within := func(op term.Op) intrinsic {
		return func(c *invocation) value { return c.Within(op, c.self(), c.needle(c.typeOf(1), c.args[1])) }
	}
	appending := func(c *invocation) value { return c.set(c.join(c.self(), c.needle(c.typeOf(1), c.args[1]))) }
	unmodelled := func(c *invocation) value {
		return c.unknown(term.String, "the text that `"+c.function.name+"` gives is not modelled")
	}
	writing := entry{"fn write_str(&mut self, text: &str) -> Result<(), Error>", func(c *invocation) value {
		return c.variantOf(c.resultType(), ok, appending(c))
	}}
	return map[string][]entry{
		"formatter": {writing},
		"string": {
			{"fn new() -> String", empty},
			{"fn with_capacity(capacity: usize) -> String { Vec::<u8>::with_capacity(capacity); String::new() }", nil},
			{"fn as_str(&self) -> &str", receiverItself},
			{"fn push_str(&mut self, text: &str)", appending},
			{"fn push(&mut self, c: char)", appending},
			{"fn clear(&mut self) { *self = String::new(); }", nil},
			{"fn _add(mut self, text: &str) -> String { self.push_str(text); self }", nil},
			{"fn _add_assign(&mut self, text: &str)", appending},
			writing,
		},
		"str": {
			{"fn to_owned(&self) -> String", receiverItself},
			{"fn len(&self) -> usize", func(c *invocation) value { return c.Bytes(c.self()) }},
			{"fn is_empty(&self) -> bool", func(c *invocation) value { return c.Eq(c.self(), c.Text("")) }},
			{"fn contains<P: Needle<()>>(&self, part: P) -> bool", within(term.OpSubstring)},
			{"fn starts_with<P: Needle<()>>(&self, part: P) -> bool", within(term.OpPrefix)},
			{"fn ends_with<P: Needle<()>>(&self, part: P) -> bool", within(term.OpSuffix)},
			{"fn chars(&self) -> Iter<char>", func(c *invocation) value {
				return c.counted(c.Chars(c.self()), func(*term.Term) value {
					return c.unknown(term.Int, "the characters of a string are not modelled")
				})
			}},
			{"fn trim(&self) -> &str", unmodelled},
			{"fn to_lowercase(&self) -> String", unmodelled},
			{"fn to_uppercase(&self) -> String", unmodelled},
		},
	}
}
