//! The walk with one bit in each cell, which finds only the P-positions.
//!
//! A bit of Hᵢ says that a bite in row i wins. Any two diagrams of a run are a bite apart, so a run
//! has at most one P-position: the first with no bit in any Hᵢ. The union of H₁, …, Hᵢ is made once
//! for all the tails of row i, in the row's spare place, and a run reads only the last union.

use chomp_engine::Vectorised;
use chomp_engine::sieve::bits;
use fearless_simd::Simd;

use super::walk::{Cells, LongRow, Walk};

/// The bits to allocate for this many cells: whole words, and room to read a vector past the end.
pub(super) fn place(cells: u64) -> u64 {
    (cells / 512 + 3) * 512
}

/// One step, which counts the P-positions of each area in `found`.
pub(super) struct SieveStep<'a, 'b> {
    pub walk: &'a mut Walk<'b>,
    pub words: &'a mut [u64],
    pub budget: u64,
    /// Whether the cells have just been loaded, and so have no unions.
    pub resumed: bool,
    pub found: &'a mut [u64],
}

impl Vectorised for SieveStep<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let SieveStep { walk, words, budget, resumed, found } = self;
        let mut sieve = Sieve { simd, words, found };
        if resumed {
            (1..walk.long).for_each(|rows| sieve.unite(&walk.rows().0[..rows]));
        }
        walk.advance(&mut sieve, budget, resumed)
    }
}

struct Sieve<'a, S> {
    simd: S,
    words: &'a mut [u64],
    found: &'a mut [u64],
}

/// Where the union over these rows starts. That of the first row alone is its own Hᵢ.
#[inline(always)]
fn union(rows: &[LongRow]) -> u64 {
    if let [first] = rows { first.start } else { rows[rows.len() - 1].spare }
}

impl<S: Simd> Sieve<'_, S> {
    /// Makes the union over these rows from that over all but the last.
    #[inline(always)]
    fn unite(&mut self, rows: &[LongRow]) {
        let [.., parent, row] = rows else { return };
        let from = union(&rows[..rows.len() - 1]) + (row.first - parent.first);
        let (own, spare) = ((row.start / 64) as usize, (row.spare / 64) as usize);
        let (above, places) = self.words.split_at_mut(own.min(spare));
        let (low, high) = places.split_at_mut(own.abs_diff(spare));
        let (own, spare) = if own < spare { (low, high) } else { (high, low) };
        bits::unite(self.simd, spare, above, from, own, row.tails);
    }

    #[inline(always)]
    fn get(&self, at: u64) -> bool {
        bits::window(self.words, at) & 1 == 1
    }
}

impl<S: Simd> Cells for Sieve<'_, S> {
    #[inline(always)]
    fn copy(&mut self, from: u64, to: u64, count: usize) {
        bits::append(self.words, to, None, from, count as u64);
    }

    #[inline(always)]
    fn run(&mut self, walk: &Walk<'_>) {
        let ((above, below), length) = (walk.rows(), walk.run_length() as u64);
        self.unite(above);
        let first_column_wins = !above.is_empty() && self.get(walk.long as u64);
        // The rows of 1 in the P-position. With no long row that is the poison alone.
        let ones = match above {
            [] => Some(1),
            _ if first_column_wins => None,
            _ => {
                let start = union(above);
                bits::first_zero(self.simd, self.words, start, start + length).map(|at| at - start)
            }
        };
        let (word, bit) = ((walk.long + 1) / 64, (walk.long + 1) % 64);
        let stacked = u64::from(first_column_wins || ones == Some(0));
        self.words[word] = self.words[word] & !(1 << bit) | stacked << bit;
        self.words[(below.start / 64) as usize..][..RUN_WORDS].fill(0);
        let Some(ones) = ones else { return };
        self.found[walk.area + ones as usize] += 1;
        for row in above {
            bits::set(self.words, row.start + (walk.number + ones - row.first));
        }
        if ones > 0 {
            bits::set(self.words, below.start + ones - 1);
        }
    }
}

/// The words that hold the longest run.
const RUN_WORDS: usize = super::MOST_SIEVED.div_ceil(64) as usize;
