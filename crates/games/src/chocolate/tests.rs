//! Known values are those of Miyadera and others.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::Dimensions::{Three, Two};
use super::*;

fn point(x: u32, y: u32, z: u32) -> Point {
    Point { x, y, z }
}

fn up_to(text: &str, n: u32) -> Result<Bar, BarError> {
    let height = Height::expression(text).unwrap();
    height.bar_within(height.dimensions(), point(n, n, n))
}

/// The Grundy value straight from the list of moves.
fn by_the_rules(bar: &Bar, at: Point, known: &mut BTreeMap<Point, u32>) -> u32 {
    if let Some(&value) = known.get(&at) {
        return value;
    }
    let Point { x, y, z } = at;
    let capped = |x, z| point(x, bar.height(x, z).min(y.into()) as u32, z);
    let moves = (0..y).map(|v| point(x, v, z));
    let moves = moves.chain((0..x).map(|u| capped(u, z))).chain((0..z).map(|w| capped(x, w)));
    let options: BTreeSet<u32> = moves.map(|next| by_the_rules(bar, next, known)).collect();
    let value = (0..).find(|value| !options.contains(value)).unwrap();
    known.insert(at, value);
    value
}

/// The NS property as it is defined, over all pairs.
fn line_is_ns(h: &[u64]) -> bool {
    let pairs = || (0..h.len()).flat_map(|z| (0..z).map(move |w| (z, w)));
    (1..12).all(|i| pairs().all(|(z, w)| z >> i != w >> i || h[z] >> (i - 1) == h[w] >> (i - 1)))
}

/// Whether the bar's height, cut off at `cap`, is NS along all lines.
fn is_ns(bar: &Bar, cap: u64) -> bool {
    let Point { x, z, .. } = bar.corner();
    let h = |u, w| bar.height(u, w).min(cap);
    (0..=x).all(|u| line_is_ns(&(0..=z).map(|w| h(u, w)).collect::<Vec<_>>()))
        && (0..=z).all(|w| line_is_ns(&(0..=x).map(|u| h(u, w)).collect::<Vec<_>>()))
}

/// A random monotone height: steps up at random corners. Steps at round coordinates are
/// favoured, since otherwise almost no height would be NS.
fn random_bar(random: &mut StdRng, dimensions: Dimensions, most: Point) -> Bar {
    let mut text = random.random_range(0..6).to_string();
    for _ in 0..random.random_range(0..5) {
        let mut round = |most: u32| {
            let scale = random.random_range(0..5);
            random.random_range(0..=most) >> scale << scale
        };
        let (x, z) = (if dimensions == Two { 0 } else { round(most.x) }, round(most.z));
        let on_x = if x == 0 { String::new() } else { format!("*(x>={x})") };
        text += &format!("+{}*(z>={z}){on_x}", random.random_range(1..4));
    }
    let [x, y, z] = [most.x, most.y, most.z].map(|most| random.random_range(0..=most));
    Height::expression(&text).unwrap().bar_within(dimensions, point(x, y, z)).unwrap()
}

#[test]
fn values_are_those_of_the_rules() {
    let random = &mut StdRng::seed_from_u64(1);
    let mut bars = vec![up_to("z", 100).unwrap(), up_to("x * z / 3", 12).unwrap()];
    for _ in 0..40 {
        bars.push(random_bar(random, Two, point(0, 20, 200)));
        bars.push(random_bar(random, Three, point(12, 12, 12)));
        bars.push(random_bar(random, Three, point(90, 3, 3)));
    }
    for bar in bars {
        let (values, known) = (Values::of(&bar).unwrap(), &mut BTreeMap::new());
        by_the_rules(&bar, bar.corner(), known);
        assert!(bar.positions().map(|at| (at, values.at(at))).eq(known.clone()), "{bar:?}");
    }
}

#[test]
fn known_values() {
    let grundy = |text, y, z| Values::of(&up_to(text, z).unwrap()).unwrap().at(point(0, y, z));
    assert_eq!([grundy("z/4", 3, 13), grundy("z/2", 4, 9), grundy("z/2", 2, 9)], [14, 13, 11]);
    for k in 1..=8 {
        let report = check(&up_to(&format!("z/{k}"), 63).unwrap()).unwrap();
        let expected = (k % 2 == 1).then_some(Mismatch { point: point(0, 1, k), grundy: k + 1 });
        assert_eq!((report.xor_law, report.ns.is_some()), (expected, k % 2 == 1));
    }
    for (k, as_in_nim) in [(3, true), (7, true), (11, true), (1, false), (5, false)] {
        let report = check(&up_to(&format!("(x+z)/{k}"), 40).unwrap()).unwrap();
        assert_eq!(report.p_positions.is_none(), as_in_nim, "k = {k}");
        assert!(report.xor_law.is_some() && report.ns.is_some());
    }
}

