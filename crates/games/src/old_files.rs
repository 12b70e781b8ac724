//! What is kept only to open the checkpoints and result files of earlier releases. No new job
//! uses it.
//!
//! A recipe with no `proof` field means [`Proof::Chain`](crate::Proof::Chain). Its moduli may be
//! too few for the bounds, so a chain of smaller positions proves the count complete.
//! If s is t plus one square, then X(t) ≤ X(s) ≤ |s|·X(t): a game on s is a game on t with at
//! most one bite of that square put in. So an exact count bounds the count of a larger position,
//! and if the moduli hold that bound, the larger count is exact too.

use chomp_engine::exact::{Crt, SPARE_BITS, Unproved, log2_standard_tableaux};
use chomp_lattice::Shape;
use num_bigint::BigUint;

use crate::Recipe;

/// Non-empty positions, each inside the next, that end with `shape`.
///
/// Each square at least doubles the count, so the moduli have more room the further a position is
/// from the top, and the gaps can grow. Stored readings follow this list: it is a file format.
pub fn chain(shape: &Shape) -> Vec<Shape> {
    let area = shape.area();
    let bits_a_square = u64::from(area.max(1).ilog2()) + 1;
    let gaps = std::iter::successors(Some(0), |&gone| Some(gone + 1 + gone / bits_a_square));
    let first_squares = |gone: u64| {
        let mut left = area - gone;
        Shape::new(shape.rows().iter().map(|&length| {
            let taken = left.min(length.into());
            left -= taken;
            taken as u32
        }))
    };
    let mut chain: Vec<Shape> = gaps.take_while(|&gone| gone < area).map(first_squares).collect();
    chain.reverse();
    chain
}

/// The bits that the planned passes of such a file hold: a fit to bars, and a margin.
pub fn log2_chain_moduli(shape: &Shape) -> f64 {
    let (area, perimeter) = (shape.area() as f64, f64::from(shape.height() + shape.width()));
    let expected = log2_standard_tableaux(shape) + (1.4 * perimeter).min(area);
    expected + f64::from(SPARE_BITS) + area.log2() + 1.0
}

/// The exact count of a chain's last position. `joined(i)` gives the count of the position with
/// `areas[i]` squares, modulo the product of `crt`.
pub fn prove_chain(
    areas: &[u64],
    crt: &Crt,
    joined: impl Fn(usize) -> BigUint,
) -> Result<BigUint, Unproved> {
    let (mut exact, mut area) = (BigUint::from(1u32), 0);
    for (i, &next_area) in areas.iter().enumerate() {
        let bound = (area + 1..=next_area).product::<BigUint>() * &exact;
        if !crt.holds(&bound) {
            return Err(Unproved::Short);
        }
        let next = joined(i);
        if next < exact || next > bound {
            return Err(Unproved::Mismatch);
        }
        (exact, area) = (next, next_area);
    }
    Ok(exact)
}

/// The lines in the head of a box, for a recipe that names no cut. It means the cheapest of `cuts`,
/// or the next one if the recipe is marked as transposed.
pub fn box_cut(recipe: &Recipe, cuts: &[usize]) -> Option<usize> {
    cuts.iter().take(1 + usize::from(recipe.transposed)).next_back().copied()
}

/// How many primes a count by bites plans under `Proof::Chain`: all but a reserve of two. Each has
/// a point for every length.
pub fn planned_primes_by_bites(primes: usize) -> usize {
    primes.saturating_sub(2).max(1)
}

#[cfg(test)]
mod tests {
    use chomp_engine::exact::primes_below;
    use chomp_engine::rules;

    use super::*;

    fn prove(shape: &Shape, primes: usize, error: u64) -> Result<BigUint, Unproved> {
        let (games, chain) = (rules::games(shape), chain(shape));
        let moduli: Vec<u64> = primes_below(1 << 15).take(primes).collect();
        let crt = Crt::new(&moduli);
        let areas: Vec<u64> = chain.iter().map(Shape::area).collect();
        prove_chain(&areas, &crt, |i| {
            let residue = |&modulus| u64::try_from(&games[&chain[i]] % modulus).unwrap();
            let mut residues: Vec<u64> = moduli.iter().map(residue).collect();
            residues[0] += if chain[i] == *shape { error } else { 0 };
            crt.join(residues)
        })
    }

    #[test]
    fn the_chain_closes_just_when_the_moduli_suffice() {
        for shape in [Shape::bar(6, 6), Shape::bar(1, 200), Shape::new([30, 4, 1, 1, 1])] {
            let games = &rules::games(&shape)[&shape];
            let least = (games.bits() + u64::from(SPARE_BITS)) as usize / 15;
            assert_eq!(prove(&shape, least - 1, 0), Err(Unproved::Short));
            assert_eq!(prove(&shape, least + 2, 0).as_ref(), Ok(games));
            assert_eq!(prove(&shape, least + 2, 1), Err(Unproved::Mismatch));
        }
    }
}
