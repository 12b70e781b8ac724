use chomp_engine::rules;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::one_pass::tests::answer_by;
use crate::{Method, Recipe, Tuning};

fn table<K: TableKind>(bound: &Shape, kind: K) -> Lookup<K> {
    TablePlan::new(bound, kind).unwrap().sweep(Kernel::best(), &mut |_| true).unwrap()
}

fn assert_as_by_the_rules(bound: &Shape) {
    let (games, values) = (rules::games(bound), rules::grundy(bound));
    let modulus = (1 << 40) + 15;
    let exact = table(bound, GameCounts::default());
    let residues = table(bound, GameCounts { modulus: Some(modulus) });
    let (grundy, bites) = (table(bound, GrundyValues), table(bound, WinningBites));
    for shape in bound.inside() {
        assert_eq!(exact.get(&shape).as_ref(), Some(&games[&shape]), "{shape}");
        assert_eq!(residues.get(&shape), Some(&games[&shape] % modulus), "{shape}");
        assert_eq!(grundy.get(&shape), values.get(&shape).copied(), "{shape}");
        let wins = |bite: &_| values.get(&shape.bite(*bite).unwrap()) == Some(&0);
        let winning = (!shape.is_empty()).then(|| shape.bites().filter(wins).collect());
        assert_eq!(bites.get(&shape), winning, "{shape}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_position_is_as_by_the_rules(rows in prop::collection::vec(0..8u32, 0..8)) {
        assert_as_by_the_rules(&Shape::new(rows));
    }
}

#[test]
fn values_of_several_blocks() {
    for bound in ["300x1", "270,2", "40,40"] {
        assert_as_by_the_rules(&bound.parse().unwrap());
    }
}

#[test]
fn what_does_not_fit_has_no_answer() {
    let values = table(&Shape::new([5, 2, 2]), GrundyValues);
    assert_eq!(values.get(&Shape::new([3, 3, 3])), None);
    assert_eq!(values.get(&Shape::bar(5, 1)), Some(4));
    assert!(TablePlan::new(&Shape::bar(28, 28), WinningBites).is_err());
    assert!(TablePlan::new(&Shape::bar(1_000_000, 1_000_000), GameCounts::default()).is_err());
}

#[test]
fn a_sweep_reports_progress_and_can_be_cancelled() {
    let plan = TablePlan::new(&Shape::bar(3, 900), WinningBites).unwrap();
    let mut shares = Vec::new();
    let outcome = plan.sweep(Kernel::best(), &mut |done| {
        shares.push(done);
        shares.len() < 2
    });
    assert_eq!(outcome.err(), Some(TableError::Cancelled));
    assert!(shares[0] < shares[1] && shares[1] < 1.0, "{shares:?}");
}

/// The groups, once it is seen that their tables answer their members and that none is in two.
fn groups(list: &[Shape], tuning: &Tuning) -> Vec<SharedPlan<WinningBites>> {
    let groups = share(WinningBites, list.len(), |index| Some(list[index].clone()), tuning);
    let mut seen = std::collections::BTreeSet::new();
    for SharedPlan { table, members } in &groups {
        assert!(members.iter().all(|&at| seen.insert(at)));
        let Some(plan) = table else { continue };
        assert!(plan.needs().memory <= tuning.memory);
        let table = plan.sweep(Kernel::best(), &mut |_| true).unwrap();
        assert!(members.iter().all(|&at| table.get(&list[at]).is_some()));
    }
    groups
}

fn shared(groups: &[SharedPlan<WinningBites>]) -> usize {
    groups.iter().map(|group| group.members.len()).sum()
}

#[test]
fn a_list_shares_only_the_sweeps_that_pay() {
    let free = Tuning::default();
    let mut list: Vec<Shape> = Shape::bar(7, 7).inside().skip(1).collect();
    let one = groups(&list, &free);
    assert_eq!((one.len(), shared(&one)), (1, 3431));
    assert!(groups(&list, &Tuning { method: Some(Method::Sieve), ..free.clone() }).is_empty());
    assert!(groups(&list, &Tuning { memory: 2000.0, ..free.clone() }).len() > 1);

    let lines = groups(&[Shape::bar(1, 1000), Shape::bar(1000, 1)], &free);
    assert_eq!((lines.len(), lines[0].table.as_ref().unwrap().needs().positions), (1, 1001.0));

    list.extend(["2x3000", "16x16", "40x40", "900,1^900"].map(|text| text.parse().unwrap()));
    let several = groups(&list, &free);
    assert!(shared(&several) > 3400, "{several:?}");
    assert!(
        several.iter().flat_map(|it| &it.table).map(|it| it.needs().positions).sum::<f64>() < 1e6
    );
}

#[test]
fn a_few_large_neighbours_are_read_from_one_sweep_that_keeps_no_table() {
    let mut list =
        Vec::from_iter((1..=15).map(|last| Shape::new([15; 14].into_iter().chain([last]))));
    list.push(Shape::bar(3, 900));
    let found = share(GrundyValues, list.len(), |at| Some(list[at].clone()), &Tuning::default());
    assert!(
        matches!(&found[..], [SharedPlan { table: None, members }] if members.len() == 15),
        "{found:?}"
    );
    let cramped = Tuning { memory: 1e5, ..Tuning::default() };
    assert!(share(GrundyValues, list.len(), |at| Some(list[at].clone()), &cramped).is_empty());
}

#[test]
fn random_lists_are_read_as_by_the_rules_by_every_method() {
    fn read<K: TableKind>(kind: K, list: &[Shape], recipe: &Recipe) -> Vec<K::Value> {
        let question = kind.of_each(list);
        let chosen = question.choose(&Tuning { method: Some(recipe.method), ..Tuning::default() });
        let recipe = Recipe { transposed: recipe.transposed, cut: 0, ..chosen.unwrap() };
        answer_by(&question, &recipe)
    }
    let bar = Shape::bar(7, 7);
    let (games, values) = (rules::games(&bar), rules::grundy(&bar));
    for list in crate::tests::random_shapes(40).chunks(5) {
        let list = [list, &list[..1]].concat();
        let winning = |shape: &Shape| {
            let wins = |bite: &_| values.get(&shape.bite(*bite).unwrap()) == Some(&0);
            shape.bites().filter(wins).collect::<Vec<_>>()
        };
        for method in [Method::Plain, Method::Layered, Method::Sieve] {
            for transposed in [false, true] {
                let recipe = &Recipe { method, transposed, ..Recipe::default() };
                assert_eq!(
                    read(WinningBites, &list, recipe),
                    Vec::from_iter(list.iter().map(winning))
                );
                if method != Method::Sieve {
                    let expected = Vec::from_iter(list.iter().map(|shape| values[shape]));
                    assert_eq!(read(GrundyValues, &list, recipe), expected);
                    let expected = Vec::from_iter(list.iter().map(|shape| games[shape].clone()));
                    assert_eq!(read(GameCounts::default(), &list, recipe), expected);
                }
            }
        }
    }
}
