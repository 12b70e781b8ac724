//! The units in which rows are read, and asking the processor for them ahead of time.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

const _: () = assert!(cfg!(target_endian = "little"), "rows are saved as they lie in memory");

/// One cache line, and one vector of the widest kernel.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [u64; 8]);

/// The part of a row that a group works on at a time. A page holds a power of two of them.
pub type Strip = [Line; STRIP_LINES];
pub const LINE_BYTES: usize = size_of::<Line>();
pub const STRIP_LINES: usize = 8;
pub const STRIP_BYTES: usize = size_of::<Strip>();

/// The strips that a range of bytes touches.
#[inline(always)]
pub fn strips(bytes: &Range<usize>) -> Range<usize> {
    bytes.start / STRIP_BYTES..bytes.end.div_ceil(STRIP_BYTES)
}

/// Each strip that a range of bytes touches, with the part of it in the range.
#[inline]
pub fn spans(bytes: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    strips(&bytes).map(move |strip| {
        let first = strip * STRIP_BYTES;
        (strip, bytes.start.saturating_sub(first)..(bytes.end - first).min(STRIP_BYTES))
    })
}

/// Asks the processor for the line at an address, which it could not have guessed.
#[inline(always)]
pub fn prefetch_line<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

#[inline(always)]
pub fn prefetch(lines: &[Line]) {
    lines.iter().for_each(|line| prefetch_line(line));
}

/// Strips that will be needed soon. They are fetched a few at a time from within other work, for
/// the processor stalls when it has too many requests under way.
pub struct Lookahead<'a>(pub &'a [&'a mut Strip]);

impl Lookahead<'_> {
    #[inline(always)]
    pub fn fetch(&mut self) {
        if let Some(strip) = self.0.split_off_first() {
            prefetch(*strip);
        }
    }

    #[inline(always)]
    pub fn fetch_the_rest(self) {
        self.0.iter().for_each(|strip| prefetch(*strip));
    }
}
