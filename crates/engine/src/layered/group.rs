//! One group's rows, a page of legs at a time:
//!
//! 1. add up each arm's running sums, with vectors along the legs;
//! 2. transpose, and sweep the legs in order, with vectors across the arms;
//! 3. transpose back, and update the running sums.

use std::ops::Range;

use bytemuck::Zeroable;
use chomp_lattice::cut::Slots;
use fearless_simd::Simd;

use super::algebra::{Algebra, Format, Losing, Medium, Narrow, Wide, Window};
use super::deal::Groups;
use super::legs::{LegSweep, Stream, legs_in_page};
use super::mirror;
use super::pool::{Line, PAGE_BYTES, Page, Pool, Row};
use super::stage::{Probe, Stage};
use super::tiles::{TILES_LINES, Tiles};
use super::wiring::{Output, Update, Wiring};
use crate::{Kernel, Values, Vectorised};

/// The bytes that record what is settled at one leg of a group.
pub const SETTLED_BYTES: usize = size_of::<u32>();

/// All that a group reads, taken out of the store.
pub struct Task {
    pub arms: Range<usize>,
    /// Each arm's terms.
    pub inputs: Vec<Option<Row>>,
    /// The handover for its short arms.
    pub handed: Vec<Row>,
    /// With symmetry, the first legs' terms, by the group whose rows gave them.
    pub mirrors: Vec<Row>,
    pub settled: Option<Row>,
}

/// All that a group writes.
pub struct Computed {
    pub arms: Range<usize>,
    pub outputs: Vec<Output>,
    /// The handover from its full arms.
    pub handing: Vec<Row>,
    pub settled: Option<Row>,
    /// The targets in its rows, with their values.
    pub readings: Vec<(usize, u64)>,
}

/// One thread's buffers.
pub struct Scratch {
    tiles: Vec<[Line; TILES_LINES]>,
    slots: Vec<Line>,
    settled: Vec<u32>,
}

