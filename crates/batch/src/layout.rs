//! How passes are spread over workers and threads.

use std::fmt;

use chomp_engine::{Crew, Job};
use serde::{Deserialize, Serialize};

use crate::units::counted;
use crate::{Bytes, Error, Groups, Resources};

/// Up to this memory, threads do better with a pass each than with shares of one.
const SMALL_PASS: f64 = 500e6;

/// Sharing a pass, among threads or workers, must promise this much of the time to be preferred:
/// cost models underrate the waiting.
const SHARING_MUST_TAKE: f64 = 0.8;

/// The search for enough workers ends here.
const MOST_WORKERS: usize = 1 << 20;

/// Who runs what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The groups of workers.
    pub groups: usize,
    /// The passes that each group runs at once, on threads of their own.
    pub side_by_side: usize,
    /// Who computes one pass, in the smallest group.
    #[serde(with = "CrewFields")]
    pub crew: Crew,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Crew")]
struct CrewFields {
    workers: usize,
    threads: usize,
    #[serde(skip, default = "unknown_per_node")]
    per_node: usize,
}

fn unknown_per_node() -> usize {
    1
}

impl Layout {
    /// The fastest layout of `passes` that fits the memory, or else the smallest.
    pub(crate) fn choose(
        job: &dyn Job,
        resources: &Resources,
        groups: Groups,
        passes: usize,
    ) -> Result<Layout, Error> {
        let (workers, passes) = (resources.workers, passes.max(1));
        let of = |groups| Layout::of_groups(job, resources, groups, passes);
        match groups {
            Groups::Fixed(groups) if !(1..=workers).contains(&groups) => {
                Err(Error::Refused(format!(
                    "a run in {groups} groups needs a worker for each group, and this one has {}; \
                     start more with mpirun, or use fewer groups",
                    counted(workers, "worker")
                )))
            }
            _ if !job.needs(resources.crew(Groups::Auto)).shares_layers => Ok(of(workers)),
            Groups::Fixed(groups) => Ok(of(groups.min(passes))),
            Groups::Auto => {
                let most = workers.min(passes);
                // Of groupings with the same smallest group, that with the most groups is best.
                let fullest =
                    |&groups: &usize| groups == most || workers / groups > workers / (groups + 1);
                let cost = |layout: &Layout| {
                    let trust = if layout.crew.workers > 1 { SHARING_MUST_TAKE } else { 1.0 };
                    layout.seconds(job, passes) / trust
                };
                let layouts = (1..=most).rev().filter(fullest).map(of);
                let fitting = layouts.filter(|layout| layout.memory(job) <= resources.memory);
                Ok(fitting.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_else(|| of(1)))
            }
        }
    }

    fn of_groups(job: &dyn Job, resources: &Resources, groups: usize, passes: usize) -> Layout {
        let crew = resources.crew(Groups::Fixed(groups));
        let shared = Layout { groups, side_by_side: 1, crew };
        if groups < resources.workers {
            return shared;
        }
        let single = Crew::lone(1);
        let memory = job.needs(single).memory;
        let room = (resources.memory / memory.max(1.0)) as usize;
        let side_by_side = crew.threads.min(passes.div_ceil(groups)).min(room).max(1);
        let apart = Layout { groups, side_by_side, crew: single };
        if !job.needs(crew).threaded {
            return apart;
        }
        let slower = SHARING_MUST_TAKE * apart.seconds(job, passes) > shared.seconds(job, passes);
        let worth_it = side_by_side > 1 && memory <= SMALL_PASS && !slower;
        let only_way = shared.memory(job) > resources.memory.max(memory);
        if worth_it || only_way { apart } else { shared }
    }

    /// The threads that each worker keeps busy.
    pub fn threads(self) -> usize {
        self.side_by_side * self.crew.threads
    }

    /// The passes that run at once.
    pub(crate) fn lanes(self) -> usize {
        self.groups.saturating_mul(self.side_by_side)
    }

    /// The peak bytes of one worker.
    pub(crate) fn memory(self, job: &dyn Job) -> f64 {
        job.needs(self.crew).memory * self.side_by_side as f64
    }

    /// How many passes the busiest lane runs.
    pub(crate) fn turns(self, passes: usize) -> f64 {
        passes.div_ceil(self.lanes()) as f64
    }

    /// The wall time of `passes`, by the cost model.
    pub(crate) fn seconds(self, job: &dyn Job, passes: usize) -> f64 {
        job.needs(self.crew).seconds * self.turns(passes)
    }

    /// Refuses a layout that does not fit, and says what would.
    pub(crate) fn check(self, job: &dyn Job, resources: &Resources) -> Result<(), Error> {
        let memory = self.memory(job);
        if memory <= resources.memory {
            return Ok(());
        }
        let advice = match fewest_workers(job, resources) {
            Some(fewest) if fewest <= resources.workers => "Use fewer groups".to_owned(),
            Some(fewest) => format!(
                "At least {fewest} workers with that much each would hold it: start them with \
                 mpirun on more machines, or allow more memory if this one has it"
            ),
            None => "More workers would not help: ask a smaller question, use a larger machine, \
                     or allow more memory if this one has it"
                .to_owned(),
        };
        let message = format!(
            "the job needs {} of memory{}, and {} is allowed. {advice}",
            Bytes(memory),
            if resources.workers > 1 { " on each worker" } else { "" },
            Bytes(resources.memory)
        );
        Err(Error::Memory { needed: memory, allowed: resources.memory, message })
    }

    /// The group of a worker. Neighbours, who tend to share a node, share a group.
    pub(crate) fn group_of(self, worker: usize, workers: usize) -> usize {
        worker * self.groups / workers
    }

    /// The group of each of `passes` in turn; larger groups get more.
    pub(crate) fn deal(self, passes: usize, workers: usize) -> Vec<usize> {
        let mut sizes = vec![0; self.groups];
        (0..workers).for_each(|worker| sizes[self.group_of(worker, workers)] += 1);
        let mut dealt = vec![0; self.groups];
        let deal_one = |_| {
            // Every group gets one before any gets two.
            let ends = |&group: &usize| match dealt[group] {
                0 => 0.0,
                count => f64::from(count + 1) / f64::from(sizes[group]),
            };
            let soonest = (0..self.groups).min_by(|a, b| ends(a).total_cmp(&ends(b)));
            let group = soonest.expect("there is a group");
            dealt[group] += 1;
            group
        };
        (0..passes).map(deal_one).collect()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", counted(self.groups, "group"))?;
        match self.side_by_side {
            1 => write!(out, ", {} a worker", counted(self.crew.threads, "thread")),
            threads => write!(out, ", {threads} threads a worker with a pass each"),
        }
    }
}

/// The fewest workers with this memory each that hold one pass.
pub fn fewest_workers(job: &dyn Job, resources: &Resources) -> Option<usize> {
    let fits = |workers: usize| {
        let needs = job.needs(Crew { workers, threads: resources.threads, per_node: 1 });
        needs.memory <= resources.memory && (workers == 1 || needs.shares_layers)
    };
    if job.needs(Crew::lone(1)).memory <= resources.memory {
        return Some(1);
    }
    let mut enough =
        (0..=MOST_WORKERS.ilog2()).map(|power| 1 << power).find(|&count| fits(count))?;
    let mut too_few = enough / 2;
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        *(if fits(middle) { &mut enough } else { &mut too_few }) = middle;
    }
    Some(enough)
}
