//! Winning bites against the rules and the published tables.

use chomp_engine::rules;

use super::*;
use crate::one_pass::tests::{accepts, answer, answer_by, recipes};

const METHODS: [Method; 3] = [Method::Plain, Method::Sieve, Method::Layered];

#[test]
fn every_shape_in_a_box_agrees_with_the_rules_by_every_recipe() {
    for shape in Shape::bar(4, 5).inside().skip(1) {
        let expected = rules::winning_bites(&shape);
        for recipe in recipes(&shape, &METHODS) {
            assert_eq!(
                answer_by(&Solve::of(shape.clone()), &recipe),
                expected,
                "{shape} {recipe:?}"
            );
        }
    }
}

#[test]
fn tables_agree_with_the_rules_by_every_recipe() {
    for (rows, cols) in [(1, 1), (1, 5), (2, 2), (6, 6), (7, 4)] {
        let bar = Shape::bar(rows, cols);
        let table = Bars::from_fn(rows, cols, |m, n| rules::winning_bites(&Shape::bar(m, n)));
        for recipe in recipes(&bar, &METHODS) {
            let found = answer_by(&Solve::of_every_bar(bar.clone()), &recipe);
            assert_eq!(found, table.clone(), "{bar} {recipe:?}");
        }
    }
}

/// The bars with two winning bites are from github.com/Kitatai/chomp-memoized-search.
#[test]
fn the_published_openings_hold_both_ways_round() {
    let published: [(u32, u32, &[_]); 10] = [
        (2, 14, &[(2, 14)]),
        (3, 4, &[(2, 3)]),
        (3, 5, &[(3, 4)]),
        (4, 7, &[(3, 4)]),
        (12, 12, &[(2, 2)]),
        (6, 13, &[(4, 12), (5, 9)]),
        (8, 10, &[(4, 9), (5, 6)]),
        (9, 10, &[(7, 8), (9, 5)]),
        (10, 14, &[(5, 13), (7, 9)]),
        (12, 13, &[(10, 11), (11, 9)]),
    ];
    let [wide, tall] =
        [Shape::bar(12, 14), Shape::bar(14, 12)].map(|bar| answer(&Solve::of_every_bar(bar)));
    for (m, n, bites) in published {
        let bites: Vec<Bite> = bites.iter().map(|&(row, col)| Bite { row, col }).collect();
        let mut mirrored: Vec<Bite> = bites.iter().map(|bite| bite.transposed()).collect();
        mirrored.sort();
        assert_eq!((wide.get(m, n), tall.get(n, m)), (Some(&bites), Some(&mirrored)), "{m}x{n}");
    }
}

#[test]
fn a_long_hook_is_won_by_evening_its_arms() {
    let hook = Shape::new([1; 2000].into_iter().chain([3000]));
    assert_eq!(answer(&Solve::of(hook)), vec![Bite { row: 1, col: 2002 }]);
}

#[test]
fn long_bars_get_the_sieve_on_their_side() {
    for (bar, transposed) in [(Shape::bar(6, 300), false), (Shape::bar(1000, 4), true)] {
        let recipe = Solve::of_every_bar(bar).choose(&Tuning::default()).unwrap();
        assert_eq!((recipe.method, recipe.transposed), (Method::Sieve, transposed));
    }
}

#[test]
fn senseless_and_hopeless_questions_are_refused() {
    let tables = [Shape::new([3, 1]), Shape::bar(99, 99)].map(Solve::of_every_bar);
    let tables = tables.map(|question| question.map(drop));
    for question in tables.into_iter().chain([Solve::of(Shape::default()).map(drop)]) {
        assert!(question.choose(&Tuning::default()).is_err());
        assert!(question.solver(&Recipe::default(), Kernel::best()).is_err());
    }
}

#[test]
fn impossible_readings_are_turned_down() {
    let one = Solve::of(Shape::bar(3, 4));
    assert!(accepts(&one, Method::Plain, &[6]) && accepts(&one, Method::Sieve, &[6, 1]));
    for readings in [&[][..], &[0], &[12], &[5, 6], &[6, 10], &[6, 6], &[u64::MAX]] {
        assert!(!accepts(&one, Method::Plain, readings), "{readings:?}");
    }
    for readings in [&[6][..], &[6, 2], &[6, 0], &[12, 1]] {
        assert!(!accepts(&one, Method::Sieve, readings), "{readings:?}");
    }
    let table = Solve::of_every_bar(Shape::bar(2, 2));
    assert!(accepts(&table, Method::Plain, &[0, 4]));
    for readings in [&[0][..], &[4], &[0, 1], &[0, 5]] {
        assert!(!accepts(&table, Method::Plain, readings), "{readings:?}");
    }
}
