//! What is known of a count beforehand, which proves it complete and checks it from both sides:
//!
//! ```text
//! f ≤ X ≤ f·e^h          and the games of N−k bites are at most f·h^k/k!
//! ```
//!
//! Here f counts the longest games, N is the size, and the depth h is the most steps from the
//! poison to an element. It holds on any poset with a least element; `docs/closed-form.md` has the proof.

use std::f64::consts::LOG2_E;

use chomp_lattice::Shape;
use num_bigint::BigUint;

use super::hooks::{log2_standard_tableaux, standard_tableaux};
use super::{Crt, Unproved};

/// The bounds on the games of one position.
#[derive(Clone, Debug)]
pub struct Bounds {
    longest: BigUint,
    depth: u64,
    size: u64,
}

impl Bounds {
    /// For a poset of `size` elements, the poison among them, with `longest` linear extensions.
    pub fn new(longest: BigUint, depth: u64, size: u64) -> Bounds {
        Bounds { longest, depth, size }
    }

    /// For a diagram.
    pub fn of(shape: &Shape) -> Bounds {
        Bounds::new(standard_tableaux(shape), depth(shape), shape.area())
    }

    /// The games of one element a bite, and so the least that a count can be.
    pub fn least(&self) -> &BigUint {
        &self.longest
    }

    /// The most that a count can be.
    pub fn most(&self) -> BigUint {
        &self.longest << doublings(self.depth, self.size)
    }

    /// The most games of 0, 1, …, N bites.
    pub fn most_by_bites(&self) -> Vec<BigUint> {
        let mut most = vec![self.longest.clone()];
        for fewer in 1..=self.size {
            most.push(&most[most.len() - 1] * self.depth / fewer);
        }
        most.reverse();
        // A short game is a choice of distinct elements in order, and then the poison.
        let mut choices = BigUint::from(1u32);
        for (others, most) in (0..self.size).rev().zip(&mut most[1..]) {
            if choices < *most {
                most.clone_from(&choices);
            }
            choices *= others;
        }
        most
    }

    /// The count, from what it is modulo the product of `crt`.
    pub fn prove(&self, crt: &Crt, joined: BigUint) -> Result<BigUint, Unproved> {
        if crt.holds(&self.most()) { self.check(joined) } else { Err(Unproved::Short) }
    }

    /// A count, if it lies between the bounds.
    pub fn check(&self, games: BigUint) -> Result<BigUint, Unproved> {
        let between = self.longest <= games && games <= self.most();
        if between { Ok(games) } else { Err(Unproved::Mismatch) }
    }
}

/// The most steps from the poison to a square.
pub fn depth(shape: &Shape) -> u64 {
    (0..).zip(shape.rows()).map(|(row, &length)| row + u64::from(length) - 1).max().unwrap_or(0)
}

/// A count is at most the longest games times 2 to this power. On a single line, 2^(N−1) is less
/// than e^h: each game is a longest one with some neighbouring bites merged.
pub fn doublings(depth: u64, size: u64) -> u64 {
    const ABOVE_LOG2_E: u128 = (LOG2_E * 1e9) as u128 + 1;
    let by_depth = (u128::from(depth) * ABOVE_LOG2_E).div_ceil(1_000_000_000);
    by_depth.min(size.saturating_sub(1).into()) as u64
}

/// About log₂ of [`Bounds::most`], with no large numbers.
pub fn log2_games_at_most(shape: &Shape) -> f64 {
    log2_standard_tableaux(shape) + doublings(depth(shape), shape.area()) as f64
}

/// The bounds on every bar of a table, to within a bit, and quickly.
pub struct BarBounds {
    log2_factorials: Vec<f64>,
}

impl BarBounds {
    /// For bars of up to this many squares.
    pub fn new(area: u64) -> BarBounds {
        let next = |sum: &mut f64, k: u64| {
            *sum += (k.max(1) as f64).log2();
            Some(*sum)
        };
        BarBounds { log2_factorials: (0..=area).scan(0.0, next).collect() }
    }

    /// Whether the bar could have that many games.
    pub fn admit(&self, rows: u32, cols: u32, games: &BigUint) -> bool {
        let (few, many) = (rows.min(cols) as usize, rows.max(cols) as usize);
        let log2 = &self.log2_factorials;
        let least = log2[few * many] + (0..few).map(|i| log2[i] - log2[many + i]).sum::<f64>();
        let most = least + doublings((few + many - 2) as u64, (few * many) as u64) as f64;
        (least - 0.01..=most + 1.01).contains(&(games.bits() as f64)) && *games != BigUint::ZERO
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::primes_below;
    use crate::rules;

    #[test]
    fn the_bounds_hold_on_every_small_shape() {
        for (shape, lengths) in rules::games_by_bites(&Shape::bar(5, 6)) {
            let (bounds, games) = (Bounds::of(&shape), lengths.iter().sum::<BigUint>());
            assert!(*bounds.least() <= games && games <= bounds.most(), "{shape}");
            assert!((bounds.most().bits() as f64 - log2_games_at_most(&shape)).abs() <= 1.01);
            let most = bounds.most_by_bites();
            assert_eq!(most.len(), lengths.len());
            assert!(lengths.iter().zip(most).all(|(games, most)| *games <= most), "{shape}");
            if shape.is_bar() && !shape.is_empty() {
                let admit = |games| BarBounds::new(30).admit(shape.height(), shape.width(), &games);
                assert!(admit(games) && !admit(bounds.most() * 4u32));
                assert!(!admit(bounds.least() / 4u32));
            }
        }
    }

    #[test]
    fn a_count_is_proved_only_between_the_bounds_and_with_the_spare_bits() {
        let bounds = Bounds::of(&Shape::bar(6, 6));
        let crt = |primes| Crt::new(&primes_below(1 << 15).take(primes).collect::<Vec<_>>());
        let games = BigUint::from(13_367_266_491_668_337_972u64);
        assert_eq!(bounds.prove(&crt(6), games.clone()), Err(Unproved::Short));
        assert_eq!(bounds.prove(&crt(7), games.clone()), Ok(games));
        for wrong in [BigUint::ZERO, bounds.least() - 1u32, bounds.most() + 1u32] {
            assert_eq!(bounds.prove(&crt(7), wrong), Err(Unproved::Mismatch));
        }
    }
}
