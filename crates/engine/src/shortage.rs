//! Memory or threads that the system refuses, and how that ends a job.
//!
//! A sweep allocates deep inside its steps and on any thread, and can do nothing about a refusal.
//! So the refusal unwinds to whoever runs the job, who gets it back as an error. It is no panic:
//! nothing is printed and no hook runs. A sweep that it has passed through can only be dropped.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::Bytes;

/// What the system would not give.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Shortage {
    /// An allocation failed.
    #[error("out of memory: the system refused {} more", Bytes(*bytes))]
    Memory {
        /// Its size.
        bytes: f64,
    },
    /// A thread did not start, for this reason.
    #[error("cannot start a thread: {0}")]
    Thread(String),
}

impl Shortage {
    /// Leaves the work under way, for the nearest [`Shortage::catch`]. WebAssembly cannot unwind,
    /// and traps: there, try [`crate::Zeroed::try_new`] for the job's whole need first.
    pub fn raise(self) -> ! {
        resume_unwind(Box::new(self))
    }

    /// Runs `work`, and returns the shortage that ended it, if one did. A panic goes on unwinding.
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Shortage> {
        catch_unwind(AssertUnwindSafe(work))
            .map_err(|cause| Shortage::behind(&*cause).unwrap_or_else(|| resume_unwind(cause)))
    }

    /// The shortage that an unwinding carried, unless it was a panic.
    pub fn behind(cause: &(dyn Any + Send)) -> Option<Shortage> {
        cause.downcast_ref().cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "a mistake")]
    fn a_panic_is_not_taken_for_a_shortage() {
        let _ = Shortage::catch(|| panic!("a mistake"));
    }
}
