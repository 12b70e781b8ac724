use std::collections::HashMap;

use chomp_engine::{Review, run_job, run_pass};
use num_bigint::BigUint;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::ranking::cells;
use super::*;
use crate::Method;

/// The games and the Grundy value of every position, as a set of cells, by the rules.
struct Rules {
    cells: Vec<Vec<u32>>,
    known: HashMap<u128, (BigUint, Option<u32>)>,
}

impl Rules {
    fn new(sides: &[u32]) -> Rules {
        let from_one = |cell: Vec<u32>| cell.iter().map(|x| x + 1).collect();
        let cells = cells(sides).into_iter().map(from_one).collect();
        Rules { cells, known: HashMap::from([(0, (1u32.into(), None))]) }
    }

    fn whole(&self) -> u128 {
        (1 << self.cells.len()) - 1
    }

    fn bites(&self, position: u128) -> Vec<(Vec<u32>, u128)> {
        let left = || self.cells.iter().enumerate().filter(|(i, _)| position >> i & 1 == 1);
        let after = |bite: &[u32]| {
            let kept = left().filter(|(_, cell)| cell.iter().zip(bite).any(|(x, y)| x < y));
            kept.map(|(i, _)| 1 << i).sum()
        };
        left().map(|(_, bite)| (bite.clone(), after(bite))).collect()
    }

    fn value(&mut self, position: u128) -> (BigUint, Option<u32>) {
        if !self.known.contains_key(&position) {
            let options: Vec<_> = self.bites(position).iter().map(|b| self.value(b.1)).collect();
            let grundy = (0..).find(|&g| options.iter().all(|option| option.1 != Some(g)));
            self.known.insert(position, (options.iter().map(|option| &option.0).sum(), grundy));
        }
        self.known[&position].clone()
    }

    fn winning_bites(&mut self, position: u128) -> Vec<Vec<u32>> {
        let bites = self.bites(position).into_iter();
        bites.filter(|bite| self.value(bite.1).1 == Some(0)).map(|bite| bite.0).collect()
    }
}

#[test]
fn winning_bites_follow_the_rules_along_random_games() {
    let boxes: [&[u32]; 8] =
        [&[5], &[3, 1, 4], &[2, 3, 4], &[3, 3, 3], &[2, 2, 3, 2], &[2, 9, 2], &[4, 3, 3], &[2; 5]];
    let random = &mut StdRng::seed_from_u64(1);
    let second_run = Tuning { unlike: Some(Recipe::default()), ..Tuning::default() };
    for sides in boxes {
        let mut rules = Rules::new(sides);
        for tuning in [&Tuning::default(), &second_run].repeat(4) {
            let (mut position, mut bites) = (rules.whole(), Vec::new());
            let question =
                |bites| BoxQuestion::winning_bites(Board::Sides(sides.to_vec())).after(bites);
            while position != 0 {
                let expected = named(&rules.winning_bites(position));
                assert_eq!(ask(question(bites.clone()), tuning), expected, "{sides:?} {bites:?}");
                let mut options = rules.bites(position);
                let chosen = random.random_range(options.len() / 2..options.len());
                let (bite, left) = options.swap_remove(chosen);
                bites.push(bite);
                position = left;
            }
            assert!(question(bites).choose(tuning).is_err());
        }
    }
}

#[test]
fn numbers_up_to_64_bits_are_factored() {
    assert_eq!(factor(1), []);
    assert_eq!(factor(720), [(2, 4), (3, 2), (5, 1)]);
    assert_eq!(factor(4_294_967_291 * 4_294_967_279), [(4_294_967_279, 1), (4_294_967_291, 1)]);
    assert_eq!(factor(4_294_967_291 * 4_294_967_291), [(4_294_967_291, 2)]);
    assert_eq!(factor(u64::MAX - 58), [(u64::MAX - 58, 1)]);
    assert_eq!(factor(u64::MAX).len(), 7);
    assert_eq!(divisor(&factor(720), &[3, 1, 2]), 20);
}

fn ask<A: 'static>(question: BoxQuestion<A>, tuning: &Tuning) -> A {
    question.answer(tuning, Kernel::best()).unwrap()
}

fn named(cells: &[Vec<u32>]) -> Vec<Element> {
    cells.iter().cloned().map(Element::Cell).collect()
}

