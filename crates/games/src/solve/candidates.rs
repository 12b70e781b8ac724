//! The positions one bite from what is asked about, each with an index.
//!
//! A sweep that reads targets gets them all as a list. The sieve recognises them among
//! its P-positions. Either way the readings are indices.

use std::collections::HashSet;
use std::sync::Arc;

use chomp_engine::plain::Tally;
use chomp_engine::sieve::Found;
use chomp_lattice::{Bite, Shape};

/// What each bite of one position leaves, in the order of the bites.
#[derive(Clone)]
pub struct Options {
    shape: Shape,
}

/// What a bite leaves of any bar in a table: first every bar, and then every notched bar.
#[derive(Clone, Copy)]
pub struct Openings {
    rows: u64,
    cols: u64,
}

/// What a bite leaves of any of some positions, in lexicographic order and each once.
#[derive(Clone)]
pub struct Listed(Arc<[Shape]>);

/// A bar whose rows below the first `full` have only `short` squares.
#[derive(Clone, Copy)]
struct Notched {
    rows: u32,
    cols: u32,
    full: u32,
    short: u32,
}

/// A numbered set of positions, some of which are P-positions.
pub trait Candidates: Clone + Send + Sync + 'static {
    fn count(&self) -> u64;

    /// All of them, by index.
    fn list(&self) -> Vec<Shape>;

    /// Tallies the index of each that is among `found`.
    fn collect(&self, found: &Found<'_>, tally: &mut Tally);
}

impl Options {
    pub fn new(shape: Shape) -> Options {
        Options { shape }
    }

    /// The bite with this index.
    pub fn bite(&self, mut index: u64) -> Option<Bite> {
        (1..).zip(self.shape.rows()).find_map(|(row, &length)| {
            let bite = (index < length.into()).then(|| Bite { row, col: index as u32 + 1 });
            index = index.saturating_sub(length.into());
            bite
        })
    }

    /// The index of the bite that leaves these rows, if one does.
    fn index(&self, rows: &[u32]) -> Option<u64> {
        let bound = self.shape.rows();
        let row = |i: usize| rows.get(i).copied().unwrap_or(0);
        let bitten = (0..bound.len()).find(|&i| row(i) < bound[i])?;
        let kept = row(bitten);
        let above = bound[..bitten].iter().copied().map(u64::from);
        let leaves = (bitten..bound.len()).all(|i| row(i) == bound[i].min(kept));
        leaves.then(|| above.sum::<u64>() + u64::from(kept))
    }
}

impl Candidates for Options {
    fn count(&self) -> u64 {
        self.shape.area()
    }

    fn list(&self) -> Vec<Shape> {
        self.shape.bites().filter_map(|bite| self.shape.bite(bite)).collect()
    }

    fn collect(&self, found: &Found<'_>, tally: &mut Tally) {
        let [first, second] = found.top();
        if first == self.shape.width() || second == self.shape.row(1).min(first) {
            found.each(|rows| self.index(rows).into_iter().for_each(|index| tally.add(index, 1)));
        }
    }
}

impl Listed {
    pub fn new(positions: &[Shape]) -> Listed {
        let left = positions.iter().flat_map(|it| Options::new(it.clone()).list());
        let mut left: Vec<Shape> = left.collect();
        left.sort_unstable();
        left.dedup();
        Listed(left.into())
    }

    /// The bites of each position that leave a candidate with one of the `lost` indices.
    pub fn winning_bites(&self, positions: &[Shape], lost: &[u64]) -> Vec<Vec<Bite>> {
        let lost: HashSet<&Shape> = lost.iter().map(|&index| &self.0[index as usize]).collect();
        let winning = |position: &Shape| {
            let wins = |&bite: &Bite| position.bite(bite).is_some_and(|left| lost.contains(&left));
            position.bites().filter(wins).collect()
        };
        positions.iter().map(winning).collect()
    }
}

impl Candidates for Listed {
    fn count(&self) -> u64 {
        self.0.len() as u64
    }

