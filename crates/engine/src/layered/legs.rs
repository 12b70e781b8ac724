//! The sweep along a group's legs, with one arm in each lane. It works a page of legs at a time,
//! on transposed tiles.

use std::ops::Range;

use chomp_lattice::cut::{Slots, Terms};
use fearless_simd::Simd;

use super::algebra::Algebra;
use super::pool::{Page, Row};
use super::tiles::Tiles;

/// The handover's rows for some lanes of a group, read or written in order through tiles.
pub struct Stream<'a, A> {
    pub rows: &'a mut [Row],
    pub tiles: Tiles<'a, A>,
    /// The numbers of all the legs that the rows hold, and of the next one.
    pub legs: Range<usize>,
    pub next: usize,
}

impl<A: Algebra> Stream<'_, A> {
    /// The legs of the page that holds the next one.
    #[inline(always)]
    fn page(&self) -> (usize, Range<usize>) {
        let page = self.next / A::PAGE_LEGS;
        (page, legs_in_page::<A>(&self.legs, page))
    }

    /// The next cell. The rows fill the first lanes, and the others of `lanes` are zero.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, lanes: usize) -> A::Cell {
        if self.next.is_multiple_of(A::PAGE_LEGS) || self.next == self.legs.start {
            let (page, legs) = self.page();
            for (lane, row) in self.rows.iter().enumerate() {
                self.tiles.put(lane, row.page(page));
                if legs.end < self.legs.end {
                    row.prefetch(page + 1);
                }
            }
            for lane in self.rows.len()..lanes {
                self.tiles.put(lane, &Page::default());
            }
            self.tiles.transpose(simd, &legs);
        }
        self.next += 1;
        *self.tiles.cell(self.next - 1)
    }

    /// Writes the next cell. The rows take the last of `lanes`.
    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, lanes: usize, cell: A::Cell) {
        *self.tiles.cell(self.next) = cell;
        if (self.next + 1).is_multiple_of(A::PAGE_LEGS) || self.next + 1 == self.legs.end {
            let (page, legs) = self.page();
            self.tiles.transpose(simd, &legs);
            for (lane, row) in (lanes - self.rows.len()..).zip(self.rows.iter_mut()) {
                *row.page_mut(page) = self.tiles.get(lane);
                if legs.end < self.legs.end {
                    row.prefetch(page + 1);
                }
            }
        }
        self.next += 1;
    }
}

#[inline(always)]
pub fn legs_in_page<A: Algebra>(legs: &Range<usize>, page: usize) -> Range<usize> {
    legs.start.max(page * A::PAGE_LEGS)..legs.end.min((page + 1) * A::PAGE_LEGS)
}

pub struct LegSweep<'a, A: Algebra, S> {
    pub algebra: A,
    pub simd: S,
    pub lanes: usize,
    pub terms: Terms,
    pub schedule: &'a Slots,
    pub slots: &'a mut [A::Cell],
}

impl<A: Algebra, S: Simd> LegSweep<'_, A, S> {
    /// Adds the short arms' sums over the core to `sums`, and leaves them in `cores` too. A short
    /// leg has its own in the handover; a full one shares that of the leg that it grew from.
    #[inline(always)]
    pub fn take_over(
        &mut self,
        legs: Range<usize>,
        handed: &mut Stream<'_, A>,
        sums: &mut Tiles<'_, A>,
        cores: &mut Tiles<'_, A>,
    ) {
        for (leg, (accesses, full)) in (legs.start..).zip(self.schedule.of(legs)) {
            let access = accesses[self.terms.core];
            let core = match full {
                true => self.slots[access.read as usize],
                false => handed.read(self.simd, self.lanes),
            };
            self.slots[access.write as usize] = core;
            *cores.cell(leg) = core;
            let sum = sums.cell(leg);
            *sum = self.algebra.combine(self.simd, *sum, core);
        }
    }

    /// Turns `sums`, over the arm and the core, into values. At full legs it adds the value and
    /// the leg's rim to `handover`, if there is one. `each_leg` runs in between.
    #[inline(always)]
    pub fn sweep(
        &mut self,
        legs: Range<usize>,
        sums: &mut Tiles<'_, A>,
        mut handover: Option<&mut Tiles<'_, A>>,
        settled: &mut [u32],
        mut each_leg: impl FnMut(),
    ) {
        let (algebra, simd, terms) = (self.algebra, self.simd, self.terms);
        let slots = &mut *self.slots;
        for (leg, (accesses, full)) in (legs.start..).zip(self.schedule.of(legs)) {
            each_leg();
            let mut sum = *sums.cell(leg);
            for access in &accesses[..terms.summed] {
                sum = algebra.combine(simd, sum, slots[access.read as usize]);
            }
            let value = algebra.finish(simd, sum, &mut settled[leg % A::PAGE_LEGS]);
            *sums.cell(leg) = value;
            if full && let Some(handover) = &mut handover {
                let rim = algebra.combine(simd, value, slots[accesses[terms.rim].read as usize]);
                let cell = handover.cell(leg);
                *cell = algebra.combine(simd, *cell, rim);
            }
            for access in &accesses[..terms.core] {
                slots[access.write as usize] =
                    algebra.combine(simd, value, slots[access.read as usize]);
            }
        }
    }

    /// Passes the full legs' cells of `handover` on to the next stage.
    #[inline(always)]
    pub fn hand_over(
        &self,
        legs: Range<usize>,
        handover: &mut Tiles<'_, A>,
        handing: &mut Stream<'_, A>,
    ) {
        for (leg, (_, full)) in (legs.start..).zip(self.schedule.of(legs)) {
            if full {
                handing.write(self.simd, self.lanes, *handover.cell(leg));
            }
        }
    }
}
