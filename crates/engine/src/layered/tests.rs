//! The layered sweep against the rules, on threads that stand in for workers.

mod crew;
mod joining;

use chomp_lattice::Shape;
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use self::crew::{run_in_turns, run_on};
use super::reference::Recurrence;
use super::*;
use crate::plain::Plain;
use crate::{Kernel, Ring, SweepSpec, Values, exact, rules, run_pass};

const RINGS: [Ring; 5] = [
    Ring { modulus: 32749, weight: 1 },
    Ring { modulus: 1 << 15, weight: 1 },
    Ring { modulus: 32719, weight: 30011 },
    Ring { modulus: 1 << 31, weight: 1 },
    Ring { modulus: (1 << 62) - 57, weight: 1 },
];

fn every_kind() -> Vec<Values> {
    let games = RINGS.map(|ring| Values::Games(vec![ring]));
    games.into_iter().chain([Values::Losing, Values::Grundy]).collect()
}

fn weigh(lengths: &[BigUint], Ring { modulus, weight }: Ring) -> u64 {
    let sum = lengths.iter().rev().fold(BigUint::ZERO, |sum, games| sum * weight + games);
    u64::try_from(sum % modulus).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}

/// Crews and their steps. With eight threads, one only polls the link.
fn turns() -> impl Strategy<Value = Vec<(Crew, usize)>> {
    let crew = (1..6usize, prop::sample::select(vec![1, 1, 2, 2, 8]), 1..4usize);
    let crew = crew.prop_map(|(workers, threads, per_node)| Crew { workers, threads, per_node });
    prop::collection::vec((crew, 1..40usize), 1..4)
}

const SYMMETRIC: CutChoice = CutChoice { cut: 0, symmetric: true, join: false };

/// The readings of every position inside `shape`, by the rules.
fn by_the_rules(shape: &Shape, values: &Values) -> Vec<u64> {
    let grundy = || [None].into_iter().chain(rules::grundy(shape).into_values().map(Some));
    match values {
        Values::Games(rings) => {
            rules::games_by_bites(shape).values().map(|lengths| weigh(lengths, rings[0])).collect()
        }
        Values::Losing => {
            (0..).zip(grundy()).filter(|(_, g)| *g == Some(0)).map(|(i, _)| i).collect()
        }
        Values::Grundy => grundy().map(|value| value.unwrap_or(0).into()).collect(),
    }
}

/// The same readings, by the plain version of a cut.
fn by_the_reference(shape: &Shape, cut: u32, values: &Values) -> Vec<u64> {
    let read = |combine: &dyn Fn(u64, u64) -> u64, finish: &dyn Fn(u64) -> u64, empty| {
        let value = Recurrence { combine, finish, empty }.sweep(shape, cut);
        shape.inside().map(move |position| value(&position))
    };
    match values {
        Values::Games(rings) => {
            let Ring { modulus, weight } = rings[0];
            read(&|a, b| (a + b) % modulus, &|sum| exact::mul_mod(sum, weight, modulus), 1)
                .collect()
        }
        Values::Losing => {
            let losing = (0..).zip(read(&|a, b| a | b, &|any| 1 - any, 0));
            losing.filter(|&(_, bit)| bit == 1).map(|(i, _)| i).collect()
        }
        Values::Grundy => {
            let bits = read(&|a, b| a | b, &|seen| !seen & (seen + 1), 0);
            bits.map(|bit| bit.checked_ilog2().unwrap_or(0).into()).collect()
        }
    }
}

fn choices(shape: &Shape) -> Vec<CutChoice> {
    let symmetric = (*shape == shape.conjugate()).then_some(SYMMETRIC);
    (0..shape.width())
        .map(|cut| CutChoice { cut, ..CutChoice::default() })
        .chain(symmetric)
        .collect()
}

fn spec(shape: &Shape, values: &Values, every: usize) -> SweepSpec {
    let targets = shape.inside().step_by(every).collect();
    SweepSpec { shape: shape.clone(), targets, values: values.clone() }
}

#[test]
fn every_position_of_every_small_shape_agrees_with_the_rules() {
    let long = [Shape::bar(2, 30), Shape::bar(30, 2), Shape::new([9, 7, 3, 2, 2, 2, 2, 1, 1])];
    for shape in Shape::bar(5, 5).inside().skip(1).chain(long) {
        for values in every_kind() {
            let expected = by_the_rules(&shape, &values);
            for choice in choices(&shape) {
                assert_eq!(
                    by_the_reference(&shape, choice.cut, &values),
                    expected,
                    "{shape} {choice:?}"
                );
                let job = Layered::new(spec(&shape, &values, 1), choice, Kernel::best()).unwrap();
                assert_eq!(
                    run_pass(&mut *job.sweep(1), 0),
                    expected,
                    "{shape} {choice:?} {values:?}"
                );
            }
        }
    }
}

#[test]
fn rows_of_several_strips_agree_with_the_reference() {
    let (shape, values) = (Shape::new([10, 10, 10, 10, 9, 9, 9, 7, 7, 4]), &every_kind()[4]);
    for choice in [SYMMETRIC, CutChoice { cut: 1, ..CutChoice::default() }] {
        let job = Layered::new(spec(&shape, values, 1), choice, Kernel::best()).unwrap();
        assert!(run_pass(&mut *job.sweep(2), 0) == by_the_reference(&shape, choice.cut, values));
    }
}

