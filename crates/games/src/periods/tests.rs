use std::collections::BTreeMap;

use chomp_engine::{Alone, Job, Piece, rules, run_pass};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::families::Families;
use super::infinite_rows::Sought;
use super::*;
use crate::tests::saves;
use crate::{Method, SweepQuestion, Tuning};

fn periods(below: Below, grundy: u32, up_to: Option<u32>) -> Vec<Period> {
    Periods { below, grundy, up_to }.answer(&Tuning::default(), Kernel::best()).unwrap()
}

fn over(rows: &[u32], grundy: u32) -> Period {
    periods(Below::Rows(Shape::new(rows.iter().copied())), grundy, None).remove(0)
}

fn grundy_period(rows: &[u32], up_to: Option<u32>) -> GrundyPeriod {
    let below = Shape::new(rows.iter().copied());
    GrundyPeriods { below, up_to }.answer(&Tuning::default(), Kernel::best()).unwrap()
}

fn on_top(top: &[u32], below: &Shape) -> Shape {
    Shape::new(top.iter().chain(below.rows()).copied())
}

/// Holds a period and its start against `seen`, the true value less the time, from time `born`.
fn assert_describes(start: u32, pattern: &[i64], born: u32, seen: &[i64]) {
    let (from, period) = ((start - born) as usize, pattern.len());
    assert!(seen.len() >= from + 2 * period, "too few values to judge {pattern:?} from {start}");
    assert!(seen[from..].iter().zip(pattern.iter().cycle()).all(|(a, b)| a == b));
    assert!(from == 0 || seen[from - 1] != pattern[period - 1], "it starts before {start}");
    assert!((1..period).all(|p| pattern.iter().cycle().skip(p).take(period).ne(pattern)));
}

fn assert_follows_the_rules(found: &Period, values: &BTreeMap<Shape, u32>, longest: u32) {
    let Period { below, grundy, .. } = found;
    let a_for = |b| (b..=longest).find(|&a| values.get(&on_top(&[a, b], below)) == Some(grundy));
    let members: Vec<(u32, u32)> =
        (below.width()..=longest).filter_map(|b| Some((a_for(b)?, b))).collect();
    assert!(found.proved);
    assert_eq!(found.first_a, members.first().map(|member| member.0), "{found:?}");
    if let Some(start) = found.start {
        let unbroken = members.iter().zip(below.width()..).take_while(|(member, b)| member.1 == *b);
        let seen: Vec<i64> = unbroken.map(|(&(a, b), _)| i64::from(a - b)).collect();
        assert_eq!(found.period, Some(found.pattern.len() as u32));
        assert_describes(start, &found.pattern, below.width(), &seen);
    } else {
        assert_eq!(found.period, Some(0));
        assert_eq!(found.last_a.zip(found.last_b), members.last().copied(), "{found:?}");
    }
}

#[test]
fn small_families_follow_the_rules() {
    let (bound, longest) = (Shape::new([4, 3, 1]), 70);
    let values = rules::grundy(&on_top(&[longest, longest], &bound));
    for below in bound.inside() {
        for grundy in 0..7 {
            assert_follows_the_rules(&over(below.rows(), grundy), &values, longest);
        }
    }
}

#[test]
fn all_third_rows_follow_the_rules() {
    let values = rules::grundy(&Shape::new([72, 72, 20]));
    for grundy in [0, 1, 2, 5] {
        for found in periods(Below::ThirdRowUpTo(20), grundy, None) {
            assert_follows_the_rules(&found, &values, 72);
        }
    }
}

#[test]
fn grundy_periods_follow_the_rules() {
    for (bound, longest) in [(Shape::new([3, 2, 1]), 150), (Shape::new([12]), 150)] {
        let values = rules::grundy(&on_top(&[longest], &bound));
        for below in bound.inside() {
            let (found, born) = (grundy_period(below.rows(), None), below.width().max(1));
            let less_a = |a| i64::from(values[&on_top(&[a], &below)]) - i64::from(a);
            let seen: Vec<i64> = (born..=longest).map(less_a).collect();
            assert!(found.proved);
            assert_describes(found.start.unwrap(), &found.pattern, born, &seen);
        }
    }
}

