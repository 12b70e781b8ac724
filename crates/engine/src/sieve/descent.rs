//! The search under one length of the first row.
//!
//! With the rows down to i fixed, Wᵢ is the set of tails that a bite in one of those rows wins:
//! Wᵢ = (Wᵢ₋₁ at this length of row i) ∪ Bᵢ, where Bᵢ holds the P-positions met under shorter
//! lengths of row i. The first tail outside Wᵢ is a P-position, so the search only ever enters
//! rows under which it will find one.

use fearless_simd::Simd;

use super::slabs::Slab;
use super::{Found, bits, plane};
use crate::plain::{Numbering, Words};
use crate::{Kernel, Vectorised};

/// The state of one row, from the second on.
struct Row {
    index: usize,
    /// Bᵢ.
    bitten: Words,
    /// Wᵢ.
    won: Words,
    /// The length that Bᵢ has been extended to; `None` until it holds a P-position.
    length: Option<u32>,
    /// The lengths still to search.
    next: u32,
    last: u32,
    /// The number, as a tail from the third row, of the first position under this length.
    origin: u64,
    /// Where the P-positions under this length start in the list.
    mark: usize,
}

impl Row {
    /// Moves to the next length under which a tail is not won, and returns the first such tail.
    /// `above` is Wᵢ₋₁ from the number `skipped` on. Counts the words that it reads into `work`.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        numbering: &Numbering,
        (above, skipped): (&[u64], u64),
        work: &mut u64,
    ) -> Option<u64> {
        let row = self.index;
        let end = numbering.at_most(row, self.last) - skipped;
        let mut from = numbering.shorter(row, self.next) - skipped;
        while from < end {
            let open = bits::first_zero(simd, above, from, end)?;
            let length = numbering.length(row, open + skipped, self.next);
            let count = numbering.at_most(row + 1, length);
            let bitten = &mut self.bitten[..];
            match self.length {
                None => bitten[..=(count / 64) as usize].fill(0),
                Some(known) => {
                    for grown in known + 1..length.min(numbering.longest(row + 1)) + 1 {
                        numbering.cuts(
                            row + 1,
                            grown,
                            #[inline(always)]
                            |from, to, count| bits::append(bitten, to, None, from, count),
                        );
                    }
                }
            }
            (self.length, self.next) = (Some(length), length + 1);
            let start = numbering.shorter(row, length) - skipped;
            bits::unite(simd, &mut self.won, above, start, bitten, count);
            *work += 16 + count / 64;
            if let Some(first) = bits::first_zero(simd, &self.won, open - start, count) {
                return Some(first);
            }
            from = start + count;
        }
        None
    }

    #[inline(always)]
    fn absorb(&mut self, found: &[u64]) {
        let bitten = &mut self.bitten[..];
        for &number in &found[self.mark..] {
            bits::set(bitten, number - self.origin);
        }
    }
}

/// The rows that keep bitsets: the second, and those above the last two that can pass one square.
fn searched(numbering: &Numbering) -> std::ops::Range<usize> {
    let bound = numbering.bound();
    1..bound.partition_point(|&length| length >= 2).min(bound.len().saturating_sub(2)).max(2)
}

/// The bytes of a descent's bitsets.
pub fn bytes(numbering: &Numbering) -> f64 {
    searched(numbering).map(|row| 16.0 * bits::words(numbering.total(row + 1)) as f64).sum()
}

/// A search that can pause anywhere. It changes the slab only between two lengths of the second
/// row, and a save holds only what it had done by then.
pub struct Descent {
    /// The length of the first row.
    top: u32,
    rows: Vec<Row>,
    /// The one of `rows` that moves next.
    depth: usize,
    taken: Vec<u64>,
    /// The P-positions under the present first two rows.
    found: Vec<u64>,
}

