//! The lexicographic numbers of the diagrams inside a bound.
//!
//! A **tail** from row j is a choice of the rows j, j+1, …. With Nⱼ(x) the number of those whose
//! first row is shorter than x, a tail t has the number Σⱼ Nⱼ(tⱼ), whatever lies above it.

use chomp_lattice::Shape;

/// The counts of tails inside one bound. Rows count from 0.
#[derive(Clone, Debug)]
pub struct Numbering {
    bound: Vec<u32>,
    /// Nⱼ(x) for x up to one more than the next row's bound; from there on it is linear.
    counts: Vec<u64>,
    starts: Vec<usize>,
}

impl Numbering {
    /// The most diagrams that are numbered: months of work for a sweep that visits each.
    pub const MOST: u64 = 1 << 50;

    /// The numbering inside `bound`, or `None` if it holds more than [`Numbering::MOST`].
    pub fn new(bound: &Shape) -> Option<Numbering> {
        if u64::from(bound.row(1)).pow(2) / 2 > Self::MOST {
            return None;
        }
        let height = bound.rows().len();
        let mut numbering =
            Numbering { bound: bound.rows().to_vec(), counts: Vec::new(), starts: vec![0; height] };
        for row in (0..height).rev() {
            numbering.starts[row] = numbering.counts.len();
            let mut count = 0;
            numbering.counts.push(count);
            for length in 0..=bound.row(row + 1) {
                count += numbering.at_most(row + 1, length);
                numbering.counts.push(Some(count).filter(|&count| count <= Self::MOST)?);
            }
            let beyond = u64::from(bound.row(row) - bound.row(row + 1));
            let rest = numbering.total(row + 1).checked_mul(beyond)?;
            rest.checked_add(count).filter(|&total| total <= Self::MOST)?;
        }
        Some(numbering)
    }

    /// A finite lower bound on the diagrams inside a bound that has no numbering.
    pub(crate) fn too_many(bound: &Shape) -> f64 {
        bound.log2_positions_at_least().min(900.0).exp2().max(Self::MOST as f64)
    }

    /// The rows of the bound.
    #[inline(always)]
    pub fn bound(&self) -> &[u32] {
        &self.bound
    }

    /// The greatest length of a row; zero below the last.
    #[inline(always)]
    pub(crate) fn longest(&self, row: usize) -> u32 {
        self.bound.get(row).copied().unwrap_or(0)
    }

    /// The tails from `row` whose first row is at most `length`.
    #[inline(always)]
    pub fn at_most(&self, row: usize, length: u32) -> u64 {
        let Some(&start) = self.starts.get(row) else { return 1 };
        let (length, tabled) = (length.min(self.bound[row]), self.longest(row + 1));
        if length <= tabled {
            return self.counts[start + length as usize + 1];
        }
        let last = start + tabled as usize + 1;
        let each = self.counts[last] - self.counts[last - 1];
        self.counts[last] + each * u64::from(length - tabled)
    }

    /// The tails from `row` whose first row is shorter than `length`.
    #[inline(always)]
    pub fn shorter(&self, row: usize, length: u32) -> u64 {
        length.checked_sub(1).map_or(0, |length| self.at_most(row, length))
    }

    /// All the tails from `row`.
    pub fn total(&self, row: usize) -> u64 {
        self.at_most(row, u32::MAX)
    }

    /// The number of the tail from `row` with these lengths.
    #[inline]
    pub fn number(&self, row: usize, lengths: &[u32]) -> u64 {
        (row..).zip(lengths).map(|(row, &length)| self.shorter(row, length)).sum()
    }

    /// The first length of the tail from `row` that has this number, known to be `least` or more.
    #[inline(always)]
    pub(crate) fn length(&self, row: usize, number: u64, least: u32) -> u32 {
        let Some(&start) = self.starts.get(row) else { return 0 };
        let tabled = self.longest(row + 1);
        let counts = &self.counts[start..][..tabled as usize + 2];
        let (before, last) = (counts[tabled as usize], counts[tabled as usize + 1]);
        if number >= last {
            return tabled + ((number - before) / (last - before)) as u32;
        }
        least + counts[least as usize + 1..].iter().take_while(|&&n| n <= number).count() as u32
    }

    /// Writes the lengths of the tail from `row` that has this number.
    pub fn tail(&self, row: usize, mut number: u64, lengths: &mut [u32]) {
        for (row, length) in (row..).zip(lengths) {
            *length = self.length(row, number, 0);
            number -= self.shorter(row, *length);
        }
    }

    /// Cutting to `length` − 1 the tails from `row` that start with `length` maps runs of numbers
    /// to runs. Calls `copy(from, to, count)` for each: the tails at `to` are cut to those at `from`.
    #[inline(always)]
    pub(crate) fn cuts(&self, row: usize, length: u32, mut copy: impl FnMut(u64, u64, u64)) {
        let (mut from, mut to) = (0, self.shorter(row, length));
        for row in (row..self.bound.len()).take_while(|&row| self.bound[row] >= length) {
            from += self.shorter(row, length - 1);
            let count = self.at_most(row + 1, length - 1);
            copy(from, to, count);
            to += count;
        }
    }

    /// The bytes that it holds.
    pub(crate) fn bytes(&self) -> f64 {
        (8 * self.counts.len() + 12 * self.bound.len()) as f64
    }
}
