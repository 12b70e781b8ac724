//! Totals over all diagrams of n squares.

use chomp_engine::Kernel;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::{Ask, Recipe, Refusal, Solver, Tuning};

/// Answered by a census for the totals, else by a triangle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub squares: u32,
    pub split: Split,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    Totals,
    ByBites,
    ByGrundy,
}

/// The totals over all diagrams of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    pub positions: u64,
    pub games: BigUint,
    pub p_positions: u64,
    pub one_winning_bite: u64,
    pub several_winning_bites: u64,
    pub winning_bites: u64,
}

impl Ask for Census {
    fn choose(&self, _: &Tuning) -> Result<Recipe, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }

    fn solver(&self, _: &Recipe, _: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }
}
