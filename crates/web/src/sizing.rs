//! What a browser can compute and draw. Nothing here does any of the work.

use chomp::{Board, Picture, Question, Runner};

use crate::refusal::{Refusal, Result};

/// Plans are for native code, with its wider vectors.
const SLOWDOWN: f64 = 4.0;
/// A page with more pieces than this answers too slowly to the pointer.
pub const MOST_PIECES: u64 = 10_000;

/// The seconds that a question would take, if it fits the memory.
pub fn seconds(question: &impl Question) -> Result<f64> {
    seconds_with(&Runner::new(), question)
}

pub fn seconds_with(runner: &Runner<'_>, question: &impl Question) -> Result<f64> {
    let plan = runner.plan(question)?;
    if plan.fits { Ok(SLOWDOWN * plan.seconds) } else { Err(Refusal::TooLargeToCompute) }
}

/// Refuses a board with nothing to draw, or with too much.
pub fn check_drawable(board: &Board) -> Result<()> {
    match Picture::pieces(board) {
        0 => Err(Refusal::Empty),
        1..=MOST_PIECES => Ok(()),
        _ => Err(Refusal::TooLargeToDraw),
    }
}
