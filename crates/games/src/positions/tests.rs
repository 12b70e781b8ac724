//! Counts and lists of positions against the rules, the published counts and the known formulas.

use std::collections::BTreeMap;
use std::convert::Infallible;

use chomp_engine::rules;

use super::*;
use crate::one_pass::tests::{accepts, answer, answer_by, recipes};

fn list(bound: &Shape, wanted: ValueFilter, method: Option<Method>) -> Vec<(Shape, u32)> {
    let listing = Listing::new(bound, wanted, &Tuning { method, ..Tuning::default() }).unwrap();
    let mut listed = Vec::new();
    let Ok(()) = listing.each(
        Kernel::best(),
        || Ok(()),
        |rows, value| {
            listed.push((Shape::new(rows.iter().copied()), value));
            Ok::<(), Infallible>(())
        },
    );
    listed
}

fn p_positions(bound: &Shape) -> Vec<Shape> {
    list(bound, ValueFilter::Value(0), None).into_iter().map(|(shape, _)| shape).collect()
}

#[test]
fn every_shape_in_a_box_is_counted_and_listed_by_the_rules() {
    for bound in Shape::bar(5, 4).inside() {
        let all: Vec<_> = rules::grundy(&bound).into_iter().collect();
        assert_eq!(list(&bound, ValueFilter::All, None), all);
        for grundy in [0, 1, 6, 100] {
            let wanted: Vec<_> =
                all.iter().filter(|(_, value)| *value == grundy).cloned().collect();
            for recipe in recipes(&bound, methods(grundy)) {
                let found = answer_by(&CountPositions::of(bound.clone(), grundy), &recipe);
                assert_eq!(found, wanted.len() as u64, "{bound} {recipe:?}");
                assert_eq!(list(&bound, ValueFilter::Value(grundy), Some(recipe.method)), wanted);
            }
        }
    }
}

#[test]
fn tables_agree_with_the_rules_by_every_recipe() {
    for (bar, grundy) in [(Shape::bar(5, 8), 0), (Shape::bar(7, 4), 4), (Shape::default(), 0)] {
        let values = rules::grundy(&bar);
        let table = Bars::from_fn(bar.height(), bar.width(), |m, n| {
            let inside = values.iter().filter(|(shape, _)| Shape::bar(m, n).contains(shape));
            inside.filter(|&(_, &value)| value == grundy).count() as u64
        });
        for recipe in recipes(&bar, methods(grundy)) {
            let found = answer_by(&CountPositions::of_every_bar(bar.clone(), grundy), &recipe);
            assert_eq!(found, table.clone(), "{bar} {recipe:?}");
        }
    }
}

/// From github.com/DomTheDeveloper/ProofPlaygrond, OEIS A029899 and Garg's arXiv:2604.25952.
#[test]
fn the_published_counts_hold() {
    let small = [(3, 8, 20), (4, 8, 38), (5, 8, 77), (6, 7, 88), (6, 13, 895)];
    for (m, n, total) in
        small.into_iter().chain([(3, 100, 1831), (400, 3, 27908), (4, 500, 4316097)])
    {
        assert_eq!(answer(&CountPositions::of(Shape::bar(m, n), 0)), total);
    }
}

/// The formula of Huddleston and Shurman.
#[test]
fn two_rows_have_their_known_grundy_values() {
    let listed = list(&Shape::bar(2, 250), ValueFilter::All, None);
    assert_eq!(listed.len(), 252 * 251 / 2 - 1);
    for (shape, value) in listed {
        let (d, v) = (shape.row(0) - shape.row(1), shape.row(1));
        let formula =
            if d % 2 == 0 { d + (3 * v).div_ceil(2) } else { (d + v / 2).min((3 * d - 1) / 2) };
        assert_eq!(value + 1, formula, "{shape}");
    }
}

#[test]
fn two_squares_in_the_second_column_follow_their_formula() {
    let mut expected = Vec::new();
    for (a, b) in (2..=40u32).flat_map(|a| (2..=a).map(move |b| (a, b))) {
        let rows = match (a + b) % 2 {
            0 => (2 * a + b) / 2,
            _ => (2 * a - b).div_ceil(2).min((3 * (a - b)).div_ceil(2)),
        };
        expected.push(Shape::new((2..rows).map(|_| 1).chain([a, b])));
    }
    let mut found = p_positions(&Shape::new([1; 60].into_iter().chain([40, 40])));
    found.retain(|shape| shape.row(1) >= 2);
    assert_eq!(found, expected);
}

/// Gale's conjecture, which Brouwer proved.
#[test]
fn under_a_fixed_second_row_the_first_is_longest_when_the_third_is_full() {
    let mut longest = BTreeMap::new();
    for shape in p_positions(&Shape::new([500, 200, 200])) {
        longest.insert(shape.row(1), shape.row(2));
    }
    assert_eq!(longest, (0..=200).map(|b| (b, b)).collect());
}

#[test]
fn a_tall_list_is_the_mirror_of_a_wide_one() {
    let mut mirrored: Vec<_> =
        p_positions(&Shape::bar(4, 60)).iter().map(Shape::conjugate).collect();
    mirrored.sort();
    assert_eq!(p_positions(&Shape::bar(60, 4)), mirrored);
}

#[test]
fn a_list_stops_at_the_first_error() {
    for (bound, wanted) in
        [(Shape::bar(4, 2000), ValueFilter::Value(0)), (Shape::bar(3, 900), ValueFilter::All)]
    {
        let mut visits = 0;
        let listing = Listing::new(&bound, wanted, &Tuning::default()).unwrap();
        let outcome = listing.each(
            Kernel::best(),
            || Ok(()),
            |_, _| {
                visits += 1;
                if visits < 10 { Ok(()) } else { Err("closed") }
            },
        );
        assert_eq!((outcome, visits), (Err("closed"), 10));
    }
}

#[test]
fn what_cannot_fit_or_be_true_is_turned_down() {
    let tuning = Tuning { memory: 1e9, ..Tuning::default() };
    assert!(
        Listing::new(&Shape::bar(20, 20), ValueFilter::All, &tuning).unwrap().needs().memory > 1e9
    );
    for bound in [Shape::bar(30, 30), Shape::bar(999, 999)] {
        assert!(Listing::new(&bound, ValueFilter::All, &tuning).is_err());
    }
    let sieve = Recipe { method: Method::Sieve, ..Recipe::default() };
    assert!(CountPositions::of(Shape::bar(3, 3), 1).solver(&sieve, Kernel::best()).is_err());
    let question = CountPositions::of_every_bar(Shape::bar(2, 2), 0);
    assert!(accepts(&question, Method::Sieve, &[0, 1, 3, 1]));
    for readings in [
        &[][..],
        &[0],
        &[0, 1, 1, 1],
        &[0, 1, 3, 2],
        &[4, 1],
        &[3, 1, 0, 1],
        &[0, u64::MAX, 3, u64::MAX],
    ] {
        assert!(!accepts(&question, Method::Sieve, readings), "{readings:?}");
    }
}
