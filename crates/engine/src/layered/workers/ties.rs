//! A graph partition: divides a stage's groups among parts, so that few rows cross between them.
//!
//! Two groups are *tied* if one writes rows for the other. The division is greedy, layer by layer,
//! and then annealed. It uses whole numbers and a fixed seed, so every worker gets the same one.

use std::cmp::Reverse;
use std::ops::Range;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::grouping::Groups;
use crate::layered::stage::Stage;

/// The rounds of annealing. The last two have no noise.
const ROUNDS: usize = 100;

/// A huge stage gets fewer rounds, so that they visit no more ties than this: about a second.
const MOST_VISITS: usize = 40_000_000;

/// One level of the deal. The *parts* and the *wholes* that they divide are both runs of
/// consecutive workers: nodes within the crew, or single workers within nodes.
#[derive(Clone, Copy)]
pub struct Split {
    pub workers: usize,
    pub per_part: usize,
    pub per_whole: usize,
}

impl Split {
    pub fn parts(self) -> usize {
        self.workers.div_ceil(self.per_part)
    }

    pub fn wholes(self) -> usize {
        self.workers.div_ceil(self.per_whole)
    }

    pub fn parts_of(self, whole: usize) -> Range<usize> {
        let each = self.per_whole.div_ceil(self.per_part);
        whole * each..self.parts().min((whole + 1) * each)
    }

    /// The workers of a part.
    pub fn size(self, part: usize) -> usize {
        self.per_part.min(self.workers - part * self.per_part)
    }
}

/// The rows that pass between a group and another. Groups are numbered through the whole stage.
#[derive(Clone, Copy)]
struct Tie {
    other: u32,
    rows: u32,
}

pub struct Ties {
    of_group: Vec<Vec<Tie>>,
    /// The groups of each layer, and the length of its rows.
    layers: Vec<(Range<usize>, u64)>,
}

/// Counts rows by group or by part, and lists only the counts that are not zero.
struct Tally {
    rows: Vec<u32>,
    used: Vec<usize>,
}

impl Tally {
    fn new(keys: usize) -> Tally {
        Tally { rows: vec![0; keys], used: Vec::new() }
    }

    #[inline]
    fn add(&mut self, key: usize, rows: u32) {
        if self.rows[key] == 0 {
            self.used.push(key);
        }
        self.rows[key] += rows;
    }

    fn drain(&mut self) -> impl Iterator<Item = (usize, u32)> {
        self.used.drain(..).map(|key| (key, std::mem::take(&mut self.rows[key])))
    }
}

/// A group that might move from one part to another, and the rows that would then not cross.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// The two parts in order, and whether it leaves the second.
    between: [u32; 2],
    backwards: bool,
    gain: Reverse<i32>,
    group: u32,
}

impl Ties {
    pub fn new(stage: &Stage, groups: &[Groups]) -> Ties {
        let (mut layers, mut total) = (Vec::new(), 0);
        for (rank, groups) in groups.iter().enumerate() {
            layers.push((total..total + groups.count(), stage.legs(rank).len() as u64));
            total += groups.count();
        }
        let (mut of_group, mut readers) = (vec![Vec::new(); total], Tally::new(total));
        for ([groups, next], (numbers, _)) in groups.array_windows().zip(&layers) {
            let reader = |arm| numbers.end + next.of_arm(arm);
            let (reader, first): (Vec<usize>, _) =
                (next.all().map(reader).collect(), next.all().start);
            for (group, arms) in numbers.clone().zip(groups.iter()) {
                stage.arms.passed_on(arms).for_each(|(arm, _)| readers.add(reader[arm - first], 1));
                for (reader, rows) in readers.drain() {
                    of_group[group].push(Tie { other: reader as u32, rows });
                    of_group[reader].push(Tie { other: group as u32, rows });
                }
            }
        }
        Ties { of_group, layers }
    }

    /// Gives each group one of the parts of its whole, and forgets the ties between wholes. No
    /// worker is left with more than its share of a layer, rounded up.
    pub fn divide(&mut self, wholes: &[usize], split: Split) -> Vec<usize> {
        if split.parts() == split.wholes() {
            return wholes.to_vec();
        }
        for (ties, &whole) in self.of_group.iter_mut().zip(wholes) {
            ties.retain(|tie| wholes[tie.other as usize] == whole);
        }
        let greedy = self.greedy(wholes, split);
        let annealed = self.anneal(greedy.clone(), split);
        std::cmp::min_by_key(greedy, annealed, |owners| self.crossing(owners))
    }

