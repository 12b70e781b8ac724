//! Rows as pages from one pool. Fresh memory is slow to touch, so no page is ever given back to
//! the system before the sweep ends.

use std::ops::Range;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::simd::line::{Line, STRIP_BYTES, STRIP_LINES, Strip, prefetch, spans, strips};
use crate::Zeroed;

/// Rows of up to this many pages reuse their lists, which cost as much to allocate as to sweep.
const SHORT_ROW: usize = 16;
/// How many strips ahead a copy fetches.
const COPY_AHEAD: usize = 6;
const SMALLEST_SLAB: usize = 256 << 10;
const LARGEST_SLAB: usize = 4 << 20;

/// The memory of a pool. Its bytes are reached only through pages, and never move.
type Slabs = Mutex<Vec<Zeroed<Strip>>>;

/// The only handle to one page of a slab. Whoever holds it, a pool or a row, also holds the slabs.
struct Page(NonNull<Strip>);

// SAFETY: a handle owns its page as a `Box` would, and a page is plain data.
unsafe impl Send for Page {}
// SAFETY: as above; writing takes `&mut`.
unsafe impl Sync for Page {}

/// A range of the bytes of a row. It fills its pages from its end, so that it can give them back
/// as it shrinks from the front.
pub struct Row {
    pages: Vec<Page>,
    start: u32,
    end: u32,
    /// The base-2 logarithm of the strips in a page.
    shift: u8,
    slabs: Arc<Slabs>,
}

impl Row {
    /// The bytes that it holds.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    fn locate(&self, strip: usize) -> NonNull<Strip> {
        let from_end = (self.end as usize - 1) / STRIP_BYTES - strip;
        // SAFETY: the row's pages are of that size.
        unsafe { strip_in(self.pages[from_end >> self.shift].0, self.shift, from_end) }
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

    /// The line with this index, counted like its bytes.
    #[inline(always)]
    pub fn line(&self, line: usize) -> &Line {
        &self.strip(line / STRIP_LINES)[line % STRIP_LINES]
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

    /// Copies some of its bytes to the end of a vector.
    pub fn append_to(&self, bytes: Range<usize>, into: &mut impl bytes::BufMut) {
        strips(&bytes).take(COPY_AHEAD).for_each(|strip| self.prefetch(strip));
        for (strip, within) in spans(bytes) {
            self.prefetch(strip + COPY_AHEAD);
            into.put_slice(&bytemuck::bytes_of(self.strip(strip))[within]);
        }
    }

    /// Overwrites the bytes from `offset` on.
    #[inline]
    pub fn write(&mut self, offset: usize, mut bytes: &[u8]) {
        let changed = offset..offset + bytes.len();
        strips(&changed).take(COPY_AHEAD).for_each(|strip| self.prefetch(strip));
        for (strip, within) in spans(changed) {
            let part;
            (part, bytes) = bytes.split_at(within.len());
            self.prefetch(strip + COPY_AHEAD);
            bytemuck::bytes_of_mut(self.strip_mut(strip))[within].copy_from_slice(part);
        }
    }

    pub fn zeroed(mut self) -> Row {
        strips(&self.range()).for_each(|strip| *self.strip_mut(strip) = Strip::default());
        self
    }
}

/// The place in a page of a row's strip, counted `from_end`.
///
/// # Safety
/// The page must hold 2^`shift` strips.
#[inline(always)]
unsafe fn strip_in(page: NonNull<Strip>, shift: u8, from_end: usize) -> NonNull<Strip> {
    // Each page starts at another strip, or those that a group reads together would all fall into
    // the same sets of the cache.
    let turn = (page.addr().get() / STRIP_BYTES) >> shift;
    // SAFETY: the mask keeps the offset below the number of strips in the page.
    unsafe { page.add(turn.wrapping_sub(from_end) & ((1 << shift) - 1)) }
}

/// Rows of the same bytes, gone through together a strip at a time.
pub struct Abreast<'a> {
    rows: &'a mut [Row],
    /// The page of each that holds the next strip.
    pages: Vec<NonNull<Strip>>,
    /// The strips after that one.
    left: usize,
    /// Each row's strip; none before the first [`Abreast::advance`].
    pub current: Vec<&'a mut Strip>,
    /// The strips that follow them, if any.
    pub next: Vec<&'a mut Strip>,
}

