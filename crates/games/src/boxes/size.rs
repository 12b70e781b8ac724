//! What is known about a box without listing anything. Sides come longest first, all above 1.

use std::f64::consts::LOG10_2;
use std::ops::RangeInclusive;

use chomp_engine::exact;
use chomp_lattice::Shape;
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

/// Round down to two digits, so that the printed number is still a lower bound.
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

    // Cells of equal depth are incomparable, so each set of them is the set of maximal cells of a
    // different position.
    let corner = sides.iter().take(64).map(|&side| side.min(32));
    cells_by_depth(corner).into_iter().fold(plane, f64::max)
}

/// How many cells are 0, 1, 2, … steps from the poison.
fn cells_by_depth(sides: impl Iterator<Item = u32>) -> Vec<f64> {
    sides.fold(vec![1.0], |cells, side| {
        let side = side as usize;
        let window = |sum: usize| cells.iter().take(sum + 1).skip((sum + 1).saturating_sub(side));
        (0..cells.len() + side - 1).map(|sum| window(sum).sum()).collect()
    })
}

/// Bounds on the number of games on a box of two dimensions or more.
///
/// They lie between f and f·e^depth, where f counts the games of one cell a bite. Those interleave
/// such games on each slab of the two longest sides, which the hook-length formula counts. Among
/// them are all that eat slab by slab, and all that eat the cells by falling depth.
pub(super) fn games(sides: &[u32]) -> RangeInclusive<BigUint> {
    let factorial = |n: u32| (1..=n).product::<BigUint>();
    let (volume, slabs): (u32, u32) = (sides.iter().product(), sides[2..].iter().product());
    let on_slabs = exact::standard_tableaux(&Shape::bar(sides[1], sides[0])).pow(slabs);
    let interleaved = factorial(volume) / factorial(volume / slabs).pow(slabs) * &on_slabs;
    let levels = cells_by_depth(sides.iter().copied());
    let by_depth: BigUint = levels.iter().map(|&cells| factorial(cells as u32)).product();
    let most = exact::Bounds::new(interleaved, levels.len() as u64 - 1, volume.into()).most();
    by_depth.max(on_slabs)..=most
}
