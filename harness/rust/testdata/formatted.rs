#![allow(dead_code, clippy::all)]

use std::collections::{BTreeMap, HashMap as Table};
use std::fmt::{self, *};

const LIMIT: u64 = 1_000;
const GREETING: &str = "héllo // not a comment";

static mut SEEN: [u8; 4] = [0; 4];

type Outcome<T> = Result<T, &'static str>;

macro_rules! ensure {
    ($holds:expr, $($why:tt),*) => { if !$holds { return Err($($why),*) } };
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    #[doc = "no size"]
    Dot,
    Line(u64, i64),
    Box { width: u64, height: u64 },
}

pub struct Unit;

pub struct Pair<'a, T: Clone + 'a>(pub &'a mut T, (T,));

pub trait Area: Sized {
    const SIDES: usize;

    fn area(&self) -> Option<u64>;
}

impl<T> From<Vec<T>> for Unit where T: Into<Box<dyn Fn(u8) -> u8>> {
    fn from(_: Vec<T>) -> Self {
        Unit
    }
}

mod inner {
    pub fn nothing() {}

    pub fn everything(shape: super::Shape, mut numbers: Vec<i64>) -> super::Outcome<i64> {
        let Some(&first) = numbers.first() else { return Err("empty") };
        let sign = if first < 0 { -1 } else { 1 };
        let (single,) = (r#"raw "text""#,);
        'outer: for (i, _) in numbers.clone().into_iter().enumerate() {
            while let [.., last @ 1..=9] = numbers[..i] {
                numbers.pop().ok_or("gone")?;
                continue 'outer;
            }
        }
        if first > 1_000_000_000_000 && numbers.len() > 1_000_000_000_000
            || sign * first < -1_000_000_000_000 && single.is_empty()
        {
            return Err("large");
        } else if (first as u64) < 3 {
            println!("{} of {}", first, numbers[0].abs());
        } else {
            assert!(!numbers.is_empty() && -first != 2 * sign, "{first}");
        }
        let total = numbers
            .iter()
            .filter(|&&n| n % 2 == 0 && n > 100_000)
            .map(|n| n * 1_000_000 + first)
            .sum::<i64>();
        numbers.retain(|n| {
            let doubled = *n << 1;
            doubled > 0
        });
        let described = Description {
            first,
            a_rather_long_field_name: total + 1,
            another_long_field_name: &numbers,
            ..Default::default()
        };
        match shape {
            Shape::Dot | Shape::Line(0, _) if total > 0 => Ok(0),
            Shape::Box { width: 0, .. } => {
                numbers.clear();
                Err("flat")
            }
            _ => Ok(total),
        }
    }
}
