//! How a layer is split into groups, and which worker computes each.
//!
//! Every worker derives the same deals from the schedule alone. Each gets equally many groups of
//! a layer, chosen so that few rows cross.

use std::cmp::Reverse;
use std::iter::repeat_n;
use std::ops::Range;

use super::format::Format;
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
        let count = Groups::needed(arms.len(), format, crew);
        Groups { start: arms.start, arms: arms.len(), count }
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
        let start = |group: usize| self.start + share(group, self.arms, self.count);
        start(group)..start(group + 1)
    }

    pub fn of_arm(self, arm: usize) -> usize {
        (((arm - self.start + 1) as u64 * self.count as u64 - 1) / self.arms as u64) as usize
    }

    pub fn iter(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.count).map(move |group| self.arms(group))
    }
}

/// `part / parts` of `whole`, where the product may not fit a `usize`.
fn share(part: usize, whole: usize, parts: usize) -> usize {
    (part as u64 * whole as u64 / parts as u64) as usize
}

/// A layer's groups and their workers.
#[derive(Clone, Debug)]
pub struct Deal {
    pub groups: Groups,
    pub owners: Vec<usize>,
}

impl Deal {
    /// The deals of all a stage's layers. Runs cross least between a few workers, and following the
    /// rows between many.
    pub fn all(stage: &Stage, format: Format, crew: Crew) -> Vec<Deal> {
        let groups = (0..stage.ranks()).map(|k| Groups::new(stage.layer(k).all(), format, crew));
        let runs: Vec<Deal> = groups.map(|groups| Deal::in_runs(groups, crew.workers)).collect();
        if crew.workers == 1 {
            return runs;
        }
        let mut followed = vec![runs[0].clone()];
        for (rank, deal) in runs.iter().enumerate().skip(1) {
            followed.push(followed[rank - 1].followed(stage, deal.groups, crew.workers));
        }
        let crossing = |deals: &[Deal]| -> u64 {
            let values = |rank: usize| {
                let rows = deals[rank - 1].exports(stage, &deals[rank]).sum::<usize>();
                rows as u64 * stage.legs(rank).len() as u64
            };
            (1..deals.len()).map(values).sum()
        };
        let mut deals = if crossing(&runs) <= crossing(&followed) { runs } else { followed };
        take_turns(&mut deals, stage, crew.workers);
        deals
    }

    fn in_runs(groups: Groups, workers: usize) -> Deal {
        let owners = (0..groups.count).map(|group| share(group, workers, groups.count)).collect();
        Deal { groups, owners }
    }

    /// Deals the next layer's `groups` greedily: the strongest ties between a group and a worker
    /// with room come first.
    fn followed(&self, stage: &Stage, groups: Groups, workers: usize) -> Deal {
        let (mut ties, mut rows) = (Vec::new(), vec![0usize; groups.count]);
        for worker in 0..workers {
            let arms = self.groups_of(worker).map(|group| self.groups.arms(group));
            let passed_on = arms.flat_map(|arms| stage.arms.passed_on(arms));
            passed_on.for_each(|(arm, _)| rows[groups.of_arm(arm)] += 1);
            for (group, rows) in rows.iter_mut().enumerate().filter(|(_, rows)| **rows > 0) {
                ties.push((Reverse(std::mem::take(rows)), group, worker));
            }
        }
        ties.sort_unstable();
        let mut room = vec![groups.count.div_ceil(workers); workers];
        let mut owners = vec![None; groups.count];
        for (_, group, worker) in ties {
            if owners[group].is_none() && room[worker] > 0 {
                (owners[group], room[worker]) = (Some(worker), room[worker] - 1);
            }
        }
        let mut vacancies = room.iter().enumerate().flat_map(|(w, &room)| repeat_n(w, room));
        let settle = |owner: Option<usize>| owner.or_else(|| vacancies.next()).unwrap_or(0);
        Deal { groups, owners: owners.into_iter().map(settle).collect() }
    }

    pub fn owner_of(&self, arm: usize) -> usize {
        self.owners[self.groups.of_arm(arm)]
    }

    pub fn groups_of(&self, worker: usize) -> impl Iterator<Item = usize> {
        (0..self.groups.count).filter(move |&group| self.owners[group] == worker)
    }

    /// Each run of arms that have one owner, and that owner.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.owners.chunk_by(|a, b| a == b).scan(0, |next, owners| {
            let first = std::mem::replace(next, *next + owners.len());
            Some((self.groups.arms(first).start..self.groups.arms(*next - 1).end, owners[0]))
        })
    }

    /// How many running sums a group writes for other workers.
    pub fn exported_by(&self, group: usize, stage: &Stage, next: &Deal) -> usize {
        let passed_on = stage.arms.passed_on(self.groups.arms(group));
        passed_on.filter(|&(arm, _)| next.owner_of(arm) != self.owners[group]).count()
    }

    fn exports(&self, stage: &Stage, next: &Deal) -> impl Iterator<Item = usize> {
        (0..self.groups.count).map(|group| self.exported_by(group, stage, next))
    }
}

/// Renames the workers, so that those with the most full arms in one stage have the fewest in the
/// next. They then read much of the handover that they wrote, and never hold two handovers.
fn take_turns(deals: &mut [Deal], stage: &Stage, workers: usize) {
    let mut full = vec![0; workers];
    for (rank, deal) in deals.iter().enumerate() {
        for (arms, owner) in deal.runs() {
            full[owner] += stage.full_arms(rank, &arms).len();
        }
    }
    let mut order: Vec<usize> = (0..workers).collect();
    order.sort_by_key(|&worker| full[worker]);
    let mut names = vec![0; workers];
    for (place, worker) in order.into_iter().enumerate() {
        names[worker] = (place + stage.index as usize % 2 * (workers / 2)) % workers;
    }
    deals.iter_mut().flat_map(|deal| &mut deal.owners).for_each(|owner| *owner = names[*owner]);
}
