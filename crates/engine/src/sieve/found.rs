//! The P-positions that the sieve hands out, a batch at a time.

use crate::plain::Numbering;

/// All the P-positions that share their first two rows. There is at least one.
pub struct Found<'a> {
    pub(super) numbering: &'a Numbering,
    pub(super) top: [u32; 2],
    /// The numbers of their tails from the third row, rising.
    pub(super) tails: &'a [u64],
}

impl Found<'_> {
    /// The lengths of the first two rows; the second may be 0.
    pub fn top(&self) -> [u32; 2] {
        self.top
    }

    /// How many they are.
    pub fn count(&self) -> u64 {
        self.tails.len() as u64
    }

    /// Whether one of them has these rows under its first two.
    pub fn has(&self, below: impl IntoIterator<Item = u32>) -> bool {
        let counts = (2..).zip(below).map(|(row, length)| self.numbering.shorter(row, length));
        self.tails.binary_search(&counts.sum()).is_ok()
    }

    /// Shows `visit` the rows of each, without zeros, in lexicographic order.
    pub fn each(&self, mut visit: impl FnMut(&[u32])) {
        let mut rows: Vec<u32> = self.top.into_iter().filter(|&length| length > 0).collect();
        // For each row from the third, the numbers of the tails that agree down to it.
        let mut spans: Vec<std::ops::Range<u64>> = Vec::new();
        for &number in self.tails {
            let mut least = 0;
            while spans.pop_if(|span| span.end <= number).is_some() {
                least = rows.pop().map_or(0, |length| length + 1);
            }
            let mut start = spans.last().map_or(0, |span| span.start);
            while start < number {
                let row = rows.len();
                let length = self.numbering.length(row, number - start, std::mem::take(&mut least));
                start += self.numbering.shorter(row, length);
                spans.push(start..start + self.numbering.at_most(row + 1, length));
                rows.push(length);
            }
            visit(&rows);
        }
    }
}
