//! What holds for every kind of job.

pub mod saves;

use chomp_engine::Kernel;
use chomp_lattice::Shape;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::boxes::{Board, BoxQuestion};
use crate::census::{Census, Split};
use crate::{Solver, SweepQuestion, Tuning};

/// A question of any kind, whose answer is checked and then dropped.
pub type Question = Box<dyn SweepQuestion<()>>;

pub fn solver(question: &dyn SweepQuestion<()>) -> Solver<()> {
    question.solver(&question.choose(&Tuning::default()).unwrap(), Kernel::best()).unwrap()
}

/// The poison, a square, and then seeded shapes inside 7×7 that are not empty.
pub fn random_shapes(count: usize) -> Vec<Shape> {
    let random = &mut StdRng::seed_from_u64(1);
    let drawn = std::iter::repeat_with(|| {
        Shape::new((0..random.random_range(1..8)).map(|_| random.random_range(1..8)))
    });
    [Shape::bar(1, 1), Shape::bar(6, 6)].into_iter().chain(drawn).take(count).collect()
}

/// Its games, its winning bites, its Grundy value, and the games after every bite.
pub fn of_box(sides: &[u32]) -> [Question; 4] {
    let board = || Board::Sides(sides.to_vec());
    [
        BoxQuestion::games(board(), None).map(drop),
        BoxQuestion::winning_bites(board()).map(drop),
        BoxQuestion::grundy(board()).map(drop),
        BoxQuestion::games_of_every_bite(board(), None).map(drop),
    ]
}

pub fn censuses(squares: u32) -> [Question; 4] {
    [Split::Totals, Split::ByBites, Split::ByGrundy, Split::PPositions]
        .map(|split| Census { squares, split }.map(drop))
}
