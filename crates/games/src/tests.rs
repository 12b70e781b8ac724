//! What holds for every kind of job.

mod saves;

use chomp_engine::Kernel;

use crate::boxes::{Board, BoxQuestion, Wanted};
use crate::census::{Census, Split};
use crate::{Question, Solver, Tuning};

fn solver(question: &Question) -> Box<dyn Solver> {
    question.solver(&question.choose(&Tuning::default()).unwrap(), Kernel::best()).unwrap()
}

fn of_box(sides: &[u32], wanted: Wanted) -> Question {
    Question::Box(BoxQuestion { board: Board::Sides(sides.to_vec()), wanted })
}

fn census(squares: u32, split: Split) -> Question {
    Question::Census(Census { squares, split })
}
