//! The plain sweep against the rules.

use chomp_lattice::Shape;
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Alone, Piece, Ring, rules, run_pass};

/// Runs a pass, moving it to a fresh sweep through a save after every step. Each
/// sweep has fewer threads than the last, and `threads` again after one.
pub(crate) fn run_with_restarts(job: &dyn Job, pass: usize, threads: usize) -> Vec<u64> {
    let mut threads = (1..=threads).rev().cycle();
    let mut fresh = || job.sweep(threads.next().unwrap());
    let mut sweep = fresh();
    sweep.begin(pass);
    while !sweep.step(&mut Alone) {
        assert!((0.0..=1.0).contains(&sweep.done()));
        let mut pieces = Vec::new();
        let mut keep = |piece: Piece<'_>| {
            pieces.push((piece.key, piece.bytes.to_vec()));
            Ok(())
        };
        sweep.save(&mut keep).unwrap();
        let cursor = sweep.cursor();
        sweep = fresh();
        sweep.resume(pass, &cursor).unwrap();
        for (key, bytes) in pieces.iter().rev() {
            sweep.load(Piece { key: *key, bytes }).unwrap();
        }
    }
    sweep.readings(&mut Alone)
}

/// The cursor, and the part and the words of each piece, after some steps of the first pass.
pub(crate) fn saved_after(job: &dyn Job, steps: usize) -> (Vec<u64>, Vec<(u64, Vec<u64>)>) {
    let mut sweep = job.sweep(1);
    sweep.begin(0);
    (0..steps).for_each(|_| assert!(!sweep.step(&mut Alone)));
    let mut pieces = Vec::new();
    let mut keep = |piece: Piece<'_>| {
        let words = piece.bytes.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        pieces.push((piece.key[0], words.collect()));
        Ok(())
    };
    sweep.save(&mut keep).unwrap();
    (sweep.cursor(), pieces)
}

