/// Stands in for `std`, so that `SystemTime::now()` gives the time that the run sets.
#[allow(unused)]
mod std {
    pub use ::std::*;

    pub mod time {
        use ::std::sync::atomic::Ordering;
        pub use ::std::time::{Duration, Instant};

        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct SystemTime(Duration);

        #[derive(Debug, Clone)]
        pub struct SystemTimeError;

        pub const UNIX_EPOCH: SystemTime = SystemTime(Duration::ZERO);

        impl SystemTime {
            pub const UNIX_EPOCH: SystemTime = UNIX_EPOCH;

            pub fn now() -> Self {
                Self(Duration::from_secs(CLOCK.load(Ordering::Relaxed)))
            }

            pub fn duration_since(&self, earlier: Self) -> Result<Duration, SystemTimeError> {
                self.0.checked_sub(earlier.0).ok_or(SystemTimeError)
            }

            pub fn elapsed(&self) -> Result<Duration, SystemTimeError> {
                Self::now().duration_since(*self)
            }
        }

        impl ::std::fmt::Display for SystemTimeError {
            fn fmt(&self, f: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                f.write_str("the time is later than self")
            }
        }

        // CLOCK is declared here.
    }
}
