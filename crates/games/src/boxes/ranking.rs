//! Dense numbers for the positions of a box.
//!
//! A **line** is a row of cells along the longest side, and a position gives each line a height.
//! Lines are in lexicographic order, so the heights of the first ones only bound the later ones.
//! Equal bounds share a **node**, and a lexicographic number is the sum of one offset a line
//! along a path of nodes. The cut splits the lines into a **head** and a **tail**, numbered apart.

use std::collections::HashMap;

use super::size::{MOST_POSITIONS, log2_positions_at_least, rounded_down, too_large};
use crate::Refusal;

/// Keeps the graph quick to build; only boxes of hundreds of millions of positions have more.
const MOST_EDGES: usize = 1 << 23;
/// The tails under one head are numbered in 16 bits, with one number to spare.
const MOST_TAILS: f64 = 65_535.0;

/// The nodes that choose the height of one line.
#[derive(Default)]
struct Level {
    /// The edges of node i, one for each height from 0, are `first[i]..first[i + 1]`.
    first: Vec<u32>,
    child: Vec<u32>,
    offset: Vec<u32>,
    /// The ways to go on from each node to a whole position.
    endings: Vec<f64>,
    /// The ways to reach any of these nodes.
    beginnings: f64,
}

impl Level {
    fn edges(&self, node: u32) -> std::ops::Range<usize> {
        self.first[node as usize] as usize..self.first[node as usize + 1] as usize
    }
}

pub(super) struct Ranking {
    /// The longest side.
    pub height: u16,
    /// The coordinates of each line, from 0.
    pub lines: Vec<Vec<u32>>,
    /// For each line, the later ones that its bites reach.
    pub beyond: Vec<Vec<usize>>,
    /// For each line, the earlier ones that touch it.
    pub before: Vec<Vec<usize>>,
    /// The number of lines in the head.
    pub cut: usize,
    levels: Vec<Level>,
}

impl Ranking {
    /// The sides must be above 1, longest first. `pick` is shown the possible cuts, cheapest first,
    /// and chooses one.
    pub fn new(
        sides: &[u32],
        pick: impl FnOnce(&[usize]) -> Option<usize>,
    ) -> Result<Ranking, Refusal> {
        let at_least = log2_positions_at_least(sides);
        if at_least > MOST_POSITIONS.log2() {
            return Err(too_large(at_least));
        }
        let too_intricate = || {
            Refusal::PastLimit(format!(
                "this box is too large: it has at least {:.1e} positions, and numbering them \
                 takes more than the limit of {MOST_EDGES} table entries",
                rounded_down(at_least.exp2())
            ))
        };
        let height = u16::try_from(sides.first().copied().unwrap_or(1)).ok();
        let height = height.filter(|&height| height < u16::MAX).ok_or_else(too_intricate)?;
        let lines = cells(sides.get(1..).unwrap_or_default());
        let reaches = |p: usize, q: usize| lines[p].iter().zip(&lines[q]).all(|(a, b)| a <= b);
        let depth = |q: usize| lines[q].iter().sum::<u32>();
        let touches = |p: usize, q: usize| reaches(p, q) && depth(p) + 1 == depth(q);
        let all = 0..lines.len();
        let beyond: Vec<Vec<_>> =
            all.clone().map(|p| (p + 1..all.end).filter(|&q| reaches(p, q)).collect()).collect();
        let before = all.map(|q| (0..q).filter(|&p| touches(p, q)).collect()).collect();
        let levels = levels(height, &beyond).ok_or_else(too_intricate)?;

        let mut ranking = Ranking { height, lines, beyond, before, cut: 0, levels };
        if ranking.positions() > MOST_POSITIONS {
            return Err(too_large(ranking.positions().log2()));
        }
        let cuts = ranking.cuts_by_cost();
        cuts.first().ok_or_else(too_intricate)?;
        let unfit = || Refusal::Invalid("the lines of this box cannot be cut there".into());
        ranking.cut = pick(&cuts).filter(|cut| cuts.contains(cut)).ok_or_else(unfit)?;
        ranking.number();
        Ok(ranking)
    }

