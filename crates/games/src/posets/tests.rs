use std::collections::BTreeMap;

use chomp_engine::{Alone, Finished, Review, UNREAD, rules, run_job, run_pass};
use chomp_lattice::poset::PosetBuilder;
use chomp_lattice::{Bite, Shape};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::*;
use crate::positions;
use crate::tests::saves;

type Q<A> = PosetQuestion<A>;

pub fn labelled(size: usize, relations: &[(usize, usize)]) -> Board {
    let mut builder = PosetBuilder::default();
    (0..size).for_each(|x| builder.element(&x.to_string()).unwrap());
    relations.iter().for_each(|(a, b)| builder.relation(&a.to_string(), &b.to_string()).unwrap());
    Board::Labelled(builder.build().unwrap())
}

fn solver<A: 'static>(question: &dyn SweepQuestion<A>, unlike: Option<Recipe>) -> Solver<A> {
    let recipe = question.choose(&Tuning { unlike, ..Tuning::default() }).unwrap();
    question.solver(&recipe, Kernel::best()).unwrap()
}

/// The answer, on which a first and a second run agree.
fn ask<A: PartialEq + std::fmt::Debug + 'static>(question: Q<A>) -> A {
    let [first, second] = [None, Some(Recipe::default())].map(|unlike| {
        let solver = solver(&question, unlike);
        solver.answer(&run_job(&*solver, 1).unwrap()).unwrap()
    });
    assert_eq!(first, second);
    first
}

fn list(board: &Board, wanted: positions::ValueFilter) -> Vec<(Part, u32)> {
    let (listing, mut all) = (Listing::new(board, wanted, &Tuning::default()).unwrap(), Vec::new());
    let visit = |part, value| {
        all.push((part, value));
        Ok::<(), ()>(())
    };
    listing.each(Kernel::best(), || Ok(()), visit).unwrap();
    all
}

/// The game by its rules, on sets of elements as bits. The last element is an added poison.
pub struct Rules {
    /// What each bite eats.
    pub above: Vec<u128>,
    /// For each position, its games by length, and its Grundy value.
    pub known: BTreeMap<u128, (Vec<BigUint>, Option<u32>)>,
}

impl Rules {
    pub fn new(size: usize, relations: &[(usize, usize)]) -> Rules {
        let mut above: Vec<u128> = (0..size).map(|x| 1 << x).collect();
        for _ in 0..size {
            relations.iter().for_each(|&(a, b)| above[a] |= above[b]);
        }
        if !above.contains(&((1 << size) - 1)) {
            above.push((2 << size) - 1);
        }
        let mut rules = Rules { above, known: BTreeMap::from([(0, (vec![1u32.into()], None))]) };
        rules.visit(rules.whole());
        rules
    }

    pub fn whole(&self) -> u128 {
        (1 << self.above.len()) - 1
    }

    fn visit(&mut self, position: u128) {
        if self.known.contains_key(&position) {
            return;
        }
        let bites = (0..self.above.len()).filter(|x| position >> x & 1 == 1);
        let options: Vec<u128> = bites.map(|x| position & !self.above[x]).collect();
        options.iter().for_each(|&option| self.visit(option));
        let options: Vec<_> = options.iter().map(|option| &self.known[option]).collect();
        let of_length = |bites| options.iter().filter_map(|option| option.0.get(bites)).sum();
        let games = [BigUint::ZERO].into_iter().chain((0..options.len()).map(of_length)).collect();
        let grundy = (0..).find(|&value| options.iter().all(|option| option.1 != Some(value)));
        self.known.insert(position, (games, grundy));
    }

    fn maximal(&self, position: u128, size: usize) -> Part {
        let is_maximal = |&x: &usize| position & self.above[x] == 1 << x;
        Part::Below((0..size).filter(is_maximal).map(|x| Element::Label(x.to_string())).collect())
    }
}

