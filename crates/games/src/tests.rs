//! What holds for every kind of job.

pub mod saves;

use chomp_engine::Kernel;

use crate::boxes::{Board, BoxQuestion};
use crate::census::{Census, Split};
use crate::{Solver, SweepQuestion, Tuning};

/// A question of any kind, whose answer is checked and then dropped.
pub type Question = Box<dyn SweepQuestion<()>>;

pub fn solver(question: &dyn SweepQuestion<()>) -> Solver<()> {
    question.solver(&question.choose(&Tuning::default()).unwrap(), Kernel::best()).unwrap()
}

/// Its games, its winning bites and its Grundy value.
pub fn of_box(sides: &[u32]) -> [Question; 3] {
    let board = || Board::Sides(sides.to_vec());
    [
        BoxQuestion::games(board(), None).map(drop),
        BoxQuestion::winning_bites(board()).map(drop),
        BoxQuestion::grundy(board()).map(drop),
    ]
}

pub fn censuses(squares: u32) -> [Question; 4] {
    [Split::Totals, Split::ByBites, Split::ByGrundy, Split::PPositions]
        .map(|split| Census { squares, split }.map(drop))
}
