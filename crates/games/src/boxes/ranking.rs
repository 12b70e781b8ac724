//! Dense numbers for the positions of a box.
//!
//! A **line** is a row of cells along the longest side, and a position gives each line a height.
//! Lines are in lexicographic order, so the heights of the first ones only bound the later ones.
//! Equal bounds share a **node**, and a lexicographic number is the sum of one offset a line
//! along a path of nodes. The cut splits the lines into a **head** and a **tail**, numbered apart.

use std::collections::HashMap;
use std::ops::Add;

use super::size::{MOST_POSITIONS, log2_positions_at_least, rounded_down, too_large};
use crate::Refusal;

/// Keeps the graph quick to build. Thin boxes need fewer, up to the limit on positions.
const MOST_ENTRIES: usize = 1 << 25;
/// The tails under one head are numbered in 16 bits, with one number to spare.
const MOST_TAILS: f64 = 65_535.0;

/// The nodes that choose the height of one line.
#[derive(Default)]
struct Level {
    /// The start and end of each node's edges, one for each height from 0. Nodes that differ only
    /// in their bound on this line have the same start, and so share their edges.
    spans: Vec<[u32; 2]>,
    child: Vec<u32>,
    offset: Vec<u32>,
    /// The ways to go on from each node to a whole position.
    endings: Vec<f64>,
    /// The ways to reach any of these nodes.
    beginnings: f64,
}

impl Level {
    fn edges(&self, node: u32) -> std::ops::Range<usize> {
        let [start, end] = self.spans[node as usize];
        start as usize..end as usize
    }

    /// For each edge, the sum of `of_child` over the edges before it in its nodes; and for each
    /// node, the sum over all its edges.
    fn sums<T: Copy + Default + Add<Output = T>>(&self, of_child: &[T]) -> (Vec<T>, Vec<T>) {
        let mut starts = vec![false; self.child.len()];
        self.spans.iter().for_each(|&[start, _]| starts[start as usize] = true);
        let mut before = vec![T::default(); self.child.len()];
        let through =
            |before: &[T], edge: usize| before[edge] + of_child[self.child[edge] as usize];
        for edge in (0..before.len()).filter(|&edge| !starts[edge]) {
            before[edge] = through(&before, edge - 1);
        }
        let totals =
            self.spans.iter().map(|&[_, end]| through(&before, end as usize - 1)).collect();
        (before, totals)
    }
}

pub(super) struct Ranking {
    /// The longest side.
    pub height: u16,
    /// The height of each line in the largest position.
    pub tops: Vec<u16>,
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
    /// Numbers the positions inside what is left when some cells are `bitten`. The sides must be
    /// above 1, longest first. `pick` is shown the possible cuts, cheapest first, and chooses one.
    pub fn new(
        sides: &[u32],
        bitten: &[Vec<u32>],
        pick: impl FnOnce(&[usize]) -> Option<usize>,
    ) -> Result<Ranking, Refusal> {
        let at_least = log2_positions_at_least(sides);
        if at_least > MOST_POSITIONS.log2() {
            return Err(too_large(at_least));
        }
        let too_intricate = || {
            Refusal::PastLimit(format!(
                "this box is too large: it has at least {:.1e} positions, and numbering them \
                 takes more than the limit of {MOST_ENTRIES} table entries",
                rounded_down(at_least.exp2())
            ))
        };
        let height = u16::try_from(sides.first().copied().unwrap_or(1)).ok();
        let height = height.filter(|&height| height < u16::MAX).ok_or_else(too_intricate)?;
        let lines = cells(sides.get(1..).unwrap_or_default());
        let reaches = |p: usize, q: usize| eats(&lines[p], &lines[q]);
        let depth = |q: usize| lines[q].iter().sum::<u32>();
        let touches = |p: usize, q: usize| reaches(p, q) && depth(p) + 1 == depth(q);
        let all = 0..lines.len();
        let beyond: Vec<Vec<_>> =
            all.clone().map(|p| (p + 1..all.end).filter(|&q| reaches(p, q)).collect()).collect();
        let before = all.map(|q| (0..q).filter(|&p| touches(p, q)).collect()).collect();
        let tops = after(vec![height; lines.len()], &lines, bitten);
        let levels = levels(&tops, &beyond).ok_or_else(too_intricate)?;

        let mut ranking = Ranking { height, tops, lines, beyond, before, cut: 0, levels };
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
    #[cfg(test)]
    pub fn cheapest(sides: &[u32]) -> Result<Ranking, Refusal> {
        Ranking::new(sides, &[], |cuts| cuts.first().copied())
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
            (level.offset, counts) = level.sums(&counts);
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
        after(self.tops.clone(), &self.lines, bites)
    }

    /// The numbers of a position's head and tail.
    pub fn locate(&self, heights: &[u16]) -> (u32, u16) {
        let (head, node) = self.rank_head(heights);
        (head, self.rank_tail(node, &heights[self.cut..]))
    }

    pub fn bytes(&self) -> f64 {
        let bytes = |level: &Level| 8 * level.child.len() + 16 * level.endings.len();
        self.levels.iter().map(bytes).sum::<usize>() as f64
    }
}

/// Whether a bite eats a cell.
pub(super) fn eats(bite: &[u32], cell: &[u32]) -> bool {
    bite.iter().zip(cell).all(|(from, x)| from <= x)
}

/// What these bites leave of the `heights` of the `lines`.
fn after<'a>(
    mut heights: Vec<u16>,
    lines: &[Vec<u32>],
    bites: impl IntoIterator<Item = &'a Vec<u32>>,
) -> Vec<u16> {
    for bite in bites {
        let (&keep, corner) = bite.split_first().unwrap_or((&0, &[]));
        for (_, height) in lines.iter().zip(&mut heights).filter(|(line, _)| eats(corner, line)) {
            *height = keep.min(u32::from(*height)) as u16;
        }
    }
    heights
}

