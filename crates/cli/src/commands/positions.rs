//! `chomp positions`.

use chomp::{AnyQuestion, CountPositions, Format, ListPositions, Selection, Workers};
use clap::Args;

use crate::choices::{PRIMES, hide, offer};
use crate::error::{Result, refuse};
use crate::input::BoardOptions;
use crate::job::{JobOptions, Request, SequenceOptions};

/// List or count the positions of one Grundy value inside a position
#[derive(Debug, Args)]
#[command(
    after_help = "Formats: text, csv, json, latex; bfile and data for a table. --table, --from, --record and the
options of checkpoints need --count.

Examples:
  chomp positions 4x9
  chomp positions 40^3,1^60 --grundy 2
  chomp positions 3x100 --count --table --sequence row:3 --format bfile
  chomp positions 2x250 --values --format csv"
)]
#[command(mut_args(offer(&[Format::TABULAR, Format::SEQUENCES])))]
#[command(mut_args(hide(&[PRIMES, &["route", "cut"]])))]
pub struct Positions {
    #[command(flatten)]
    subject: BoardOptions,

    /// The Grundy value; 0 gives the P-positions
    #[arg(long, value_name = "G", default_value_t = 0)]
    grundy: u32,

    /// Only say how many there are
    #[arg(long)]
    count: bool,

    /// With --count: do so in every bar from 1x1 up to this one
    #[arg(long, conflicts_with = "from")]
    table: bool,

    /// List every position, with its Grundy value
    #[arg(long, conflicts_with_all = ["grundy", "count"])]
    values: bool,

    #[command(flatten)]
    sequence: SequenceOptions,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Positions {
    pub fn request(self, workers: Workers<'_>) -> Result<Request> {
        if !self.count {
            return self.request_list(workers);
        }
        let (grundy, table) = (self.grundy, self.table || self.sequence.sequence.is_some());
        let asked = self.subject.ask(workers, move |board| {
            let count = CountPositions::new(board).grundy(grundy);
            if table { AnyQuestion::new(count.every_bar()) } else { AnyQuestion::new(count) }
        })?;
        Ok(self.options.request(asked, self.sequence.selection()))
    }

    fn request_list(self, workers: Workers<'_>) -> Result<Request> {
        let what = "a list of positions; add --count";
        let from = self.subject.from.as_ref().map(|_| "--from");
        refuse(self.table.then_some("--table").or(from).or(self.sequence.given()), what)?;
        self.options.run.refuse_batch(what)?;
        self.options.refuse_record(what)?;
        let Positions { values, grundy, .. } = self;
        let asked = self.subject.ask(workers, move |board| {
            let list = ListPositions::new(board);
            AnyQuestion::new(if values { list.every_value() } else { list.grundy(grundy) })
        })?;
        Ok(self.options.request(asked, Selection::new()))
    }
}
