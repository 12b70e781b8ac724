//! Checks of readings against what is known of a diagram without a sweep.
//!
//! Theorems give the values of hooks, of two rows and of two columns. The five bites nearest the
//! poison always leave one of those.

use chomp_lattice::{Bite, Shape};

use crate::theorems;

/// The bites that leave a position whose Grundy value a theorem gives, with that value.
fn solved_options(position: &Shape) -> impl Iterator<Item = (Bite, u64)> {
    [(1, 2), (1, 3), (2, 1), (2, 2), (3, 1)].into_iter().filter_map(|(row, col)| {
        let bite = Bite { row, col };
        Some((bite, theorems::grundy(&position.bite(bite)?)?.0.into()))
    })
}

/// Whether a position that is not empty can have this Grundy value.
pub(crate) fn can_have_value(position: &Shape, value: u64) -> bool {
    if let Some((proved, _)) = theorems::grundy(position) {
        return value == u64::from(proved);
    }
    // By strategy stealing no bar but the poison is lost.
    (u64::from(position.is_bar())..position.area()).contains(&value)
        && solved_options(position).all(|(_, option)| option != value)
}

/// Why these bites, in lexicographic order, cannot be all the winning bites of a position; `None`
/// if they can.
pub(crate) fn against_bites(position: &Shape, bites: &[Bite]) -> Option<&'static str> {
    let wins = |bite: &Bite| bites.binary_search(bite).is_ok();
    let can_win = |&bite: &Bite| {
        position.bite(bite).is_some_and(|rest| !rest.is_empty() && can_have_value(&rest, 0))
    };
    let symmetric = || position.height() == position.width() && *position == position.conjugate();
    if bites.is_empty() && !can_have_value(position, 0) {
        Some("is said to have no winning bite, but it is known to have one")
    } else if !bites.iter().all(can_win) {
        Some("is said to be won by a bite that is known to lose")
    } else if !bites.is_sorted_by(|a, b| a.row < b.row && a.col > b.col) {
        // Otherwise one P-position would be a bite away from another.
        Some("is said to have two winning bites of which one eats the other")
    } else if solved_options(position).any(|(bite, value)| value == 0 && !wins(&bite)) {
        Some("is said not to be won by a bite that is known to win")
    } else if symmetric() && !bites.iter().all(|bite| wins(&bite.transposed())) {
        Some("is its own mirror image, but its winning bites are said not to be")
    } else if theorems::winning_bites(position).is_some_and(|(proved, _)| proved != bites) {
        Some("is said to have other winning bites than a theorem gives")
    } else {
        None
    }
}

/// Whether so many of the diagrams of just this height and width can have this Grundy value.
pub(crate) fn can_count(rows: u32, cols: u32, grundy: u32, count: u64) -> bool {
    // The hook is two heaps of Nim. A line has no other diagram, and any other with equal sides
    // is a bite away from a lost hook.
    let hooks = u64::from((rows - 1) ^ (cols - 1) == grundy);
    let alone = rows == 1 || cols == 1 || (rows == cols && grundy == 0);
    if alone { count == hooks } else { count >= hooks }
}

/// How many hooks of this Grundy value lie inside a diagram.
pub(crate) fn hooks_inside(bound: &Shape, grundy: u32) -> u64 {
    let (few, many) = (bound.height().min(bound.width()), bound.height().max(bound.width()));
    (0..few).filter(|leg| leg ^ grundy < many).count() as u64
}

#[cfg(test)]
mod tests {
    use chomp_engine::rules;

    use super::*;

    #[test]
    fn the_truth_is_never_refused_and_most_else_is() {
        let values = rules::grundy(&Shape::bar(6, 6));
        let (mut wrong, mut refused) = (0, 0);
        for (shape, &value) in &values {
            assert!(can_have_value(shape, value.into()), "{shape}");
            let wins = |&bite: &Bite| values.get(&shape.bite(bite).unwrap()) == Some(&0);
            let bites: Vec<Bite> = shape.bites().filter(wins).collect();
            assert_eq!(against_bites(shape, &bites), None, "{shape}");
            for changed in shape.bites() {
                let other = shape.bites().filter(|bite| wins(bite) != (*bite == changed));
                refused += usize::from(against_bites(shape, &other.collect::<Vec<_>>()).is_some());
                wrong += 1;
            }
        }
        assert!(2 * refused > wrong, "{refused} of {wrong}");
    }

    #[test]
    fn each_rule_refuses_something_that_the_others_let_pass() {
        let refusal = |rows: &[u32], bites: &[(u32, u32)]| {
            let bites: Vec<Bite> = bites.iter().map(|&(row, col)| Bite { row, col }).collect();
            against_bites(&Shape::new(rows.iter().copied()), &bites).unwrap_or("")
        };
        assert!(refusal(&[7; 4], &[]).contains("no winning bite"));
        assert!(refusal(&[7; 4], &[(1, 6)]).contains("known to lose"));
        assert!(refusal(&[7; 4], &[(3, 4), (4, 6)]).contains("eats the other"));
        assert!(refusal(&[7, 6, 6, 6], &[(2, 6)]).contains("known to win"));
        assert!(refusal(&[5, 5, 5, 5, 4], &[(1, 5), (2, 2)]).contains("known to lose"));
        assert!(refusal(&[7, 4, 3, 2, 1, 1, 1], &[(1, 7), (2, 2)]).contains("mirror image"));
        for (rows, value) in [(&[7; 4][..], 0), (&[7; 4], 28), (&[7; 4], 6 ^ 3), (&[5, 2], 1)] {
            assert!(!can_have_value(&Shape::new(rows.iter().copied()), value), "{rows:?} {value}");
        }
    }
}
