//! One sequence out of a table, or one column out of a census.

use std::fmt;
use std::str::FromStr;

use chomp_games::Question;
use chomp_games::census::{Census, Split};
use clap::Args;
use serde::{Deserialize, Serialize};

use super::{Column, describe, diagram, numbers};
use crate::error::{Error, Result};
use crate::job::refuse;
use crate::output::Format;

/// An order in which to read bars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sequence {
    Diagonal,
    Antidiagonals,
    Row(u32),
}

impl Sequence {
    /// The bars from side `first` on, until one is outside a table of `rows`×`cols`.
    pub fn bars(self, first: u32, rows: u32, cols: u32) -> impl Iterator<Item = (u32, u32)> {
        let next = move |&(m, n): &(u32, u32)| match self {
            Sequence::Diagonal => Some((m + 1, n + 1)),
            Sequence::Row(_) => Some((m, n + 1)),
            Sequence::Antidiagonals if n == first => Some((first, m + 1)),
            Sequence::Antidiagonals => Some((m + 1, n - 1)),
        };
        let start = if let Sequence::Row(row) = self { (row, first) } else { (first, first) };
        std::iter::successors(Some(start), next).take_while(move |&(m, n)| m <= rows && n <= cols)
    }
}

impl FromStr for Sequence {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sequence, Self::Err> {
        match (text, text.strip_prefix("row:").map(str::parse)) {
            ("diagonal", _) => Ok(Sequence::Diagonal),
            ("antidiagonals", _) => Ok(Sequence::Antidiagonals),
            (_, Some(Ok(row @ 1..))) => Ok(Sequence::Row(row)),
            _ => Err("give diagonal, antidiagonals, or row:K with K from 1 up"),
        }
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Sequence::Diagonal => f.write_str("diagonal"),
            Sequence::Antidiagonals => f.write_str("antidiagonals"),
            Sequence::Row(row) => write!(f, "row:{row}"),
        }
    }
}

#[derive(Clone, Debug, Default, Args)]
pub struct SequenceOptions {
    /// One sequence out of the table, which it implies: diagonal, antidiagonals or row:K
    #[arg(long, help_heading = "Output")]
    pub sequence: Option<Sequence>,

    /// Index the sequence from 1, or from the empty bar at 0 [default: 1]
    #[arg(long, value_name = "0|1", help_heading = "Output")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=1))]
    pub offset: Option<u32>,
}

/// The part of an answer that is wanted; by default all of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    pub sequence: Option<Sequence>,
    pub offset: Option<u32>,
    pub column: Option<Column>,
}

impl From<SequenceOptions> for Selection {
    fn from(options: SequenceOptions) -> Selection {
        Selection { sequence: options.sequence, offset: options.offset, column: None }
    }
}

impl Selection {
    /// The first option given that needs a table.
    pub fn of_table(&self) -> Option<&'static str> {
        self.sequence.map(|_| "--sequence").or(self.offset.map(|_| "--offset"))
    }

    pub(super) fn check(&self, question: &Question, format: Format) -> Result<()> {
        let what = format!("`{}`", describe(question));
        if !matches!(question, Question::Census(Census { split: Split::Totals, .. })) {
            refuse(self.column.map(|_| "--column"), &what)?;
        }
        if !numbers::is_table(question) {
            return refuse(self.of_table(), &what);
        }
        let rows = diagram(question).map_or(0, |(bar, _)| bar.height());
        match (self.sequence, self.offset) {
            (Some(Sequence::Row(row)), _) if row > rows => Err(Error::Input(format!(
                "--sequence row:{row} is outside the table, whose last row is {rows}"
            ))),
            (None, Some(_)) if format != Format::Bfile => {
                Err(Error::input("--offset needs --sequence"))
            }
            (_, Some(0)) if matches!(question, Question::Grundy(_)) => {
                Err(Error::input("--offset 0 does not apply: the empty bar has no Grundy value"))
            }
            _ => Ok(()),
        }
    }
}
