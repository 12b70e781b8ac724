//! Every diagram of at most N squares in lexicographic order, with running sums.
//!
//! As in the plain sweep, the bites of row i outside the first column add up to Gᵢ(s) = Hᵢ(s⁻ⁱ),
//! where Hᵢ(s) = X(s) ⊕ Gᵢ(s), and those in the first column form a stack. Hᵢ has a cell for each
//! **tail** that fits below row i. When the row grows it leaves the tails less room, so Hᵢ is copied
//! to its new numbering. A diagram costs one copy and two additions for each row longer than 1.

use chomp_engine::plain::Recurrence;
use chomp_engine::{Kernel, Vectorised};
use fearless_simd::Simd;

/// How many diagrams there are of at most so many squares and at most so wide.
pub(super) struct Counts(Vec<Vec<u64>>);

impl Counts {
    pub fn new(squares: usize) -> Counts {
        let mut counts = vec![vec![1; squares + 1]; squares + 1];
        for area in 0..=squares {
            for width in 1..=squares {
                let starting_so = area.checked_sub(width).map_or(0, |left| counts[left][width]);
                counts[area][width] = counts[area][width - 1] + starting_so;
            }
        }
        Counts(counts)
    }

    #[inline(always)]
    pub fn within(&self, area: usize, width: usize) -> usize {
        self.0[area][width] as usize
    }

    pub fn squares(&self) -> usize {
        self.0.len() - 1
    }

    /// For each row that can be longer than 1, and the next, the most tails below it.
    fn most_tails(&self) -> impl Iterator<Item = usize> {
        let squares = self.squares();
        (1..=squares / 2 + 1).map(move |rows| {
            let tails = |length| self.within(squares - rows * length, length);
            (1..=squares / rows).map(tails).max().unwrap_or(0)
        })
    }

    /// The values that a walk keeps.
    pub fn cells(&self) -> usize {
        2 * self.most_tails().sum::<usize>()
    }
}

/// A row of the diagram where the walk stands.
#[derive(Clone, Copy)]
struct Row {
    length: usize,
    /// Where Hᵢ starts, and where its next copy will.
    start: usize,
    spare: usize,
    /// The cell of the present tail.
    cell: usize,
}

/// A walk whose values are single blocks.
pub(super) struct Walk<'a> {
    counts: &'a Counts,
    kernel: Kernel,
    /// The stack of the first column, then two places for each Hᵢ.
    words: Vec<u64>,
    rows: Vec<Row>,
    /// The rows longer than 1, and their area. The diagrams that add only rows of 1 come next.
    long: usize,
    area: usize,
    pub visited: usize,
}

impl<'a> Walk<'a> {
    /// A walk for blocks of up to this many words.
    pub fn new(counts: &'a Counts, block_words: usize, kernel: Kernel) -> Walk<'a> {
        let mut cells = counts.squares() + 2;
        let place = |tails: usize| {
            cells += 2 * tails;
            Row { length: 0, start: cells - 2 * tails, spare: cells - tails, cell: 0 }
        };
        let rows = counts.most_tails().map(place).collect();
        let words = vec![0; (cells + 8) * block_words];
        Walk { counts, kernel, words, rows, long: 0, area: 0, visited: 0 }
    }

    pub fn restart(&mut self) {
        (self.long, self.area, self.visited) = (0, 0, 0);
    }

    /// Shows `visit` the area and value of about `count` more non-empty diagrams. Returns whether
    /// they were the last.
    pub fn advance<R: Recurrence>(
        &mut self,
        recurrence: &R,
        count: usize,
        visit: impl FnMut(usize, R::Block),
    ) -> bool {
        let until = self.visited + count;
        self.kernel.run(Advance { walk: self, recurrence, until, visit })
    }
}

struct Advance<'a, 'b, R, V> {
    walk: &'a mut Walk<'b>,
    recurrence: &'a R,
    until: usize,
    visit: V,
}

impl<R: Recurrence, V: FnMut(usize, R::Block)> Vectorised for Advance<'_, '_, R, V> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> bool {
        let Walk { counts, words, rows, long, area, visited, .. } = self.walk;
        let (recurrence, squares) = (self.recurrence, counts.squares());
        // Blocks that straddle cache lines would be fetched twice.
        let (skip, block_words) =
            (words.as_ptr().align_offset(64).min(7), size_of::<R::Block>() / 8);
        let usable = (words.len() - 7) / block_words * block_words;
        let sums: &mut [R::Block] = bytemuck::cast_slice_mut(&mut words[skip..][..usable]);
        let mut pending = Vec::new();
        while *visited < self.until {
            let (above, below) = rows.split_at_mut(*long);
            let mut first_column =
                if *long == 0 { bytemuck::Zeroable::zeroed() } else { sums[*long] };
            for ones in 0..=squares - *area {
                let mut value = [first_column];
                for row in above.iter() {
                    value[0] = recurrence.add(simd, value[0], sums[row.cell + ones]);
                }
                if *area + ones == 0 {
                    recurrence.empty(&mut value);
                } else {
                    recurrence.finish(&mut value);
                    (self.visit)(*area + ones, value[0]);
                }
                for row in above.iter() {
                    sums[row.cell + ones] = recurrence.add(simd, sums[row.cell + ones], value[0]);
                }
                first_column = recurrence.add(simd, first_column, value[0]);
                match ones {
                    0 => sums[*long + 1] = first_column,
                    _ => sums[below[0].start + ones - 1] = value[0],
                }
            }
            let run = squares - *area + 1;
            above.iter_mut().for_each(|row| row.cell += run);
            *visited += run;

            // Grow the last row that can, taking the first row of 1 as such a row.
            rows[*long].length = 1;
            *area += 1;
            while *area >= squares || (*long > 0 && rows[*long].length == rows[*long - 1].length) {
                if *long == 0 {
                    return true;
                }
                *area -= rows[*long].length;
                *long -= 1;
            }
            let row = &mut rows[*long];
            (row.length, *area, *long) = (row.length + 1, *area + 1, *long + 1);
            let room = squares - *area;
            let to = Tails { first: row.spare, room, width: row.length };
            let from = Tails { first: row.start, room: room + 1, width: row.length - 1 };
            copy_cut(counts, sums, (from, to), &mut pending);
            (row.start, row.spare, row.cell) = (to.first, from.first, to.first);
        }
        false
    }
}

/// The cells of all the tails within an area and a width.
#[derive(Clone, Copy)]
struct Tails {
    first: usize,
    room: usize,
    width: usize,
}

impl Tails {
    /// Those that start with a row of this length, without that row.
    #[inline(always)]
    fn under(self, counts: &Counts, length: usize) -> Tails {
        let first = self.first + counts.within(self.room, length - 1);
        Tails { first, room: self.room - length, width: length }
    }
}

/// Gives each tail of the second set the value that it has, cut to their width, in the first.
#[inline(always)]
fn copy_cut<B: Copy>(
    counts: &Counts,
    sums: &mut [B],
    sets: (Tails, Tails),
    pending: &mut Vec<(Tails, Tails)>,
) {
    pending.push(sets);
    while let Some((from, to)) = pending.pop() {
        for ones in 0..=to.room {
            sums[to.first + ones] = sums[from.first + ones];
        }
        for length in (2..=to.width.min(to.room)).rev() {
            pending.push((from.under(counts, length.min(from.width)), to.under(counts, length)));
        }
    }
}
