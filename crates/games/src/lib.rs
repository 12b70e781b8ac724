//! Questions about Chomp and its relatives, and their answers.
//!
//! A `Question` chooses a `Recipe` (the method, cut and moduli) to suit a `Tuning`. The two make a
//! `Solver`: a job whose passes give readings, which it checks and turns into an `Answer`.
//! `Question::answer` does all that in this process:
//!
//! ```
//! use chomp_engine::Kernel;
//! use chomp_games::{Answer, Question, Tuning, count::Count, solve::Solve};
//! use chomp_lattice::{Bite, Shape};
//!
//! let ask = |question: Question| question.answer(&Tuning::default(), Kernel::best());
//!
//! let count = Count { position: Shape::bar(3, 4), table: false, modulus: None };
//! assert_eq!(ask(Question::Count(count)), Ok(Answer::Number(33_096u32.into())));
//!
//! let solve = Solve { position: Shape::bar(4, 7), table: false };
//! assert_eq!(ask(Question::Solve(solve)), Ok(Answer::Bites(vec![Bite { row: 3, col: 4 }])));
//! ```
//!
//! Every item here is hidden, those of the example too: they serve `chomp-library`, which is the
//! supported way to ask these questions, and may change in any release.

#[doc(hidden)]
pub mod boxes;
#[doc(hidden)]
pub mod by_bites;
#[doc(hidden)]
pub mod census;
#[doc(hidden)]
pub mod chocolate;
#[doc(hidden)]
pub mod count;
#[doc(hidden)]
pub mod estimate;
#[doc(hidden)]
pub mod grundy;
#[doc(hidden)]
pub mod infinite;
mod known;
#[doc(hidden)]
pub mod lookup;
mod one_pass;
#[doc(hidden)]
pub mod periods;
mod plain_only;
#[doc(hidden)]
pub mod polynomial;
#[doc(hidden)]
pub mod posets;
#[doc(hidden)]
pub mod positions;
mod question;
mod recipe;
mod residues;
mod route;
#[doc(hidden)]
pub mod sequences;
#[doc(hidden)]
pub mod solve;
mod table;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod theorems;

#[doc(hidden)]
pub use {question::*, recipe::*, residues::checked_modulus, table::Table};