#[test]
fn random_posets_follow_the_rules() {
    let random = &mut StdRng::seed_from_u64(1);
    // Small ones of any density, and tall ones in which only near elements may be incomparable.
    for round in 0..130 {
        let (size, near) = match round {
            ..120 => (random.random_range(1..11), 11),
            _ => (random.random_range(60..100), random.random_range(2..7)),
        };
        let (density, mut names) = (random.random_range(0.0..0.6), Vec::from_iter(0..size));
        names.shuffle(random);
        let pairs = (0..size).flat_map(|b| (0..b).map(move |a| (a, b)));
        let related = pairs.filter(|&(a, b)| b - a > near || random.random_bool(density));
        let relations: Vec<_> = related.map(|(a, b)| (names[a], names[b])).collect();
        let (board, rules) = (labelled(size, &relations), Rules::new(size, &relations));

        let (games, grundy) = rules.known[&rules.whole()].clone();
        let total: BigUint = games.iter().sum();
        assert_eq!(ask(Q::games(board.clone(), Some(1000))), &total % 1000u32);
        assert_eq!(ask(Q::games(board.clone(), None)), total);
        assert_eq!(ask(Q::by_bites(board.clone())), games);
        assert_eq!(ask(Q::grundy(board.clone())), grundy.unwrap());
        let wins = |&x: &u32| rules.known[&(rules.whole() & !rules.above[x as usize])].1 == Some(0);
        let winning: Vec<_> =
            (0..size as u32).filter(wins).map(|x| Element::Label(x.to_string())).collect();
        assert_eq!(ask(Q::winning_bites(board.clone())), winning);

        let left = |x: usize| (x.to_string(), &rules.known[&(rules.whole() & !rules.above[x])]);
        let left = BTreeMap::from_iter((0..size).map(left).map(|(x, it)| (Element::Label(x), it)));
        for modulus in [None, Some(1000)] {
            let reduced = |games: BigUint| modulus.map_or(games.clone(), |m| games % m);
            let games = left.iter().map(|(x, it)| (x.clone(), reduced(it.0.iter().sum())));
            assert_eq!(ask(Q::games_of_every_bite(board.clone(), modulus)), Vec::from_iter(games));
        }
        let values = left.iter().filter_map(|(x, it)| Some((x.clone(), it.1?)));
        assert_eq!(ask(Q::grundy_of_every_bite(board.clone())), Vec::from_iter(values));

        let listed = list(&board, positions::ValueFilter::All);
        assert_eq!(listed.len(), rules.known.len() - 1);
        for (&position, (_, grundy)) in rules.known.iter().skip(1) {
            assert!(listed.contains(&(rules.maximal(position, size), grundy.unwrap())));
        }
        for grundy in [0, 2, 65] {
            let some: Vec<_> = listed.iter().filter(|found| found.1 == grundy).cloned().collect();
            assert_eq!(ask(Q::positions(board.clone(), grundy)), some.len() as u64);
            assert_eq!(list(&board, positions::ValueFilter::Value(grundy)), some);
        }
    }
}

#[test]
fn a_long_diagram_has_the_same_values_as_a_poset() {
    let shape = Shape::new([260, 9, 2]);
    let board = Board::Skew(format!("{shape}/0").parse().unwrap());
    assert_eq!(ask(Q::games(board.clone(), None)), rules::games(&shape)[&shape].clone());
    let games = rules::games(&shape);
    let left = |at: Bite| (Element::Square(at), games[&shape.bite(at).unwrap()].clone());
    let expected = Vec::from_iter(shape.bites().map(left));
    assert_eq!(ask(Q::games_of_every_bite(board.clone(), None)), expected);
    let values = rules::grundy(&shape);
    assert_eq!(ask(Q::grundy(board.clone())), values[&shape]);
    let part = |(shape, value)| (Part::Skew(format!("{shape}/0").parse().unwrap()), value);
    assert_eq!(
        list(&board, positions::ValueFilter::All),
        Vec::from_iter(values.into_iter().map(part))
    );
}

/// The vertices and edges of a graph, above an empty face.
fn faces(vertices: usize, edges: &[(usize, usize)]) -> Board {
    let empty = vertices + edges.len();
    let ends = (vertices..).zip(edges).flat_map(|(edge, &(a, b))| [(a, edge), (b, edge)]);
    labelled(empty + 1, &Vec::from_iter(ends.chain((0..vertices).map(|v| (empty, v)))))
}

#[test]
fn graphs_have_their_published_values() {
    let random = &mut StdRng::seed_from_u64(2);
    for n in 1..=6 {
        let complete: Vec<_> = (0..n).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        let is_lost = ask(Q::winning_bites(faces(n, &complete))).is_empty();
        assert_eq!(is_lost, n % 3 == 0);
        for _ in 0..5 {
            let mut edges = complete.clone();
            edges.retain(|(a, b)| (a + b) % 2 == 1 && random.random_bool(0.7));
            assert_eq!(ask(Q::grundy(faces(n, &edges))) as usize, n % 2 + 2 * (edges.len() % 2));
        }
    }
}

#[test]
fn the_longest_games_are_the_published_linear_extensions() {
    let longest = |board| ask(Q::by_bites(board)).pop().unwrap();
    // OEIS A046873 and A114717.
    for (dimensions, extensions) in (1..).zip([1u64, 2, 48, 1_680_384, 14_807_804_035_657_359_360])
    {
        assert_eq!(longest(Board::Sides(vec![2; dimensions])), extensions.into());
    }
    for (n, extensions) in [(1, 1u32), (6, 2), (12, 5), (24, 14), (30, 48), (36, 42), (60, 2452)] {
        assert_eq!(longest(Board::Divisors(n)), extensions.into());
    }
}

