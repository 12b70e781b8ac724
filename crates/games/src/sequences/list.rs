//! Every game in lexicographic order, by a depth-first walk that holds only the current one.

use chomp_lattice::{Bite, Shape};

const POISON: Bite = Bite { row: 1, col: 1 };

/// The games on `shape`, each ending with the poison. The empty bar has one, of no bites.
pub fn games(shape: &Shape) -> impl Iterator<Item = Vec<Bite>> + use<> {
    // Each position of the current game, with the bite taken from it.
    let mut path = vec![(shape.clone(), POISON)];
    std::iter::from_fn(move || {
        let taken = path.iter().filter(|(position, _)| !position.is_empty());
        let game = (!path.is_empty()).then(|| taken.map(|&(_, bite)| bite).collect());
        while let Some((position, Bite { row, col })) = path.pop() {
            let next = [Bite { row, col: col + 1 }, Bite { row: row + 1, col: 1 }];
            if let Some((bite, rest)) = next.into_iter().find_map(|b| Some((b, position.bite(b)?)))
            {
                path.extend([(position, bite), (rest, POISON)]);
                break;
            }
        }
        game
    })
}

/// Whether `shape` has more than `bound` games; quick at any size.
pub fn has_more_games_than(shape: &Shape, bound: u32) -> bool {
    // One more square at least doubles the games: bite it first, or never choose it.
    shape.area() > u64::from(bound.max(1).ilog2()) + 1
        || chomp_engine::rules::games(shape)[shape] > bound.into()
}
