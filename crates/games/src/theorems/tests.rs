use chomp_engine::{Finished, Kernel, rules, run_job};

use super::*;
use crate::theorem_check::{Check, Checked, Statement};
use crate::{Solver, SweepQuestion, Tuning};

#[test]
fn every_answer_by_a_theorem_follows_the_rules() {
    let mut answered = 0;
    for bound in ["2x40", "40x2", "20,1^19", "6x6"] {
        let values = rules::grundy(&bound.parse().unwrap());
        for (position, &value) in &values {
            let wins = |&bite: &Bite| values.get(&position.bite(bite).unwrap()) == Some(&0);
            let bites: Vec<Bite> = position.bites().filter(wins).collect();
            assert!(
                winning_bites(position).is_none_or(|(stated, _)| stated == bites),
                "{position}"
            );
            assert!(grundy(position).is_none_or(|(stated, _)| stated == value), "{position}");
            let both = winning_bites(position).is_some() && grundy(position).is_some();
            assert!(both || bound == "6x6", "{position}");
            answered += usize::from(both);
        }
    }
    assert!(answered > 2000);
    assert_eq!(winning_bites(&Shape::bar(6, 6)).unwrap().1, Theorem::Squares);
    assert_eq!((winning_bites(&Shape::default()), grundy(&Shape::default())), (None, None));
}

#[test]
fn the_games_on_two_rows_and_on_hooks_follow_the_rules() {
    for bound in ["2x40", "40x2", "25,1^19", "4x4"] {
        for (position, count) in rules::games(&bound.parse().unwrap()) {
            let stated = games(&position).map(|(count, _)| count());
            let has_two = position.height() == 2 || position.width() == 2;
            let is_hook = !position.is_empty() && position.row(1) < 2;
            assert_eq!(stated, (has_two || is_hook).then_some(count), "{position}");
        }
    }
}

#[test]
fn the_games_on_three_rows_follow_the_rules() {
    let games = rules::games(&Shape::bar(3, 20));
    let expected = (1..=20).map(|n| games[&Shape::bar(3, n)].clone().into());
    assert_eq!(three_rows::games(20), Vec::from_iter(expected));
}

fn swept(statement: Statement, up_to: u32) -> (Solver<Checked>, Finished) {
    let check = Check { statement, up_to };
    let solver = check.solver(&check.choose(&Tuning::default()).unwrap(), Kernel::best()).unwrap();
    let finished = run_job(&*solver, 1).unwrap();
    (solver, finished)
}

#[test]
fn the_known_results_hold_on_the_positions_that_they_speak_of() {
    for (statement, up_to, positions) in [
        (Statement::Squares, 8, 7),
        (Statement::Hooks, 30, 900),
        (Statement::TwoRows, 100, 5150),
        (Statement::TwoRowGames, 60, 119),
        (Statement::HookGames, 40, 79),
        (Statement::ThreeRows, 2, 2),
        (Statement::ThreeRows, 60, 60),
        (Statement::SunTwo, 40, 780),
        (Statement::SunThree, 40, 780 - 38),
    ] {
        let (solver, finished) = swept(statement, up_to);
        assert_eq!(solver.answer(&finished), Ok(Checked { positions, counterexample: None }));
    }
    let (solver, finished) = swept(Statement::GaleBrouwer, 12);
    let lost = rules::grundy(&Shape::new([60, 12, 12])).into_values().filter(|&value| value == 0);
    let positions = lost.count() as u64;
    assert_eq!(solver.answer(&finished), Ok(Checked { positions, counterexample: None }));
}

#[test]
fn a_check_fails_on_readings_that_break_the_statement() {
    use Statement::*;
    // The last value is changed, or a row of the last P-position is made longer.
    for (statement, from_end, change) in [
        (TwoRows, 1, 1),
        (Hooks, 1, 1),
        (SunTwo, 2, 1),
        (SunThree, 2, 1),
        (GaleBrouwer, 2, 1 << 20),
    ] {
        let (solver, mut finished) = swept(statement, 9);
        let readings = finished.get_mut(&0).unwrap();
        let at = readings.len() - from_end;
        readings[at] += change;
        assert!(solver.answer(&finished).unwrap().counterexample.is_some(), "{statement:?}");
    }
}