impl<'a> Abreast<'a> {
    pub fn new(rows: &'a mut [Row], bytes: Range<usize>) -> Abreast<'a> {
        assert!(rows.iter().all(|row| row.range() == bytes && row.shift == rows[0].shift));
        let (pages, current, next) = (Vec::new(), Vec::new(), Vec::new());
        let mut abreast = Abreast { rows, pages, left: strips(&bytes).len(), current, next };
        abreast.advance();
        abreast
    }

    pub fn advance(&mut self) {
        std::mem::swap(&mut self.current, &mut self.next);
        self.next.clear();
        let (Some(row), Some(from_end)) = (self.rows.first(), self.left.checked_sub(1)) else {
            return;
        };
        let shift = row.shift;
        if self.pages.is_empty() || self.left.is_multiple_of(1 << shift) {
            self.pages.clear();
            self.pages.extend(self.rows.iter().map(|row| row.pages[from_end >> shift].0));
        }
        self.left = from_end;
        // SAFETY: all the pages are of that size. The rows are borrowed exclusively for as long as
        // the strips are, and each strip is given out once.
        let strip = |&page| unsafe { strip_in(page, shift, from_end).as_mut() };
        self.next.extend(self.pages.iter().map(strip));
    }
}

/// The pages of one sweep, shared by its threads.
pub struct Pool(Mutex<Pages>);

impl Pool {
    /// A pool of pages of this many bytes: a power of two, from a strip up to a slab.
    pub fn new(page_bytes: usize) -> Pool {
        let shift = (page_bytes / STRIP_BYTES).ilog2() as u8;
        Pool(Mutex::new(Pages {
            shift,
            free: Vec::new(),
            spare: Vec::new(),
            slabs: Arc::default(),
        }))
    }

    pub fn lock(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn page_bytes(&self) -> usize {
        STRIP_BYTES << self.lock().shift
    }
}

pub struct Pages {
    shift: u8,
    free: Vec<Page>,
    /// Rows without pages, kept for their lists.
    spare: Vec<Row>,
    slabs: Arc<Slabs>,
}

impl Pages {
    /// A row of these bytes, whose contents are left over from other rows.
    pub fn take(&mut self, bytes: Range<usize>) -> Row {
        let wanted = pages_holding(&bytes, self.shift);
        while self.free.len() < wanted {
            self.grow();
        }
        let mut row = self.spare.pop_if(|_| wanted <= SHORT_ROW).unwrap_or_else(|| Row {
            pages: Vec::with_capacity(wanted.max(SHORT_ROW)),
            start: 0,
            end: 0,
            shift: self.shift,
            slabs: self.slabs.clone(),
        });
        (row.start, row.end) = (bytes.start as u32, bytes.end as u32);
        row.pages.extend(self.free.drain(self.free.len() - wanted..));
        row
    }

    pub fn give(&mut self, mut row: Row) {
        self.claim(&row);
        self.free.append(&mut row.pages);
        if row.pages.capacity() == SHORT_ROW {
            self.spare.push(row);
        }
    }

    /// Takes back the bytes of a row before `start`.
    #[inline]
    pub fn trim(&mut self, row: &mut Row, start: usize) {
        self.claim(row);
        row.start = start as u32;
        let kept = pages_holding(&row.range(), self.shift);
        while row.pages.len() > kept
            && let Some(page) = row.pages.pop()
        {
            self.free.push(page);
        }
    }

    /// Makes one row of two. If `row` has the bytes of `part` too, each is zero where the other is
    /// not. Otherwise `part` comes just before it, and ends at the start of a page of `row`.
    pub fn unite(&mut self, row: &mut Row, mut part: Row) {
        if part.start >= row.start {
            for (strip, within) in spans(part.range()) {
                let new = &bytemuck::bytes_of(part.strip(strip))[within.clone()];
                let held = &mut bytemuck::bytes_of_mut(row.strip_mut(strip))[within];
                held.iter_mut().zip(new).for_each(|(held, new)| *held |= new);
            }
        } else {
            [&*row, &part].into_iter().for_each(|row| self.claim(row));
            let fills_its_pages = strips(&row.range()).len() == row.pages.len() << row.shift;
            assert!(
                part.end == row.start
                    && row.range().start.is_multiple_of(STRIP_BYTES)
                    && fills_its_pages
            );
            row.pages.append(&mut part.pages);
            row.start = part.start;
        }
        self.give(part);
    }

    /// A page of another pool would outlive its slab here.
    #[inline]
    fn claim(&self, row: &Row) {
        assert!(Arc::ptr_eq(&self.slabs, &row.slabs), "a row belongs to another pool");
    }

    fn grow(&mut self) {
        let mut slabs = self.slabs.lock().unwrap_or_else(PoisonError::into_inner);
        let bytes = (SMALLEST_SLAB << slabs.len().min(8)).min(LARGEST_SLAB);
        let slab = slabs.push_mut(Zeroed::new(bytes / STRIP_BYTES));
        let pages = slab.chunks_exact_mut(1 << self.shift);
        self.free.extend(pages.rev().map(|page| Page(NonNull::from(page).cast())));
    }
}

fn pages_holding(bytes: &Range<usize>, shift: u8) -> usize {
    (strips(bytes).len() + (1 << shift) - 1) >> shift
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_keeps_its_pages_after_the_pool_has_gone() {
        let bytes: Vec<u8> = (0..5000).map(|i| (i % 251) as u8).collect();
        let mut row = Pool::new(1024).lock().take(100..5100);
        row.write(100, &bytes);
        let mut read = Vec::new();
        row.append_to(100..5100, &mut read);
        assert_eq!(read, bytes);
    }

    #[test]
    #[should_panic(expected = "another pool")]
    fn no_other_pool_takes_a_row() {
        let row = Pool::new(1024).lock().take(0..1);
        Pool::new(1024).lock().give(row);
    }
}
