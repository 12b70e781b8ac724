//! Boxes of any dimension, and the divisor game.

mod allocation;
mod board;
mod job;
mod needs;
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
    /// The cells, as typed, that have been bitten.
    bitten: Vec<Vec<u32>>,
    wanted: Quantity,
    /// The same question about a bar, whose rows and columns lie along these axes.
    on_bar: Box<OnBar<A>>,
    read: fn(&BoxJob, &Finished) -> Result<A, String>,
}

type OnBar<A> = dyn Fn(Shape, Axes) -> Box<dyn SweepQuestion<A>> + Send + Sync;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quantity {
    Games { modulus: Option<u64>, every_bite: bool },
    WinningBites,
    Grundy { every_bite: bool },
}

impl BoxQuestion<BigUint> {
    pub fn games(board: Board, modulus: Option<u64>) -> Self {
        let on_bar: Box<OnBar<_>> = Box::new(move |bar, _| Box::new(Count::of(bar, modulus)));
        let wanted = Quantity::Games { modulus, every_bite: false };
        let read = |job: &BoxJob, finished: &Finished| Ok(job.games(finished)?.swap_remove(0));
        BoxQuestion { board, bitten: Vec::new(), wanted, on_bar, read }
    }
}

impl BoxQuestion<Vec<(Element, BigUint)>> {
    /// The games that each bite leaves, in the order of the elements.
    pub fn games_of_every_bite(board: Board, modulus: Option<u64>) -> Self {
        let on_bar = named_on_bar(&board, 0, move |bar| Count::of_every_bite(bar, modulus));
        let wanted = Quantity::Games { modulus, every_bite: true };
        BoxQuestion { board, bitten: Vec::new(), wanted, on_bar, read: BoxJob::games_of_every_bite }
    }
}

impl BoxQuestion<Vec<(Element, u32)>> {
    /// The value that each bite but the poison's leaves, in the order of the elements.
    pub fn grundy_of_every_bite(board: Board) -> Self {
        let on_bar = named_on_bar(&board, 1, Grundy::of_every_bite);
        let wanted = Quantity::Grundy { every_bite: true };
        BoxQuestion {
            board,
            bitten: Vec::new(),
            wanted,
            on_bar,
            read: BoxJob::grundy_of_every_bite,
        }
    }
}

/// The cell of a box, as typed, that is this square of the bar along `axes`.
fn cell_of(square: Bite, axes: &Axes) -> Vec<u32> {
    axes.to_typed(&[square.row - 1, square.col - 1][2 - axes.sides.len()..])
}

/// A question with a value for each square of a bar but the first `skipped`, in a box's names.
fn named_on_bar<T: 'static, Q: SweepQuestion<Vec<T>> + 'static>(
    board: &Board,
    skipped: usize,
    ask: impl Fn(Shape) -> Q + Send + Sync + 'static,
) -> Box<OnBar<Vec<(Element, T)>>> {
    let board = board.clone();
    Box::new(move |bar, axes| {
        let board = board.clone();
        ask(bar.clone()).map(move |values| {
            board.with_names(bar.bites().skip(skipped).map(|at| cell_of(at, &axes)).zip(values))
        })
    })
}

impl BoxQuestion<u32> {
    pub fn grundy(board: Board) -> Self {
        let on_bar: Box<OnBar<_>> = Box::new(|bar, _| Box::new(Grundy::of(bar)));
        let read = |job: &BoxJob, finished: &Finished| Ok(job.grundy(finished)?.0);
        BoxQuestion {
            board,
            bitten: Vec::new(),
            wanted: Quantity::Grundy { every_bite: false },
            on_bar,
            read,
        }
    }
}

impl BoxQuestion<Vec<Element>> {
    /// Cells in lexicographic order, or rising divisors.
    pub fn winning_bites(board: Board) -> Self {
        let whole = board.clone();
        let on_bar = Box::new(move |bar, axes: Axes| {
            let whole = whole.clone();
            Solve::of(bar).map(move |bites| {
                whole.elements(bites.iter().map(|&at| cell_of(at, &axes)).collect())
            })
        });
        BoxQuestion {
            board,
            bitten: Vec::new(),
            wanted: Quantity::WinningBites,
            on_bar,
            read: BoxJob::winning_bites,
        }
    }
}

impl<A> BoxQuestion<A> {
    /// The same about what is left when these cells, as typed, are bitten. It sweeps only the
    /// positions inside that. Games are counted only on a whole box, whose bounds are known.
    pub fn after(self, bitten: Vec<Vec<u32>>) -> Self {
        BoxQuestion { bitten, ..self }
    }

    /// The same question about a bar, if a box of these sides is one.
    fn as_bar(&self, sides: &[u32]) -> Result<Option<Box<dyn SweepQuestion<A>>>, Refusal> {
        let is_inside =
            |cell: &[u32]| cell.iter().zip(sides).all(|(x, &side)| (1..=side).contains(x));
        let can_be_bitten = |cell: &Vec<u32>| {
            cell.len() == sides.len() && is_inside(cell) && cell.iter().any(|&x| x > 1)
        };
        if !self.bitten.iter().all(can_be_bitten) {
            return Err(Refusal::Invalid("a bite is outside the box, or ends the game".into()));
        }
        if matches!(self.wanted, Quantity::Games { .. }) && !self.bitten.is_empty() {
            return Err(Refusal::Invalid("this sweep counts the games on whole boxes".into()));
        }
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
        let left = self.bitten.iter().fold(bar, |left, cell| {
            let mut places = axes.to_swept(cell).into_iter().rev().map(|place| place + 1);
            let (col, row) = (places.next().unwrap_or(1), places.next().unwrap_or(1));
            left.bite(Bite { row, col }).unwrap_or(left)
        });
        Ok(Some((self.on_bar)(left, axes)))
    }
}

impl<A: 'static> SweepQuestion<A> for BoxQuestion<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let sides = self.board.sides()?;
        match self.as_bar(&sides)? {
            Some(question) => question.choose(tuning),
            None => BoxJob::choose(&sides, &self.bitten, self.wanted, tuning),
        }
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        let sides = self.board.sides()?;
        match self.as_bar(&sides)? {
            Some(question) => question.solver(recipe, kernel),
            None => {
                let job =
                    BoxJob::new(&self.board, &self.bitten, self.wanted, &sides, recipe, kernel)?;
                Ok(Solver::new(job, self.read))
            }
        }
    }
}
