use chomp_engine::{Finished, run_job};
use chomp_lattice::Shape;
use chomp_lattice::poset::Grid;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::*;
use crate::Method;
use crate::posets::tests::{Rules, labelled};
use crate::tests::saves;

type Relations = Vec<(usize, usize)>;

const BY_PARTS: Simplified = Simplified::Parts(Vec::new());

/// The answer by a way, whatever it costs.
fn ask<A: 'static>(question: Simplest<A>, way: &Simplified) -> A {
    let recipe = question.way(way).unwrap().unwrap().choose(&Tuning::default()).unwrap();
    let recipe =
        if *way == BY_PARTS { recipe } else { Recipe { simplified: way.clone(), ..recipe } };
    let solver = question.solver(&recipe, Kernel::best()).unwrap();
    solver.answer(&run_job(&*solver, 1).unwrap()).unwrap()
}

/// The same poset under other names, with some relations that others imply.
fn scrambled(size: usize, mut relations: Relations, random: &mut StdRng) -> Relations {
    let steps = relations.iter().flat_map(|a| relations.iter().map(move |b| (*a, *b)));
    let implied: Relations = steps.filter(|(a, b)| a.1 == b.0).map(|(a, b)| (a.0, b.1)).collect();
    relations.extend(implied.into_iter().filter(|_| random.random_bool(0.2)));
    let mut names = Vec::from_iter(0..size);
    names.shuffle(random);
    relations.into_iter().map(|(a, b)| (names[a], names[b])).collect()
}

fn assert_follows_the_rules(size: usize, relations: &Relations, way: &Simplified) {
    let (board, rules) = (|| labelled(size, relations), Rules::new(size, relations));
    let (lengths, value) = rules.known[&rules.whole()].clone();
    let total: BigUint = lengths.iter().sum();
    let grid = Grid::of(board().named().unwrap().order());
    let is_eaten = *way != BY_PARTS && grid.as_ref().is_some_and(|it| !it.bitten.is_empty());
    let way_to_count = if is_eaten { &Simplified::No } else { way };
    assert_eq!(ask(games(board(), Some(1000)), way_to_count), &total % 1000u32);
    assert_eq!(ask(games(board(), None), way_to_count), total);
    assert_eq!(ask(grundy(board()), way), value.unwrap());
    let is_box = matches!(grid.map(|it| it.position), Some(Position::Box(_)));
    if *way == BY_PARTS || !is_box {
        assert_eq!(ask(by_bites(board()), way), lengths);
    }
    if *way != BY_PARTS && !is_box {
        let lost = rules.known.values().filter(|known| known.1 == Some(0)).count();
        assert_eq!(ask(positions(board(), 0), way), lost as u64);
    }

    let after = |x: usize| {
        (Element::Label(x.to_string()), &rules.known[&(rules.whole() & !rules.above[x])])
    };
    let mut left = Vec::from_iter((0..size).map(after));
    let winning = left.iter().filter(|(_, left)| left.1 == Some(0)).map(|(bite, _)| bite.clone());
    assert_eq!(ask(winning_bites(board()), way), Vec::from_iter(winning));
    left.sort();
    let values = left.iter().filter_map(|(bite, left)| Some((bite.clone(), left.1?)));
    assert_eq!(ask(grundy_of_every_bite(board()), way), Vec::from_iter(values));
    let counts = left.iter().map(|(bite, left)| (bite.clone(), left.0.iter().sum::<BigUint>()));
    assert_eq!(ask(games_of_every_bite(board(), None), way_to_count), Vec::from_iter(counts));
}

/// The covers among some cells.
fn covers(cells: &[Vec<u32>]) -> Relations {
    let covers = |&(a, b): &(usize, usize)| {
        cells[a].iter().zip(&cells[b]).all(|(x, y)| x <= y)
            && cells[a].iter().sum::<u32>() + 1 == cells[b].iter().sum::<u32>()
    };
    (0..cells.len()).flat_map(|b| (0..cells.len()).map(move |a| (a, b))).filter(covers).collect()
}

