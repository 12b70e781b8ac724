//! The ways E(s) to have eaten the staircase s from the far corner of a bar.
//!
//! Seen from that corner, a bite adds a rectangle to what is eaten. Read backwards, such a sequence
//! is a legal one on any diagram that holds s. There are W = 2·X of those, with or without the
//! poison, and W = 1 on the empty diagram. So W(s) is the sum of E over all staircases inside s, and
//! with S running over the sets of corners of s,
//!
//! ```text
//! E(s) = Σ (−1)^|S|·W(s − S)          0 = Σ (−1)^|S|·(1 + |S|)·W(s − S)
//! ```
//!
//! The second sum checks the readings of the first. On a bar it says that E = X.

use chomp_engine::{UNREAD, exact};
use chomp_lattice::Shape;
use num_bigint::BigUint;

/// The readings that [`sums`] makes of one ring.
pub(crate) const SUMS: usize = 3;

/// The rows, from 0, that end in a corner.
pub(crate) fn rows(shape: &Shape) -> Vec<usize> {
    (0..shape.rows().len()).filter(|&row| shape.row(row + 1) < shape.row(row)).collect()
}

/// The diagram without each non-empty set of corners. The sets are the bits of 1, 2, 3, ….
pub(crate) fn removed(shape: &Shape) -> Vec<Shape> {
    let corners = rows(shape);
    let without = |set: u64| {
        let mut rows = shape.rows().to_vec();
        corners.iter().enumerate().for_each(|(bit, &row)| rows[row] -= (set >> bit & 1) as u32);
        Shape::new(rows)
    };
    (1..1 << corners.len()).map(without).collect()
}

/// X, E and the sum that must be zero, from the `games` on a staircase that is no bar and then on
/// its [`removed`].
pub(crate) fn sums(games: &[u64], modulus: u64) -> [u64; SUMS] {
    if games.iter().any(|&games| games >= modulus) {
        return [UNREAD; SUMS];
    }
    let (mut ways, mut zero) = (0i128, 0i128);
    for (set, &games) in games.iter().enumerate() {
        let size = i128::from(set.count_ones());
        let term = 2 * (1 - 2 * (size % 2)) * i128::from(games);
        (ways, zero) = (ways + term, zero + (1 + size) * term);
    }
    let reduced = |sum: i128| sum.rem_euclid(modulus.into()) as u64;
    [games[0], reduced(ways), reduced(zero)]
}

/// Whether these can be the exact [`sums`]. Each game of one square a bite is one of the ways.
pub(crate) fn are_sound(staircase: &Shape, games: &BigUint, others: &[BigUint]) -> bool {
    let possible = exact::standard_tableaux(staircase)..=games * 2u32;
    matches!(others, [ways, zero] if possible.contains(ways) && *zero == BigUint::ZERO)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_wrong_reading_spoils_the_sum_that_checks() {
        let (staircase, prime) = (Shape::new([4, 3, 1]), 32_749);
        let games = chomp_engine::rules::games(&staircase);
        let read = |shape: &Shape| u64::try_from(&games[shape] % prime).unwrap();
        let mut readings = vec![read(&staircase)];
        readings.extend(removed(&staircase).iter().map(read));
        assert_eq!(sums(&readings, prime)[2], 0);
        for wrong in 0..readings.len() {
            let mut readings = readings.clone();
            readings[wrong] = (readings[wrong] + 1) % prime;
            assert_ne!(sums(&readings, prime)[2], 0);
        }
    }
}
