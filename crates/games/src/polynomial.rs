//! The closed form for games of exactly B bites.

use chomp_engine::Kernel;
use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

use crate::{Ask, Recipe, Refusal, Solver, Tuning};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClosedForm {
    pub bites: u32,
}

/// A non-zero term in lowest terms. Terms come in lexicographic order of their powers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub m_power: u32,
    pub n_power: u32,
    pub numerator: BigInt,
    pub denominator: BigUint,
}

impl Ask for ClosedForm {
    fn choose(&self, _: &Tuning) -> Result<Recipe, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }

    fn solver(&self, _: &Recipe, _: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        Err(Refusal::Invalid("not built yet".into()))
    }
}
