//! Totals over all diagrams of n squares, for each n up to N.
//!
//! Games are counted modulo primes that hold the bound of [`bounds`]. The games by bites are
//! interpolated from their polynomial at 1, 2, …, N+1.

mod bounds;
mod checks;
mod counts;
mod job;
mod passes;
mod sieve;
#[cfg(test)]
mod tests;
mod values;
mod walk;

use chomp_engine::Kernel;
use chomp_engine::exact::SPARE_BITS;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use self::counts::DiagramCounts;
use self::job::CensusJob;
use crate::{Method, Recipe, Refusal, Solver, SweepQuestion, Tuning, residues, single_method};

/// Grundy values fit two words up to here, where the totals take 350 GB.
const MOST_SQUARES: u32 = 128;
/// The limit of the P-positions alone, which here take about 600 GB.
const MOST_SIEVED: u32 = 200;

/// Answered by a row of numbers for each of 1, 2, 3, … squares. Its JSON is a file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub squares: u32,
    pub split: Split,
}

/// What a row holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    /// The diagrams; the games on them; the diagrams with no winning bite, with one and with
    /// several; and the winning bites of them all.
    Totals,
    /// The games of 1, 2, … bites.
    ByBites,
    /// The diagrams of Grundy value 0, 1, ….
    ByGrundy,
    /// Only the first column of [`Split::ByGrundy`], which is far cheaper.
    PPositions,
}

impl Split {
    pub fn counts_games(self) -> bool {
        matches!(self, Split::Totals | Split::ByBites)
    }
}

pub type Rows = Vec<Vec<BigUint>>;

impl Census {
    fn checked_squares(&self) -> Result<usize, Refusal> {
        let most = if self.split == Split::PPositions { MOST_SIEVED } else { MOST_SQUARES };
        if (1..=most).contains(&self.squares) {
            return Ok(self.squares as usize);
        }
        let refusal = if self.squares == 0 { Refusal::Invalid } else { Refusal::PastLimit };
        Err(refusal(format!(
            "a census takes from 1 to {MOST_SQUARES} squares, or to {MOST_SIEVED} for the \
             P-positions alone"
        )))
    }
}

impl SweepQuestion<Rows> for Census {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let squares = self.checked_squares()?;
        let mut recipe = single_method::choose(tuning)?;
        if self.split.counts_games() {
            let bounds = bounds::games(&DiagramCounts::new(squares));
            let bits = bounds.iter().map(|games| games.end().bits()).max().unwrap_or(0);
            let bits = (bits + u64::from(SPARE_BITS) + 1) as f64;
            recipe.moduli = residues::primes(Method::Plain, bits, 0, tuning);
        }
        Ok(recipe)
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<Rows>, Refusal> {
        let squares = self.checked_squares()?;
        single_method::check(recipe)?;
        let job = CensusJob::new(squares, self.split, recipe, kernel)?;
        Ok(Solver::new(job, CensusJob::answer))
    }
}
