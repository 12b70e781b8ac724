//! Questions about Chomp and its relatives, and their answers.
//!
//! The hidden items serve the `chomp` program and may change in any release.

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
pub mod grundy;
mod one_pass;
#[doc(hidden)]
pub mod periods;
mod plain_only;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod polynomial;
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

#[doc(hidden)]
pub use {question::*, recipe::*, residues::checked_modulus, table::Table};
