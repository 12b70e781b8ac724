//! The winning bites of an infinite position.
//!
//! The only infinite P-positions are 2×ω, ω×2, and one infinite row with one infinite column. So a
//! bite wins by leaving one of those, or by leaving a finite P-position, which only a bite in the
//! first row can do, and only where no column is infinite.

use chomp_lattice::{Bite, LONGEST_SIDE, Shape};

use super::{Basis, Infinite, turned};
use crate::periods::infinite_rows::{InfiniteRows, RowsVerdict, Sought};
use crate::solve::Solve;
use crate::theorems::{self, Known, Theorem};
use crate::{Refusal, SweepQuestion, route};

/// The winning bites of an infinite position. Who wins is always settled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InfiniteBites {
    /// In lexicographic order. If they are not settled, one more may lie in the poison's infinite
    /// row or column.
    pub bites: Vec<Bite>,
    /// What they rest on.
    pub basis: Basis,
}

impl Infinite {
    pub fn winning_bites(&self) -> Result<Box<dyn SweepQuestion<InfiniteBites>>, Refusal> {
        let (position, transposed) = turned(&self.position);
        let ((rows, cols), rest) = (position.lines().unwrap_or((3, 3)), position.rest().clone());
        let beyond_two_rows = rows > 2 || (rows == 2 && (cols > 0 || !rest.is_empty()));
        let beyond_the_hook = cols > 0 && (rows > 1 || !rest.is_empty());
        let leaving_infinite = [(cols > 1, 1, 3), (beyond_the_hook, 2, 2), (beyond_two_rows, 3, 1)];
        // The answer, given the column of the winning bite in the first row, if there is one.
        let answer = move |first_row: Option<u32>, basis| {
            let others =
                leaving_infinite.iter().filter(|bite| bite.0).map(|&(_, row, col)| (row, col));
            let bites = first_row.map(|col| (1, col)).into_iter().chain(others);
            let bites = bites.map(|(row, col)| Bite { row, col });
            let mut bites: Vec<Bite> =
                bites.map(|bite| if transposed { bite.transposed() } else { bite }).collect();
            bites.sort_unstable();
            InfiniteBites { bites, basis }
        };
        if cols > 0 || (rows > 1 && rest.is_empty()) {
            return Ok(Box::new(Known(answer(None, Basis::Theorem(Theorem::InfiniteLosers)))));
        }
        if rows == 2 {
            let search =
                InfiniteRows { below: rest, sought: Sought::LostPosition, up_to: self.up_to };
            let read = move |RowsVerdict { length, found, settled, .. }| match settled {
                true => answer(found.map(|a| a + 1), Basis::Period(length)),
                false => answer(None, Basis::NotSettled(Some(length))),
            };
            return Ok(search.map(move |verdicts| read(verdicts[0].1)));
        }
        route::refuse_if_hopeless(&rest)?;
        // With one infinite row, each bite in the rest wins for at most one length of that row. So
        // a losing length is no greater than this.
        let enough = (rows == 1).then(|| (rest.width() + rest.area() as u32).max(1));
        let Some(length) = enough.or(self.up_to.map(|length| length.min(LONGEST_SIDE))) else {
            return Ok(Box::new(Known(answer(None, Basis::NotSettled(None)))));
        };
        let cut = rest.rows().iter().map(|&own| own.min(length + 1));
        let finite = Shape::new(std::iter::repeat_n(length + 1, rows as usize).chain(cut));
        let in_first_row = |bites: Vec<Bite>| Some(bites.first().filter(|bite| bite.row == 1)?.col);
        if let (1, Some((bites, _))) = (rows, theorems::winning_bites(&finite)) {
            let basis = Basis::Theorem(Theorem::InfiniteRow);
            return Ok(Box::new(Known(answer(in_first_row(bites), basis))));
        }
        let theorem = if rows == 1 { Theorem::InfiniteRow } else { Theorem::InfiniteLosers };
        Ok(Solve::of(finite).map(move |bites| {
            let col = in_first_row(bites);
            answer(col, col.map_or(Basis::NotSettled(Some(length)), |_| Basis::Sweep(theorem)))
        }))
    }
}
