//! The sweep along a group's legs, with one arm in each lane. It works on transposed tiles, in
//! short runs of legs of one rank: those never read each other.

use std::marker::PhantomData;
use std::ops::Range;

use chomp_lattice::cut::{Layer, Merge, Write};
use fearless_simd::Simd;

use super::algebra::Algebra;
use super::pool::{Line, Lookahead, Row, Strip};
use super::stage::Stage;
use super::tiles::Tiles;
use crate::kernel::apart;

/// A run is as long as lets the slots that it reads stay in the first-level cache.
const RUN_BYTES: usize = 2048;

/// The legs whose sums are added up side by side, to hide the latency of an addition.
const ABREAST: usize = 4;

/// The strips fetched ahead with each of those, and with every eight writes.
const FETCHED_ABREAST: usize = 2;
const FETCHED_WRITING: usize = 1;

/// The handover's rows for some lanes of a group, read or written in order through tiles.
pub struct Stream<'a, A> {
    pub rows: &'a mut [Row],
    pub tiles: Tiles<'a, A>,
    /// The lanes of the whole group.
    pub lanes: usize,
    /// The numbers of all the legs that the rows hold, and of the next one.
    pub legs: Range<usize>,
    pub next: usize,
}

impl<A: Algebra> Stream<'_, A> {
    /// How many more cells the tiles hold.
    #[inline(always)]
    fn room(&self) -> usize {
        A::STRIP_LEGS - self.next % A::STRIP_LEGS
    }

    /// Fills the tiles if the next leg starts a strip. The rows take the first lanes.
    #[inline(always)]
    fn refill<S: Simd>(&mut self, simd: S) {
        if !self.next.is_multiple_of(A::STRIP_LEGS) && self.next != self.legs.start {
            return;
        }
        let strip = self.next / A::STRIP_LEGS;
        let legs = legs_in_strip::<A>(&self.legs, strip);
        for (lane, row) in self.rows.iter().enumerate() {
            self.tiles.put(lane, row.strip(strip));
            row.prefetch(strip + 1);
        }
        for lane in self.rows.len()..self.lanes {
            self.tiles.put(lane, &Strip::default());
        }
        self.tiles.transpose(simd, &legs);
    }

    /// Empties the tiles if the last leg ended a strip. The rows take the last lanes.
    #[inline(always)]
    fn flush<S: Simd>(&mut self, simd: S) {
        if !self.next.is_multiple_of(A::STRIP_LEGS) && self.next != self.legs.end {
            return;
        }
        let strip = (self.next - 1) / A::STRIP_LEGS;
        self.tiles.transpose_back(simd, &legs_in_strip::<A>(&self.legs, strip));
        for (lane, row) in (self.lanes - self.rows.len()..).zip(self.rows.iter_mut()) {
            *row.strip_mut(strip) = self.tiles.get(lane);
            row.prefetch(strip + 1);
        }
    }
}

#[inline(always)]
pub fn legs_in_strip<A: Algebra>(legs: &Range<usize>, strip: usize) -> Range<usize> {
    legs.start.max(strip * A::STRIP_LEGS)..legs.end.min((strip + 1) * A::STRIP_LEGS)
}

/// The terms of the legs under way. Only slots from the stage's own lists may be named here.
pub struct Cells<'a, A>(&'a mut [u64], PhantomData<A>);

impl<'a, A: Algebra> Cells<'a, A> {
    pub fn new(stage: &Stage, lines: &'a mut Vec<Line>) -> Cells<'a, A> {
        assert_eq!(stage.cell_bytes, size_of::<A::Cell>());
        lines.resize(lines.len().max(stage.leg_slots.words().div_ceil(8)), Line::default());
        Cells(bytemuck::cast_slice_mut(lines), PhantomData)
    }

    #[inline(always)]
    pub fn at(&mut self, slot: u32) -> &mut A::Cell {
        debug_assert!(8 * slot as usize + size_of::<A::Cell>() <= size_of_val(self.0));
        // SAFETY: the stage's slots are multiples of a cell's width, so aligned like the lines,
        // and `new` made room for all of them. A check here would be in the innermost loop.
        unsafe { &mut *self.0.as_mut_ptr().add(slot as usize).cast() }
    }

    #[inline(always)]
    fn reborrow(&mut self) -> Cells<'_, A> {
        Cells(self.0, PhantomData)
    }
}

pub struct LegSweep<'a, A: Algebra> {
    pub algebra: A,
    pub stage: &'a Stage,
    /// The layers of legs that are not finished.
    pub layers: &'a [Layer],
    pub slots: Cells<'a, A>,
    /// The sums over the arm, and over the core for full arms; then the positions' values.
    pub values: Tiles<'a, A>,
    /// The sums over the core for short arms.
    pub cores: Tiles<'a, A>,
    /// What full arms add to the handover: the sums over their rim and the core.
    pub rims: Tiles<'a, A>,
    pub handed: Stream<'a, A>,
    pub handing: Stream<'a, A>,
    /// For each leg of the strip, the lanes that an earlier window settled.
    pub settled: &'a mut [u32],
}

