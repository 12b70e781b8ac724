//! Memory or threads that the system refuses, and how that ends a job.
//!
//! A sweep allocates deep inside its steps and on any thread, and can do nothing about a refusal.
//! So the refusal unwinds to whoever runs the job, who gets it back as an error. It is no panic:
//! nothing is printed and no hook runs. A sweep that it has passed through can only be dropped.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::{Bytes, Zeroed};

/// The stack of each thread that computes: as much as a main thread has.
pub const STACK_BYTES: usize = 8 << 20;

/// What a thread maps for itself as it starts, with room to spare. It aborts if it cannot.
const STARTING_BYTES: usize = 1 << 20;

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
    /// and traps: there, try [`Zeroed::try_new`] for the job's whole need first.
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

/// Fails unless there is the address space to start this many threads.
pub fn room_for_threads(threads: usize) -> Result<(), Shortage> {
    // One array each, since the system may refuse as a whole what it grants in parts.
    let stacks = (0..threads).map(|_| Zeroed::<u8>::try_new(STACK_BYTES + STARTING_BYTES));
    stacks.collect::<Result<Vec<_>, _>>().map(drop)
}

/// Runs `work` inside a rayon pool of its own, and catches its shortage. The threads have ended
/// when it returns, so that runs share nothing and the process may fork.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T, Shortage> {
    if cfg!(target_family = "wasm") {
        return Shortage::catch(work);
    }
    let threads = threads.max(1);
    room_for_threads(threads)?;
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .build_scoped(|thread| thread.run(), |pool| Shortage::catch(|| pool.install(work)))
        .map_err(|error| Shortage::Thread(error.to_string()))?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_on_any_thread_of_a_pool_comes_back_as_an_error() {
        let greedy = || rayon::scope(|scope| scope.spawn(|_| drop(Zeroed::<u8>::new(1 << 60))));
        assert_eq!(on_threads(3, greedy), Err(Shortage::Memory { bytes: 2f64.powi(60) }));
        assert_eq!(on_threads(3, rayon::current_num_threads), Ok(3));
    }

    #[test]
    #[should_panic(expected = "a mistake")]
    fn a_panic_is_not_taken_for_a_shortage() {
        let _ = Shortage::catch(|| panic!("a mistake"));
    }
}
