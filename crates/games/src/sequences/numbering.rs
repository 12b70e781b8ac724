//! The positions inside a shape, numbered from 0 in lexicographic order.

use chomp_lattice::Shape;

/// A position's number is a sum of one term a row. Positions are padded with empty rows here.
pub(super) struct Numbering {
    bound: Vec<u32>,
    /// `terms[i][length]`: the choices of rows i, i + 1, … in which row i is shorter than that.
    terms: Vec<Vec<usize>>,
}

impl Numbering {
    /// The caller has checked that the positions are few enough to visit.
    pub fn new(shape: &Shape) -> Numbering {
        let mut terms = vec![vec![0, 1]];
        for &bound in shape.rows().iter().rev() {
            let below = &terms[terms.len() - 1];
            let mut row = vec![0];
            for length in 0..=bound as usize {
                row.push(row[length] + below[(length + 1).min(below.len() - 1)]);
            }
            terms.push(row);
        }
        terms.reverse();
        Numbering { bound: shape.rows().to_vec(), terms }
    }

    /// The rows of the largest position.
    pub fn bound(&self) -> &[u32] {
        &self.bound
    }

    /// The choices of all rows from `row` down; from row 0, that is every position.
    pub fn choices(&self, row: usize) -> usize {
        self.terms[row][self.terms[row].len() - 1]
    }

    /// What a row of this length adds to a position's number.
    pub fn term(&self, row: usize, length: u32) -> usize {
        self.terms[row][length as usize]
    }

    /// Whether one more square in `row` makes another position.
    pub fn can_grow(&self, rows: &[u32], row: usize) -> bool {
        rows[row] < self.bound[row] && (row == 0 || rows[row] < rows[row - 1])
    }

    /// Steps to the next position, if there is one.
    pub fn advance(&self, rows: &mut [u32]) -> bool {
        let Some(row) = (0..rows.len()).rfind(|&row| self.can_grow(rows, row)) else {
            return false;
        };
        rows[row] += 1;
        rows[row + 1..].fill(0);
        true
    }
}
