//! A position inside a board.

use std::fmt;

use chomp_games::posets::Part;

use crate::{Board, Heights, InfiniteShape, Move, Shape, Skew};

/// A position inside a [`Board`], in the terms of that board. [`Board::part`] makes a board of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// Inside a diagram.
    Diagram(Shape),
    /// Inside an infinite diagram, and still infinite.
    Infinite(InfiniteShape),
    /// Inside a skew shape. It has the poison of the whole shape, even where it has a least square.
    Skew(Skew),
    /// Inside a box of three dimensions, whole or partly eaten.
    Heights(Heights),
    /// Inside any other board: these maximal elements and all below them. An added poison has no
    /// name, so alone it is an empty list.
    Below(Vec<Move>),
}

impl Position {
    pub(crate) fn of(part: Part) -> Position {
        match part {
            Part::Skew(skew) => Position::Skew(skew),
            Part::Heights(heights) => Position::Heights(heights),
            Part::Below(maximal) => Position::Below(maximal.into_iter().map(Move::of).collect()),
        }
    }
}

/// `3,2`, `3,2/1`, `2/1 +poison`, `heights 2,1;1` or `{a, b}`.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Position::Diagram(shape) => shape.fmt(out),
            Position::Infinite(shape) => shape.fmt(out),
            Position::Skew(skew) => write!(out, "{skew:#}"),
            Position::Heights(heights) => Board::Heights(heights.clone()).fmt(out),
            Position::Below(maximal) => write!(out, "{{{}}}", crate::names::listed(maximal)),
        }
    }
}
