//! A layer's groups, shared among rayon's threads.

use std::sync::{Mutex, PoisonError};

/// Maps `items`, in any order, on one thread for each of `states`.
///
/// The caller is one of those threads. It is not in rayon's pool, since it also talks to the other
/// workers, and to put it to sleep and wake it twice a layer would cost as much as a small layer.
pub fn share_out<T: Send, U: Send, S: Send>(
    items: Vec<T>,
    states: &mut [S],
    each: impl Fn(T, &mut S) -> U + Sync,
) -> Vec<U> {
    let threads = states.len().min(items.len());
    let shared = Mutex::new((Vec::with_capacity(items.len()), items.into_iter()));
    let next = |done: Option<U>| {
        let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
        shared.0.extend(done);
        shared.1.next()
    };
    let work = |state: &mut S| {
        let mut done = None;
        while let Some(item) = next(done) {
            done = Some(each(item, state));
        }
    };
    match &mut states[..threads] {
        [] => {}
        [own] => work(own),
        [own, others @ ..] => rayon::in_place_scope(|scope| {
            others.iter_mut().for_each(|state| scope.spawn(|_| work(state)));
            work(own);
        }),
    }
    shared.into_inner().unwrap_or_else(PoisonError::into_inner).0
}
