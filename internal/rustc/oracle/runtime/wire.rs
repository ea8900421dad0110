//! Values as words. A marker type names the spec's type, and the traits below say which Rust types
//! can stand for it. So rustc, and no reading of ours, decides whether a field or a parameter fits.

use crate::Io;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::num::*;
use std::rc::Rc;
use std::sync::atomic::*;
use std::sync::{Arc, Mutex, RwLock};

/// A Rust type that can be read as the spec's type `S`.
pub trait Put<S> {
    fn put(&self, io: &mut Io);
}

/// A Rust type that can be made from a value of the spec's type `S`.
pub trait Get<S>: Sized {
    /// Gives None for a value that the type cannot hold.
    fn get(io: &mut Io) -> Option<Self>;
    /// Writes the least and the greatest value of each integer inside the type.
    fn bounds(_: &mut Io) {}
}

// The markers. A record is a tuple of its fields' markers, within Record.
pub struct Integer;
pub struct Bool;
pub struct Real;
pub struct Text;
pub struct Enum<const INDEX: usize>;
pub struct Record<const INDEX: usize, Fields>(Fields);
pub struct Optional<S>(S);
pub struct Set<S>(S);
pub struct List<S>(S);
pub struct Map<K, V>(K, V);

// For glue in a crate without std, or one that has hidden these names.
pub use std::option::Option::{self, None, Some};
pub use std::{marker::Sized, string::String};

macro_rules! integers {
    ($($rust:ident $non_zero:ident)*) => {$(
        impl Put<Integer> for $rust {
            #[inline(never)]
            fn put(&self, io: &mut Io) {
                io.write_integer(i128::try_from(*self).unwrap_or(i128::MAX))
            }
        }
        impl Get<Integer> for $rust {
            #[inline(never)]
            fn get(io: &mut Io) -> Option<Self> {
                io.read_integer().try_into().ok()
            }
            fn bounds(io: &mut Io) {
                Self::MIN.put(io);
                Self::MAX.put(io);
            }
        }
        impl Put<Integer> for $non_zero {
            fn put(&self, io: &mut Io) {
                Self::get(*self).put(io)
            }
        }
        impl Get<Integer> for $non_zero {
            fn get(io: &mut Io) -> Option<Self> {
                Self::new(Get::<Integer>::get(io)?)
            }
            fn bounds(io: &mut Io) {
                Self::MIN.put(io);
                Self::MAX.put(io);
            }
        }
    )*};
}

integers!(u8 NonZeroU8 u16 NonZeroU16 u32 NonZeroU32 u64 NonZeroU64 u128 NonZeroU128 usize NonZeroUsize);
integers!(i8 NonZeroI8 i16 NonZeroI16 i32 NonZeroI32 i64 NonZeroI64 i128 NonZeroI128 isize NonZeroIsize);

impl Put<Bool> for bool {
    fn put(&self, io: &mut Io) {
        io.write(*self as u64)
    }
}

impl Get<Bool> for bool {
    fn get(io: &mut Io) -> Option<Self> {
        Some(io.read() != 0)
    }
}

impl Put<Real> for f64 {
    fn put(&self, io: &mut Io) {
        io.write(if self.is_nan() { u64::MAX } else { self.to_bits() })
    }
}

impl Get<Real> for f64 {
    fn get(io: &mut Io) -> Option<Self> {
        Some(f64::from_bits(io.read()))
    }
}

impl Put<()> for () {
    fn put(&self, _: &mut Io) {}
}

impl Put<Text> for str {
    fn put(&self, io: &mut Io) {
        io.write(self.chars().count() as u64);
        self.chars().for_each(|c| io.write(c.into()));
    }
}

impl Put<Text> for String {
    fn put(&self, io: &mut Io) {
        self.as_str().put(io)
    }
}

impl Get<Text> for String {
    fn get(io: &mut Io) -> Option<Self> {
        (0..io.read()).map(|_| char::from_u32(io.read() as u32)).collect()
    }
}

