//! One tile of chocolate, and a panel of them.

use std::fmt::Display;

use super::{Figure, Svg};
use crate::Move;
use crate::cells::with_commas;

const LEAST_SIDE: usize = 36;
const TALLEST: usize = 52;
const LETTER: usize = 8;
/// A number with more digits is rounded, and exact only in its tooltip.
const MOST_DIGITS: usize = 6;
/// In a box of 20 by 20 about the origin.
const SKULL: &str = "M0-9c-5 0-8 3-8 7 0 3 1 4 3 5v5h3v-2h1v2h2v-2h1v2h3v-5c2-1 3-2 3-5 0-4-3-7-8-7z\
                     M-3.5-4a2 2.3 0 1 0 .01 0zM3.5-4a2 2.3 0 1 0 .01 0zM0 1l-1.2 2.5h2.4z";

/// What an answer says of one bite.
#[derive(Clone, Default)]
pub struct Mark {
    pub wins: bool,
    /// A few characters on the tile.
    pub label: String,
    /// The same in full, for a tooltip and a screen reader.
    pub remark: String,
}

impl Mark {
    pub fn outcome(wins: bool) -> Mark {
        let (label, remark) = if wins { ("W", "wins") } else { ("L", "loses") };
        Mark { wins, label: label.into(), remark: remark.into() }
    }

    /// For a bite that leaves this Grundy value.
    pub fn grundy(value: u32) -> Mark {
        let remark = format!("leaves Grundy value {value}");
        Mark { wins: value == 0, label: value.to_string(), remark }
    }

    /// For a bite that leaves this many games.
    pub fn games(games: impl Display) -> Mark {
        let digits = games.to_string();
        let remark = format!("leaves {digits} game{}", if digits == "1" { "" } else { "s" });
        Mark { wins: false, label: rounded(&digits), remark }
    }
}

