//! Infinite Chomp: winning bites and Grundy values, each proved or else marked as not settled.
//!
//! `docs/theory.md` has the proofs. They reduce a position, turned so that it has at least as many
//! infinite rows as columns, to a theorem, to one finite sweep, or to a search along two rows.

mod bites;
#[cfg(test)]
mod tests;
mod values;

use std::fmt;

use chomp_lattice::InfiniteShape;
use serde::{Deserialize, Serialize};

pub use self::bites::InfiniteBites;
pub use self::values::{InfiniteValue, Ordinal, Values};
use crate::theorems::Theorem;

/// An infinite position to ask about. Each of its methods gives the simpler question that answers
/// one about it. Its JSON is a file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Infinite {
    pub position: InfiniteShape,
    /// The greatest length to which infinite rows are searched; by default the program chooses.
    pub up_to: Option<u32>,
}

/// What an answer about an infinite position rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// A theorem alone.
    Theorem(Theorem),
    /// A theorem, which leaves a finite position to be swept.
    Sweep(Theorem),
    /// A search along two infinite rows, which had proved all that was needed at this length.
    Period(u32),
    /// It is not settled. Rows were searched up to this length, if a search applies.
    NotSettled(Option<u32>),
}

impl Basis {
    /// The theorem, if it rests on one.
    pub fn theorem(self) -> Option<Theorem> {
        match self {
            Basis::Theorem(theorem) | Basis::Sweep(theorem) => Some(theorem),
            _ => None,
        }
    }

    /// The length to which infinite rows were searched, if they were.
    pub fn searched_to(self) -> Option<u32> {
        match self {
            Basis::Period(length) | Basis::NotSettled(Some(length)) => Some(length),
            _ => None,
        }
    }

    /// Whether the answer is proved and whole.
    pub fn is_settled(self) -> bool {
        !matches!(self, Basis::NotSettled(_))
    }
}

/// How it is proved, or how far the search got.
impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Basis::Theorem(theorem) => write!(f, "proved by {theorem}"),
            Basis::Sweep(theorem) => write!(f, "proved by {theorem}, and a finite sweep"),
            Basis::Period(length) => {
                write!(
                    f,
                    "proved by a search of the infinite rows, which settled it at length {length}"
                )
            }
            Basis::NotSettled(Some(length)) => {
                write!(f, "not settled by a search to length {length}")
            }
            Basis::NotSettled(None) => f.write_str("not settled by any theorem or search here"),
        }
    }
}

/// The position with at least as many infinite rows as columns, and whether that turned it.
fn turned(position: &InfiniteShape) -> (InfiniteShape, bool) {
    match position.lines() {
        Some((rows, cols)) if rows < cols => (position.conjugate(), true),
        _ => (position.clone(), false),
    }
}