/// These have full groups and rows of many pages; the plain sweep is itself tested by the rules.
#[test]
fn every_kernel_agrees_with_the_plain_sweep_on_large_shapes() {
    let cases = [
        (Shape::bar(12, 12), 0, true),
        (Shape::bar(9, 14), 5, false),
        (Shape::bar(16, 7), 1, false),
    ];
    for (shape, cut, symmetric) in cases {
        let sample = spec(&shape, &Values::Losing, 23);
        for values in every_kind() {
            let spec = SweepSpec { values, ..sample.clone() };
            let expected = run_pass(&mut *Plain::new(spec.clone(), Kernel::best()).sweep(1), 0);
            for (threads, kernel) in (1..).zip(Kernel::with_variants()) {
                let job =
                    Layered::new(spec.clone(), CutChoice { cut, symmetric, join: false }, kernel)
                        .unwrap();
                assert!(run_pass(&mut *job.sweep(threads), 0) == expected, "{shape} {kernel:?}");
            }
        }
    }
}

#[test]
fn the_forecast_gives_the_bytes_that_workers_really_send() {
    let square = |side| Shape::bar(side, side);
    let cases = [
        (square(12), SYMMETRIC),
        (square(11), CutChoice { join: true, ..SYMMETRIC }),
        (square(12), CutChoice { join: true, ..SYMMETRIC }),
        (Shape::bar(9, 13), CutChoice { cut: 2, symmetric: false, join: true }),
    ];
    for (shape, choice) in cases {
        let spec =
            SweepSpec { targets: vec![shape.clone()], shape, values: every_kind().remove(0) };
        let job = Layered::new(spec, choice, Kernel::best()).unwrap();
        for (workers, per_node) in [(2, 1), (3, 3), (7, 2)] {
            let crew = Crew { workers, threads: 1, per_node };
            let Ok((_, sent)) = run_on(&job, crew, 1 << 24, None, usize::MAX) else {
                panic!("unfinished")
            };
            let Forecast { exchanged, between_nodes, .. } = job.forecast(crew);
            for (planned, sent) in [exchanged, between_nodes].into_iter().zip(sent) {
                // The plan leaves out the reading, which each worker sends to every other.
                let unplanned = sent - planned as usize;
                assert!(unplanned <= 100 * workers * workers, "{choice:?} {crew:?} {unplanned}");
            }
        }
    }
}

#[test]
fn the_estimate_of_the_traffic_is_near_the_count() {
    let join = CutChoice { join: true, ..SYMMETRIC };
    let lopsided = CutChoice { cut: 1, symmetric: false, join: true };
    for (rows, cols, choice) in [(16, 16, join), (15, 15, SYMMETRIC), (14, 17, lopsided)] {
        let (shape, values) = (Shape::bar(rows, cols), every_kind().remove(0));
        let spec = SweepSpec { targets: vec![shape.clone()], shape, values };
        let job = Layered::new(spec, choice, Kernel::best()).unwrap();
        for (workers, per_node) in [(2, 1), (12, 4)] {
            let crew = Crew { workers, threads: 1, per_node };
            let [counted, estimated] = [model::Traffic::count(&job, crew), job.model.traffic(crew)]
                .map(|it| {
                    [it.bytes, it.between_nodes, it.busiest_link, it.busiest_worker, it.balance()]
                });
            let is_near = |i: usize| (0.8..1.25).contains(&(estimated[i] / counted[i]));
            assert!((0..5).all(is_near), "{choice:?} {crew:?} {estimated:?} {counted:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_crew_goes_on_from_any_other(
        rows in prop::collection::vec(1..10u32, 1..9),
        self_conjugate: bool,
        kind in 0..7usize,
        choice in any::<prop::sample::Index>(),
        turns in turns(),
        round_bytes in prop::sample::select(vec![300, 1 << 20]),
    ) {
        let mut shape = Shape::new(rows);
        let mut choice = *choice.get(&choices(&shape));
        if self_conjugate {
            let columns = shape.conjugate();
            shape = Shape::new((0..9).map(|i| shape.row(i).max(columns.row(i))));
            choice = SYMMETRIC;
        }
        let spec = spec(&shape, &every_kind()[kind], 1);
        let expected = run_pass(&mut *Plain::new(spec.clone(), Kernel::best()).sweep(1), 0);
        let job = Layered::new(spec, choice, Kernel::best()).unwrap();
        prop_assert!(run_in_turns(&job, &turns, round_bytes) == expected);
    }
}

#[test]
fn only_a_narrow_modulus_may_have_a_weight() {
    let is_accepted = |modulus, weight| {
        let values = Values::Games(vec![Ring { modulus, weight }]);
        let spec = SweepSpec { shape: Shape::bar(3, 3), targets: Vec::new(), values };
        Layered::new(spec, CutChoice::default(), Kernel::best()).is_ok()
    };
    assert!(is_accepted(32_749, 2) && is_accepted(32_771, 1));
    assert!(!is_accepted(32_771, 2));
}
