//! Boxes of any dimension, and the divisor game.

mod allocation;
mod board;
mod job;
mod needs;
mod oracle;
mod ranking;
mod reader;
mod row;
mod size;
mod sums;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;
mod values;

use chomp_engine::{Finished, Kernel};
use chomp_lattice::{Bite, Shape};
use num_bigint::BigUint;

use self::board::Axes;
pub use self::board::{Board, divisor, factor};
use self::job::BoxJob;
pub use self::oracle::Oracle;
pub(crate) use self::values::Residue;
use crate::count::Count;
use crate::grundy::Grundy;
use crate::solve::Solve;
use crate::{Element, Recipe, Refusal, Solver, SweepQuestion, Tuning};

/// A bar of more rows than this is refused before they are listed.
const MOST_ROWS: u32 = 1 << 24;

/// A question about a box. One with at most two sides above 1 is asked as a bar.
pub struct BoxQuestion<A> {
    board: Board,
    wanted: Quantity,
    /// The same question about a bar, whose rows and columns lie along these axes.
    on_bar: Box<OnBar<A>>,
    read: fn(&BoxJob, &Finished) -> Result<A, String>,
}

type OnBar<A> = dyn Fn(Shape, Axes) -> Box<dyn SweepQuestion<A>> + Send + Sync;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quantity {
    Games { modulus: Option<u64> },
    WinningBites,
    Grundy,
}

impl BoxQuestion<BigUint> {
    pub fn games(board: Board, modulus: Option<u64>) -> Self {
        let on_bar: Box<OnBar<_>> = Box::new(move |bar, _| Box::new(Count::of(bar, modulus)));
        BoxQuestion { board, wanted: Quantity::Games { modulus }, on_bar, read: BoxJob::games }
    }
}

impl BoxQuestion<u32> {
    pub fn grundy(board: Board) -> Self {
        let on_bar: Box<OnBar<_>> = Box::new(|bar, _| Box::new(Grundy::of(bar)));
        BoxQuestion { board, wanted: Quantity::Grundy, on_bar, read: BoxJob::grundy }
    }
}

impl BoxQuestion<Vec<Element>> {
    /// Cells in lexicographic order, or rising divisors.
    pub fn winning_bites(board: Board) -> Self {
        let whole = board.clone();
        let on_bar = Box::new(move |bar, axes: Axes| {
            let whole = whole.clone();
            Solve::of(bar).map(move |bites| {
                let unused = 2 - axes.sides.len();
                let cell = |at: &Bite| axes.to_typed(&[at.row - 1, at.col - 1][unused..]);
                whole.elements(bites.iter().map(cell).collect())
            })
        });
        BoxQuestion { board, wanted: Quantity::WinningBites, on_bar, read: BoxJob::winning_bites }
    }
}

impl<A> BoxQuestion<A> {
    /// The same question about a bar, if a box of these sides is one.
    fn as_bar(&self, sides: &[u32]) -> Result<Option<Box<dyn SweepQuestion<A>>>, Refusal> {
        let axes = Axes::in_order(sides);
        let bar = match axes.sides[..] {
            _ if sides.contains(&0) => Shape::default(),
            [] => Shape::bar(1, 1),
            [cols] => Shape::bar(1, cols),
            [rows @ ..=MOST_ROWS, cols] => Shape::bar(rows, cols),
            [_, _] => {
                let sides = Axes::longest_first(sides).sides;
                return Err(size::too_large(size::log2_positions_at_least(&sides)));
            }
            _ => return Ok(None),
        };
        Ok(Some((self.on_bar)(bar, axes)))
    }
}

impl<A: 'static> SweepQuestion<A> for BoxQuestion<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let sides = self.board.sides()?;
        match self.as_bar(&sides)? {
            Some(question) => question.choose(tuning),
            None => BoxJob::choose(&sides, self.wanted, tuning),
        }
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        let sides = self.board.sides()?;
        match self.as_bar(&sides)? {
            Some(question) => question.solver(recipe, kernel),
            None => {
                let job = BoxJob::new(&self.board, self.wanted, &sides, recipe, kernel)?;
                Ok(Solver::new(job, self.read))
            }
        }
    }
}
