//! The options that take one sequence out of a table.

use chomp::{Selection, Sequence};
use clap::Args;

#[derive(Clone, Debug, Default, Args)]
pub struct SequenceOptions {
    /// One sequence out of the table, which it implies: diagonal, diagonal:K for the bars
    /// n x (n+K), antidiagonals or row:K
    #[arg(long, help_heading = "Output")]
    pub sequence: Option<Sequence>,

    /// Index the sequence from 1, or from the empty bar at 0 [default: 1]
    #[arg(long, value_name = "0|1", help_heading = "Output")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=1))]
    pub offset: Option<u32>,
}

impl SequenceOptions {
    pub fn selection(&self) -> Selection {
        Selection::new().sequence(self.sequence).offset(self.offset)
    }

    /// The first option given, all of which need a table.
    pub fn given(&self) -> Option<&'static str> {
        first_option(&self.selection())
    }
}

pub fn first_option(selection: &Selection) -> Option<&'static str> {
    selection.sequence.map(|_| "--sequence").or(selection.offset.map(|_| "--offset"))
}
