//! One strip from each lane of a group. A *tile* is the same line of all of them.

use std::marker::PhantomData;

use super::algebra::Algebra;
use super::line::{Line, STRIP_LINES};
use super::transpose::line_of;

/// The lines of any algebra's tile, and of a strip of them.
pub const TILE_LINES: usize = 128;
pub type Tile = [Line; TILE_LINES];
pub type TileStrip = [Line; STRIP_LINES * TILE_LINES];

pub struct Tiles<'a, A> {
    lines: &'a mut TileStrip,
    algebra: PhantomData<A>,
}

impl<'a, A: Algebra> Tiles<'a, A> {
    pub fn new(lines: &'a mut TileStrip) -> Tiles<'a, A> {
        Tiles { lines, algebra: PhantomData }
    }

    /// The same tiles. A local copy of the reference need not be read again after every store.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Tiles<'_, A> {
        Tiles { lines: self.lines, algebra: PhantomData }
    }

    /// One line of a lane's strip.
    #[inline(always)]
    pub fn line(&mut self, lane: usize, line: usize) -> &mut Line {
        &mut self.lines[line % STRIP_LINES * A::LANES + line_of::<A>(lane)]
    }

    /// The tile that holds a leg.
    #[inline(always)]
    pub fn tile(&mut self, leg: usize) -> &mut [Line] {
        &mut self.lines[leg / A::LINE_LEGS % STRIP_LINES * A::LANES..][..A::LANES]
    }

    /// The value of one lane at one leg.
    #[inline(always)]
    pub fn value(&mut self, lane: usize, leg: usize) -> u64 {
        let bit = leg % A::LINE_LEGS * A::BITS;
        self.line(lane, leg / A::LINE_LEGS).0[bit / 64] >> (bit % 64) & (u64::MAX >> (64 - A::BITS))
    }
}

/// A transposed tile, as the cell of each of its legs.
#[inline(always)]
pub fn cells<A: Algebra>(tile: &mut Tile) -> &mut [A::Cell] {
    bytemuck::cast_slice_mut(&mut tile[..A::LANES])
}
