package lift

import "slices"

// wrapperFunctions are those of the small types that hold one value, and of arrays.
func wrapperFunctions() map[string][]entry {
	// The first generic is an integer type, for which the library's own code has no operators.
	wrapped := func(c *invocation, i int) value { return c.key(c.typeOf(i), c.args[i]) }
	onInteger := func(mode, name string, wrap func(c *invocation, result value) value) intrinsic {
		return func(c *invocation) value {
			return wrap(c, c.call(library().find(c.generics[0], mode+name), nil, wrapped(c, 0), wrapped(c, 1)))
		}
	}
	again := func(_ *invocation, result value) value { return &record{[]value{result}} }
	maybe := func(c *invocation, result value) value {
		found := as[*choice](c.executor, result)
		if found.payloads[some] == nil {
			return found
		}
		return c.optional(found.tag, found.payloads[some])
	}
	var wrapping []entry
	for _, name := range []string{"add", "sub", "mul"} {
		wrapping = append(wrapping,
			entry{"fn _" + name + "(self, other: Self) -> Self", onInteger("wrapping_", name, again)},
			entry{"fn _" + name + "_assign_Wrapping(&mut self, other: Self) { *self = self._" + name + "(other) }", nil},
			entry{"fn _" + name + "_assign(&mut self, other: T) { *self = self._" + name + "(Wrapping(other)) }", nil})
	}
	return map[string][]entry{
		"wrapping": wrapping,
		// Box<dyn Error>, io::Error and anyhow::Error are one type, of whose values nothing is known.
		"anyError": {
			{"fn new<E>(kind: ErrorKind, cause: E) -> Self { Self::other(cause) }", nil},
			{"fn other<E>(cause: E) -> Self", func(c *invocation) value {
				if c.crate.unread["From"] != nil || c.crate.findImpl("From", c.selfType(), c.typeOf(0)) != nil {
					c.decline("a hand-written conversion into the cause of an error")
				}
				return unit
			}},
			{"fn msg<E>(cause: E) -> Self { Self {} }", nil},
		},
		"box": {
			{"fn new(value: T) -> Self { Self(value) }", nil},
			{"fn as_ref(&self) -> &T { &self.0 }", nil},
			{"fn as_mut(&mut self) -> &mut T { &mut self.0 }", nil},
		},
		"nonZero": {
			{"fn new(value: T) -> Option<Self>", func(c *invocation) value { return c.optional(c.Not(c.Eq(c.arg(0), c.Int(0))), &record{c.args}) }},
			{"fn get(self) -> T { self.0 }", nil},
			{"fn _MIN() -> Self", func(c *invocation) value {
				if low, _ := c.limits(c.generics[0]); c.generics[0].signed {
					return again(c, low)
				}
				return again(c, c.Int(1))
			}},
			{"fn _MAX() -> Self", func(c *invocation) value { _, high := c.limits(c.generics[0]); return again(c, high) }},
			{"fn checked_add(self, other: T) -> Option<Self>", onInteger("checked_", "add", maybe)},
			{"fn checked_mul(self, other: Self) -> Option<Self>", onInteger("checked_", "mul", maybe)},
			{"fn saturating_add(self, other: T) -> Self", onInteger("saturating_", "add", again)},
			{"fn saturating_mul(self, other: Self) -> Self", onInteger("saturating_", "mul", again)},
		},
		"array": {
			{"fn as_slice(&self) -> &[T] { self }", nil},
			{"fn as_mut_slice(&mut self) -> &mut [T] { self }", nil},
			{"fn map<U>(self, f: impl FnMut(T) -> U) -> [U; N]", func(c *invocation) value {
				items := slices.Clone(as[*record](c.executor, c.args[0]).fields)
				for i, item := range items {
					items[i] = c.apply(c.args[1], item)
				}
				return &record{items}
			}},
		},
		"array::": {
			{"fn from_fn<T, const N: usize, F: FnMut(usize) -> T>(f: F) -> [T; N]", func(c *invocation) value {
				items := make([]value, c.resultType().n)
				for i := range items {
					items[i] = c.apply(c.args[0], c.Int(int64(i)))
				}
				return &record{items}
			}},
		},
	}
}
