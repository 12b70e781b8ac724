//! The pictures that go with the rules.

use chomp::chocolate::{Bar, Height};
use chomp::{Board, Play};
use serde::Deserialize;
use tsify::Tsify;

use crate::refusal::Result;

/// The kinds of board that have rules of their own.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Bar,
    Skew,
    Box,
    Divisors,
    Chocolate,
}

/// A small board, mostly after one bite, which `site/parts/rules.tsx` describes.
pub fn example(kind: Kind) -> Result<String> {
    let on = |board: &str| Play::between_people(board.parse::<Board>()?);
    let (mut play, bite) = match kind {
        Kind::Bar => (on("3x5")?, "2,3"),
        Kind::Skew => (on("5,5,4/1")?, "2,3"),
        Kind::Box => (on("2x3x2")?, "2,2,1"),
        Kind::Divisors => (on("divisors 36")?, "6"),
        Kind::Chocolate => {
            let bar = Bar::new(&Height::expression("z/2")?, &[2, 5])?;
            return Ok(bar.drawing()?.picture()?.svg().into());
        }
    };
    play.bite(play.read(bite)?)?;
    Ok(play.picture(&[])?.svg().into())
}
