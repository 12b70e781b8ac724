//! A box with at most two sides above 1 is a bar, and goes to the main engine.

use chomp_engine::{Crew, Finished, Forecast, Job, Needs, Review, Sweep};
use chomp_lattice::{Bite, Shape};

use super::board::Axes;
use super::size::{log2_positions_at_least, too_large};
use super::{BoxQuestion, Wanted};
use crate::{Answer, Question, Refusal, Solver, count, grundy, solve};

/// A bar of more rows than this is refused before they are listed.
const MOST_ROWS: u32 = 1 << 24;

/// The same question about a bar, if the box is one.
pub(super) fn question(sides: &[u32], wanted: Wanted) -> Result<Option<Question>, Refusal> {
    let position = match Axes::in_order(sides).sides[..] {
        _ if sides.contains(&0) => Shape::default(),
        [] => Shape::bar(1, 1),
        [cols] => Shape::bar(1, cols),
        [rows @ ..=MOST_ROWS, cols] => Shape::bar(rows, cols),
        [_, _] => {
            return Err(too_large(log2_positions_at_least(&Axes::longest_first(sides).sides)));
        }
        _ => return Ok(None),
    };
    let table = false;
    Ok(Some(match wanted {
        Wanted::Games { modulus } => Question::Count(count::Count { position, table, modulus }),
        Wanted::WinningBites => Question::Solve(solve::Solve { position, table }),
        Wanted::Grundy => Question::Grundy(grundy::Grundy { position, table }),
    }))
}

/// The solver of a bar, with its bites named as the box's.
pub(super) struct Flat {
    question: BoxQuestion,
    axes: Axes,
    bar: Box<dyn Solver>,
}

impl Flat {
    pub fn new(question: &BoxQuestion, sides: &[u32], bar: Box<dyn Solver>) -> Flat {
        Flat { question: question.clone(), axes: Axes::in_order(sides), bar }
    }
}

impl Job for Flat {
    fn needs(&self, crew: Crew) -> Needs {
        self.bar.needs(crew)
    }

    fn forecast(&self, crew: Crew) -> Forecast {
        self.bar.forecast(crew)
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        self.bar.sweep(threads)
    }

    fn review(&self, finished: &Finished) -> Review {
        self.bar.review(finished)
    }
}

impl Solver for Flat {
    fn answer(&self, finished: &Finished) -> Result<Answer, String> {
        let cell = |bite: &Bite| {
            self.axes.to_typed(&[bite.row - 1, bite.col - 1][2 - self.axes.sides.len()..])
        };
        Ok(match self.bar.answer(finished)? {
            Answer::Bites(bites) => self.question.name_bites(bites.iter().map(cell).collect()),
            number => number,
        })
    }
}
