use chomp_engine::{Review, exact, rules, run_job};
use chomp_lattice::Shape;

use super::*;

fn take(split: Split, squares: usize, kernel: Kernel) -> Rows {
    Census { squares: squares as u32, split }.answer(&Tuning::default(), kernel).unwrap()
}

fn first_column(rows: &[Vec<BigUint>]) -> Rows {
    rows.iter().map(|row| row[..1].to_vec()).collect()
}

#[test]
fn every_small_census_follows_the_rules() {
    const MOST: usize = 12;
    let hull = Shape::new((1..=MOST as u32).map(|row| MOST as u32 / row));
    let (games, grundy) = (rules::games_by_bites(&hull), rules::grundy(&hull));
    let (mut totals, mut by_bites, mut by_grundy) = (Vec::new(), Vec::new(), Vec::new());
    for area in 1..=MOST {
        let shapes: Vec<&Shape> = grundy.keys().filter(|s| s.area() == area as u64).collect();
        let winning = |shape: &&Shape| {
            let left = shape.bites().filter_map(|bite| shape.bite(bite));
            left.filter(|rest| grundy.get(rest) == Some(&0)).count() as u64
        };
        let with =
            |wanted: u64| shapes.iter().filter(|s| winning(s).min(2) == wanted).count() as u64;
        let all_games = shapes.iter().flat_map(|shape| &games[shape]).sum();
        let by_winning_bites = [with(0), with(1), with(2), shapes.iter().map(winning).sum()];
        totals.push(
            [&[shapes.len().into(), all_games][..], &by_winning_bites.map(BigUint::from)].concat(),
        );
        let of_length = |bites: usize| shapes.iter().map(|shape| &games[shape][bites]).sum();
        by_bites.push((1..=area).map(of_length).collect::<Vec<BigUint>>());
        let of_value = |value| shapes.iter().filter(|shape| grundy[shape] == value).count().into();
        by_grundy.push((0..area as u32).map(of_value).collect::<Vec<BigUint>>());
    }
    for kernel in Kernel::available() {
        for n in 1..=MOST {
            assert_eq!(take(Split::Totals, n, kernel), totals[..n]);
            assert_eq!(take(Split::ByBites, n, kernel), by_bites[..n]);
            assert_eq!(take(Split::ByGrundy, n, kernel), by_grundy[..n]);
            assert_eq!(take(Split::PPositions, n, kernel), first_column(&by_grundy[..n]));
        }
    }
}

/// The terms are from the OEIS (CC BY-SA 4.0).
#[test]
fn the_totals_are_those_of_the_oeis_and_of_the_triangles() {
    let totals = take(Split::Totals, 52, Kernel::best());
    let column =
        |at: usize| Vec::from_iter(totals[..10].iter().map(|row| u64::try_from(&row[at]).unwrap()));
    let a401280 = [1u32, 4, 13, 50, 179, 736, 2933, 12710];
    assert!(totals.iter().zip(a401280).all(|(row, games)| row[1] == games.into()));
    assert_eq!(column(2), [1, 0, 1, 0, 3, 0, 3, 2, 5, 2], "A112470");
    assert_eq!(column(3), [0, 2, 2, 5, 4, 10, 10, 18, 21, 28], "A112472");
    assert_eq!(column(4), [0, 0, 0, 0, 0, 1, 2, 2, 4, 12], "A112473");
    assert_eq!(column(5), [0, 2, 2, 5, 4, 13, 14, 22, 31, 54], "A284686");

    let rows = take(Split::ByGrundy, 52, Kernel::best());
    assert!(rows.iter().zip(&totals).all(|(row, totals)| row[0] == totals[2]));
    assert_eq!(take(Split::PPositions, 52, Kernel::best()), first_column(&rows));
    let rows = take(Split::ByBites, 34, Kernel::best());
    assert!(rows.iter().zip(&totals).all(|(row, totals)| totals[1] == row.iter().sum()));
}

/// Here a run is longer than a word.
#[test]
fn the_p_positions_alone_are_those_of_the_grundy_values() {
    let rows = take(Split::ByGrundy, 68, Kernel::best());
    assert_eq!(take(Split::PPositions, 68, Kernel::best()), first_column(&rows));
}

#[test]
fn the_bounds_hold_those_of_every_diagram_added_up() {
    const MOST: u32 = 26;
    let (mut least, mut most) = (vec![BigUint::ZERO; 26], vec![0.0; 26]);
    let mut open = vec![Vec::<u32>::new()];
    while let Some(rows) = open.pop() {
        let (shape, area) = (Shape::new(rows.iter().copied()), rows.iter().sum::<u32>());
        let longest = rows.last().map_or(MOST, |&last| last.min(MOST - area));
        open.extend((1..=longest).map(|length| [&rows[..], &[length]].concat()));
        let Some(depth) = shape.bites().map(|at| at.row + at.col - 2).max() else { continue };
        let tableaux = u64::try_from(exact::standard_tableaux(&shape)).unwrap();
        least[area as usize - 1] += tableaux;
        most[area as usize - 1] += tableaux as f64 * f64::from(depth).exp();
    }
    let bounds = bounds::games(&DiagramCounts::new(MOST as usize));
    for (merged, ((bounds, least), most)) in bounds.iter().zip(&least).zip(most).enumerate() {
        assert_eq!(bounds.start(), least);
        assert!(*bounds.end() >= BigUint::from(most as u128).min(least << merged));
    }
    assert!(*bounds[25].end() < &least[25] << 23, "it beats the bound of merged bites");
}

#[test]
fn any_changed_reading_is_noticed() {
    for question in crate::tests::censuses(5) {
        let recipe = question.choose(&Tuning::default()).unwrap();
        let solver = question.solver(&recipe, Kernel::best()).unwrap();
        let finished = run_job(&*solver, 1).unwrap();
        for (pass, readings) in &finished {
            for place in 0..readings.len() {
                let mut damaged = finished.clone();
                damaged.get_mut(pass).unwrap()[place] ^= 1 << 40;
                assert!(solver.answer(&damaged).is_err());
            }
            let mut short = finished.clone();
            short.get_mut(pass).unwrap().pop();
            assert!(matches!(solver.review(&short), Review::Inconsistent(_)));
        }
    }
}

#[test]
fn a_second_run_has_other_moduli_and_bad_requests_are_refused() {
    let question = Census { squares: 60, split: Split::Totals };
    let mut first = question.choose(&Tuning::default()).unwrap();
    let second = question.choose(&Tuning { unlike: Some(first.clone()), ..Tuning::default() });
    assert!(second.unwrap().moduli.iter().all(|prime| !first.moduli.contains(prime)));
    first.moduli.pop();
    assert!(question.solver(&first, Kernel::best()).is_err());
    assert!(question.choose(&Tuning { cut: Some(0), ..Tuning::default() }).is_err());
    for squares in [0, 129, u32::MAX] {
        assert!(Census { squares, split: Split::Totals }.choose(&Tuning::default()).is_err());
    }
}
