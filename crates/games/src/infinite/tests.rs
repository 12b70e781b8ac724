use std::collections::BTreeMap;

use chomp_engine::rules;
use chomp_lattice::{Bite, Shape};

use super::*;
use crate::one_pass::tests::answer;

fn solve(position: &str, up_to: Option<u32>) -> InfiniteBites {
    answer(&Infinite { position: position.parse().unwrap(), up_to }.winning_bites())
}

fn grundy(position: &str, up_to: Option<u32>) -> InfiniteValue {
    answer(&Infinite { position: position.parse().unwrap(), up_to }.value())
}

fn squares(answer: &InfiniteBites) -> Vec<(u32, u32)> {
    answer.bites.iter().map(|bite| (bite.row, bite.col)).collect()
}

fn under(top: &str, rest: &Shape) -> String {
    rest.rows().iter().fold(format!("({top}"), |text, row| format!("{text},{row}")) + ")"
}

/// The finite position that is left when `rows` infinite rows over `rest` are cut to `length`.
fn cut(rows: usize, rest: &Shape, length: u32) -> Shape {
    Shape::new(vec![length; rows].into_iter().chain(rest.rows().iter().map(|&own| own.min(length))))
}

#[test]
fn infinite_bars_have_the_published_bites() {
    for (position, bites) in [
        ("1xinf", &[(1, 2)][..]),
        ("2xinf", &[]),
        ("infx2", &[]),
        ("3xinf", &[(3, 1)]),
        ("1000xinf", &[(3, 1)]),
        ("infx5", &[(1, 3)]),
        ("infxinf", &[(1, 3), (2, 2), (3, 1)]),
        ("inf,1^inf", &[]),
        ("inf,4,2,1^inf", &[(2, 2)]),
        ("inf,inf,1^inf", &[(2, 2), (3, 1)]),
        ("inf,2^inf", &[(1, 3), (2, 2)]),
    ] {
        let found = solve(position, None);
        assert_eq!(
            (squares(&found), found.basis.is_settled()),
            (bites.to_vec(), true),
            "{position}"
        );
        assert_eq!(grundy(position, None).at_least == Ordinal::Finite(0), bites.is_empty());
    }
}

#[test]
fn bites_in_the_first_row_follow_the_rules() {
    let (bound, longest) = (Shape::new([6, 4, 2]), 26);
    for rows in [1, 2] {
        let values = rules::grundy(&cut(rows, &bound, longest));
        for rest in bound.inside().skip(1) {
            let lost = (1..=longest).find(|&a| values[&cut(rows, &rest, a)] == 0);
            let expected =
                lost.map(|a| (1, a + 1)).into_iter().chain((rows == 2).then_some((3, 1)));
            let position = under(&format!("inf^{rows}"), &rest);
            let found = solve(&position, None);
            assert!(found.basis.is_settled());
            assert_eq!(squares(&found), expected.collect::<Vec<_>>(), "{position}");

            let mirrored = position.parse::<InfiniteShape>().unwrap().conjugate().to_string();
            let mirrored = solve(&mirrored, None).bites.into_iter().rev().map(Bite::transposed);
            assert_eq!(mirrored.collect::<Vec<_>>(), found.bites);
        }
    }
}

/// Brouwer's and Nivasch's families: those over 1, 3, 4 and 6 end, and that over 402 does not.
#[test]
fn a_long_third_row_agrees_with_its_period() {
    let below = crate::periods::Below::ThirdRowUpTo(420);
    let all = answer(&crate::periods::Periods { below, grundy: 0, up_to: None });
    for row in [1, 2, 6, 400, 401, 402, 403, 420] {
        let first_row = all[row].last_a.map(|a| (1, a + 1));
        let expected: Vec<_> = first_row.into_iter().chain([(3, 1)]).collect();
        assert_eq!(squares(&solve(&format!("inf,inf,{row}"), None)), expected);
    }
}

fn mex(values: &[u32]) -> u32 {
    (0..).find(|value| !values.contains(value)).unwrap()
}

