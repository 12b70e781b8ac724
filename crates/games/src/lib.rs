//! Questions about Chomp and its relatives, and their answers.
//!
//! A question implements `SweepQuestion`. It chooses a `Recipe` (the method, cut and moduli) to suit a
//! `Tuning`. The two make a `Solver`: a job whose passes give readings, which it checks and turns
//! into an answer. `SweepQuestion::answer` does all that in this process:
//!
//! ```
//! use chomp_engine::Kernel;
//! use chomp_games::{SweepQuestion, Tuning, count::Count, solve::Solve};
//! use chomp_lattice::{Bite, Shape};
//!
//! let (tuning, kernel) = (Tuning::default(), Kernel::best());
//! let count = Count::of(Shape::bar(3, 4), None);
//! assert_eq!(count.answer(&tuning, kernel), Ok(33_096u32.into()));
//! let solve = Solve::of(Shape::bar(4, 7));
//! assert_eq!(solve.answer(&tuning, kernel), Ok(vec![Bite { row: 3, col: 4 }]));
//! ```
//!
//! Every item here is hidden, those of the example too: they serve `chomp-library`, which is the
//! supported way to ask these questions, and may change in any release.

mod bars;
#[doc(hidden)]
pub mod boxes;
#[doc(hidden)]
pub mod by_bites;
#[doc(hidden)]
pub mod census;
#[doc(hidden)]
pub mod chocolate;
mod condensed;
mod corners;
#[doc(hidden)]
pub mod count;
#[doc(hidden)]
pub mod eaten;
mod element;
#[doc(hidden)]
pub mod estimate;
mod every_bite;
#[doc(hidden)]
pub mod grundy;
mod in_turn;
#[doc(hidden)]
pub mod infinite;
#[doc(hidden)]
pub mod lookup;
mod old_files;
mod one_pass;
#[doc(hidden)]
pub mod other_primes;
#[doc(hidden)]
pub mod periods;
mod plausible;
#[doc(hidden)]
pub mod polynomial;
#[doc(hidden)]
pub mod posets;
#[doc(hidden)]
pub mod positions;
mod recipe;
mod refusal;
mod residues;
mod route;
#[doc(hidden)]
pub mod sequences;
#[doc(hidden)]
pub mod simplify;
mod single_method;
#[doc(hidden)]
pub mod solve;
mod solver;
mod sweep_question;
mod targets;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod theorem_check;
#[doc(hidden)]
pub mod theorems;

#[doc(hidden)]
pub use {
    bars::Bars, element::Element, recipe::*, refusal::Refusal, residues::checked_modulus,
    solver::Solver, sweep_question::*,
};
