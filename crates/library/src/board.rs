//! What a game is played on, and how a bite is named there.

use std::fmt;
use std::str::FromStr;

use chomp_lattice::{Bite, InfiniteShape, Position, Shape};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, Setting};

/// Anything that can be played on. It parses from every spelling of a position, and displays as
/// one that parses back.
///
/// ```
/// use chomp::{Board, Shape};
///
/// assert_eq!("2x3".parse(), Ok(Board::Diagram(Shape::new([3, 3]))));
/// assert_eq!("2x3x4".parse(), Ok(Board::Box(vec![2, 3, 4])));
/// assert_eq!(Board::Divisors(720).to_string(), "divisors 720");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Board {
    /// A bar, or any other Young diagram.
    Diagram(Shape),
    /// A box of any dimension, by its sides.
    Box(Vec<u32>),
    /// The divisors of a number. A bite takes a divisor and its multiples, and 1 is the poison.
    Divisors(u64),
    /// A diagram with infinite rows or columns, which only [`SolveInfinite`](crate::SolveInfinite)
    /// and [`GrundyInfinite`](crate::GrundyInfinite) answer.
    Infinite(InfiniteShape),
}

/// A bite, named as its [`Board`] names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Move {
    /// A square of a diagram.
    Square(Bite),
    /// A cell of a box, with coordinates from 1.
    Cell(Vec<u32>),
    /// A divisor.
    Divisor(u64),
}

impl Board {
    /// The diagram, for a question that `what` names and that takes nothing else.
    pub(crate) fn diagram(&self, what: &str) -> Result<&Shape> {
        match self {
            Board::Diagram(shape) => Ok(shape),
            Board::Infinite(_) => Err(self.refusal_as_infinite()),
            _ => Err(Error::invalid(format!(
                "{what} needs a bar or row lengths, and does not apply to a box or to divisors"
            ))),
        }
    }

    /// The refusal of an infinite board by a question about finite ones.
    pub(crate) fn refusal_as_infinite(&self) -> Error {
        Error::invalid(format!(
            "{self} is infinite, and has only its winning bites and its Grundy value to ask for"
        ))
    }

    /// The largest bar of a table.
    pub(crate) fn bar(&self) -> Result<&Shape> {
        let shape = self.diagram("a table").map_err(|error| error.about(Setting::EveryBar))?;
        if shape.is_empty() || !shape.is_bar() {
            let message = format!("a table needs a bar such as 7x9, not {self}");
            return Err(Error::invalid(message).about(Setting::EveryBar));
        }
        Ok(shape)
    }

    /// Refuses the empty bar, on which nobody has a move, and an infinite one.
    pub(crate) fn playable(&self) -> Result<&Board> {
        match self {
            Board::Diagram(shape) if shape.is_empty() => {
                Err(Error::invalid("the bar is empty: the game is over, and nobody has a move"))
            }
            Board::Infinite(_) => Err(self.refusal_as_infinite()),
            _ => Ok(self),
        }
    }
}

impl From<Shape> for Board {
    fn from(shape: Shape) -> Board {
        Board::Diagram(shape)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        if let Some(number) = text.strip_prefix("divisors ") {
            let number = number.trim().parse().ok().filter(|&number| number > 0);
            return number.map(Board::Divisors).ok_or_else(|| {
                Error::invalid("the divisor game needs a whole number from 1 to 2^64 - 1")
            });
        }
        if InfiniteShape::is_meant(text) {
            return Ok(Board::Infinite(text.parse()?));
        }
        Ok(match text.parse()? {
            Position::Diagram(shape) => Board::Diagram(shape),
            Position::Box(sides) => Board::Box(sides),
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Board::Diagram(shape) => out.write_str(&shape.compact()),
            Board::Box(sides) => Position::Box(sides.clone()).fmt(out),
            Board::Divisors(number) => write!(out, "divisors {number}"),
            Board::Infinite(position) => position.fmt(out),
        }
    }
}

impl Move {
    /// Its coordinates with commas between them, or the divisor.
    pub(crate) fn bare(&self) -> String {
        match self {
            Move::Square(Bite { row, col }) => format!("{row},{col}"),
            Move::Cell(cell) => cell.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
            Move::Divisor(divisor) => divisor.to_string(),
        }
    }
}

impl From<Bite> for Move {
    fn from(bite: Bite) -> Move {
        Move::Square(bite)
    }
}

/// `(3,4)`, `(2,2,2)` or `12`.
impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Divisor(divisor) => divisor.fmt(out),
            _ => write!(out, "({})", self.bare()),
        }
    }
}
