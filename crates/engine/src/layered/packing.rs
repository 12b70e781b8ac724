//! The sizes that the values give to rows and groups.

use std::ops::Range;

use crate::Values;

/// The largest modulus that fits a 16-bit lane, and so the largest that may have a weight.
pub const NARROW_MODULUS: u64 = 1 << 15;

/// The Grundy values that one sweep of the lattice finds.
pub const WINDOW: u64 = 16;

/// The sizes that an algebra gives to rows and groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packing {
    /// The bits of one value.
    pub bits: usize,
    /// The most arms in a group.
    pub lanes: usize,
    /// Whether the lattice is swept once for each window, with a bit for what is settled.
    pub windowed: bool,
}

impl Packing {
    pub fn of(values: &Values) -> Packing {
        let words = |bits: usize| Packing { bits, lanes: 512 / bits, windowed: false };
        match values {
            Values::Games(rings) => match rings.iter().map(|ring| ring.modulus).max() {
                None | Some(..=NARROW_MODULUS) => words(16),
                Some(..=0x8000_0000) => words(32),
                Some(_) => words(64),
            },
            // Layers seldom have the 512 rows that would fill a vector of bits.
            Values::Losing => Packing { bits: 1, lanes: 128, windowed: false },
            Values::Grundy => Packing { windowed: true, ..words(16) },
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
