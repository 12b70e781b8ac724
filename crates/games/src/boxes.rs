//! Boxes of any dimension, and the divisor game.

mod board;
mod flat;
mod job;
mod needs;
mod oracle;
mod ranking;
mod reader;
mod room;
mod row;
mod size;
mod sums;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;
mod values;

use chomp_engine::Kernel;
use serde::{Deserialize, Serialize};

pub use self::board::{Board, divisor, factor};
use self::flat::Flat;
use self::job::BoxJob;
pub use self::oracle::Oracle;
pub(crate) use self::values::Residue;
use crate::{Answer, Ask, Recipe, Refusal, Solver, Tuning};

/// Answered by a number, or for winning bites by box bites or divisors.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoxQuestion {
    pub board: Board,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    Games { modulus: Option<u64> },
    WinningBites,
    Grundy,
}

impl BoxQuestion {
    /// The answer for these winning cells, whose coordinates are as typed.
    fn name_bites(&self, mut cells: Vec<Vec<u32>>) -> Answer {
        let Board::Divisors(number) = self.board else {
            cells.sort();
            return Answer::BoxBites(cells);
        };
        let factors = factor(number);
        let mut divisors: Vec<u64> = cells.iter().map(|cell| divisor(&factors, cell)).collect();
        divisors.sort_unstable();
        Answer::Divisors(divisors)
    }
}

impl Ask for BoxQuestion {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let sides = self.board.sides()?;
        match flat::question(&sides, self.wanted)? {
            Some(question) => question.choose(tuning),
            None => BoxJob::choose(&sides, self.wanted, tuning),
        }
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        let sides = self.board.sides()?;
        Ok(match flat::question(&sides, self.wanted)? {
            Some(question) => Box::new(Flat::new(self, &sides, question.solver(recipe, kernel)?)),
            None => Box::new(BoxJob::new(self, &sides, recipe, kernel)?),
        })
    }
}
