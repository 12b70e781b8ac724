//! The exchange: rows travel between workers while a layer is computed.
//!
//! Every thread encodes rows that must leave and decodes those that have come, between two pieces
//! of its own work. Only the caller's thread polls the link, and so only that one calls MPI. A
//! worker ends an exchange with an empty message to every other, and waits for all of theirs.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::records::{Arrivals, Parcel, Pieces, decode, encode};
use super::threads::{lock, share_out, with_each};
use crate::layered::key::Key;
use crate::layered::pool::{Pool, Row};
use crate::{Link, Message};

/// From this many threads up, the caller's thread does nothing but poll the link.
pub const MIN_THREADS_FOR_COMM_THREAD: usize = 8;

/// Up to this many threads that have no group are started all the same, to copy rows.
const SPARE_THREADS: usize = 8;

/// What a thread calls now and then during long work, to keep the rows moving.
pub type Pause<'a> = &'a mut dyn FnMut();

/// One worker's end of the exchanges.
#[derive(Default)]
pub struct Exchange {
    shared: Mutex<Shared>,
    /// Wakes the threads that have nothing to copy.
    wake: Condvar,
}

#[derive(Default)]
struct Shared {
    /// Consecutive exchanges have different tags, since a worker may be one exchange ahead.
    tag: u8,
    is_open: bool,
    /// The items of work that are not done, and the messages being encoded.
    unfinished: usize,
    /// What waits for each other worker, and whose turn it is among those with something waiting.
    queues: Vec<VecDeque<Parcel>>,
    turns: VecDeque<usize>,
    /// Messages to fill, and how many there are in all. Their number bounds what is on its way.
    blank: Vec<Message>,
    made: usize,
    /// Messages to send, to decode, and to give back to the link.
    encoded: Vec<(usize, Message)>,
    received: VecDeque<Message>,
    decoded: Vec<Message>,
    arrivals: Arrivals,
    sleepers: usize,
}

impl Shared {
    /// The messages that threads could start to encode or decode now.
    fn tasks(&self) -> usize {
        self.received.len() + if self.turns.is_empty() { 0 } else { self.blank.len() }
    }
}

impl Exchange {
    /// Queues parcels for other workers. They leave in the current exchange, or else in the next.
    pub fn send(&self, parcels: Vec<(usize, Parcel)>) {
        if parcels.is_empty() {
            return;
        }
        let shared = &mut *lock(&self.shared);
        for (worker, parcel) in parcels {
            shared.queues.resize_with(shared.queues.len().max(worker + 1), VecDeque::new);
            if shared.queues[worker].is_empty() {
                shared.turns.push_back(worker);
            }
            shared.queues[worker].push_back(parcel);
        }
    }

    /// Works through `items` on one thread for each of `states`, while rows travel. Gives the rows
    /// that others have sent. All the workers call it together.
    pub fn run<T: Send, S: Send>(
        &self,
        (link, pool): (&mut dyn Link, &Pool),
        items: Vec<T>,
        states: &mut [S],
        each: impl Fn(T, &mut S, Pause<'_>) + Sync,
    ) -> Vec<(Key, Row)> {
        if link.workers() == 1 {
            share_out(items, states, |item, state| each(item, state, &mut || {}));
            return Vec::new();
        }
        let tag = {
            let mut shared = lock(&self.shared);
            (shared.tag, shared.is_open, shared.unfinished) = (1 - shared.tag, true, items.len());
            shared.tag
        };
        let only_polls = states.len() >= MIN_THREADS_FOR_COMM_THREAD;
        let threads = states.len().min(items.len() + SPARE_THREADS);
        let (pieces, items) =
            (Pieces::new(link.round_bytes(), pool), Mutex::new(items.into_iter()));
        let copy = || self.copy_one(pieces, pool);
        let work = |state: &mut S, pause: Pause<'_>| {
            for item in std::iter::from_fn(|| lock(&items).next()) {
                each(item, state, pause);
                lock(&self.shared).unfinished -= 1;
                pause();
            }
        };
        let mut poller =
            Poller { link, tag, pieces, leaving: 0, coming: 0, ended: 0, has_ended: false };
        let caller = |state: &mut S| {
            let _closing = Closing(self);
            if !only_polls {
                work(state, &mut || {
                    while poller.poll(self) && copy() {}
                });
            }
            while poller.poll(self) {
                if only_polls || !copy() {
                    std::thread::yield_now();
                }
            }
        };
        let other = |state: &mut S| {
            let _closing = Closing(self);
            work(state, &mut || while copy() {});
            while self.wait_for_task() {
                copy();
            }
        };
        with_each(&mut states[..threads], caller, other);
        take(&mut lock(&self.shared).arrivals).into_rows(pool)
    }

