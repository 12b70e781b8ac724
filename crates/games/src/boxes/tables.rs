//! What a sweep looks up: the order of the heads, and where each bite sends each tail.

use std::sync::{Arc, OnceLock};

use super::allocation::reserve;
use super::ranking::Ranking;

/// The index tables that all the heads of one node share.
pub(super) struct Node {
    /// For each tail and each of its lines, the tail left by biting that line's last cell. An
    /// empty line has the number after the last tail.
    pub within: Vec<u16>,
    /// For each line of the head, where a bite there sends each tail if it lowers their bounds. It
    /// then takes one off the highest bounds that it reaches, whichever head it is in.
    lowered: Vec<OnceLock<(u32, Arc<[u16]>)>>,
}

pub(super) struct Tables {
    pub nodes: Vec<OnceLock<Node>>,
    /// For each area, its heads as (node, number), so that neighbours share their tables.
    pub layers: Vec<Vec<(u32, u32)>>,
    /// How many heads are in `layers` so far.
    listed: u32,
}

impl Tables {
    pub fn new(ranking: &Ranking) -> Tables {
        let layers = vec![Vec::new(); area(&ranking.tops[..ranking.cut]) + 1];
        let mut nodes = Vec::new();
        reserve(&mut nodes, ranking.nodes() as usize);
        nodes.resize_with(ranking.nodes() as usize, OnceLock::new);
        Tables { nodes, layers, listed: 0 }
    }

    /// Sorts at most this many more heads into their layers. Returns whether all are sorted.
    pub fn list(&mut self, ranking: &Ranking, most: u32) -> bool {
        let (mut head, end) = (vec![0; ranking.cut], self.listed.saturating_add(most));
        while self.listed < end.min(ranking.heads()) {
            let node = ranking.unrank_head(self.listed, &mut head);
            let layer = &mut self.layers[area(&head)];
            reserve(layer, 1);
            layer.push((node, self.listed));
            self.listed += 1;
        }
        self.listed == ranking.heads()
    }
}

impl Node {
    pub fn new(ranking: &Ranking, node: u32) -> Node {
        let (count, lines) = (ranking.tails(node), ranking.tail_lines());
        let mut within = Vec::with_capacity(count * lines);
        let mut tail = vec![0; lines];
        for number in 0..count {
            ranking.unrank_tail(node, number, &mut tail);
            for line in 0..lines {
                let height = tail[line];
                tail[line] = height.saturating_sub(1);
                // Ranking cuts the later lines down, as the bite does.
                within.push(if height == 0 {
                    count as u16
                } else {
                    ranking.rank_tail(node, &tail)
                });
                tail[line] = height;
            }
        }
        Node { within, lowered: vec![OnceLock::new(); ranking.cut] }
    }

    /// Where the tails of this `node` go when a bite in `line` lowers their bounds to `lower`.
    pub fn lowering(&self, ranking: &Ranking, node: u32, line: usize, lower: u32) -> &[u16] {
        let build = || {
            let mut known = self.lowered.iter().filter_map(OnceLock::get);
            if let Some(same) = known.find(|(other, _)| *other == lower) {
                return same.clone();
            }
            let mut tail = vec![0; ranking.tail_lines()];
            let lowered = |number| {
                ranking.unrank_tail(node, number, &mut tail);
                ranking.rank_tail(lower, &tail)
            };
            (lower, (0..ranking.tails(node)).map(lowered).collect())
        };
        &self.lowered[line].get_or_init(build).1
    }
}

pub(super) fn area(head: &[u16]) -> usize {
    head.iter().map(|&height| height as usize).sum()
}

/// For how many layers the running sum of `line` is read, or 0 if that line cannot grow.
///
/// Its last reader is the largest head that a bite of the line's last cell brings back here.
pub(super) fn lifetime(
    ranking: &Ranking,
    head: &[u16],
    line: usize,
    grown: &mut Vec<u16>,
) -> usize {
    let height = head[line];
    let can_grow = |heights: &[u16], q: usize| {
        heights[q] == height
            && height < ranking.tops[q]
            && ranking.before[q].iter().all(|&p| heights[p] > height)
    };
    if !can_grow(head, line) {
        return 0;
    }
    grown.clear();
    grown.extend_from_slice(head);
    grown[line] += 1;
    let mut cells = 1;
    for &q in ranking.beyond[line].iter().take_while(|&&q| q < head.len()) {
        if can_grow(grown, q) {
            grown[q] += 1;
            cells += 1;
        }
    }
    cells
}