#[test]
fn boxes_follow_the_rules_however_they_are_swept() {
    let boxes: [&[u32]; 14] = [
        &[1, 1, 1],
        &[1, 6, 1],
        &[3, 1, 4],
        &[1, 5, 2, 1],
        &[2, 2, 2],
        &[2, 3, 2],
        &[3, 3, 3],
        &[2, 4, 1, 3],
        &[3, 4, 3],
        &[2, 5, 4],
        &[2, 2, 2, 2],
        &[2, 3, 2, 3],
        &[2, 2, 2, 2, 2],
        &[2, 18, 2],
    ];
    let mut second_run = Tuning { unlike: Some(Recipe::default()), ..Tuning::default() };
    second_run.crew.threads = 3;
    for sides in boxes {
        let mut rules = Rules::new(sides);
        let (games, grundy) = rules.value(rules.whole());
        let bites = rules.winning_bites(rules.whole());
        let left = rules.bites(rules.whole()).into_iter();
        let left: Vec<_> = left.map(|(at, left)| (Element::Cell(at), rules.value(left))).collect();
        if let solid @ [_, _, _, ..] = &board::Axes::longest_first(sides).sides[..] {
            assert!(size::games(solid).contains(&games), "{sides:?}");
        }
        for tuning in [&Tuning::default(), &second_run] {
            let board = || Board::Sides(sides.to_vec());
            assert_eq!(ask(BoxQuestion::games(board(), None), tuning), games, "{sides:?}");
            for modulus in [2, 1000, 1 << 62] {
                let residue = ask(BoxQuestion::games(board(), Some(modulus)), tuning);
                assert_eq!(residue, &games % modulus);
            }
            for modulus in [None, Some(1000)] {
                let reduced = |games: &BigUint| modulus.map_or(games.clone(), |m| games % m);
                let games = left.iter().map(|(at, (games, _))| (at.clone(), reduced(games)));
                let found = ask(BoxQuestion::games_of_every_bite(board(), modulus), tuning);
                assert_eq!(found, Vec::from_iter(games), "{sides:?}");
            }
            let values = left.iter().filter_map(|(at, (_, value))| Some((at.clone(), (*value)?)));
            let found = ask(BoxQuestion::grundy_of_every_bite(board()), tuning);
            assert_eq!(found, Vec::from_iter(values), "{sides:?}");
            assert_eq!(ask(BoxQuestion::grundy(board()), tuning), grundy.unwrap());
            assert_eq!(ask(BoxQuestion::winning_bites(board()), tuning), named(&bites));
        }
    }
}

/// From github.com/calr3/transfinite-chomp-wxwxw.
#[test]
fn cubes_have_the_published_winning_bites() {
    let bites = |sides: &[u32]| {
        ask(BoxQuestion::winning_bites(Board::Sides(sides.to_vec())), &Tuning::default())
    };
    assert_eq!(bites(&[3, 3, 3]), named(&[vec![2, 2, 2]]));
    let orders = vec![vec![3, 4, 4], vec![4, 3, 4], vec![4, 4, 3]];
    assert_eq!(bites(&[4, 4, 4]), named(&orders));
    for dimensions in 3..=6 {
        let far_corner = vec![2; dimensions];
        assert!(bites(&far_corner).contains(&Element::Cell(far_corner)));
    }
}

/// MacMahon's numbers and Dedekind's.
#[test]
fn the_ranking_counts_the_positions() {
    let positions = |sides: &[u32]| ranking::Ranking::cheapest(sides).unwrap().positions();
    assert_eq!(positions(&[5, 5, 5]), 267_227_532.0);
    assert_eq!(positions(&[2; 6]), 7_828_354.0);
    assert_eq!(size::log2_positions_at_least(&[5, 5, 5]).exp2().round(), 267_227_532.0);
    // The longest boxes of their cross-sections within the limit on positions.
    for sides in [[1044, 2, 2], [153, 3, 2], [40, 3, 3]] {
        assert_eq!(positions(&sides), size::log2_positions_at_least(&sides).exp2().round());
    }
}

