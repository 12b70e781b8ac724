//! The ways to have eaten a staircase from the far corner of a bar.
//!
//! Seen from that corner, the eaten part is a diagram e, and biting a square (r, c) outside it
//! adds the rectangle r×c. With W(empty) = 1, each e hands W(e) on to every such union, at one
//! addition for each staircase and square. The size of the bar plays no part.

use chomp_engine::plain::Numbering;
use chomp_engine::{Needs, exact};
use chomp_lattice::Shape;
use num_bigint::BigUint;

use crate::{Refusal, route};

const MAX_SQUARES: u64 = 2000;
/// The most staircases times squares.
const MAX_WORK: f64 = 4e8;

/// The staircases between two reports of progress.
const STRIDE: usize = 1 << 10;

/// What [`ways_to_eat`] takes, or why `shape` is too large for it.
pub fn eating_needs(shape: &Shape) -> Result<Needs, Refusal> {
    if shape.area() > MAX_SQUARES || shape.positions() * shape.area() as f64 > MAX_WORK {
        return Err(Refusal::PastLimit(format!(
            "the staircase is too large: it may have {MAX_SQUARES} squares, and its squares times \
             the staircases inside it may come to {MAX_WORK}, which allows 12x12"
        )));
    }
    let (positions, squares) = (shape.positions(), shape.area() as f64);
    // The ways are no more than the games, and most staircases have half the squares.
    let each = 48.0 + exact::log2_games_at_most(&route::swept(shape)) / 16.0;
    let (memory, seconds) = (positions * each, 1e-8 * positions * squares);
    Ok(Needs { positions, memory, seconds, ..Needs::default() })
}

/// W for every staircase inside `shape`, in the order of [`Shape::inside`]; its own is the last.
/// `go_on` is told the share done, and cancels with `false`, which gives `None`.
pub fn ways_to_eat(
    shape: &Shape,
    go_on: &dyn Fn(f64) -> bool,
) -> Result<Option<Vec<BigUint>>, Refusal> {
    eating_needs(shape)?;
    let numbering = Numbering::new(shape).expect("its staircases are few");
    let mut ways = vec![BigUint::ZERO; numbering.total(0) as usize];
    ways[0] = 1u32.into();
    for (number, eaten) in shape.inside().enumerate() {
        if number % STRIDE == 0 && !go_on(number as f64 / ways.len() as f64) {
            return Ok(None);
        }
        let (done, larger) = ways.split_at_mut(number + 1);
        for col in 1..=shape.width() {
            let mut ahead = 0;
            let in_shape = (0..shape.rows().len()).take_while(|&row| col <= shape.row(row));
            for row in in_shape.filter(|&row| eaten.row(row) < col) {
                ahead += numbering.shorter(row, col) - numbering.shorter(row, eaten.row(row));
                larger[ahead as usize - 1] += &done[number];
            }
        }
    }
    Ok(Some(ways))
}
