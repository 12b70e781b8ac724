//! The walk through all positions in lexicographic order, with its running sums.
//!
//! Let s⁻ⁱ be s after biting the last square of row i. Leaving out the first column, the bites
//! in row i of s sum to Gᵢ(s) = Hᵢ(s⁻ⁱ), where Hᵢ(s) = X(s) ⊕ Gᵢ(s). The bites in the first column
//! leave the top k rows, and their sums Fₖ form a stack. So a position costs two additions for
//! each row of two squares or more, and a hook costs as little as a single row.
//!
//! Hᵢ is one array, indexed by the number of the tail below row i and updated in place. When row
//! i grows, the tails that now fit under it start from the tails that a bite cuts them to.

use fearless_simd::Simd;

use super::{Numbering, Recurrence, Words};
use crate::{Kernel, Misfit, Vectorised};

/// A walk inside one bound, standing at the last position that it computed.
pub struct Walk<R: Recurrence> {
    recurrence: R,
    numbering: Numbering,
    kernel: Kernel,
    /// The stack F, then Hᵢ from the last row to the first, so that what is in use is a prefix.
    sums: Words,
    /// The cell where Hᵢ starts.
    bases: Vec<usize>,
    /// Plus the position's number, wrapping: its cell of Hᵢ.
    offsets: Vec<usize>,
    rows: Vec<u32>,
    height: usize,
    /// The rows of two squares or more.
    long: usize,
    number: u64,
    value: Vec<R::Block>,
}

/// The values that a walk keeps at once.
pub fn cells(numbering: &Numbering) -> u64 {
    let bound = numbering.bound();
    let long = bound.partition_point(|&length| length >= 2);
    (1..=long).map(|row| numbering.total(row)).fold(bound.len() as u64 + 1, u64::saturating_add)
}

impl<R: Recurrence> Walk<R> {
    /// A walk that stands at the empty position.
    pub fn new(numbering: Numbering, recurrence: R, kernel: Kernel) -> Walk<R> {
        let height = numbering.bound().len();
        let mut bases = vec![0; height];
        let mut cells = height + 1;
        for row in (0..height).rev() {
            bases[row] = cells;
            if numbering.longest(row) >= 2 {
                cells += numbering.total(row + 1) as usize;
            }
        }
        let mut walk = Walk {
            sums: Words::zeroed(cells * recurrence.width() * size_of::<R::Block>() / 8),
            value: vec![bytemuck::Zeroable::zeroed(); recurrence.width()],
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
        self.recurrence.empty(&mut self.value);
        let value: &[u64] = bytemuck::cast_slice(&self.value);
        self.sums[..value.len()].copy_from_slice(value);
    }

    /// Stands at the position whose number a cursor holds. Its running sums must then be loaded.
    pub(super) fn resume(&mut self, cursor: &[u64]) -> Result<(), Misfit> {
        match *cursor {
            [number] if number <= self.last() => self.seek(number),
            _ => return Err(Misfit("the cursor names no position")),
        }
        Ok(())
    }

    fn seek(&mut self, number: u64) {
        self.number = number;
        self.numbering.tail(0, number, &mut self.rows);
        self.height = self.rows.partition_point(|&length| length >= 1);
        self.long = self.rows.partition_point(|&length| length >= 2);
        let mut first = 0;
        for row in 0..self.height {
            first += self.numbering.shorter(row, self.rows[row]) as usize;
            self.offsets[row] = self.bases[row].wrapping_sub(first);
        }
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
        &self.value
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
        let (bound, rows, value) =
            (numbering.bound(), &mut walk.rows[..], &mut walk.value[..width]);
        let (mut height, mut long) = (walk.height, walk.long);
        for number in walk.number as usize + 1..self.until as usize + 1 {
            let mut row = height.min(bound.len() - 1);
            while row > 0 && rows[row] == bound[row].min(rows[row - 1]) {
                rows[row] = 0;
                row -= 1;
            }
            rows[row] += 1;
            height = row + 1;
            let base = walk.bases[row];
            walk.offsets[row] = base.wrapping_sub(number);
            if rows[row] >= 2 {
                long = height;
                numbering.cuts(row + 1, rows[row], |from, to, count| {
                    let at = |cell: u64| (base + cell as usize) * width;
                    sums.copy_within(at(from)..at(from + count), at(to));
                });
            }

            // Cells lie inside the array, so these wrap only by design, and are checked on use.
            let at = |offset: usize, block: usize| {
                offset.wrapping_add(number).wrapping_mul(width).wrapping_add(block)
            };
            let offsets = &walk.offsets[..long];
            for (block, value) in value.iter_mut().enumerate() {
                let mut sum = sums[row * width + block];
                for &offset in offsets {
                    sum = recurrence.add(simd, sum, sums[at(offset, block)]);
                }
                *value = sum;
            }
            recurrence.finish(value);
            let grows = long < height && bound[long] >= 2;
            for (block, &value) in value.iter().enumerate() {
                for &offset in offsets {
                    let sum = &mut sums[at(offset, block)];
                    *sum = recurrence.add(simd, *sum, value);
                }
                if grows {
                    sums[at(walk.offsets[long], block)] = value;
                }
                if height < bound.len() {
                    sums[height * width + block] =
                        recurrence.add(simd, sums[row * width + block], value);
                }
            }
            (self.visit)(&rows[..height], value);
        }
        (walk.height, walk.long, walk.number) = (height, long, walk.number.max(self.until));
    }
}
