//! Rows as pages from one pool. Fresh memory is slow to touch, so no page is ever given back to
//! the system before the sweep ends.

use std::ops::Range;
use std::ptr::NonNull;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

const _: () = assert!(cfg!(target_endian = "little"), "rows are saved as they lie in memory");

/// One cache line, and one vector of the widest kernel.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [u64; 8]);

/// The part of a row that a group works on at a time. A page holds a power of two of them.
pub type Strip = [Line; STRIP_LINES];
pub const STRIP_LINES: usize = 8;
pub const STRIP_BYTES: usize = size_of::<Strip>();

/// Rows of up to this many pages reuse their lists, which cost as much to allocate as to sweep.
const SHORT_ROW: usize = 16;
/// How many strips ahead a copy fetches.
const COPY_AHEAD: usize = 6;
const SMALLEST_SLAB: usize = 256 << 10;
const LARGEST_SLAB: usize = 4 << 20;

/// The only handle to one page of a slab. A sweep owns its pool together with every row taken
/// from it, and reads no row while it is dropped, so the slab outlives all use of the handle.
struct Page(NonNull<Strip>);

// SAFETY: a handle owns its page as a `Box` would, and a page is plain data.
unsafe impl Send for Page {}
// SAFETY: as above; writing takes `&mut`.
unsafe impl Sync for Page {}

/// A range of the bytes of a row. It fills its pages from its end, so that it can give them back
/// as it shrinks from the front.
#[derive(Default)]
pub struct Row {
    pages: Vec<Page>,
    start: u32,
    end: u32,
    /// The base-2 logarithm of the strips in a page.
    shift: u8,
}

impl Row {
    /// The bytes that it holds.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    fn locate(&self, strip: usize) -> NonNull<Strip> {
        let from_end = (self.end as usize - 1) / STRIP_BYTES - strip;
        let page = self.pages[from_end >> self.shift].0;
        // Each page starts at another strip, or those that a group reads together would all fall
        // into the same sets of the cache.
        let turn = (page.addr().get() / STRIP_BYTES) >> self.shift;
        // SAFETY: the mask keeps the offset below the number of strips in a page.
        unsafe { page.add(turn.wrapping_sub(from_end) & ((1 << self.shift) - 1)) }
    }

    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &Strip {
        // SAFETY: see `Page`; the borrow of the row covers its pages.
        unsafe { self.locate(strip).as_ref() }
    }

    #[inline(always)]
    pub fn strip_mut(&mut self, strip: usize) -> &mut Strip {
        // SAFETY: see `Page`; the row is borrowed exclusively.
        unsafe { self.locate(strip).as_mut() }
    }

    /// Its strips, from the first.
    #[inline(always)]
    pub fn strips_mut(&mut self) -> impl Iterator<Item = &mut Strip> {
        // SAFETY: see `Page`; the row is borrowed exclusively, and its strips are distinct.
        strips(&self.range()).map(|strip| unsafe { self.locate(strip).as_mut() })
    }

    /// Starts to fetch a strip, if the row has it.
    #[inline(always)]
    pub fn prefetch(&self, strip: usize) {
        if strip * STRIP_BYTES < self.end as usize {
            prefetch(self.strip(strip));
        }
    }

    /// Copies out the bytes from `offset` on.
    #[inline]
    pub fn read(&self, offset: usize, mut into: &mut [u8]) {
        for (strip, within) in spans(offset..offset + into.len()) {
            let part;
            (part, into) = into.split_at_mut(within.len());
            self.prefetch(strip + COPY_AHEAD);
            part.copy_from_slice(&bytemuck::bytes_of(self.strip(strip))[within]);
        }
    }

    /// Overwrites the bytes from `offset` on.
    #[inline]
    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.change(offset, bytes, <[u8]>::copy_from_slice);
    }

    /// Ors `bytes` into those from `offset` on, which lets parts of a row meet in any order.
    pub fn merge(&mut self, offset: usize, bytes: &[u8]) {
        self.change(offset, bytes, |held, new| held.iter_mut().zip(new).for_each(|(a, b)| *a |= b));
    }

    #[inline(always)]
    fn change(&mut self, offset: usize, mut bytes: &[u8], change: impl Fn(&mut [u8], &[u8])) {
        for (strip, within) in spans(offset..offset + bytes.len()) {
            let part;
            (part, bytes) = bytes.split_at(within.len());
            self.prefetch(strip + COPY_AHEAD);
            change(&mut bytemuck::bytes_of_mut(self.strip_mut(strip))[within], part);
        }
    }

    pub fn zeroed(mut self) -> Row {
        self.strips_mut().for_each(|strip| *strip = Strip::default());
        self
    }

    fn pages_needed(&self) -> usize {
        (strips(&self.range()).len() + (1 << self.shift) - 1) >> self.shift
    }
}

