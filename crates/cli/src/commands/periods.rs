//! `chomp periods` and `chomp grundy-periods`.

use chomp::{Format, Selection, Workers};
use clap::{ArgGroup, Args};

use crate::choices::{PRIMES, SWEEPS, hide, offer};
use crate::error::Result;
use crate::input::parse_rows;
use crate::job::{JobOptions, Request};

/// Over the positions (a, b, lower rows) of one Grundy value, find the period of a-b in b
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("family").required(true))]
#[command(after_help = "Formats: text, csv, json, latex. Period 0 means finitely many positions.

Examples:
  chomp periods --below 120
  chomp periods --below 5,3 --grundy 1
  chomp periods --third-row-up-to 1000 --format csv")]
#[command(mut_args(offer(&[Format::TABULAR])))]
#[command(mut_args(hide(&[SWEEPS, PRIMES])))]
pub struct Periods {
    /// The fixed lower rows; a lone number is one row
    #[arg(long, value_name = "ROWS", group = "family")]
    below: Option<String>,

    /// Take each third row from 0 to R in turn
    #[arg(long, value_name = "R", group = "family")]
    third_row_up_to: Option<u32>,

    /// The Grundy value; 0 gives the P-positions
    #[arg(long, value_name = "G", default_value_t = 0)]
    grundy: u32,

    /// Search no further than b = N
    #[arg(long, value_name = "N")]
    up_to: Option<u32>,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Periods {
    pub fn request(self, _: Workers<'_>) -> Result<Request> {
        let periods = match self.third_row_up_to {
            Some(longest) => chomp::Periods::third_row_up_to(longest),
            None => chomp::Periods::below(parse_rows(&self.below.unwrap_or_default())?),
        };
        Ok(self.options.request(periods.grundy(self.grundy).up_to(self.up_to), Selection::new()))
    }
}

/// Over the positions (a, lower rows), find the period of the Grundy value less a
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex.

Examples:
  chomp grundy-periods --below 2,1
  chomp grundy-periods --below 4 --format csv")]
#[command(mut_args(offer(&[Format::TABULAR])))]
#[command(mut_args(hide(&[SWEEPS, PRIMES])))]
pub struct GrundyPeriods {
    /// The fixed lower rows; a lone number is one row
    #[arg(long, value_name = "ROWS")]
    below: String,

    /// Search no further than a = N
    #[arg(long, value_name = "N")]
    up_to: Option<u32>,

    #[command(flatten)]
    pub options: JobOptions,
}

impl GrundyPeriods {
    pub fn request(self, _: Workers<'_>) -> Result<Request> {
        let periods = chomp::GrundyPeriods::below(parse_rows(&self.below)?).up_to(self.up_to);
        Ok(self.options.request(periods, Selection::new()))
    }
}
