package lift

import (
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// integerMethod is the intrinsic for one way of dealing with the overflow of one operation.
func integerMethod(mode, name string) intrinsic {
	return func(c *invocation) value {
		t := c.selfType()
		var operand *term.Term
		if len(c.args) > 1 {
			operand = c.arg(1)
		}
		o := c.operate(name, t, c.arg(0), operand)
		if name == "pow" && (mode == "wrapping_" || mode == "overflowing_" || mode == "" && !c.crate.build.OverflowChecks()) {
			if n, isConstant := operand.Int64(); !isConstant || n > int64(t.n) {
				if mode != "" {
					c.decline("a wrapping power with a variable or large exponent")
				}
				c.abandonIf(o.overflows, "a power that wraps") // only a power that fits is exact
				return o.exact
			}
		}
		if mode == "" {
			return c.unguarded(name, t, o)
		}
		if mode == "checked_" {
			return c.optional(c.Not(c.Or(o.undefined, o.overflows)), o.exact)
		}
		c.panicIf(o.undefined)
		switch mode {
		case "wrapping_":
			return c.wrap(t, o.exact)
		case "overflowing_":
			return pair(c.wrap(t, o.exact), o.overflows)
		case "saturating_":
			low, high := c.limits(t)
			return c.Ite(o.overflows, c.Ite(c.isNegative(o.exact), low, high), o.exact)
		}
		c.panicIf(o.overflows)
		return o.exact
	}
}

// integerMethods lists, for operations that take the given operand, the methods of the given modes.
func integerMethods(names, operand, modes string) []entry {
	results := map[string]string{"checked_": "Option<Self>", "overflowing_": "(Self, bool)"}
	var entries []entry
	for name := range strings.FieldsSeq(names) {
		for mode := range strings.SplitSeq(modes, ",") {
			result, special := results[mode]
			if !special {
				result = "Self"
			}
			entries = append(entries, entry{"fn " + mode + name + "(self" + operand + ") -> " + result, integerMethod(mode, name)})
		}
	}
	return entries
}

func numberFunctions() map[string][]entry {
	const (
		wraps     = "checked_,wrapping_,overflowing_,strict_"
		saturates = wraps + ",saturating_"
		plain     = ","
	)
	distance := func(c *invocation) value { return c.magnitude(c.Sub(c.arg(0), c.arg(1))) }
	return map[string][]entry{
		"integer": slices.Concat(
			integerMethods("add sub mul div", ", other: Self", saturates),
			integerMethods("rem", ", other: Self", wraps),
			integerMethods("div_euclid rem_euclid", ", other: Self", plain+wraps),
			integerMethods("shl shr", ", amount: u32", wraps),
			integerMethods("pow", ", exponent: u32", plain+saturates),
			integerMethods("neg", "", wraps),
			[]entry{
				// These are for where the result is known to fit.
				{"fn _plus(self, other: Self) -> Self", func(c *invocation) value { return c.Add(c.arg(0), c.arg(1)) }},
				{"fn _minus(self, other: Self) -> Self", func(c *invocation) value { return c.Sub(c.arg(0), c.arg(1)) }},
				{"fn _times(self, other: Self) -> Self", func(c *invocation) value { return c.Mul(c.arg(0), c.arg(1)) }},
				{"fn _same(self) -> Twin", receiverItself},
				{"fn _add(self, other: Self) -> Self", integerMethod("", "add")},
				{"fn to_le_bytes(self) -> [u8; BYTES] { std::array::from_fn(|i| (self >> (8 * i)) as u8) }", nil},
				{"fn to_be_bytes(self) -> [u8; BYTES] { std::array::from_fn(|i| (self >> (8 * (BYTES - 1 - i))) as u8) }", nil},
				{"fn from_be_bytes(bytes: [u8; BYTES]) -> Self", fromBytes(false)},
				{"fn from_le_bytes(bytes: [u8; BYTES]) -> Self", fromBytes(true)},
				{"fn from_ne_bytes(bytes: [u8; BYTES]) -> Self", fromBytes(true)},
				{"fn to_ne_bytes(self) -> [u8; BYTES] { self.to_le_bytes() }", nil},
				{"fn swap_bytes(self) -> Self { Self::from_be_bytes(self.to_le_bytes()) }", nil},
				{"fn to_be(self) -> Self { self.swap_bytes() }", nil},
				{"fn from_be(value: Self) -> Self { value.swap_bytes() }", nil},
				{"fn to_le(self) -> Self { self }", nil},
				{"fn from_le(value: Self) -> Self { value }", nil},
				{"fn rotate_right(self, n: u32) -> Self { self.rotate_left(Self::BITS - n % Self::BITS) }", nil},
				{"fn reverse_bits(self) -> Self { let mut all = 0; for i in 0..Self::BITS { all |= ((self >> i) & 1) << (Self::BITS - 1 - i); } all }", nil},
				{"fn count_zeros(self) -> u32 { (!self).count_ones() }", nil},
				{"fn leading_ones(self) -> u32 { (!self).leading_zeros() }", nil},
				{"fn trailing_ones(self) -> u32 { (!self).trailing_zeros() }", nil},
				{"fn checked_ilog2(self) -> Option<u32> { (self > 0).then(|| self.ilog2()) }", nil},
				{"fn min_value() -> Self { Self::MIN }", nil},
				{"fn max_value() -> Self { Self::MAX }", nil},
				{"fn leading_zeros(self) -> u32 { for i in 0..Self::BITS { if self >> (Self::BITS - 1 - i) != 0 { return i; } } Self::BITS }", nil},
				{"fn trailing_zeros(self) -> u32 { for i in 0..Self::BITS { if (self >> i) & 1 == 1 { return i; } } Self::BITS }", nil},
				{"fn ilog2(self) -> u32 { assert!(self > 0); Self::BITS - 1 - self.leading_zeros() }", nil},
				{"fn count_ones(self) -> u32 { let mut n = 0; for i in 0..Self::BITS { if (self >> i) & 1 == 1 { n += 1; } } n }", nil},
			}),
		"signed": slices.Concat(
			integerMethods("neg", "", "saturating_"),
			integerMethods("abs", "", plain+saturates),
			integerMethods("add_unsigned sub_unsigned", ", other: Twin", saturates),
			[]entry{
				{"fn abs_diff(self, other: Self) -> Twin", distance},
				{"fn unsigned_abs(self) -> Twin", func(c *invocation) value { return c.magnitude(c.arg(0)) }},
				{"fn signum(self) -> Self { if self < 0 { -1 } else if self > 0 { 1 } else { 0 } }", nil},
				{"fn is_negative(self) -> bool { self < 0 }", nil},
				{"fn is_positive(self) -> bool { self > 0 }", nil},
				{"fn rotate_left(self, n: u32) -> Self { (self as Twin).rotate_left(n) as Self }", nil},
				{"fn cast_unsigned(self) -> Twin { self as Twin }", nil},
			}),
		"unsigned": slices.Concat(
			integerMethods("add_signed sub_signed", ", other: Twin", saturates),
			[]entry{
				{"fn abs_diff(self, other: Self) -> Self", distance},
				{"fn div_ceil(self, other: Self) -> Self { if self % other > 0 { (self / other)._plus(1) } else { self / other } }", nil},
				{"fn next_multiple_of(self, other: Self) -> Self { match self % other { 0 => self, rest => self._add(other - rest) } }", nil},
				{"fn is_multiple_of(self, other: Self) -> bool { if other == 0 { self == 0 } else { self % other == 0 } }", nil},
				{"fn midpoint(self, other: Self) -> Self { self.min(other) + self.abs_diff(other) / 2 }", nil},
				{"fn is_power_of_two(self) -> bool { for i in 0..Self::BITS { if self == 1 << i { return true; } } false }", nil},
				{"fn rotate_left(self, n: u32) -> Self { match n % Self::BITS { 0 => self, n => (self << n)._plus(self >> (Self::BITS - n)) } }", nil},
				{"fn checked_next_power_of_two(self) -> Option<Self> { for i in 0..Self::BITS { if self <= 1 << i { return Some(1 << i); } } None }", nil},
				{"fn next_power_of_two(self) -> Self { self.checked_next_power_of_two().unwrap_or_else(|| Self::MAX._add(1)) }", nil},
				{"fn checked_next_multiple_of(self, other: Self) -> Option<Self> { match self.checked_rem(other)? { 0 => Some(self), rest => self.checked_add(other - rest) } }", nil},
				{"fn _div(self, by: NonZero<Self>) -> Self { self / by.get() }", nil},
				{"fn _rem(self, by: NonZero<Self>) -> Self { self % by.get() }", nil},
				{"fn ilog10(self) -> u32 { assert!(self > 0); let mut n = 0; for i in 1..Self::BITS * 3 / 10 + 1 { if (10 as Self).pow(i) <= self { n = i; } } n }", nil},
				{"fn cast_signed(self) -> Twin { self as Twin }", nil},
			}),
		"bool": {
			{"fn then<U>(self, f: impl FnOnce() -> U) -> Option<U> { if self { Some(f()) } else { None } }", nil},
			{"fn then_some<U>(self, value: U) -> Option<U>", func(c *invocation) value { return c.optional(c.arg(0), c.args[1]) }},
		},
		"float": floatFunctions(),
	}
}

func fromBytes(leastFirst bool) intrinsic {
	return func(c *invocation) value {
		sum, bytes := c.Int(0), as[*record](c.executor, c.args[0]).fields
		for i, b := range bytes {
			if !leastFirst {
				i = len(bytes) - 1 - i
			}
			sum = c.Add(sum, c.Mul(c.term(b), c.powerOfTwo(8*i)))
		}
		if c.selfType().signed {
			return c.wrap(c.selfType(), sum)
		}
		return sum
	}
}

func floatFunctions() []entry {
	// rounding steps down from the truncation for a fraction of at most down, and up for one of at least up.
	rounding := func(down, up float64) intrinsic {
		return func(c *invocation) value {
			return c.rounded(c.arg(0), func(fraction *term.Term) *term.Term {
				return c.Ite(c.Le(fraction, c.float(down)), c.Int(-1), c.Ite(c.Le(c.float(up), fraction), c.Int(1), c.Int(0)))
			})
		}
	}
	entries := []entry{
		{"fn min(self, other: Self) -> Self", least},
		{"fn max(self, other: Self) -> Self", greatest},
		{"fn clamp(self, min: Self, max: Self) -> Self { assert!(min <= max); if self < min { min } else if self > max { max } else { self } }", nil},
		{"fn abs(self) -> Self", func(c *invocation) value { return c.floatMagnitude(c.arg(0)) }},
		{"fn is_nan(self) -> bool { self != self }", nil},
		{"fn is_finite(self) -> bool { Self::MIN <= self && self <= Self::MAX }", nil},
		{"fn is_infinite(self) -> bool { self < Self::MIN || Self::MAX < self }", nil},
		{"fn signum(self) -> Self { if self.is_nan() { self } else if self < 0.0 || 1.0 / self < 0.0 { -1.0 } else { 1.0 } }", nil},
		{`fn total_cmp(&self, other: &Self) -> Ordering {
			match self.partial_cmp(other) { Some(order) => order.then_with(|| self.signum().partial_cmp(&other.signum()).unwrap()), None => std::hint::_unspecified() } }`, nil},
		{"fn fract(self) -> Self { self - self.trunc() }", nil},
		{"fn recip(self) -> Self { 1.0 / self }", nil},
		{"fn trunc(self) -> Self", rounding(-1, 1)},
		{"fn floor(self) -> Self", rounding(-math.SmallestNonzeroFloat64, 1)},
		{"fn ceil(self) -> Self", rounding(-1, math.SmallestNonzeroFloat64)},
		{"fn round(self) -> Self", rounding(-0.5, 0.5)},
	}
	for _, signature := range []string{"sqrt(self)", "exp(self)", "ln(self)", "log2(self)", "log10(self)", "powi(self, n: i32)", "powf(self, n: Self)"} {
		entries = append(entries, entry{"fn " + signature + " -> Self", func(c *invocation) value {
			return c.unknown(term.Float, "the value of `"+c.function.name+"` is not modelled")
		}})
	}
	return entries
}
