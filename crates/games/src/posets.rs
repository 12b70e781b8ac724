//! Chomp on any finite poset: labelled ones, skew shapes, partly eaten boxes, and whole boxes for
//! the questions that their own sweep does not answer.
//!
//! One [walk](chomp_lattice::poset::Walk) over the positions carries any of the plain sweep's
//! recurrences. A position costs one addition for each chain of the poset.

mod board;
mod games;
mod job;
mod listing;
mod pass;
mod reader;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

use chomp_engine::{Finished, Kernel};
use chomp_lattice::poset::{Layout, MOST_POSITIONS, Numbering, Order, Oversize};
use num_bigint::BigUint;

pub use self::board::{Board, NamedPoset, Part};
pub(crate) use self::job::check_size_by_bites;
use self::job::{PosetJob, Subject};
pub use self::listing::Listing;
use crate::{Element, Recipe, Refusal, Solver, SweepQuestion, Tuning};

/// A question about a poset.
pub struct PosetQuestion<A> {
    board: Board,
    wanted: Quantity,
    /// Whether it reads what each bite leaves too.
    every_bite: bool,
    read: Read<A>,
}

type Read<A> = fn(&PosetJob, &Finished) -> Result<A, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quantity {
    Games { modulus: Option<u64> },
    ByBites,
    WinningBites,
    Grundy,
    Positions { grundy: u32 },
}

impl PosetQuestion<BigUint> {
    pub fn games(board: Board, modulus: Option<u64>) -> Self {
        let read = |job: &PosetJob, finished: &Finished| Ok(job.games(finished)?.swap_remove(0));
        PosetQuestion::of_whole(board, Quantity::Games { modulus }, read)
    }
}

impl PosetQuestion<Vec<(Element, BigUint)>> {
    /// The games that each bite with a name leaves, in the order of the elements.
    pub fn games_of_every_bite(board: Board, modulus: Option<u64>) -> Self {
        let (wanted, read) = (Quantity::Games { modulus }, PosetJob::games_of_every_bite);
        PosetQuestion { board, wanted, every_bite: true, read }
    }
}

impl PosetQuestion<Vec<(Element, u32)>> {
    /// The value that each bite but the poison's leaves, in the order of the elements.
    pub fn grundy_of_every_bite(board: Board) -> Self {
        let (wanted, read) = (Quantity::Grundy, PosetJob::grundy_of_every_bite);
        PosetQuestion { board, wanted, every_bite: true, read }
    }
}

impl PosetQuestion<Vec<BigUint>> {
    /// The games of 0, 1, 2, … bites.
    pub fn by_bites(board: Board) -> Self {
        PosetQuestion::of_whole(board, Quantity::ByBites, PosetJob::exact_games)
    }
}

impl PosetQuestion<Vec<Element>> {
    pub fn winning_bites(board: Board) -> Self {
        PosetQuestion::of_whole(board, Quantity::WinningBites, PosetJob::winning_bites)
    }
}

impl PosetQuestion<u32> {
    pub fn grundy(board: Board) -> Self {
        PosetQuestion::of_whole(board, Quantity::Grundy, |job, finished| {
            Ok(job.grundy(finished)?.0)
        })
    }
}

impl PosetQuestion<u64> {
    /// How many non-empty positions have this value.
    pub fn positions(board: Board, grundy: u32) -> Self {
        PosetQuestion::of_whole(board, Quantity::Positions { grundy }, PosetJob::positions)
    }
}

impl<A> PosetQuestion<A> {
    fn of_whole(board: Board, wanted: Quantity, read: Read<A>) -> Self {
        PosetQuestion { board, wanted, every_bite: false, read }
    }

    fn subject(&self) -> Result<Subject, Refusal> {
        let named = Arc::new(self.board.named()?);
        Ok(Subject { named, wanted: self.wanted, every_bite: self.every_bite })
    }
}

impl<A: 'static> SweepQuestion<A> for PosetQuestion<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        PosetJob::choose(&self.subject()?, tuning)
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        let job = PosetJob::new(&self.subject()?, recipe, kernel)?;
        Ok(Solver::new(job, self.read))
    }
}

fn layout(order: &Order, numbering: Numbering) -> Result<Layout, Refusal> {
    Layout::new(order, numbering).map_err(|Oversize { log2_positions }| {
        let why = if log2_positions.exp2() <= MOST_POSITIONS {
            "it is so intricate that its positions cannot be numbered in good time".into()
        } else if log2_positions < 40.0 {
            format!("it has more than the limit of {MOST_POSITIONS:.0e} positions")
        } else {
            format!(
                "it has at least 2^{log2_positions:.0} positions, and the limit is {MOST_POSITIONS:.0e}",
                log2_positions = log2_positions.floor()
            )
        };
        Refusal::PastLimit(format!("this poset is too large: {why}"))
    })
}
