//! What values are: how two combine, and how a sum becomes a position's value.

use bytemuck::{Pod, cast};
use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask16x32, u16x32, u32x16, u64x2, u64x8};

use super::line::{Line, STRIP_BYTES};
use super::vectors::{Vectors, vector};
use crate::layered::packing::WINDOW;
use crate::{Ring, exact};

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

    fn combine_lines<V: Vectors>(self, vectors: V, a: Line, b: Line) -> Line;

    #[inline(always)]
    fn combine<V: Vectors>(self, vectors: V, a: Self::Cell, b: Self::Cell) -> Self::Cell {
        cast(self.combine_lines(vectors, cast(a), cast(b)))
    }

    /// The values from their sums. Only windows use `settled`, a bit for each lane.
    fn finish<V: Vectors>(self, vectors: V, sum: Self::Cell, settled: &mut u32) -> Self::Cell;
}

/// What the join needs besides, which only games have.
pub trait Residues: Algebra<Cell = Line> {
    fn modulus(self) -> u64;

    fn subtract<V: Vectors>(self, vectors: V, a: Line, b: Line) -> Line;

    /// The sum of the lanes' products, or a number below 2^64 that is congruent to it.
    fn dot<V: Vectors>(self, vectors: V, a: Line, b: Line) -> u64;
}

/// If the difference wraps, adding the modulus makes it smaller.
macro_rules! subtract_modulo {
    ($lanes:ident) => {
        fn modulus(self) -> u64 {
            u64::from(self.modulus)
        }

        #[inline(always)]
        fn subtract<V: Vectors>(self, vectors: V, a: Line, b: Line) -> Line {
            let lanes = |line| vector(vectors.simd(), line).bitcast::<$lanes<_>>();
            let difference = lanes(a) - lanes(b);
            Line(difference.min(difference + self.modulus).bitcast::<u64x8<_>>().to_array())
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

    fn seed(self) -> u64 {
        exact::inverse(self.weight.into(), self.modulus.into())
    }

    #[inline(always)]
    fn combine_lines<V: Vectors>(self, vectors: V, a: Line, b: Line) -> Line {
        vectors.add_narrow(a, b, self.modulus)
    }

    #[inline(always)]
    fn finish<V: Vectors>(self, vectors: V, sum: Line, _: &mut u32) -> Line {
        if self.weight == 1 {
            return sum;
        }
        let pairs = vector(vectors.simd(), sum).bitcast::<u32x16<_>>();
        let quotient = u32::from(self.quotient);
        let high =
            (((pairs & 0xffff) * quotient) >> 16) | (((pairs >> 16) * quotient) & 0xffff_0000);
        let product =
            pairs.bitcast::<u16x32<_>>() * self.weight - high.bitcast::<u16x32<_>>() * self.modulus;
        Line(product.min(product - self.modulus).bitcast::<u64x8<_>>().to_array())
    }
}

impl Residues for Narrow {
    subtract_modulo!(u16x32);

    #[inline(always)]
    fn dot<V: Vectors>(self, vectors: V, a: Line, b: Line) -> u64 {
        // Residues have 15 bits, so they may be read as signed, which has an instruction.
        let lanes = |line| vector(vectors.simd(), line).bitcast::<i16x32<_>>();
        let pairs = lanes(a).pairwise_dot_product(lanes(b)).bitcast::<u64x8<_>>();
        ((pairs & 0xffff_ffff) + (pairs >> 32)).reduce_sum()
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

            fn seed(self) -> u64 {
                1
            }

            #[inline(always)]
            fn combine_lines<V: Vectors>(self, vectors: V, a: Line, b: Line) -> Line {
                let lanes = |line| vector(vectors.simd(), line).bitcast::<$lanes<_>>();
                let sum = lanes(a) + lanes(b);
                Line(sum.min(sum - self.modulus).bitcast::<u64x8<_>>().to_array())
            }

            #[inline(always)]
            fn finish<V: Vectors>(self, _: V, sum: Line, _: &mut u32) -> Line {
                sum
            }
        }

        impl Residues for $name {
            subtract_modulo!($lanes);

            #[inline(always)]
            fn dot<V: Vectors>(self, _: V, a: Line, b: Line) -> u64 {
                let [a, b]: [[$word; Self::LANES]; 2] = cast([a, b]);
                let products = a.into_iter().zip(b).map(|(a, b)| u128::from(a) * u128::from(b));
                (products.sum::<u128>() % u128::from(self.modulus)) as u64
            }
        }
    };
}

wide_residues!(
    /// Games modulo at most 2^31.
    Medium, u32, u32x16
);
wide_residues!(
    /// Games modulo at most 2^62.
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
    fn combine_lines<V: Vectors>(self, vectors: V, a: Line, b: Line) -> Line {
        vectors.or(a, b)
    }

    #[inline(always)]
    fn combine<V: Vectors>(self, vectors: V, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        (u64x2::load_array(vectors.simd(), a) | u64x2::load_array(vectors.simd(), b)).to_array()
    }

    #[inline(always)]
    fn finish<V: Vectors>(self, vectors: V, sum: [u64; 2], _: &mut u32) -> [u64; 2] {
        (!u64x2::load_array(vectors.simd(), sum)).to_array()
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
    fn combine_lines<V: Vectors>(self, vectors: V, a: Line, b: Line) -> Line {
        vectors.or(a, b)
    }

    #[inline(always)]
    fn finish<V: Vectors>(self, vectors: V, sum: Line, settled: &mut u32) -> Line {
        let simd = vectors.simd();
        let (sum, zero) = (vector(simd, sum).bitcast::<u16x32<_>>(), u16x32::splat(simd, 0));
        let value = mask16x32::from_bitmask(simd, (*settled).into()).select(zero, !sum & (sum + 1));
        *settled |= !value.simd_eq(zero).to_bitmask() as u32;
        Line(value.bitcast::<u64x8<_>>().to_array())
    }
}
