//! Grundy's windows. The lattice is swept once for each [`WINDOW`] values.
//!
//! A value is one bit of its window, and zero in every other. So that a later window does not take
//! a position for unknown, each group keeps a row with a bit for each position that is *settled*.

use std::ops::Range;

use super::packing::WINDOW;
use super::pool::{Pool, Row};

/// The bytes that hold the settled bits of a group at one leg.
pub const SETTLED_BYTES: usize = size_of::<u32>();

/// A group's row from the window before, or a row with nothing settled in the first window.
pub fn settled_row(held: Option<Row>, window: u64, legs: Range<usize>, pool: &Pool) -> Row {
    assert_eq!(held.is_some(), window > 0, "what was settled has gone missing");
    let bytes = legs.start * SETTLED_BYTES..legs.end * SETTLED_BYTES;
    held.unwrap_or_else(|| pool.lock().take(bytes).zeroed())
}

/// Copies the bits of some legs into a buffer for their whole strip.
#[inline]
pub fn read_settled(row: &Row, legs: &Range<usize>, strip: &mut [u32]) {
    let first = legs.start % strip.len();
    row.read(
        legs.start * SETTLED_BYTES,
        bytemuck::cast_slice_mut(&mut strip[first..][..legs.len()]),
    );
}

/// Copies them back.
#[inline]
pub fn write_settled(row: &mut Row, legs: &Range<usize>, strip: &[u32]) {
    let first = legs.start % strip.len();
    row.write(legs.start * SETTLED_BYTES, bytemuck::cast_slice(&strip[first..][..legs.len()]));
}

/// The Grundy value that a bit of a window stands for.
pub fn grundy_value(window: u64, bit: u64) -> u64 {
    window * WINDOW + u64::from(bit.trailing_zeros())
}
