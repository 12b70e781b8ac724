//! The games of each length.

use chomp_engine::Kernel;
use chomp_lattice::Shape;
use serde::{Deserialize, Serialize};

use crate::{Ask, Recipe, Refusal, Solver, Tuning};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByBites {
    pub position: Shape,
}

impl Ask for ByBites {
    fn choose(&self, _: &Tuning) -> Result<Recipe, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }

    fn solver(&self, _: &Recipe, _: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }
}