/// Brouwer's and Nivasch's figures for three rows.
#[test]
fn third_rows_have_the_published_periods() {
    let all = periods(Below::ThirdRowUpTo(6600), 0, None);
    assert!(all.iter().all(|found| found.proved));
    let small: Vec<u32> = all[..8].iter().map(|found| found.period.unwrap()).collect();
    assert_eq!(small, [1, 0, 1, 0, 0, 1, 0, 1]);
    for (period, row, start) in [(2, 120, 170), (4, 402, 571), (3, 2027, 2867), (9, 6541, 9250)] {
        let first = all.iter().find(|found| found.period == Some(period)).unwrap();
        assert_eq!((first.below.width(), first.start), (row, Some(start)));
    }
    assert_eq!(over(&[402], 0), all[402]);
}

#[test]
fn tiles_of_moments_change_no_value() {
    let (longest, last_b) = (450, 680);
    // Each family as the a that it has used and its values, by the bare recurrence.
    let mut families: Vec<(Vec<bool>, Vec<usize>, bool)> = Vec::new();
    for b in 0..=last_b {
        if b <= longest {
            let used = families.last().map(|family| family.0.clone());
            families.push((used.unwrap_or((0..2000).map(|a| a == 0).collect()), Vec::new(), false));
        }
        let mut taken = [false; 2000];
        for (used, values, ended) in families.iter_mut().filter(|family| !family.2) {
            let a = (b..).find(|&a| !used[a] && !taken[a]).unwrap();
            (used[a], taken[a], *ended) = (true, true, a == b);
            values.push(a);
        }
    }
    let all = periods(Below::ThirdRowUpTo(longest as u32), 0, None);
    for ((found, (_, values, ended)), row) in all.iter().zip(&families).zip(0..) {
        assert_eq!(found.first_a, Some(values[0] as u32));
        assert_eq!(found.last_a, values.last().filter(|_| *ended).map(|&a| a as u32));
        let seen: Vec<i64> = values.iter().zip(row..).map(|(&a, b)| a as i64 - b).collect();
        if !ended {
            assert_describes(found.start.unwrap(), &found.pattern, row as u32, &seen);
        }
    }
}

/// The formula is Huddleston and Shurman's.
#[test]
fn long_second_rows_have_the_periods_of_the_two_row_formula() {
    for v in [300, 301] {
        let grundy = |d: i64| match d % 2 {
            0 => d + (3 * v + 1) / 2 - 1,
            _ => (d + v / 2).min((3 * d - 1) / 2) - 1,
        };
        let seen: Vec<i64> = (0..3 * v).map(|d| grundy(d) - d - v).collect();
        let found = grundy_period(&[v as u32], None);
        assert_describes(found.start.unwrap(), &found.pattern, v as u32, &seen);
    }
}

/// Xinyu Sun's figures.
#[test]
fn two_fixed_rows_have_the_published_periods() {
    for (rows, period) in [([2, 2], 0), ([3, 2], 1), ([4, 2], 2), ([5, 3], 4), ([7, 3], 8)] {
        assert_eq!(over(&rows, 0).period, Some(period));
    }
    let mut values = grundy_period(&[2, 1], None).pattern;
    values.sort_unstable();
    assert_eq!(values, [-4, -2, 0, 2]);
}

#[test]
fn a_bounded_search_claims_only_what_it_has_seen() {
    let whole = periods(Below::ThirdRowUpTo(500), 0, None);
    for up_to in [0, 1, 171, 400, 572] {
        for (found, truth) in periods(Below::ThirdRowUpTo(500), 0, Some(up_to)).iter().zip(&whole) {
            let first_a = truth.first_a.filter(|_| truth.below.width() <= up_to);
            let open = Period::new(
                truth.below.clone(),
                0,
                Finding { first: first_a, behaviour: Behaviour::Unknown },
            );
            let settles = truth.start.or(truth.last_b).unwrap_or(0);
            assert_eq!(found, if found.proved { truth } else { &open });
            assert!(!found.proved || settles <= up_to);
            assert!(found.proved || settles + 200 > up_to);
        }
    }
    for up_to in [0, 3] {
        let found = grundy_period(&[2, 1], Some(up_to));
        assert_eq!((found.proved, found.period), (false, None));
    }
}

#[test]
fn too_short_a_history_changes_nothing() {
    let mut search =
        Periods { below: Below::ThirdRowUpTo(450), grundy: 0, up_to: None }.search().unwrap();
    let expected = run_pass(&mut *search.sweep(1), 0);
    search.history = 0;
    assert_eq!(run_pass(&mut *search.sweep(1), 0), expected);
}

