//! One group's rows, a strip of legs at a time:
//!
//! 1. add up each arm's running sums, with vectors along the legs;
//! 2. transpose, sweep the legs in order with vectors across the arms, and transpose back;
//! 3. update the running sums.

use std::ops::Range;

use bytemuck::Zeroable;

use super::algebra::Algebra;
use super::arithmetic::{AlgebraWork, Arithmetic};
use super::arms::ArmStrips;
use super::deal::Groups;
use super::format::Format;
use super::key::{PanelName, Sheet};
use super::legs::{ArmTiles, LegSweep, Taps};
use super::mirror::{self, Reflection};
use super::panel::{Panel, Transform};
use super::pool::{Abreast, Pool, Row};
use super::slots::LegTerms;
use super::stage::{Probe, Stage};
use super::stream::Stream;
use super::strip::{Line, Lookahead, prefetch};
use super::tiles::{Tile, TileStrip, Tiles};
use super::vectors::Vectors;
use super::wiring::{Output, Wiring};
use crate::Zeroed;

/// The bytes that record what is settled at one leg of a group.
pub const SETTLED_BYTES: usize = size_of::<u32>();

/// All that a group reads, taken out of the store.
pub struct Inputs {
    pub arms: Range<usize>,
    /// Each arm's terms.
    pub sums: Vec<Row>,
    /// The handover for its short arms.
    pub handed: Vec<Row>,
    /// With symmetry, the first legs' terms, by the group that wrote them.
    pub mirrors: Vec<Row>,
    pub settled: Option<Row>,
}

/// All that a group writes.
#[derive(Default)]
pub struct Outputs {
    /// The terms of the next layer's arms.
    pub sums: Vec<(Output, Row)>,
    /// The handover from its full arms.
    pub handing: Vec<Row>,
    /// With symmetry, one for each group of the next layer.
    pub mirrors: Vec<Row>,
    pub panels: Vec<Panel>,
    pub settled: Option<Row>,
    /// The targets in its rows, with their values.
    pub readings: Vec<(usize, u64)>,
}

/// Lines that are allocated when they are first needed.
#[derive(Default)]
struct Lines(Option<Zeroed<Line>>);

impl Lines {
    fn at_least(&mut self, lines: usize) -> &mut [Line] {
        self.0.take_if(|held| held.len() < lines);
        self.0.get_or_insert_with(|| Zeroed::new(lines))
    }
}

/// One thread's buffers.
#[derive(Default)]
pub struct Scratch {
    wiring: Wiring,
    /// The values, rims and cores of a strip.
    strips: Vec<TileStrip>,
    /// Three for the legs' sweep, and two for each stream.
    tiles: Vec<Tile>,
    slots: Lines,
    /// The cells of each factor of the join.
    factors: [Lines; 2],
    settled: Vec<u32>,
}

/// What the groups of a layer have in common.
#[derive(Clone, Copy)]
pub struct LayerWork<'a> {
    pub stage: &'a Stage,
    pub rank: usize,
    /// With symmetry, the groups of the layer before and of the next, if there are such layers.
    pub sources: Option<Groups>,
    pub targets: Option<Groups>,
    pub bands: &'a [Panel],
    pub format: Format,
    pub arithmetic: Arithmetic,
    pub pool: &'a Pool,
}

