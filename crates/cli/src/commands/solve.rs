//! `chomp solve`.

use chomp::{Format, Selection, Workers, choice};
use clap::Args;

use crate::choices::{PRIMES, hide, offer};
use crate::error::Result;
use crate::input::BoardOptions;
use crate::job::{JobOptions, Request, TheoryOptions};

/// Say who wins a position, and find every winning bite
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex; svg for a finite position or a table.
In the drawing, P is the poison and W a winning bite.

Examples:
  chomp solve 8x10
  chomp solve 12x12 --table --format svg --output bites.svg
  chomp solve 3x3x3
  chomp solve inf,inf,6
  chomp solve --divisors 720")]
#[command(mut_args(offer(&[Format::TABULAR, &[Format::Svg]])))]
#[command(mut_args(hide(&[PRIMES, &["route"]])))]
pub struct Solve {
    #[command(flatten)]
    subject: BoardOptions,

    /// Find the winning opening bites of every bar from 1x1 up to this one
    #[arg(long, conflicts_with_all = ["from", "divisors"])]
    table: bool,

    #[command(flatten)]
    theory: TheoryOptions,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Solve {
    pub fn request(self, workers: Workers<'_>) -> Result<Request> {
        let (up_to, table) = (self.theory.up_to, self.table);
        let asked = self.subject.ask(workers, move |board| choice::solve(board, up_to, table))?;
        self.theory.request(asked, self.options, Selection::new())
    }
}
