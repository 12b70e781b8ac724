//! The flag behind a [`Cancel`](super::Cancel). Only on a machine of its own can a signal raise it.

#[cfg(not(target_family = "wasm"))]
pub use chomp_batch::StopFlag as Flag;

#[cfg(target_family = "wasm")]
pub use self::browser::Flag;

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

        pub fn reason(&self) -> Option<Stop> {
            self.0.load(Ordering::Relaxed).then_some(Stop::Cancelled)
        }
    }
}
