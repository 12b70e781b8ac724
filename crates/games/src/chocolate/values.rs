//! The Grundy values of all positions of a bar, from the moves.
//!
//! Let Ĝ(x, y, z) = G(x, min(y, F(x, z)), z), which fills the whole box. For y ≤ F(x, z),
//!
//! ```text
//! G(x, y, z) = mex { Ĝ(u, y, z), Ĝ(x, v, z), Ĝ(x, y, w) : u < x, v < y, w < z }
//! ```
//!
//! So the options of a position are the earlier cells of its three lines. Each line keeps its
//! values as a bitset, and a position costs one search for a zero in the union of three of them:
//! at most (x + y + z)/64 words. The longest side runs slowest, so the fewest lines are open.

use std::cmp::Reverse;
use std::ops::Range;

use chomp_engine::Needs;

use super::{Bar, BarError, Point};

/// The most cells in the box around a bar: 512 a side in three dimensions.
const MAX_CELLS: f64 = (1u64 << 27) as f64;

/// The value Ĝ of each cell of the box around a bar.
pub struct Values {
    /// The distance between neighbouring cells along x, y and z.
    strides: [usize; 3],
    cells: Vec<u32>,
}

impl Values {
    /// What the values of a bar take, unless it is past the limit.
    pub fn needs(bar: &Bar) -> Result<Needs, BarError> {
        let Point { x, y, z } = bar.corner();
        let sides = [x, y, z].map(|last| f64::from(last) + 1.0);
        let size = sides.iter().product();
        if size > MAX_CELLS {
            let product = "the volume of the box around it";
            return Err(BarError::TooLarge { product, size, limit: MAX_CELLS });
        }
        let open_lines = 2.0 * size / sides.into_iter().fold(1.0, f64::max);
        let line = 64.0 + sides.iter().sum::<f64>() / 8.0;
        let memory = 4.0 * size + open_lines * line + 8.0 * sides[0] * sides[2];
        Ok(Needs { positions: size, memory, seconds: 15e-9 * size, ..Needs::default() })
    }

    pub fn of(bar: &Bar) -> Result<Values, BarError> {
        Values::watched(bar, &|_| true).map(|values| values.expect("nothing stops it"))
    }

    /// `go_on` is shown the share done. If it says no, there are no values.
    pub fn watched(bar: &Bar, go_on: &dyn Fn(f64) -> bool) -> Result<Option<Values>, BarError> {
        let size = Values::needs(bar)?.positions;
        let Point { x, y, z } = bar.corner();
        let sides = [x, y, z].map(|last| last as usize + 1);
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| Reverse(sides[axis]));
        let [slow, middle, fast] = axes;
        let mut strides = [1; 3];
        strides[middle] = sides[fast];
        strides[slow] = sides[middle] * sides[fast];

        // A value is at most the number of moves, x + y + z.
        let empty = Seen::below(sides.iter().sum());
        let mut slow_lines = vec![empty.clone(); strides[slow]];
        let mut middle_lines = vec![empty.clone(); sides[fast]];
        let mut fast_line = empty;
        let mut cells = Vec::with_capacity(size as usize);
        let mut at = [0; 3];
        for i in 0..sides[slow] {
            middle_lines.iter_mut().for_each(Seen::clear);
            for (j, slow_lines) in slow_lines.chunks_mut(sides[fast]).enumerate() {
                fast_line.clear();
                for (k, lines) in slow_lines.iter_mut().zip(&mut middle_lines).enumerate() {
                    (at[slow], at[middle], at[fast]) = (i, j, k);
                    let value = if at[1] as u64 <= bar.height(at[0] as u32, at[2] as u32) {
                        mex(lines.0, lines.1, &fast_line)
                    } else {
                        cells[cells.len() - strides[1]]
                    };
                    lines.0.insert(value);
                    lines.1.insert(value);
                    fast_line.insert(value);
                    cells.push(value);
                    if cells.len() % (1 << 18) == 0 && !go_on(cells.len() as f64 / size) {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(Some(Values { strides, cells }))
    }

    /// The Grundy value of one of the bar's positions.
    pub fn at(&self, Point { x, y, z }: Point) -> u32 {
        let [along_x, along_y, along_z] = self.strides;
        self.cells[x as usize * along_x + y as usize * along_y + z as usize * along_z]
    }

    /// The P-positions that one move from `from` leaves, in lexicographic order.
    pub fn winning_moves(&self, bar: &Bar, from: Point) -> Vec<Point> {
        let mut winning: Vec<Point> = bar.moves(from).filter(|&to| self.at(to) == 0).collect();
        winning.sort_unstable();
        winning
    }
}

/// The values met so far on one line. It tracks which words are full and which are empty, so that
/// the time for a long thin bar is linear in its length.
#[derive(Clone)]
struct Seen {
    words: Vec<u64>,
    /// How many words at the start are full.
    full: usize,
    /// The words outside this range are empty.
    used: Range<usize>,
}

impl Seen {
    fn below(bound: usize) -> Seen {
        Seen { words: vec![0; bound / 64 + 1], full: 0, used: 0..0 }
    }

    fn insert(&mut self, value: u32) {
        let word = value as usize / 64;
        self.words[word] |= 1 << (value % 64);
        let start = if self.used.is_empty() { word } else { self.used.start.min(word) };
        self.used = start..self.used.end.max(word + 1);
        while self.words[self.full] == u64::MAX {
            self.full += 1;
        }
    }

    fn clear(&mut self) {
        self.words[std::mem::take(&mut self.used)].fill(0);
        self.full = 0;
    }
}

/// The least value in none of the sets.
fn mex(a: &Seen, b: &Seen, c: &Seen) -> u32 {
    let mut word = a.full.max(b.full).max(c.full);
    loop {
        let union = a.words[word] | b.words[word] | c.words[word];
        if union != u64::MAX {
            return word as u32 * 64 + union.trailing_ones();
        }
        word += 1;
    }
}
