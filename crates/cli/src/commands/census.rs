//! `chomp census`.

use chomp::{Column, Format, Selection, Workers};
use clap::Args;

use crate::choices::{SWEEPS, column, hide, offer};
use crate::error::Result;
use crate::job::{JobOptions, Request};

/// Total the games, P-positions and winning bites over all diagrams of each size
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex, bfile, data.

Examples:
  chomp census 20
  chomp census 40 --column p_positions --offset 0 --format bfile
  chomp census 10 --by-grundy
  chomp census 60 --p-positions")]
#[command(mut_args(offer(&[Format::TABULAR, Format::SEQUENCES])))]
#[command(mut_args(hide(&[SWEEPS])))]
pub struct Census {
    /// The most squares
    #[arg(value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    squares: u32,

    /// Split the games by their length
    #[arg(long, conflicts_with = "by_grundy")]
    by_bites: bool,

    /// Split the positions by their Grundy value
    #[arg(long)]
    by_grundy: bool,

    /// Count only the P-positions, by a method that reaches much further
    #[arg(long, conflicts_with_all = ["by_bites", "by_grundy", "column"])]
    p_positions: bool,

    /// Only this column of the totals [default for a b-file: games]
    #[arg(long, help_heading = "Output", value_parser = column())]
    column: Option<Column>,

    /// Start at 1 square, or at the empty diagram with 0 [default: 1]
    #[arg(long, value_name = "0|1", help_heading = "Output")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=1))]
    offset: Option<u32>,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Census {
    pub fn request(self, _: Workers<'_>) -> Result<Request> {
        let census = chomp::Census::new(self.squares);
        let selection = Selection::new().column(self.column).offset(self.offset);
        Ok(match (self.by_bites, self.by_grundy) {
            (true, _) => self.options.request(census.by_bites(), selection),
            (_, true) => self.options.request(census.by_grundy(), selection),
            _ if self.p_positions => self.options.request(census.p_positions(), selection),
            _ => self.options.request(census, selection),
        })
    }
}
