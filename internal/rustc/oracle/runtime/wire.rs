//! Values as words. A marker type names the spec's type, so a candidate whose
//! fields or signatures do not fit the spec does not compile with its glue.

use crate::Io;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

/// A Rust type that can stand for the spec's type `S`.
pub trait Wire<S> {
    fn get(io: &mut Io) -> Self;
    fn put(&self, io: &mut Io);
}

// The markers. The types without parts are their own.
pub struct Opaque;
pub struct Named<const INDEX: usize>;
pub struct Set<S>(S);
pub struct List<S>(S);
pub struct Map<K, V>(K, V);

macro_rules! word {
    ($marker:ty, $rust:ty, $get:expr, $put:expr) => {
        impl Wire<$marker> for $rust {
            #[inline(never)]
            fn get(io: &mut Io) -> Self {
                $get(io.read())
            }
            #[inline(never)]
            fn put(&self, io: &mut Io) {
                io.write($put(*self))
            }
        }
    };
}

word!(u64, u64, |word| word, |n| n);
word!(Opaque, u64, |word| word, |n| n);
word!(i64, i64, |word| word as i64, |n| n as u64);
word!(u8, u8, |word| word as u8, u64::from);
word!(bool, bool, |word| word != 0, u64::from);
word!(f64, f64, f64::from_bits, |x: f64| if x.is_nan() { u64::MAX } else { x.to_bits() });

impl Wire<()> for () {
    fn get(_: &mut Io) {}
    fn put(&self, _: &mut Io) {}
}

impl Wire<String> for String {
    fn get(io: &mut Io) -> Self {
        (0..io.read()).map(|_| char::from_u32(io.read() as u32).unwrap()).collect()
    }
    fn put(&self, io: &mut Io) {
        io.write(self.chars().count() as u64);
        self.chars().for_each(|c| io.write(c.into()));
    }
}

impl<S, T: Wire<S>> Wire<Option<S>> for Option<T> {
    fn get(io: &mut Io) -> Self {
        if io.read() == 0 {
            None
        } else {
            Some(T::get(io))
        }
    }
    fn put(&self, io: &mut Io) {
        io.write(self.is_some() as u64);
        if let Some(content) = self {
            content.put(io);
        }
    }
}

macro_rules! get_by {
    ($add:ident($($part:ident),+)) => {
        fn get(io: &mut Io) -> Self {
            let mut all = Self::default();
            for _ in 0..io.read() {
                all.$add($($part::get(io)),+);
            }
            all
        }
    };
}

macro_rules! list {
    ($rust:ty, $add:ident) => {
        impl<S, T: Wire<S>> Wire<List<S>> for $rust {
            get_by!($add(T));
            fn put(&self, io: &mut Io) {
                io.write(self.len() as u64);
                for element in self {
                    element.put(io);
                }
            }
        }
    };
}

list!(Vec<T>, push);
list!(VecDeque<T>, push_back);

macro_rules! unordered {
    ([$($generics:tt)*] $marker:ty, $rust:ty, $add:ident($($part:ident),+), $item:pat => $($each:ident),+) => {
        impl<$($generics)*> Wire<$marker> for $rust {
            get_by!($add($($part),+));
            fn put(&self, io: &mut Io) {
                let begun = io.begin();
                for $item in self {
                    io.mark();
                    $($each.put(io);)+
                }
                io.sort(begun);
            }
        }
    };
}

unordered!([S, T: Wire<S>] Set<S>, Vec<T>, push(T), element => element);
unordered!([S, T: Wire<S>] Set<S>, VecDeque<T>, push_back(T), element => element);
unordered!([S, T: Wire<S> + Ord] Set<S>, BTreeSet<T>, insert(T), element => element);
unordered!([S, T: Wire<S> + Eq + Hash, H: BuildHasher + Default] Set<S>, HashSet<T, H>, insert(T), element => element);
unordered!([R, S, K: Wire<R> + Ord, V: Wire<S>] Map<R, S>, BTreeMap<K, V>, insert(K, V), (key, value) => key, value);
unordered!(
    [R, S, K: Wire<R> + Eq + Hash, V: Wire<S>, H: BuildHasher + Default]
    Map<R, S>, HashMap<K, V, H>, insert(K, V), (key, value) => key, value
);
