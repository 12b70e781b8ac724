//! The join against the rules and against the whole sweep.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::Link;

fn joined(bar: &Shape, values: &Values, symmetric: bool, kernel: Kernel) -> Layered {
    let spec = SweepSpec { shape: bar.clone(), targets: vec![bar.clone()], values: values.clone() };
    let choice = CutChoice { cut: joining_cut(bar).unwrap(), symmetric, join: true };
    Layered::new(spec, choice, kernel).unwrap()
}

fn swept(bar: &Shape, values: &Values) -> Vec<u64> {
    let spec = SweepSpec { shape: bar.clone(), targets: vec![bar.clone()], values: values.clone() };
    run_pass(&mut *Layered::new(spec, CutChoice::default(), Kernel::best()).unwrap().sweep(1), 0)
}

#[test]
fn every_small_bar_agrees_with_the_rules() {
    let bars = (2..=6).flat_map(|m| (m..=8).map(move |n| Shape::bar(m, n)));
    for bar in bars.chain([Shape::bar(2, 40), Shape::bar(3, 21), Shape::bar(3, 20)]) {
        let lengths = &rules::games_by_bites(&bar)[&bar];
        for ring in RINGS {
            for symmetric in [false, bar == bar.conjugate()] {
                let job = joined(&bar, &Values::Games(vec![ring]), symmetric, Kernel::best());
                assert_eq!(
                    run_pass(&mut *job.sweep(1), 0),
                    [weigh(lengths, ring)],
                    "{bar} {ring:?}"
                );
            }
        }
    }
}

#[test]
fn every_kernel_agrees_with_the_whole_sweep_on_large_bars() {
    for (rows, cols) in [(12, 12), (13, 13), (9, 14), (8, 14), (10, 13)] {
        let bar = Shape::bar(rows, cols);
        for values in &every_kind()[..RINGS.len()] {
            let expected = swept(&bar, values);
            for (threads, kernel) in (1..).zip(Kernel::with_variants()) {
                let job = joined(&bar, values, rows == cols, kernel);
                assert_eq!(run_pass(&mut *job.sweep(threads), 0), expected, "{bar} {kernel:?}");
            }
        }
    }
}

/// Wide residues make narrow groups, so these layers take several batches.
#[test]
fn a_layer_may_be_given_up_between_two_batches() {
    struct Impatient(Cell<usize>);
    impl Link for Impatient {
        fn gives_up(&self) -> bool {
            self.0.replace(self.0.get() + 1) == 3
        }
    }
    let (bar, values) = (Shape::bar(14, 14), &every_kind()[4]);
    let job = joined(&bar, values, true, Kernel::best());
    let (mut sweep, mut link) = (job.sweep(1), Impatient(Cell::new(0)));
    sweep.begin(0);
    while link.0.get() <= 3 {
        assert!(!sweep.step(&mut link));
    }
    assert!(catch_unwind(AssertUnwindSafe(|| sweep.save(&mut |_| Ok(())))).is_err());
    assert_eq!(run_pass(&mut *sweep, 0), swept(&bar, values));
}

#[test]
fn only_the_games_on_a_bar_are_joined_and_on_its_middle_cut() {
    let is_accepted = |shape: Shape, cut, values| {
        let spec = SweepSpec { targets: vec![shape.clone()], shape, values };
        Layered::new(spec, CutChoice { cut, symmetric: false, join: true }, Kernel::best()).is_ok()
    };
    let games = || every_kind().remove(0);
    assert!(is_accepted(Shape::bar(4, 6), 1, games()));
    assert!(
        !is_accepted(Shape::bar(4, 6), 0, games()) && !is_accepted(Shape::bar(4, 5), 1, games())
    );
    assert!(!is_accepted(Shape::new([4, 4, 4, 3]), 0, games()));
    assert!(!is_accepted(Shape::bar(4, 4), 0, Values::Losing));
}

#[test]
#[should_panic(expected = "a reading was never made")]
fn a_join_that_lacks_some_products_gives_no_reading() {
    let job = joined(&Shape::bar(7, 7), &every_kind()[0], true, Kernel::best());
    let (crew, layers) = (Crew::lone(1), 1 + 7 + 11 + 13);
    let saved = run_on(&job, crew, 1, None, layers - 1).unwrap_err().without(key::kind::TOTALS);
    let _ = run_on(&job, crew, 1, Some(&saved), 1);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_crew_goes_on_from_any_other(
        rows in 2..11u32,
        surplus in prop::sample::select(vec![0, 0, 0, 1, 1, 2, 3, 4]),
        kind in 0..RINGS.len(),
        turns in turns(),
        round_bytes in prop::sample::select(vec![300, 1 << 20]),
    ) {
        let (bar, values) = (Shape::bar(rows, rows + surplus), &every_kind()[kind]);
        let job = joined(&bar, values, surplus == 0, Kernel::best());
        prop_assert_eq!(run_in_turns(&job, &turns, round_bytes), swept(&bar, values));
    }
}
