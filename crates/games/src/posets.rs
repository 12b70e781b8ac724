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
mod tests;

use std::sync::Arc;

use chomp_engine::Kernel;
use chomp_lattice::poset::{Layout, MOST_POSITIONS, Numbering, Order, Oversize};
use num_bigint::BigUint;

pub use self::board::{Board, Element, Named, Part};
use self::job::PosetJob;
pub use self::listing::Listing;
use crate::{Ask, Recipe, Refusal, Solver, Tuning};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PosetQuestion {
    pub board: Board,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Games {
        modulus: Option<u64>,
    },
    ByBites,
    WinningBites,
    Grundy,
    /// How many non-empty positions have this value.
    Positions {
        grundy: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    Number(BigUint),
    /// The games of 0, 1, 2, … bites.
    ByBites(Vec<BigUint>),
    Bites(Vec<Element>),
}

impl Ask<Found> for PosetQuestion {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        PosetJob::choose(&Arc::new(self.board.named()?), self.wanted, tuning)
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Box<dyn Solver<Found>>, Refusal> {
        Ok(Box::new(PosetJob::new(&Arc::new(self.board.named()?), self.wanted, recipe, kernel)?))
    }
}

fn layout(order: &Order, numbering: Numbering) -> Result<Layout, Refusal> {
    Layout::new(order, numbering).map_err(|Oversize { log2_positions }| {
        let positions = log2_positions.exp2();
        let why = if positions <= MOST_POSITIONS {
            format!("its positions cannot be counted in good time, and there are over {positions:.0}")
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
