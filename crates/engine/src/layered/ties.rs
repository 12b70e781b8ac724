//! Which groups of a stage write for which, and a choice of their workers that cuts few of those ties.
//!
//! The choice is greedy, layer by layer, and then annealed. All of it is in whole numbers and from
//! a fixed seed, so that every worker makes the same.

use std::cmp::Reverse;
use std::iter::repeat_n;

use super::deal::Groups;
use super::stage::Stage;

/// How often each layer is improved. The last two rounds have no noise.
const ROUNDS: u64 = 100;

/// A huge stage gets fewer rounds, so that they weigh no more ties than this: a second or two.
const MOST_WEIGHED: usize = 40_000_000;

/// For each layer, the worker of each group.
pub type Owners = Vec<Vec<usize>>;

/// The rows that a group reads from a group of the layer before, or writes for one of the next.
#[derive(Clone, Copy)]
struct Tie {
    layer: usize,
    group: usize,
    rows: i64,
}

/// By layer and group.
pub struct Ties(Vec<Vec<Vec<Tie>>>);

/// A group that might move from one worker to another, and the rows that would then not cross.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// The two workers in order, and whether it leaves the second.
    between: [usize; 2],
    backwards: bool,
    gain: Reverse<i64>,
    group: usize,
}

impl Ties {
    pub fn new(stage: &Stage, layers: &[Groups]) -> Ties {
        let mut ties: Vec<Vec<Vec<Tie>>> =
            layers.iter().map(|it| vec![Vec::new(); it.count()]).collect();
        let mut readers = Vec::new();
        for (layer, [groups, next]) in layers.array_windows().enumerate() {
            for (group, arms) in groups.iter().enumerate() {
                readers.clear();
                readers.extend(stage.arms.passed_on(arms).map(|(arm, _)| next.of_arm(arm)));
                readers.sort_unstable();
                for same in readers.chunk_by(|a, b| a == b) {
                    let rows = same.len() as i64;
                    ties[layer][group].push(Tie { layer: layer + 1, group: same[0], rows });
                    ties[layer + 1][same[0]].push(Tie { layer, group, rows });
                }
            }
        }
        Ties(ties)
    }

    /// Gives each worker equally many groups of each layer, or one more.
    pub fn owners(&self, stage: &Stage, workers: usize) -> Owners {
        let mut greedy = Owners::new();
        for layer in 0..self.0.len() {
            greedy.push(self.follow(layer, &greedy, workers));
        }
        let (mut annealed, mut seed) = (greedy.clone(), 1);
        let ties: usize = self.0.iter().flatten().map(Vec::len).sum();
        let rounds = ((MOST_WEIGHED / ties.max(1)) as u64).clamp(2, ROUNDS);
        for round in 0..rounds {
            for step in 0..self.0.len() {
                let layer = if round % 2 == 0 { self.0.len() - 1 - step } else { step };
                let heat = rounds.saturating_sub(round + 2);
                self.improve(layer, &mut annealed, workers, heat, &mut seed);
            }
        }
        let crossing = |owners: &Owners| self.crossing(stage, owners);
        std::cmp::min_by_key(greedy, annealed, crossing)
    }

    /// The values that cross, counted at both ends.
    fn crossing(&self, stage: &Stage, owners: &Owners) -> u64 {
        let of_layer = |(layer, groups): (usize, &Vec<Vec<Tie>>)| {
            let cut = |(ties, &owner): (&Vec<Tie>, _)| {
                let cut = ties.iter().filter(|tie| owners[tie.layer][tie.group] != owner);
                cut.map(|tie| tie.rows as u64).sum::<u64>()
            };
            groups.iter().zip(&owners[layer]).map(cut).sum::<u64>() * stage.legs(layer).len() as u64
        };
        self.0.iter().enumerate().map(of_layer).sum()
    }

    /// A group's rows to or from each worker that it has ties with, in the layers dealt so far.
    fn by_worker(&self, layer: usize, group: usize, owners: &Owners, sums: &mut Vec<(usize, i64)>) {
        sums.clear();
        for tie in &self.0[layer][group] {
            let Some(worker) = owners.get(tie.layer).map(|owners| owners[tie.group]) else {
                continue;
            };
            match sums.iter_mut().find(|(known, _)| *known == worker) {
                Some((_, rows)) => *rows += tie.rows,
                None => sums.push((worker, tie.rows)),
            }
        }
    }

    /// Deals a layer after those `before` it: the strongest ties to a worker with room come first.
    fn follow(&self, layer: usize, before: &Owners, workers: usize) -> Vec<usize> {
        let (groups, mut strongest, mut sums) = (self.0[layer].len(), Vec::new(), Vec::new());
        for group in 0..groups {
            self.by_worker(layer, group, before, &mut sums);
            strongest.extend(sums.iter().map(|&(worker, rows)| (Reverse(rows), group, worker)));
        }
        strongest.sort_unstable();
        let (mut room, mut owners) = (vec![groups.div_ceil(workers); workers], vec![None; groups]);
        for (_, group, worker) in strongest {
            if owners[group].is_none() && room[worker] > 0 {
                (owners[group], room[worker]) = (Some(worker), room[worker] - 1);
            }
        }
        let mut vacancies = room.iter().enumerate().flat_map(|(w, &room)| repeat_n(w, room));
        owners.into_iter().map(|owner| owner.or_else(|| vacancies.next()).unwrap_or(0)).collect()
    }

    /// Swaps pairs of a layer's groups wherever that gains, by figures that are the noisier the more
    /// `heat` there is.
    fn improve(
        &self,
        layer: usize,
        owners: &mut Owners,
        workers: usize,
        heat: u64,
        seed: &mut u64,
    ) {
        let (mut moves, mut sums) = (Vec::new(), Vec::new());
        for (group, &from) in owners[layer].iter().enumerate() {
            self.by_worker(layer, group, owners, &mut sums);
            // Among many workers each tie is weak, and as much noise would drown them.
            let all: i64 = sums.iter().map(|&(_, rows)| rows).sum();
            let loudest = all * heat as i64 / (ROUNDS as i64 * workers.isqrt() as i64);
            let mut noise = || {
                *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                ((*seed >> 40) as i64 * loudest) >> 24
            };
            let staying =
                sums.iter().find(|(worker, _)| *worker == from).map_or(0, |it| it.1) + noise();
            for &(to, rows) in sums.iter().filter(|(worker, _)| *worker != from) {
                let (between, gain) =
                    ([from.min(to), from.max(to)], Reverse(rows + noise() - staying));
                moves.push(Move { between, backwards: from > to, gain, group });
            }
        }
        moves.sort_unstable();
        let (owners, mut moved) = (&mut owners[layer], vec![false; self.0[layer].len()]);
        for moves in moves.chunk_by(|a, b| a.between == b.between) {
            let (forwards, backwards) = moves.split_at(moves.partition_point(|it| !it.backwards));
            let (mut forwards, mut backwards) = (forwards.iter(), backwards.iter());
            while let Some(a) = forwards.find(|it| !moved[it.group])
                && let Some(b) = backwards.find(|it| !moved[it.group])
                && a.gain.0 + b.gain.0 > 0
            {
                owners.swap(a.group, b.group);
                (moved[a.group], moved[b.group]) = (true, true);
            }
        }
    }
}