/// Resumes after some steps without one part of the save, and expects no readings.
pub(crate) fn assert_misses(job: &dyn Job, steps: usize, part: u64) {
    let (cursor, pieces) = saved_after(job, steps);
    assert!(pieces.iter().any(|piece| piece.0 == part));
    let mut sweep = job.sweep(1);
    sweep.resume(0, &cursor).unwrap();
    for (part, words) in pieces.iter().filter(|piece| piece.0 != part) {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        sweep.load(Piece { key: [*part, 0, 0, 0], bytes: &bytes }).unwrap();
    }
    while !sweep.step(&mut Alone) {}
    let readings = sweep.readings(&mut Alone);
    assert!(!readings.is_empty() && readings.iter().all(|&read| read == crate::UNREAD));
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn rings() -> Vec<Ring> {
    let plain =
        [2, 3, 1000, 32749, (1 << 62) - 1, 1 << 62, 97, 1 << 32].map(|modulus| (modulus, 1));
    let weighted = [(7, 0), (7, 6), ((1 << 61) - 1, (1 << 61) - 5), (10, 1), (32749, 2)];
    plain.into_iter().chain(weighted).map(|(modulus, weight)| Ring { modulus, weight }).collect()
}

/// Checks all three kinds of value at every position inside `shape`, read in falling order.
fn check(shape: &Shape, kernels: &[Kernel], run: impl Fn(Plain, usize) -> Vec<u64>) {
    let mut targets: Vec<Shape> = shape.inside().chain([shape.clone()]).collect();
    targets.reverse();
    let (by_bites, grundy) = (rules::games_by_bites(shape), rules::grundy(shape));
    let residue = |ring: &Ring, target: &Shape| {
        let horner = |sum: BigUint, games| (sum * ring.weight + games) % ring.modulus;
        u64::try_from(by_bites[target].iter().rev().fold(BigUint::ZERO, horner)).unwrap()
    };
    let games: Vec<u64> =
        rings().iter().flat_map(|ring| targets.iter().map(|t| residue(ring, t))).collect();
    let values: Vec<u64> = targets.iter().map(|t| grundy.get(t).map_or(0, |&g| g.into())).collect();
    let losing = (0..).zip(&targets).filter(|(_, target)| grundy.get(target) == Some(&0));
    let losing: Vec<u64> = losing.map(|(index, _)| index).collect();
    for &kernel in kernels {
        let job = |values| {
            Plain::new(SweepSpec { shape: shape.clone(), targets: targets.clone(), values }, kernel)
        };
        let passes = [0, 1].map(|pass| run(job(Values::Games(rings())), pass));
        assert_eq!(passes.concat(), games, "{shape:?} {kernel:?}");
        assert_eq!(run(job(Values::Grundy), 0), values, "{shape:?} {kernel:?}");
        assert_eq!(run(job(Values::Losing), 0), losing, "{shape:?} {kernel:?}");
    }
}

#[test]
fn every_shape_in_a_box_follows_the_rules() {
    let larger = [Shape::bar(2, 40), Shape::new([300, 1, 1]), Shape::new([3; 12])];
    for shape in Shape::bar(5, 5).inside().skip(1).chain(larger) {
        check(&shape, &Kernel::available(), |job, pass| run_pass(&mut *job.sweep(1), pass));
    }
}

#[test]
fn a_pass_resumes_after_any_position() {
    for shape in [Shape::bar(4, 4), Shape::new([6, 3, 3, 1, 1]), Shape::new([70]), Shape::bar(3, 1)]
    {
        check(&shape, &[Kernel::best()], |job, pass| {
            run_with_restarts(&Plain { step_seconds: 0.0, ..job }, pass, 1)
        });
    }
}

#[test]
fn a_long_copy_is_spread_over_steps_that_move_no_further() {
    for shape in [Shape::bar(5, 5), Shape::new([7, 6, 4, 4, 2, 1])] {
        check(&shape, &[Kernel::best()], |job, pass| {
            let job = Plain { step_seconds: 0.0, ..job };
            let (mut sweep, mut steps) = (job.sweep(1), 0.0);
            sweep.begin(pass);
            while !sweep.step(&mut Alone) {
                steps += 1.0;
            }
            assert!(steps > 1.2 * shape.positions());
            sweep.readings(&mut Alone)
        });
    }
}

#[test]
fn a_sweep_is_reused_between_passes() {
    let shape = Shape::bar(6, 6);
    let spec = SweepSpec { targets: vec![shape.clone()], shape, values: Values::Games(rings()) };
    let job = Plain::new(spec, Kernel::best());
    let mut sweep = job.sweep(1);
    run_pass(&mut *sweep, 1);
    assert_eq!(run_pass(&mut *sweep, 0)[5], 13367266491668337972 % (1 << 62));
}

#[test]
fn foreign_state_is_a_misfit() {
    let spec = SweepSpec { shape: Shape::bar(2, 2), targets: vec![], values: Values::Grundy };
    let job = Plain::new(spec, Kernel::best());
    let mut sweep = job.sweep(1);
    for (pass, cursor) in [(1, &[0][..]), (0, &[6]), (0, &[])] {
        assert!(sweep.resume(pass, cursor).is_err());
    }
    sweep.resume(0, &[5]).unwrap();
    for key in [[2, 0, 0, 0], [0, u64::MAX, 0, 0], [1, 0, 0, 0]] {
        assert!(sweep.load(Piece { key, bytes: &[0; 8] }).is_err());
    }
}

#[test]
fn numbers_follow_the_lexicographic_order() {
    for shape in Shape::bar(4, 6).inside() {
        let numbering = Numbering::new(&shape).unwrap();
        assert_eq!(numbering.total(0) as f64, shape.positions());
        let mut rows = vec![0; shape.rows().len()];
        for (number, inner) in (0..).zip(shape.inside()) {
            assert_eq!(numbering.number(0, inner.rows()), number);
            numbering.tail(0, number, &mut rows);
            assert_eq!(Shape::new(rows.iter().copied()), inner);
        }
    }
}

#[test]
fn huge_shapes_have_huge_finite_needs() {
    for shape in [Shape::bar(1000, 1000), Shape::bar(2, u32::MAX), Shape::bar(40, 40)] {
        let needs = Plain::needs_for(&shape, &Values::Grundy, 1.0, Crew::lone(1));
        assert!(needs.memory > 1e15 && needs.memory.is_finite());
    }
}

#[test]
fn the_tally_of_one_grundy_value_is_right_and_resumes() {
    let shape = Shape::new([75, 4, 2]);
    let values = rules::grundy(&shape);
    for grundy in [0, 5, 63, 64, 70, u32::MAX] {
        let mut expected = Tally::default();
        for (position, _) in values.iter().filter(|&(_, &value)| value == grundy) {
            expected.add(position.height().into(), 1);
        }
        let key = Box::new(|rows: &[u32]| rows.len() as u64);
        let mut job = ValueTally::new(shape.clone(), grundy, key, 3.0, Kernel::best());
        assert_eq!(run_pass(&mut *job.sweep(1), 0), expected.pairs());
        job.step_seconds = 1e-6;
        assert_eq!(run_with_restarts(&job, 0, 1), expected.pairs());
        assert_misses(&job, 1, 0);
    }
}

/// Checkpoints hold this layout: changing it needs a new version of their format.
#[test]
fn the_saved_state_keeps_its_layout() {
    let shape = Shape::bar(2, 3);
    let targets = vec![shape.clone(), Shape::new([2])];
    let job = Plain::new(SweepSpec { shape, targets, values: Values::Grundy }, Kernel::best());
    // At (2,2): the stack, and the values met so far over second rows of 0, 1 and 2.
    let sums = vec![0, 0b111, 0b011, 0b011, 0b110];
    let expected = (vec![5], vec![(0, sums), (1, vec![0, 1])]);
    assert_eq!(saved_after(&Plain { step_seconds: 0.0, ..job }, 5), expected);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn uneven_shapes_follow_the_rules_in_steps_of_any_length(
        long in prop::collection::vec(1..20u32, 1..3),
        short in prop::collection::vec(1..4u32, 0..5),
        step_seconds in 1e-6..1e-5,
    ) {
        let shape = Shape::new(long.into_iter().chain(short));
        check(&shape, &[Kernel::best()], |job, pass| {
            run_with_restarts(&Plain { step_seconds, ..job }, pass, 1)
        });
    }
}