#[test]
fn winning_divisors_follow_the_rules_of_the_divisor_game() {
    fn loses(left: &[u64], known: &mut HashMap<Vec<u64>, bool>) -> bool {
        if let Some(&found) = known.get(left) {
            return found;
        }
        let found = winning(left, known).is_empty();
        *known.entry(left.to_vec()).or_insert(found)
    }
    fn winning(left: &[u64], known: &mut HashMap<Vec<u64>, bool>) -> Vec<u64> {
        let after = |bite: u64| left.iter().copied().filter(|d| d % bite != 0).collect::<Vec<_>>();
        left[1..].iter().copied().filter(|&bite| loses(&after(bite), known)).collect()
    }
    for number in (1..=130).chain([210, 360, 720, 1350, 2100]) {
        let divisors: Vec<u64> = (1..=number).filter(|d| number % d == 0).collect();
        let found = ask(BoxQuestion::winning_bites(Board::Divisors(number)), &Tuning::default());
        let expected = winning(&divisors, &mut HashMap::new()).into_iter().map(Element::Divisor);
        assert_eq!(found, Vec::from_iter(expected), "{number}");
    }
    let top = ask(BoxQuestion::grundy(Board::Divisors(1 << 63)), &Tuning::default());
    assert_eq!(top, 63);
}

#[test]
fn wrong_readings_are_noticed() {
    let [counter, bites, grundy, every_bite] =
        crate::tests::of_box(&[3, 3, 3]).map(|it| crate::tests::solver(&*it));
    let mut finished = run_job(&*counter, 1).unwrap();
    finished.get_mut(&0).unwrap()[0] += 1;
    assert!(counter.answer(&finished).is_err());
    while let Review::Run(passes) = counter.review(&finished) {
        finished.extend(passes.iter().map(|&pass| (pass, run_pass(&mut *counter.sweep(1), pass))));
    }
    assert_eq!(counter.review(&finished), Review::Redo(0));

    let mut finished = run_job(&*every_bite, 1).unwrap();
    finished.get_mut(&0).unwrap()[20] += 1;
    assert!(every_bite.answer(&finished).is_err());

    for readings in [vec![], vec![0], vec![27], vec![13, 13], vec![13, 26], vec![14]] {
        assert!(bites.answer(&[(0, readings)].into()).is_err());
    }
    assert!(grundy.answer(&[(0, vec![27])].into()).is_err());
}

#[test]
fn a_second_run_takes_another_cut_than_any_recipe_means() {
    let question = BoxQuestion::grundy(Board::Sides(vec![3, 4, 4]));
    let unlike = |first: &Recipe| {
        question.choose(&Tuning { unlike: Some(first.clone()), ..Tuning::default() }).unwrap()
    };
    let first = question.choose(&Tuning::default()).unwrap();
    let second = unlike(&first);
    assert!(first.cut > 0 && second.cut != first.cut && !second.transposed);
    assert_eq!(unlike(&Recipe::default()), second);
    assert_eq!(unlike(&Recipe { transposed: true, ..Recipe::default() }), first);
    assert!(question.solver(&Recipe { cut: 13, ..first }, Kernel::best()).is_err());
}

#[test]
fn what_cannot_be_done_is_refused() {
    let choose =
        |board, modulus, tuning: &Tuning| BoxQuestion::games(board, modulus).choose(tuning);
    let plain = Tuning::default();
    let huge = u32::MAX;
    for sides in [
        vec![6; 3],
        vec![2; 7],
        vec![2; 5000],
        vec![huge; 4],
        vec![huge, 1, huge],
        vec![2, 2, 1100],
    ] {
        assert!(choose(Board::Sides(sides), None, &plain).is_err());
    }
    assert!(choose(Board::Divisors(0), None, &plain).is_err());
    assert!(choose(Board::Divisors(u64::MAX), None, &plain).is_err());
    let cube = || Board::Sides(vec![2; 3]);
    assert!(choose(cube(), Some(1), &plain).is_err());
    assert!(
        choose(cube(), None, &Tuning { method: Some(Method::Layered), ..plain.clone() }).is_err()
    );
    assert!(BoxQuestion::grundy(Board::Sides(vec![2, 0, 2, 2])).choose(&plain).is_err());
    assert_eq!(ask(BoxQuestion::games(Board::Sides(vec![2, 0, 2, 2]), None), &plain), 1u32.into());
}