    /// With the cheapest cut.
    pub fn cheapest(sides: &[u32]) -> Result<Ranking, Refusal> {
        Ranking::new(sides, |cuts| cuts.first().copied())
    }

    /// The cuts for which heads and tails can be numbered. They are sorted by cost, which is the
    /// work outside the loops over tails.
    fn cuts_by_cost(&self) -> Vec<usize> {
        let fits = |&cut: &usize| {
            let level = &self.levels[cut];
            level.beginnings < 1e9 && level.endings.iter().all(|&tails| tails <= MOST_TAILS)
        };
        let cost = |cut: usize| {
            let level = &self.levels[cut];
            level.beginnings + 0.5 * level.endings.iter().sum::<f64>()
        };
        let mut cuts: Vec<usize> = (1..=self.lines.len()).filter(fits).collect();
        cuts.sort_by(|&a, &b| cost(a).total_cmp(&cost(b)));
        cuts
    }

    /// Fills in the offsets, counting afresh from the cut.
    fn number(&mut self) {
        let mut counts = vec![1];
        for line in (0..self.lines.len()).rev() {
            if line + 1 == self.cut {
                counts.fill(1);
            }
            let level = &mut self.levels[line];
            level.offset = vec![0; level.child.len()];
            let nodes = 0..level.endings.len();
            let number = |node: usize| {
                level.edges(node as u32).fold(0, |sum, edge| {
                    level.offset[edge] = sum;
                    sum + counts[level.child[edge] as usize]
                })
            };
            counts = nodes.map(number).collect();
        }
    }

    pub fn positions(&self) -> f64 {
        self.levels[0].endings[0]
    }

    pub fn tail_lines(&self) -> usize {
        self.lines.len() - self.cut
    }

    pub fn heads(&self) -> u32 {
        self.levels[self.cut].beginnings as u32
    }

    /// The nodes at the cut.
    pub fn nodes(&self) -> u32 {
        self.levels[self.cut].endings.len() as u32
    }

    /// The number of tails under a node at the cut.
    pub fn tails(&self, node: u32) -> usize {
        self.levels[self.cut].endings[node as usize] as usize
    }

    /// The number of a head, and the node that it leads to.
    #[inline]
    pub fn rank_head(&self, heights: &[u16]) -> (u32, u32) {
        self.rank(0, 0, &heights[..self.cut])
    }

    /// The number of a tail under `node`. Heights above the node's bounds are cut down to them.
    #[inline]
    pub fn rank_tail(&self, node: u32, tail: &[u16]) -> u16 {
        self.rank(self.cut, node, tail).0 as u16
    }

    #[inline]
    fn rank(&self, line: usize, node: u32, heights: &[u16]) -> (u32, u32) {
        let path = self.levels[line..].iter().zip(heights);
        path.fold((0, node), |(number, node), (level, &height)| {
            let edges = level.edges(node);
            let edge = (edges.start + height as usize).min(edges.end - 1);
            (number + level.offset[edge], level.child[edge])
        })
    }

    /// Writes the head of this number, and returns the node that it leads to.
    pub fn unrank_head(&self, number: u32, head: &mut [u16]) -> u32 {
        self.unrank(0, 0, number, head)
    }

    pub fn unrank_tail(&self, node: u32, number: usize, tail: &mut [u16]) {
        self.unrank(self.cut, node, number as u32, tail);
    }

    fn unrank(&self, line: usize, mut node: u32, mut number: u32, heights: &mut [u16]) -> u32 {
        for (level, height) in self.levels[line..].iter().zip(heights) {
            let edges = level.edges(node);
            let found = level.offset[edges.clone()].partition_point(|&offset| offset <= number) - 1;
            *height = found as u16;
            number -= level.offset[edges.start + found];
            node = level.child[edges.start + found];
        }
        node
    }

