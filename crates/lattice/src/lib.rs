//! Positions of the game of Chomp: Young diagrams, bites and their notation.
//!
//! The hidden items serve the other `chomp` crates and may change in any release.
//!
//! ```
//! use chomp_lattice::{Bite, Shape};
//!
//! let bitten = Shape::bar(3, 4).bite(Bite { row: 2, col: 3 }).unwrap();
//! assert_eq!(bitten.rows(), [4, 2, 2]);
//! ```

#[doc(hidden)]
pub mod cut;
mod infinite;
mod notation;
#[doc(hidden)]
pub mod poset;
mod shape;

pub use infinite::InfiniteShape;
pub use notation::*;
pub use shape::{Bite, Shape};
