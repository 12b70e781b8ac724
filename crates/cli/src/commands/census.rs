//! `chomp census`.

use chomp_games::Question;
use chomp_games::census::{self, Split};
use clap::Args;

use crate::answers::{Column, Selection};
use crate::input::Asked;
use crate::job::{JobOptions, Request};

/// Total the games, P-positions and winning bites over all diagrams of each size
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex, bfile.

Examples:
  chomp census 20
  chomp census 40 --column p_positions --format bfile
  chomp census 10 --by-grundy")]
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

    /// Only this column of the totals [default for a b-file: games]
    #[arg(long, help_heading = "Output")]
    column: Option<Column>,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Census {
    pub fn request(self) -> Request {
        let split = match (self.by_bites, self.by_grundy) {
            (true, _) => Split::ByBites,
            (_, true) => Split::ByGrundy,
            _ => Split::Totals,
        };
        let asked = Asked::One(Question::Census(census::Census { squares: self.squares, split }));
        self.options.request(asked, Selection { column: self.column, ..Selection::default() })
    }
}
