//! `chomp count`.

use chomp::choice::{self, Scope};
use chomp::{AnyQuestion, Board, CountByBites, Format, Question, Selection, WaysToEat, Workers};
use clap::Args;

use crate::choices::offer;
use crate::error::Result;
use crate::input::{BoardOptions, diagram};
use crate::job::{JobOptions, Request, SequenceOptions};

/// Count the games on a position, exactly
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex; bfile and data for a table or --by-bites;
svg for --by-bites, --every-bite or --values.

Examples:
  chomp count 7x7
  chomp count 5,2,2,1 --by-bites
  chomp count 4x6 --values --format csv
  chomp count 12x12 --table --sequence diagonal --format bfile
  chomp count --from positions.csv --format csv
  chomp count 18x18 --checkpoint run --time-limit 11h30m --record 18x18.json")]
#[command(mut_args(offer(&[Format::TABULAR, Format::SEQUENCES, &[Format::Svg]])))]
pub struct Count {
    #[command(flatten)]
    subject: BoardOptions,

    /// Count every bar from 1x1 up to this one
    #[arg(long, conflicts_with_all = ["from", "divisors"])]
    table: bool,

    /// Count modulo M, from 2 to 2^62
    #[arg(long = "mod", value_name = "M", value_parser = parse_modulus)]
    modulus: Option<u64>,

    /// Count the games of each length
    #[arg(long, conflicts_with_all = ["table", "modulus", "sequence"])]
    by_bites: bool,

    /// Count the ways to have eaten just this staircase from a bar's far corner
    #[arg(long, conflicts_with_all = ["table", "modulus", "by_bites", "from", "sequence", "offset"])]
    eaten: bool,

    /// Count on every non-empty position inside this one; with --eaten, for every staircase
    #[arg(long, conflicts_with_all = ["table", "by_bites", "from", "sequence", "offset"])]
    values: bool,

    /// Count the games that begin with each bite
    #[arg(long, conflicts_with_all = ["table", "by_bites", "eaten", "values", "from", "sequence", "offset"])]
    every_bite: bool,

    /// Sweep, even where a theorem gives the answer at once
    #[arg(long, help_heading = "Tuning")]
    compute: bool,

    #[command(flatten)]
    sequence: SequenceOptions,

    #[command(flatten)]
    pub options: JobOptions,
}

fn parse_modulus(text: &str) -> chomp::Result<u64> {
    // What is no number gets the message of one out of range.
    let modulus = text.parse().unwrap_or(0);
    let count = chomp::Count::new(Board::Divisors(1)).modulo(modulus);
    count.check(Format::Text, &Selection::new()).map(|()| modulus)
}

impl Count {
    pub fn request(mut self, workers: Workers<'_>) -> Result<Request> {
        self.options.compute(self.compute);
        if self.eaten {
            return self.request_eaten();
        }
        let scope = match self {
            _ if self.table || self.sequence.sequence.is_some() => Scope::EveryBar,
            Count { every_bite: true, .. } => Scope::EveryBite,
            Count { values: true, .. } => Scope::EveryPosition,
            _ => Scope::Board,
        };
        let Count { by_bites, modulus, .. } = self;
        let asked = self.subject.ask(workers, move |board| match by_bites {
            true => AnyQuestion::new(CountByBites::new(board)),
            false => choice::count(board, modulus, scope),
        })?;
        Ok(self.options.request(asked, self.sequence.selection()))
    }

    fn request_eaten(self) -> Result<Request> {
        let ways = WaysToEat::new(diagram(self.subject.board()?, "--eaten")?);
        if self.values {
            return Ok(self.options.request(ways.every_staircase(), Selection::new()));
        }
        Ok(self.options.request(ways, Selection::new()))
    }
}