/// The digits of a number, or two of them and an exponent.
pub fn rounded(digits: &str) -> String {
    if digits.len() <= MOST_DIGITS {
        return digits.into();
    }
    let leading = (digits[..3].parse::<usize>().expect("they are digits") + 5) / 10;
    let (leading, exponent) =
        if leading == 100 { (10, digits.len()) } else { (leading, digits.len() - 1) };
    format!("≈{}.{}e{exponent}", leading / 10, leading % 10)
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum State {
    #[default]
    Whole,
    Eaten,
    /// Eaten, by the last bite that was aimed at it.
    Chosen,
}

#[derive(Default)]
pub struct Tile {
    /// Its row and column in a panel, from 0.
    pub place: (usize, usize),
    /// An added poison has none.
    pub bite: Option<Move>,
    /// Its coordinates, on a board where a bite eats exactly the tiles whose coordinates are all at
    /// least as large.
    pub cell: Vec<u32>,
    /// What it is called, where its place does not say.
    pub name: String,
    pub is_poison: bool,
    pub state: State,
    pub mark: Mark,
}

impl Tile {
    /// The width and height in which each of these has room.
    pub fn size_for(tiles: &[Tile]) -> (usize, usize) {
        let words = tiles.iter().flat_map(|tile| [&tile.name, &tile.mark.label]);
        let letters = words.map(|word| word.chars().count()).max().unwrap_or(0);
        let has_two_lines = tiles.iter().any(|it| !it.name.is_empty() && !it.mark.label.is_empty());
        let width = (LETTER * letters + 14).max(if has_two_lines { 46 } else { LEAST_SIDE });
        (width, width.min(TALLEST))
    }

    fn class(&self) -> &'static str {
        match self.state {
            State::Chosen => "chosen",
            State::Eaten => "eaten",
            State::Whole if self.is_poison => "poison",
            State::Whole if self.mark.wins => "winning",
            State::Whole => "chocolate",
        }
    }

    /// A page can play on it: `data-bite` is the bite as it is typed, and `data-cell` its cell.
    pub fn draw(&self, svg: &mut Svg, (x, y): (usize, usize), (width, height): (usize, usize)) {
        let (class, place) = (self.class(), format!("translate({x} {y})"));
        let bite = self.bite.as_ref().map(|bite| crate::escape::label(&bite.bare()).into_owned());
        let cell = with_commas(&self.cell);
        let mut attributes: Vec<(&str, &dyn Display)> =
            vec![("class", &class), ("transform", &place)];
        attributes.extend(bite.as_ref().map(|bite| ("data-bite", bite as &dyn Display)));
        attributes.extend((!cell.is_empty()).then_some(("data-cell", &cell as &dyn Display)));
        svg.inline("g", &attributes, |svg| {
            if let Some(bite) = self.bite.as_ref().filter(|_| !self.mark.remark.is_empty()) {
                svg.title(&format!("{bite} {}", self.mark.remark));
            }
            let mut slab = |class: &str, inset: usize| {
                let (width, height) = (width - 2 * inset, height - 2 * inset);
                svg.shape(
                    "rect",
                    &[
                        ("class", &class),
                        ("x", &inset),
                        ("y", &inset),
                        ("width", &width),
                        ("height", &height),
                        ("rx", &3),
                    ],
                );
            };
            slab("slab", 1);
            match self.state {
                State::Whole => {
                    slab("bevel", 4);
                    self.draw_face(svg, width / 2, height / 2);
                }
                State::Chosen => svg.text("dark", width / 2, height / 2 + 5, "★"),
                State::Eaten => {}
            }
        });
    }

    fn draw_face(&self, svg: &mut Svg, x: usize, y: usize) {
        let ink = if self.class() == "winning" { "dark" } else { "light" };
        let Tile { name, mark: Mark { label, .. }, .. } = self;
        if self.is_poison {
            let is_alone = name.is_empty() && label.is_empty();
            let place = if is_alone {
                format!("translate({x} {y})")
            } else {
                "translate(9 10) scale(.55)".into()
            };
            svg.shape("path", &[("class", &"skull"), ("transform", &place), ("d", &SKULL)]);
        }
        let shift = if name.is_empty() || label.is_empty() { 0 } else { 7 };
        // Draw a name small where it could be mistaken for an answer.
        let is_small = shift > 0 || self.is_poison;
        svg.text(&format!("{ink}{}", if is_small { " name" } else { "" }), x, y + 5 - shift, name);
        svg.text(if label == "L" { "faint" } else { ink }, x, y + 5 + shift, label);
    }
}

/// Pieces in rows and columns, which may be numbered from 1.
pub fn panel(tiles: Vec<Tile>, size: (usize, usize), is_numbered: bool) -> Figure<'static> {
    let rows = tiles.iter().map(|tile| tile.place.0 + 1).max().unwrap_or(0);
    let cols = tiles.iter().map(|tile| tile.place.1 + 1).max().unwrap_or(0);
    let digits = |number: usize| number.to_string().len();
    let (left, top) = if is_numbered { (7 * digits(rows) + 10, 16) } else { (0, 0) };
    let (width, height) = (size.0.max(7 * digits(cols) + 4), size.1);
    Figure::new(left + cols * width, top + rows * height, move |svg| {
        if is_numbered {
            (0..cols).for_each(|col| {
                svg.text("axis", left + col * width + width / 2, top - 5, &(col + 1).to_string())
            });
            (0..rows).for_each(|row| {
                svg.text(
                    "axis",
                    left / 2 - 1,
                    top + row * height + height / 2 + 4,
                    &(row + 1).to_string(),
                )
            });
        }
        for tile in &tiles {
            let (row, col) = tile.place;
            tile.draw(svg, (left + col * width, top + row * height), (width, height));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::rounded;

    #[test]
    fn long_numbers_are_rounded_to_two_digits() {
        let shown = ["999999", "1049999", "1050000", "9950000"].map(rounded);
        assert_eq!(shown, ["999999", "≈1.0e6", "≈1.1e6", "≈1.0e7"]);
    }
}
