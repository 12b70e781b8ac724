//! One group's rows, a strip of legs at a time:
//!
//! 1. add up each arm's running sums, with vectors along the legs;
//! 2. transpose, and sweep the legs in order, with vectors across the arms;
//! 3. transpose back, and update the running sums.

use std::ops::Range;

use bytemuck::Zeroable;
use chomp_lattice::cut::Slots;
use fearless_simd::Simd;

use super::algebra::{Algebra, Format, Losing, Medium, Narrow, Wide, Window};
use super::arms::ArmStrips;
use super::deal::Groups;
use super::legs::{Cells, LegSweep, Stream, legs_in_strip};
use super::mirror;
use super::pool::{Line, Lookahead, Pool, Row};
use super::stage::{Probe, Stage};
use super::tiles::{TILES_LINES, Tiles};
use super::wiring::Wiring;
use crate::{Kernel, Values, Vectorised};

/// The bytes that record what is settled at one leg of a group.
pub const SETTLED_BYTES: usize = size_of::<u32>();

/// All that a group reads, taken out of the store.
pub struct Task {
    pub arms: Range<usize>,
    /// Each arm's terms.
    pub inputs: Vec<Row>,
    /// The handover for its short arms.
    pub handed: Vec<Row>,
    /// With symmetry, the first legs' terms, by the group whose rows gave them.
    pub mirrors: Vec<Row>,
    pub settled: Option<Row>,
}

/// All that a group writes.
pub struct Computed {
    pub arms: Range<usize>,
    /// Its rows, and what they become.
    pub wiring: Wiring,
    /// The handover from its full arms.
    pub handing: Vec<Row>,
    pub settled: Option<Row>,
    /// The targets in its rows, with their values.
    pub readings: Vec<(usize, u64)>,
}

/// One thread's buffers, allocated when it first has work.
#[derive(Default)]
pub struct Scratch {
    tiles: Vec<[Line; TILES_LINES]>,
    slots: Vec<Line>,
    settled: Vec<u32>,
}

/// What the groups of a layer have in common.
#[derive(Clone, Copy)]
pub struct LayerWork<'a> {
    pub stage: &'a Stage,
    pub rank: usize,
    pub groups: Groups,
    pub values: &'a Values,
    pub pass: usize,
    pub format: Format,
    pub kernel: Kernel,
    pub pool: &'a Pool,
}

impl LayerWork<'_> {
    pub fn compute(self, task: Task, scratch: &mut Scratch) -> Computed {
        let (stage, rank, format) = (self.stage, self.rank, self.format);
        let Task { arms, inputs, handed, mirrors, settled } = task;
        let mut rows = {
            let (mut pages, bytes) = (self.pool.lock(), format.bytes(stage.legs(rank)));
            let wiring = Wiring::new(stage, arms.clone(), inputs, bytes, &mut pages);
            let handing = stage
                .full_arms(rank, &arms)
                .map(|_| pages.take(format.bytes(stage.full_legs(rank))));
            let handing = handing.collect();
            Rows { arms, wiring, handed, handing, mirrors, settled, readings: Vec::new() }
        };
        match (self.values, format.bits) {
            (Values::Games(rings), 16) => {
                self.run(Narrow::new(rings[self.pass]), &mut rows, scratch)
            }
            (Values::Games(rings), 32) => {
                self.run(Medium { modulus: rings[self.pass].modulus as u32 }, &mut rows, scratch);
            }
            (Values::Games(rings), _) => {
                self.run(Wide { modulus: rings[self.pass].modulus }, &mut rows, scratch);
            }
            (Values::Losing, _) => self.run(Losing, &mut rows, scratch),
            (Values::Grundy, _) => self.run(Window, &mut rows, scratch),
        }
        let Rows { arms, mut wiring, handed, handing, mirrors, settled, readings } = rows;
        let mut pages = self.pool.lock();
        handed.into_iter().chain(mirrors).for_each(|row| pages.give(row));
        wiring.release(format.bytes(self.next_legs()).start, &mut pages);
        Computed { arms, wiring, handing, settled, readings }
    }

    /// The legs that the next layer computes.
    fn next_legs(self) -> Range<usize> {
        self.stage.legs((self.rank + 1).min(self.stage.ranks() - 1))
    }

    fn run<A: Algebra>(self, algebra: A, rows: &mut Rows, scratch: &mut Scratch) {
        self.kernel.run(GroupWork { layer: self, algebra, rows, scratch });
    }
}

/// A group's rows while it is computed.
struct Rows {
    arms: Range<usize>,
    wiring: Wiring,
    handed: Vec<Row>,
    handing: Vec<Row>,
    mirrors: Vec<Row>,
    settled: Option<Row>,
    readings: Vec<(usize, u64)>,
}

