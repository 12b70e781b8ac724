//! The flag behind a [`Cancel`](super::Cancel). Only on a machine of its own can a signal raise it.

#[cfg(target_family = "wasm")]
pub use self::browser::*;
#[cfg(not(target_family = "wasm"))]
pub use self::native::*;

#[cfg(not(target_family = "wasm"))]
mod native {
    pub use chomp_batch::StopFlag as Flag;

    use crate::Stop;

    pub fn reason(flag: &Flag) -> Option<Stop> {
        flag.reason().map(stop)
    }

    pub fn stop(stop: chomp_batch::Stop) -> Stop {
        match stop {
            chomp_batch::Stop::Signal => Stop::Signal,
            chomp_batch::Stop::Cancelled => Stop::Cancelled,
            chomp_batch::Stop::TimeLimit => Stop::TimeLimit,
            chomp_batch::Stop::PassesMissing(passes) => Stop::PassesMissing(passes),
        }
    }
}

#[cfg(target_family = "wasm")]
mod browser {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use crate::Stop;

    #[derive(Clone, Debug, Default)]
    pub struct Flag(Arc<AtomicBool>);

    impl Flag {
        pub fn raise(&self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    pub fn reason(flag: &Flag) -> Option<Stop> {
        flag.0.load(Ordering::Relaxed).then_some(Stop::Cancelled)
    }
}