fn squares(shape: &Shape) -> Vec<Vec<u32>> {
    shape.bites().map(|at| vec![at.row, at.col]).collect()
}

#[test]
fn diagrams_and_boxes_in_disguise_follow_the_rules() {
    let random = &mut StdRng::seed_from_u64(1);
    let cells = |[a, b, c, d]: [u32; 4]| -> Vec<Vec<u32>> {
        (0..a * b * c * d).map(|n| vec![n % a, n / a % b, n / a / b % c, n / a / b / c]).collect()
    };
    let mut boards = Vec::from([[2, 2, 2, 1], [2, 3, 2, 1], [3, 2, 3, 1], [2, 2, 2, 2]].map(cells));
    for sides in [[3, 3, 2, 1], [2, 3, 3, 1], [3, 2, 3, 1], [4, 2, 2, 1]].repeat(6) {
        let mut left = cells(sides);
        for _ in 0..random.random_range(1..4) {
            let bite = left[random.random_range(0..left.len())].clone();
            let is_eaten = |cell: &Vec<u32>| bite.iter().zip(cell).all(|(from, x)| from <= x);
            left.retain(|cell| !is_eaten(cell) || bite.iter().sum::<u32>() < 2);
        }
        // Smaller ones are not worth recognising.
        boards.extend((left.len() >= 8).then_some(left));
    }
    assert!(boards.len() > 15);
    boards.extend((0..30).map(|_| {
        let rows = random.random_range(1..5);
        squares(&Shape::new((0..rows).map(|_| random.random_range(1..6))))
    }));
    for mut cells in boards {
        // Without its poison it gets one again, unless it then has a least element.
        if covers(&cells).iter().filter(|pair| pair.0 == 0).count() > 1 && random.random_bool(0.5) {
            cells.remove(0);
        }
        let relations = scrambled(cells.len(), covers(&cells), random);
        assert_follows_the_rules(cells.len(), &relations, &Simplified::Grid);
    }
}

#[test]
fn a_poset_that_is_nearly_a_diagram_is_taken_for_one_only_if_it_is() {
    let (random, mut recognised) = (&mut StdRng::seed_from_u64(2), 0);
    for _ in 0..400 {
        let cells = squares(&Shape::new((0..3).map(|_| random.random_range(1..5))));
        let (size, mut relations) = (cells.len(), covers(&cells));
        match random.random_range(1..size) {
            upper if random.random_bool(0.5) => {
                relations.push((random.random_range(0..upper), upper))
            }
            _ => drop(relations.swap_remove(random.random_range(0..relations.len()))),
        }
        let (named, rules) =
            (labelled(size, &relations).named().unwrap(), Rules::new(size, &relations));
        let Some(grid) = Grid::of(named.order()) else { continue };
        let Position::Diagram(shape) = &grid.position else {
            assert_follows_the_rules(size, &relations, &Simplified::Grid);
            continue;
        };
        let element = |at| named.order().origin(grid.at_square(at)).map_or(size, |x| x as usize);
        assert_eq!(shape.area(), rules.above.len() as u64);
        for (a, b) in shape.bites().flat_map(|a| shape.bites().map(move |b| (a, b))) {
            let eats = rules.above[element(a)] >> element(b) & 1 == 1;
            assert_eq!(eats, a.row <= b.row && a.col <= b.col, "{relations:?}");
        }
        recognised += 1;
    }
    assert!((50..350).contains(&recognised), "{recognised}");
    let eaten_box = Board::Heights("3,3;3,1".parse().unwrap());
    assert_eq!(Grid::of(eaten_box.named().unwrap().order()).unwrap().bitten, [[2, 2, 2]]);
}

