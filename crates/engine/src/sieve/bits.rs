//! Bitsets that are read at any offset. Each ends in spare words, so that whole vectors fit, and
//! what lies past its last bit means nothing.

use fearless_simd::{Simd, SimdBase, SimdMask, u64x8};

use crate::plain::Words;

/// The words of a bitset of this many bits.
pub fn words(bits: u64) -> usize {
    (bits / 64) as usize + 10
}

/// A bitset of zeros.
pub fn zeroed(bits: u64) -> Words {
    Words::new(words(bits))
}

/// The 64 bits from `at` on.
#[inline(always)]
pub fn window(bits: &[u64], at: u64) -> u64 {
    let word = (at / 64) as usize;
    let pair = (u128::from(bits[word + 1]) << 64) | u128::from(bits[word]);
    (pair >> (at % 64)) as u64
}

#[inline(always)]
pub fn set(bits: &mut [u64], at: u64) {
    bits[(at / 64) as usize] |= 1 << (at % 64);
}

/// The first zero from `from` on and before `end`.
#[inline(always)]
pub fn first_zero<S: Simd>(simd: S, bits: &[u64], from: u64, end: u64) -> Option<u64> {
    let mut word = (from / 64) as usize;
    let mut zeros = !bits[word] & (u64::MAX << (from % 64));
    while zeros == 0 {
        if 64 * (word as u64 + 1) >= end {
            return None;
        }
        let full = u64x8::from_slice(simd, &bits[word + 1..word + 9]).simd_eq(u64::MAX);
        word += 1 + (full.to_bitmask() & 0x7f).trailing_ones() as usize;
        zeros = !bits[word];
    }
    Some(64 * word as u64 + u64::from(zeros.trailing_zeros())).filter(|&at| at < end)
}

/// Makes `union` the `count` bits of `a` from `from` on, or those of `b` from its start.
#[inline(always)]
pub fn unite<S: Simd>(simd: S, union: &mut [u64], a: &[u64], from: u64, b: &[u64], count: u64) {
    let len = count.div_ceil(512) as usize * 8;
    let (a, shift) = (&a[(from / 64) as usize..][..=len], (from % 64) as u32);
    let sources = a.chunks_exact(8).zip(a[1..].chunks_exact(8)).zip(b[..len].chunks_exact(8));
    for (union, ((low, high), b)) in union[..len].chunks_exact_mut(8).zip(sources) {
        let (low, high) = (u64x8::from_slice(simd, low), u64x8::from_slice(simd, high));
        let shifted = (low >> shift) | ((high << 1) << (63 - shift));
        (shifted | u64x8::from_slice(simd, b)).store_slice(union);
    }
}

/// Copies `count` bits to `to`, spoiling the rest of the last word. They come from `from` in
/// `source`, or else from earlier in `bits` itself.
#[inline(always)]
pub fn append(bits: &mut [u64], to: u64, source: Option<&[u64]>, from: u64, count: u64) {
    let (mut word, kept) = ((to / 64) as usize, to % 64);
    let first = window(source.unwrap_or(bits), from);
    bits[word] = (bits[word] & ((1 << kept) - 1)) | (first << kept);
    let mut copied = 64 - kept;
    while copied < count {
        word += 1;
        bits[word] = window(source.unwrap_or(bits), from + copied);
        copied += 64;
    }
}
