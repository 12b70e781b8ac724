//! Visits every position of a poset after all that it can be bitten to, with no table of positions.
//!
//! Let t be the top of position I in chain c, and J what biting t leaves. The bites of I in c are
//! that of t, and those of J in c. So J hands on one **running sum**, its own value plus its bites
//! in c, and I reads one sum a chain.
//!
//! The positions form a tree, in which the parent lacks the last element. It is walked depth first,
//! later elements first. Below the node that added t, the positions with nothing above t are met
//! in the same order as their J were, one after another, so a counter finds J's sum. Adding an
//! element above t leaves J as it is, and starts that counter again from J.

use super::Layout;
use super::chains::MOST_CHAINS;

/// No element: the end of a chain.
const NONE: u32 = u32::MAX;

pub struct Walk<'a> {
    layout: &'a Layout,
    width: usize,
    /// The elements of the position, rising.
    path: Vec<u32>,
    /// For each node of the path and each chain, the slot that it reads.
    reads: Vec<u32>,
    /// Likewise, the slot that the counter has reached below it.
    reached: Vec<u32>,
    /// For each element, how many of those that it was given above are absent.
    missing: Vec<u32>,
    /// For each chain: how many of its elements are there, the first that is not, and the slot
    /// that it writes.
    heights: [u32; MOST_CHAINS],
    next: [u32; MOST_CHAINS],
    writes: [u32; MOST_CHAINS],
    /// The chains whose next element could be added.
    open: u64,
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize % MOST_CHAINS);
        set &= set.wrapping_sub(1);
        bit
    })
}