    /// The values that cross, counted at both ends.
    fn crossing(&self, owners: &[usize]) -> u64 {
        let of_group = |group: usize| {
            let cut =
                self.of_group[group].iter().filter(|it| owners[it.other as usize] != owners[group]);
            cut.map(|tie| u64::from(tie.rows)).sum::<u64>()
        };
        self.layers
            .iter()
            .map(|(groups, legs)| legs * groups.clone().map(of_group).sum::<u64>())
            .sum()
    }

    /// Counts a group's rows by the part at their other end, for the groups that have one yet.
    fn count_by_part(&self, group: usize, owners: &[usize], tally: &mut Tally) {
        for tie in &self.of_group[group] {
            owners.get(tie.other as usize).inspect(|&&part| tally.add(part, tie.rows));
        }
    }

    /// Deals one layer after another. The strongest ties to a part with room come first.
    fn greedy(&self, wholes: &[usize], split: Split) -> Vec<usize> {
        let (mut owners, mut tally) = (Vec::new(), Tally::new(split.parts()));
        for (groups, _) in &self.layers {
            let mut wishes = Vec::new();
            for group in groups.clone() {
                self.count_by_part(group, &owners, &mut tally);
                wishes.extend(tally.drain().map(|(part, rows)| (Reverse(rows), group, part)));
            }
            wishes.sort_unstable();
            let share = groups.len().div_ceil(split.workers);
            let mut room: Vec<usize> =
                (0..split.parts()).map(|it| share * split.size(it)).collect();
            let mut granted = vec![None; groups.len()];
            for (_, group, part) in wishes {
                if room[part] > 0 && granted[group - groups.start].is_none() {
                    (granted[group - groups.start], room[part]) = (Some(part), room[part] - 1);
                }
            }
            owners.extend(groups.clone().zip(granted).map(|(group, granted)| {
                granted.unwrap_or_else(|| {
                    let free = split.parts_of(wholes[group]).find(|&part| room[part] > 0);
                    *free.as_ref().inspect(|&&part| room[part] -= 1).expect("each whole has room")
                })
            }));
        }
        owners
    }

    /// Goes back and forth through the layers, and swaps pairs of a layer's groups wherever that
    /// gains. The gains have noise added, less in each round.
    fn anneal(&self, mut owners: Vec<usize>, split: Split) -> Vec<usize> {
        let ties: usize = self.of_group.iter().map(Vec::len).sum();
        // Among many parts nearly every tie is a move to sort, which makes a visit slower.
        let visits = ties.max(1) * (1 + split.parts_of(0).len() / 32).min(8);
        let rounds = (MOST_VISITS / visits).clamp(2, ROUNDS);
        let (mut random, mut tally) = (SplitMix64::seed_from_u64(1), Tally::new(split.parts()));
        let (mut layers, mut moves) = (self.layers.clone(), Vec::new());
        // The noise is scaled by 1/√parts, since each tie is weaker among many parts.
        let scale = (ROUNDS * split.parts_of(0).len().isqrt()) as u64;
        for round in 0..rounds {
            let heat = rounds.saturating_sub(round + 2) as u64;
            layers.reverse();
            for (groups, _) in &layers {
                for group in groups.clone() {
                    self.count_by_part(group, &owners, &mut tally);
                    let all: u32 = tally.used.iter().map(|&part| tally.rows[part]).sum();
                    let loudest = u64::from(all) * heat / scale;
                    let mut noisy = |rows: u32| {
                        (rows + ((u64::from(random.next_u32()) * loudest) >> 32) as u32) as i32
                    };
                    let (from, staying) = (owners[group], noisy(tally.rows[owners[group]]));
                    moves.extend(tally.drain().filter(|&(to, _)| to != from).map(|(to, rows)| {
                        Move {
                            between: [from.min(to) as u32, from.max(to) as u32],
                            backwards: from > to,
                            gain: Reverse(noisy(rows) - staying),
                            group: (group - groups.start) as u32,
                        }
                    }));
                }
                swap_best(&mut moves, &mut owners[groups.clone()]);
                moves.clear();
            }
        }
        owners
    }
}

/// For each two parts, pairs their best moves in opposite directions for as long as a pair gains.
fn swap_best(moves: &mut [Move], owners: &mut [usize]) {
    moves.sort_unstable();
    let mut moved = vec![false; owners.len()];
    for moves in moves.chunk_by(|a, b| a.between == b.between) {
        let (forwards, backwards) = moves.split_at(moves.partition_point(|it| !it.backwards));
        let (mut forwards, mut backwards) = (forwards.iter(), backwards.iter());
        while let Some(a) = forwards.find(|it| !moved[it.group as usize])
            && let Some(b) = backwards.find(|it| !moved[it.group as usize])
            && a.gain.0 + b.gain.0 > 0
        {
            owners.swap(a.group as usize, b.group as usize);
            (moved[a.group as usize], moved[b.group as usize]) = (true, true);
        }
    }
}
