//! Asking for memory in ways that the system may refuse without ending the process.

use chomp_engine::{Shortage, Zeroed};

/// What the allocator may take from the system beyond what it is asked for.
const SLACK: f64 = 1e6;

/// Makes room in a list that can grow large.
pub(super) fn reserve<T>(list: &mut Vec<T>, more: usize) {
    if list.try_reserve(more).is_err() {
        Shortage::Memory { bytes: (list.len() + more) as f64 * size_of::<T>() as f64 }.raise();
    }
}

/// Checks that this many bytes are available. Call it before many small allocations, since a
/// failure of one of those would abort the process.
pub(super) fn ensure(bytes: f64) {
    // WebAssembly traps either way.
    if !cfg!(target_family = "wasm") {
        drop(Zeroed::<u8>::new((bytes + SLACK) as usize));
    }
}
