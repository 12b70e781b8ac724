//! What a question that is answered by passes provides, and the questions that stand in for one
//! another: a flat box is asked as a bar.

use chomp_engine::{Bytes, Finished, Job, Kernel};
use chomp_lattice::Bite;
use num_bigint::BigUint;

use crate::{Recipe, Table, Tuning};
use crate::{boxes, by_bites, census, count, grundy, periods, polynomial, positions, solve};

/// Any of the questions whose answer is an [`Answer`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Count(count::Count),
    ByBites(by_bites::ByBites),
    Solve(solve::Solve),
    Grundy(grundy::Grundy),
    CountPositions(positions::CountPositions),
    Census(census::Census),
    Periods(periods::Periods),
    GrundyPeriods(periods::GrundyPeriods),
    Polynomial(polynomial::ClosedForm),
    Box(boxes::BoxQuestion),
}

/// An answer, in the orientation asked. The library gives each question its own type of answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A number of games or positions, a residue, or a Grundy value.
    Number(BigUint),
    /// Such a number for every bar.
    Numbers(Table<BigUint>),
    /// The games of 0, 1, 2, … bites, up to the area.
    ByBites(Vec<BigUint>),
    /// The winning bites in lexicographic order; none for a P-position.
    Bites(Vec<Bite>),
    /// The winning bites of every bar.
    OpeningBites(Table<Vec<Bite>>),
    /// The winning bites of a box in lexicographic order, as coordinates from 1.
    BoxBites(Vec<Vec<u32>>),
    /// The winning divisors, rising.
    Divisors(Vec<u64>),
    /// The totals for 1, 2, 3, … squares.
    Census(Vec<census::Totals>),
    /// For 1, 2, 3, … squares, the games of 1, 2, … bites or the positions of value 0, 1, ….
    Triangle(Vec<Vec<BigUint>>),
    Periods(Vec<periods::Period>),
    GrundyPeriod(periods::GrundyPeriod),
    Polynomial(Vec<polynomial::Term>),
}

/// Why a question is turned down before any work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// The question, its tuning or a stored recipe makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// It is past a stated limit of size.
    #[error("{0}")]
    PastLimit(String),
    /// It needs more bytes than one worker is allowed.
    #[error("it needs {} of memory on one worker, and {} is allowed", Bytes(*needed), Bytes(*allowed))]
    Memory { needed: f64, allowed: f64 },
    /// No cluster holds it. Both figures are lower bounds.
    #[error(
        "it has at least 10^{log10_positions:.0} positions and needs 10^{log10_bytes:.0} bytes"
    )]
    TooLarge { log10_positions: f64, log10_bytes: f64 },
}

/// A question with its recipe fixed: a job whose readings make an answer.
pub trait Solver<A = Answer>: Job {
    /// The answer, once the review is complete. Readings may come from a user's file, so this
    /// checks them and says what does not hold; it never panics.
    fn answer(&self, finished: &Finished) -> Result<A, String>;
}

/// A question that is answered by passes of a sweep, with an answer of type `A`.
pub trait Ask<A = Answer> {
    /// Picks the fastest recipe that fits the memory, or else the smallest one: the caller
    /// compares the solver's needs with what it has. Takes well under a second.
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal>;

    /// The job for a recipe, which may come from a file. It allocates little until it is swept.
    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Box<dyn Solver<A>>, Refusal>;
}

impl Question {
    /// See [`Ask::choose`].
    pub fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.kind().choose(tuning)
    }

    /// See [`Ask::solver`].
    pub fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        self.kind().solver(recipe, kernel)
    }

    /// Answers in this process, with no checkpoints, on the threads that `tuning` names.
    pub fn answer(&self, tuning: &Tuning, kernel: Kernel) -> Result<Answer, String> {
        let solver = self.choose(tuning).and_then(|recipe| self.solver(&recipe, kernel));
        let solver = solver.map_err(|refusal| refusal.to_string())?;
        solver.answer(&chomp_engine::run_job(&*solver, tuning.crew.threads)?)
    }

    fn kind(&self) -> &dyn Ask {
        match self {
            Question::Count(question) => question,
            Question::ByBites(question) => question,
            Question::Solve(question) => question,
            Question::Grundy(question) => question,
            Question::CountPositions(question) => question,
            Question::Census(question) => question,
            Question::Periods(question) => question,
            Question::GrundyPeriods(question) => question,
            Question::Polynomial(question) => question,
            Question::Box(question) => question,
        }
    }
}
