//! The layered sweep against the rules, on threads that stand in for workers.

use std::sync::{Barrier, Mutex};

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::plain::Plain;
use crate::{Link, Piece, Ring, rules, run_pass};

/// The mailboxes of workers that are threads of this process.
struct Wires {
    barrier: Barrier,
    mail: Mutex<Vec<(Vec<Vec<u8>>, bool)>>,
    round_bytes: usize,
}

struct Wire<'a> {
    wires: &'a Wires,
    me: usize,
    sent: usize,
}

impl Link for Wire<'_> {
    fn workers(&self) -> usize {
        self.wires.mail.lock().unwrap().len()
    }

    fn me(&self) -> usize {
        self.me
    }

    fn round_bytes(&self) -> usize {
        self.wires.round_bytes
    }

    fn exchange(
        &mut self,
        outgoing: &[Vec<u8>],
        incoming: &mut [Vec<u8>],
        more: bool,
        meanwhile: &mut dyn FnMut(),
    ) -> bool {
        let bytes: usize = outgoing.iter().map(Vec::len).sum();
        assert!(bytes <= 2 * self.wires.round_bytes + 100 * outgoing.len());
        self.sent += bytes;
        self.wires.mail.lock().unwrap()[self.me] = (outgoing.to_vec(), more);
        meanwhile();
        self.wires.barrier.wait();
        let mail = self.wires.mail.lock().unwrap();
        for (incoming, (sent, _)) in incoming.iter_mut().zip(mail.iter()) {
            incoming.clone_from(&sent[self.me]);
        }
        let more = mail.iter().any(|&(_, more)| more);
        drop(mail);
        self.wires.barrier.wait();
        more
    }
}

#[derive(Default)]
struct Saved {
    cursor: Vec<u64>,
    pieces: Vec<([u64; 4], Vec<u8>)>,
}

/// Takes at most `steps` steps. Gives the readings and the bytes sent, or else the state.
fn run_on(
    job: &Layered,
    crew: Crew,
    round_bytes: usize,
    from: Option<&Saved>,
    steps: usize,
) -> Result<(Vec<u64>, usize), Saved> {
    let mail = Mutex::new(vec![Default::default(); crew.workers]);
    let wires = Wires { barrier: Barrier::new(crew.workers), mail, round_bytes };
    let work = |me: usize| {
        let (mut sweep, mut link) = (job.sweep(crew.threads), Wire { wires: &wires, me, sent: 0 });
        sweep.begin(0);
        if let Some(saved) = from {
            sweep.resume(0, &saved.cursor).unwrap();
            for (key, bytes) in saved.pieces.iter().skip(me).step_by(crew.workers) {
                sweep.load(Piece { key: *key, bytes }).unwrap();
            }
        }
        if (0..steps).any(|_| sweep.step(&mut link)) {
            return Ok((sweep.readings(&mut link), link.sent));
        }
        let mut pieces = Vec::new();
        // Halving the pieces of rows puts parts of one row on different workers, as long rows are.
        let mut sink = |Piece { mut key, bytes }: Piece<'_>| {
            let half = if key[0] == 0 { 0 } else { bytes.len() / 2 };
            pieces.push((key, bytes[..half].to_vec()));
            key[3] += half as u64;
            pieces.push((key, bytes[half..].to_vec()));
            Ok(())
        };
        sweep.save(&mut sink).unwrap();
        Err(Saved { cursor: sweep.cursor(), pieces })
    };
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let running: Vec<_> = (0..crew.workers).map(|me| scope.spawn(move || work(me))).collect();
        running.into_iter().map(|worker| worker.join().unwrap()).collect()
    });
    let merged = outcomes.into_iter().reduce(|all, next| match (all, next) {
        (Ok((readings, sent)), Ok((same, more))) if readings == same => Ok((same, sent + more)),
        (Err(mut saved), Err(other)) if saved.cursor == other.cursor => {
            saved.pieces.extend(other.pieces);
            Err(saved)
        }
        _ => panic!("the workers disagree"),
    });
    merged.unwrap()
}

fn every_kind() -> Vec<Values> {
    let rings = [(32749, 1), (1 << 15, 1), (32719, 30011), (1 << 31, 1), ((1 << 62) - 57, 1)];
    let games = rings.map(|(modulus, weight)| Values::Games(vec![Ring { modulus, weight }]));
    games.into_iter().chain([Values::Losing, Values::Grundy]).collect()
}

