//! The hook-length formula, f = N! / Π hooks, which counts the games of one square a bite, and
//! what it says about the size of a count.

use chomp_lattice::Shape;
use num_bigint::BigUint;

fn hooks(shape: &Shape) -> impl Iterator<Item = u64> + '_ {
    let columns = shape.conjugate();
    shape.bites().map(move |square| {
        let right = shape.row(square.row as usize - 1) - square.col;
        let below = columns.row(square.col as usize - 1) - square.row;
        u64::from(right) + u64::from(below) + 1
    })
}

/// The number of games that eat one square a bite.
pub fn standard_tableaux(shape: &Shape) -> BigUint {
    (1..=shape.area()).product::<BigUint>() / hooks(shape).product::<BigUint>()
}

fn log2_standard_tableaux(shape: &Shape) -> f64 {
    hooks(shape).zip(1u64..).map(|(hook, k)| (k as f64 / hook as f64).log2()).sum()
}

/// A bound on log₂ of the number of games: each is a game of single squares with some
/// neighbouring bites merged, so there are at most f·2^(N−1).
pub fn log2_games_at_most(shape: &Shape) -> f64 {
    log2_standard_tableaux(shape) + shape.area() as f64
}

/// A slight overestimate of log₂ of the number of games, fitted to bars. Only plans rest on it.
pub fn log2_games_expected(shape: &Shape) -> f64 {
    let perimeter = f64::from(shape.height()) + f64::from(shape.width());
    log2_standard_tableaux(shape) + (1.4 * perimeter).min(shape.area() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules;

    #[test]
    fn the_formula_and_the_bound_hold_on_every_small_shape() {
        for (shape, games) in rules::games_by_bites(&Shape::bar(4, 5)) {
            assert_eq!(games.last(), Some(&standard_tableaux(&shape)));
            let total = u64::try_from(games.iter().sum::<BigUint>()).unwrap();
            assert!((total as f64).log2() <= log2_games_at_most(&shape));
        }
    }
}
