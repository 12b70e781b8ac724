//! The games on small positions, where a sample stops guessing.

use std::collections::HashMap;

use chomp_lattice::Shape;

/// A position of this many squares or fewer is counted. Its games are below 2^53, so exact as a float.
pub(super) const COUNTED_SQUARES: u32 = 24;

/// The games on every position of up to [`COUNTED_SQUARES`] squares inside a diagram.
pub(super) struct SmallCounts(HashMap<u32, f64>);

/// A small position as bits: one for each row, at its hook length in the first column.
fn key(rows: impl Iterator<Item = u32>) -> u32 {
    let rows = rows.take_while(|&length| length > 0);
    rows.fold(0, |key, length| key << 1 | 1 << length)
}

impl SmallCounts {
    pub fn new(shape: &Shape) -> SmallCounts {
        let mut small_counts = SmallCounts(HashMap::from([(0, 1.0)]));
        small_counts.count_above(shape, &mut Vec::new(), COUNTED_SQUARES);
        small_counts
    }

    /// Counts the positions that add rows to `rows`, in lexicographic order, so after their options.
    fn count_above(&mut self, shape: &Shape, rows: &mut Vec<u32>, squares: u32) {
        let longest = shape.row(rows.len()).min(squares).min(*rows.last().unwrap_or(&squares));
        for length in 1..=longest {
            rows.push(length);
            let bites = (0..rows.len()).flat_map(|row| (0..rows[row]).map(move |kept| (row, kept)));
            let games_after = |(row, kept): (usize, u32)| {
                let cut = rows[row..].iter().map(|&length| length.min(kept));
                self.games(rows[..row].iter().copied().chain(cut))
            };
            let games = bites.map(games_after).sum();
            self.0.insert(key(rows.iter().copied()), games);
            self.count_above(shape, rows, squares - length);
            rows.pop();
        }
    }

    pub fn games(&self, rows: impl Iterator<Item = u32>) -> f64 {
        self.0[&key(rows)]
    }
}