impl LayerWork<'_> {
    pub fn compute(self, mut inputs: Inputs, scratch: &mut Scratch) -> Outputs {
        let LayerWork { stage, rank, format, pool, .. } = self;
        let mut outputs = Outputs::default();
        scratch.wiring.wire(&stage.arms, inputs.arms.clone());
        assert_eq!(inputs.sums.len(), scratch.wiring.inputs, "a row has gone missing");
        {
            let mut pages = pool.lock();
            inputs
                .sums
                .resize_with(scratch.wiring.rows, || pages.take(format.bytes(stage.legs(rank))));
            let handing =
                if stage.hands_over { stage.full_arms(rank, &inputs.arms).len() } else { 0 };
            outputs
                .handing
                .resize_with(handing, || pages.take(format.bytes(stage.full_legs(rank))));
        }
        let panel = |factor: usize| {
            stage.join.as_ref()?.factors[factor].panel_of(stage, rank, &inputs.arms)
        };
        let panels = [panel(0), panel(1)];
        let (group, written) = (&mut inputs, &mut outputs);
        let work = GroupWork { layer: self, inputs: group, outputs: written, panels, scratch };
        self.arithmetic.run(work);

        let mut rows: Vec<Option<Row>> = inputs.sums.into_iter().map(Some).collect();
        let written = |&output: &Output| Some((output, rows[output.row as usize].take()?));
        outputs.sums.extend(scratch.wiring.outputs.iter().filter_map(written));
        {
            let (mut pages, start) = (pool.lock(), format.bytes(self.next_legs()).start);
            inputs
                .handed
                .into_iter()
                .chain(rows.into_iter().flatten())
                .for_each(|row| pages.give(row));
            outputs.sums.iter_mut().for_each(|(_, row)| pages.trim(row, start));
        }
        for (name, cells) in panels.into_iter().zip(&mut scratch.factors) {
            if let (Some(join), Some(name)) = (&stage.join, name) {
                let transform =
                    Transform { join, name, cells: cells.at_least(0), bands: self.bands, pool };
                outputs.panels.extend(self.arithmetic.run_on_residues(transform));
            }
        }
        Outputs { settled: inputs.settled, ..outputs }
    }

    /// The legs that the next layer computes.
    fn next_legs(self) -> Range<usize> {
        self.stage.legs((self.rank + 1).min(self.stage.ranks() - 1))
    }

    /// Where a group's sweep leaves the cells for its `panels`.
    fn taps<'a, A: Algebra>(
        self,
        panels: [Option<PanelName>; 2],
        factors: &'a mut [Lines; 2],
    ) -> Taps<'a, A::Cell> {
        let mut taps = Taps { handed: None, handing: None, values: None };
        for (name, cells) in panels.into_iter().zip(factors) {
            if let (Some(join), Some(name)) = (&self.stage.join, name) {
                let factor = join.factor(name.sheet);
                let tap = match name.sheet {
                    Sheet::Arrivals => &mut taps.values,
                    _ if factor.of_full_arms => &mut taps.handing,
                    _ => &mut taps.handed,
                };
                *tap = Some(bytemuck::cast_slice_mut(cells.at_least(factor.turned.len())));
            }
        }
        taps
    }
}

struct GroupWork<'a> {
    layer: LayerWork<'a>,
    inputs: &'a mut Inputs,
    outputs: &'a mut Outputs,
    panels: [Option<PanelName>; 2],
    scratch: &'a mut Scratch,
}

