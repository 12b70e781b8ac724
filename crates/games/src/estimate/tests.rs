use chomp_engine::{Alone, rules, run_job};
use num_traits::ToPrimitive;

use super::*;
use crate::count::Count;
use crate::{Recipe, SweepQuestion, Tuning};

fn solver(position: &Shape, effort: Effort, seed: u64, kernel: Kernel) -> Solver<Estimated> {
    Estimate { position: position.clone(), effort, seed }
        .solver(&Recipe::default(), kernel)
        .unwrap()
}

fn estimate(position: &Shape, effort: Effort, seed: u64) -> Estimated {
    let solver = solver(position, effort, seed, Kernel::best());
    solver.answer(&run_job(&*solver, 1).unwrap()).unwrap()
}

fn log10_count(position: &Shape) -> f64 {
    let games = Count::of(position.clone(), None).answer(&Tuning::default(), Kernel::best());
    games.unwrap().to_f64().unwrap().log10()
}

/// The miss, in standard errors.
fn miss(found: Estimated, log10: f64) -> f64 {
    let games = found.games.unwrap();
    (1.0 - 10f64.powf(log10 - games.log10)) / games.relative_error
}

#[test]
fn small_diagrams_are_counted_and_lie_within_their_bounds() {
    for (position, games) in rules::games(&Shape::new([6, 5, 3, 1])).into_iter().step_by(3) {
        let (found, log10) =
            (estimate(&position, Effort::within(0.01), 0), games.to_f64().unwrap().log10());
        assert!((found.games.unwrap().log10 - log10).abs() < 1e-12 && found.samples == 0);
        assert_eq!(found.counted, games.to_u64());
        assert!(found.log10_lower <= log10 + 1e-12 && log10 <= found.log10_upper + 1e-12);
    }
}

/// Over 60 seeds the misses have the mean 0 ± 0.13 and the root mean square 1 ± 0.09.
#[test]
fn the_misses_are_spread_as_the_standard_error_says() {
    const SEEDS: u64 = 60;
    for position in ["8x8", "1x60", "2x40", "25x3", "9,8,7,6,5,4,3,2,1", "30,1^20", "40,5^5"] {
        let position: Shape = position.parse().unwrap();
        let log10 = log10_count(&position);
        let miss_of = |seed| miss(estimate(&position, Effort::within(0.03), seed), log10);
        let misses: Vec<f64> = (0..SEEDS).map(miss_of).collect();
        let mean = misses.iter().sum::<f64>() / SEEDS as f64;
        let spread = (misses.iter().map(|miss| miss * miss).sum::<f64>() / SEEDS as f64).sqrt();
        assert!(mean.abs() < 0.45 && (0.7..1.35).contains(&spread), "{position}: {mean} {spread}");
    }
}

/// A bite that could never be chosen would show as a small bias.
#[test]
fn many_samples_show_no_bias() {
    for position in ["5x6", "13x2", "8,8,4,4,2,1"] {
        let position: Shape = position.parse().unwrap();
        let found = estimate(&position, Effort::Samples(200_000), 1);
        assert!(found.games.unwrap().relative_error < 0.001);
        assert!(miss(found, log10_count(&position)).abs() < 3.5, "{position}");
    }
}

/// The counts are those of `results/`. A poorer guess would pass, but with many more samples.
#[test]
fn the_largest_counts_are_met_with_few_samples() {
    for (position, log10) in [("19x19", 339.11509), ("3x500", 892.41609), ("100x5", 367.34834)] {
        let found = estimate(&position.parse().unwrap(), Effort::within(0.02), 1);
        assert!(miss(found, log10).abs() < 3.5 && found.samples < 1500, "{position}: {found:?}");
        assert!(found.games.unwrap().relative_error <= 0.02);
        assert!(found.log10_lower < log10 && log10 < found.log10_upper);
    }
}

#[test]
fn one_seed_gives_one_result_on_any_threads_or_kernel_and_across_saves() {
    let (position, effort) = (Shape::bar(12, 14), Effort::within(0.015));
    let job = solver(&position, effort, 7, Kernel::best());
    let expected = run_job(&*job, 1).unwrap();
    for (kernel, threads) in Kernel::available().into_iter().zip(2..) {
        assert_eq!(run_job(&*solver(&position, effort, 7, kernel), threads).unwrap(), expected);
    }
    assert_ne!(run_job(&*solver(&position, effort, 8, Kernel::best()), 1).unwrap(), expected);

    let (mut sweep, mut saves) = (job.sweep(1), 0);
    sweep.begin(0);
    while !sweep.step(&mut Alone) {
        let cursor = sweep.cursor();
        (sweep, saves) = (job.sweep(1), saves + 1);
        sweep.resume(0, &cursor).unwrap();
    }
    assert!(saves > 0);
    assert_eq!(sweep.readings(&mut Alone), expected[&0]);
}

#[test]
fn a_few_samples_claim_no_small_error() {
    for (samples, error) in [(1, 1.0), (4, 0.5)] {
        let found = estimate(&Shape::bar(2, 30), Effort::Samples(samples), 1);
        assert_eq!(found.games.unwrap().relative_error, error);
    }
    assert_eq!(estimate(&Shape::bar(2, 3), Effort::Samples(0), 1).games, None);
}

#[test]
fn false_readings_and_senseless_questions_are_refused() {
    let job = solver(&Shape::bar(7, 7), Effort::within(0.05), 1, Kernel::best());
    let readings = run_job(&*job, 1).unwrap().remove(&0).unwrap();
    for (place, word) in [(0, 5), (1, 1f64.to_bits()), (2, 0), (3, f64::NAN.to_bits())] {
        let mut damaged = readings.clone();
        damaged[place] = word;
        assert!(job.answer(&Finished::from([(0, damaged)])).is_err(), "{place}");
    }
    assert!(job.answer(&Finished::from([(0, vec![0; 4])])).is_err());
    for (side, effort) in
        [(5, Effort::within(0.0)), (5, Effort::within(f64::NAN)), (4000, Effort::Samples(1))]
    {
        let question = Estimate { position: Shape::bar(side, side), effort, seed: 0 };
        assert!(question.choose(&Tuning::default()).is_err());
    }
}
