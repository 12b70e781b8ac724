//! `chomp polynomial`.

use chomp::{Format, Selection, Workers};
use clap::Args;

use crate::choices::{SWEEPS, hide, offer};
use crate::error::Result;
use crate::job::{JobOptions, Request};

/// Find the games of exactly B bites on an m x n bar, as a polynomial in m and n
#[derive(Debug, Args)]
#[command(after_help = "Formats: text (which Sage, PARI and SymPy read), csv, json, latex.

Examples:
  chomp polynomial 3
  chomp polynomial 8 --format latex")]
#[command(mut_args(offer(&[Format::TABULAR])))]
#[command(mut_args(hide(&[SWEEPS])))]
pub struct Polynomial {
    /// The bites of a game, that of the poison included
    #[arg(value_name = "B", value_parser = clap::value_parser!(u32).range(1..))]
    bites: u32,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Polynomial {
    pub fn request(self, _: Workers<'_>) -> Result<Request> {
        Ok(self.options.request(chomp::Polynomial::new(self.bites), Selection::new()))
    }
}
