//! The walk through all positions in lexicographic order, with its running sums.
//!
//! Let s⁻ⁱ be s after biting the last square of row i. Leaving out the first column, the bites
//! in row i of s sum to Gᵢ(s) = Hᵢ(s⁻ⁱ), where Hᵢ(s) = X(s) ⊕ Gᵢ(s). The bites in the first column
//! leave the top k rows, and their sums Fₖ form a stack. So a position costs two additions for
//! each row of two squares or more, and a hook costs as little as a single row.
//!
//! Hᵢ is one array, indexed by the number of the tail below row i and updated in place. When row
//! i grows, the tails that now fit under it start from the tails that a bite cuts them to.
//!
//! Along a **line**, where only the last row grows, every Hᵢ is read in order, and all the bites in
//! the last row add up on top of the stack. So the walk takes a run of a line at a time.

mod pace;

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::{Numbering, Recurrence, Words};
use crate::{BadSave, Kernel, Vectorised};

/// About the words of the values of one run, which stay in the fastest cache.
const RUN_WORDS: usize = 1024;

/// A walk inside one bound, standing at the last position that it computed.
pub struct Walk<R: Recurrence> {
    recurrence: R,
    numbering: Numbering,
    kernel: Kernel,
    /// The stack F, then Hᵢ from the last row to the first, so that what is in use is a prefix.
    sums: Words,
    /// The cell where Hᵢ starts.
    bases: Vec<usize>,
    /// Add the position's number to this, wrapping, to get its cell of Hᵢ.
    offsets: Vec<usize>,
    rows: Vec<u32>,
    height: usize,
    /// The rows, other than the last of the bound, of two squares or more.
    long: usize,
    number: u64,
    /// The values of the last run, and the blocks of it that the last position has.
    run: Words,
    value: Range<usize>,
    /// The number of a position at which a row grows, and the cells copied for it beforehand.
    ahead: (u64, u64),
    /// Whether it has not moved since it was loaded.
    resumed: bool,
}

/// How many of these rows, of a bound with this height, need an array Hᵢ.
fn long_rows(rows: &[u32], height: usize) -> usize {
    rows.partition_point(|&length| length >= 2).min(height.saturating_sub(1))
}

/// The values that a walk keeps at once.
pub fn cells(numbering: &Numbering) -> u64 {
    let bound = numbering.bound();
    let long = long_rows(bound, bound.len());
    (1..=long).map(|row| numbering.total(row)).fold(bound.len() as u64, u64::saturating_add)
}

impl<R: Recurrence> Walk<R> {
    /// A walk that stands at the empty position.
    pub fn new(numbering: Numbering, recurrence: R, kernel: Kernel) -> Walk<R> {
        let height = numbering.bound().len();
        let mut bases = vec![0; height];
        let (mut cells, width) = (height, recurrence.width());
        for row in (0..height).rev() {
            bases[row] = cells;
            if row < long_rows(numbering.bound(), height) {
                cells += numbering.total(row + 1) as usize;
            }
        }
        let words = width * size_of::<R::Block>() / 8;
        let mut walk = Walk {
            sums: Words::new(cells * words),
            run: Words::new(RUN_WORDS.next_multiple_of(words)),
            value: 0..width,
            ahead: (0, 0),
            resumed: false,
            offsets: vec![0; height],
            rows: vec![0; height],
            height: 0,
            long: 0,
            number: 0,
            bases,
            recurrence,
            numbering,
            kernel,
        };
        walk.rewind();
        walk
    }

    /// Goes back to the empty position, with another recurrence of the same width.
    pub fn restart(&mut self, recurrence: R) {
        assert_eq!(recurrence.width(), self.value.len());
        self.recurrence = recurrence;
        self.rewind();
    }

    fn rewind(&mut self) {
        self.seek(0);
        let value = &mut bytemuck::cast_slice_mut(&mut self.run)[self.value.clone()];
        self.recurrence.empty(value);
        let value: &[u64] = bytemuck::cast_slice(value);
        self.sums[..value.len()].copy_from_slice(value);
    }

    /// Stands at the position whose number a cursor holds. Its running sums must then be loaded.
    pub(super) fn resume(&mut self, cursor: &[u64]) -> Result<(), BadSave> {
        match *cursor {
            [number] if number <= self.last() => self.seek(number),
            _ => return Err(BadSave("the cursor names no position")),
        }
        self.resumed = true;
        Ok(())
    }

    fn seek(&mut self, number: u64) {
        (self.number, self.ahead, self.resumed) = (number, (0, 0), false);
        self.numbering.tail(0, number, &mut self.rows);
        self.height = self.rows.partition_point(|&length| length >= 1);
        self.long = long_rows(&self.rows, self.rows.len());
        let mut first = 0;
        for row in 0..self.height {
            first += self.numbering.shorter(row, self.rows[row]) as usize;
            self.offsets[row] = self.bases[row].wrapping_sub(first);
        }
    }

    pub(super) fn recurrence(&self) -> &R {
        &self.recurrence
    }

    /// The number of the position where it stands.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The number of the bound itself, the last position.
    pub fn last(&self) -> u64 {
        self.numbering.total(0) - 1
    }

