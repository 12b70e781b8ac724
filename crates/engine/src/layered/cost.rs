//! The time and memory of a pass, from the number of diagrams of each rank alone.

use chomp_lattice::Shape;
use chomp_lattice::cut::{Cut, Profile, Side, Terms};

use super::Layout;
use super::algebra::{Format, WINDOW};
use super::deal::Groups;
use super::group::SETTLED_BYTES;
use super::pool::{Row, STRIP_BYTES};
use crate::{Crew, Needs, Values};

/// Rows count their bytes in 32 bits.
const MOST_DIAGRAMS: f64 = (1u64 << 28) as f64;
/// A side with more ranks than this is swept a row or two at a time.
const MOST_RANKS: u64 = 1 << 16;
/// Schedules up to this many bytes in all are built once and kept for every pass.
const KEPT_SCHEDULES: f64 = 64e6;

/// Larger pages are read faster, up to the system's own, but a row wastes half of one.
const LARGEST_PAGE: usize = 4096;
const PAGES_A_ROW: usize = 8;

/// Nanoseconds, fitted on the machine of `docs/performance.md`.
const NS_BUILD_TERM: f64 = 14.0;
const NS_LAYER: f64 = 2000.0;
const NS_ROW: f64 = 35.0;
const NS_ROW_BYTE: f64 = 0.035;
const NS_CELL_BYTE: f64 = 0.07;
const NS_LEG_TERM: f64 = 2.0;
const NS_CROSSING_BYTE: f64 = 0.5;
const NS_FRESH_BYTE: f64 = 1.0;

/// How much slower work gets as its `bytes` outgrow a cache: by `slope` for each doubling.
fn spill(bytes: f64, cache: f64, slope: f64) -> f64 {
    1.0 + slope * (bytes / cache).log2().max(0.0)
}

/// One layer, in counts of rows, legs and bytes.
struct LayerSize {
    arms: f64,
    inputs: f64,
    legs: f64,
    /// The bytes of one running sum, and of both handovers, in whole pages.
    row_bytes: f64,
    handover_bytes: f64,
}

struct StageSize {
    layers: Vec<LayerSize>,
    positions: f64,
    leg_terms: f64,
    /// The terms of all its diagrams that are listed, and the bytes of those that stay.
    listed_terms: f64,
    schedule_bytes: f64,
    /// One thread's slots, and one worker's tables of rows.
    slot_bytes: f64,
    table_bytes: f64,
}

pub struct Model {
    format: Format,
    symmetric: bool,
    page_bytes: usize,
    stages: Vec<StageSize>,
    targets: f64,
    windows: f64,
    repeats: bool,
}

