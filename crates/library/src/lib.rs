//! Counts and solves the game of Chomp.
//!
//! Each [`Question`] has its own type of answer:
//!
//! ```
//! use chomp::{Bite, Count, Grundy, Move, Question, Shape, Solve};
//!
//! assert_eq!(Count::new(Shape::bar(3, 4)).answer()?, 33_096u32.into());
//! assert_eq!(Grundy::new(Shape::new([5, 2, 2, 1])).answer()?, 5);
//! let solution = Solve::new(Shape::bar(4, 7)).answer()?;
//! assert_eq!(solution.winning_bites(), [Move::Square(Bite { row: 3, col: 4 })]);
//! # Ok::<(), chomp::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | choose threads, memory, workers and a checkpoint; see progress; cancel | [`Runner`] |
//! | sweep once, and then look up any position inside | [`Table`] |
//! | learn what a question would take | [`Runner::plan`] |
//! | write an answer as text, CSV, JSON, LaTeX, a b-file or SVG | [`Answered::sheet`] |
//! | write a result file, check one, or compute it again | [`Answered::record`], [`Record`] |
//! | play, or check a game | [`Play`], [`Replay`] |
//!
//! The library never prints, exits, or installs a signal handler unasked. It builds for
//! `wasm32-unknown-unknown`, where it has one thread, no workers and no checkpoints.

#![deny(missing_docs, clippy::print_stdout, clippy::print_stderr, clippy::exit)]

mod biting;
mod board;
mod build;
mod cells;
pub mod chocolate;
#[doc(hidden)]
pub mod choice;
mod error;
mod escape;
mod names;
mod picture;
mod play;
mod position;
mod question;
mod questions;
mod record;
mod replay;
mod runner;
#[cfg(not(target_family = "wasm"))]
mod saved;
mod second_run;
mod sheet;
mod solution;
mod stored;
mod sweeps;

pub use board::{Board, Move};
pub use build::Build;
#[doc(inline)]
pub use chomp_games::Bars;
#[doc(inline)]
pub use chomp_games::infinite::{Basis, InfiniteBites, InfiniteValue, Ordinal};
#[doc(inline)]
pub use chomp_games::theorem_check::Checked;
#[doc(inline)]
pub use chomp_games::theorems::Theorem;
#[doc(inline)]
pub use chomp_lattice::poset::{Heights, Poset, PosetBuilder, PosetError, Skew};
pub use chomp_lattice::{Bite, InfiniteShape, NotationError, Shape};
pub use error::{Error, ErrorKind, Result, Setting, Stop};
pub use escape::printable;
pub use num_bigint::{BigInt, BigUint};
pub use picture::{Picture, Style};
pub use play::Play;
pub use position::Position;
pub use question::{Answered, AnyAnswer, AnyQuestion, Question};
pub use questions::*;
pub use record::Record;
pub use replay::Replay;
pub use runner::*;
#[cfg(not(target_family = "wasm"))]
pub use saved::{Merged, Saved, Status};
pub use second_run::{SecondRun, Verdict, Verification};
pub use sheet::{Column, Format, Selection, Sequence, Sheet};
pub use solution::Solution;