/// The readings of every position inside `shape`, by the rules.
fn by_the_rules(shape: &Shape, values: &Values) -> Vec<u64> {
    let grundy = || [None].into_iter().chain(rules::grundy(shape).into_values().map(Some));
    match values {
        Values::Games(rings) => {
            let Ring { modulus, weight } = rings[0];
            let weigh = |lengths: Vec<BigUint>| {
                let sum =
                    lengths.iter().rev().fold(BigUint::ZERO, |sum, games| sum * weight + games);
                u64::try_from(sum % modulus).unwrap()
            };
            rules::games_by_bites(shape).into_values().map(weigh).collect()
        }
        Values::Losing => {
            (0..).zip(grundy()).filter(|(_, g)| *g == Some(0)).map(|(i, _)| i).collect()
        }
        Values::Grundy => grundy().map(|value| value.unwrap_or(0).into()).collect(),
    }
}

fn layouts(shape: &Shape) -> Vec<Layout> {
    let symmetric = (*shape == shape.conjugate()).then_some(Layout { cut: 0, symmetric: true });
    (0..shape.width()).map(|cut| Layout { cut, symmetric: false }).chain(symmetric).collect()
}

fn survey(shape: &Shape, values: &Values, every: usize) -> Survey {
    let targets = shape.inside().step_by(every).collect();
    Survey { shape: shape.clone(), targets, values: values.clone() }
}

#[test]
fn every_position_of_every_small_shape_agrees_with_the_rules() {
    let long = [Shape::bar(2, 30), Shape::bar(30, 2), Shape::new([9, 7, 3, 2, 2, 2, 2, 1, 1])];
    for shape in Shape::bar(5, 5).inside().skip(1).chain(long) {
        for values in every_kind() {
            let expected = by_the_rules(&shape, &values);
            for layout in layouts(&shape) {
                let job = Layered::new(survey(&shape, &values, 1), layout, Kernel::best()).unwrap();
                assert_eq!(
                    run_pass(&mut *job.sweep(1), 0),
                    expected,
                    "{shape} {layout:?} {values:?}"
                );
            }
        }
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
        let sample = survey(&shape, &Values::Losing, 23);
        for values in every_kind() {
            let survey = Survey { values, ..sample.clone() };
            let expected = run_pass(&mut *Plain::new(survey.clone(), Kernel::best()).sweep(1), 0);
            for (threads, kernel) in (1..).zip(Kernel::available()) {
                let job = Layered::new(survey.clone(), Layout { cut, symmetric }, kernel).unwrap();
                assert!(run_pass(&mut *job.sweep(threads), 0) == expected, "{shape} {kernel:?}");
            }
        }
    }
}

#[test]
fn the_forecast_gives_the_bytes_that_workers_really_send() {
    let values = every_kind().remove(0);
    let survey = Survey { shape: Shape::bar(12, 12), targets: Vec::new(), values };
    let job = Layered::new(survey, Layout { cut: 0, symmetric: true }, Kernel::best()).unwrap();
    let crew = Crew { workers: 3, threads: 1 };
    let Ok((_, sent)) = run_on(&job, crew, 1 << 24, None, usize::MAX) else { panic!("unfinished") };
    assert!((job.forecast(crew).exchanged / sent as f64 - 1.0).abs() < 0.01);
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_crew_goes_on_from_any_other(
        rows in prop::collection::vec(1..10u32, 1..9),
        self_conjugate: bool,
        kind in 0..7usize,
        layout in any::<prop::sample::Index>(),
        shifts in prop::collection::vec((1..6usize, 1..3usize, 1..40usize), 1..4),
        round_bytes in prop::sample::select(vec![300, 1 << 20]),
    ) {
        let mut shape = Shape::new(rows);
        let mut layout = *layout.get(&layouts(&shape));
        if self_conjugate {
            let columns = shape.conjugate();
            shape = Shape::new((0..9).map(|i| shape.row(i).max(columns.row(i))));
            layout = Layout { cut: 0, symmetric: true };
        }
        let survey = survey(&shape, &every_kind()[kind], 1);
        let expected = run_pass(&mut *Plain::new(survey.clone(), Kernel::best()).sweep(1), 0);
        let job = Layered::new(survey, layout, Kernel::best()).unwrap();
        let mut saved = None;
        for &(workers, threads, steps) in shifts.iter().cycle() {
            match run_on(&job, Crew { workers, threads }, round_bytes, saved.as_ref(), steps) {
                Ok((readings, _)) => {
                    prop_assert!(readings == expected);
                    break;
                }
                Err(state) => saved = Some(state),
            }
        }
    }
}

#[test]
fn only_a_narrow_modulus_may_have_a_weight() {
    let is_accepted = |modulus, weight| {
        let values = Values::Games(vec![Ring { modulus, weight }]);
        let survey = Survey { shape: Shape::bar(3, 3), targets: Vec::new(), values };
        Layered::new(survey, Layout { cut: 0, symmetric: false }, Kernel::best()).is_ok()
    };
    assert!(is_accepted(32_749, 2) && is_accepted(32_771, 1));
    assert!(!is_accepted(32_771, 2));
}
