//! The loop over the strips of one group, and what comes before and after it.

use bytemuck::Zeroable;

use super::handover::HandoverRows;
use super::join::Factor;
use super::key::{PanelKind, PanelName};
use super::legs::{JoinCells, LegSweep};
use super::mirror::{self, Reflection};
use super::panel::{Panel, Transform};
use super::pool::{Abreast, Pool, Row};
use super::readings::Probes;
use super::simd::algebra::Algebra;
use super::simd::arithmetic::{AlgebraWork, Arithmetic};
use super::simd::line::{Line, prefetch};
use super::simd::tiles::{Tile, TileStrip, Tiles};
use super::simd::vectors::Vectors;
use super::slots::LegTerms;
use super::strip::StripSweep;
use super::wiring::Wiring;
use super::workers::exchange::Pause;
use super::workers::flow::Flow;
use crate::Zeroed;

/// A group pauses for the exchange after this many strips, which take about 0.2 ms.
const STRIPS_PER_PAUSE: usize = 16;

/// The rows that a group reads, or those that it writes, each in the order of its [`Flow`].
#[derive(Default)]
pub struct Rows {
    pub sums: Vec<Row>,
    pub handover: Vec<Row>,
    pub mirrors: Vec<Row>,
    pub settled: Option<Row>,
}

/// All that a group gives.
#[derive(Default)]
pub struct Outcome {
    pub rows: Rows,
    pub panels: Vec<Panel>,
    /// The targets in its rows, with their values.
    pub values: Vec<(usize, u64)>,
}

/// One thread's buffers.
#[derive(Default)]
pub struct Scratch {
    wiring: Wiring,
    tiles: Option<Box<TileBuffers>>,
    slots: Lines,
    /// The cells of each factor of the join.
    factors: [Lines; 2],
    settled: Vec<u32>,
}

#[derive(Zeroable)]
struct TileBuffers {
    /// The values, rims and cores of a strip, and one tile of each as cells.
    strips: [TileStrip; 3],
    turned: [Tile; 3],
    /// For the handover that is read, and for the one that is written.
    handovers: [[Tile; 2]; 2],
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

/// One group of a layer, ready to be computed.
#[derive(Clone, Copy)]
pub struct GroupRun<'a> {
    pub flow: Flow<'a>,
    pub group: usize,
    pub arithmetic: Arithmetic,
    pub pool: &'a Pool,
    /// The join's bands, of this worker's and lent to it.
    pub bands: &'a [Panel],
}

impl<'a> GroupRun<'a> {
    pub fn compute(self, mut read: Rows, scratch: &mut Scratch, pause: Pause<'_>) -> Outcome {
        let GroupRun { flow, group, pool, .. } = self;
        let mut outcome = Outcome::default();
        scratch.wiring.wire(&flow.stage.arms, flow.arms(group));
        {
            let mut pages = pool.lock();
            read.sums.resize_with(scratch.wiring.rows, || pages.take(flow.sum_bytes()));
            outcome.rows.handover.extend(flow.handover_out(group).map(|row| pages.take(row.bytes)));
        }
        self.arithmetic.run(Strips {
            run: self,
            read: &mut read,
            outcome: &mut outcome,
            scratch,
            pause,
        });
        outcome.rows.sums = self.passed_on(read.sums, read.handover, &scratch.wiring);
        outcome.rows.settled = read.settled;
        outcome.panels = self.make_panels(&mut scratch.factors);
        outcome
    }

    /// Picks the sums that go to the next layer, cut to its legs, and frees the other rows.
    fn passed_on(self, sums: Vec<Row>, handover: Vec<Row>, wiring: &Wiring) -> Vec<Row> {
        let mut sums: Vec<Option<Row>> = sums.into_iter().map(Some).collect();
        let pick = |&row: &u32| sums[row as usize].take().expect("a row goes to one reader");
        let mut passed_on: Vec<Row> = wiring.outputs.iter().map(pick).collect();
        let start = self.flow.next().map_or(0, |next| next.sum_bytes().start);
        let mut pages = self.pool.lock();
        handover.into_iter().chain(sums.into_iter().flatten()).for_each(|row| pages.give(row));
        passed_on.iter_mut().for_each(|row| pages.trim(row, start));
        passed_on
    }