impl Descent {
    pub fn new(numbering: &Numbering) -> Descent {
        let row = |index| Row {
            index,
            bitten: bits::zeroed(numbering.total(index + 1)),
            won: bits::zeroed(numbering.total(index + 1)),
            length: None,
            next: 0,
            last: 0,
            origin: 0,
            mark: 0,
        };
        let last = numbering.bound().len() - 1;
        let line = if last >= 3 { numbering.total(last) } else { 0 };
        Descent {
            top: 0,
            rows: searched(numbering).map(row).collect(),
            depth: 0,
            taken: vec![0; bits::words(line)],
            found: Vec::new(),
        }
    }

    /// Starts under a first row of `top` squares, from a [`Descent::place`] or from `[0, 0]`.
    pub fn start(&mut self, top: u32, [next, known]: [u32; 2]) {
        (self.top, self.depth) = (top, 0);
        (self.rows[0].next, self.rows[0].length) = (next, known.checked_sub(1));
        self.found.clear();
    }

    /// The first unfinished length of the second row, and the lengths that its bitset covers.
    pub fn place(&self) -> [u32; 2] {
        let second = &self.rows[0];
        [second.next - u32::from(self.depth > 0), second.length.map_or(0, |length| length + 1)]
    }

    /// The part of the second row's bitset that is in use.
    pub fn saved(&self, numbering: &Numbering) -> &[u64] {
        let second = &self.rows[0];
        let count = second.length.map_or(0, |length| numbering.at_most(2, length));
        &second.bitten[..count.div_ceil(64) as usize]
    }

    pub fn saved_mut(&mut self) -> &mut [u64] {
        &mut self.rows[0].bitten
    }

    /// Searches until it has read about `effort` words. Returns whether the slab is finished.
    pub fn run(
        &mut self,
        (numbering, kernel): (&Numbering, Kernel),
        slab: &mut Slab,
        effort: u64,
        visit: &mut dyn FnMut(&Found<'_>),
    ) -> bool {
        self.rows[0].last = self.top.min(slab.last);
        kernel.run(Search { descent: self, numbering, slab, effort, visit })
    }
}

struct Search<'a> {
    descent: &'a mut Descent,
    numbering: &'a Numbering,
    slab: &'a mut Slab,
    effort: u64,
    visit: &'a mut dyn FnMut(&Found<'_>),
}

impl Vectorised for Search<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let Search { descent, numbering, slab, effort, visit } = self;
        let Descent { top, rows, depth, taken, found } = descent;
        let height = numbering.bound().len();
        let mut work = 0;
        while work < effort {
            let (upper, lower) = rows.split_at_mut(*depth);
            let (row, lower) = lower.split_first_mut().expect("the depth names a row");
            let (above, origin) = match upper.last() {
                Some(parent) => ((&parent.won[..], 0), Some(parent.origin)),
                None => ((&slab.bitten[..], slab.skipped), None),
            };
            if let Some(first) = row.advance(simd, numbering, above, &mut work) {
                let (length, below) = (row.next - 1, row.index + 1);
                row.origin = origin.map_or(0, |at| at + numbering.shorter(row.index, length));
                row.mark = found.len();
                let last = length.min(numbering.longest(below));
                if last <= 1 || below + 1 >= height {
                    // Only one row or one column is left. Its longer lengths can be bitten to this
                    // P-position, so they are won.
                    found.push(row.origin + first);
                } else if let Some(child) = lower.first_mut() {
                    (child.length, child.next, child.last) = (None, 0, last);
                    *depth += 1;
                    continue;
                } else {
                    let line = numbering.length(below, first, 0);
                    let lines = (line.into()..u64::from(last) + 1, numbering.shorter(below, line));
                    let longest = numbering.longest(below + 1).into();
                    plane::settle(&row.won, lines, longest, taken, row.origin, found);
                    work += u64::from(last);
                }
            } else if *depth == 0 {
                row.next = row.last + 1;
                return true;
            } else {
                *depth -= 1;
            }

            let row = &mut rows[*depth];
            row.absorb(found);
            if *depth == 0 {
                let second = row.next - 1;
                let start = numbering.shorter(1, second) - slab.skipped;
                let bitten = &mut slab.bitten[..];
                for &number in found.iter() {
                    bits::set(bitten, start + number);
                }
                visit(&Found { numbering, top: [*top, second], tails: found });
                found.clear();
            }
        }
        false
    }
}
