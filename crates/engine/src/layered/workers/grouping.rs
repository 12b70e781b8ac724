//! How a layer's arms are split into groups.

use std::ops::Range;

use crate::Crew;
use crate::layered::packing::Packing;

/// Threads wait for each other at the end of a batch, so a batch must not be short.
const BATCH_GROUPS_PER_THREAD: usize = 16;

/// A layer's arms in runs of nearly equal length.
#[derive(Clone, Copy, Debug)]
pub struct Groups {
    start: usize,
    arms: usize,
    count: usize,
}

impl Groups {
    pub fn new(arms: Range<usize>, packing: Packing, crew: Crew) -> Groups {
        let count = Groups::needed(arms.len(), packing, crew);
        Groups { start: arms.start, arms: arms.len(), count }
    }

    /// The fewest groups that hold this many arms and share out evenly.
    pub fn needed(arms: usize, packing: Packing, crew: Crew) -> usize {
        // Grundy's settled bits are saved by group, so those groups must not depend on the crew.
        // Several workers must agree on the groups even if their threads differ.
        let sharers = match crew.workers {
            _ if packing.windowed => 2,
            1 => crew.threads,
            workers => workers,
        };
        arms.div_ceil(packing.lanes).next_multiple_of(sharers).min(arms)
    }

    /// The most groups in a batch. A lone worker frees the join's spent cells after each, and may
    /// give up; workers take a layer whole, since each batch would cost them an exchange.
    pub fn in_a_batch(crew: Crew) -> usize {
        if crew.workers == 1 { BATCH_GROUPS_PER_THREAD * crew.threads } else { usize::MAX }
    }

    pub fn batches(self, crew: Crew) -> impl Iterator<Item = Range<usize>> {
        let most = Groups::in_a_batch(crew).min(self.count);
        (0..self.count).step_by(most).map(move |first| first..self.count.min(first + most))
    }

    pub fn count(self) -> usize {
        self.count
    }

    pub fn all(self) -> Range<usize> {
        self.start..self.start + self.arms
    }

    pub fn arms(self, group: usize) -> Range<usize> {
        let start = |group: usize| {
            self.start + (group as u64 * self.arms as u64 / self.count as u64) as usize
        };
        start(group)..start(group + 1)
    }

    /// The arms of a run of groups.
    pub fn arms_of(self, groups: Range<usize>) -> Range<usize> {
        self.arms(groups.start).start..self.arms(groups.end - 1).end
    }

    pub fn of_arm(self, arm: usize) -> usize {
        (((arm - self.start + 1) as u64 * self.count as u64 - 1) / self.arms as u64) as usize
    }

    pub fn iter(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.count).map(move |group| self.arms(group))
    }
}