impl AlgebraWork for GroupWork<'_> {
    #[inline(always)]
    fn run<A: Algebra, V: Vectors>(self, algebra: A, vectors: V) {
        let GroupWork { layer, inputs, outputs, panels, scratch } = self;
        let Inputs { arms, sums, handed, mirrors, settled } = inputs;
        let LayerWork { stage, rank, format, pool, .. } = layer;
        let (all_legs, next_legs, wiring) = (stage.legs(rank), layer.next_legs(), &scratch.wiring);
        let mut probes: Vec<Probe> = stage.probes(arms).to_vec();
        probes.sort_unstable_by_key(|probe| std::cmp::Reverse(probe.leg));

        let lines = scratch.slots.at_least(stage.leg_slots.lines::<A>());
        let mut slots = LegTerms::<A>::new(&stage.leg_slots, stage.leg_terms, lines);
        if let Some(sources) = layer.sources {
            mirror::fill_slots(stage, sources, mirrors, &mut slots);
            if (1..arms.len()).contains(&handed.len()) {
                mirror::clear_full_lanes(stage, rank, handed.len(), &mut slots);
            }
        }
        // The new mirrors get the pages of the old, which are in the cache.
        let mut reflection = {
            let mut pages = pool.lock();
            mirrors.drain(..).for_each(|row| pages.give(row));
            let rows = wiring.outputs.len();
            layer.targets.map(|targets| Reflection::new(rows, targets, format, &mut pages))
        };

        scratch.settled.resize(A::STRIP_LEGS, 0);
        scratch.strips.resize(3, Zeroable::zeroed());
        scratch.tiles.resize(7, Zeroable::zeroed());
        let three = scratch.strips.first_chunk_mut().expect("there are three");
        let [mut values, mut rims, mut cores] = three.each_mut().map(Tiles::<A>::new);
        let (turned, streams) = scratch.tiles.split_first_chunk_mut().expect("there are seven");
        let [inbox, outbox] = streams.as_chunks_mut().0 else {
            unreachable!("there are four more")
        };
        let taps = layer.taps::<A>(panels, &mut scratch.factors);
        let hands_over = !outputs.handing.is_empty() || taps.handing.is_some();
        let passes_cores = wiring.lanes.iter().any(|lane| lane.new_core.is_some());
        let first_full = handed.len();
        let mut sweep = LegSweep {
            algebra,
            vectors,
            layers: stage.leg_layers(rank),
            slots,
            turned,
            handed: Stream::new::<A>(handed, format, 0, stage.short_legs(rank), inbox),
            handing: Stream::new::<A>(
                &mut outputs.handing,
                format,
                first_full,
                stage.full_legs(rank),
                outbox,
            ),
            taps,
            settled: &mut scratch.settled,
        };

        let mut rows = Abreast::new(sums, format.bytes(all_legs.clone()));
        rows.next.iter().for_each(|strip| prefetch(*strip));
        for strip in all_legs.start / A::STRIP_LEGS..all_legs.end.div_ceil(A::STRIP_LEGS) {
            let first = strip * A::STRIP_LEGS;
            let legs = all_legs.start.max(first)..all_legs.end.min(first + A::STRIP_LEGS);
            rows.advance();
            let mut ahead = Lookahead(&rows.next);
            let mut arm_strips = ArmStrips { algebra, vectors, wiring, strips: &mut rows.current };

            arm_strips.add_up(values.reborrow(), hands_over.then(|| rims.reborrow()), &mut ahead);
            if stage.index == 0 && strip == 0 {
                values.line(0, 0).0[0] = algebra.seed();
            }

            let (in_strip, settled_at) =
                (legs.start - first..legs.end - first, legs.start * SETTLED_BYTES);
            if let Some(row) = settled {
                row.read(
                    settled_at,
                    bytemuck::cast_slice_mut(&mut sweep.settled[in_strip.clone()]),
                );
            }
            let tiles = ArmTiles {
                values: values.reborrow(),
                rims: hands_over.then(|| rims.reborrow()),
                cores: passes_cores.then(|| cores.reborrow()),
            };
            sweep.sweep(legs.clone(), tiles, &mut ahead);
            if let Some(row) = settled {
                row.write(settled_at, bytemuck::cast_slice(&sweep.settled[in_strip]));
            }
            while let Some(probe) = probes.pop_if(|probe| probe.leg < legs.end) {
                outputs
                    .readings
                    .push((probe.target, values.value(probe.arm - arms.start, probe.leg)));
            }

            if legs.end > next_legs.start {
                arm_strips.update(values.reborrow(), cores.reborrow(), &mut ahead);
            }
            ahead.fetch_the_rest();
            if let Some(reflection) = reflection.as_mut().filter(|it| it.strips().contains(&strip))
            {
                reflection
                    .reflect(strip, |output| rows.current[wiring.outputs[output].row as usize]);
            }
        }
        outputs.mirrors = reflection.map(|reflection| reflection.mirrors).unwrap_or_default();
    }
}
