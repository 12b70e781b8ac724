//! Turns a tile, a line for each lane, into a cell for each of those lines' legs, and back.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::algebra::Algebra;
use super::line::Line;
use super::vectors::{Vectors, apart, vector};

/// Which way. It matters only for bits, whose tiles are not square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    ToCells,
    ToLines,
}

/// A lane's line within a tile. Bits lie so that transposing leaves their cells in order.
#[inline(always)]
pub fn line_of<A: Algebra>(lane: usize) -> usize {
    let lane = lane % A::LANES;
    if A::BITS == 1 { lane % 4 * 32 + lane / 64 * 16 + lane % 64 / 4 } else { lane }
}

#[inline(always)]
pub fn transpose<A: Algebra, V: Vectors>(vectors: V, from: &[Line], to: &mut [Line], turn: Turn) {
    apart!(vectors, {
        let (simd, from, to) = (vectors.simd(), &from[..A::LANES], &mut to[..A::LANES]);
        #[cfg(target_arch = "x86_64")]
        if let (16, fearless_simd::Level::Avx2(avx2)) = (A::BITS, simd.level()) {
            return super::vectors::x86::transpose_narrow(avx2, from, to);
        }
        match (A::BITS, turn) {
            (1, Turn::ToCells) => by_eights(simd, Some(from), to, 1, Within::<4, 8, 16>),
            _ => by_eights(simd, Some(from), to, A::LANES / 8, Words),
        }
        match A::BITS {
            1 => {
                if turn == Turn::ToLines {
                    by_eights(simd, None, to, 1, Within::<4, 8, 16>);
                }
                by_eights(simd, None, to, 8, Within::<32, 0, 1>);
                by_eights(simd, None, to, 16, Within::<0, 0, 2>);
                if turn == Turn::ToCells {
                    by_eights(simd, None, to, A::LANES / 8, Words);
                }
            }
            16 => by_eights(simd, None, to, 1, Within::<16, 32, 0>),
            32 => by_eights(simd, None, to, 1, Within::<32, 0, 0>),
            _ => {}
        }
    });
}

/// Some steps of a transposition, on eight vectors held in registers.
trait Shuffle: Copy {
    fn apply<S: Simd>(self, vectors: &mut [u64x8<S>; 8]);
}

/// Shuffles every eight lines of a tile that lie `apart` from each other: those of `from`, or else
/// its own.
#[inline(always)]
fn by_eights<S: Simd>(
    simd: S,
    from: Option<&[Line]>,
    tile: &mut [Line],
    apart: usize,
    shuffle: impl Shuffle,
) {
    for block in 0..tile.len() / (8 * apart) {
        for first in 8 * apart * block..8 * apart * block + apart {
            let mut vectors = [u64x8::splat(simd, 0); 8];
            for (i, loaded) in vectors.iter_mut().enumerate() {
                *loaded = vector(simd, from.unwrap_or(tile)[first + i * apart]);
            }
            shuffle.apply(&mut vectors);
            for (i, vector) in vectors.into_iter().enumerate() {
                tile[first + i * apart] = Line(vector.to_array());
            }
        }
    }
}

/// For the vectors 1, 2 and 4 apart, unless its width is 0: swaps the odd fields of that many bits
/// in the first of each pair with the even fields in the second.
#[derive(Clone, Copy)]
struct Within<const ONE: u32, const TWO: u32, const FOUR: u32>;

impl<const ONE: u32, const TWO: u32, const FOUR: u32> Shuffle for Within<ONE, TWO, FOUR> {
    #[inline(always)]
    fn apply<S: Simd>(self, vectors: &mut [u64x8<S>; 8]) {
        swap_fields::<S, 1, ONE>(vectors);
        swap_fields::<S, 2, TWO>(vectors);
        swap_fields::<S, 4, FOUR>(vectors);
    }
}

#[inline(always)]
fn swap_fields<S: Simd, const APART: usize, const WIDTH: u32>(vectors: &mut [u64x8<S>; 8]) {
    let even = u64::MAX / ((1 << WIDTH) + 1);
    for pair in 0..if WIDTH == 0 { 0 } else { 4 } {
        let i = pair / APART * 2 * APART + pair % APART;
        let (a, b) = (vectors[i], vectors[i + APART]);
        vectors[i] = (a & even) | ((b << WIDTH) & !even);
        vectors[i + APART] = ((a >> WIDTH) & even) | (b & !even);
    }
}

/// Transposes the 8×8 words.
#[derive(Clone, Copy)]
struct Words;

impl Shuffle for Words {
    #[inline(always)]
    fn apply<S: Simd>(self, vectors: &mut [u64x8<S>; 8]) {
        for _ in 0..3 {
            let before = *vectors;
            for i in 0..4 {
                (vectors[2 * i], vectors[2 * i + 1]) = before[i].interleave(before[i + 4]);
            }
        }
    }
}
