//! Work that is shared among rayon's threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex even if it is poisoned. A thread that unwinds ends the sweep anyway, and its own
/// cause should be the one reported.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `first` with the first of `states`, and `other` with each of the rest on another thread.
///
/// The caller's thread runs `first`, since to put it to sleep and wake it would cost as much as a
/// small layer.
pub fn with_each<S: Send>(
    states: &mut [S],
    first: impl FnOnce(&mut S),
    other: impl Fn(&mut S) + Sync,
) {
    match states {
        [] => {}
        [only] => first(only),
        [own, others @ ..] => rayon::in_place_scope(|scope| {
            others.iter_mut().for_each(|state| scope.spawn(|_| other(state)));
            first(own);
        }),
    }
}

/// Works through `items`, on at most one thread for each of `states`.
pub fn share_out<T: Send, S: Send>(
    items: Vec<T>,
    states: &mut [S],
    each: impl Fn(T, &mut S) + Sync,
) {
    let (threads, items) = (states.len().min(items.len()), Mutex::new(items.into_iter()));
    let work = |state: &mut S| {
        std::iter::from_fn(|| lock(&items).next()).for_each(|item| each(item, state))
    };
    with_each(&mut states[..threads], work, work);
}
