//! What values are: how two combine, and how a sum becomes a position's value.

use std::ops::Range;

use bytemuck::{Pod, cast};
use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32, u32x16, u64x2, u64x8};

use super::NARROW_MODULUS;
use super::pool::{Line, STRIP_BYTES};
use crate::{Ring, Values, exact};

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

/// Arithmetic on a line, which holds one arm's values at neighbouring legs, and on a cell, which
/// holds one leg's values at a group's arms.
pub trait Algebra: Copy {
    const BITS: usize;
    const LANES: usize = 8 * size_of::<Self::Cell>() / Self::BITS;
    const LINE_LEGS: usize = 512 / Self::BITS;
    const STRIP_LEGS: usize = 8 * STRIP_BYTES / Self::BITS;

    type Cell: Pod;

    /// The sum that `finish` turns into the value of the empty position.
    fn seed(self) -> u64;

    fn combine_lines<S: Simd>(self, simd: S, a: Line, b: Line) -> Line;

    #[inline(always)]
    fn combine<S: Simd>(self, simd: S, a: Self::Cell, b: Self::Cell) -> Self::Cell {
        cast(self.combine_lines(simd, cast(a), cast(b)))
    }

    /// The values from their sums. Only windows use `settled`, a bit for each lane.
    fn finish<S: Simd>(self, simd: S, sum: Self::Cell, settled: &mut u32) -> Self::Cell;
}

#[inline(always)]
pub fn vector<S: Simd>(simd: S, line: Line) -> u64x8<S> {
    u64x8::load_array(simd, line.0)
}

#[inline(always)]
fn or<S: Simd>(simd: S, a: Line, b: Line) -> Line {
    Line((vector(simd, a) | vector(simd, b)).to_array())
}

/// Addition modulo at most half the lanes' range: if the sum less the modulus wraps, it is larger.
macro_rules! add_modulo {
    ($lanes:ident) => {
        #[inline(always)]
        fn combine_lines<S: Simd>(self, simd: S, a: Line, b: Line) -> Line {
            let lanes = |line| vector(simd, line).bitcast::<$lanes<S>>();
            let sum = lanes(a) + lanes(b);
            Line(sum.min(sum - self.modulus).bitcast::<u64x8<S>>().to_array())
        }
    };
}

/// Games modulo at most 2^15, each bite multiplying by a weight.
#[derive(Clone, Copy)]
pub struct Narrow {
    modulus: u16,
    weight: u16,
    /// ⌊weight·2^16 / modulus⌋, for Shoup's multiplication.
    quotient: u16,
}

impl Narrow {
    pub fn new(Ring { modulus, weight }: Ring) -> Narrow {
        let quotient = ((weight << 16) / modulus) as u16;
        Narrow { modulus: modulus as u16, weight: weight as u16, quotient }
    }
}

impl Algebra for Narrow {
    const BITS: usize = 16;
    type Cell = Line;

    add_modulo!(u16x32);

    fn seed(self) -> u64 {
        exact::inverse(self.weight.into(), self.modulus.into())
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, sum: Line, _: &mut u32) -> Line {
        if self.weight == 1 {
            return sum;
        }
        let pairs = vector(simd, sum).bitcast::<u32x16<S>>();
        let quotient = u32::from(self.quotient);
        let high =
            (((pairs & 0xffff) * quotient) >> 16) | (((pairs >> 16) * quotient) & 0xffff_0000);
        let product =
            pairs.bitcast::<u16x32<S>>() * self.weight - high.bitcast::<u16x32<S>>() * self.modulus;
        Line(product.min(product - self.modulus).bitcast::<u64x8<S>>().to_array())
    }
}

macro_rules! wide_residues {
    ($(#[$doc:meta])* $name:ident, $word:ty, $lanes:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name {
            pub modulus: $word,
        }

        impl Algebra for $name {
            const BITS: usize = <$word>::BITS as usize;
            type Cell = Line;

            add_modulo!($lanes);

            fn seed(self) -> u64 {
                1
            }

            #[inline(always)]
            fn finish<S: Simd>(self, _: S, sum: Line, _: &mut u32) -> Line {
                sum
            }
        }
    };
}

wide_residues!(
    /// Games modulo at most 2^31.
    Medium, u32, u32x16
);
wide_residues!(
    /// Games modulo at most 2^63.
    Wide, u64, u64x8
);

/// Whether a position is a P-position: no bite leads to one.
#[derive(Clone, Copy)]
pub struct Losing;

impl Algebra for Losing {
    const BITS: usize = 1;
    type Cell = [u64; 2];

    fn seed(self) -> u64 {
        1
    }

    #[inline(always)]
    fn combine_lines<S: Simd>(self, simd: S, a: Line, b: Line) -> Line {
        or(simd, a, b)
    }

    #[inline(always)]
    fn combine<S: Simd>(self, simd: S, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        (u64x2::load_array(simd, a) | u64x2::load_array(simd, b)).to_array()
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, sum: [u64; 2], _: &mut u32) -> [u64; 2] {
        (!u64x2::load_array(simd, sum)).to_array()
    }
}

/// A Grundy value as one bit of a window: the lowest that no bite leads to. It is zero if the
/// value lies above the window, or was settled below it.
#[derive(Clone, Copy)]
pub struct Window;

impl Algebra for Window {
    const BITS: usize = WINDOW as usize;
    type Cell = Line;

    fn seed(self) -> u64 {
        u16::MAX.into()
    }

    #[inline(always)]
    fn combine_lines<S: Simd>(self, simd: S, a: Line, b: Line) -> Line {
        or(simd, a, b)
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, sum: Line, settled: &mut u32) -> Line {
        let (sum, zero) = (vector(simd, sum).bitcast::<u16x32<S>>(), u16x32::splat(simd, 0));
        let value = mask16x32::from_bitmask(simd, (*settled).into()).select(zero, !sum & (sum + 1));
        *settled |= !value.simd_eq(zero).to_bitmask() as u32;
        Line(value.bitcast::<u64x8<S>>().to_array())
    }
}
