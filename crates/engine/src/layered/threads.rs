//! A layer's groups, shared among rayon's threads.

use std::sync::{Arc, Mutex, PoisonError};

/// From this many threads up, one does nothing but attend to the other workers.
pub const THREADS_FOR_A_POSTMAN: usize = 8;

/// Works through `items`, on one thread for each of `states`.
///
/// The caller is one of those threads, since to put it to sleep and wake it would cost as much as
/// a small layer. Between its items, and until the others have finished theirs, it calls `attend`.
pub fn share_out<T: Send, S: Send>(
    items: Vec<T>,
    states: &mut [S],
    each: impl Fn(T, &mut S) + Sync,
    mut attend: Option<&mut dyn FnMut()>,
) {
    let only_attends = attend.is_some() && states.len() >= THREADS_FOR_A_POSTMAN;
    let threads = states.len().min(items.len() + usize::from(only_attends));
    let Some((own, others)) = states[..threads].split_first_mut() else { return };
    let items = Mutex::new(items.into_iter());
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    // Each other thread holds a copy until it ends, if only by unwinding.
    let working = Arc::new(());
    let mut lead = || {
        while !only_attends && let Some(item) = next() {
            each(item, own);
            attend.iter_mut().for_each(|attend| attend());
        }
        while Arc::strong_count(&working) > 1
            && let Some(attend) = &mut attend
        {
            attend();
            std::thread::yield_now();
        }
    };
    if others.is_empty() {
        return lead();
    }
    rayon::in_place_scope(|scope| {
        for state in others {
            let (working, next, each) = (working.clone(), &next, &each);
            scope.spawn(move |_| {
                std::iter::from_fn(next).for_each(|item| each(item, state));
                drop(working);
            });
        }
        lead();
    });
}
