//! What is known about a box without listing anything. Sides come longest first, all above 1.

use std::f64::consts::LOG10_2;

use num_bigint::BigUint;

use crate::Refusal;

/// No box with more positions is attempted.
pub(super) const MOST_POSITIONS: f64 = 1e11;

/// The refusal of a box with at least 2^`log2_positions` positions.
pub(super) fn too_large(log2_positions: f64) -> Refusal {
    if log2_positions < 62.0 {
        return Refusal::PastLimit(format!(
            "this box is too large: it has at least {:.1e} positions, and the limit is \
             {MOST_POSITIONS:e}",
            rounded_down(log2_positions.exp2())
        ));
    }
    let log10_positions = (log2_positions * LOG10_2).floor();
    // The running sums of the widest layer take at least a byte for every hundred positions.
    Refusal::TooLarge { log10_positions, log10_bytes: log10_positions - 2.0 }
}

/// To two digits, so that a printed lower bound stays one.
pub(super) fn rounded_down(number: f64) -> f64 {
    let unit = 10f64.powf(number.log10().floor() - 1.0);
    (number / unit).floor() * unit
}

/// A quick lower bound on log₂ of the number of positions, exact up to three modest dimensions.
pub(super) fn log2_positions_at_least(sides: &[u32]) -> f64 {
    // MacMahon's formula for the plane partitions in the three longest sides.
    let side = |axis: usize| sides.get(axis).copied().unwrap_or(1);
    let cells = (0..side(1).min(500)).flat_map(|i| (0..side(2).min(500)).map(move |j| i + j + 1));
    let plane: f64 = cells.map(|hook| (1.0 + f64::from(side(0)) / f64::from(hook)).log2()).sum();

    // Cells of equal coordinate sum are incomparable, so each set of them tops its own position.
    let mut by_sum = vec![1.0];
    for &side in sides.iter().take(64) {
        let side = side.min(32) as usize;
        let window = |sum: usize| by_sum.iter().take(sum + 1).skip((sum + 1).saturating_sub(side));
        by_sum = (0..by_sum.len() + side - 1).map(|sum| window(sum).sum()).collect();
    }
    by_sum.into_iter().fold(plane, f64::max)
}

/// A bound on the number of games on a box of two dimensions or more.
///
/// A game of single cells interleaves such games on each slab of the two longest sides, which the
/// hook-length formula counts, and any game is one of those with neighbouring bites merged.
pub(super) fn games_at_most(sides: &[u32]) -> BigUint {
    let (volume, slabs): (u32, u32) = (sides.iter().product(), sides[2..].iter().product());
    let hooks = (0..sides[0]).flat_map(|i| (0..sides[1]).map(move |j| i + j + 1));
    ((1..=volume).product::<BigUint>() / hooks.product::<BigUint>().pow(slabs)) << (volume - 1)
}
