//! Counts and counts by bites against the rules, and the repair of a wrong residue.

use chomp_engine::{Review, rules, run_job, run_pass};

use super::*;
use crate::Route;
use crate::by_bites::ByBites;

fn count(position: &Shape, modulus: Option<u64>) -> Count<BigUint> {
    Count::of(position.clone(), modulus)
}

fn counts(largest: &Shape, modulus: Option<u64>) -> Count<Bars<BigUint>> {
    Count::of_every_bar(largest.clone(), modulus)
}

fn by_bites(position: &Shape) -> ByBites {
    ByBites { position: position.clone() }
}

fn methods() -> [Tuning; 2] {
    [Method::Plain, Method::Layered].map(|m| Tuning { method: Some(m), ..Tuning::default() })
}

fn answer<A>(question: &impl SweepQuestion<A>, tuning: &Tuning) -> A {
    question.answer(tuning, Kernel::best()).unwrap()
}

#[test]
fn every_shape_in_a_small_box_agrees_with_the_rules() {
    for (shape, lengths) in rules::games_by_bites(&Shape::bar(4, 4)) {
        for tuning in methods() {
            let games: BigUint = lengths.iter().sum();
            assert_eq!(answer(&count(&shape, None), &tuning), games, "{shape}");
            assert_eq!(answer(&by_bites(&shape), &tuning), lengths.clone());
        }
    }
}

#[test]
fn tables_agree_with_the_rules_for_every_cut_and_modulus() {
    let bar = Shape::bar(7, 5);
    let games = rules::games(&bar);
    let cuts = (-6..5).map(|cut| Tuning { cut: Some(cut), ..Tuning::default() });
    for tuning in cuts.chain(methods()) {
        for modulus in [None, Some(2), Some(1 << 15), Some(1_000_000_007), Some(1 << 62)] {
            let reduced = |games: &BigUint| modulus.map_or(games.clone(), |m| games % m);
            let table = Bars::from_fn(7, 5, |m, n| reduced(&games[&Shape::bar(m, n)]));
            assert_eq!(answer(&counts(&bar, modulus), &tuning), table);
        }
    }
}

#[test]
fn every_bite_of_random_shapes_agrees_with_the_rules() {
    for (round, shape) in crate::tests::random_shapes(30).into_iter().enumerate() {
        let games = rules::games(&shape);
        let modulus = [None, Some(1000), None, Some(1 << 62)][round % 4];
        let reduced = |games: &BigUint| modulus.map_or(games.clone(), |m| games % m);
        let left = shape.bites().map(|bite| reduced(&games[&shape.bite(bite).unwrap()]));
        let (expected, question) =
            (Vec::from_iter(left), Count::of_every_bite(shape.clone(), modulus));
        let cuts = [1 - shape.height() as i32, shape.width() as i32 / 2];
        let cuts = cuts.map(|cut| Tuning { cut: Some(cut), ..Tuning::default() });
        for tuning in cuts.into_iter().chain(methods()) {
            assert_eq!(answer(&question, &tuning), expected, "{shape}");
        }
    }
}

#[test]
fn the_join_agrees_with_the_rules_either_way_up() {
    let joined = Tuning { route: Some(Route::Join), ..Tuning::default() };
    for bar in
        [Shape::bar(2, 2), Shape::bar(5, 5), Shape::bar(4, 7), Shape::bar(7, 3), Shape::bar(6, 5)]
    {
        let lengths = rules::games_by_bites(&bar).remove(&bar).unwrap();
        let games: BigUint = lengths.iter().sum();
        assert_eq!(answer(&count(&bar, Some(1 << 40)), &joined), &games % (1u64 << 40));
        assert_eq!(answer(&count(&bar, None), &joined), games);
        assert_eq!(answer(&by_bites(&bar), &joined), lengths);
    }
}

#[test]
fn a_join_that_cannot_be_had_is_refused_with_the_reason() {
    let joined = Tuning { route: Some(Route::Join), ..Tuning::default() };
    let bar = Shape::bar(6, 4);
    fn refusal<A>(question: impl SweepQuestion<A>, tuning: &Tuning) -> String {
        question.choose(tuning).unwrap_err().to_string()
    }
    assert!(refusal(count(&Shape::new([5, 5, 4]), None), &joined).contains("a whole bar"));
    assert!(refusal(counts(&bar, None), &joined).contains("on one bar"));
    assert!(
        refusal(by_bites(&bar), &Tuning { cut: Some(1), ..joined.clone() }).contains("which is -1")
    );
    let plain = Tuning { method: Some(Method::Plain), ..joined };
    assert!(refusal(by_bites(&bar), &plain).contains("only the layered"));
}

#[test]
fn the_join_is_chosen_where_it_fits() {
    let question = count(&Shape::bar(20, 20), None);
    let route = |memory| question.choose(&Tuning { memory, ..Tuning::default() }).unwrap().route;
    assert_eq!((route(22e9), route(17e9)), (Route::Join, Route::Whole));
}

#[test]
fn a_second_run_takes_another_route_or_sweep_and_other_moduli() {
    for (rows, cols) in [(16, 16), (12, 12), (4, 4), (3, 4)] {
        let question = count(&Shape::bar(rows, cols), None);
        let mut first = question.choose(&Tuning::default()).unwrap();
        for _ in 0..2 {
            let second = question
                .choose(&Tuning { unlike: Some(first.clone()), ..Tuning::default() })
                .unwrap();
            let sweep = |recipe: &Recipe| (recipe.method, recipe.transposed, recipe.cut);
            assert!(if rows == cols {
                first.route != second.route
            } else {
                sweep(&first) != sweep(&second)
            });
            assert!(second.moduli.iter().all(|modulus| !first.moduli.contains(modulus)));
            first = second;
        }
    }
}

/// Runs what the review asks for until it asks for something else.
fn settle(solver: &dyn chomp_engine::Job, finished: &mut Finished) -> Review {
    loop {
        let review = solver.review(finished);
        let Review::Run(passes) = review else { return review };
        finished.extend(passes.iter().map(|&pass| (pass, run_pass(&mut *solver.sweep(1), pass))));
    }
}

#[test]
fn any_one_wrong_residue_is_traced_to_its_pass() {
    let bar = Shape::bar(3, 4);
    let staircase = Shape::new([4, 2, 1]);
    for question in [
        counts(&bar, None).map(drop),
        by_bites(&bar).map(drop),
        Count::of_every_bite(staircase.clone(), None).map(drop),
        Count::ways_to_eat(staircase).map(drop),
    ] {
        for tuning in methods() {
            let solver =
                question.solver(&question.choose(&tuning).unwrap(), Kernel::best()).unwrap();
            let sound = run_job(&*solver, 1).unwrap();
            for (&pass, readings) in &sound {
                for reading in 0..readings.len() {
                    let mut finished = sound.clone();
                    finished.get_mut(&pass).unwrap()[reading] ^= 1;
                    assert!(solver.answer(&finished).is_err());
                    assert_eq!(settle(&*solver, &mut finished), Review::Redo(pass));
                }
            }
        }
    }
}

#[test]
fn two_wrong_passes_give_no_answer() {
    let question = count(&Shape::bar(6, 6), None);
    let solver = question.solver(&question.choose(&methods()[1]).unwrap(), Kernel::best()).unwrap();
    let mut finished = run_job(&*solver, 1).unwrap();
    for readings in finished.values_mut().take(2) {
        *readings.last_mut().unwrap() ^= 1;
    }
    assert!(matches!(settle(&*solver, &mut finished), Review::Inconsistent(_)));
}
