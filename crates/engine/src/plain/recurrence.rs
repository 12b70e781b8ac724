//! The recurrences X(s) = finish(⊕ over the bites of X(what is left)) that the plain sweep runs.

use bytemuck::Pod;
use fearless_simd::{Simd, SimdBase, u64x8};

use super::RINGS_PER_PASS;
use crate::Ring;

/// A kind of value: a few blocks, on which ⊕ acts one by one. Mark the methods `#[inline(always)]`.
pub trait Recurrence {
    /// The plain sweep needs an array of `u64`. The sweep of boxes also takes narrower numbers.
    type Block: Pod + Send;

    /// The blocks of one value.
    fn width(&self) -> usize;

    /// Writes the value of the empty position.
    fn empty(&self, value: &mut [Self::Block]);

    /// ⊕, to which a block of zeros adds nothing.
    fn add<S: Simd>(&self, simd: S, a: Self::Block, b: Self::Block) -> Self::Block;

    /// Turns the sum over a position's bites into its value.
    fn finish(&self, value: &mut [Self::Block]);
}

/// A recurrence whose values can be read as numbers.
pub trait Readable: Recurrence {
    /// The number in one lane of a finished value.
    fn reading(&self, value: &[Self::Block], lane: usize) -> u64;
}

/// The reading of a one-hot value with no bit: the empty position, or one past a narrow value.
pub(super) const NO_VALUE: u64 = u64::MAX;

/// Games, in one ring a lane.
#[derive(Clone, Copy, Debug)]
pub struct Games {
    moduli: [u64; RINGS_PER_PASS],
    weights: [u64; RINGS_PER_PASS],
    /// ⌊2⁶⁴·weight ÷ modulus⌋, for Shoup's multiplication by a constant.
    quotients: [u64; RINGS_PER_PASS],
    weighted: bool,
}

impl Games {
    /// The first [`RINGS_PER_PASS`] of these rings; spare lanes count modulo 2.
    pub fn new(rings: &[Ring]) -> Games {
        let rings: [Ring; RINGS_PER_PASS] = std::array::from_fn(|lane| {
            rings.get(lane).copied().unwrap_or(Ring { modulus: 2, weight: 1 })
        });
        let quotient = |ring: Ring| (u128::from(ring.weight) << 64) / u128::from(ring.modulus);
        Games {
            moduli: rings.map(|ring| ring.modulus),
            weights: rings.map(|ring| ring.weight),
            quotients: rings.map(|ring| quotient(ring) as u64),
            weighted: rings.iter().any(|ring| ring.weight != 1),
        }
    }
}

impl Recurrence for Games {
    type Block = [u64; RINGS_PER_PASS];

    #[inline(always)]
    fn width(&self) -> usize {
        1
    }

    fn empty(&self, value: &mut [Self::Block]) {
        value.fill([1; RINGS_PER_PASS]);
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, a: Self::Block, b: Self::Block) -> Self::Block {
        let sum = u64x8::load_array(simd, a) + u64x8::load_array(simd, b);
        let moduli = u64x8::load_array(simd, self.moduli);
        // A sum below the modulus wraps, and only AVX-512 has a minimum of 64-bit lanes.
        let less = sum - moduli;
        if S::u64s::LEN == 8 { sum.min(less) } else { less + (moduli & !((less >> 63) - 1)) }
            .to_array()
    }

    #[inline(always)]
    fn finish(&self, value: &mut [Self::Block]) {
        if !self.weighted {
            return;
        }
        for (lane, x) in value[0].iter_mut().enumerate() {
            let modulus = self.moduli[lane];
            let quotient = ((u128::from(*x) * u128::from(self.quotients[lane])) >> 64) as u64;
            let rest =
                x.wrapping_mul(self.weights[lane]).wrapping_sub(quotient.wrapping_mul(modulus));
            *x = rest.min(rest.wrapping_sub(modulus));
        }
    }
}

impl Readable for Games {
    fn reading(&self, value: &[Self::Block], lane: usize) -> u64 {
        value[0][lane]
    }
}

/// Grundy values, one-hot in blocks of `N` words. A value past the last block has no bit, which
/// leaves all smaller values right.
#[derive(Clone, Copy, Debug)]
pub struct OneHot<const N: usize> {
    blocks: usize,
}

impl<const N: usize> OneHot<N> {
    /// Wide enough for all values below `values`.
    pub fn below(values: u64) -> Self {
        OneHot { blocks: values.div_ceil(64 * N as u64).max(1) as usize }
    }

    /// The Grundy value, if it has a bit.
    #[inline(always)]
    pub fn read(value: &[[u64; N]]) -> Option<u64> {
        let words = value.as_flattened();
        let at = words.iter().position(|&word| word != 0)?;
        Some(64 * at as u64 + u64::from(words[at].trailing_zeros()))
    }
}

impl<const N: usize> Recurrence for OneHot<N>
where
    [u64; N]: Pod,
{
    type Block = [u64; N];

    #[inline(always)]
    fn width(&self) -> usize {
        self.blocks
    }

    fn empty(&self, value: &mut [Self::Block]) {
        value.fill([0; N]);
    }

    #[inline(always)]
    fn add<S: Simd>(&self, _: S, mut a: Self::Block, b: Self::Block) -> Self::Block {
        for word in 0..N {
            a[word] |= b[word];
        }
        a
    }

    #[inline(always)]
    fn finish(&self, value: &mut [Self::Block]) {
        // !s & (s + 1), with the carry passing only through full blocks.
        let mut carry = true;
        for block in value {
            if carry && *block != [u64::MAX; N] {
                for word in block {
                    let sum = *word;
                    *word = !sum & sum.wrapping_add(u64::from(carry));
                    carry &= sum == u64::MAX;
                }
            } else {
                *block = [0; N];
            }
        }
    }
}

impl<const N: usize> Readable for OneHot<N>
where
    [u64; N]: Pod,
{
    fn reading(&self, value: &[Self::Block], _lane: usize) -> u64 {
        OneHot::read(value).unwrap_or(NO_VALUE)
    }
}
