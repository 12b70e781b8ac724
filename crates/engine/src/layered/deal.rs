//! How a layer is split into groups, and which worker computes each.
//!
//! Every worker derives the same deal from the schedule alone. Each gets equally many groups, and
//! a group goes where most of its rows were written, so that few of them cross.

use std::cmp::Reverse;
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

    /// The group of an arm.
    fn of(self, arm: usize) -> usize {
        ((arm - self.start + 1) * self.count - 1) / self.arms
    }

    pub fn iter(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.count).map(move |group| self.arms(group))
    }
}

/// A layer's groups and their workers.
#[derive(Clone, Debug)]
pub struct Deal {
    pub groups: Groups,
    pub owners: Vec<usize>,
    /// The running sums, and the rows of the handover, that must come from another worker.
    pub crossing_sums: usize,
    pub crossing_handed: usize,
}

impl Deal {
    /// How many of the rows that `arms` of the layer before write go to another worker than `me`.
    pub fn leaving(&self, stage: &Stage, arms: Range<usize>, me: usize) -> usize {
        let steps = arms.flat_map(|arm| stage.arms.steps(arm));
        let readers = steps.flat_map(|step| [step.keep(), step.grow()]).flatten();
        readers.filter(|&arm| self.owners[self.groups.of(arm)] != me).count()
    }
}

/// Deals the layers in order, remembering who writes each row.
pub struct Dealer {
    crew: Crew,
    format: Format,
    /// Who writes each term of the next layer, and each row of the two handovers.
    sums: Vec<Option<u32>>,
    handed: Vec<u32>,
    handing: Vec<u32>,
}

impl Dealer {
    pub fn new(crew: Crew, format: Format) -> Dealer {
        Dealer { crew, format, sums: Vec::new(), handed: Vec::new(), handing: Vec::new() }
    }

    /// Deals a layer. With several workers, every layer before it must have been dealt.
    pub fn deal(&mut self, stage: &Stage, rank: usize) -> Deal {
        let groups = Groups::new(stage.layer(rank).all(), self.format, self.crew);
        let mut deal =
            Deal { groups, owners: vec![0; groups.count], crossing_sums: 0, crossing_handed: 0 };
        if self.crew.workers == 1 {
            return deal;
        }
        if rank == 0 {
            self.handed = std::mem::take(&mut self.handing);
            self.sums = vec![None; stage.arms.terms().count()];
        }
        self.choose_owners(stage, rank, &mut deal);
        let (layer, next) = (stage.layer(rank), stage.layer(rank + 1).all());
        let terms = stage.arms.terms().count();
        let mut sums = vec![None; next.len() * terms];
        for (arms, &owner) in groups.iter().zip(&deal.owners) {
            let owner = owner as u32;
            let (read, handed) = self.writers(stage, rank, &arms);
            deal.crossing_sums += read.iter().flatten().filter(|&&writer| writer != owner).count();
            deal.crossing_handed += handed.iter().filter(|&&writer| writer != owner).count();
            for arm in arms {
                for (term, step) in stage.arms.steps(arm).iter().enumerate() {
                    for reader in [step.keep(), step.grow()].into_iter().flatten() {
                        sums[(reader - next.start) * terms + term] = Some(owner);
                    }
                }
                if layer.full().contains(&arm) {
                    self.handing.push(owner);
                }
            }
        }
        self.sums = sums;
        deal
    }

    /// Who wrote the terms of these arms, and the handover of the short ones.
    fn writers(&self, stage: &Stage, rank: usize, arms: &Range<usize>) -> (&[Option<u32>], &[u32]) {
        let (first, terms) = (stage.layer(rank).all().start, stage.arms.terms().count());
        let sums = &self.sums[(arms.start - first) * terms..(arms.end - first) * terms];
        (sums, &self.handed[stage.short_arms(rank, arms)])
    }

    /// Greedily: the strongest ties between a group and a worker with room come first.
    fn choose_owners(&self, stage: &Stage, rank: usize, deal: &mut Deal) {
        let workers = self.crew.workers;
        let (mut ties, mut rows, mut writers) = (Vec::new(), vec![0; workers], Vec::new());
        for (group, arms) in deal.groups.iter().enumerate() {
            let (sums, handed) = self.writers(stage, rank, &arms);
            // A row of the handover is about half as long as a running sum.
            let weighted =
                sums.iter().flatten().map(|&w| (w, 2)).chain(handed.iter().map(|&w| (w, 1)));
            for (writer, weight) in weighted {
                if rows[writer as usize] == 0 {
                    writers.push(writer as usize);
                }
                rows[writer as usize] += weight;
            }
            for writer in writers.drain(..) {
                ties.push((Reverse(std::mem::take(&mut rows[writer])), group, writer));
            }
        }
        ties.sort_unstable();
        let mut room = vec![deal.groups.count.div_ceil(workers); workers];
        let mut owners = vec![None; deal.groups.count];
        for (_, group, worker) in ties {
            if owners[group].is_none() && room[worker] > 0 {
                (owners[group], room[worker]) = (Some(worker), room[worker] - 1);
            }
        }
        let mut vacancies =
            (0..workers).flat_map(|worker| std::iter::repeat_n(worker, room[worker]));
        let settle = |owner: Option<usize>| owner.or_else(|| vacancies.next()).unwrap_or(0);
        deal.owners = owners.into_iter().map(settle).collect();
    }
}
