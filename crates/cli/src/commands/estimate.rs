//! `chomp estimate`.

use chomp::{AnyQuestion, Format, Selection, Workers};
use clap::Args;

use crate::choices::{PRIMES, SWEEPS, hide, offer};
use crate::error::Result;
use crate::input::BoardOptions;
use crate::job::{JobOptions, Request};

/// Estimate the games on a diagram of any size, between two proved bounds
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex.
One seed gives one result, on any number of threads or workers.

Examples:
  chomp estimate 19x19
  chomp estimate 30x30 --within 0.5% --seed 7 --format csv
  chomp estimate 1000x1000 --bounds")]
#[command(mut_args(offer(&[Format::TABULAR])))]
#[command(mut_args(hide(&[SWEEPS, PRIMES, &["divisors", "heights", "poset", "poset_format"]])))]
#[command(mut_arg("words", |arg| arg.help("A bar (7x9) or row lengths (5,2,2,1 or 42^4,35^6)")))]
pub struct Estimate {
    #[command(flatten)]
    subject: BoardOptions,

    /// Sample until the standard error is at most this, such as 0.1% [default: 1%]
    #[arg(long, value_name = "ERROR", value_parser = share, group = "effort")]
    within: Option<f64>,

    /// Take just this many samples
    #[arg(long, value_name = "K", group = "effort")]
    samples: Option<u64>,

    /// Take no samples, and print the two bounds alone
    #[arg(long, group = "effort")]
    bounds: bool,

    /// Which samples to draw
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    pub options: JobOptions,
}

/// Reads `0.5%` or `0.005`. A bare 1 or more is likely meant as a percentage, so it is refused.
fn share(text: &str) -> Result<f64, &'static str> {
    let share = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
        None => text.trim().parse().ok().filter(|&share| share < 1.0),
    };
    share.ok_or("write a percentage such as 0.5%, or a share below 1 such as 0.005")
}

impl Estimate {
    pub fn request(self, workers: Workers<'_>) -> Result<Request> {
        let Estimate { within, samples, bounds, seed, .. } = self;
        let asked = self.subject.ask(workers, move |board| {
            let estimate = chomp::Estimate::new(board).seed(seed);
            AnyQuestion::new(match (within, samples.or(bounds.then_some(0))) {
                (Some(error), _) => estimate.within(error),
                (_, Some(samples)) => estimate.samples(samples),
                _ => estimate,
            })
        })?;
        Ok(self.options.request(asked, Selection::new()))
    }
}