#[test]
fn values_under_two_infinite_rows_follow_the_rules() {
    assert_values_follow_the_rules(Shape::new([4, 2, 1]));
    assert_values_follow_the_rules(Shape::new([26]));
}

/// The infinite rows are taken to be 70 long, which is past where these families end.
fn assert_values_follow_the_rules(bound: Shape) {
    let longest = 70;
    let finite = rules::grundy(&cut(2, &bound, longest));
    let mut infinite = BTreeMap::new();
    for rest in bound.inside() {
        let in_first_row = (1..=longest).map(|a| finite[&cut(2, &rest, a)]);
        let in_the_rest = rest.bites().map(|bite| infinite[&rest.bite(bite).unwrap()]);
        let value = mex(&in_first_row.chain(in_the_rest).collect::<Vec<_>>());
        let found = grundy(&under("inf,inf", &rest), None);
        assert_eq!(found.value(), Some(Ordinal::Finite(value)), "{rest}");
        infinite.insert(rest, value);
    }
}

/// From calr3/transfinite-chomp-wxwxw on GitHub, whose values count the poison.
#[test]
fn a_third_row_has_the_published_values() {
    for (row, value) in [1, 2, 4, 7, 8, 13, 9, 17].into_iter().enumerate() {
        let found = grundy(&format!("inf,inf,{row}"), None);
        assert_eq!(found.value(), Some(Ordinal::Finite(value - 1)));
    }
}

#[test]
fn one_infinite_row_adds_omega_and_a_hook_cancels() {
    let bound = Shape::bar(3, 4);
    let finite = rules::grundy(&cut(1, &bound, 60));
    let mut unpoisoned = BTreeMap::new();
    for rest in bound.inside() {
        // What the theorem rests on: the finite options take every small value.
        let options: Vec<u32> = (1..=60).map(|a| finite[&cut(1, &rest, a)]).collect();
        assert!(mex(&options) > 40);
        let options: Vec<u32> =
            rest.bites().map(|bite| unpoisoned[&rest.bite(bite).unwrap()]).collect();
        let value = mex(&options);
        assert_eq!(grundy(&under("inf", &rest), None).value(), Some(Ordinal::OmegaPlus(value)));
        let wider = Shape::new(rest.rows().iter().map(|row| row + 1));
        assert_eq!(
            grundy(&under("inf", &wider).replace(')', ",1^inf)"), None).value(),
            Some(Ordinal::Finite(value))
        );
        unpoisoned.insert(rest, value);
    }
    assert_eq!(grundy("inf,2", None).at_least.to_string(), "omega+2");
}

#[test]
fn a_short_search_claims_only_what_it_has_proved() {
    let (value, bites) = (grundy("inf,inf,7", None).at_least, solve("inf,inf,6", None).bites);
    for up_to in 0..200 {
        let found = grundy("inf,inf,7", Some(up_to));
        assert!(found.at_least <= value && found.value().is_none_or(|found| found == value));
        assert!(found.basis.is_settled() || found.basis == Basis::NotSettled(Some(up_to)));
        let found = solve("inf,inf,6", Some(up_to));
        assert_eq!(found.basis.is_settled(), found.bites == bites);
    }
    assert_eq!(grundy("inf,inf,7", Some(10)).value(), None);
    assert_eq!(solve("inf,inf,5", Some(6)).basis, Basis::NotSettled(Some(6)));
    assert_eq!(grundy("infxinf", None).value(), None);
    assert_eq!(solve("inf^3,1", None).basis, Basis::NotSettled(None));
    // (2,2,2,1) is a P-position.
    assert_eq!(squares(&solve("inf^3,1", Some(9))), [(1, 3), (3, 1)]);
}

#[test]
fn a_list_of_values_agrees_with_a_search_for_each() {
    for below in [Shape::new([14]), Shape::new([3, 2])] {
        let position = under("inf,inf", &below).parse().unwrap();
        let values = answer(&Infinite { position, up_to: None }.every_value());
        assert_eq!(values.len(), below.inside().count() - 1);
        for (position, found) in values {
            let alone = grundy(&position.to_string(), None).value();
            assert!(alone.is_some() && found.value() == alone, "{position}");
        }
    }
}
