//! Grundy values against the rules and the published sequences.

use chomp_engine::rules;

use super::*;
use crate::one_pass::tests::{accepts, answer, answer_by, recipes};

const METHODS: [Method; 2] = [Method::Plain, Method::Layered];

fn table(rows: u32, cols: u32) -> impl Fn(u32, u32) -> u32 {
    let table = answer(&Grundy::of_every_bar(Shape::bar(rows, cols)));
    move |m, n| *table.get(m, n).unwrap()
}

#[test]
fn every_shape_in_a_box_agrees_with_the_rules_by_every_recipe() {
    for (shape, value) in rules::grundy(&Shape::bar(4, 5)) {
        for recipe in recipes(&shape, &METHODS) {
            let found = answer_by(&Grundy::of(shape.clone()), &recipe);
            assert_eq!(found, value, "{shape} {recipe:?}");
        }
    }
}

#[test]
fn tables_agree_with_the_rules_by_every_recipe() {
    for (rows, cols) in [(1, 1), (6, 6), (9, 4)] {
        let bar = Shape::bar(rows, cols);
        let values = rules::grundy(&bar);
        let table = Bars::from_fn(rows, cols, |m, n| values[&Shape::bar(m, n)]);
        for recipe in recipes(&bar, &METHODS) {
            let found = answer_by(&Grundy::of_every_bar(bar.clone()), &recipe);
            assert_eq!(found, table.clone(), "{bar} {recipe:?}");
        }
    }
}

#[test]
fn every_bite_of_random_shapes_agrees_with_the_rules_by_every_recipe() {
    for shape in crate::tests::random_shapes(30) {
        let values = rules::grundy(&shape);
        let left = shape.bites().skip(1).map(|bite| values[&shape.bite(bite).unwrap()]);
        let (expected, question) = (Vec::from_iter(left), Grundy::of_every_bite(shape.clone()));
        for recipe in recipes(&shape, &METHODS) {
            assert_eq!(answer_by(&question, &recipe), expected, "{shape} {recipe:?}");
        }
    }
    let square = Grundy::of_every_bite(Shape::bar(2, 2));
    assert!(accepts(&square, Method::Plain, &[2, 0, 1, 1, 0]));
    for readings in [&[2, 0, 1, 1][..], &[2, 0, 1, 0, 1], &[2, 0, 1, 1, 2], &[2, 1, 1, 1, 0]] {
        assert!(!accepts(&square, Method::Plain, readings), "{readings:?}");
    }
}

#[test]
fn the_published_sequences_hold() {
    let squares = table(11, 11);
    let a225366 = [0, 2, 5, 6, 6, 13, 20, 13, 20, 19, 23];
    assert_eq!((1..=11).map(|n| squares(n, n)).collect::<Vec<_>>(), a225366);
    assert_eq!(squares(10, 11), 68);
    let three_columns = table(16, 3);
    let a069001 = [2, 4, 5, 9, 11, 12, 13, 16, 19, 21, 24, 26, 28, 31, 32, 35];
    assert_eq!((1..=16).map(|m| three_columns(m, 3)).collect::<Vec<_>>(), a069001);
}

#[test]
fn values_have_no_ceiling() {
    assert_eq!(answer(&Grundy::of(Shape::bar(5000, 1))), 4999u32);
}

#[test]
fn the_empty_position_and_impossible_readings_are_turned_down() {
    assert!(Grundy::of(Shape::default()).choose(&Tuning::default()).is_err());
    let (one, table) = (Grundy::of(Shape::bar(2, 2)), Grundy::of_every_bar(Shape::bar(2, 2)));
    assert!(accepts(&one, Method::Plain, &[2]) && accepts(&table, Method::Plain, &[0, 1, 1, 2]));
    for readings in [&[][..], &[0], &[3], &[4], &[2, 2]] {
        assert!(!accepts(&one, Method::Plain, readings), "{readings:?}");
    }
    for readings in [&[0, 1, 1][..], &[0, 1, 1, 1], &[0, 1, 1, 0], &[0, 1, 1, 4]] {
        assert!(!accepts(&table, Method::Plain, readings), "{readings:?}");
    }
}
