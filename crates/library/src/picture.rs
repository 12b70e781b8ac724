//! Pictures, which every front end shows alike.

mod chart;
mod drawing;
mod figure;
mod hasse;
mod lattice;
mod openings;
mod scene;
mod style;
mod svg;
mod tile;

use chomp_lattice::Shape;

pub(crate) use self::chart::by_bites;
pub(crate) use self::drawing::Drawing;
use self::figure::Drawn;
pub(crate) use self::figure::Figure;
pub(crate) use self::lattice::{check_lattice, lattice};
pub(crate) use self::openings::openings;
pub(crate) use self::scene::{Scene, check_board};
pub use self::style::Style;
pub(crate) use self::svg::Svg;
pub(crate) use self::tile::{Mark, Tile, panel};
use crate::{Board, Error, Result};

/// The most squares in one picture.
const MOST_SQUARES: u64 = 250_000;

/// A picture of a position or of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    drawn: Drawn,
    style: Style,
    svg: String,
}

impl Picture {
    fn new(drawn: Drawn, style: Style) -> Picture {
        Picture { svg: drawn.page(style), drawn, style }
    }

    /// A diagram with its poison, if it has at most 250,000 squares.
    pub fn of(shape: &Shape) -> Result<Picture> {
        Picture::of_board(&shape.clone().into())
    }

    /// Any board of at most 250,000 squares, or a poset of at most 1,000 elements.
    pub fn of_board(board: &Board) -> Result<Picture> {
        check_board(board, &[])?;
        Ok(Scene::of(board).figure().page(&board.to_string()))
    }

    /// How many squares, cubes, divisors or elements the picture of a board has, found at once.
    pub fn pieces(board: &Board) -> u64 {
        scene::tiles(board, &[])
    }

    /// The same picture in another style.
    pub fn styled(self, style: Style) -> Picture {
        if style == self.style { self } else { Picture::new(self.drawn, style) }
    }

    /// The picture as an SVG document.
    pub fn svg(&self) -> &str {
        &self.svg
    }
}

/// Refuses a picture of too many squares. Call it before any work.
pub(crate) fn check_size(squares: u64) -> Result<()> {
    check_limit(squares, "squares", MOST_SQUARES)
}

fn check_limit(count: u64, things: &str, most: u64) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    Err(Error::invalid(format!("the picture would have {count} {things}, and the limit is {most}")))
}