impl Default for Scratch {
    fn default() -> Scratch {
        let tiles = vec![[Line::default(); TILES_LINES]; 5];
        Scratch { tiles, slots: Vec::new(), settled: vec![0; 8 * PAGE_BYTES] }
    }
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
        let full_arms = if stage.hands_over { arms.len() - handed.len() } else { 0 };
        let mut rows = {
            let (mut pages, bytes) = (self.pool.lock(), format.bytes(stage.legs(rank)));
            let wiring = Wiring::new(stage, arms.clone(), inputs, bytes, &mut pages);
            let handing = (0..full_arms).map(|_| pages.take(format.bytes(stage.full_legs(rank))));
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
        let Rows { arms, wiring, handed, handing, mirrors, settled, readings } = rows;
        let mut pages = self.pool.lock();
        handed.into_iter().chain(mirrors).for_each(|row| pages.give(row));
        let outputs = wiring.outputs(format.bytes(self.next_legs()).start, &mut pages);
        Computed { arms, outputs, handing, settled, readings }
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
        let (short_arms, hands_over) = (handed.len(), !handing.is_empty());

        let slot_lines = (stage.leg_slots.count() * size_of::<A::Cell>()).div_ceil(64);
        scratch.slots.resize(scratch.slots.len().max(slot_lines), Line::default());
        let slots: &mut [A::Cell] = bytemuck::cast_slice_mut(&mut scratch.slots);
        slots[Slots::ZERO as usize] = A::Cell::zeroed();
        mirror::fill_slots::<A>(stage, layer.groups, mirrors, short_arms, slots);
        let (terms, schedule) = (stage.leg_terms, &stage.leg_slots);
        let mut leg_sweep = LegSweep { algebra, simd, lanes: arms.len(), terms, schedule, slots };

        let mut tiles = scratch.tiles.iter_mut().map(Tiles::<A>::new);
        let [mut values, mut cores, mut handover, inbox, outbox] =
            std::array::from_fn(|_| tiles.next().expect("the scratch has five sets of tiles"));
        let stream =
            |rows, tiles, legs: Range<usize>| Stream { rows, tiles, next: legs.start, legs };
        let mut handed = stream(handed, inbox, stage.short_legs(rank));
        let mut handing = stream(handing, outbox, stage.full_legs(rank));
        let passes_cores = wiring.lanes.iter().any(|lane| lane.new_core.is_some());
        let mut probes: Vec<Probe> = stage.probes(arms).to_vec();
        probes.sort_unstable_by_key(|probe| std::cmp::Reverse(probe.leg));

        let pages = all_legs.start / A::PAGE_LEGS..all_legs.end.div_ceil(A::PAGE_LEGS);
        for page in pages.clone() {
            let legs = legs_in_page::<A>(&all_legs, page);
            for (index, lane) in wiring.lanes.iter().enumerate() {
                let mut sum = Page::default();
                for row in &wiring.rows[lane.summed.clone()] {
                    add(algebra, simd, &mut sum, row.page(page));
                }
                if stage.index == 0 && page == 0 {
                    sum[0].0[0] = algebra.seed();
                }
                values.put(index, &sum);
                if hands_over {
                    let mut sum = Page::default();
                    for row in [lane.rim, lane.core].into_iter().flatten() {
                        add(algebra, simd, &mut sum, wiring.rows[row].page(page));
                    }
                    handover.put(index, &sum);
                }
            }

            values.transpose(simd, &legs);
            if short_arms > 0 {
                leg_sweep.take_over(legs.clone(), &mut handed, &mut values, &mut cores);
            }
            if hands_over {
                handover.transpose(simd, &legs);
            }
            let in_page = legs.start % A::PAGE_LEGS..(legs.end - 1) % A::PAGE_LEGS + 1;
            if let Some(row) = settled {
                let bits = bytemuck::cast_slice_mut(&mut scratch.settled[in_page.clone()]);
                row.read(legs.start * SETTLED_BYTES, bits);
            }
            let mut ahead =
                wiring.rows[..if page + 1 < pages.end { wiring.rows.len() } else { 0 }].iter();
            leg_sweep.sweep(
                legs.clone(),
                &mut values,
                hands_over.then_some(&mut handover),
                &mut scratch.settled[..A::PAGE_LEGS],
                #[inline(always)]
                || {
                    if let Some(row) = ahead.next() {
                        row.prefetch(page + 1);
                    }
                },
            );
            for row in ahead {
                row.prefetch(page + 1);
            }
            if let Some(row) = settled {
                row.merge(
                    legs.start * SETTLED_BYTES,
                    bytemuck::cast_slice(&scratch.settled[in_page]),
                );
            }
            if hands_over {
                leg_sweep.hand_over(legs.clone(), &mut handover, &mut handing);
            }
            values.transpose(simd, &legs);

            while let Some(probe) = probes.pop_if(|probe| probe.leg < legs.end) {
                readings.push((probe.target, values.value(probe.arm - arms.start, probe.leg)));
            }
            if legs.end <= next_legs.start {
                continue;
            }
            if passes_cores {
                cores.transpose(simd, &legs);
            }
            for (index, lane) in wiring.lanes.iter().enumerate() {
                let values = values.get(index);
                for &Update { from, to } in &wiring.updates[lane.updates.clone()] {
                    let mut sum = values;
                    if let Some(from) = from {
                        add(algebra, simd, &mut sum, wiring.rows[from].page(page));
                    }
                    *wiring.rows[to].page_mut(page) = sum;
                }
                if let Some(row) = lane.new_core {
                    *wiring.rows[row].page_mut(page) = cores.get(index);
                }
            }
        }
    }
}

#[inline(always)]
fn add<A: Algebra, S: Simd>(algebra: A, simd: S, sum: &mut Page, page: &Page) {
    for (sum, &line) in sum.iter_mut().zip(page) {
        *sum = algebra.combine_lines(simd, *sum, line);
    }
}
