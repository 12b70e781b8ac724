//! `chomp theorem`.

use chomp::{CheckTheorem, Format, Selection, Statement, Workers};
use clap::Args;

use crate::choices::{hide, offer, one_of};
use crate::error::Result;
use crate::job::{JobOptions, Request};

/// Check a known theorem on every position up to a size
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex. The status is 1 if it does not hold.

Examples:
  chomp theorem two-rows --up-to 300
  chomp theorem sun-three --up-to 60 --format csv")]
#[command(mut_args(offer(&[Format::TABULAR])))]
#[command(mut_args(hide(&[&["part", "route"]])))]
pub struct Theorem {
    /// The theorem
    #[arg(value_parser = one_of(Statement::ALL, Statement::name))]
    name: Statement,

    /// The longest first row; for gale-brouwer, the longest second row
    #[arg(long, value_name = "N")]
    up_to: u32,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Theorem {
    pub fn request(self, _: Workers<'_>) -> Result<Request> {
        Ok(self.options.request(CheckTheorem::new(self.name, self.up_to), Selection::new()))
    }
}