struct GroupWork<'a, A> {
    layer: LayerWork<'a>,
    algebra: A,
    rows: &'a mut Rows,
    scratch: &'a mut Scratch,
}

impl<A: Algebra> Vectorised for GroupWork<'_, A> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let GroupWork { layer, algebra, rows, scratch } = self;
        let Rows { arms, wiring, handed, handing, mirrors, settled, readings } = rows;
        let (stage, rank) = (layer.stage, layer.rank);
        let (all_legs, next_legs) = (stage.legs(rank), layer.next_legs());
        let hands_over = !handing.is_empty();
        let passes_cores = wiring.lanes.iter().any(|lane| lane.new_core.is_some());
        let mut probes: Vec<Probe> = stage.probes(arms).to_vec();
        probes.sort_unstable_by_key(|probe| std::cmp::Reverse(probe.leg));

        let mut slots = Cells::<A>::new(stage, &mut scratch.slots);
        *slots.at(Slots::ZERO) = A::Cell::zeroed();
        if stage.symmetric {
            mirror::fill_slots(simd, stage, layer.groups, mirrors, handed.len(), &mut slots);
        }
        scratch.settled.resize(A::STRIP_LEGS, 0);
        scratch.tiles.resize_with(5, || [Line::default(); TILES_LINES]);
        let tiles = scratch.tiles.first_chunk_mut().expect("there are five");
        let [values, cores, rims, inbox, outbox] = tiles.each_mut().map(Tiles::new);
        let lanes = arms.len();
        let stream =
            |rows, tiles, legs: Range<usize>| Stream { rows, tiles, lanes, next: legs.start, legs };
        let mut sweep = LegSweep {
            algebra,
            stage,
            layers: stage.leg_layers(rank),
            slots,
            values,
            cores,
            rims,
            handed: stream(handed, inbox, stage.short_legs(rank)),
            handing: stream(handing, outbox, stage.full_legs(rank)),
            settled: &mut scratch.settled,
        };

        let mut rows = std::mem::take(&mut wiring.rows);
        assert!(rows.iter().all(|row| row.range() == layer.format.bytes(all_legs.clone())));
        let mut unread: Vec<_> = rows.iter_mut().map(Row::strips_mut).collect();
        let mut strips: Vec<_> = unread.iter_mut().filter_map(Iterator::next).collect();
        let mut next_strips = Vec::with_capacity(strips.len());
        for strip in all_legs.start / A::STRIP_LEGS..all_legs.end.div_ceil(A::STRIP_LEGS) {
            let legs = legs_in_strip::<A>(&all_legs, strip);
            next_strips.clear();
            next_strips.extend(unread.iter_mut().filter_map(Iterator::next));
            let mut ahead = Lookahead(&next_strips);
            let mut arm_strips = ArmStrips { algebra, wiring, strips: &mut strips };

            arm_strips.add_up(
                simd,
                sweep.values.reborrow(),
                hands_over.then(|| sweep.rims.reborrow()),
            );
            if stage.index == 0 && strip == 0 {
                sweep.values.seed(algebra.seed());
            }
            sweep.values.transpose(simd, &legs);
            if hands_over {
                sweep.rims.transpose(simd, &legs);
            }

            let in_strip = legs.start % A::STRIP_LEGS..(legs.end - 1) % A::STRIP_LEGS + 1;
            let settled_at = legs.start * SETTLED_BYTES;
            if let Some(row) = settled {
                row.read(
                    settled_at,
                    bytemuck::cast_slice_mut(&mut sweep.settled[in_strip.clone()]),
                );
            }
            sweep.sweep(simd, legs.clone(), &mut ahead);
            if let Some(row) = settled {
                row.write(settled_at, bytemuck::cast_slice(&sweep.settled[in_strip]));
            }

            sweep.values.transpose_back(simd, &legs);
            while let Some(probe) = probes.pop_if(|probe| probe.leg < legs.end) {
                readings
                    .push((probe.target, sweep.values.value(probe.arm - arms.start, probe.leg)));
            }
            if legs.end > next_legs.start {
                if passes_cores {
                    sweep.cores.transpose_back(simd, &legs);
                }
                arm_strips.update(
                    simd,
                    sweep.values.reborrow(),
                    sweep.cores.reborrow(),
                    &mut ahead,
                );
            }
            ahead.fetch(usize::MAX);
            std::mem::swap(&mut strips, &mut next_strips);
        }
        drop(unread);
        wiring.rows = rows;
    }
}
