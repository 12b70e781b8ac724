//! One page from each row of a group, which can be turned so that vectors run across the rows.

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::algebra::{Algebra, vector};
use super::pool::{Line, PAGE_LINES, Page};

/// The lines that any algebra's tiles take.
pub const TILES_LINES: usize = PAGE_LINES * 64;

/// A tile is the same line of every lane's page. Transposed, it is the cells of that line's legs.
pub struct Tiles<'a, A> {
    lines: &'a mut [Line; TILES_LINES],
    algebra: PhantomData<A>,
}

impl<'a, A: Algebra> Tiles<'a, A> {
    pub fn new(lines: &'a mut [Line; TILES_LINES]) -> Tiles<'a, A> {
        Tiles { lines, algebra: PhantomData }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, page: &Page) {
        for (tile, line) in page.iter().enumerate() {
            self.lines[tile * A::LANES + lane % A::LANES] = *line;
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Page {
        let mut page = Page::default();
        for (tile, line) in page.iter_mut().enumerate() {
            *line = self.lines[tile * A::LANES + lane % A::LANES];
        }
        page
    }

    /// The value of one lane at one leg, while the tiles are not transposed.
    #[inline(always)]
    pub fn value(&self, lane: usize, leg: usize) -> u64 {
        let line = self.lines[leg % A::PAGE_LEGS / A::LINE_LEGS * A::LANES + lane];
        let bit = leg % A::LINE_LEGS * A::BITS;
        line.0[bit / 64] >> (bit % 64) & (u64::MAX >> (64 - A::BITS))
    }

    /// The cell of a leg, while the tiles are transposed.
    #[inline(always)]
    pub fn cell(&mut self, leg: usize) -> &mut A::Cell {
        let leg = leg % A::PAGE_LEGS;
        // Bits are transposed within their words only, so the cells of a tile interleave.
        let index = if A::BITS == 1 { leg / 512 * 512 + leg % 64 * 8 + leg / 64 % 8 } else { leg };
        &mut bytemuck::cast_slice_mut(self.lines)[index]
    }

    /// Transposes the tiles that hold `legs`, which lie in one page. It is its own inverse.
    #[inline(always)]
    pub fn transpose<S: Simd>(&mut self, simd: S, legs: &Range<usize>) {
        let first = legs.start % A::PAGE_LEGS;
        for tile in first / A::LINE_LEGS..(first + legs.len()).div_ceil(A::LINE_LEGS) {
            let tile = &mut self.lines[tile * A::LANES..][..A::LANES];
            match A::BITS {
                1 => {
                    by_eights(simd, tile, 1, Within::<1, 3>);
                    by_eights(simd, tile, 8, Within::<8, 3>);
                }
                16 => by_eights(simd, tile, 1, Within::<16, 2>),
                32 => by_eights(simd, tile, 1, Within::<32, 1>),
                _ => {}
            }
            if A::BITS > 1 {
                by_eights(simd, tile, 64 / A::BITS, Words);
            }
        }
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

/// Transposes squares of 2^`STEPS` fields of `FIELD` bits, each square within 64-bit words.
#[derive(Clone, Copy)]
struct Within<const FIELD: u32, const STEPS: u32>;

impl<const FIELD: u32, const STEPS: u32> Shuffle for Within<FIELD, STEPS> {
    #[inline(always)]
    fn apply<S: Simd>(self, vectors: &mut [u64x8<S>; 8]) {
        for step in 0..STEPS {
            let (apart, shift) = (1 << step, FIELD << step);
            let low = u64::MAX / ((1 << shift) + 1);
            for pair in 0..4 {
                let i = pair / apart * 2 * apart + pair % apart;
                let (a, b) = (vectors[i], vectors[i + apart]);
                vectors[i] = (a & low) | ((b << shift) & !low);
                vectors[i + apart] = ((a >> shift) & low) | (b & !low);
            }
        }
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
