//! The memory that is left for a run, and what the runs of this process have reserved of it.
//!
//! A run takes its memory little by little. What it has taken shows in the system's figures, and
//! the rest does not yet. So each run reserves what it needs, and a new run gets what the limits
//! leave, less the part of all reservations that is still to be taken.
//!
//! The system does not say which thread holds a page. While there are reservations, the growth of
//! the process therefore counts as theirs, up to their sum.

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::address_space::AddressSpace;
use crate::machine::{self, Usage};

/// A run that needs fewer bytes reserves nothing, so that quick calls stay quick.
const LEAST_RESERVED: u64 = 1 << 20;

/// What decides the memory of a worker, beside the limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MemoryRequest {
    /// The user's figure. It replaces what the machine has available, but no enforced limit.
    pub user_limit: Option<u64>,
    /// The workers that share this node's limits.
    pub per_node: usize,
    /// The threads of this worker, whose stacks count under `ulimit`.
    pub threads: usize,
}

impl MemoryRequest {
    /// The bytes that a new run may use now.
    pub fn left(self) -> u64 {
        self.left_beside(&mut Reserved::lock())
    }

    fn left_beside(self, reserved: &mut Reserved) -> u64 {
        // The process is measured first, so that no growth between the readings goes uncounted.
        let usage = Usage::measure();
        let to_come = reserved.still_to_take(usage);
        let machine = || machine::available() / self.per_node as u64;
        let limits = [
            self.user_limit.or_else(|| Some(machine().saturating_sub(to_come.resident))),
            machine::left_in_job(self.per_node, usage)
                .map(|left| left.saturating_sub(to_come.resident)),
            AddressSpace::measure()
                .map(|room| room.memory(self.threads).saturating_sub(to_come.mapped)),
        ];
        limits.into_iter().flatten().fold(u64::MAX, u64::min)
    }
}

/// Memory that no other run of this process may count on, until this is dropped.
#[derive(Debug)]
pub struct Reservation {
    /// `None` for one of several workers.
    request: Option<MemoryRequest>,
    bytes: u64,
    /// What the process held when the first byte was reserved.
    before: Usage,
    /// A forked child has a copy of this object, but starts with nothing reserved.
    process: u32,
}

impl Reservation {
    /// An empty one, for a worker with these threads and this figure from the user.
    ///
    /// Several workers agreed on their memory in [`Resources::claim`](crate::Resources::claim), and
    /// none may fail alone afterwards. Their reservations are never refused.
    pub fn new(workers: usize, threads: usize, user_limit: Option<u64>) -> Reservation {
        let request = (workers == 1).then_some(MemoryRequest { user_limit, per_node: 1, threads });
        Reservation { request, bytes: 0, before: Usage::default(), process: std::process::id() }
    }

    /// Raises it to this many bytes. If that much is no longer free, the error is the most that it
    /// can have.
    pub fn grow_to(&mut self, bytes: f64) -> Result<(), f64> {
        let bytes = bytes as u64;
        if bytes <= self.bytes.max(LEAST_RESERVED) {
            return Ok(());
        }
        let mut reserved = Reserved::lock();
        let left = self.request.map_or(u64::MAX, |request| request.left_beside(&mut reserved));
        if bytes - self.bytes > left {
            return Err((self.bytes + left) as f64);
        }
        let usage = Usage::measure();
        if self.bytes == 0 {
            self.before = usage;
        }
        reserved.add(bytes - self.bytes, usage);
        self.bytes = bytes;
        Ok(())
    }

    /// Says that what the run holds now outlives it, as a table does. Without this, that memory
    /// would later be counted as taken by other runs.
    pub fn keep_what_is_held(&self) {
        if self.bytes > 0 {
            let mut reserved = Reserved::lock();
            let grown = |now: u64, before: u64| now.saturating_sub(before).min(self.bytes);
            reserved.keep(Usage::measure().combine(self.before, grown));
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.bytes > 0 && self.process == std::process::id() {
            Reserved::lock().bytes -= self.bytes;
        }
    }
}

/// All the reservations of a process.
#[derive(Default)]
struct Reserved {
    bytes: u64,
    /// What the process holds apart from them.
    apart: Usage,
}

impl Reserved {
    /// A forked child starts afresh: it has none of the threads that held reservations or the lock.
    fn lock() -> MutexGuard<'static, Reserved> {
        static CURRENT: AtomicPtr<(u32, Mutex<Reserved>)> = AtomicPtr::new(ptr::null_mut());
        let me = std::process::id();
        loop {
            let current = CURRENT.load(Ordering::Acquire);
            // SAFETY: the pointer is null, or comes from a box that is never freed.
            if let Some((_, reserved)) = unsafe { current.as_ref() }.filter(|it| it.0 == me) {
                return reserved.lock().unwrap_or_else(PoisonError::into_inner);
            }
            let fresh = Box::into_raw(Box::new((me, Mutex::default())));
            let _ = CURRENT.compare_exchange(current, fresh, Ordering::AcqRel, Ordering::Acquire);
        }
    }

    /// The reserved bytes that a process with this usage does not hold yet.
    fn still_to_take(&mut self, usage: Usage) -> Usage {
        let all = self.bytes;
        // The runs hold no less than nothing, and no more than they reserved.
        let plausible = |apart: u64, now: u64| apart.clamp(now.saturating_sub(all), now);
        self.apart = self.apart.combine(usage, plausible);
        usage.combine(self.apart, |now, apart| all - (now - apart))
    }

    fn add(&mut self, bytes: u64, usage: Usage) {
        self.still_to_take(usage);
        self.bytes += bytes;
    }

    fn keep(&mut self, kept: Usage) {
        self.apart = self.apart.combine(kept, u64::saturating_add);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(bytes: u64) -> Usage {
        Usage { resident: bytes, mapped: bytes }
    }

    #[test]
    fn what_a_run_has_taken_is_not_counted_again() {
        let mut reserved = Reserved::default();
        reserved.add(100, holding(50));
        for (held, to_take) in [(50, 100), (110, 40), (150, 0), (80, 70), (20, 100)] {
            assert_eq!(reserved.still_to_take(holding(held)), holding(to_take));
        }
    }

    #[test]
    fn a_run_that_ends_leaves_the_others_what_they_still_need() {
        for kept in [0, 30] {
            let mut reserved = Reserved::default();
            reserved.add(100, holding(50));
            // The first run has taken 60 when a second reserves 30, takes them and ends.
            reserved.add(30, holding(110));
            assert_eq!(reserved.still_to_take(holding(140)), holding(40));
            reserved.keep(holding(kept));
            reserved.bytes -= 30;
            assert_eq!(reserved.still_to_take(holding(110 + kept)), holding(40));
        }
    }
}
