//! Sweeps that compute a value for every position inside a Chomp bar.
//!
//! The supported surface is [`rules`], the plain solver that every fast path is tested against.
//! The hidden items serve the other `chomp` crates and may change in any release.

mod bytes;
#[doc(hidden)]
pub mod exact;
mod job;
mod kernel;
#[doc(hidden)]
pub mod layered;
mod link;
#[doc(hidden)]
pub mod plain;
pub mod rules;
#[doc(hidden)]
pub mod sieve;
mod survey;

#[doc(hidden)]
pub use {bytes::Bytes, job::*, kernel::*, link::*, survey::*};
