//! What a sweep is asked for: which values, and at which positions.

use chomp_lattice::Shape;

/// The marker of a reading that was never made. No residue, index, count or Grundy value equals it.
pub const UNREAD: u64 = u64::MAX;

/// A sweep's task. The caller has already chosen the orientation.
#[derive(Clone, Debug)]
pub struct SweepSpec {
    /// The bounding diagram; never empty.
    pub shape: Shape,
    /// The positions to read, inside `shape`, in any order. They may repeat, or be empty.
    pub targets: Vec<Shape>,
    /// What to compute.
    pub values: Values,
}

/// The value of a position.
#[derive(Clone, Debug)]
pub enum Values {
    /// Its games, in each of these rings. A method that takes L rings a pass gives pass k the
    /// k-th L of them, or fewer at the end. The readings are every target in the pass's first
    /// ring, then every target in its second, and so on.
    Games(Vec<Ring>),
    /// Whether it is a P-position. One pass; the readings are the indices of the targets that
    /// are, in rising order. The empty position is not.
    Losing,
    /// Its Grundy value. One pass, with a reading for each target, and 0 for the empty one.
    Grundy,
}

/// Arithmetic in which a game of b bites counts as `weight`^b modulo `modulus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring {
    /// From 2 to 2^62.
    pub modulus: u64,
    /// 1 for plain counting. Any other weight is below the modulus, which is then a prime. The
    /// layered sweep takes such a weight only from 1 up, and only modulo a prime below 2^15.
    pub weight: u64,
}
