//! The ways to have eaten a staircase from the far corner of a bar.
//!
//! Seen from that corner, the eaten part is a diagram e, and biting a square (r, c) outside it
//! adds the rectangle r×c. With W(empty) = 1, each e hands W(e) on to every such union, at one
//! addition for each staircase and square. The size of the bar plays no part.

use chomp_lattice::Shape;
use num_bigint::BigUint;

use super::numbering::Numbering;
use crate::Refusal;

const MAX_SQUARES: u64 = 2000;
/// The most staircases times squares.
const MAX_WORK: f64 = 4e8;

/// W for every staircase inside `shape`, in the order of [`Shape::inside`]; its own is the last.
pub fn ways_to_eat(shape: &Shape) -> Result<Vec<BigUint>, Refusal> {
    if shape.area() > MAX_SQUARES || shape.positions() * shape.area() as f64 > MAX_WORK {
        return Err(Refusal::PastLimit(format!(
            "the staircase is too large: it may have {MAX_SQUARES} squares, and its squares times \
             the staircases inside it may come to {MAX_WORK}, which allows 12x12"
        )));
    }
    let numbering = Numbering::new(shape);
    let mut ways = vec![BigUint::ZERO; numbering.choices(0)];
    ways[0] = 1u32.into();
    let mut eaten = vec![0; shape.rows().len()];
    for number in 0..ways.len() {
        let (done, larger) = ways.split_at_mut(number + 1);
        for col in 1..=shape.width() {
            let mut ahead = 0;
            let in_shape = (0..eaten.len()).take_while(|&row| col <= shape.row(row));
            for row in in_shape.filter(|&row| eaten[row] < col) {
                ahead += numbering.term(row, col) - numbering.term(row, eaten[row]);
                larger[ahead - 1] += &done[number];
            }
        }
        numbering.advance(&mut eaten);
    }
    Ok(ways)
}
