//! The values that a sweep over down-sets can carry: X(s) = finish(⊕ of X one bite away).

pub(super) trait Algebra: Copy + Send + Sync {
    type Value: Copy + Send + Sync;
    /// What adds nothing.
    const ZERO: Self::Value;
    /// The value of the empty position.
    const EMPTY: Self::Value = Self::ZERO;

    fn add(self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn finish(self, sum: Self::Value) -> Self::Value;
    /// A finished value as a number.
    fn read(self, value: Self::Value) -> u64;
}

/// Games, modulo a number up to 2^62.
#[derive(Clone, Copy)]
pub(super) struct Games(pub u64);

impl Algebra for Games {
    type Value = u64;
    const ZERO: u64 = 0;
    const EMPTY: u64 = 1;

    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        let sum = a.wrapping_add(b);
        sum.min(sum.wrapping_sub(self.0))
    }

    #[inline(always)]
    fn finish(self, sum: u64) -> u64 {
        sum
    }

    fn read(self, value: u64) -> u64 {
        value
    }
}

/// Whether a position is a P-position.
#[derive(Clone, Copy)]
pub(super) struct Losing;

impl Algebra for Losing {
    type Value = bool;
    const ZERO: bool = false;

    #[inline(always)]
    fn add(self, a: bool, b: bool) -> bool {
        a | b
    }

    #[inline(always)]
    fn finish(self, sum: bool) -> bool {
        !sum
    }

    fn read(self, value: bool) -> u64 {
        value.into()
    }
}

/// Grundy values below 64·`WORDS`, one bit for each.
#[derive(Clone, Copy)]
pub(super) struct OneHot<const WORDS: usize>;

impl<const WORDS: usize> Algebra for OneHot<WORDS> {
    type Value = [u64; WORDS];
    const ZERO: [u64; WORDS] = [0; WORDS];

    #[inline(always)]
    fn add(self, a: [u64; WORDS], b: [u64; WORDS]) -> [u64; WORDS] {
        std::array::from_fn(|word| a[word] | b[word])
    }

    #[inline(always)]
    fn finish(self, sum: [u64; WORDS]) -> [u64; WORDS] {
        let mut carry = true;
        sum.map(|word| {
            let next;
            (next, carry) = word.overflowing_add(carry.into());
            next & !word
        })
    }

    fn read(self, value: [u64; WORDS]) -> u64 {
        let word = value.iter().position(|&word| word != 0).unwrap_or(0);
        64 * word as u64 + u64::from(value[word].trailing_zeros())
    }
}
