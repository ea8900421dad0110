use std::cmp::{Ordering, Reverse};
use std::num::{NonZeroU8, Wrapping};
use std::ops::Bound;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point { x: i8, y: u64 }
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level { High = 7, #[default] Low = -2, Mid }
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape { #[default] Dot, Line(u8), Box { wide: bool, at: Point } }

/// Equal and ordered by its remainder alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rest(u64);
impl PartialEq for Rest { fn eq(&self, other: &Self) -> bool { self.0 % 3 == other.0 % 3 } }
impl Eq for Rest {}
impl PartialOrd for Rest { fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(self.cmp(other)) } }
impl Ord for Rest { fn cmp(&self, other: &Self) -> Ordering { (other.0 % 3).cmp(&(self.0 % 3)) } }
impl From<u8> for Rest { fn from(n: u8) -> Self { Rest(n as u64 + 1) } }
impl std::ops::Add<u64> for Rest { type Output = Rest; fn add(self, n: u64) -> Rest { Rest(self.0 + n) } }
impl std::fmt::Display for Rest { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "r{}", self.0 - 1) } }

pub struct Ring<T, const N: usize> { slots: [T; N], next: usize }
impl<T: Clone + Default, const N: usize> Ring<T, N> {
    const SIZE: usize = N;
    fn new() -> Self { Self { slots: std::array::from_fn(|_| T::default()), next: 0 } }
    fn with(mut self, item: T) -> Self { self.slots[self.next] = item; self.next = (self.next + 1) % Self::SIZE; self }
}
impl<T, const N: usize> std::ops::Deref for Ring<T, N> { type Target = [T]; fn deref(&self) -> &[T] { &self.slots } }
impl<T, const N: usize> std::ops::DerefMut for Ring<T, N> { fn deref_mut(&mut self) -> &mut [T] { &mut self.slots[self.next..] } }

trait Measure {
    type Unit: Into<i64>;
    const BASE: i64 = 1;
    fn raw(&self) -> Self::Unit;
    fn measure(&self) -> i64 { self.raw().into() * Self::BASE }
}
impl Measure for Point { type Unit = i8; fn raw(&self) -> i8 { self.x } }
impl Measure for Level { type Unit = i32; const BASE: i64 = -3; fn raw(&self) -> i32 { *self as i32 } }
impl<M: Measure> Measure for Option<M> { type Unit = bool; fn raw(&self) -> bool { true } fn measure(&self) -> i64 { self.as_ref().map_or(9, M::measure) } }
fn measured<M: Measure>(m: M) -> i64 { m.measure() + M::BASE }

trait Source { fn draw(&mut self) -> u64 { 4 } }
impl Source for Point {}
impl Source for Rest { fn draw(&mut self) -> u64 { self.0 -= 1; self.0 } }

struct Halves(u64);
impl Iterator for Halves { type Item = u64; fn next(&mut self) -> Option<u64> { self.0 /= 2; (self.0 > 0).then_some(self.0) } }

const LIMIT: u8 = 3 * 4;
static TABLE: [i64; 3] = [4, -5, 6];
fn digits(n: u64) -> u64 { if n < 10 { 1 } else { 1 + digits(n / 1000) } }
fn twice<T>(start: T, mut f: impl FnMut(T) -> T) -> T { let once = f(start); f(once) }
macro_rules! first { ($e:expr $(, $rest:expr)* $(,)?) => {{ let x = $e; $(let _ = $rest;)* x }}; }
macro_rules! unless { ($c:expr => $t:ty: $e:expr) => { if !$c { $e } else { <$t>::default() } }; }
