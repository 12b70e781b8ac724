//! Boxes of any dimension, and the divisor game.

use chomp_engine::Kernel;

use serde::{Deserialize, Serialize};

use crate::{Ask, Recipe, Refusal, Solver, Tuning};

/// Answered by a number, or for winning bites by box bites or divisors.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoxQuestion {
    pub board: Board,
    pub wanted: Wanted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Board {
    /// The sides as typed, ones included.
    Sides(Vec<u32>),
    Divisors(u64),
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