#[test]
fn random_posets_in_parts_follow_the_rules() {
    let (random, mut with_blocks) = (&mut StdRng::seed_from_u64(3), 0);
    for _ in 0..150 {
        // A forest, in which some elements have a second support.
        let (size, mut relations) = (random.random_range(1..12), Relations::new());
        for upper in 1..size {
            let supports = [0, 1, 1, 1, 2][random.random_range(0..5)];
            relations.extend((0..supports).map(|_| (random.random_range(0..upper), upper)));
        }
        let relations = scrambled(size, relations, random);
        if let Some(parts) = Parts::of(labelled(size, &relations).named().unwrap().order()) {
            assert_follows_the_rules(size, &relations, &BY_PARTS);
            with_blocks += usize::from(!parts.blocks.is_empty());
        }
    }
    assert!(with_blocks > 20, "{with_blocks}");
}

fn skew(text: &str) -> Board {
    Board::Skew(text.parse().unwrap())
}

#[test]
fn equal_blocks_are_swept_once_and_their_passes_are_saved() {
    // Two bars of 2×3 and one of 3×3, and a part that is no diagram.
    let board = skew("12,12,9,9,6,6,6,3,3,3/9,9,6,6,3,3,3,2,1");
    let expected = PosetQuestion::grundy(board.clone()).answer(&Tuning::default(), Kernel::best());
    let question = grundy(board);
    let recipe = question.choose(&Tuning::default()).unwrap();
    let ways = recipe.parts().iter().map(|part| part.simplified.clone());
    assert_eq!(Vec::from_iter(ways), [Simplified::Grid, Simplified::Grid, Simplified::No]);
    let solver = question.solver(&recipe, Kernel::best()).unwrap();
    let finished = run_job(&*solver, 1).unwrap();
    assert_eq!(solver.answer(&finished), expected);
    saves::resume_again_and_again(0, &*solver, 1);

    let without_one = Finished::from_iter(finished.clone().into_iter().skip(1));
    let with_another = Finished::from_iter(finished.into_iter().chain([(7, vec![1])]));
    assert!(solver.answer(&without_one).is_err() && solver.answer(&with_another).is_err());
    for simplified in [Simplified::Grid, BY_PARTS] {
        assert!(question.solver(&Recipe { simplified, ..recipe.clone() }, Kernel::best()).is_err());
    }
}

#[test]
fn the_cheaper_way_is_chosen_and_a_second_run_takes_the_other() {
    let way = |question: &dyn SweepQuestion<BigUint>, tuning: Tuning| {
        discriminant(&question.choose(&tuning).unwrap().simplified)
    };
    let [whole, on_grid, in_parts] =
        [Simplified::No, Simplified::Grid, BY_PARTS].map(|it| discriminant(&it));
    // By length, a large part costs far more than one more element does.
    assert_eq!(way(&games(skew("11,10^9/10,2"), None), Tuning::default()), whole);
    let loose = games(labelled(12, &[]), None);
    assert_eq!(way(&loose, Tuning::default()), in_parts);
    let unlike = loose.choose(&Tuning::default()).ok();
    assert_eq!(way(&loose, Tuning { unlike, ..Tuning::default() }), whole);
    let layered = Tuning { method: Some(Method::Layered), ..Tuning::default() };
    assert_eq!(way(&games(skew("5,1^4/1"), None), layered.clone()), on_grid);
    assert!(loose.choose(&layered).is_err());

    let way = |heights: &str| {
        let question = winning_bites(Board::Heights(heights.parse().unwrap()));
        question.choose(&Tuning::default()).unwrap().simplified
    };
    assert_eq!(way("5,5,5,5,5;5,5,5,5,5;5,5,5,5,4;5,5,5,4,3"), Simplified::Grid);
    // Its box is far too large.
    assert_eq!(way("9,2,1,1,1,1,1,1,1;2,2;1;1;1;1;1;1;1"), Simplified::No);
}

#[test]
fn parts_are_nested_only_so_deep() {
    // A tall chain with a leaf on each element.
    let relations = Vec::from_iter((1..2010).map(|x| ((x - 1) / 2 * 2, x)));
    let parts = Parts::of(labelled(2010, &relations).named().unwrap().order()).unwrap();
    assert!(!parts.blocks.is_empty());
    let value = (0..1004).fold(1, |above, _| (1 + above) ^ 1);
    assert_eq!(ask(grundy(labelled(2010, &relations)), &BY_PARTS), value);
}