#[test]
fn no_family_ends_after_its_last_chance() {
    for (rows, highest) in [(&[30][..], 60), (&[5, 3, 1], 24), (&[2, 2, 2, 2], 20)] {
        let search = Search::new(Shape::new(rows.iter().copied()), Goal::Positions, highest, None);
        let rules = search.unwrap().rules;
        let (mut families, mut chances) = (Families::new(&rules), BTreeMap::new());
        while families.time < 300 {
            assert!(families.advance(&rules, &mut { isize::MAX }));
            chances.retain(|&family, &mut last| {
                assert!(!families.has_ended(family) || families.time - 1 <= last, "{rows:?}");
                !families.has_ended(family)
            });
            for family in 0..families.values.len() {
                let (diagram, h) = (family / rules.grundies, family % rules.grundies);
                if let Some(last) = evidence::last_chance(&rules, &families, diagram, h) {
                    chances.entry(family).or_insert(last);
                }
            }
        }
        assert!(chances.len() > rules.grundies);
    }
}

/// Counting leaves the row of 11 open, so the search starts again on the rows up to that.
#[test]
fn a_narrowed_search_resumes_from_any_moment() {
    let goal = Goal::InfiniteRows(Sought::EveryValue);
    let mut search = Search::new(Shape::new([16]), goal, 40, None).unwrap();
    let expected = run_pass(&mut *search.sweep(1), 0);
    assert!(expected.chunks(3).all(|verdict| verdict[2] == 1));
    assert!(expected[0] as f64 > search.horizon());
    search.step = 300;
    assert_eq!(run_with_restarts(&search).0, expected);
}

fn run_with_restarts(search: &Search) -> (Vec<u64>, usize) {
    let (mut sweep, mut restarts) = (search.sweep(1), 0);
    sweep.begin(0);
    while !sweep.step(&mut Alone) {
        let (cursor, saved) = (sweep.cursor(), saves::save(&*sweep));
        sweep = search.sweep(1);
        saves::restore(&mut *sweep, 0, &cursor, &saved);
        restarts += 1;
    }
    (sweep.readings(&mut Alone), restarts)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_search_resumes_from_any_moment(
        rows in prop::collection::vec(2..7u32, 1..3),
        grundy in 0..3u32,
        goal in prop::sample::select(vec![0, 1, 2]),
    ) {
        let mut search = match goal {
            0 => Search::new(Shape::new(rows), Goal::Positions, grundy, None),
            1 => Search::new(Shape::new([50 * rows[0]]), Goal::EveryThirdRow, grundy, None),
            _ => Search::new(Shape::new(rows), Goal::GrundyValues, 0, None),
        }.unwrap();
        let expected = run_pass(&mut *search.sweep(1), 0);
        // With the least effort, it also stops inside each moment.
        search.step = if goal == 1 { 200 } else { 1 };
        let (readings, restarts) = run_with_restarts(&search);
        prop_assert_eq!(readings, expected);
        prop_assert!(restarts > 0);
    }
}

#[test]
fn damaged_readings_and_states_are_refused() {
    let search = Search::new(Shape::new([4, 2]), Goal::Positions, 0, None).unwrap();
    let readings = run_pass(&mut *search.sweep(1), 0);
    let answer = |readings: &[u64]| search.periods(&Finished::from([(0, readings.to_vec())]));
    assert!(answer(&readings).is_ok());
    for place in 0..readings.len() {
        assert!(answer(&readings[..place]).is_err());
        let mut damaged = readings.clone();
        damaged[place] = u64::MAX;
        assert!(answer(&damaged).is_err());
    }
    let mut damaged = readings.clone();
    *damaged.last_mut().unwrap() += 1;
    assert!(answer(&damaged).is_err());

    let mut sweep = search.sweep(1);
    assert!(sweep.resume(0, &[0, 4]).is_err());
    sweep.resume(0, &[1, 4]).unwrap();
    assert_eq!(saves::finish(&mut *sweep), [chomp_engine::UNREAD]);
    assert!(sweep.load(Piece { key: [1, 0, 0, 0], bytes: &[0; 4] }).is_err());
    assert!(sweep.load(Piece { key: [0; 4], bytes: &[0; 4] }).is_err());
}

#[test]
fn what_cannot_be_done_is_refused() {
    let ask = |below, grundy| Periods { below, grundy, up_to: None };
    let plain = Tuning::default();
    assert!(ask(Below::ThirdRowUpTo(u32::MAX), 0).choose(&plain).is_err());
    assert!(ask(Below::ThirdRowUpTo(5), u32::MAX).choose(&plain).is_err());
    assert!(ask(Below::Rows(Shape::bar(100, 100)), 0).choose(&plain).is_err());
    let sieve = Tuning { method: Some(Method::Sieve), ..Tuning::default() };
    assert!(ask(Below::ThirdRowUpTo(5), 0).choose(&sieve).is_err());
}