impl Model {
    pub fn new(shape: &Shape, layout: Layout, values: &Values, targets: f64) -> Option<Model> {
        let (cut, format) = (Cut::new(shape, layout.cut), Format::of(values));
        let listable = |side: Side| {
            let bound = side.bound();
            (side.terms().count() <= Terms::MOST
                && bound.area() <= MOST_RANKS
                && bound.positions() <= MOST_DIAGRAMS)
                .then_some(side)
        };
        let sides =
            (0..cut.stages()).map(|d| Some((listable(cut.arms(d))?, listable(cut.legs(d))?)));
        let sides: Vec<(Side, Side)> = sides.collect::<Option<_>>()?;
        let size =
            |(arms, legs): &(Side, Side)| (arms.bound().positions(), legs.bound().positions());
        let largest = sides.iter().map(size).max_by(|a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1)));
        let row_bytes = format.bytes(0..largest?.1 as usize).len();
        let page_bytes = 1 << (row_bytes / PAGES_A_ROW).clamp(STRIP_BYTES, LARGEST_PAGE).ilog2();
        let stage = |(index, (arms, legs)): (usize, &(Side, Side))| {
            StageSize::new(
                arms,
                legs,
                index + 1 < sides.len(),
                layout.symmetric,
                format,
                page_bytes,
            )
        };
        // Grundy values reach about 0.6 of the area.
        let top_value = if format.windowed { 0.6 * shape.area() as f64 } else { 0.0 };
        Some(Model {
            format,
            symmetric: layout.symmetric,
            page_bytes,
            stages: sides.iter().enumerate().map(stage).collect(),
            targets,
            windows: (top_value / WINDOW as f64).floor() + 1.0,
            repeats: !matches!(values, Values::Losing),
        })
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
        (arms as usize).div_ceil(self.format.lanes)
    }

    pub fn needs(&self, crew: Crew) -> Needs {
        let (workers, threads) = (crew.workers as f64, crew.threads as f64);
        let cell_bytes = self.format.cell_bytes() as f64;
        let crossing_share = (0.1 * workers.log2()).min(0.8);
        let (mut state, mut rows, mut settled, mut nanoseconds) = (0f64, 0f64, 0.0, 0.0);
        for stage in &self.stages {
            for layer in &stage.layers {
                let arms = layer.arms.ceil().max(1.0);
                let groups = Groups::needed(arms as usize, self.format, crew) as f64;
                let own_share = (groups / workers).ceil() / groups;
                let sums = layer.inputs * layer.row_bytes;
                let mirrors = if self.symmetric { layer.inputs * groups * cell_bytes } else { 0.0 };
                let fresh = threads.min(groups) * arms / groups * layer.row_bytes;
                let arriving = crossing_share * sums / 4.0;
                let own = (sums + mirrors + arriving) * own_share + layer.handover_bytes / workers;
                rows = rows.max(own + fresh);
                state = state.max(sums + layer.handover_bytes);
                if self.format.windowed {
                    settled +=
                        groups * (layer.legs * SETTLED_BYTES as f64 + self.page_bytes as f64 / 2.0);
                }
                let crossing = crossing_share * sums + mirrors * (1.0 - 1.0 / workers);
                let leg = stage.leg_terms * NS_LEG_TERM * spill(stage.slot_bytes, 4e5, 0.6)
                    + cell_bytes * NS_CELL_BYTE;
                let row_byte = NS_ROW_BYTE * spill(sums * own_share, 4e6, 0.2);
                let rows = layer.inputs * NS_ROW + (sums + 2.0 * mirrors) * row_byte;
                let group = layer.legs * leg + rows / groups;
                nanoseconds += NS_LAYER
                    + group * (groups * own_share / threads).ceil()
                    + crossing * own_share * NS_CROSSING_BYTE;
            }
        }
        let schedules = match self.keeps_schedules() {
            true => self.total(|stage| stage.schedule_bytes),
            false => 0.0,
        };
        let building = NS_BUILD_TERM
            * self.total(|stage| stage.listed_terms * spill(stage.schedule_bytes, 3e7, 0.5));
        let building = if self.keeps_schedules() { building / 20.0 } else { building };
        let tables = self.largest(|stage| {
            20.0 * stage.listed_terms + stage.table_bytes + threads * stage.slot_bytes
        });
        let first_touch = if self.repeats { 0.0 } else { (rows + tables) * NS_FRESH_BYTE };
        let buffers = if crew.workers > 1 { (0.3 * rows).min(64e6) } else { 0.0 };
        let page_tables = 1.0 + 2.0 * size_of::<usize>() as f64 / self.page_bytes as f64;
        Needs {
            positions: self.total(|stage| stage.positions),
            memory: (rows + settled / workers) * page_tables
                + schedules
                + tables
                + buffers
                + 48.0 * self.targets,
            state: Some(state + settled + 16.0 * self.targets),
            readings: 8.0 * self.targets,
            seconds: 1e-9 * ((nanoseconds + building) * self.windows + first_touch),
            shares_layers: true,
            threaded: true,
            ..Needs::default()
        }
    }
}

impl StageSize {
    fn new(
        arms: &Side,
        legs: &Side,
        hands_over: bool,
        symmetric: bool,
        format: Format,
        page_bytes: usize,
    ) -> StageSize {
        let (arm, leg) = (arms.profile(), legs.profile());
        let in_pages = |values: f64| match values * format.bits as f64 / 8.0 {
            0.0 => 0.0,
            bytes if symmetric => bytes + (page_bytes + STRIP_BYTES) as f64 / 2.0,
            bytes => (bytes / page_bytes as f64).ceil() * page_bytes as f64,
        };
        let sum = |counts: &[f64]| counts.iter().sum::<f64>();
        let (all_arms, all_legs) = (sum(&arm.diagrams), sum(&leg.diagrams));
        let (mut legs_left, mut full_left) = (all_legs, sum(&leg.full));
        let (mut layers, mut handed_after, mut handing) = (Vec::new(), Vec::new(), 0.0);
        for rank in 0..arm.diagrams.len() {
            if hands_over {
                handing += arm.full[rank] * in_pages(full_left);
            }
            handed_after
                .push((arm.diagrams[rank] - arm.full[rank]) * in_pages(legs_left - full_left));
            layers.push(LayerSize {
                arms: arm.diagrams[rank],
                inputs: arm.inputs[rank],
                legs: legs_left,
                row_bytes: in_pages(legs_left),
                handover_bytes: handing,
            });
            if symmetric {
                legs_left -= leg.diagrams[rank];
                full_left -= leg.full[rank];
            }
        }
        let mut handed = 0.0;
        for (layer, read_here) in layers.iter_mut().zip(handed_after).rev() {
            layer.handover_bytes += handed + read_here / 2.0;
            handed += read_here;
        }
        let widest = |profile: &Profile| profile.inputs.iter().copied().fold(0.0, f64::max);
        let (arm_terms, leg_terms) = (arms.terms().count() as f64, legs.terms().count() as f64);
        let (of_arms, of_legs) = (all_arms * (arm_terms + 1.0), all_legs * leg_terms);
        StageSize {
            layers,
            positions: all_arms * all_legs,
            leg_terms,
            listed_terms: if symmetric { of_legs } else { of_arms / 2.0 + of_legs },
            schedule_bytes: 8.0 * of_arms + 12.0 * of_legs,
            slot_bytes: 1.1 * widest(&leg) * format.cell_bytes() as f64,
            table_bytes: size_of::<Row>() as f64 * (all_arms + 5.0 * widest(&arm)),
        }
    }
}
