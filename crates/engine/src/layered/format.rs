//! The sizes that the values give to rows and groups.

use std::ops::Range;

use super::NARROW_MODULUS;
use crate::Values;

/// The Grundy values that one sweep of the lattice finds.
pub const WINDOW: u64 = 16;

/// The sizes that an algebra gives to rows and groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// The bits of one value.
    pub bits: usize,
    /// The most arms in a group.
    pub lanes: usize,
    /// Whether the lattice is swept once for each window, with a bit for what is settled.
    pub windowed: bool,
}

impl Format {
    pub fn of(values: &Values) -> Format {
        let words = |bits: usize| Format { bits, lanes: 512 / bits, windowed: false };
        match values {
            Values::Games(rings) => match rings.iter().map(|ring| ring.modulus).max() {
                None | Some(..=NARROW_MODULUS) => words(16),
                Some(..=0x8000_0000) => words(32),
                Some(_) => words(64),
            },
            // Layers seldom have the 512 rows that would fill a vector of bits.
            Values::Losing => Format { bits: 1, lanes: 128, windowed: false },
            Values::Grundy => Format { windowed: true, ..words(16) },
        }
    }

    /// The bytes of a row that hold these values.
    pub fn bytes(self, values: Range<usize>) -> Range<usize> {
        values.start * self.bits / 8..(values.end * self.bits).div_ceil(8)
    }

    /// The bytes of one value for each lane.
    pub fn cell_bytes(self) -> usize {
        self.bits * self.lanes / 8
    }
}
