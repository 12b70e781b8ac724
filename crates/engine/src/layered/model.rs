//! The time and memory of a pass, from the sizes of its layers.

mod size;
mod traffic;

use chomp_lattice::Shape;
use chomp_lattice::cut::{Cut, Side, Terms};

use self::size::{LayerSize, Paging, StageSize};
pub use self::traffic::Traffic;
use self::traffic::{Sharers, crossing_share, largest_share};
use super::choice::CutChoice;
use super::join::factor_parts;
use super::packing::{Packing, WINDOW};
use super::simd::line::STRIP_BYTES;
use super::window::SETTLED_BYTES;
use super::workers::exchange::MIN_THREADS_FOR_COMM_THREAD;
use super::workers::grouping::Groups;
use crate::{Crew, Needs, Values};

/// Rows count their bytes in 32 bits.
const MOST_DIAGRAMS: f64 = (1u64 << 28) as f64;
/// The same for a panel, which has a line for each diagram.
const MOST_JOINED_DIAGRAMS: f64 = (1u64 << 25) as f64;
/// A side with more ranks than this is swept a row or two at a time.
const MOST_RANKS: u64 = 1 << 16;
/// Schedules up to this many bytes in all are built once and kept for every pass.
const KEPT_SCHEDULES: f64 = 64e6;

/// Nanoseconds, on the same scale as the other sweeps' models: a core of Zen 5.
const NS_BUILD_TERM: f64 = 14.0;
const NS_LAYER: f64 = 2000.0;
const NS_ROW: f64 = 35.0;
const NS_ROW_BYTE: f64 = 0.035;
const NS_CELL_BYTE: f64 = 0.07;
const NS_LEG_TERM: f64 = 2.0;
const NS_PANEL_BYTE: f64 = 0.1;
/// For each byte that a thread encodes, and for each that it decodes.
const NS_COPIED_BYTE: f64 = 0.075;
/// For each byte that MPI copies from another worker on the same node.
const NS_MPI_BYTE: f64 = 0.05;
const NS_FRESH_BYTE: f64 = 0.2;

/// The page for rows of this length. Larger ones are read faster, but a row wastes half of one,
/// which matters less where the arms are few.
fn page_bytes(arms: f64, row_bytes: usize) -> usize {
    let (pages_a_row, largest) = if arms < 16e3 { (2, 8192) } else { (8, 4096) };
    1 << (row_bytes / pages_a_row).clamp(STRIP_BYTES, largest).ilog2()
}

/// How much slower work gets as its `bytes` outgrow a cache: by `slope` for each doubling.
fn spill(bytes: f64, cache: f64, slope: f64) -> f64 {
    1.0 + slope * (bytes / cache).log2().max(0.0)
}

#[derive(Clone)]
pub struct Model {
    packing: Packing,
    symmetric: bool,
    page_bytes: usize,
    stages: Vec<StageSize>,
    targets: f64,
    windows: f64,
    repeats: bool,
    /// Scales the slopes of [`spill`].
    spilling: f64,
}

