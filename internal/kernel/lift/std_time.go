package lift

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

const nanosPerSecond = 1_000_000_000

// longestDuration is Duration::MAX in nanoseconds.
func longestDuration() ir.Value {
	return powersOfTwo()[64].Mul(ir.IntValue(nanosPerSecond)).Sub(ir.IntValue(1))
}

// quotient divides nanoseconds, and sees through those that were made from the same unit or a larger one.
func (x *executor) quotient(nanos *term.Term, unit int64) *term.Term {
	switch x.spend(1); nanos.Op { //nolint:exhaustive // anything else is divided as it is
	case term.OpIte:
		return x.Ite(nanos.Args[0], x.quotient(nanos.Args[1], unit), x.quotient(nanos.Args[2], unit))
	case term.OpMul:
		for i, factor := range nanos.Args {
			if n, isConstant := factor.Int64(); isConstant && n%unit == 0 {
				return x.Mul(nanos.Args[1-i], x.Int(n/unit))
			}
		}
	case term.OpAdd:
		for i, part := range nanos.Args {
			if rest := nanos.Args[1-i]; part.Op == term.OpMod && part.Args[1] == x.Int(unit) {
				if whole := x.quotient(rest, unit); x.Mul(whole, x.Int(unit)) == rest {
					return whole
				}
			}
		}
	}
	return x.Div(nanos, x.Int(unit))
}

