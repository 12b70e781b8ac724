//! The number of games on a diagram of any size: two proved bounds, and an estimate between them.
//!
//! Play a game at random, and multiply together 1/p for each choice made with the chance p. The
//! product has the number of games as its mean, and with a good guess behind the chances its spread
//! is about half of that. A sample costs O(N·k²) for N squares and k corners.

mod corners;
mod guess;
mod sample;
mod sampling;
mod small_counts;
mod tally;
#[cfg(test)]
mod tests;

use std::f64::consts::{LN_2, LN_10};

use chomp_engine::{Finished, Kernel, exact};
use chomp_lattice::Shape;
use serde::{Deserialize, Serialize};

use self::sampling::Sampling;
use self::small_counts::{COUNTED_SQUARES, SmallCounts};
use self::tally::SampleStats;
use crate::single_method::only_pass;
use crate::{Refusal, SingleMethod, Solver};

/// Areas are exact as 32-bit floats to a little beyond this.
const MOST_SQUARES: u64 = 10_000_000;
const MOST_SAMPLES: u64 = 1_000_000_000_000;
/// Far more than rounding moves a logarithm by, as a share of it.
const ROUNDING: f64 = 1e-13;

/// About how many games has a diagram? Its JSON is a file format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub position: Shape,
    pub effort: Effort,
    pub seed: u64,
}

/// When to stop sampling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    /// Once the standard error is at most this many billionths of the estimate. It is a whole
    /// number because JSON may not give a float back to the bit.
    WithinBillionths(u64),
    /// After this many samples. With none, the answer is the bounds alone.
    Samples(u64),
}

impl Effort {
    /// Once the standard error is at most this share of the estimate.
    pub fn within(error: f64) -> Effort {
        Effort::WithinBillionths((error * 1e9).round() as u64)
    }
}

/// What is known of a number of games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimated {
    /// The estimate, unless only the bounds were asked for.
    pub games: Option<Approximate>,
    /// The number itself, if the diagram is so small that it was counted instead.
    pub counted: Option<u64>,
    /// The samples behind the estimate.
    pub samples: u64,
    /// The decimal logarithm of the hook-length formula f, a proved lower bound.
    pub log10_lower: f64,
    /// The same for f·e^depth, a proved upper bound.
    pub log10_upper: f64,
}

/// A number and its error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approximate {
    /// Its decimal logarithm.
    pub log10: f64,
    /// Its standard error, as a share of it.
    pub relative_error: f64,
}

impl Estimate {
    fn check(&self) -> Result<(), Refusal> {
        let area = self.position.area();
        match self.effort {
            Effort::WithinBillionths(..1_000 | 1_000_000_000..) => Err(Refusal::Invalid(
                "the error must be at least 0.0001% and less than 100%".into(),
            )),
            Effort::Samples(samples) if samples > MOST_SAMPLES => {
                Err(Refusal::PastLimit("an estimate is limited to 10^12 samples".into()))
            }
            _ if area > MOST_SQUARES => Err(Refusal::PastLimit(format!(
                "it has {area} squares, and an estimate is limited to {MOST_SQUARES}"
            ))),
            _ => Ok(()),
        }
    }

    fn is_counted(&self) -> bool {
        self.position.area() <= COUNTED_SQUARES.into()
    }

    /// The effort to make: none for a diagram that is small enough to count.
    fn sampled(&self) -> Effort {
        if self.is_counted() { Effort::Samples(0) } else { self.effort }
    }
}

impl SingleMethod for Estimate {
    type Answer = Estimated;

    fn prepare(&self, kernel: Kernel) -> Result<Solver<Estimated>, Refusal> {
        self.check()?;
        Ok(Solver::new(Sampling { question: self.clone(), kernel }, Sampling::answer))
    }
}

impl Sampling {
    fn answer(&self, finished: &Finished) -> Result<Estimated, String> {
        let Sampling { question, .. } = self;
        let tally = SampleStats::from_words(only_pass(finished)?);
        let tally = tally.filter(|tally| match question.sampled() {
            Effort::Samples(samples) => tally.samples == samples,
            within => tally.samples >= tally.wanted(within),
        });
        let tally = tally.ok_or("its readings are not a tally of the samples asked for")?;
        let lower = exact::log2_standard_tableaux(&question.position) * LN_2;
        let upper = lower + exact::depth(&question.position) as f64;

        let rows = question.position.rows().iter().copied();
        let counted = (question.is_counted() && question.effort != Effort::Samples(0))
            .then(|| SmallCounts::new(&question.position).games(rows));
        let sampled = (tally.samples > 0)
            .then(|| (tally.ln_mean(), tally.relative_error().max(ROUNDING * upper)));
        let found = counted.map(|games| (games.ln(), 0.0)).or(sampled);
        if found
            .is_some_and(|(ln, error)| (ln - ln.clamp(lower, upper)).abs() > 1e-9 + 10.0 * error)
        {
            return Err("its estimate lies far outside the proved bounds".into());
        }
        let approximate = |(ln, relative_error): (f64, f64)| Approximate {
            log10: ln.clamp(lower, upper) / LN_10,
            relative_error,
        };
        Ok(Estimated {
            games: found.map(approximate),
            counted: counted.map(|games| games as u64),
            samples: tally.samples,
            log10_lower: lower / LN_10,
            log10_upper: upper / LN_10,
        })
    }
}