impl Model {
    pub fn new(shape: &Shape, choice: CutChoice, values: &Values, targets: f64) -> Option<Model> {
        let (cut, packing) = (Cut::new(shape, choice.cut), Packing::of(values));
        let listable = |side: Side| {
            let bound = side.bound();
            (side.terms().count() <= Terms::MOST
                && bound.area() <= MOST_RANKS
                && bound.positions()
                    <= if choice.join { MOST_JOINED_DIAGRAMS } else { MOST_DIAGRAMS })
            .then_some(side)
        };
        let sides = (0..choice.stages(shape))
            .map(|d| Some((listable(cut.arms(d))?, listable(cut.legs(d))?)));
        let sides: Vec<(Side, Side)> = sides.collect::<Option<_>>()?;
        let size =
            |(arms, legs): &(Side, Side)| (arms.bound().positions(), legs.bound().positions());
        let largest = sides.iter().map(size).max_by(|a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1)));
        let page_bytes =
            largest.map(|(arms, legs)| page_bytes(arms, packing.bytes(0..legs as usize).len()))?;
        let paging = Paging { symmetric: choice.symmetric, packing, page_bytes };
        let stage = |(index, (arms, legs)): (usize, &(Side, Side))| {
            let mut size = StageSize::new(arms, legs, index + 1 < sides.len(), paging);
            if choice.join && index + 1 == sides.len() {
                size.add_join(arms, factor_parts(shape).map(|[arms, _]| arms), paging);
            }
            size
        };
        let stages = sides.iter().enumerate().map(stage).collect();
        // Grundy values reach about 0.6 of the area.
        let top_value = if packing.windowed { 0.6 * shape.area() as f64 } else { 0.0 };
        Some(Model {
            packing,
            symmetric: choice.symmetric,
            page_bytes,
            stages,
            targets,
            spilling: 1.0,
            windows: (top_value / WINDOW as f64).floor() + 1.0,
            repeats: matches!(values, Values::Grundy)
                || matches!(values, Values::Games(rings) if rings.len() > 1),
        })
    }

    /// The model for extrapolating from a trial, which has outgrown the caches already.
    pub fn beyond_a_trial(&self) -> Model {
        Model { spilling: 0.5, ..self.clone() }
    }

    /// The sweeps of the lattice that a pass is expected to take.
    pub fn windows(&self) -> f64 {
        self.windows
    }

    pub fn page_bytes(&self) -> usize {
        self.page_bytes
    }

    fn total(&self, of: impl Fn(&StageSize) -> f64) -> f64 {
        self.stages.iter().map(of).sum()
    }

    fn largest(&self, of: impl Fn(&StageSize) -> f64) -> f64 {
        self.stages.iter().map(of).fold(0.0, f64::max)
    }

    pub fn keeps_schedules(&self) -> bool {
        self.repeats && self.total(|stage| stage.schedule_bytes) <= KEPT_SCHEDULES
    }

    /// The share of the lattice before a stage and this part of it.
    pub fn share_before(&self, stage: u32, part: f64) -> f64 {
        let before: f64 = self.stages[..stage as usize].iter().map(|stage| stage.positions).sum();
        (before + part * self.stages[stage as usize].positions)
            / self.total(|stage| stage.positions)
    }

    /// The most groups that a layer fills.
    pub fn widest_layer(&self) -> usize {
        let arms = self.largest(|stage| stage.layers.iter().map(|l| l.arms).fold(0.0, f64::max));
        (arms as usize).div_ceil(self.packing.lanes)
    }

    /// The bytes of a layer's mirrors.
    fn mirror_bytes(&self, layer: &LayerSize, groups: f64) -> f64 {
        if self.symmetric { layer.inputs * groups * self.packing.cell_bytes() as f64 } else { 0.0 }
    }

    /// Each layer, its stage and its number of groups.
    fn layers(&self, crew: Crew) -> impl Iterator<Item = (&LayerSize, &StageSize, f64)> {
        let layers =
            self.stages.iter().flat_map(|stage| stage.layers.iter().map(move |it| (it, stage)));
        layers.map(move |(layer, stage)| {
            let arms = layer.arms.ceil().max(1.0) as usize;
            (layer, stage, Groups::needed(arms, self.packing, crew) as f64)
        })
    }

    /// The peak bytes of one worker.
    fn memory(&self, crew: Crew) -> f64 {
        let (workers, threads) = (crew.workers as f64, crew.threads as f64);
        let of_layer = |(layer, _, groups): (&LayerSize, _, f64)| {
            let sums = layer.inputs * layer.row_bytes;
            let arriving =
                crossing_share(crew.workers, layer.arms / self.packing.lanes as f64) * sums / 4.0;
            let own = (sums + self.mirror_bytes(layer, groups) + arriving)
                * largest_share(groups, crew.workers);
            let fresh = threads.min(groups) * layer.arms / groups * layer.row_bytes;
            // The more workers there are, the more each keeps to the short arms or to the full ones.
            let batch = (Groups::in_a_batch(crew) as f64 / groups).min(1.0);
            let [short, full] = [0, 1].map(|side| layer.waiting[side] + batch * layer.spent[side]);
            let uneven = (short - full).abs() * (1.0 - 1.0 / workers.sqrt());
            own + fresh + (short + full + uneven) / workers
        };
        let rows = self.layers(crew).map(of_layer).fold(0.0, f64::max);
        let page_tables = 1.0 + 2.0 * size_of::<usize>() as f64 / self.page_bytes as f64;
        let schedules =
            if self.keeps_schedules() { self.total(|it| it.schedule_bytes) } else { 0.0 };
        let tables = self.largest(|stage| {
            20.0 * stage.listed_terms
                + stage.table_bytes
                + threads * (stage.slot_bytes + stage.factor_bytes)
        });
        let messages = if crew.workers > 1 { (0.3 * rows).min(64e6) } else { 0.0 };
        (rows + self.settled_bytes(crew) / workers) * page_tables
            + schedules
            + tables
            + messages
            + 48.0 * self.targets
    }

    fn settled_bytes(&self, crew: Crew) -> f64 {
        let of_layer = |(layer, _, groups): (&LayerSize, _, f64)| {
            groups * (layer.legs * SETTLED_BYTES as f64 + self.page_bytes as f64 / 2.0)
        };
        if self.packing.windowed { self.layers(crew).map(of_layer).sum() } else { 0.0 }
    }

    /// An estimate of what the workers send, which takes no deals.
    pub fn traffic(&self, crew: Crew) -> Traffic {
        let mut traffic = Traffic::default();
        for (layer, _, groups) in self.layers(crew).filter(|_| crew.workers > 1) {
            let mirrors = self.mirror_bytes(layer, groups);
            let among = |parts| Sharers::new(parts, (layer, groups), mirrors, self.packing);
            traffic.add_estimate(among(crew.workers), among(crew.nodes()));
        }
        traffic
    }

    /// About how many rows' worth of time it takes to deal all groups and count their traffic.
    pub fn counting_effort(&self, crew: Crew) -> f64 {
        self.layers(crew)
            .map(|(layer, _, groups)| layer.inputs + groups * (300.0 + groups / 10.0))
            .sum()
    }

    /// The time of a pass with this traffic in each window, once its memory has been touched.
    pub fn warm_seconds(&self, crew: Crew, traffic: &Traffic) -> f64 {
        let one_only_polls = crew.workers > 1 && crew.threads >= MIN_THREADS_FOR_COMM_THREAD;
        let threads = (crew.threads - usize::from(one_only_polls)) as f64;
        let of_layer = |(layer, stage, groups): (&LayerSize, &StageSize, f64)| {
            let (sums, share) =
                (layer.inputs * layer.row_bytes, largest_share(groups, crew.workers));
            let leg =
                stage.leg_terms * NS_LEG_TERM * spill(stage.slot_bytes, 4e5, 0.6 * self.spilling)
                    + self.packing.cell_bytes() as f64 * NS_CELL_BYTE;
            let row_byte = NS_ROW_BYTE * spill(sums * share, 4e6, 0.2 * self.spilling);
            let rows = layer.inputs * NS_ROW + (sums + self.mirror_bytes(layer, groups)) * row_byte;
            let group = layer.legs * leg + (rows + layer.panel_bytes * NS_PANEL_BYTE) / groups;
            NS_LAYER + group * (groups * share / threads).ceil()
        };
        let copying = traffic.busiest_worker * NS_COPIED_BYTE / threads;
        let polling = traffic.busiest_worker / 2.0 * traffic.share_within_nodes() * NS_MPI_BYTE;
        let shared = copying + if one_only_polls { 0.0 } else { polling / threads };
        let layers = (self.layers(crew).map(of_layer).sum::<f64>() + shared).max(polling);
        let building = NS_BUILD_TERM
            * self.total(|stage| stage.listed_terms * spill(stage.schedule_bytes, 3e7, 0.5));
        let building = if self.keeps_schedules() { building / 20.0 } else { building };
        1e-9 * (layers + building) * self.windows
    }

    /// The same, with the first touch of its memory if no other pass shares that cost.
    pub fn seconds(&self, crew: Crew, traffic: &Traffic) -> f64 {
        let fresh = if self.repeats { 0.0 } else { self.memory(crew) / crew.threads as f64 };
        self.warm_seconds(crew, traffic) + 1e-9 * NS_FRESH_BYTE * fresh
    }

    pub fn needs(&self, crew: Crew) -> Needs {
        let held = |it: &LayerSize| it.inputs * it.row_bytes + it.waiting[0] + it.waiting[1];
        let state = self.largest(|stage| stage.layers.iter().map(held).fold(0.0, f64::max));
        let traffic = self.traffic(crew);
        Needs {
            positions: self.total(|stage| stage.positions),
            memory: self.memory(crew),
            state: Some(state + self.settled_bytes(crew) + 16.0 * self.targets),
            readings: 8.0 * self.targets,
            seconds: self.seconds(crew, &traffic),
            link_bytes: traffic.busiest_link * self.windows,
            shares_layers: true,
            threaded: true,
            ..Needs::default()
        }
    }
}
