//! Chocolate-bar games, after Miyadera and others.
//!
//! The bar (x, y, z) has a column of min(F(u, w), y) + 1 cubes at each u ≤ x and w ≤ z, with the
//! bitter cube at the foot of the first. A move cuts along one groove: it lowers one coordinate,
//! and then caps y at F(x, z). A bar in two dimensions is one with x = 0.

mod all_heights;
mod check;
mod expression;
mod height;
mod parser;
#[cfg(test)]
mod tests;
mod values;

pub use all_heights::{AllHeights, Counterexample, MOST_ALL_HEIGHTS};
pub use check::{Mismatch, NsViolation, Report, check, compare};
pub use height::{Axis, Bar, BarError, Dimensions, Height, Point};
pub use parser::{MAX_LENGTH, MAX_NESTING, SyntaxError};
pub use values::Values;
