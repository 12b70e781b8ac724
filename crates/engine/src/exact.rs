//! Exact numbers from residues: primes, the Chinese remainder theorem, and proofs that enough
//! moduli were used.

mod bounds;
mod crt;
mod hooks;
mod modular;
mod primes;

pub use bounds::{BarBounds, Bounds, depth, doublings, log2_games_at_most};
pub use crt::Crt;
pub use hooks::{log2_standard_tableaux, standard_tableaux};
pub use modular::interpolate;
pub use modular::{inverse, mul_mod};
pub use primes::{factor, is_prime, primes_below};

/// A number is accepted only if the moduli hold it with this many bits to spare, so a wrong
/// residue passes unnoticed about once in 2^30 times.
pub const SPARE_BITS: u32 = 30;

/// Why residues prove no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unproved {
    /// More moduli are needed.
    Short,
    /// The spare bits disagree: a residue is wrong.
    Mismatch,
}
