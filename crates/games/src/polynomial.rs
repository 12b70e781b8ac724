//! The closed form for games of exactly B bites.
//!
//! F_B(m, n) has degree at most B−1 in each variable, and is (−1)^(B−1) where either is 0. So the
//! bars up to (B−1)×(B−1) determine it, and larger ones confirm it. One sweep of the largest bar
//! reads them all, for each prime that their bound (mn)^(B−1) calls for.
//!
//! The last row of a square adds only mirror images of bars that are read anyway, and doubles the
//! work. So a large sweep leaves it out, and its recipe then has a `cut` of 1.

mod few_bites;
mod fit;
#[cfg(test)]
mod tests;

use std::ops::Range;

use chomp_engine::exact::{Crt, SPARE_BITS, Unproved};
use chomp_engine::plain::{self, Recurrence, TargetSweep};
use chomp_engine::{Crew, Finished, Job, Kernel, Needs, Review, Sweep};
use chomp_lattice::Shape;
use num_bigint::{BigInt, BigUint};
use num_integer::binomial;

use self::few_bites::FewBites;
use crate::bars::bar_sizes;
use crate::residues::{self, ResidueProof};
use crate::{Method, Recipe, Refusal, Solver, SweepQuestion, Tuning, single_method};

/// Past this, a sweep takes more than a hundred terabytes.
const MOST_BITES: u32 = 22;
/// Up to this side a square takes no time to speak of.
const SMALL_SIDE: u32 = 10;
/// The method whose primes fit 16-bit lanes, as these must.
const NARROW: Method = Method::Layered;

/// Answered by the terms of a polynomial, in lexicographic order of their powers.
pub struct ClosedForm {
    pub bites: u32,
}

/// A non-zero term of a polynomial in m and n, in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// The power of m.
    pub m_power: u32,
    /// The power of n.
    pub n_power: u32,
    /// The numerator of its coefficient.
    pub numerator: BigInt,
    /// The denominator.
    pub denominator: BigUint,
}

impl ClosedForm {
    /// The side of the largest bar that confirms it: more than it must be, while that is cheap.
    fn side(&self) -> Result<u32, Refusal> {
        match self.bites {
            0 => Err(Refusal::Invalid("a game has at least 1 bite, that of the poison".into())),
            bites @ ..=MOST_BITES => Ok(bites.max((bites + 2).min(SMALL_SIDE))),
            bites => {
                // C(2B, B) ≥ 4^B / 2√B, and the sweep keeps many bytes for each.
                let bites = f64::from(bites);
                let log10_positions = (bites * 4f64.log10() - (2.0 * bites.sqrt()).log10()).floor();
                Err(Refusal::TooLarge { log10_positions, log10_bytes: log10_positions + 1.0 })
            }
        }
    }
}

/// Every bite but the last is one of the squares.
fn most_games(bites: u32, squares: u32) -> BigUint {
    BigUint::from(squares).pow(bites - 1)
}

fn bits(bites: u32, side: u32) -> f64 {
    (most_games(bites, side * side).bits() + u64::from(SPARE_BITS) + 1) as f64
}

impl SweepQuestion<Vec<Term>> for ClosedForm {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let side = self.side()?;
        let moduli = residues::primes(NARROW, bits(self.bites, side), 2, tuning);
        let was_cut = tuning.unlike.as_ref().is_some_and(|first| first.cut == 1);
        let cut = u32::from(side > SMALL_SIDE && !was_cut);
        Ok(Recipe { moduli, cut, ..single_method::choose(tuning)? })
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<Vec<Term>>, Refusal> {
        let side = self.side()?;
        single_method::check(recipe)?;
        residues::check_primes(&Recipe { method: NARROW, ..recipe.clone() }, 1)?;
        if recipe.cut > u32::from(side > SMALL_SIDE) {
            return Err(Refusal::Invalid("its recipe leaves out bars that are needed".into()));
        }
        let (rows, primes) = (side - recipe.cut, recipe.moduli.clone());
        let job = PolynomialJob { bites: self.bites, rows, side, primes, kernel };
        Ok(Solver::new(job, PolynomialJob::exact))
    }
}

/// The job: one pass for each prime, whose readings are the bars row by row.
struct PolynomialJob {
    bites: u32,
    /// The rows and the columns of the bar that is swept.
    rows: u32,
    side: u32,
    primes: Vec<u64>,
    kernel: Kernel,
}

impl PolynomialJob {
    fn recurrence(&self, prime: u64) -> FewBites {
        FewBites { modulus: prime as u16, bites: self.bites }
    }
}

impl ResidueProof for PolynomialJob {
    type Exact = Vec<Term>;

    fn blocks(&self) -> (usize, usize) {
        (residues::holding(&self.primes, bits(self.bites, self.side)), self.primes.len())
    }

    fn passes(&self, block: usize) -> Range<usize> {
        block..block + 1
    }

    fn readings(&self, _: usize) -> usize {
        (self.rows * self.side) as usize
    }

    fn prove(&self, finished: &Finished, passes: &[usize]) -> Result<Vec<Term>, Unproved> {
        let PolynomialJob { bites, rows, side, .. } = *self;
        let crt = Crt::new(&passes.iter().map(|&pass| self.primes[pass]).collect::<Vec<_>>());
        if !crt.holds(&most_games(bites, side * side)) {
            return Err(Unproved::Short);
        }
        let residues = |m: u32, n: u32| {
            passes.iter().map(move |pass| finished[pass][((m - 1) * side + n - 1) as usize])
        };
        let value = |m: u32, n: u32| {
            if m == 0 || n == 0 {
                return Some(BigInt::from(-1).pow(bites - 1));
            }
            let games = crt.join(residues(m, n));
            let sound = residues(m, n).zip(passes).all(|(read, &pass)| read < self.primes[pass])
                && (n > rows || residues(m, n).eq(residues(n, m)))
                && games <= most_games(bites, m * n)
                // A game on one row is any set of its squares that has the poison.
                && (m > 1 || games == binomial(u64::from(n - 1), u64::from(bites - 1)).into());
            sound.then(|| games.into())
        };
        let table = (0..=rows).map(|m| (0..=side).map(|n| value(m, n)).collect());
        let table: Option<_> = table.collect();
        table.and_then(|table| fit::fit(table, bites as usize - 1)).ok_or(Unproved::Mismatch)
    }
}

impl Job for PolynomialJob {
    fn needs(&self, _: Crew) -> Needs {
        let words = 4 * self.recurrence(2).width() as u64;
        let needs = plain::walk_needs(&Shape::bar(self.rows, self.side), words);
        // As measured, this recurrence is slower than those that the walk's model was fitted to.
        let seconds = 1.6 * needs.seconds;
        let readings = 8.0 * self.readings(0) as f64;
        Needs { state: needs.state.map(|sums| sums + readings), readings, seconds, ..needs }
    }

    fn sweep(&self, _: usize) -> Box<dyn Sweep + '_> {
        let targets: Vec<_> =
            bar_sizes(self.rows, self.side).map(|(m, n)| Shape::bar(m, n)).collect();
        let passes = |pass: usize| Some((self.recurrence(*self.primes.get(pass)?), 1));
        let needs = self.needs(Crew::lone(1));
        // A short pass too takes several steps.
        let stride = plain::stride(needs, plain::STEP_SECONDS.min(needs.seconds / 16.0));
        let largest = Shape::bar(self.rows, self.side);
        Box::new(TargetSweep::new((&largest, Some(&targets)), passes, stride, self.kernel))
    }

    fn review(&self, finished: &Finished) -> Review {
        self.conclude(finished).err().unwrap_or(Review::Complete)
    }
}
