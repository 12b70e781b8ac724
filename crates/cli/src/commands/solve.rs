//! `chomp solve`.

use chomp::{AnyQuestion, Format, Selection, Workers};
use clap::Args;

use crate::choices::offer;
use crate::error::Result;
use crate::input::Subject;
use crate::job::{JobOptions, Request};

/// Say who wins a position, and find every winning bite
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex; svg for a diagram or a table.
In the drawing, P is the poison and W a winning bite.

Examples:
  chomp solve 8x10
  chomp solve 12x12 --table --format svg --output bites.svg
  chomp solve 3x3x3
  chomp solve --divisors 720")]
#[command(mut_arg("format", offer(&[Format::TABULAR, &[Format::Svg]])))]
pub struct Solve {
    #[command(flatten)]
    subject: Subject,

    /// Find the winning opening bites of every bar from 1x1 up to this one
    #[arg(long, conflicts_with_all = ["from", "divisors"])]
    table: bool,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Solve {
    pub fn request(self, workers: Workers<'_>) -> Result<Request> {
        let table = self.table;
        let asked = self.subject.ask(workers, move |board| {
            let solve = chomp::Solve::new(board);
            if table { AnyQuestion::new(solve.every_bar()) } else { AnyQuestion::new(solve) }
        })?;
        Ok(self.options.request(asked, Selection::new()))
    }
}
