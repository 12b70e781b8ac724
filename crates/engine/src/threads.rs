//! Pools of threads, which the system may refuse without ending the process.

use crate::{Shortage, Zeroed};

/// The stack of each thread that computes: as much as a main thread has.
pub const STACK_BYTES: usize = 8 << 20;

/// What a thread maps for itself as it starts, with room to spare. It aborts if it cannot.
const STARTING_BYTES: usize = 1 << 20;

/// Fails unless there is the address space to start this many threads.
pub fn room_for_threads(threads: usize) -> Result<(), Shortage> {
    // Try one array for each thread. The system may refuse one large array though it would grant
    // several small ones.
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
}