/// Bars with y ≤ Y are those of the height min(F, Y), so in a finite range the theorems speak
/// of that height.
#[test]
fn the_xor_law_holds_exactly_for_ns_heights() {
    let random = &mut StdRng::seed_from_u64(2);
    for (dimensions, most) in [(Two, point(0, 16, 70)), (Three, point(20, 12, 20))] {
        let (mut lawful, mut lawless, mut hidden) = (0, 0, 0);
        for _ in 0..600 {
            let bar = random_bar(random, dimensions, most);
            let (report, y) = (check(&bar).unwrap(), u64::from(bar.corner().y));
            assert_eq!(report.ns.is_none(), is_ns(&bar, u64::MAX), "{bar:?}");
            assert_eq!(report.xor_law.is_none(), is_ns(&bar, y), "{bar:?}");
            match (report.xor_law, report.ns) {
                (Some(_), _) => lawless += 1,
                (None, Some(violation)) => {
                    assert!(violation.least_y() > y, "{bar:?}");
                    hidden += 1;
                }
                (None, None) if bar.height(0, 0) < y => lawful += 1,
                (None, None) => {}
            }
        }
        assert!(lawful.min(lawless).min(hidden) > 15, "{lawful}, {lawless}, {hidden}");
    }
}

#[test]
fn a_long_thin_bar_is_nim() {
    let bar = Height::expression("3").unwrap().bar(Two, point(0, 3, 300_000)).unwrap();
    assert_eq!(check(&bar).unwrap().xor_law, None);
}

#[test]
fn expressions_follow_the_usual_arithmetic() {
    for (text, expected) in [
        ("1 + 2*z - 6/4", 14),
        ("20 - z - 3", 10),
        ("100/z/2", 7),
        ("-z/2", -4),
        ("z/-2", -4),
        ("-z % 3", 2),
        ("z % -3", -2),
        ("(z<7) + 2*(z<=7) + 4*(z>x) + 8*(z>=8) + 16*(x==2) + 32*(x!=2)", 22),
        ("z - 1 > 2 * x", 1),
        ("if(x - 2, 1/0, z)", 7),
        ("min(z, 9, x) + max(1, z)", 9),
        ("pow(x, log2(z))", 4),
        ("pow(0, 0) + pow(-1, 99999999999) + pow(1, 99999999998)", 1),
        ("(-9223372036854775807 - 1) % -1", 0),
    ] {
        assert_eq!(parser::parse(text).unwrap().at(2, 7), Ok(expected), "{text}");
    }
}

#[test]
fn syntax_errors_have_a_place() {
    let deep = |depth| format!("{}z{}", "(".repeat(depth), ")".repeat(depth));
    let long = format!("{}10", "z+".repeat(MAX_LENGTH / 2 - 1));
    assert!(up_to(&deep(MAX_NESTING), 3).is_ok() && up_to(&long, 3).is_ok());
    for (text, place, problem) in [
        ("", 1, "ends"),
        ("z +", 4, "ends"),
        ("(z", 3, "`)`"),
        ("z)", 2, "found `)`"),
        ("z ^ 2", 3, "pow(a, b)"),
        ("(z**2)", 3, "pow(a, b)"),
        ("2z", 2, "`*`"),
        ("z*0.5", 4, "integers"),
        ("\u{a0}z ÷ 2", 4, "`÷`"),
        ("z + y", 5, "`y` is unknown"),
        ("1 < z < 3", 7, "chain"),
        ("if(z = 1, 2, 3)", 6, "=="),
        ("1 + if(z, 2)", 5, "if(condition, a, b)"),
        ("min(z)", 1, "min(a, b"),
        ("9223372036854775808", 1, "overflows"),
        (&deep(MAX_NESTING + 1), MAX_NESTING + 2, "nested"),
        (&"-".repeat(MAX_LENGTH), MAX_NESTING + 2, "nested"),
        (&format!("{long}0"), MAX_LENGTH + 1, "characters"),
    ] {
        let error = Height::expression(text).unwrap_err();
        assert!(error.place == place && error.problem.contains(problem), "{text}: {error}");
    }
    assert_eq!(Height::list("[0, 1, one]").unwrap_err().place, 8);
    assert_eq!(Height::list("0,1,").unwrap_err().place, 5);
}