impl<S, T: Put<S>> Put<Optional<S>> for Option<T> {
    fn put(&self, io: &mut Io) {
        io.write(self.is_some() as u64);
        if let Some(content) = self {
            content.put(io);
        }
    }
}

impl<S, T: Get<S>> Get<Optional<S>> for Option<T> {
    fn get(io: &mut Io) -> Option<Self> {
        Some(if io.read() == 0 { None } else { Some(T::get(io)?) })
    }
    fn bounds(io: &mut Io) {
        T::bounds(io)
    }
}

/// Reads a type as what it points to or wraps.
macro_rules! put_through {
    ($([$($generics:tt)*] $rust:ty, $this:ident => $inner:expr;)*) => {$(
        impl<S, T: Put<S> + $($generics)*> Put<S> for $rust {
            fn put(&self, io: &mut Io) {
                let $this = self;
                T::put($inner, io)
            }
        }
    )*};
}

put_through! {
    [?Sized] &T, this => this;
    [?Sized] &mut T, this => this;
    [?Sized] Box<T>, this => this;
    [?Sized] Rc<T>, this => this;
    [?Sized] Arc<T>, this => this;
    [?Sized + ToOwned] Cow<'_, T>, this => this;
    [?Sized] RefCell<T>, this => &this.borrow();
    [?Sized] Mutex<T>, this => &this.lock().unwrap();
    [?Sized] RwLock<T>, this => &this.read().unwrap();
    [Copy] Cell<T>, this => &this.get();
    [Sized] Wrapping<T>, this => &this.0;
}

macro_rules! atomics {
    ($marker:ty: $($rust:ty)*) => {$(
        impl Put<$marker> for $rust {
            fn put(&self, io: &mut Io) {
                self.load(Ordering::SeqCst).put(io)
            }
        }
    )*};
}

atomics!(Bool: AtomicBool);
atomics!(Integer: AtomicU8 AtomicU16 AtomicU32 AtomicU64 AtomicUsize AtomicI8 AtomicI16 AtomicI32 AtomicI64 AtomicIsize);

/// Makes a type from another. What a reference points to is leaked: a process serves one job.
macro_rules! get_through {
    ($([$($generics:tt)*] $marker:ty, $rust:ty, $inner:ty, $make:expr;)*) => {$(
        impl<$($generics)*> Get<$marker> for $rust {
            fn get(io: &mut Io) -> Option<Self> {
                <$inner as Get<$marker>>::get(io).and_then($make)
            }
            fn bounds(io: &mut Io) {
                <$inner as Get<$marker>>::bounds(io)
            }
        }
    )*};
}

get_through! {
    [S, T: Get<S>] S, &T, T, |value| Some(&*Box::leak(Box::new(value)));
    [S, T: Get<S>] S, Box<T>, T, |value| Some(Box::new(value));
    [S, T: Get<S>] S, Rc<T>, T, |value| Some(Rc::new(value));
    [S, T: Get<S>] S, Arc<T>, T, |value| Some(Arc::new(value));
    [] Text, &str, String, |text| Some(&*Box::leak(text.into_boxed_str()));
    [] Text, Box<str>, String, |text| Some(text.into());
    [] Text, Cow<'_, str>, String, |text| Some(text.into());
    [S, T: Get<S>] List<S>, &[T], Vec<T>, |list| Some(&*list.leak());
    [S, T: Get<S>] Set<S>, &[T], Vec<T>, |list| Some(&*list.leak());
    [S, T: Get<S>] List<S>, Box<[T]>, Vec<T>, |list| Some(list.into());
    [S, T: Get<S>, const N: usize] List<S>, [T; N], Vec<T>, |list| list.try_into().ok();
}

macro_rules! get_collection {
    ($([$($generics:tt)*] $marker:ty, $rust:ty, $($part:ident),+;)*) => {$(
        impl<$($generics)*> Get<$marker> for $rust {
            #[allow(unused_parens)]
            fn get(io: &mut Io) -> Option<Self> {
                (0..io.read()).map(|_| Some(($($part::get(io)?),+))).collect()
            }
            fn bounds(io: &mut Io) {
                $($part::bounds(io);)+
            }
        }
    )*};
}