    /// For each panel that the group makes: its name, and the buffer for its cells.
    fn with_panels(
        self,
        factors: &mut [Lines; 2],
    ) -> impl Iterator<Item = (PanelName, &mut Lines)> + use<'_> {
        self.flow
            .panels(self.group)
            .into_iter()
            .zip(factors)
            .filter_map(|(name, cells)| Some((name?, cells)))
    }

    /// Where the legs' sweep leaves the cells of the group's panels.
    fn join_cells<'b, A: Algebra>(self, factors: &'b mut [Lines; 2]) -> JoinCells<'b, A::Cell>
    where
        'a: 'b,
    {
        let mut wanted = JoinCells { handover_in: None, handover_out: None, values: None };
        let Some(join) = &self.flow.stage.join else { return wanted };
        for (name, cells) in self.with_panels(factors) {
            let Factor { legs, turned, .. } = join.factor(name.kind);
            let cells = bytemuck::cast_slice_mut(cells.at_least(turned.len()));
            match name.kind {
                PanelKind::Arrivals => wanted.values = Some((legs, cells)),
                _ if legs.part().is_short() => wanted.handover_in = Some(cells),
                _ => wanted.handover_out = Some(cells),
            }
        }
        wanted
    }

    fn make_panels(self, factors: &mut [Lines; 2]) -> Vec<Panel> {
        let GroupRun { flow, arithmetic, pool, bands, .. } = self;
        let mut panels = Vec::new();
        let Some(join) = &flow.stage.join else { return panels };
        for (name, cells) in self.with_panels(factors) {
            let (cells, panels) = (cells.at_least(0), &mut panels);
            arithmetic.run_on_residues(Transform { join, name, cells, bands, pool, panels });
        }
        panels
    }
}

/// The part of a group's work that is compiled for each algebra and kernel.
struct Strips<'a> {
    run: GroupRun<'a>,
    read: &'a mut Rows,
    outcome: &'a mut Outcome,
    scratch: &'a mut Scratch,
    pause: Pause<'a>,
}

impl AlgebraWork for Strips<'_> {
    #[inline(always)]
    fn run<A: Algebra, V: Vectors>(self, algebra: A, vectors: V) {
        let Strips { run, read, outcome, scratch, pause } = self;
        let (flow, Flow { stage, rank, packing, .. }) = (run.flow, run.flow);
        let (arms, short_arms, wiring) =
            (flow.arms(run.group), read.handover.len(), &scratch.wiring);

        let lines = scratch.slots.at_least(stage.leg_slots.lines::<A>());
        let mut slots = LegTerms::<A>::new(&stage.leg_slots, stage.leg_terms, lines);
        mirror::fill_slots(vectors, flow, run.group, &read.mirrors, &mut slots);
        // The new mirrors get the pages of the old, which are in the cache.
        let reflection = {
            let mut pages = run.pool.lock();
            read.mirrors.drain(..).for_each(|row| pages.give(row));
            Reflection::new(flow, run.group, &mut pages)
        };

        let TileBuffers { strips, turned, handovers: [tiles_in, tiles_out] } =
            &mut **scratch.tiles.get_or_insert_with(bytemuck::zeroed_box);
        let [values, rims, cores] = strips.each_mut().map(Tiles::<A>::new);
        let join_cells = run.join_cells::<A>(&mut scratch.factors);
        let hands_over = !outcome.rows.handover.is_empty() || join_cells.handover_out.is_some();
        let (rows_in, rows_out) = (&mut read.handover, &mut outcome.rows.handover);
        scratch.settled.resize(A::STRIP_LEGS, 0);
        let mut sweep = StripSweep {
            wiring,
            rows: Abreast::new(&mut read.sums, flow.sum_bytes()),
            values,
            rims: hands_over.then_some(rims),
            cores,
            passes_cores: wiring.lanes.iter().any(|lane| lane.new_core.is_some()),
            legs: LegSweep {
                algebra,
                vectors,
                layers: stage.leg_layers(rank),
                slots,
                turned,
                handover_in: HandoverRows::new::<A>(
                    rows_in,
                    packing,
                    0,
                    stage.short_legs(rank),
                    tiles_in,
                ),
                handover_out: HandoverRows::new::<A>(
                    rows_out,
                    packing,
                    short_arms,
                    stage.full_legs(rank),
                    tiles_out,
                ),
                join_cells,
                settled: &mut scratch.settled,
            },
            has_the_empty_position: stage.index == 0,
            first_leg_passed_on: stage.legs(flow.next().unwrap_or(flow).rank).start,
            settled: read.settled.as_mut(),
            probes: Probes::new(&stage.probes, &arms, &mut outcome.values),
            reflection,
        };

        sweep.rows.next.iter().for_each(|strip| prefetch(*strip));
        let legs = stage.legs(rank);
        for strip in legs.start / A::STRIP_LEGS..legs.end.div_ceil(A::STRIP_LEGS) {
            let first = strip * A::STRIP_LEGS;
            sweep.sweep(legs.start.max(first)..legs.end.min(first + A::STRIP_LEGS));
            if (strip + 1) % STRIPS_PER_PAUSE == 0 {
                pause();
            }
        }
        outcome.rows.mirrors = sweep.reflection.map(|it| it.mirrors).unwrap_or_default();
    }
}
