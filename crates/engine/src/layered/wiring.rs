//! Which rows a group adds up, and which it rewrites for the next layer.
//!
//! A running sum that passes on unchanged is not touched, one that grows is rewritten in place,
//! and one that does both is copied into a row that the group has finished with. So nearly every
//! write goes to memory that was just read.

use std::ops::Range;

use chomp_lattice::cut::Schedule;

/// One arm of a group. Rows are named by their index: first the arms' terms in order, then new ones.
pub struct Lane {
    /// The rows whose sum is that over all the arm's bites.
    pub summed: Range<usize>,
    /// The sums over the arm's first line and over the core, which go into the handover.
    pub rim: Option<u32>,
    pub core: Option<u32>,
    /// Those among them, as bits from the first, that the next row is merged into.
    pub merging: u32,
    /// Its part of [`Wiring::updates`].
    pub updates: Range<usize>,
    /// Where a short arm writes its core's sum, for the full arms that grow from it.
    pub new_core: Option<u32>,
}

/// Row `to` becomes the arm's values plus row `from`.
#[derive(Clone, Copy)]
pub struct Update {
    pub from: Option<u32>,
    pub to: u32,
}

#[derive(Default)]
pub struct Wiring {
    pub lanes: Vec<Lane>,
    pub updates: Vec<Update>,
    /// The rows that go to the next layer, in the order of [`Schedule::passed_on`].
    pub outputs: Vec<u32>,
    /// The rows that the group reads, with its new ones.
    pub rows: usize,
    /// The rows that it is the last to need.
    spent: Vec<u32>,
}

impl Wiring {
    /// Wires a group of `arms`, in the memory of the last.
    pub fn wire(&mut self, schedule: &Schedule, arms: Range<usize>) {
        self.lanes.clear();
        self.updates.clear();
        self.outputs.clear();
        self.spent.clear();
        self.rows = 0;
        for arm in arms.clone() {
            for (term, step) in schedule.steps(arm).iter().enumerate() {
                let present = schedule.has(arm, term);
                if present && step.keep().is_none() && step.grow().is_none() {
                    self.spent.push(self.rows as u32);
                }
                self.rows += usize::from(present);
            }
        }
        let mut first = 0;
        for arm in arms {
            self.add_lane(schedule, arm, first);
            first += schedule.inputs(arm);
        }
    }

    fn free_row(&mut self) -> u32 {
        self.spent.pop().unwrap_or_else(|| {
            self.rows += 1;
            self.rows as u32 - 1
        })
    }

    fn add_lane(&mut self, schedule: &Schedule, arm: usize, first: usize) {
        let (terms, first_update) = (schedule.terms(), self.updates.len());
        let (mut rim, mut core, mut new_core) = (None, None, None);
        let (mut row, mut summed, mut merging) = (first, first..first, 0);
        for (term, step) in schedule.steps(arm).iter().enumerate() {
            let from = schedule.has(arm, term).then_some(row as u32);
            if from.is_some() {
                summed.end += usize::from(term < terms.summed);
                merging |= u32::from(schedule.merges(arm, term)) << (row - first);
                row += 1;
            }
            if step.keep().is_some() {
                // Only the core's sum can be kept without having been read.
                let kept = from.unwrap_or_else(|| *new_core.insert(self.free_row()));
                self.outputs.push(kept);
            }
            if step.grow().is_some() {
                let to = from.filter(|_| step.keep().is_none()).unwrap_or_else(|| self.free_row());
                self.updates.push(Update { from, to });
                self.outputs.push(to);
            }
            if term == terms.rim {
                rim = from;
            } else if term == terms.core {
                core = from;
            }
        }
        let updates = first_update..self.updates.len();
        self.lanes.push(Lane { summed, rim, core, merging, updates, new_core });
    }
}