get_collection! {
    [S, T: Get<S>] List<S>, Vec<T>, T;
    [S, T: Get<S>] List<S>, VecDeque<T>, T;
    [S, T: Get<S>] Set<S>, Vec<T>, T;
    [S, T: Get<S>] Set<S>, VecDeque<T>, T;
    [S, T: Get<S> + Ord] Set<S>, BTreeSet<T>, T;
    [S, T: Get<S> + Eq + Hash, H: BuildHasher + Default] Set<S>, HashSet<T, H>, T;
    [R, S, K: Get<R> + Ord, V: Get<S>] Map<R, S>, BTreeMap<K, V>, K, V;
    [R, S, K: Get<R> + Eq + Hash, V: Get<S>, H: BuildHasher + Default] Map<R, S>, HashMap<K, V, H>, K, V;
}

macro_rules! put_list {
    ($([$($generics:tt)*] $rust:ty;)*) => {$(
        impl<S, T: Put<S>, $($generics)*> Put<List<S>> for $rust {
            fn put(&self, io: &mut Io) {
                io.write(self.len() as u64);
                for element in self {
                    element.put(io);
                }
            }
        }
    )*};
}

put_list! { [] Vec<T>; [] VecDeque<T>; [] LinkedList<T>; [] [T]; [const N: usize] [T; N]; }

macro_rules! put_unordered {
    ($([$($generics:tt)*] $marker:ty, $rust:ty, $item:pat => $($each:ident),+;)*) => {$(
        impl<$($generics)*> Put<$marker> for $rust {
            fn put(&self, io: &mut Io) {
                let begun = io.begin();
                for $item in self {
                    io.mark();
                    $($each.put(io);)+
                }
                io.sort(begun);
            }
        }
    )*};
}

put_unordered! {
    [S, T: Put<S>] Set<S>, Vec<T>, element => element;
    [S, T: Put<S>] Set<S>, [T], element => element;
    [S, T: Put<S>] Set<S>, VecDeque<T>, element => element;
    [S, T: Put<S>] Set<S>, BTreeSet<T>, element => element;
    [S, T: Put<S>, H] Set<S>, HashSet<T, H>, element => element;
    [R, S, K: Put<R>, V: Put<S>] Map<R, S>, BTreeMap<K, V>, (key, value) => key, value;
    [R, S, K: Put<R>, V: Put<S>, H] Map<R, S>, HashMap<K, V, H>, (key, value) => key, value;
}

macro_rules! tuples {
    ($(($($at:tt $marker:ident $rust:ident),+))*) => {$(
        impl<const INDEX: usize, $($marker, $rust: Put<$marker>),+> Put<Record<INDEX, ($($marker,)+)>> for ($($rust,)+) {
            fn put(&self, io: &mut Io) {
                $(self.$at.put(io);)+
            }
        }
        impl<const INDEX: usize, $($marker, $rust: Get<$marker>),+> Get<Record<INDEX, ($($marker,)+)>> for ($($rust,)+) {
            fn get(io: &mut Io) -> Option<Self> {
                Some(($($rust::get(io)?,)+))
            }
            fn bounds(io: &mut Io) {
                $($rust::bounds(io);)+
            }
        }
    )*};
}

tuples! {
    (0 S0 T0)
    (0 S0 T0, 1 S1 T1)
    (0 S0 T0, 1 S1 T1, 2 S2 T2)
    (0 S0 T0, 1 S1 T1, 2 S2 T2, 3 S3 T3)
    (0 S0 T0, 1 S1 T1, 2 S2 T2, 3 S3 T3, 4 S4 T4)
    (0 S0 T0, 1 S1 T1, 2 S2 T2, 3 S3 T3, 4 S4 T4, 5 S5 T5)
}