    /// The head of the position at this share of the lexicographic order, and its node.
    pub fn head_at(&self, share: f64, head: &mut [u16]) -> u32 {
        let (mut node, mut left) = (0, share * self.positions());
        for (pair, height) in self.levels.windows(2).zip(head) {
            *height = 0;
            for (edge, next_height) in pair[0].edges(node).zip(0..) {
                (node, *height) = (pair[0].child[edge], next_height);
                if left < pair[1].endings[node as usize] {
                    break;
                }
                left -= pair[1].endings[node as usize];
            }
        }
        node
    }

    /// The position left by biting these cells, counted from 0 with the longest side first.
    pub fn after<'a>(&self, bites: impl IntoIterator<Item = &'a Vec<u32>>) -> Vec<u16> {
        let mut heights = vec![self.height; self.lines.len()];
        for bite in bites {
            let (&keep, corner) = bite.split_first().unwrap_or((&0, &[]));
            for (line, height) in self.lines.iter().zip(&mut heights) {
                if line.iter().zip(corner).all(|(a, b)| a >= b) {
                    *height = keep.min(u32::from(*height)) as u16;
                }
            }
        }
        heights
    }

    /// The numbers of a position's head and tail.
    pub fn locate(&self, heights: &[u16]) -> (u32, u16) {
        let (head, node) = self.rank_head(heights);
        (head, self.rank_tail(node, &heights[self.cut..]))
    }

    pub fn bytes(&self) -> f64 {
        let bytes = |level: &Level| 8 * level.child.len() + 12 * level.endings.len();
        self.levels.iter().map(bytes).sum::<usize>() as f64
    }
}

/// The cells of a box in lexicographic order, counted from 0.
pub(super) fn cells(sides: &[u32]) -> Vec<Vec<u32>> {
    sides.iter().fold(vec![Vec::new()], |cells, &side| {
        cells.iter().flat_map(|cell| (0..side).map(|x| [&cell[..], &[x]].concat())).collect()
    })
}

/// A level for each line and one for the end, or `None` past [`MOST_EDGES`].
fn levels(height: u16, beyond: &[Vec<usize>]) -> Option<Vec<Level>> {
    let mut levels = Vec::new();
    let mut nodes = vec![(vec![height; beyond.len()], 1.0)];
    let (mut edges, mut entries) = (0, 0);
    for (line, beyond) in beyond.iter().enumerate() {
        let mut level = Level { first: vec![0], ..Level::default() };
        let mut next: Vec<(Vec<u16>, f64)> = Vec::new();
        let mut numbers: HashMap<Vec<u16>, u32> = HashMap::new();
        edges += nodes.iter().map(|(bounds, _)| bounds[0] as usize + 1).sum::<usize>();
        entries += nodes.len() * (nodes[0].0.len() + 16);
        if edges.max(entries) > MOST_EDGES {
            return None;
        }
        for (bounds, ways) in &nodes {
            let (mut later, mut child) = (bounds[1..].to_vec(), None);
            let start = level.child.len();
            for height in (0..=bounds[0]).rev() {
                for bound in beyond.iter().map(|q| q - line - 1) {
                    if later[bound] > height {
                        (later[bound], child) = (height, None);
                    }
                }
                let child = *child.get_or_insert_with(|| {
                    numbers.get(&later).copied().unwrap_or_else(|| {
                        numbers.insert(later.clone(), next.len() as u32);
                        next.push((later.clone(), 0.0));
                        next.len() as u32 - 1
                    })
                });
                next[child as usize].1 += ways;
                level.child.push(child);
            }
            level.child[start..].reverse();
            level.first.push(level.child.len() as u32);
            level.beginnings += ways;
        }
        levels.push(level);
        nodes = next;
    }
    levels.push(Level { endings: vec![1.0], beginnings: nodes[0].1, ..Level::default() });
    for line in (0..beyond.len()).rev() {
        let (level, next) = (&levels[line], &levels[line + 1]);
        let endings = |node: usize| {
            let children = &level.child[level.edges(node as u32)];
            children.iter().map(|&child| next.endings[child as usize]).sum()
        };
        levels[line].endings = (0..level.first.len() - 1).map(endings).collect();
    }
    Some(levels)
}
