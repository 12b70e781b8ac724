//! How a layer is split into groups, and which worker computes each.
//!
//! Every worker derives the same deal from the schedule alone. Each gets equally many groups, and
//! a group goes where most of its rows were written, so that few of them cross.

use std::cmp::Reverse;
use std::iter::repeat_n;
use std::ops::Range;

use super::algebra::Format;
use super::stage::Stage;
use crate::Crew;

/// A layer's arms in runs of nearly equal length.
#[derive(Clone, Copy, Debug)]
pub struct Groups {
    start: usize,
    arms: usize,
    count: usize,
}

impl Groups {
    pub fn new(arms: Range<usize>, format: Format, crew: Crew) -> Groups {
        Groups {
            start: arms.start,
            arms: arms.len(),
            count: Groups::needed(arms.len(), format, crew),
        }
    }

    /// The fewest groups that hold this many arms and share out evenly.
    pub fn needed(arms: usize, format: Format, crew: Crew) -> usize {
        // What is settled is saved by groups, so those must not depend on the crew. And workers
        // must agree, whatever threads each has.
        let sharers = match crew.workers {
            _ if format.windowed => 2,
            1 => crew.threads,
            workers => workers,
        };
        arms.div_ceil(format.lanes).next_multiple_of(sharers).min(arms)
    }

    pub fn count(self) -> usize {
        self.count
    }

    pub fn all(self) -> Range<usize> {
        self.start..self.start + self.arms
    }

    pub fn arms(self, group: usize) -> Range<usize> {
        let start = |group: usize| self.start + group * self.arms / self.count;
        start(group)..start(group + 1)
    }

    /// The group of each arm, from the layer's first.
    fn of_arms(self) -> Vec<usize> {
        self.iter().enumerate().flat_map(|(group, arms)| repeat_n(group, arms.len())).collect()
    }

    pub fn iter(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.count).map(move |group| self.arms(group))
    }
}

/// The worker that keeps a row of the handover until it is read. Its writer would not do: the
/// full arms fall to half of the workers, who would then need twice the memory.
pub fn keeper(number: usize, workers: usize) -> usize {
    number % workers
}

/// A layer's groups and their workers.
#[derive(Clone, Debug)]
pub struct Deal {
    pub groups: Groups,
    pub owners: Vec<usize>,
    /// The running sums that must come from another worker.
    pub crossing: usize,
}

impl Deal {
    /// Deals a layer. With several workers it follows the deal of the layer before, if it has one.
    pub fn new(
        stage: &Stage,
        rank: usize,
        format: Format,
        crew: Crew,
        before: Option<&Deal>,
    ) -> Deal {
        let groups = Groups::new(stage.layer(rank).all(), format, crew);
        let Some(before) = before.filter(|_| crew.workers > 1) else {
            return Deal { groups, owners: vec![0; groups.count], crossing: 0 };
        };
        // Greedily: the strongest ties between a group and a worker with room come first.
        let mut room = vec![groups.count.div_ceil(crew.workers); crew.workers];
        let (mut owners, mut crossing) = (vec![None; groups.count], 0);
        for (Reverse(rows), group, worker) in before.ties(stage, groups, crew.workers) {
            if owners[group].is_none() && room[worker] > 0 {
                (owners[group], room[worker]) = (Some(worker), room[worker] - 1);
            } else {
                crossing += rows;
            }
        }
        let mut vacancies = room.iter().enumerate().flat_map(|(w, &room)| repeat_n(w, room));
        let settle = |owner: Option<usize>| owner.or_else(|| vacancies.next()).unwrap_or(0);
        Deal { groups, owners: owners.into_iter().map(settle).collect(), crossing }
    }

    /// The deals of all a stage's layers, in order.
    pub fn all(stage: &Stage, format: Format, crew: Crew) -> impl Iterator<Item = Deal> {
        (0..stage.ranks()).scan(None, move |last: &mut Option<Deal>, rank| {
            *last = Some(Deal::new(stage, rank, format, crew, last.as_ref()));
            last.clone()
        })
    }

    /// How many rows each worker writes for each of the `next` groups, the most first.
    fn ties(
        &self,
        stage: &Stage,
        next: Groups,
        workers: usize,
    ) -> Vec<(Reverse<usize>, usize, usize)> {
        let (mut ties, mut rows, group_of) = (Vec::new(), vec![0; next.count], next.of_arms());
        for worker in 0..workers {
            for arms in self.groups_of(worker).map(|group| self.groups.arms(group)) {
                readers(stage, arms).for_each(|arm| rows[group_of[arm - next.start]] += 1);
            }
            for (group, rows) in rows.iter_mut().enumerate().filter(|(_, rows)| **rows > 0) {
                ties.push((Reverse(std::mem::take(rows)), group, worker));
            }
        }
        ties.sort_unstable();
        ties
    }

    pub fn groups_of(&self, worker: usize) -> impl Iterator<Item = usize> {
        (0..self.groups.count).filter(move |&group| self.owners[group] == worker)
    }

    /// Orders one worker's `groups` so that those that write most for other workers come first.
    pub fn exporters_first(&self, stage: &Stage, next: &Deal, groups: &mut [usize]) {
        let group_of = next.groups.of_arms();
        groups.sort_by_cached_key(|&group| {
            let owner = |arm: usize| next.owners[group_of[arm - next.groups.start]];
            let readers = readers(stage, self.groups.arms(group));
            Reverse(readers.filter(|&arm| owner(arm) != self.owners[group]).count())
        });
    }
}

/// The arm that reads each row that these arms leave for the next layer.
fn readers(stage: &Stage, arms: Range<usize>) -> impl Iterator<Item = usize> {
    let steps = arms.flat_map(|arm| stage.arms.steps(arm));
    steps.flat_map(|step| [step.keep(), step.grow()]).flatten()
}
