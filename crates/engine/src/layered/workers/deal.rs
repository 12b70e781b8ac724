//! Which worker computes each group.
//!
//! Every worker derives the same deals from the schedule alone. The groups are divided among the
//! nodes first, and then among the workers of each node. Both times the [ties](super::ties) decide,
//! so that few rows cross.

use std::ops::Range;

use super::grouping::Groups;
use super::ties::{Split, Ties};
use crate::Crew;
use crate::layered::packing::Packing;
use crate::layered::stage::Stage;

/// A layer's groups and their workers.
#[derive(Clone, Debug)]
pub struct Deal {
    pub groups: Groups,
    pub owners: Vec<usize>,
    /// Each run of arms that have one owner, and that owner.
    pub runs: Vec<(Range<usize>, usize)>,
}

impl Deal {
    /// The deals of all a stage's layers.
    pub fn all(stage: &Stage, packing: Packing, crew: Crew) -> Vec<Deal> {
        let groups = |rank| Groups::new(stage.layer(rank).all(), packing, crew);
        let layers: Vec<Groups> = (0..stage.ranks()).map(groups).collect();
        let mut owners = vec![0; layers.iter().map(|groups| groups.count()).sum()];
        if crew.workers > 1 {
            let (mut ties, Crew { workers, per_node, .. }) = (Ties::new(stage, &layers), crew);
            let nodes = Split { workers, per_part: per_node, per_whole: workers.max(per_node) };
            for split in [nodes, Split { workers, per_part: 1, per_whole: per_node }] {
                owners = ties.divide(&owners, split);
                alternate(&mut owners, stage, &layers, split);
            }
        }
        let mut owners = owners.into_iter();
        let deal =
            |groups: Groups| Deal::new(groups, owners.by_ref().take(groups.count()).collect());
        layers.into_iter().map(deal).collect()
    }

    fn new(groups: Groups, owners: Vec<usize>) -> Deal {
        let runs = owners.chunk_by(|a, b| a == b).scan(0, |next, owners| {
            let first = std::mem::replace(next, *next + owners.len());
            Some((groups.arms_of(first..*next), owners[0]))
        });
        Deal { groups, runs: runs.collect(), owners }
    }

    #[inline]
    pub fn owner_of(&self, arm: usize) -> usize {
        if let [(_, only)] = self.runs[..] { only } else { self.owners[self.groups.of_arm(arm)] }
    }

    pub fn groups_of(&self, worker: usize) -> impl Iterator<Item = usize> {
        (0..self.groups.count()).filter(move |&group| self.owners[group] == worker)
    }
}

/// Renames the parts, so that those with the most full arms in one stage have the fewest in the
/// next. They then read much of the handover that they wrote, and never hold two handovers.
fn alternate(owners: &mut [usize], stage: &Stage, layers: &[Groups], split: Split) {
    let mut full_arms = vec![0; split.parts()];
    let groups = layers.iter().zip(stage.arms.layers());
    let groups = groups.flat_map(|(groups, layer)| groups.iter().map(|it| layer.full_among(&it)));
    owners.iter().zip(groups).for_each(|(&owner, full)| full_arms[owner] += full.len());
    let mut names: Vec<usize> = (0..split.parts()).collect();
    for whole in 0..split.wholes() {
        // A last node with fewer workers has less room, and so keeps its name.
        let equals = split.parts_of(whole).filter(|&part| split.size(part) == split.per_part);
        let equals: Vec<usize> = equals.collect();
        let mut order = equals.clone();
        order.sort_by_key(|&part| full_arms[part]);
        order.rotate_right(stage.index as usize % 2 * (equals.len() / 2));
        order.into_iter().zip(equals).for_each(|(part, name)| names[part] = name);
    }
    owners.iter_mut().for_each(|owner| *owner = names[*owner]);
}