#[test]
fn bad_heights_are_refused_with_their_point() {
    for (text, expected) in [
        ("z % 4", "the height decreases: f(3) = 3, but f(4) = 0"),
        ("z + (x == 1)", "the height decreases: F(1, 0) = 1, but F(2, 0) = 0"),
        ("z - 1", "the height is negative: f(0) = -1"),
        ("pow(2, z)", "the height overflows 64 bits at f(63)"),
        ("(-9223372036854775807 - 1) / -1", "the height overflows 64 bits at f(0)"),
        ("x + 0 / (z - 5)", "the height divides by zero at F(0, 5)"),
        ("log2(z)", "the height takes log2 of 0 at f(0)"),
        ("pow(2, z - 1)", "the height has the negative exponent -1 at f(0)"),
    ] {
        assert_eq!(up_to(text, 70).unwrap_err().to_string(), expected);
    }
    let listed = |text, y, z| Height::list(text).unwrap().bar(Two, point(0, y, z));
    assert!(listed("0,0,1", 1, 2).is_ok());
    assert!(matches!(listed("0,0,1", 2, 2), Err(BarError::Above { y: 2, height: 1, .. })));
    assert!(matches!(listed("0,0,1", 0, 3), Err(BarError::ShortList { last: 2, z: 3 })));
    assert!(matches!(listed("0,1,0", 0, 1), Err(BarError::Decreasing { .. })));
    assert!(matches!(up_to("x", u32::MAX), Err(BarError::TooLarge { .. })));
    assert!(matches!(check(&up_to("x + z", 512).unwrap()), Err(BarError::TooLarge { .. })));
}

#[test]
fn winning_moves_are_those_of_the_published_p_positions() {
    // For (x+z)/3 the P-positions are those with xor 0.
    let bar = up_to("(x+z)/3", 14).unwrap();
    let values = Values::of(&bar).unwrap();
    for from in bar.positions() {
        let one_cut_away = |to: &Point| match (to.x == from.x, to.z == from.z) {
            (true, true) => to.y < from.y,
            (false, false) => false,
            _ => to.x + to.z < from.x + from.z && to.y == from.y.min((to.x + to.z) / 3),
        };
        let expected: Vec<_> =
            bar.positions().filter(|to| to.xor() == 0).filter(one_cut_away).collect();
        assert_eq!(values.winning_moves(&bar, from), expected);
    }
}

#[test]
fn all_heights_at_once_agree_with_each_alone() {
    for n in 0..=6 {
        let mut heights = vec![Vec::<u64>::new()];
        for _ in 0..=n {
            let longer = |h: Vec<u64>| {
                (h.last().map_or(0, |&x| x)..=n.into()).map(move |x| [&h[..], &[x]].concat())
            };
            heights = heights.into_iter().flat_map(longer).collect();
        }
        for height in &heights {
            let bar = Height::list(&format!("{height:?}")).unwrap().bar_within(Two, point(0, n, n));
            assert_eq!(check(&bar.unwrap()).unwrap().xor_law.is_none(), line_is_ns(height));
        }
        let ns = heights.iter().filter(|height| line_is_ns(height)).count().into();
        let expected = AllHeights { heights: heights.len().into(), ns, counterexample: None };
        assert_eq!(AllHeights::check(n, &|_| true), Ok(Some(expected)));
    }
}

#[test]
fn all_heights_refute_a_wrong_property() {
    let refuted = |found: Option<AllHeights>| found.unwrap().counterexample.unwrap();
    let constant =
        AllHeights::against(9, &|_| true, |z, last| last..=if z == 0 { 9 } else { last });
    assert_eq!(refuted(constant), Counterexample { heights: vec![0, 0, 1], xor_law: true });
    let any = AllHeights::against(9, &|_| true, |_, last| last..=9);
    assert_eq!(refuted(any), Counterexample { heights: vec![0, 1], xor_law: false });
}

#[test]
fn long_work_stops_when_told() {
    assert_eq!(AllHeights::check(MOST_ALL_HEIGHTS, &|done| done == 0.0), Ok(None));
    assert!(Values::watched(&up_to("z", 4000).unwrap(), &|_| false).unwrap().is_none());
}