#[test]
fn bites_and_positions_are_named_as_the_board_was_typed() {
    let winning = |board| ask(Q::winning_bites(board));
    let cube = Board::Heights("3,3,3;3,3,3;3,3,3".parse().unwrap());
    assert_eq!(winning(cube), [Element::Cell(vec![2, 2, 2])]);
    assert_eq!(winning(Board::Divisors(720)), [15, 20].map(Element::Divisor));
    // Two rows that do not touch are heaps of Nim.
    let heaps = Board::Skew("5,2/2".parse().unwrap());
    assert_eq!(winning(heaps), [Element::Square(Bite { row: 1, col: 5 })]);

    let lost = list(&Board::Sides(vec![1, 2, 2]), positions::ValueFilter::Value(0));
    assert_eq!(lost, ["1", "2,1"].map(|heights| (Part::Heights(heights.parse().unwrap()), 0)));
}

fn one_of_each_reading(board: &Board) -> [crate::tests::Question; 5] {
    [
        Q::grundy_of_every_bite(board.clone()).map(drop),
        Q::games(board.clone(), None).map(drop),
        Q::winning_bites(board.clone()).map(drop),
        Q::grundy(board.clone()).map(drop),
        Q::positions(board.clone(), 1).map(drop),
    ]
}

#[test]
fn a_pass_that_lacks_a_piece_gives_no_answer() {
    for question in one_of_each_reading(&Board::Skew("9x13/2,1".parse().unwrap())) {
        let job = solver(&*question, None);
        let mut sweep = job.sweep(1);
        sweep.begin(0);
        assert!(!sweep.step(&mut Alone));
        let (cursor, saved) = (sweep.cursor(), saves::save(&*sweep));
        assert!(saved.len() > 1);
        for lost in 0..saved.len() {
            let mut sweep = job.sweep(1);
            saves::restore(&mut *sweep, 0, &cursor, &[&saved[..lost], &saved[lost + 1..]].concat());
            let readings = saves::finish(&mut *sweep);
            assert!(!readings.is_empty() && readings.iter().all(|&read| read == UNREAD));
            assert!(job.answer(&Finished::from([(0, readings)])).is_err());
        }
    }
}

#[test]
fn a_pass_goes_on_from_a_save_in_another_sweep() {
    let board = Board::Skew("9x13/2,1".parse().unwrap());
    for question in one_of_each_reading(&board) {
        let job = solver(&*question, None);
        let (mut sweep, mut saves) = (job.sweep(1), 0);
        let whole = run_pass(&mut *sweep, 0);
        sweep.begin(0);
        while !sweep.step(&mut Alone) {
            let mut next = job.sweep(1);
            let other = solver(&*question, Some(Recipe::default()));
            assert!(other.sweep(1).resume(0, &sweep.cursor()).is_err());
            saves::restore(&mut *next, 0, &sweep.cursor(), &saves::save(&*sweep));
            (sweep, saves) = (next, saves + 1);
        }
        assert!(saves > 0);
        assert_eq!(sweep.readings(&mut Alone), whole);
    }
}

#[test]
fn wrong_readings_are_caught() {
    let board = Board::Sides(vec![2, 3, 4]);
    let exact = || [Q::games(board.clone(), None).map(drop), Q::by_bites(board.clone()).map(drop)];
    let modular = Q::games(board.clone(), Some(7)).map(drop);
    let others = [Q::winning_bites(board.clone()).map(drop), Q::grundy(board.clone()).map(drop)];
    for (index, question) in [modular].into_iter().chain(exact()).chain(others).enumerate() {
        let job = solver(&*question, None);
        let finished = run_job(&*job, 1).unwrap();
        // Only a residue can be 0.
        for kept in 0..=index.min(1) {
            let mut zeros = finished.clone();
            zeros.values_mut().for_each(|readings| readings[kept..].fill(0));
            assert!(job.answer(&zeros).is_err(), "question {index}");
        }
        assert!(job.answer(&Finished::from([(0, Vec::new())])).is_err());
    }
    for question in exact() {
        let job = solver(&*question, None);
        let mut finished = run_job(&*job, 1).unwrap();
        finished.get_mut(&1).unwrap()[1] ^= 1;
        while let Review::Run(passes) = job.review(&finished) {
            finished.extend(passes.into_iter().map(|p| (p, run_pass(&mut *job.sweep(1), p))));
        }
        assert_eq!(job.review(&finished), Review::Redo(1));
    }
}

#[test]
fn what_is_too_large_is_refused_before_any_work() {
    fn refusal<A: 'static>(question: Q<A>) -> String {
        question.choose(&Tuning::default()).unwrap_err().to_string()
    }
    let solid = |sides: &[u32]| Board::Sides(sides.to_vec());
    assert!(refusal(Q::games(labelled(500, &[]), None)).contains("at least 2^500 positions"));
    assert!(refusal(Q::by_bites(solid(&[6, 6, 6]))).contains("limit of 4e9 positions"));
    assert!(refusal(Q::by_bites(solid(&[1_000_000; 9]))).contains("100000 elements"));
    assert!(refusal(Q::by_bites(solid(&[1, 1, 3000]))).contains("at most 2048 elements"));
}
