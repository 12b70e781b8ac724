//! Skew shapes: the squares of one diagram outside another.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::notation::unreadable;
use crate::{Bite, NotationError, Shape};

/// What follows a shape that [keeps a poison](Skew::keeps_poison).
const WITH_POISON: &str = "+poison";

/// Typed as `5,4,3/2,1`. Its squares keep their rows and columns in the outer diagram.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Skew {
    outer: Shape,
    inner: Shape,
    keeps_poison: bool,
}

impl Skew {
    /// `None` unless `inner` fits inside `outer`.
    pub fn new(outer: Shape, inner: Shape) -> Option<Skew> {
        outer.contains(&inner).then_some(Skew { outer, inner, keeps_poison: false })
    }

    /// Whether it has a least square, but keeps the poison that was added below a larger shape. It
    /// is then typed as `3,1/1 +poison`.
    pub fn keeps_poison(&self) -> bool {
        self.keeps_poison
    }

    fn has_least_square(&self) -> bool {
        let starts_anew = |&row: &usize| row == 0 || self.inner.row(row) < self.inner.row(row - 1);
        let rows = 0..self.outer.rows().len();
        rows.filter(|&row| self.inner.row(row) < self.outer.row(row)).filter(starts_anew).count()
            == 1
    }

    fn with_poison(self, is_added: bool) -> Skew {
        Skew { keeps_poison: is_added && self.has_least_square(), ..self }
    }

    /// The diagram that it is cut from.
    pub fn outer(&self) -> &Shape {
        &self.outer
    }

    /// The diagram that is cut out.
    pub fn inner(&self) -> &Shape {
        &self.inner
    }

    /// Its squares, in lexicographic order.
    pub fn squares(&self) -> impl Iterator<Item = Bite> + '_ {
        (1..).zip(self.outer.rows()).flat_map(|(row, &length)| {
            (self.inner.row(row as usize - 1) + 1..=length).map(move |col| Bite { row, col })
        })
    }

    /// The skew shape of just these squares, which are a down-set of it in lexicographic order.
    #[doc(hidden)]
    pub fn part(&self, squares: impl IntoIterator<Item = Bite>) -> Skew {
        let mut rows = self.inner.rows().to_vec();
        for Bite { row, col } in squares {
            rows.resize(rows.len().max(row as usize), 0);
            rows[row as usize - 1] = col;
        }
        let part = Skew { outer: Shape::new(rows), ..self.clone() };
        part.with_poison(self.keeps_poison || !self.has_least_square())
    }
}

impl FromStr for Skew {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Skew, NotationError> {
        // Beside a slash, a lone number can only be one row.
        let diagram = |side: &str| match side.trim().parse::<u32>() {
            Ok(length) => format!("({length})").parse(),
            Err(_) => side.parse::<Shape>(),
        };
        let bare = text.trim_end().strip_suffix(WITH_POISON).map(str::trim_end);
        let sides: Vec<&str> = bare.unwrap_or(text).split('/').collect();
        let why = match sides[..] {
            [outer, inner] if !outer.trim().is_empty() && !inner.trim().is_empty() => {
                match Skew::new(diagram(outer)?, diagram(inner)?) {
                    Some(skew) => return Ok(skew.with_poison(bare.is_some())),
                    None => "the second diagram does not fit inside the first",
                }
            }
            _ => "write two diagrams with one slash between them, as in 5,4,3/2,1",
        };
        Err(unreadable(text, format!("is no skew shape: {why}")))
    }
}

/// The short spelling of both diagrams. The alternate form, for lists, has every row length.
impl fmt::Display for Skew {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |shape: &Shape| match shape.height() {
            ..2 => shape.width().to_string(),
            _ if f.alternate() => shape.to_string(),
            _ => shape.compact(),
        };
        let (outer, inner) = (spell(&self.outer), spell(&self.inner));
        match self.keeps_poison {
            true => write!(f, "{outer}/{inner} {WITH_POISON}"),
            false => write!(f, "{outer}/{inner}"),
        }
    }
}

impl TryFrom<String> for Skew {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Skew, NotationError> {
        text.parse()
    }
}

impl From<Skew> for String {
    fn from(skew: Skew) -> String {
        skew.to_string()
    }
}
