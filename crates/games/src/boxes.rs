//! Boxes of any dimension, and the divisor game.

#[allow(dead_code)]
mod algebra;
#[allow(dead_code)]
mod board;
mod oracle;
#[allow(dead_code)]
mod ranking;
mod size;
#[allow(dead_code)]
mod sweep;
mod tables;
#[cfg(test)]
mod tests;

use chomp_engine::Kernel;
use serde::{Deserialize, Serialize};

pub use self::board::{Board, divisor, factor};
pub use self::oracle::Oracle;
use crate::{Ask, Recipe, Refusal, Solver, Tuning};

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

impl Ask for BoxQuestion {
    fn choose(&self, _: &Tuning) -> Result<Recipe, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }

    fn solver(&self, _: &Recipe, _: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }
}