    /// The value of the position where it stands.
    pub fn value(&self) -> &[R::Block] {
        &bytemuck::cast_slice(&self.run)[self.value.clone()]
    }

    /// The running sums that are in use.
    pub(super) fn sums(&self) -> &[u64] {
        let cells = self.bases[0] + self.numbering.at_most(1, self.rows[0]) as usize;
        &self.sums[..self.sums.len().min(cells * size_of_val(self.value()) / 8)]
    }

    pub(super) fn sums_mut(&mut self) -> &mut [u64] {
        &mut self.sums
    }

    /// Computes the positions up to the one with the number `until`, or to the last, and shows
    /// `visit` the rows and the value of each.
    pub fn advance(&mut self, until: u64, visit: impl FnMut(&[u32], &[R::Block])) {
        let until = until.min(self.last());
        self.kernel.run(Advance { walk: self, until, visit });
    }
}

struct Advance<'a, R: Recurrence, V> {
    walk: &'a mut Walk<R>,
    until: u64,
    visit: V,
}

impl<R: Recurrence, V: FnMut(&[u32], &[R::Block])> Vectorised for Advance<'_, R, V> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let walk = self.walk;
        let (recurrence, numbering) = (&walk.recurrence, &walk.numbering);
        let width = recurrence.width();
        let sums: &mut [R::Block] = bytemuck::cast_slice_mut(&mut walk.sums);
        let run: &mut [R::Block] = bytemuck::cast_slice_mut(&mut walk.run);
        let (bound, rows) = (numbering.bound(), &mut walk.rows[..]);
        let (last, most) = (bound.len() - 1, run.len() / width);
        let (mut height, mut long) = (walk.height, walk.long);
        let (mut number, end) = (walk.number as usize + 1, self.until as usize + 1);
        while number < end {
            let mut row = height.min(last);
            while row > 0 && rows[row] == bound[row].min(rows[row - 1]) {
                rows[row] = 0;
                row -= 1;
            }
            rows[row] += 1;
            height = row + 1;
            let base = walk.bases[row];
            walk.offsets[row] = base.wrapping_sub(number);
            if rows[row] >= 2 && row < last {
                long = height;
                if number as u64 != walk.ahead.0 {
                    numbering.cuts(row + 1, rows[row], |from, to, count| {
                        let at = |cell: u64| (base + cell as usize) * width;
                        sums.copy_within(at(from)..at(from + count), at(to));
                    });
                }
            }

            let longest = if last == 0 { bound[0] } else { bound[last].min(rows[last - 1]) };
            let count = ((longest - rows[last]) as usize + 1).min(most).min(end - number);
            let values = &mut run[..count * width];
            let cells = |offset: usize| {
                let start = offset.wrapping_add(number) * width;
                start..start + count * width
            };
            let offsets = &walk.offsets[..long];
            if let [first, second, ..] = *offsets {
                let terms = sums[cells(first)].iter().zip(&sums[cells(second)]);
                for (value, (&a, &b)) in values.iter_mut().zip(terms) {
                    *value = recurrence.add(simd, a, b);
                }
            } else {
                values.fill(Zeroable::zeroed());
            }
            for &offset in offsets.get(2..).unwrap_or(offsets) {
                add_to(simd, recurrence, values, &sums[cells(offset)]);
            }
            let top = height.min(last) * width;
            if row < last {
                sums.copy_within(row * width..top, top);
            }
            settle(simd, recurrence, values, &mut sums[top..top + width]);
            for &offset in offsets {
                add_to(simd, recurrence, &mut sums[cells(offset)], values);
            }
            if long < height.min(last) && bound[long] >= 2 {
                sums[cells(walk.offsets[long])].copy_from_slice(values);
            }

            (self.visit)(&rows[..height], &values[..width]);
            for value in values[width..].chunks_exact(width) {
                (rows[last], height) = (rows[last] + 1, last + 1);
                (self.visit)(rows, value);
            }
            walk.value = (count - 1) * width..count * width;
            number += count;
        }
        (walk.height, walk.long, walk.number) = (height, long, number as u64 - 1);
    }
}

#[inline(always)]
fn add_to<S: Simd, R: Recurrence>(
    simd: S,
    recurrence: &R,
    sums: &mut [R::Block],
    terms: &[R::Block],
) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = recurrence.add(simd, *sum, term);
    }
}

/// Turns a run's sums over the long rows into values, one after another, adding each to `rest`.
#[inline(always)]
fn settle<S: Simd, R: Recurrence>(
    simd: S,
    recurrence: &R,
    values: &mut [R::Block],
    rest: &mut [R::Block],
) {
    if let [rest] = rest {
        // The same with the sum in a register, since each value depends on the one before.
        let mut sum = *rest;
        for slot in values {
            let mut value = [recurrence.add(simd, *slot, sum)];
            recurrence.finish(&mut value);
            (*slot, sum) = (value[0], recurrence.add(simd, sum, value[0]));
        }
        *rest = sum;
        return;
    }
    for value in values.chunks_exact_mut(recurrence.width()) {
        add_to(simd, recurrence, value, rest);
        recurrence.finish(value);
        add_to(simd, recurrence, rest, value);
    }
}
