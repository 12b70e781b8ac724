//! One strip from each row of a group, which can be turned so that vectors run across the rows.

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::algebra::{Algebra, vector};
use super::pool::{Line, STRIP_LINES, Strip};
use crate::kernel::apart;

/// The lines that any algebra's tiles take.
pub const TILES_LINES: usize = STRIP_LINES * 128;

/// A tile is the same line of every lane's strip. Transposed, it is the cells of that line's legs.
pub struct Tiles<'a, A> {
    lines: &'a mut [Line; TILES_LINES],
    algebra: PhantomData<A>,
}

impl<'a, A: Algebra> Tiles<'a, A> {
    pub fn new(lines: &'a mut [Line; TILES_LINES]) -> Tiles<'a, A> {
        Tiles { lines, algebra: PhantomData }
    }

    /// The same tiles. A local copy of the reference need not be read again after every store.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Tiles<'_, A> {
        Tiles { lines: self.lines, algebra: PhantomData }
    }

    /// A lane's line within a tile. Bits lie so that transposing leaves their cells in order.
    #[inline(always)]
    fn line(lane: usize) -> usize {
        let lane = lane % A::LANES;
        if A::BITS == 1 { lane % 4 * 32 + lane / 64 * 16 + lane % 64 / 4 } else { lane }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, strip: &Strip) {
        for (tile, line) in strip.iter().enumerate() {
            self.lines[tile * A::LANES + Self::line(lane)] = *line;
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Strip {
        let mut strip = Strip::default();
        for (tile, line) in strip.iter_mut().enumerate() {
            *line = self.lines[tile * A::LANES + Self::line(lane)];
        }
        strip
    }

    /// Sets the sum at the first leg of the first lane, when no other in its word has any.
    pub fn seed(&mut self, sum: u64) {
        self.lines[0].0[0] = sum;
    }

    /// The value of one lane at one leg, while the tiles are not transposed.
    #[inline(always)]
    pub fn value(&self, lane: usize, leg: usize) -> u64 {
        let line = self.lines[leg % A::STRIP_LEGS / A::LINE_LEGS * A::LANES + Self::line(lane)];
        let bit = leg % A::LINE_LEGS * A::BITS;
        line.0[bit / 64] >> (bit % 64) & (u64::MAX >> (64 - A::BITS))
    }

    /// The cell of a leg, while the tiles are transposed.
    #[inline(always)]
    pub fn cell(&mut self, leg: usize) -> &mut A::Cell {
        &mut bytemuck::cast_slice_mut(self.lines)[leg % A::STRIP_LEGS]
    }

    /// Turns the tiles that hold `legs`, which lie in one strip, from rows into cells.
    pub fn transpose<S: Simd>(&mut self, simd: S, legs: &Range<usize>) {
        self.turn(simd, legs, false);
    }

    /// Turns them from cells into rows.
    pub fn transpose_back<S: Simd>(&mut self, simd: S, legs: &Range<usize>) {
        self.turn(simd, legs, true);
    }

    fn turn<S: Simd>(&mut self, simd: S, legs: &Range<usize>, back: bool) {
        let first = legs.start % A::STRIP_LEGS;
        let tiles = first / A::LINE_LEGS..(first + legs.len()).div_ceil(A::LINE_LEGS);
        let lines = &mut self.lines[tiles.start * A::LANES..tiles.end * A::LANES];
        apart(
            simd,
            #[inline(always)]
            move || {
                for tile in lines.chunks_exact_mut(A::LANES) {
                    // Only for bits does the order of the two kinds of step matter.
                    let words_first = back && A::BITS == 1;
                    if words_first {
                        by_eights(simd, tile, A::LANES / 8, Words);
                    }
                    match A::BITS {
                        1 => {
                            by_eights(simd, tile, 1, Within::<4, 8, 16>);
                            by_eights(simd, tile, 8, Within::<32, 0, 1>);
                            by_eights(simd, tile, 16, Within::<0, 0, 2>);
                        }
                        16 => by_eights(simd, tile, 1, Within::<16, 32, 0>),
                        32 => by_eights(simd, tile, 1, Within::<32, 0, 0>),
                        _ => {}
                    }
                    if !words_first {
                        by_eights(simd, tile, A::LANES / 8, Words);
                    }
                }
            },
        );
    }
}

/// Some steps of a transposition, on eight vectors held in registers.
trait Shuffle: Copy {
    fn apply<S: Simd>(self, vectors: &mut [u64x8<S>; 8]);
}

/// Shuffles every eight lines of a tile that lie `apart` from each other.
#[inline(always)]
fn by_eights<S: Simd>(simd: S, tile: &mut [Line], apart: usize, shuffle: impl Shuffle) {
    for block in tile.chunks_exact_mut(8 * apart) {
        for first in 0..apart {
            let mut vectors = [u64x8::splat(simd, 0); 8];
            for (i, loaded) in vectors.iter_mut().enumerate() {
                *loaded = vector(simd, block[first + i * apart]);
            }
            shuffle.apply(&mut vectors);
            for (i, vector) in vectors.into_iter().enumerate() {
                block[first + i * apart] = Line(vector.to_array());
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
