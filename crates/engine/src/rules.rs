//! The game by its rules: X(s) = finish(⊕ over the squares of s of X(s after that bite)).
//!
//! It tries every bite of every position and keeps every value, so it suits shapes of up to
//! about a million positions. Every fast path is tested against it.
//!
//! ```
//! use chomp_engine::rules;
//! use chomp_lattice::{Bite, Shape};
//!
//! assert_eq!(rules::games(&Shape::bar(3, 3))[&Shape::bar(3, 3)], 1232u32.into());
//! assert_eq!(rules::winning_bites(&Shape::bar(3, 4)), [Bite { row: 2, col: 3 }]);
//! ```

use std::collections::BTreeMap;

use chomp_lattice::{Bite, Shape};
use num_bigint::BigUint;

/// The value of every position inside `bound`, from the values one bite away. Only the empty
/// position has none of those.
fn values<T>(bound: &Shape, value: impl Fn(&[&T]) -> T) -> BTreeMap<Shape, T> {
    let mut known = BTreeMap::new();
    for shape in bound.inside() {
        let left = shape.bites().filter_map(|bite| shape.bite(bite));
        let options: Vec<&T> = left.map(|rest| &known[&rest]).collect();
        let found = value(&options);
        known.insert(shape, found);
    }
    known
}

/// The number of games on every position inside `bound`.
pub fn games(bound: &Shape) -> BTreeMap<Shape, BigUint> {
    values(bound, |options| match options {
        [] => 1u32.into(),
        _ => options.iter().copied().sum(),
    })
}

/// For every position inside `bound`, its games of 0, 1, 2, … bites, up to its area.
pub fn games_by_bites(bound: &Shape) -> BTreeMap<Shape, Vec<BigUint>> {
    values(bound, |options: &[&Vec<BigUint>]| {
        let of_length = |bites: usize| options.iter().filter_map(|rest| rest.get(bites)).sum();
        let no_bites = BigUint::from(options.is_empty());
        [no_bites].into_iter().chain((0..options.len()).map(of_length)).collect()
    })
}

/// The Grundy value of every non-empty position inside `bound`; 0 marks the P-positions.
pub fn grundy(bound: &Shape) -> BTreeMap<Shape, u32> {
    let all = values(bound, |options: &[&Option<u32>]| match options {
        [] => None,
        _ => (0..).find(|&value| !options.contains(&&Some(value))),
    });
    all.into_iter().filter_map(|(shape, value)| Some((shape, value?))).collect()
}

/// Every bite that leaves a P-position, in lexicographic order.
pub fn winning_bites(shape: &Shape) -> Vec<Bite> {
    let values = grundy(shape);
    let wins = |&bite: &Bite| shape.bite(bite).is_some_and(|rest| values.get(&rest) == Some(&0));
    shape.bites().filter(wins).collect()
}
