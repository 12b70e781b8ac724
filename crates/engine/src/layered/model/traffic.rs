//! What the workers of a pass send each other, and an estimate of it from a layer's size.
//!
//! The constants are fitted to counts of the real deals, from 14×14 to 22×22 and for 2 to 1,000
//! workers. A test holds the estimate against such counts.

use super::size::LayerSize;
use crate::layered::packing::Packing;

/// Totals over one sweep of the lattice, in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// What all workers send, and the part of it that goes to another node.
    pub bytes: f64,
    pub between_nodes: f64,
    /// Summed by layer: the most that one node sends or receives across the network.
    pub busiest_link: f64,
    /// Summed by layer: the most that one worker sends and receives together.
    pub busiest_worker: f64,
    /// Summed by layer, in any unit: the mean worker's work, and the busiest one's.
    pub mean_work: f64,
    pub most_work: f64,
}

impl Traffic {
    pub fn share_within_nodes(&self) -> f64 {
        1.0 - self.between_nodes / self.bytes.max(1.0)
    }

    /// The mean worker's work over the busiest one's.
    pub fn balance(&self) -> f64 {
        if self.most_work > 0.0 { self.mean_work / self.most_work } else { 1.0 }
    }

    pub(super) fn add_estimate(&mut self, workers: Sharers, nodes: Sharers) {
        self.bytes += workers.crossing;
        self.between_nodes += nodes.crossing;
        // A node sends more than it receives or the reverse, and most so where groups are few.
        self.busiest_link += nodes.busiest() * (1.0 + 1.0 / nodes.groups.sqrt());
        self.busiest_worker += 2.0 * workers.busiest();
        // Equally many groups are not equally much work, since some have more rows.
        self.mean_work += workers.work / workers.parts;
        self.most_work +=
            workers.work * workers.largest_share() * (1.0 + 0.013 * workers.parts.log2());
    }
}

/// The workers, or the nodes, that share one layer.
pub struct Sharers {
    parts: f64,
    groups: f64,
    work: f64,
    /// The bytes that pass from one to another.
    crossing: f64,
}

impl Sharers {
    pub fn new(
        parts: usize,
        (layer, groups): (&LayerSize, f64),
        mirror_bytes: f64,
        packing: Packing,
    ) -> Sharers {
        let (lanes, work) = (packing.lanes as f64, layer.inputs * layer.legs);
        let sums = crossing_share(parts, layer.arms / lanes) * work * packing.bits as f64 / 8.0;
        // A panel's cells are as wide for a thin group as for a full one.
        let panels = layer.panels_read * (groups / (layer.arms / lanes + 0.75)).max(1.0);
        // These go to any of the sharers alike.
        let (scattered, parts) = (mirror_bytes + layer.handover_read + panels, parts as f64);
        let crossing = sums + scattered * (1.0 - 1.0 / parts);
        Sharers { parts, groups, work, crossing }
    }

    fn largest_share(&self) -> f64 {
        largest_share(self.groups, self.parts as usize)
    }

    /// What the busiest sends: its share, and up to half as much again if they are many.
    fn busiest(&self) -> f64 {
        self.crossing * self.largest_share() * (1.55 - 1.1 / self.parts)
    }
}

/// The share of a layer's groups that the busiest of `parts` gets.
pub fn largest_share(groups: f64, parts: usize) -> f64 {
    (groups / parts as f64).ceil() / groups
}

/// The share of a layer's running sums that crosses between `parts`, if it fills this many groups.
pub fn crossing_share(parts: usize, groups: f64) -> f64 {
    0.78 * (1.0 - (-0.26 * (parts as f64).log2().powf(1.45) / (groups + 1.0).powf(0.26)).exp())
}
