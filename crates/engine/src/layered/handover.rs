//! The handover's rows for some lanes of a group, read or written as cells, in the legs' order.

use std::ops::Range;

use super::packing::Packing;
use super::pool::{Abreast, Row};
use super::simd::algebra::Algebra;
use super::simd::line::{Line, STRIP_LINES, prefetch_line};
use super::simd::tiles::{Tile, cells};
use super::simd::transpose::{Turn, line_of, transpose};
use super::simd::vectors::Vectors;

pub struct HandoverRows<'a> {
    rows: Abreast<'a>,
    /// The lanes of those rows.
    lanes: Range<usize>,
    /// The numbers of the legs that they hold.
    legs: Range<usize>,
    /// One tile as lines, and as cells.
    tiles: &'a mut [Tile; 2],
}

impl<'a> HandoverRows<'a> {
    /// Lanes without a row read as zero.
    pub fn new<A: Algebra>(
        rows: &'a mut [Row],
        packing: Packing,
        first_lane: usize,
        legs: Range<usize>,
        tiles: &'a mut [Tile; 2],
    ) -> HandoverRows<'a> {
        tiles[0][..A::LANES].fill(Line::default());
        let lanes = first_lane..first_lane + rows.len();
        HandoverRows { rows: Abreast::new(rows, packing.bytes(legs.clone())), lanes, legs, tiles }
    }

    pub fn is_empty(&self) -> bool {
        self.lanes.is_empty()
    }

    /// Moves on to the tile of a leg, and fetches the one a strip later. Gives its line in the strips.
    #[inline(always)]
    fn reach<A: Algebra>(&mut self, leg: usize) -> usize {
        let line = leg / A::LINE_LEGS % STRIP_LINES;
        if line == 0 || self.rows.current.is_empty() {
            self.rows.advance();
        }
        self.rows.next.iter().for_each(|strip| prefetch_line(&strip[line]));
        line
    }

    /// The cells of the next legs, whose `numbers` lie in one tile.
    #[inline(always)]
    pub fn read<A: Algebra, V: Vectors>(
        &mut self,
        vectors: V,
        numbers: &Range<usize>,
    ) -> &[A::Cell] {
        if numbers.start.is_multiple_of(A::LINE_LEGS) || numbers.start == self.legs.start {
            let (line, [lines, turned]) = (self.reach::<A>(numbers.start), &mut *self.tiles);
            for (lane, strip) in self.lanes.clone().zip(&self.rows.current) {
                lines[line_of::<A>(lane)] = strip[line];
            }
            transpose::<A, V>(vectors, lines, turned, Turn::ToCells);
        }
        self.room::<A>(numbers)
    }

    /// The place for the cells of the next legs, until [`HandoverRows::written`].
    #[inline(always)]
    pub fn room<A: Algebra>(&mut self, numbers: &Range<usize>) -> &mut [A::Cell] {
        &mut cells::<A>(&mut self.tiles[1])[numbers.start % A::LINE_LEGS..][..numbers.len()]
    }

    #[inline(always)]
    pub fn written<A: Algebra, V: Vectors>(&mut self, vectors: V, numbers: &Range<usize>) {
        if numbers.end.is_multiple_of(A::LINE_LEGS) || numbers.end == self.legs.end {
            let (line, [lines, turned]) = (self.reach::<A>(numbers.start), &mut *self.tiles);
            transpose::<A, V>(vectors, turned, lines, Turn::ToLines);
            for (lane, strip) in self.lanes.clone().zip(&mut self.rows.current) {
                strip[line] = lines[line_of::<A>(lane)];
            }
        }
    }
}
