//! Ends the program with a message and status 1 when the heap runs out, where Rust would abort.
//!
//! A job is refused if its sweeps do not fit, and their large arrays fail softly. This is for all
//! the rest, such as the digits of an answer under a tight `ulimit -v`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::output::abandon_drafts;

struct ExitWhenFull;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

// SAFETY: each method hands its arguments to the system's allocator, and returns what that gives.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that the system's allocator asks for.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { give_up() } else { block }
}

/// An allocator may not unwind, so this exits at once. A checkpoint survives that as it does a
/// kill.
#[cold]
fn give_up() -> ! {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    if IS_ENDING.swap(true, Ordering::Relaxed) {
        // Another thread is already ending the process, or this one has run out of memory again.
        std::thread::sleep(std::time::Duration::from_secs(1));
    } else {
        let _ = std::io::stderr().write_all(b"error: out of memory: the system refused more\n");
        abandon_drafts();
    }
    signal_hook::low_level::exit(1)
}
