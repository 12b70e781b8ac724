//! Every diagram of at most N squares in lexicographic order, and where its running sums lie.
//!
//! As in the plain sweep, the bites of row i outside the first column add up to Gᵢ(s) = Hᵢ(s⁻ⁱ),
//! where Hᵢ(s) = X(s) ⊕ Gᵢ(s), and those in the first column form a stack. Hᵢ has a cell for each
//! **tail** that fits below row i. When the row grows it leaves the tails less room, so Hᵢ is copied
//! to its new numbering. A diagram costs one copy and two additions for each row longer than 1.
//!
//! Diagrams that differ only in their rows of 1 are a **run**. Between steps a row has just grown,
//! and the copy of its Hᵢ may be under way. A save holds the source of that copy.

use std::iter::once;
use std::ops::Range;

use chomp_engine::BadSave;

use super::counts::{DiagramCounts, Tails};

/// What the cells hold. Mark the methods `#[inline(always)]`.
pub(super) trait Cells {
    fn copy(&mut self, from: u64, to: u64, count: usize);

    /// Computes the run where the walk stands.
    fn run(&mut self, walk: &Walk<'_>);
}

/// A row of the diagram where the walk stands.
#[derive(Clone, Copy)]
pub(super) struct LongRow {
    length: usize,
    /// The cell where Hᵢ starts, and where its next copy will.
    pub start: u64,
    pub spare: u64,
    /// The number of the first diagram with this row and those above, and how many have them.
    pub first: u64,
    pub tails: u64,
}

pub(super) struct Walk<'a> {
    counts: &'a DiagramCounts,
    rows: Vec<LongRow>,
    /// The rows longer than 1, and their area.
    pub long: usize,
    pub area: usize,
    /// The number of the run's first diagram.
    pub number: u64,
    /// What is left of the copy: the sets of tails that it is from and to.
    pending: Vec<(Tails, Tails)>,
    /// All the cells: the stack of the first column, then two places for each Hᵢ.
    pub cells: u64,
}

impl<'a> Walk<'a> {
    /// A walk at the start. `place` says how many cells to allocate for an array of a given length.
    pub fn new(counts: &'a DiagramCounts, place: impl Fn(u64) -> u64) -> Walk<'a> {
        let mut cells = place(counts.squares() as u64 + 2);
        let row = |tails: u64| {
            let start = cells;
            cells += 2 * place(tails);
            LongRow { length: 0, start, spare: start + place(tails), first: 0, tails: 0 }
        };
        let rows = counts.most_tails().map(row).collect();
        Walk { counts, rows, long: 0, area: 0, number: 0, pending: Vec::new(), cells }
    }

    /// The rows longer than 1, and the next.
    #[inline(always)]
    pub fn rows(&self) -> (&[LongRow], &LongRow) {
        (&self.rows[..self.long], &self.rows[self.long])
    }

    /// The diagrams of the run.
    #[inline(always)]
    pub fn run_length(&self) -> usize {
        self.counts.squares() - self.area + 1
    }

    pub fn done(&self) -> f64 {
        self.number as f64 / self.counts.all() as f64
    }

    /// Copies and computes about `budget` cells, and returns whether all diagrams are done. With
    /// `must_advance` it computes at least one run, however long the copy before it takes, so that
    /// a resumed pass always makes progress.
    #[inline(always)]
    pub fn advance(&mut self, cells: &mut impl Cells, budget: u64, must_advance: bool) -> bool {
        let (mut work, mut most) = (0, if must_advance { u64::MAX } else { budget });
        loop {
            // Each tail starts from the sum of the tail that is left when it is cut to the row's
            // old length.
            while let Some((mut from, mut to)) = self.pending.pop_if(|_| work < most) {
                for length in (3..to.width.min(to.room) + 1).rev() {
                    let from = from.under(self.counts, length.min(from.width));
                    self.pending.push((from, to.under(self.counts, length)));
                }
                // Most runs differ only in their rows of 2, and these need no stack.
                loop {
                    cells.copy(from.first, to.first, to.room + 1);
                    work += to.room as u64 + 4;
                    if to.room < 2 {
                        break;
                    }
                    (from, to) = (from.under_at_most_2(), to.under_at_most_2());
                }
            }
            if !self.pending.is_empty() {
                return false;
            }
            cells.run(self);
            self.number += self.run_length() as u64;
            (work, most) = (work + (self.run_length() * self.long) as u64, budget);
            if !self.grow() {
                return true;
            }
        }
    }

    /// Grows the lowest row that has room, which may be the first row of 1. Returns false if none
    /// has.
    #[inline(always)]
    fn grow(&mut self) -> bool {
        let Walk { counts, rows, long, area, .. } = self;
        rows[*long].length = 1;
        *area += 1;
        while *area >= counts.squares()
            || (*long > 0 && rows[*long].length == rows[*long - 1].length)
        {
            if *long == 0 {
                return false;
            }
            *area -= rows[*long].length;
            *long -= 1;
        }
        let length = rows[*long].length;
        *area -= length;
        self.add_row(length + 1);
        true
    }

    /// Puts a row below the long ones, and queues the copy of the Hᵢ that it had when it was one
    /// square shorter.
    #[inline(always)]
    fn add_row(&mut self, length: usize) {
        let (row, room) = (&mut self.rows[self.long], self.counts.squares() - self.area - length);
        let from = Tails { first: row.start, room: room + 1, width: length - 1 };
        let to = Tails { first: row.spare, room, width: length };
        let (first, tails) = (self.number, to.len(self.counts));
        *row = LongRow { length, start: to.first, spare: from.first, first, tails };
        (self.long, self.area) = (self.long + 1, self.area + length);
        self.pending.push((from, to));
    }

    /// The lengths of the long rows.
    pub fn cursor(&self) -> Vec<u64> {
        self.rows().0.iter().map(|row| row.length as u64).collect()
    }

    /// Moves to a cursor; an empty one is the start. The caller must then load the cells that are
    /// [`Walk::in_use`].
    pub fn seek(&mut self, cursor: &[u64]) -> Result<(), BadSave> {
        (self.long, self.area, self.number) = (0, 0, 0);
        self.pending.clear();
        let mut widest = self.counts.squares();
        for &length in cursor {
            let room = self.counts.squares() - self.area;
            if !(2..=widest.min(room) as u64).contains(&length) {
                return Err(BadSave("the cursor names no diagram"));
            }
            widest = length as usize;
            self.number += self.counts.within(room, widest - 1);
            self.pending.clear();
            self.add_row(widest);
        }
        Ok(())
    }

    /// The cells that the rest of the walk reads: the stack, and one range for each long row.
    pub fn in_use(&self) -> Vec<Range<u64>> {
        let stack = 0..self.long as u64 + 1;
        let Some((last, above)) = self.rows().0.split_last() else { return Vec::new() };
        let source = self.counts.within(self.run_length(), last.length - 1);
        let above = above.iter().map(|row| row.start..row.start + row.tails);
        once(stack).chain(above).chain(once(last.spare..last.spare + source)).collect()
    }
}
