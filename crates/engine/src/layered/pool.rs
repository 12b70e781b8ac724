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

pub const PAGE_LINES: usize = 8;
pub const PAGE_BYTES: usize = size_of::<Page>();
pub type Page = [Line; PAGE_LINES];

const SMALLEST_SLAB: usize = 256 << 10;
const LARGEST_SLAB: usize = 4 << 20;

/// The only handle to one page of a slab. A sweep owns its pool together with every row taken
/// from it, and reads no row while it is dropped, so the slab outlives all use of the handle.
struct Handle(NonNull<Page>);

// SAFETY: a handle owns its page as a `Box` would, and a page is plain data.
unsafe impl Send for Handle {}
// SAFETY: as above; writing takes `&mut`.
unsafe impl Sync for Handle {}

/// A range of the bytes of a row. The pages lie last first, so that it can shrink from the front.
#[derive(Default)]
pub struct Row {
    pages: Vec<Handle>,
    start: u32,
    end: u32,
}

impl Row {
    /// The bytes that it holds.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    fn handle(&self, page: usize) -> &Handle {
        &self.pages[(self.end as usize - 1) / PAGE_BYTES - page]
    }

    #[inline(always)]
    pub fn page(&self, page: usize) -> &Page {
        // SAFETY: see `Handle`; the borrow of the row covers its pages.
        unsafe { self.handle(page).0.as_ref() }
    }

    #[inline(always)]
    pub fn page_mut(&mut self, page: usize) -> &mut Page {
        // SAFETY: see `Handle`; the row is borrowed exclusively.
        unsafe { &mut *self.handle(page).0.as_ptr() }
    }

    /// Asks the processor to fetch a page, which it could not have guessed.
    #[inline(always)]
    pub fn prefetch(&self, page: usize) {
        for _line in self.page(page) {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: SSE is part of x86-64, and a prefetch changes nothing.
            unsafe {
                use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(_line).cast());
            }
        }
    }

    /// Copies out the bytes from `offset` on.
    #[inline]
    pub fn read(&self, offset: usize, mut into: &mut [u8]) {
        for (page, within) in spans(offset..offset + into.len()) {
            let part;
            (part, into) = into.split_at_mut(within.len());
            part.copy_from_slice(&bytemuck::bytes_of(self.page(page))[within]);
        }
    }

    /// Ors `bytes` into those from `offset` on, which lets parts of a row meet in any order.
    #[inline]
    pub fn merge(&mut self, offset: usize, mut bytes: &[u8]) {
        for (page, within) in spans(offset..offset + bytes.len()) {
            let part;
            (part, bytes) = bytes.split_at(within.len());
            let held = &mut bytemuck::bytes_of_mut(self.page_mut(page))[within];
            held.iter_mut().zip(part).for_each(|(held, new)| *held |= new);
        }
    }

    pub fn zeroed(mut self) -> Row {
        pages(&self.range()).for_each(|page| *self.page_mut(page) = Page::default());
        self
    }
}

/// The pages that a range of bytes touches.
fn pages(bytes: &Range<usize>) -> Range<usize> {
    bytes.start / PAGE_BYTES..bytes.end.div_ceil(PAGE_BYTES)
}

/// Each page that a range of bytes touches, with the part of it in the range.
#[inline]
fn spans(bytes: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    pages(&bytes).map(move |page| {
        let first = page * PAGE_BYTES;
        (page, bytes.start.saturating_sub(first)..(bytes.end - first).min(PAGE_BYTES))
    })
}

/// The pages of one sweep, shared by its threads.
#[derive(Default)]
pub struct Pool(Mutex<Pages>);

impl Pool {
    pub fn lock(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Pages {
    free: Vec<Handle>,
    slabs: Vec<MmapMut>,
}

impl Pages {
    /// A row of these bytes, whose contents are left over from other rows.
    pub fn take(&mut self, bytes: Range<usize>) -> Row {
        let wanted = pages(&bytes).len();
        while self.free.len() < wanted {
            self.grow();
        }
        let pages = self.free.drain(self.free.len() - wanted..).collect();
        Row { pages, start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub fn give(&mut self, mut row: Row) {
        self.free.append(&mut row.pages);
    }

    /// Takes back the bytes of a row before `start`.
    pub fn trim(&mut self, row: &mut Row, start: usize) {
        row.start = start as u32;
        self.free.extend(row.pages.drain(pages(&row.range()).len()..));
        if row.pages.capacity() > 64 + row.pages.len() * 5 / 4 {
            row.pages.shrink_to_fit();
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
        let pages: &mut [Page] = bytemuck::cast_slice_mut(&mut slab);
        self.free.extend(pages.iter_mut().rev().map(|page| Handle(NonNull::from(page))));
        self.slabs.push(slab);
    }
}
