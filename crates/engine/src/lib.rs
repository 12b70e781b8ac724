//! Sweeps that compute a value for every position inside a Chomp bar.
//!
//! The supported surface is [`rules`], the plain solver that every fast path is tested against.
//! The hidden items serve the other `chomp` crates and may change in any release.
//!
//! ```
//! use chomp_engine::rules;
//! use chomp_lattice::Shape;
//!
//! // The P-positions inside a 2×3 bar: the first row is one square longer than the second.
//! let values = rules::grundy(&Shape::bar(2, 3));
//! let lost = values.iter().filter(|&(_, &value)| value == 0).map(|(shape, _)| shape.to_string());
//! assert_eq!(lost.collect::<Vec<_>>(), ["(1)", "2,1", "3,2"]);
//! ```

mod bytes;
mod events;
#[doc(hidden)]
pub mod exact;
mod job;
mod kernel;
#[doc(hidden)]
pub mod layered;
mod layout;
mod link;
mod memory;
mod missing_pieces;
#[doc(hidden)]
pub mod plain;
pub mod rules;
mod serial;
mod shortage;
#[doc(hidden)]
pub mod sieve;
mod sweep_spec;
mod threads;

#[doc(hidden)]
pub use {
    self::bytes::Bytes, events::*, job::*, kernel::*, layout::*, link::*, memory::Zeroed,
    missing_pieces::MissingPieces, serial::*, shortage::*, sweep_spec::*, threads::*,
};
