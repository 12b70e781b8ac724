//! One sequence out of a table, or one column out of a census.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::names::spelled_by_name;
use crate::{Error, Result};

/// The part of an answer that is wanted; by default all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Selection {
    /// One sequence out of a table of numbers.
    pub sequence: Option<Sequence>,
    /// The index of its first term: 1, or 0 to start at the empty bar. A census takes it too.
    pub offset: Option<u32>,
    /// One column of a census.
    pub column: Option<Column>,
}

/// An order in which to read the bars of a table. It stops at the first bar outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sequence {
    /// The squares, spelled `diagonal`.
    Diagonal,
    /// 1×1, 1×2, 2×1, 1×3, …, spelled `antidiagonals`.
    Antidiagonals,
    /// The bars of K rows, spelled `row:K`.
    Row(u32),
    /// The bars n×(n+K), spelled `diagonal:K`.
    AboveDiagonal(u32),
}

/// A column of the [`Totals`](crate::Totals) of a census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Column {
    /// The diagrams.
    Positions,
    /// The games on them.
    Games,
    /// Those that the player to move loses.
    PPositions,
    /// Those with exactly one winning bite.
    OneWinningBite,
    /// Those with more.
    SeveralWinningBites,
    /// The winning bites of them all.
    WinningBites,
}

impl Selection {
    /// The whole answer.
    pub fn new() -> Selection {
        Selection::default()
    }

    /// Sets the sequence.
    pub fn sequence(self, sequence: impl Into<Option<Sequence>>) -> Selection {
        Selection { sequence: sequence.into(), ..self }
    }

    /// Sets the offset.
    pub fn offset(self, offset: impl Into<Option<u32>>) -> Selection {
        Selection { offset: offset.into(), ..self }
    }

    /// Sets the column.
    pub fn column(self, column: impl Into<Option<Column>>) -> Selection {
        Selection { column: column.into(), ..self }
    }
}

impl Sequence {
    /// The bars from side `first` on, until one is outside a table of `rows`×`cols`.
    pub(crate) fn bars(self, first: u32, rows: u32, cols: u32) -> impl Iterator<Item = (u32, u32)> {
        let next = move |&(m, n): &(u32, u32)| match self {
            Sequence::Diagonal | Sequence::AboveDiagonal(_) => Some((m + 1, n + 1)),
            Sequence::Row(_) => Some((m, n + 1)),
            Sequence::Antidiagonals if n == first => Some((first, m + 1)),
            Sequence::Antidiagonals => Some((m + 1, n - 1)),
        };
        let start = match self {
            Sequence::Row(row) => (row, first),
            Sequence::AboveDiagonal(more) => (first, first + more),
            _ => (first, first),
        };
        std::iter::successors(Some(start), next).take_while(move |&(m, n)| m <= rows && n <= cols)
    }
}

impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Sequence> {
        match text.split_once(':').map_or((text, None), |(name, k)| (name, Some(k.parse()))) {
            ("diagonal", None | Some(Ok(0))) => Ok(Sequence::Diagonal),
            ("diagonal", Some(Ok(more))) => Ok(Sequence::AboveDiagonal(more)),
            ("antidiagonals", None) => Ok(Sequence::Antidiagonals),
            ("row", Some(Ok(row @ 1..))) => Ok(Sequence::Row(row)),
            _ => Err(Error::invalid(
                "give diagonal, diagonal:K with K from 0 up, antidiagonals, or row:K with K from 1 up",
            )),
        }
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Sequence::Diagonal => out.write_str("diagonal"),
            Sequence::Antidiagonals => out.write_str("antidiagonals"),
            Sequence::Row(row) => write!(out, "row:{row}"),
            Sequence::AboveDiagonal(more) => write!(out, "diagonal:{more}"),
        }
    }
}

impl Column {
    /// Every column, in the order of a census.
    pub const ALL: &[Column] = &[
        Column::Positions,
        Column::Games,
        Column::PPositions,
        Column::OneWinningBite,
        Column::SeveralWinningBites,
        Column::WinningBites,
    ];

    /// Its name in CSV, which it also parses from.
    pub fn name(self) -> &'static str {
        match self {
            Column::Positions => "positions",
            Column::Games => "games",
            Column::PPositions => "p_positions",
            Column::OneWinningBite => "one_winning_bite",
            Column::SeveralWinningBites => "several_winning_bites",
            Column::WinningBites => "winning_bites",
        }
    }
}

spelled_by_name!(Column, "column of a census");
