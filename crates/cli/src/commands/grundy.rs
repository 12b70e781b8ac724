//! `chomp grundy`.

use chomp::choice::{self, Scope};
use chomp::{Format, Workers};
use clap::Args;

use crate::choices::{PRIMES, hide, offer};
use crate::error::Result;
use crate::input::BoardOptions;
use crate::job::{JobOptions, Request, SequenceOptions, TheoryOptions};

/// Find the Grundy value of a position; the poison alone has 0
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex, svg; bfile and data for a table.

Examples:
  chomp grundy 10x11
  chomp grundy inf,inf,5
  chomp grundy 8x8 --table
  chomp grundy 3x100 --table --sequence row:3 --format bfile")]
#[command(mut_args(offer(&[Format::TABULAR, Format::SEQUENCES, &[Format::Svg]])))]
#[command(mut_args(hide(&[PRIMES, &["route"]])))]
pub struct Grundy {
    #[command(flatten)]
    subject: BoardOptions,

    /// Find the value of every bar from 1x1 up to this one
    #[arg(long, conflicts_with_all = ["from", "divisors"])]
    table: bool,

    /// Find the value of what each bite leaves
    #[arg(long, conflicts_with_all = ["table", "from", "sequence", "offset"])]
    every_bite: bool,

    /// Find the value of every position inside this one; two infinite rows stay whole
    #[arg(long, conflicts_with_all = ["table", "from", "sequence", "offset", "every_bite"])]
    values: bool,

    #[command(flatten)]
    sequence: SequenceOptions,

    #[command(flatten)]
    theory: TheoryOptions,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Grundy {
    pub fn request(self, workers: Workers<'_>) -> Result<Request> {
        let scope = match self {
            _ if self.table || self.sequence.sequence.is_some() => Scope::EveryBar,
            Grundy { every_bite: true, .. } => Scope::EveryBite,
            Grundy { values: true, .. } => Scope::EveryPosition,
            _ => Scope::Board,
        };
        let up_to = self.theory.up_to;
        let asked = self.subject.ask(workers, move |board| choice::grundy(board, up_to, scope))?;
        self.theory.request(asked, self.options, self.sequence.selection())
    }
}