    /// An exchange of what is queued, with no other work.
    pub fn deliver<S: Send>(
        &self,
        ends: (&mut dyn Link, &Pool),
        states: &mut [S],
    ) -> Vec<(Key, Row)> {
        self.run(ends, Vec::new(), states, |(), _, _| {})
    }

    /// Decodes one message or encodes one, if there is any to do. Decoding comes first, since it
    /// makes room for other workers' messages.
    fn copy_one(&self, pieces: Pieces, pool: &Pool) -> bool {
        let mut shared = lock(&self.shared);
        if let Some(message) = shared.received.pop_front() {
            drop(shared);
            let arrivals = decode(&message, pool);
            let mut shared = lock(&self.shared);
            shared.arrivals.append(arrivals);
            shared.decoded.push(message);
        } else if !shared.turns.is_empty()
            && let Some(mut message) = shared.blank.pop()
            && let Some(worker) = shared.turns.pop_front()
        {
            let parcels = pieces.take_message(&mut shared.queues[worker]);
            if !shared.queues[worker].is_empty() {
                shared.turns.push_back(worker);
            }
            shared.unfinished += 1;
            drop(shared);
            encode(parcels, &mut message, pool);
            let mut shared = lock(&self.shared);
            shared.encoded.push((worker, message));
            shared.unfinished -= 1;
        } else {
            return false;
        }
        true
    }

    /// Sleeps until there is something to copy. Returns false once the exchange is over.
    fn wait_for_task(&self) -> bool {
        let mut shared = lock(&self.shared);
        shared.sleepers += 1;
        let idle = |shared: &mut Shared| shared.is_open && shared.tasks() == 0;
        shared = self.wake.wait_while(shared, idle).unwrap_or_else(PoisonError::into_inner);
        shared.sleepers -= 1;
        shared.is_open
    }

    fn wake_for_tasks(&self, shared: MutexGuard<'_, Shared>) {
        let wanted = shared.tasks().min(shared.sleepers);
        drop(shared);
        (0..wanted).for_each(|_| self.wake.notify_one());
    }
}

/// Ends the exchange for all threads when one leaves it, whether it is finished or unwinding.
struct Closing<'a>(&'a Exchange);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        if take(&mut lock(&self.0.shared).is_open) {
            self.0.wake.notify_all();
        }
    }
}

/// The part of an exchange that stays on the caller's thread.
struct Poller<'a> {
    link: &'a mut dyn Link,
    tag: u8,
    pieces: Pieces,
    /// The messages that have not left yet, and the memory of those that have come and are in use.
    leaving: usize,
    coming: usize,
    /// How many other workers have sent their empty message, and whether this one has.
    ended: usize,
    has_ended: bool,
}

impl Poller<'_> {
    /// Passes messages between the link and the threads. Returns whether the exchange goes on.
    fn poll(&mut self, exchange: &Exchange) -> bool {
        let (me, workers, bound) = (self.link.me(), self.link.workers(), self.link.round_bytes());
        let mut shared = lock(&exchange.shared);
        let (mut encoded, decoded) = (take(&mut shared.encoded), take(&mut shared.decoded));
        let is_all_encoded = shared.unfinished == 0 && shared.turns.is_empty();
        drop(shared);

        if is_all_encoded && !std::mem::replace(&mut self.has_ended, true) {
            encoded.extend((me + 1..workers).chain(0..me).map(|to| (to, Message::new())));
        }
        for (worker, message) in encoded {
            self.link.send(worker, self.tag, message);
            self.leaving += 1;
        }
        for message in decoded {
            self.coming -= message.capacity();
            self.link.recycle(message);
        }
        let mut received = Vec::new();
        while self.coming < bound
            && let Some(message) = self.link.receive(self.tag)
        {
            if message.is_empty() {
                self.ended += 1;
            } else {
                self.coming += message.capacity();
                received.push(message);
            }
        }
        let left: Vec<Message> = std::iter::from_fn(|| self.link.reclaim()).collect();
        self.leaving -= left.len();

        let mut shared = lock(&exchange.shared);
        shared.received.extend(received);
        shared.blank.extend(left.into_iter().filter(|message| !message.is_empty()));
        let capacity = self.pieces.message_bytes();
        if shared.blank.is_empty() && !shared.turns.is_empty() && shared.made * capacity < bound {
            shared.blank.push(self.link.blank(capacity));
            shared.made += 1;
        }
        let is_open = shared.is_open;
        exchange.wake_for_tasks(shared);
        is_open && !(self.has_ended && self.ended == workers - 1 && self.leaving + self.coming == 0)
    }
}
