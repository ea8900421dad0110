//! What glue uses to call a method and to read a field whose type it does not know.
//!
//! Rust prefers a type's own method to a trait's, and passes over one whose bounds do not
//! hold. So each own method here is a special case, and the trait's is what is left.

use crate::{Get, Io, Put, REFUSED, SUCCEEDED};
use std::marker::PhantomData;

/// What a method returned. Each function gives None where that is a refusal, and is named after the action's result.
pub struct Returned<R>(pub R);

impl<T, E> Returned<Result<T, E>> {
    pub fn nothing(self) -> Option<()> {
        self.0.ok().map(drop)
    }
    pub fn value(self) -> Option<T> {
        self.0.ok()
    }
    pub fn optional(self) -> Option<T> {
        self.0.ok()
    }
}

impl<T> Returned<Option<T>> {
    pub fn nothing(self) -> Option<()> {
        self.0.map(drop)
    }
    pub fn value(self) -> Option<T> {
        self.0
    }
}

impl Returned<bool> {
    pub fn nothing(self) -> Option<()> {
        self.0.then_some(())
    }
}

pub trait CannotRefuse<R>: Sized {
    fn value(self) -> Option<R>;
    fn optional(self) -> Option<R> {
        self.value()
    }
    fn nothing(self) -> Option<()> {
        Some(())
    }
}

impl<R> CannotRefuse<R> for Returned<R> {
    fn value(self) -> Option<R> {
        Some(self.0)
    }
}

/// A reference to a field or to the value of a view, which may stand for a variable of the type `S`.
pub struct Place<S, R>(R, PhantomData<S>);

pub fn place<S, R>(reference: R) -> Place<S, R> {
    Place(reference, PhantomData)
}

impl<S, T: Put<S> + ?Sized> Place<S, &T> {
    pub fn observe(self, io: &mut Io) {
        if io.describing {
            io.write(1)
        } else {
            self.0.put(io)
        }
    }
}

impl<S, T: Put<S> + Get<S>> Place<S, &mut T> {
    /// Takes a step of the environment: moves a stage variable on if it is where the step begins.
    pub fn shift(self, io: &mut Io) {
        self.0.put(io);
        let held = std::mem::take(&mut io.observation);
        if held != [io.read(), io.read()] {
            return io.write(REFUSED);
        }
        match T::get(io) {
            Some(stage) => {
                *self.0 = stage;
                io.write(SUCCEEDED)
            }
            None => io.skip(),
        }
    }
}

pub trait DoesNotFit: Sized {
    fn observe(self, io: &mut Io) {
        io.write(0)
    }
    fn shift(self, io: &mut Io) {
        io.skip()
    }
}

impl<S, R> DoesNotFit for Place<S, R> {}

impl Io<'_> {
    /// Gives the next argument, or None if the parameter cannot hold it or is only being described.
    pub fn argument<S, T: Get<S>>(&mut self) -> Option<T> {
        if self.describing {
            T::bounds(self);
        }
        if self.describing || self.skipped {
            return None;
        }
        let argument = T::get(self);
        self.skipped = argument.is_none();
        argument
    }

    /// Records what a method returned.
    pub fn returned<S, T: Put<S>>(&mut self, result: Option<T>) {
        self.write(if result.is_some() { SUCCEEDED } else { REFUSED });
        if let Some(value) = result {
            value.put(self);
        }
    }

    /// Whether a variable is to be read from the place of this number.
    #[inline(never)]
    pub fn matches(&self, variable: usize, place: u64) -> bool {
        self.describing || self.job.matching[variable] == place
    }
}

/// Defines the program's entry, wherever it stands and whatever the crate's edition. A candidate may have a main of its own.
#[macro_export]
macro_rules! entry {
    ($($driver:expr),*) => {
        #[export_name = "main"]
        pub extern "C" fn __main() -> i32 {
            $crate::serve(&[$($driver),*])
        }
    };
}