    fn list(&self) -> Vec<Shape> {
        self.0.to_vec()
    }

    fn collect(&self, found: &Found<'_>, tally: &mut Tally) {
        let top = |shape: &Shape| [shape.row(0), shape.row(1)];
        let first = self.0.partition_point(|shape| top(shape) < found.top());
        let same_top = self.0[first..].iter().take_while(|shape| top(shape) == found.top());
        for (index, shape) in (first as u64..).zip(same_top) {
            tally.add(index, found.has(shape.rows().iter().skip(2).copied()).into());
        }
    }
}

/// The pairs 1 ≤ a < b ≤ n.
fn pairs(n: u64) -> u64 {
    n * n.saturating_sub(1) / 2
}

/// The index of a pair 1 ≤ a < b, by b and then a.
fn pair_index(a: u32, b: u32) -> u64 {
    pairs(u64::from(b) - 1) + u64::from(a) - 1
}

fn pair(index: u64) -> (u32, u32) {
    let before = (8 * index + 1).isqrt().div_ceil(2);
    ((index - pairs(before) + 1) as u32, before as u32 + 1)
}

impl Openings {
    pub fn new(bar: &Shape) -> Openings {
        Openings { rows: bar.height().into(), cols: bar.width().into() }
    }

    fn index(&self, Notched { rows, cols, full, short }: Notched) -> u64 {
        if full == rows {
            return u64::from(rows - 1) * self.cols + u64::from(cols - 1);
        }
        self.rows * self.cols + pair_index(full, rows) * pairs(self.cols) + pair_index(short, cols)
    }

    fn notched(&self, index: u64) -> Notched {
        let Some(index) = index.checked_sub(self.rows * self.cols) else {
            let (rows, cols) = ((index / self.cols) as u32 + 1, (index % self.cols) as u32 + 1);
            return Notched { rows, cols, full: rows, short: 0 };
        };
        let ((full, rows), (short, cols)) =
            (pair(index / pairs(self.cols)), pair(index % pairs(self.cols)));
        Notched { rows, cols, full, short }
    }

    /// The rows and columns of every bar that one bite turns into this candidate, with that bite.
    pub fn bites(&self, index: u64) -> Vec<(u32, u32, Bite)> {
        let Notched { rows, cols, full, short } = self.notched(index);
        if full < rows {
            return vec![(rows, cols, Bite { row: full + 1, col: short + 1 })];
        }
        let wider =
            (cols + 1..=self.cols as u32).map(|n| (rows, n, Bite { row: 1, col: cols + 1 }));
        let taller =
            (rows + 1..=self.rows as u32).map(|m| (m, cols, Bite { row: rows + 1, col: 1 }));
        wider.chain(taller).collect()
    }
}

impl Candidates for Openings {
    fn count(&self) -> u64 {
        self.rows * self.cols + pairs(self.rows) * pairs(self.cols)
    }

    fn list(&self) -> Vec<Shape> {
        let shape = |Notched { rows, cols, full, short }| {
            Shape::new((0..rows).map(|row| if row < full { cols } else { short }))
        };
        (0..self.count()).map(|index| shape(self.notched(index))).collect()
    }

    fn collect(&self, found: &Found<'_>, tally: &mut Tally) {
        let [cols, second] = found.top();
        if 0 < second && second < cols {
            for rows in 2..=self.rows as u32 {
                if found.has((2..rows).map(|_| second)) {
                    tally.add(self.index(Notched { rows, cols, full: 1, short: second }), 1);
                }
            }
            return;
        }
        found.each(|lengths| {
            let full = lengths.partition_point(|&length| length == cols);
            let short = lengths[lengths.len() - 1];
            if lengths.get(full).is_none_or(|&length| length == short) {
                let (rows, full) = (lengths.len() as u32, full as u32);
                tally.add(self.index(Notched { rows, cols, full, short }), 1);
            }
        });
    }
}