impl<'a> Walk<'a> {
    /// A walk that stands at the empty position.
    pub fn new(layout: &'a Layout) -> Walk<'a> {
        let Layout { order, chains, .. } = layout;
        let (width, poisoned) = (chains.width(), chains.of[0] as usize);
        let mut writes = [0; MOST_CHAINS];
        writes[poisoned] = layout.first_slot[0];
        Walk {
            layout,
            width,
            path: Vec::with_capacity(order.len()),
            reads: vec![0; (order.len() + 1) * width],
            reached: vec![0; (order.len() + 1) * width],
            missing: order.elements().map(|element| order.lower(element).len() as u32).collect(),
            heights: [0; MOST_CHAINS],
            next: std::array::from_fn(|chain| chains.members.get(chain).map_or(NONE, |c| c[0])),
            writes,
            open: 1 << poisoned,
        }
    }

    /// The elements of the position, rising.
    #[inline(always)]
    pub fn position(&self) -> &[u32] {
        &self.path
    }

    /// Whether the position has this many elements in each chain.
    #[inline(always)]
    pub fn is_at(&self, heights: &[u32]) -> bool {
        // The first chain changes least often, so most positions take one predictable branch.
        heights.iter().zip(&self.heights).all(|(wanted, height)| wanted == height)
    }

    /// The slots whose sums add up to the values of all its bites.
    #[inline(always)]
    pub fn reads(&self) -> &[u32] {
        &self.reads[self.path.len() * self.width..][..self.width]
    }

    /// The pairs of slots (from, to) where `to` takes the sum in `from` plus this position's value.
    #[inline(always)]
    pub fn writes(&self) -> impl Iterator<Item = (u32, u32)> {
        let reads = self.reads();
        bits(self.open).map(move |chain| (reads[chain], self.writes[chain]))
    }

    /// The bite of the whole poset that leaves this position, if there is one.
    #[inline(always)]
    pub fn opening_bite(&self) -> Option<u32> {
        self.open.is_power_of_two().then(|| self.next[self.open.trailing_zeros() as usize])
    }

    /// Moves to the next position. The whole poset is the last; there it stays, and returns false.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        if self.open == 0 {
            return false;
        }
        let mut tried = NONE;
        loop {
            let untried = bits(self.open).map(|chain| self.next[chain]).filter(|&x| x < tried);
            let latest = untried.fold(0, u32::max);
            match self.path.last() {
                Some(&last) if latest <= last => tried = self.leave(last),
                _ => {
                    self.enter(latest);
                    return true;
                }
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, element: u32) {
        let Layout { order, chains, first_slot, .. } = self.layout;
        let (width, child) = (self.width, (self.path.len() + 1) * self.width);
        let (under, heights) = (&chains.under(element)[..width], &self.heights[..width]);
        let (parent_reads, reads) = self.reads[child - width..child + width].split_at_mut(width);
        let (parent_reached, reached) =
            self.reached[child - width..child + width].split_at_mut(width);
        for c in 0..width {
            let (same, following) = (parent_reads[c], parent_reached[c].wrapping_add(1));
            reads[c] = if heights[c] <= under[c] { same } else { following };
            reached[c] = reads[c];
        }
        let chain = chains.of[element as usize] as usize;
        (reads[chain], reached[chain]) =
            (first_slot[element as usize], first_slot[element as usize]);

        self.path.push(element);
        self.heights[chain] += 1;
        let next = chains.members[chain].get(self.heights[chain] as usize);
        self.next[chain] = next.copied().unwrap_or(NONE);
        self.open &= !(1 << chain);
        for &above in order.upper(element) {
            self.missing[above as usize] -= 1;
            self.open |= u64::from(self.missing[above as usize] == 0) << chains.of[above as usize];
        }
        for chain in bits(self.open) {
            let next = self.next[chain];
            let (first, following) =
                (first_slot[next as usize], self.writes[chain].wrapping_add(1));
            self.writes[chain] = if next > element { first } else { following };
        }
    }

    /// Goes back to the parent, and returns the `element` that it drops.
    #[inline(always)]
    fn leave(&mut self, element: u32) -> u32 {
        let Layout { order, chains, .. } = self.layout;
        for &above in order.upper(element) {
            self.open &=
                !(u64::from(self.missing[above as usize] == 0) << chains.of[above as usize]);
            self.missing[above as usize] += 1;
        }
        let (width, child) = (self.width, self.path.len() * self.width);
        let chain = chains.of[element as usize] as usize;
        self.path.pop();
        self.heights[chain] -= 1;
        self.next[chain] = element;
        self.open |= 1 << chain;

        let (under, heights) = (&chains.under(element)[..width], &self.heights[..width]);
        let (parent, reached) = self.reached[child - width..child + width].split_at_mut(width);
        for c in 0..width {
            let (same, further) = (parent[c], reached[c]);
            parent[c] = if heights[c] <= under[c] { same } else { further };
        }
        element
    }

    /// Where the walk stands, for [`Walk::restored`].
    pub fn state(&self) -> Vec<u32> {
        let frames = (self.path.len() + 1) * self.width;
        let counters = [&self.reads[..frames], &self.reached[..frames], &self.writes[..self.width]];
        [&[self.path.len() as u32], &self.path[..], &counters.concat()].concat()
    }

    /// The walk that had this [`Walk::state`], if it can be one on this layout.
    pub fn restored(layout: &'a Layout, state: &[u32]) -> Option<Walk<'a>> {
        let (&depth, rest) = state.split_first()?;
        let (path, counters) = rest.split_at_checked(depth as usize)?;
        let mut walk = Walk::new(layout);
        for &element in path {
            bits(walk.open).find(|&chain| walk.next[chain] == element)?;
            walk.enter(element);
        }
        let frames = (path.len() + 1) * walk.width;
        let fits = |&slot: &u32| (slot as usize) < layout.slots();
        if counters.len() != 2 * frames + walk.width || !counters.iter().all(fits) {
            return None;
        }
        walk.reads[..frames].copy_from_slice(&counters[..frames]);
        walk.reached[..frames].copy_from_slice(&counters[frames..2 * frames]);
        walk.writes[..walk.width].copy_from_slice(&counters[2 * frames..]);
        Some(walk)
    }
}