/// Asks the processor for a strip, which lies where it could not have guessed.
#[inline(always)]
fn prefetch(strip: &Strip) {
    for _line in strip {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: SSE is part of x86-64, and a prefetch changes nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_line).cast());
        }
    }
}

/// Strips that will be needed soon. They are fetched a few at a time from within other work, for
/// the processor stalls when it has too many requests under way.
pub struct Lookahead<'a>(pub &'a [&'a mut Strip]);

impl Lookahead<'_> {
    #[inline(always)]
    pub fn fetch(&mut self, strips: usize) {
        let now;
        (now, self.0) = self.0.split_at(strips.min(self.0.len()));
        for strip in now {
            prefetch(strip);
        }
    }
}

/// The strips that a range of bytes touches.
#[inline(always)]
pub fn strips(bytes: &Range<usize>) -> Range<usize> {
    bytes.start / STRIP_BYTES..bytes.end.div_ceil(STRIP_BYTES)
}

/// Each strip that a range of bytes touches, with the part of it in the range.
#[inline]
fn spans(bytes: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    strips(&bytes).map(move |strip| {
        let first = strip * STRIP_BYTES;
        (strip, bytes.start.saturating_sub(first)..(bytes.end - first).min(STRIP_BYTES))
    })
}

/// The pages of one sweep, shared by its threads.
pub struct Pool(Mutex<Pages>);

impl Pool {
    /// A pool of pages of this many bytes: a power of two, from a strip up to a slab.
    pub fn new(page_bytes: usize) -> Pool {
        let shift = (page_bytes / STRIP_BYTES).ilog2() as u8;
        Pool(Mutex::new(Pages { shift, free: Vec::new(), lists: Vec::new(), slabs: Vec::new() }))
    }

    pub fn lock(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Pages {
    shift: u8,
    free: Vec<Page>,
    lists: Vec<Vec<Page>>,
    slabs: Vec<MmapMut>,
}

impl Pages {
    /// A row of these bytes, whose contents are left over from other rows.
    pub fn take(&mut self, bytes: Range<usize>) -> Row {
        let (start, end) = (bytes.start as u32, bytes.end as u32);
        let mut row = Row { pages: Vec::new(), start, end, shift: self.shift };
        let wanted = row.pages_needed();
        while self.free.len() < wanted {
            self.grow();
        }
        row.pages = self.lists.pop_if(|_| wanted <= SHORT_ROW).unwrap_or_default();
        row.pages.reserve_exact(wanted.max(SHORT_ROW));
        row.pages.extend(self.free.drain(self.free.len() - wanted..));
        row
    }

    pub fn give(&mut self, mut row: Row) {
        self.free.append(&mut row.pages);
        if row.pages.capacity() == SHORT_ROW {
            self.lists.push(row.pages);
        }
    }

    /// Takes back the bytes of a row before `start`.
    #[inline]
    pub fn trim(&mut self, row: &mut Row, start: usize) {
        row.start = start as u32;
        let kept = row.pages_needed();
        while row.pages.len() > kept
            && let Some(page) = row.pages.pop()
        {
            self.free.push(page);
        }
    }

    fn grow(&mut self) {
        let bytes = (SMALLEST_SLAB << self.slabs.len().min(8)).min(LARGEST_SLAB);
        let Ok(mut slab) = MmapMut::map_anon(bytes) else {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<[u8; LARGEST_SLAB]>())
        };
        // Rows are read in scattered pages, so large pages save many table walks; only a hint.
        #[cfg(target_os = "linux")]
        let _ = slab.advise(memmap2::Advice::HugePage);
        let pages =
            bytemuck::cast_slice_mut::<u8, Strip>(&mut slab).chunks_exact_mut(1 << self.shift);
        self.free.extend(pages.rev().map(|page| Page(NonNull::from(page).cast())));
        self.slabs.push(slab);
    }
}
