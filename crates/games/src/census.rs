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

use self::counts::Counts;
use self::job::CensusJob;
use crate::{Method, Recipe, Refusal, Solver, SweepQuestion, Tuning, residues, single_method};

/// Grundy values fit two words up to here, where the totals take 350 GB.
const MOST_SQUARES: u32 = 128;
/// The limit of the P-positions alone, which here take about 600 GB.
const MOST_SIEVED: u32 = 200;

/// Answered by something for each of 1, 2, 3, … squares.
pub struct Census<T> {
    squares: u32,
    pub split: Split,
    read: job::Read<T>,
}

/// What is counted. Its JSON is a file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    Totals,
    ByBites,
    ByGrundy,
    /// Only the first column of [`Split::ByGrundy`], which is far cheaper.
    PPositions,
}

impl Split {
    pub fn counts_games(self) -> bool {
        matches!(self, Split::Totals | Split::ByBites)
    }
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

impl Census<Totals> {
    pub fn totals(squares: u32) -> Self {
        let read: job::Read<_> = |known, row, exact| known.totals(row, &exact());
        Census { squares, split: Split::Totals, read }
    }
}

impl Census<Vec<BigUint>> {
    /// The games of 1, 2, … bites.
    pub fn by_bites(squares: u32) -> Self {
        let read: job::Read<_> = |known, row, exact| known.by_bites(row, &exact());
        Census { squares, split: Split::ByBites, read }
    }

    /// The diagrams of value 0, 1, ….
    pub fn by_grundy(squares: u32) -> Self {
        Census { squares, split: Split::ByGrundy, read: |known, row, _| known.by_grundy(row) }
    }
}

impl Census<u64> {
    pub fn p_positions(squares: u32) -> Self {
        Census {
            squares,
            split: Split::PPositions,
            read: |known, row, _| known.p_positions(row[0]),
        }
    }
}

impl<T> Census<T> {
    fn checked_squares(&self) -> Result<usize, Refusal> {
        let most = if self.split == Split::PPositions { MOST_SIEVED } else { MOST_SQUARES };
        if (1..=most).contains(&self.squares) {
            return Ok(self.squares as usize);
        }
        Err(Refusal::PastLimit(format!(
            "a census takes from 1 to {MOST_SQUARES} squares, or to {MOST_SIEVED} for the \
             P-positions alone"
        )))
    }
}

impl<T: 'static> SweepQuestion<Vec<T>> for Census<T> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let squares = self.checked_squares()?;
        let mut recipe = single_method::choose(tuning)?;
        if self.split.counts_games() {
            let bounds = bounds::games(&Counts::new(squares));
            let bits = bounds.iter().map(|games| games.end().bits()).max().unwrap_or(0);
            let bits = (bits + u64::from(SPARE_BITS) + 1) as f64;
            recipe.moduli = residues::primes(Method::Plain, bits, 0, tuning);
        }
        Ok(recipe)
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<Vec<T>>, Refusal> {
        let squares = self.checked_squares()?;
        single_method::check(recipe)?;
        let job = CensusJob::new(squares, self.split, self.read, recipe, kernel)?;
        Ok(Solver::new(job, CensusJob::answer))
    }
}
