//! How a job's passes are spread over workers and threads, and which spread is fastest.

use std::str::FromStr;

use num_integer::gcd;
use serde::{Deserialize, Serialize};

use crate::{Crew, Needs};

/// Up to this memory, the layers of a pass are so short that threads which share them often wait.
const SMALL_PASS: f64 = 500e6;
/// How much longer such a pass takes than its cost model says.
const THREADS_WAITING: f64 = 1.25;
/// The same for workers that share a pass, since they meet after every layer.
const WORKERS_WAITING: f64 = 1.08;
/// Large passes run side by side, in a multiple of the memory, only if that gains this much.
const WORTH_THE_MEMORY: f64 = 1.05;
/// If nothing fits, the layout shown is the fastest within this multiple of the least memory.
const NEAR_THE_LEAST: f64 = 1.25;

/// Into how many groups the workers split, each running passes of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Groups {
    /// This many, which differ in size by at most one worker.
    Fixed(usize),
    /// As many as finish soonest within the memory.
    #[default]
    Auto,
}

impl FromStr for Groups {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Groups, Self::Err> {
        match text.parse() {
            Ok(groups @ 1..) => Ok(Groups::Fixed(groups)),
            _ if text == "auto" => Ok(Groups::Auto),
            _ => Err("give a number of groups from 1 up, or `auto`"),
        }
    }
}

/// What a job has to work with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cluster {
    /// All the workers.
    pub crew: Crew,
    /// The bytes that each may use.
    pub memory: f64,
    /// The bytes a second that a node can send, and receive.
    pub network: f64,
    /// The groups that the user asked for.
    pub groups: Groups,
}

/// Who runs what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The groups of workers.
    pub groups: usize,
    /// The passes that each group runs at once, on threads of their own.
    pub side_by_side: usize,
    /// Who computes one pass, in the smallest group.
    pub crew: Crew,
}

/// A layout with what it takes, by the cost model.
#[derive(Clone, Copy, Debug)]
pub struct Costed {
    /// The layout.
    pub layout: Layout,
    /// The peak bytes of one worker.
    pub memory: f64,
    /// The wall time of all the passes.
    pub seconds: f64,
}

impl Cluster {
    /// The network, unless the user says: 10 GiB a second, as on InfiniBand.
    pub const NETWORK: f64 = (10u64 << 30) as f64;

    /// One worker.
    pub fn lone(threads: usize, memory: f64) -> Cluster {
        let crew = Crew::lone(threads);
        Cluster { crew, memory, network: Cluster::NETWORK, groups: Groups::Auto }
    }

    /// The fastest layout of `passes` that fits the memory, or else one of the smallest.
    pub fn lay_out(&self, needs: &dyn Fn(Crew) -> Needs, passes: usize) -> Costed {
        let (workers, passes) = (self.crew.workers, passes.max(1));
        let most = workers.min(passes);
        let groupings = match self.groups {
            _ if workers == 1 || !needs(self.crew).shares_layers => vec![workers],
            Groups::Fixed(groups) => vec![groups.clamp(1, most)],
            // Of groupings with the same smallest group, that with the most groups is best.
            Groups::Auto => (1..=most)
                .rev()
                .filter(|&groups| groups == most || workers / groups > workers / (groups + 1))
                .collect(),
        };
        let crews = |groups| self.crews(needs, groups).into_iter().map(move |crew| (groups, crew));
        let cost = |(groups, crew)| self.cost(groups, crew, needs(crew), passes);
        let all: Vec<Costed> = groupings.into_iter().flat_map(crews).map(cost).collect();
        let least = all.iter().map(|it| it.memory).fold(f64::INFINITY, f64::min);
        let room = if least <= self.memory { self.memory } else { least * NEAR_THE_LEAST };
        let score = |it: &Costed| {
            let at_once = it.layout.side_by_side;
            let is_greedy = at_once > 1 && it.memory > at_once as f64 * SMALL_PASS;
            it.seconds * if is_greedy { WORTH_THE_MEMORY } else { 1.0 }
        };
        let fitting = all.iter().filter(|it| it.memory <= room);
        *fitting.min_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(&all[0])
    }

    /// The crews that can compute a pass in this many groups, those with most threads first.
    fn crews(&self, needs: &dyn Fn(Crew) -> Needs, groups: usize) -> Vec<Crew> {
        let Crew { workers: all, threads, per_node } = self.crew;
        let workers = all / groups;
        if groups < all {
            let per_node = match all % groups {
                _ if groups == 1 || all <= per_node => per_node.min(workers),
                0 => gcd(workers, per_node),
                _ => 1,
            };
            return vec![Crew { workers, threads, per_node }];
        }
        if threads == 1 || !needs(Crew::lone(threads)).threaded {
            return vec![Crew::lone(1)];
        }
        let mut crews = Vec::from_iter((1..=threads).map(|at_once| Crew::lone(threads / at_once)));
        crews.dedup();
        crews
    }

    fn cost(&self, groups: usize, crew: Crew, needs: Needs, passes: usize) -> Costed {
        let room = (self.memory / needs.memory.max(1.0)) as usize;
        let at_once = if groups < self.crew.workers { 1 } else { self.crew.threads / crew.threads };
        let side_by_side = at_once.min(passes.div_ceil(groups)).min(room).max(1);
        let layout = Layout { groups, side_by_side, crew };
        let threads_wait = crew.threads > 1 && needs.memory * crew.workers as f64 <= SMALL_PASS;
        let computing = needs.seconds
            * if threads_wait { THREADS_WAITING } else { 1.0 }
            * if crew.workers > 1 { WORKERS_WAITING } else { 1.0 };
        // Rows travel while others are computed. The choice does not count on that, since it
        // cannot know how fast these cores are: on faster ones the network's time shows.
        let pass = computing + self.network_seconds(crew, needs.link_bytes);
        let memory = needs.memory * side_by_side as f64;
        Costed { layout, memory, seconds: pass * layout.turns(passes) }
    }

    /// How long a pass keeps a node's link busy, if a node of its crew sends this many bytes.
    /// A node may hold parts of several crews.
    pub fn network_seconds(&self, crew: Crew, link_bytes: f64) -> f64 {
        let crews = self.crew.per_node.div_ceil(crew.per_node);
        link_bytes * crews as f64 / self.network
    }
}

impl Layout {
    /// The threads that each worker keeps busy.
    pub fn threads(self) -> usize {
        self.side_by_side * self.crew.threads
    }

    /// The passes that run at once.
    pub fn passes_at_once(self) -> usize {
        self.groups.saturating_mul(self.side_by_side)
    }

    /// How many passes the busiest pass loop runs.
    pub fn turns(self, passes: usize) -> f64 {
        passes.div_ceil(self.passes_at_once()) as f64
    }

    /// The group of a worker. Neighbours, who share a node, share a group.
    pub fn group_of(self, worker: usize, workers: usize) -> usize {
        worker * self.groups / workers
    }

    /// The group of each of `passes` in turn; larger groups get more.
    pub fn deal(self, passes: usize, workers: usize) -> Vec<usize> {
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