/// The cells of a box in lexicographic order, counted from 0.
pub(super) fn cells(sides: &[u32]) -> Vec<Vec<u32>> {
    sides.iter().fold(vec![Vec::new()], |cells, &side| {
        cells.iter().flat_map(|cell| (0..side).map(|x| [&cell[..], &[x]].concat())).collect()
    })
}

/// A level for each line and one for the end, or `None` past [`MOST_ENTRIES`].
fn levels(tops: &[u16], beyond: &[Vec<usize>]) -> Option<Vec<Level>> {
    let mut levels = Vec::new();
    let mut nodes = vec![(tops.to_vec(), 1.0)];
    let mut entries = 0;
    for (line, beyond) in beyond.iter().enumerate() {
        let mut next: Vec<(Vec<u16>, f64)> = Vec::new();
        let mut numbers: HashMap<Vec<u16>, u32> = HashMap::new();
        // Under each choice of later bounds, a list with the child at each height, and the ways to
        // the node that is bounded there.
        let mut lists: Vec<Vec<(u32, f64)>> = Vec::new();
        let mut list_of: HashMap<&[u16], usize> = HashMap::new();
        for (bounds, ways) in &nodes {
            let index = *list_of.entry(&bounds[1..]).or_insert(lists.len());
            lists.resize(lists.len().max(index + 1), Vec::new());
            let (list, known) = (&mut lists[index], next.len());
            let listed = list.len();
            let (mut later, mut child) = (bounds[1..].to_vec(), None);
            for height in (listed as u16..=bounds[0]).rev() {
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
                list.push((child, 0.0));
            }
            list[listed..].reverse();
            list[bounds[0] as usize].1 = *ways;
            entries += list.len() - listed + (next.len() - known) * (later.len() + 16);
            if entries > MOST_ENTRIES {
                return None;
            }
        }
        let (mut level, mut starts) = (Level::default(), Vec::new());
        for list in lists {
            starts.push(level.child.len() as u32);
            level.child.extend(list.iter().map(|&(child, _)| child));
            level.beginnings += list.iter().rev().fold(0.0, |higher, &(child, ways)| {
                next[child as usize].1 += higher + ways;
                higher + ways
            });
        }
        for (bounds, _) in &nodes {
            let start = starts[list_of[&bounds[1..]]];
            level.spans.push([start, start + u32::from(bounds[0]) + 1]);
        }
        levels.push(level);
        nodes = next;
    }
    levels.push(Level { endings: vec![1.0], beginnings: nodes[0].1, ..Level::default() });
    for line in (0..beyond.len()).rev() {
        levels[line].endings = levels[line].sums(&levels[line + 1].endings).1;
    }
    Some(levels)
}
