//! The hook-length formula, f = N! / Π hooks, which counts the games of one square a bite.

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
    // N! of a long bar dwarfs the quotient, so the factors cancel first, prime by prime.
    let area = shape.area() as usize;
    let mut surplus = vec![1i64; area + 1];
    hooks(shape).for_each(|hook| surplus[hook as usize] -= 1);
    let (mut composite, mut factors) = (vec![false; area + 1], Vec::new());
    for prime in 2..=area {
        if composite[prime] {
            continue;
        }
        (prime..=area).step_by(prime).for_each(|multiple| composite[multiple] = true);
        let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
        let powers = powers.take_while(|&power| power <= area);
        let exponent: i64 = powers.flat_map(|power| surplus[power..].iter().step_by(power)).sum();
        factors.push(BigUint::from(prime).pow(exponent as u32));
    }
    while factors.len() > 1 {
        factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
    }
    factors.into_iter().product()
}

/// Its logarithm to the base 2.
pub fn log2_standard_tableaux(shape: &Shape) -> f64 {
    hooks(shape).zip(1u64..).map(|(hook, k)| (k as f64 / hook as f64).log2()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules;

    #[test]
    fn the_formula_counts_the_longest_games() {
        for (shape, games) in rules::games_by_bites(&Shape::bar(4, 5)) {
            assert_eq!(games.last(), Some(&standard_tableaux(&shape)));
        }
    }
}
