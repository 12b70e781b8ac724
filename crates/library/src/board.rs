//! What a game is played on, and how a bite is named there.

pub mod as_diagram;
pub mod posets;

use std::fmt;
use std::str::FromStr;

use chomp_lattice::{Bite, InfiniteShape, Position, Shape};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::cells::with_commas;
use crate::escape;
use crate::{Error, Heights, Poset, Result, Setting, Skew};

/// Anything that can be played on. It parses from every spelling of a position, and displays as
/// one that parses back, unless it is a [`Poset`].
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
    /// The squares of one diagram outside another.
    Skew(Skew),
    /// A partly eaten box of three dimensions.
    Heights(Heights),
    /// Any finite poset. A bite takes an element and all above it.
    ///
    /// ```
    /// use chomp::{Move, Poset, Question, Solve};
    ///
    /// let fork = Poset::new([("root", "a"), ("a", "b"), ("root", "c")])?;
    /// assert_eq!(Solve::new(fork).answer()?.winning_bites(), [Move::Element("b".into())]);
    /// # Ok::<(), chomp::Error>(())
    /// ```
    Poset(Poset),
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
    /// An element of a poset, by its label.
    Element(String),
    /// A cut of a [chocolate bar](crate::chocolate), by the coordinates of what it leaves.
    Cut(Vec<u32>),
}

impl Board {
    /// Whether every question adds a poison below it, because it has no least element or is part of
    /// a board that has none.
    pub fn adds_poison(&self) -> bool {
        matches!(self, Board::Skew(_) | Board::Poset(_))
            && posets::Elements::of(self).is_ok_and(|all| all.name(0).is_none())
    }

    /// The columns of a sheet that hold a bite.
    pub(crate) fn bite_columns(&self) -> Vec<String> {
        let axes = |count: usize| (1..=count).map(|axis| format!("x{axis}")).collect();
        match self {
            Board::Diagram(_) | Board::Infinite(_) | Board::Skew(_) => {
                vec!["row".into(), "col".into()]
            }
            Board::Box(sides) => axes(sides.len()),
            Board::Heights(_) => axes(3),
            Board::Divisors(_) => vec!["divisor".into()],
            Board::Poset(_) => vec!["element".into()],
        }
    }

    /// The diagram, for a question that `what` names and that takes nothing else.
    pub(crate) fn diagram(&self, what: &str) -> Result<&Shape> {
        match self {
            Board::Diagram(shape) => Ok(shape),
            Board::Infinite(_) => Err(self.refusal_as_infinite()),
            _ => Err(Error::invalid(format!(
                "{what} needs a bar or row lengths, not a box or another poset such as {self}"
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
        let shape =
            self.diagram("a table").map_err(|error| error.with_setting(Setting::EveryBar))?;
        if shape.is_empty() || !shape.is_bar() {
            let message = format!("a table needs a bar such as 7x9, not {self}");
            return Err(Error::invalid(message).with_setting(Setting::EveryBar));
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

impl From<Poset> for Board {
    fn from(poset: Poset) -> Board {
        Board::Poset(poset)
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
        if let Some(heights) = text.strip_prefix("heights ") {
            return Ok(Board::Heights(heights.parse()?));
        }
        if text.contains('/') {
            let skew: Skew = text.parse()?;
            let is_whole = skew.inner().is_empty() && !skew.keeps_poison();
            return Ok(if is_whole { skew.outer().clone().into() } else { Board::Skew(skew) });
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
            Board::Skew(skew) => write!(out, "{skew}"),
            Board::Heights(heights) => write!(out, "heights {heights}"),
            Board::Poset(poset) => match poset.labels().len() {
                1 => write!(out, "poset of 1 element"),
                elements => write!(out, "poset of {elements} elements"),
            },
        }
    }
}

impl Move {
    /// Its coordinates with commas between them, or the divisor, or the label.
    pub fn bare(&self) -> String {
        match self {
            Move::Square(Bite { row, col }) => format!("{row},{col}"),
            Move::Cell(cell) | Move::Cut(cell) => with_commas(cell),
            Move::Divisor(divisor) => divisor.to_string(),
            Move::Element(label) => label.clone(),
        }
    }

    /// Its row in a sheet.
    pub(crate) fn cells(&self) -> Vec<Value> {
        match self {
            Move::Square(at) => vec![at.row.into(), at.col.into()],
            Move::Cell(cell) | Move::Cut(cell) => cell.iter().map(|&x| x.into()).collect(),
            Move::Divisor(_) | Move::Element(_) => vec![self.bare().into()],
        }
    }
}

impl From<Bite> for Move {
    fn from(bite: Bite) -> Move {
        Move::Square(bite)
    }
}

/// Whether a label can stand in a sentence or a list, and be told from what is around it.
fn stands_bare(label: &str) -> bool {
    let inside = |(open, close)| label.strip_prefix(open)?.strip_suffix(close);
    let inside = [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find_map(inside);
    let (text, marks) = inside.map_or((label, " ,;<>()[]{}\""), |inside| (inside, "()[]{}\""));
    let is_odd = |c: char| (c.is_whitespace() && c != ' ') || marks.contains(c);
    !label.is_empty() && !text.contains(is_odd)
}

/// `(3,4)`, `(2,2,2)`, `12` or a label, which is a JSON string if it has spaces or signs.
impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Divisor(divisor) => divisor.fmt(out),
            Move::Element(label) if stands_bare(label) => out.write_str(&escape::label(label)),
            Move::Element(label) => out.write_str(&escape::json(&label.as_str().into())),
            _ => write!(out, "({})", self.bare()),
        }
    }
}