impl<A: Algebra> LegSweep<'_, A> {
    /// Sweeps the legs of one strip, while the rows' next strip is fetched.
    pub fn sweep<S: Simd>(&mut self, simd: S, mut legs: Range<usize>, ahead: &mut Lookahead<'_>) {
        apart(
            simd,
            #[inline(always)]
            move || {
                while !legs.is_empty() {
                    let (run, full) = self.next_run(&legs);
                    let takes_over = !self.handed.rows.is_empty();
                    if takes_over {
                        self.take_over(simd, &run, full);
                    }
                    self.add_up(simd, &run, takes_over, ahead);
                    if full && !self.handing.rows.is_empty() {
                        self.hand_over(simd, &run);
                    }
                    self.write_sums(simd, &run, ahead);
                    legs.start = run.end;
                }
            },
        );
    }

    /// The first of `legs` that are of one rank and all full or all short, and which of the two.
    #[inline(always)]
    fn next_run(&mut self, legs: &Range<usize>) -> (Range<usize>, bool) {
        while self.layers[0].all().end <= legs.start {
            self.layers = &self.layers[1..];
        }
        let full = self.layers[0].full();
        let (end, stream) = match legs.start < full.start {
            true => (full.start, &self.handed),
            false => (full.end, &self.handing),
        };
        let most = (RUN_BYTES / size_of::<A::Cell>()).min(stream.room());
        (legs.start..end.min(legs.end).min(legs.start + most), legs.start >= full.start)
    }

    /// A short leg has its own sum over the core in the handover; a full one shares that of the
    /// leg that it grew from.
    #[inline(always)]
    fn take_over<S: Simd>(&mut self, simd: S, run: &Range<usize>, full: bool) {
        let (terms, schedule) = (self.stage.leg_terms, &self.stage.leg_slots);
        let (mut slots, mut cores) = (self.slots.reborrow(), self.cores.reborrow());
        if full {
            let reads = schedule.reads(run);
            for (i, leg) in run.clone().enumerate() {
                *cores.cell(leg) = *slots.at(reads[i * terms.count() + terms.core]);
            }
            return;
        }
        self.handed.refill(simd);
        let (mut handed, first) = (self.handed.tiles.reborrow(), self.handed.next);
        for (i, &slot) in schedule.new_cores(run).iter().enumerate() {
            let core = *handed.cell(first + i);
            (*cores.cell(run.start + i), *slots.at(slot)) = (core, core);
        }
        self.handed.next += run.len();
    }

    #[inline(always)]
    fn add_up<S: Simd>(
        &mut self,
        simd: S,
        run: &Range<usize>,
        cores: bool,
        ahead: &mut Lookahead<'_>,
    ) {
        let mut leg = run.start;
        while leg + ABREAST <= run.end {
            ahead.fetch(FETCHED_ABREAST);
            self.add_up_abreast::<S, ABREAST>(simd, leg, cores);
            leg += ABREAST;
        }
        for leg in leg..run.end {
            self.add_up_abreast::<S, 1>(simd, leg, cores);
        }
    }

    #[inline(always)]
    fn add_up_abreast<S: Simd, const N: usize>(&mut self, simd: S, first: usize, cores: bool) {
        let (algebra, terms) = (self.algebra, self.stage.leg_terms);
        let (mut slots, mut values) = (self.slots.reborrow(), self.values.reborrow());
        let all_reads = self.stage.leg_slots.reads(&(first..first + N));
        let (mut sums, mut reads) = ([*values.cell(first); N], [all_reads; N]);
        for i in 0..N {
            sums[i] = *values.cell(first + i);
            if cores {
                sums[i] = algebra.combine(simd, sums[i], *self.cores.cell(first + i));
            }
            reads[i] = &all_reads[i * terms.count()..][..terms.summed];
        }
        for term in 0..terms.summed {
            for (sum, reads) in sums.iter_mut().zip(reads) {
                *sum = algebra.combine(simd, *sum, *slots.at(reads[term]));
            }
        }
        let settled = &mut self.settled[..A::STRIP_LEGS];
        for (leg, sum) in (first..).zip(sums) {
            *values.cell(leg) = algebra.finish(simd, sum, &mut settled[leg % A::STRIP_LEGS]);
        }
    }

    #[inline(always)]
    fn hand_over<S: Simd>(&mut self, simd: S, run: &Range<usize>) {
        let (algebra, terms, first) = (self.algebra, self.stage.leg_terms, self.handing.next);
        let (mut slots, mut values) = (self.slots.reborrow(), self.values.reborrow());
        let (mut rims, mut handing) = (self.rims.reborrow(), self.handing.tiles.reborrow());
        let reads = self.stage.leg_slots.reads(run);
        for (i, leg) in run.clone().enumerate() {
            let rim = *slots.at(reads[i * terms.count() + terms.rim]);
            let sum = algebra.combine(simd, *values.cell(leg), rim);
            *handing.cell(first + i) = algebra.combine(simd, sum, *rims.cell(leg));
        }
        self.handing.next += run.len();
        self.handing.flush(simd);
    }

    #[inline(always)]
    fn write_sums<S: Simd>(&mut self, simd: S, run: &Range<usize>, ahead: &mut Lookahead<'_>) {
        let (algebra, mut slots, mut values) =
            (self.algebra, self.slots.reborrow(), self.values.reborrow());
        for &Merge { from, to } in self.stage.leg_slots.merges(run) {
            *slots.at(to) = algebra.combine(simd, *slots.at(to), *slots.at(from));
        }
        let (eights, rest) = self.stage.leg_slots.writes(run).as_chunks::<8>();
        for eight in eights {
            ahead.fetch(FETCHED_WRITING);
            for &Write { diagram, from, to } in eight {
                *slots.at(to) =
                    algebra.combine(simd, *values.cell(diagram as usize), *slots.at(from));
            }
        }
        for &Write { diagram, from, to } in rest {
            *slots.at(to) = algebra.combine(simd, *values.cell(diagram as usize), *slots.at(from));
        }
    }
}
