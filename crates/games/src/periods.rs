//! Periods over fixed lower rows.

use chomp_engine::Kernel;
use chomp_lattice::Shape;
use serde::{Deserialize, Serialize};

use crate::{Ask, Recipe, Refusal, Solver, Tuning};

/// Is a−b periodic in b over the positions (a, b, lower rows) of one Grundy value?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Periods {
    pub below: Below,
    pub grundy: u32,
    /// The greatest b searched; by default the program chooses.
    pub up_to: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Below {
    Rows(Shape),
    ThirdRowUpTo(u32),
}

/// Is the Grundy value less a periodic in a over the positions (a, lower rows)?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GrundyPeriods {
    pub below: Shape,
    pub up_to: Option<u32>,
}

/// One family of positions. What does not apply, or was not found, is `None` or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Period {
    pub below: Shape,
    pub grundy: u32,
    /// 0 means finitely many.
    pub period: Option<u32>,
    pub start: Option<u32>,
    /// a−b over one period, from `start`.
    pub pattern: Vec<i64>,
    pub first_a: Option<u32>,
    pub last_a: Option<u32>,
    pub last_b: Option<u32>,
    pub proved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GrundyPeriod {
    pub below: Shape,
    pub period: Option<u32>,
    pub start: Option<u32>,
    /// The Grundy value less a over one period, from `start`.
    pub pattern: Vec<i64>,
    pub proved: bool,
}

impl Ask for Periods {
    fn choose(&self, _: &Tuning) -> Result<Recipe, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }

    fn solver(&self, _: &Recipe, _: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }
}

impl Ask for GrundyPeriods {
    fn choose(&self, _: &Tuning) -> Result<Recipe, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }

    fn solver(&self, _: &Recipe, _: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }
}
