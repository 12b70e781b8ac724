//! The size of each layer of a stage, from the number of diagrams of each rank alone.

use chomp_lattice::cut::{Part, Profile, Side};

use crate::layered::packing::Packing;
use crate::layered::pool::Row;
use crate::layered::simd::line::STRIP_BYTES;

/// One layer, in counts of rows, legs and bytes.
#[derive(Clone)]
pub struct LayerSize {
    pub arms: f64,
    pub inputs: f64,
    pub legs: f64,
    /// The bytes of one running sum, in whole pages.
    pub row_bytes: f64,
    /// The bytes of handovers and panels that wait with the workers of the short arms, and with
    /// those of the full ones.
    pub waiting: [f64; 2],
    /// The same for the cells of panels that it spends, which are held until their batch ends.
    pub spent: [f64; 2],
    /// The bytes of the panels that it makes.
    pub panel_bytes: f64,
    /// The bytes that it reads of the handover, and of panels.
    pub handover_read: f64,
    pub panels_read: f64,
}

#[derive(Clone)]
pub struct StageSize {
    pub layers: Vec<LayerSize>,
    pub positions: f64,
    pub leg_terms: f64,
    /// The terms of all its diagrams that are listed, and the bytes of those that stay.
    pub listed_terms: f64,
    pub schedule_bytes: f64,
    /// One thread's slots and cells for the join, and one worker's tables of rows.
    pub slot_bytes: f64,
    pub factor_bytes: f64,
    pub table_bytes: f64,
}

/// How a stage's rows are laid out.
#[derive(Clone, Copy)]
pub struct Paging {
    pub symmetric: bool,
    pub packing: Packing,
    pub page_bytes: usize,
}

impl Paging {
    fn value_bytes(self) -> f64 {
        self.packing.bits as f64 / 8.0
    }

    fn row_bytes(self, values: f64) -> f64 {
        let page = self.page_bytes as f64;
        match values * self.value_bytes() {
            0.0 => 0.0,
            bytes if self.symmetric => bytes + (page + STRIP_BYTES as f64) / 2.0,
            bytes => (bytes / page).ceil() * page,
        }
    }
}

fn sum(counts: &[f64]) -> f64 {
    counts.iter().sum()
}

impl StageSize {
    pub fn new(arms: &Side, legs: &Side, hands_over: bool, paging: Paging) -> StageSize {
        let (arm, leg) = (arms.profile(), legs.profile());
        let (all_arms, all_legs) = (sum(&arm.diagrams), sum(&leg.diagrams));
        let (mut legs_left, mut full_left) = (all_legs, sum(&leg.full));
        let (mut layers, mut reads, mut handover_out) = (Vec::new(), Vec::new(), 0.0);
        for rank in 0..arm.diagrams.len() {
            if hands_over {
                handover_out += arm.full[rank] * paging.row_bytes(full_left);
            }
            let short = arm.diagrams[rank] - arm.full[rank];
            reads.push(short * paging.row_bytes(legs_left - full_left));
            layers.push(LayerSize {
                arms: arm.diagrams[rank],
                inputs: arm.inputs[rank],
                legs: legs_left,
                row_bytes: paging.row_bytes(legs_left),
                waiting: [0.0, handover_out],
                spent: [0.0; 2],
                panel_bytes: 0.0,
                handover_read: short * (legs_left - full_left) * paging.value_bytes(),
                panels_read: 0.0,
            });
            if paging.symmetric {
                legs_left -= leg.diagrams[rank];
                full_left -= leg.full[rank];
            }
        }
        let mut handover_in = 0.0;
        for (layer, read_here) in layers.iter_mut().zip(reads).rev() {
            layer.waiting[0] = handover_in + read_here / 2.0;
            handover_in += read_here;
        }
        let widest = |profile: &Profile| profile.inputs.iter().copied().fold(0.0, f64::max);
        let (arm_terms, leg_terms) = (arms.terms().count() as f64, legs.terms().count() as f64);
        let (of_arms, of_legs) = (all_arms * (arm_terms + 1.0), all_legs * leg_terms);
        StageSize {
            layers,
            positions: all_arms * all_legs,
            leg_terms,
            listed_terms: if paging.symmetric { of_legs } else { of_arms / 2.0 + of_legs },
            schedule_bytes: 8.0 * of_arms + 12.0 * of_legs,
            slot_bytes: 1.1 * widest(&leg) * paging.packing.cell_bytes() as f64,
            factor_bytes: 0.0,
            table_bytes: size_of::<Row>() as f64 * (all_arms + 5.0 * widest(&arm)),
        }
    }

    /// Adds the panels of the join to the middle stage, whose factors have these parts of its arms.
    pub fn add_join(&mut self, arms: &Side, parts: [Part; 2], paging: Paging) {
        let (factors, ranks) = (parts.map(|part| arms.count(part)), self.layers.len());
        // With symmetry two arms meet only if their layers add up to no more than this.
        let (lines, width) = (arms.bound().height() as usize, arms.bound().width() as usize);
        let latest = lines * width + if parts[0] == Part::Full { width } else { 0 };
        let corners = (lines - 1).min(width);
        let before = factors.each_ref().map(|counts| {
            let sums =
                counts.iter().scan(0.0, |sum, count| Some(std::mem::replace(sum, *sum + count)));
            sums.chain([sum(counts)]).collect::<Vec<f64>>()
        });
        let of_layers = |factor: usize, first: usize, last: usize| {
            let before = &before[factor];
            (before[(last + 1).min(ranks)] - before[first.min(ranks)]).max(0.0)
        };
        // A panel's cells are as wide for a few arms as for a whole group.
        let lanes = paging.packing.lanes as f64;
        let padded =
            |arms: f64| if arms > 0.0 { (arms + 0.75 * lanes) * paging.value_bytes() } else { 0.0 };
        let mut made = [0.0; 2];
        for (now, layer) in self.layers.iter_mut().enumerate() {
            for (own, other) in [(0, 1), (1, 0)] {
                let side = usize::from(parts[own] != Part::Short);
                let last = |made_in: usize| {
                    if paging.symmetric { latest.saturating_sub(made_in) } else { latest }
                };
                let panel = |made_in: usize, from| {
                    padded(factors[own][made_in]) * of_layers(other, from, last(made_in))
                };
                made[own] += padded(factors[own][now]);
                layer.panel_bytes += panel(now, 0);
                let banded = paging.symmetric && own == 0;
                let band = |made_in: usize, from: usize| match banded {
                    true => padded(factors[0][made_in]) * of_layers(0, from, made_in + corners),
                    false => 0.0,
                };
                let held = |from: usize| match paging.symmetric {
                    true => (0..=now).map(|it| panel(it, from) + band(it, from.max(it + 1))).sum(),
                    false => made[own] * of_layers(other, from, latest),
                };
                layer.waiting[side] += held(now + 1);
                layer.spent[side] += panel(now, 0) - panel(now, now) + held(now) - held(now + 1);
                layer.panel_bytes += band(now, now + 1);
                layer.panels_read += held(now) - held(now + 1);
            }
        }
        self.factor_bytes = sum(&factors.concat()) * paging.packing.cell_bytes() as f64;
    }
}
