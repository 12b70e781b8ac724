//! Recurrences with narrow values. A box takes one modulus a pass, to limit memory.

use chomp_engine::plain::{Readable, Recurrence};
use fearless_simd::Simd;

/// A recurrence whose values are single blocks, as those of a box are.
pub(super) trait BoxRecurrence: Readable<Block: Sync> + Copy + Send + Sync {}

impl<R: Readable<Block: Sync> + Copy + Send + Sync> BoxRecurrence for R {}

/// Games, modulo a number up to 2^62.
#[derive(Clone, Copy)]
pub(crate) struct Residue(pub u64);

impl Recurrence for Residue {
    type Block = u64;

    fn width(&self) -> usize {
        1
    }

    fn empty(&self, value: &mut [u64]) {
        value[0] = 1;
    }

    #[inline(always)]
    fn add<S: Simd>(&self, _: S, a: u64, b: u64) -> u64 {
        let sum = a.wrapping_add(b);
        sum.min(sum.wrapping_sub(self.0))
    }

    #[inline(always)]
    fn finish(&self, _: &mut [u64]) {}
}

impl Readable for Residue {
    fn reading(&self, value: &[u64], _: usize) -> u64 {
        value[0]
    }
}

/// 1 for a P-position, and 0 for any other.
#[derive(Clone, Copy)]
pub(super) struct Losing;

impl Recurrence for Losing {
    type Block = u8;

    fn width(&self) -> usize {
        1
    }

    fn empty(&self, value: &mut [u8]) {
        value[0] = 0;
    }

    #[inline(always)]
    fn add<S: Simd>(&self, _: S, a: u8, b: u8) -> u8 {
        a | b
    }

    #[inline(always)]
    fn finish(&self, value: &mut [u8]) {
        value[0] ^= 1;
    }
}

impl Readable for Losing {
    fn reading(&self, value: &[u8], _: usize) -> u64 {
        value[0].into()
    }
}
