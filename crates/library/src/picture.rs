//! Pictures, which every front end shows alike.

mod drawing;
mod openings;
mod svg;

use chomp_lattice::Shape;

pub(crate) use self::drawing::Drawing;
pub(crate) use self::openings::openings;
pub(crate) use self::svg::Svg;
use crate::{Error, Result};

/// The most squares in one picture.
const MOST_SQUARES: u64 = 250_000;

/// A picture of a position or of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    svg: String,
}

impl Picture {
    /// A diagram with its poison, if it has at most 250,000 squares.
    pub fn of(shape: &Shape) -> Result<Picture> {
        check_size(shape.area())?;
        Ok(Drawing::of(shape).picture(&shape.compact()))
    }

    /// The picture as an SVG document.
    pub fn svg(&self) -> &str {
        &self.svg
    }
}

/// Refuses a picture of too many squares. Call it before any work.
pub(crate) fn check_size(squares: u64) -> Result<()> {
    if squares <= MOST_SQUARES {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "the picture would have {squares} squares, and the limit is {MOST_SQUARES}"
    )))
}
