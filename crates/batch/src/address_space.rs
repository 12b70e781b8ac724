//! What `ulimit -v` and `ulimit -d` leave to a job.
//!
//! They count what is mapped, whether it is touched or not: the program and its libraries, each
//! thread's whole stack, and each arena of the C library's allocator.

use std::fs::read_to_string;
use std::sync::OnceLock;

use chomp_engine::{Bytes, STACK_BYTES};
use rustix::process::{Resource, getrlimit};

use crate::machine::kibibytes;

/// A thread that computes, with its guard page and the stack for its signals.
const THREAD: u64 = STACK_BYTES as u64 + (128 << 10);

/// What a run maps besides: the small stacks of its heartbeat, its progress and a save, and buffers.
const OTHER_MAPPINGS: u64 = 12 << 20;

/// What glibc reserves for a thread when it first allocates, unless it must share.
const ARENA: u64 = 64 << 20;

/// Arenas may take 1/16 of the limit. By default, stacks may take 1/4 of what is left of it.
const ARENAS_SHARE: u64 = 16;
const STACKS_SHARE: u64 = 4;

/// The tighter of the two limits, if there is one.
pub fn address_limit() -> Option<Bytes> {
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min().map(|limit| Bytes(limit as f64))
}

/// The bytes that this process may still map.
#[derive(Clone, Copy)]
pub struct AddressSpace(u64);

impl AddressSpace {
    /// What is left now, if there is a limit.
    pub fn measure() -> Option<AddressSpace> {
        let figures = read_to_string("/proc/self/status").unwrap_or_default();
        let left = |resource, used| {
            Some(
                getrlimit(resource).current?.saturating_sub(kibibytes(&figures, used).unwrap_or(0)),
            )
        };
        let rooms = [left(Resource::As, "VmSize:"), left(Resource::Data, "VmData:")];
        rooms.into_iter().flatten().min().map(AddressSpace)
    }

    /// The most threads to start if the user does not say.
    pub fn threads(self) -> usize {
        (self.0 / STACKS_SHARE / THREAD) as usize
    }

    /// What is left for the sweeps of this many threads.
    pub fn memory(self, threads: usize) -> u64 {
        // A pool has a further thread that waits for it, and each thread may be writing a save.
        let threads = threads as u64;
        let stacks = THREAD.saturating_mul(threads + u64::from(threads > 1));
        let arenas = ARENA * limit_arenas().min(threads.saturating_mul(2).saturating_add(3));
        self.0.saturating_sub(stacks.saturating_add(arenas + OTHER_MAPPINGS))
    }
}

/// Under a limit, has threads share a few arenas, and returns how many there may be beyond the first.
pub fn limit_arenas() -> u64 {
    static ARENAS: OnceLock<u64> = OnceLock::new();
    *ARENAS.get_or_init(|| {
        let limit = getrlimit(Resource::As).current.filter(|_| cfg!(target_env = "gnu"));
        let Some(arenas) = limit.map(|limit| limit / ARENAS_SHARE / ARENA) else { return 0 };
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: the call takes the allocator's lock, and any positive number is valid.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, (arenas + 1).try_into().unwrap_or(i32::MAX));
        }
        arenas
    })
}
