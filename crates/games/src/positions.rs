//! The positions of one Grundy value.

use chomp_engine::Kernel;
use chomp_lattice::Shape;
use serde::{Deserialize, Serialize};

use crate::{Ask, Recipe, Refusal, Solver, Tuning};

/// Answered by a number, or numbers for a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CountPositions {
    pub position: Shape,
    pub grundy: u32,
    pub table: bool,
}

impl Ask for CountPositions {
    fn choose(&self, _: &Tuning) -> Result<Recipe, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }

    fn solver(&self, _: &Recipe, _: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }
}