// timeFunctions are those of Duration, Instant and SystemTime.
func timeFunctions() map[string][]entry {
	nanos := func(c *invocation, i int) *term.Term { return c.key(c.typeOf(i), c.args[i]) }
	in := func(unit int64) intrinsic {
		return func(c *invocation) value { return c.quotient(nanos(c, 0), unit) }
	}
	someBelow := func(c *invocation, limit *term.Term, what string) *term.Term {
		return c.Mod(c.unknown(term.Int, what+" is not modelled"), limit)
	}
	return map[string][]entry{
		"duration": {
			{"fn _ZERO() -> Self { Self(0) }", nil},
			{"fn _MAX() -> Self { Self(" + longestDuration().Big().String() + ") }", nil},
			{"fn _of(nanos: u128) -> Option<Self> { (nanos <= Self::MAX.0).then_some(Self(nanos)) }", nil},
			{"fn new(secs: u64, nanos: u32) -> Self { Self::from_secs(secs) + Self(nanos as u128) }", nil},
			{"fn from_secs(n: u64) -> Self", scaling(nanosPerSecond)},
			{"fn from_millis(n: u64) -> Self", scaling(1_000_000)},
			{"fn from_micros(n: u64) -> Self", scaling(1000)},
			{"fn from_nanos(n: u64) -> Self", scaling(1)},
			{"fn from_mins(n: u64) -> Self { Self::from_secs(n * 60) }", nil},
			{"fn from_hours(n: u64) -> Self { Self::from_secs(n * 3600) }", nil},
			{"fn as_secs(&self) -> u64", in(nanosPerSecond)},
			{"fn as_millis(&self) -> u128", in(1_000_000)},
			{"fn as_micros(&self) -> u128", in(1000)},
			{"fn as_nanos(&self) -> u128", in(1)},
			{"fn subsec_nanos(&self) -> u32 { (self.0 % 1_000_000_000) as u32 }", nil},
			{"fn subsec_micros(&self) -> u32 { self.subsec_nanos() / 1000 }", nil},
			{"fn subsec_millis(&self) -> u32 { self.subsec_nanos() / 1_000_000 }", nil},
			{"fn as_secs_f64(&self) -> f64 { self.as_secs() as f64 + self.subsec_nanos() as f64 / 1e9 }", nil},
			{"fn as_secs_f32(&self) -> f32 { self.as_secs() as f32 + self.subsec_nanos() as f32 / 1e9 }", nil},
			// std rounds the exact number of nanoseconds, which the product here tells unless it is all but a tie.
			{`fn from_secs_f64(secs: f64) -> Self {
				assert!(0.0 <= secs && secs < 18446744073709551616.0);
				let nanos = secs.fract() * 1e9;
				if (nanos - nanos.round()).abs() > 0.4999 { std::hint::_unspecified(); }
				Self::new(secs as u64, nanos.round() as u32) }`, nil},
			{"fn from_secs_f32(secs: f32) -> Self { Self::from_secs_f64(secs as f64) }", nil},
			{"fn mul_f64(self, by: f64) -> Self { Self::from_secs_f64(by * self.as_secs_f64()) }", nil},
			{"fn div_f64(self, by: f64) -> Self { Self::from_secs_f64(self.as_secs_f64() / by) }", nil},
			{"fn is_zero(&self) -> bool { self.0 == 0 }", nil},
			{"fn abs_diff(self, other: Self) -> Self { Self(self.0.abs_diff(other.0)) }", nil},
			{"fn checked_add(self, other: Self) -> Option<Self> { Self::_of(self.0._plus(other.0)) }", nil},
			{"fn checked_sub(self, other: Self) -> Option<Self> { (other <= self).then_some(Self(self.0._minus(other.0))) }", nil},
			{"fn checked_mul(self, n: u32) -> Option<Self> { Self::_of(self.0._times(n as u128)) }", nil},
			{"fn checked_div(self, n: u32) -> Option<Self> { Some(Self(self.0.checked_div(n as u128)?)) }", nil},
			{"fn saturating_add(self, other: Self) -> Self { self.checked_add(other).unwrap_or(Self::MAX) }", nil},
			{"fn saturating_sub(self, other: Self) -> Self { self.checked_sub(other).unwrap_or(Self::ZERO) }", nil},
			{"fn saturating_mul(self, n: u32) -> Self { self.checked_mul(n).unwrap_or(Self::MAX) }", nil},
			{"fn _add(self, other: Self) -> Self { self.checked_add(other).unwrap() }", nil},
			{"fn _sub(self, other: Self) -> Self { self.checked_sub(other).unwrap() }", nil},
			{"fn _mul(self, n: u32) -> Self { self.checked_mul(n).unwrap() }", nil},
			{"fn _times(n: u32, each: Self) -> Self { each * n }", nil},
			{"fn _div(self, n: u32) -> Self { self.checked_div(n).unwrap() }", nil},
			{"fn _add_assign(&mut self, other: Self) { *self = *self + other }", nil},
			{"fn _sub_assign(&mut self, other: Self) { *self = *self - other }", nil},
			{"fn _mul_assign(&mut self, n: u32) { *self = *self * n }", nil},
			{"fn _div_assign(&mut self, n: u32) { *self = *self / n }", nil},
		},
		"moment": {
			// How far from its origin a moment may lie depends on the platform.
			{"fn _at(nanos: i128) -> Self", func(c *invocation) value {
				c.abandonIf(c.Outside(c.arg(0), ir.Value{}, powersOfTwo()[62].Mul(ir.IntValue(nanosPerSecond))), "a moment this far from the origin")
				return &record{c.args}
			}},
			{"fn _add(self, later: Duration) -> Self { Self::_at(self.0._plus(later.0._same())) }", nil},
			{"fn _sub(self, earlier: Duration) -> Self { Self::_at(self.0._minus(earlier.0._same())) }", nil},
			{"fn _add_assign(&mut self, later: Duration) { *self = *self + later }", nil},
			{"fn _sub_assign(&mut self, earlier: Duration) { *self = *self - earlier }", nil},
			{"fn checked_add(&self, later: Duration) -> Option<Self> { Some(*self + later) }", nil},
			{"fn checked_sub(&self, earlier: Duration) -> Option<Self> { Some(*self - earlier) }", nil},
			{"fn _since(&self, earlier: Self) -> Option<Duration>", func(c *invocation) value {
				later, earlier := nanos(c, 0), nanos(c, 1) // no moment lies before the origin
				return c.optional(c.Or(c.Eq(earlier, c.Int(0)), c.Le(earlier, later)), &record{[]value{c.Sub(later, earlier)}})
			}},
		},
		"instant": {
			{"fn now() -> Self", func(c *invocation) value {
				return &record{[]value{someBelow(c, c.powerOfTwo(80), "the present `Instant`")}}
			}},
			{"fn checked_duration_since(&self, earlier: Self) -> Option<Duration> { self._since(earlier) }", nil},
			{"fn saturating_duration_since(&self, earlier: Self) -> Duration { self._since(earlier).unwrap_or(Duration::ZERO) }", nil},
			{"fn duration_since(&self, earlier: Self) -> Duration { self.saturating_duration_since(earlier) }", nil},
			{"fn _sub_Instant(self, earlier: Self) -> Duration { self.duration_since(earlier) }", nil},
			{"fn elapsed(&self) -> Duration { Self::now() - *self }", nil},
		},
		"systemTime": {
			{"fn _UNIX_EPOCH() -> Self { Self(0) }", nil},
			{"fn now() -> Self", func(c *invocation) value {
				second := c.Int(nanosPerSecond)
				return &record{[]value{c.Add(c.Mul(c.model.Clock, second), someBelow(c, second, "the time within a second"))}}
			}},
			{"fn duration_since(&self, earlier: Self) -> Result<Duration, SystemTimeError> { self._since(earlier).ok_or(SystemTimeError {}) }", nil},
			{"fn elapsed(&self) -> Result<Duration, SystemTimeError> { Self::now().duration_since(*self) }", nil},
		},
	}
}

func scaling(unit int64) intrinsic {
	return func(c *invocation) value { return &record{[]value{c.Mul(c.arg(0), c.Int(unit))}} }
}
