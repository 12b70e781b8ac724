//! Which families a search follows, and how they are numbered.

use chomp_engine::plain::Numbering;

/// Which recurrence runs. Family (λ, h) has the index λ·`grundies` + h, after all that it reads.
pub(super) struct FamilyRules {
    /// The numbers of the diagrams λ.
    pub diagrams: Numbering,
    pub grundies: usize,
    pub second_row: bool,
}

impl FamilyRules {
    /// Without a second row, time 0 is the empty position.
    pub fn first_moment(&self) -> u32 {
        u32::from(!self.second_row)
    }

    pub fn is_chain(&self) -> bool {
        self.diagrams.bound().len() <= 1
    }

    /// Whether several moments can be computed at once.
    pub fn can_tile(&self) -> bool {
        self.is_chain() && self.grundies == 1
    }

    /// The least value at a moment.
    pub fn floor(&self, time: u32) -> u32 {
        if self.second_row { time } else { 0 }
    }

    /// Whether this value is the last of its family.
    pub fn ends(&self, value: u32, time: u32) -> bool {
        self.second_row && value == time
    }

    pub fn rows(&self, diagram: usize) -> Vec<u32> {
        let mut rows = vec![0; self.diagrams.bound().len()];
        self.diagrams.tail(0, diagram as u64, &mut rows);
        rows
    }

    /// The number of the fixed rows themselves.
    pub fn last_diagram(&self) -> usize {
        self.diagrams.total(0) as usize - 1
    }

    /// The diagram left by cutting every row to `length`.
    pub fn cut(&self, diagram: usize, length: u32) -> usize {
        let rows: Vec<u32> = self.rows(diagram).iter().map(|&own| own.min(length)).collect();
        self.diagrams.number(0, &rows) as usize
    }

    /// The diagram that each bite leaves.
    pub fn bites(&self, diagram: usize) -> Box<[u32]> {
        let rows = self.rows(diagram);
        // For each length, what cutting the rows so far to it leaves.
        let mut left = vec![diagram as u64; rows.first().map_or(0, |&width| width as usize)];
        let mut bites = Vec::with_capacity(rows.iter().sum::<u32>() as usize);
        for (row, &own) in rows.iter().enumerate().rev() {
            let whole = self.diagrams.shorter(row, own);
            for (length, left) in (0..own).zip(&mut left) {
                *left -= whole - self.diagrams.shorter(row, length);
                bites.push(*left as u32);
            }
        }
        bites.into()
    }
}
