//! The sieve against the rules, and against the plain sweep where the rules are too slow.

use proptest::prelude::*;

use super::*;
use crate::plain::tests::{assert_misses, run_with_restarts, saved_after, seeded};
use crate::plain::{OneHot, Walk};
use crate::{Piece, rules, run_pass};

/// The finest division: a slab for each length, and a step for each move.
const CRAWL: Pace = Pace { slab_bits: 1, effort: 1, step: Duration::ZERO };

/// A sieve that tallies the number of every P-position.
fn numbered(shape: &Shape, kernel: Kernel, pace: Pace) -> Sieve {
    let numbering = Numbering::new(shape).unwrap();
    let collect = move |found: &Found<'_>, tally: &mut Tally| {
        found.each(|rows| {
            assert!(found.has(rows.iter().skip(2).copied()));
            tally.add(numbering.number(0, rows), 1);
        });
    };
    Sieve { pace, ..Sieve::new(shape.clone(), Box::new(collect), 1.0, kernel) }
}

fn by_the_rules(shape: &Shape) -> Vec<u64> {
    let values = rules::grundy(shape).into_values();
    (1..).zip(values).filter(|&(_, value)| value == 0).flat_map(|(number, _)| [number, 1]).collect()
}

fn by_the_plain_sweep(shape: &Shape) -> Vec<u64> {
    let numbering = Numbering::new(shape).unwrap();
    let (mut pairs, mut number) = (Vec::new(), 0);
    Walk::new(numbering, OneHot::<1>::below(1), Kernel::best()).advance(u64::MAX, |_, value| {
        number += 1;
        if OneHot::read(value) == Some(0) {
            pairs.extend([number, 1]);
        }
    });
    pairs
}

#[test]
fn every_shape_in_a_box_follows_the_rules() {
    for shape in Shape::bar(6, 5).inside().skip(1) {
        let expected = by_the_rules(&shape);
        for kernel in Kernel::available() {
            let job = numbered(&shape, kernel, PACE);
            assert_eq!(run_pass(&mut *job.sweep(1), 0), expected, "{shape:?} {kernel:?}");
        }
    }
}

#[test]
fn long_lines_and_many_rows_agree_with_the_plain_sweep() {
    let bars =
        [(2, 700), (3, 200), (4, 140), (5, 66), (9, 13), (30, 4)].map(|(m, n)| Shape::bar(m, n));
    let hook = Shape::new([1; 700].into_iter().chain([600, 3]));
    let uneven = [[150, 140, 130, 70], [200, 190, 190, 5], [300, 64, 64, 64]].map(Shape::new);
    for shape in bars.into_iter().chain([hook]).chain(uneven) {
        let expected = by_the_plain_sweep(&shape);
        for (kernel, threads) in Kernel::available().into_iter().zip([3, 1, 2]) {
            let job = numbered(&shape, kernel, Pace { slab_bits: 3000, ..PACE });
            assert!(run_pass(&mut *job.sweep(threads), 0) == expected, "{shape:?} {kernel:?}");
        }
    }
}

#[test]
fn it_pauses_and_resumes_anywhere_on_any_threads() {
    let bars = [(1, 5), (2, 9), (3, 12), (4, 14), (6, 11)].map(|(m, n)| Shape::bar(m, n));
    for shape in bars.into_iter().chain([Shape::new([14, 11, 5, 5, 2, 1, 1])]) {
        let expected = by_the_rules(&shape);
        for (threads, slab_bits) in [(1, 1), (2, 1), (5, 1), (3, 40)] {
            let job = numbered(&shape, Kernel::best(), Pace { slab_bits, ..CRAWL });
            let mut sweep = job.sweep(threads);
            assert_eq!(run_pass(&mut *sweep, 0), expected, "{shape:?}");
            assert_eq!(run_pass(&mut *sweep, 0), expected, "{shape:?} again");
            assert_eq!(run_with_restarts(&job, 0, threads), expected, "{shape:?} resumed");
        }
    }
}

#[test]
fn the_stream_is_in_order_and_stops_at_an_error() {
    let shape = Shape::bar(5, 8);
    let (numbering, mut pairs) = (Numbering::new(&shape).unwrap(), Vec::new());
    let outcome = each_p_position(&shape, Kernel::best(), |rows| {
        pairs.extend([numbering.number(0, rows), 1]);
        if pairs.len() < 100 { Ok(()) } else { Err("enough") }
    });
    assert_eq!((outcome, &pairs[..]), (Err("enough"), &by_the_rules(&shape)[..100]));
}

#[test]
fn a_save_that_lacks_a_bitset_gives_no_readings() {
    let job =
        numbered(&Shape::bar(3, 3), Kernel::best(), Pace { slab_bits: PACE.slab_bits, ..CRAWL });
    [1, 2].into_iter().for_each(|part| assert_misses(&job, 3, part));
}

#[test]
fn foreign_state_is_a_misfit() {
    let job = numbered(&Shape::bar(4, 4), Kernel::best(), PACE);
    let mut sweep = job.sweep(1);
    for cursor in [&[][..], &[5], &[1, 0], &[4, 0, 0], &[1, 4, 0], &[1, 1, 3], &[1 << 40]] {
        assert!(sweep.resume(0, cursor).is_err(), "{cursor:?}");
    }
    sweep.resume(0, &[1, 0, 0]).unwrap();
    for key in [[0; 4], [3, 0, 0, 0], [5, 0, 0, 0], [6, 0, 0, 0], [1, 99, 0, 0]] {
        assert!(sweep.load(Piece { key, bytes: &[0; 8] }).is_err(), "{key:?}");
    }
}

/// Checkpoints hold this layout: changing it needs a new version of their format.
#[test]
fn the_saved_state_keeps_its_layout() {
    let job =
        numbered(&Shape::bar(3, 3), Kernel::best(), Pace { slab_bits: PACE.slab_bits, ..CRAWL });
    let (cursor, pieces) = saved_after(&job, 3);
    let firsts: Vec<_> = pieces.iter().map(|(part, words)| (*part, words[0] & 0b111)).collect();
    // (1) and (2,1) are found, so the tails () and (1) are won, and (1,1) is not.
    assert_eq!((cursor, firsts), (vec![1, 2, 2], vec![(0, 1), (1, 0b011), (2, 0b001)]));
    assert_eq!(PACE.slab_bits, 1 << 20);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn uneven_shapes_agree_with_the_plain_sweep_at_any_pace(
        long in prop::collection::vec(1..90u32, 1..4),
        short in prop::collection::vec(1..5u32, 0..6),
        (slab_bits, effort, threads) in (1..5000u64, 1..5000u64, 1..5usize),
    ) {
        let shape = Shape::new(long.into_iter().chain(short));
        let job = numbered(&shape, Kernel::best(), Pace { slab_bits, effort, ..CRAWL });
        prop_assert!(run_pass(&mut *job.sweep(threads), 0) == by_the_plain_sweep(&shape));
    }
}
