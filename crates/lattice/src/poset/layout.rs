//! What a [`Walk`](super::Walk) needs beforehand: a numbering, chains, and room for running sums.
//!
//! Element t needs a slot for each down-set of the later elements that are not above it. Those are
//! the antichains that start with t, so all elements together need one slot a position. Elements
//! that are far enough apart in a chain take turns in the same slots, so a tall poset needs far fewer.

use std::cmp::Ordering;

use super::Order;
use super::chains::Chains;
use super::size::Counter;

/// The most positions of a poset, so that 32 bits number the slots.
pub const MOST_POSITIONS: f64 = 4e9;

/// The order in which a walk takes the elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// The poset's own, which lists positions in lexicographic order.
    Given,
    /// One that follows a chain as far as it can, the longest first, which needs few slots.
    Lean,
    /// One that chooses the other way wherever [`Numbering::Lean`] has a choice.
    Contrary,
}

/// Why a poset cannot be walked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oversize {
    /// A lower bound on log₂ of its positions. It is within the limit only if they could not be
    /// counted in good time.
    pub log2_positions: f64,
}

pub struct Layout {
    pub(super) order: Order,
    pub(super) chains: Chains,
    /// The first slot of each element. Slot 0 belongs to none, and stands for an empty chain.
    pub(super) first_slot: Vec<u32>,
    slots: usize,
    positions: u64,
}

impl Layout {
    /// Counts the positions and places the slots, in well under a second.
    pub fn new(order: &Order, numbering: Numbering) -> Result<Layout, Oversize> {
        // Each subset of one level, or of the maximal elements, tops a position of its own.
        let mut widths = vec![0u32; order.len()];
        order.levels().into_iter().for_each(|level| widths[level as usize] += 1);
        let maximal = order.elements().filter(|&x| order.upper(x).is_empty()).count() as u32;
        let widest = f64::from(widths.into_iter().fold(maximal, u32::max));
        let too_wide = Oversize { log2_positions: widest };
        let cut = |order: &Order| match widest.exp2() <= MOST_POSITIONS {
            true => Chains::new(order).ok_or(too_wide),
            false => Err(too_wide),
        };
        let order = match numbering {
            Numbering::Given => order.clone(),
            _ => with_runs(order, &cut(order)?, numbering),
        };
        let chains = cut(&order)?;

        let mut counter = Counter::new(&chains, MOST_POSITIONS);
        let positions = counter.all();
        let oversize = Oversize { log2_positions: positions.log2().max(widest) };
        if positions > MOST_POSITIONS {
            return Err(oversize);
        }
        let (mut first_slot, mut slots) = (vec![0; order.len()], 1);
        for sharers in (0..chains.width()).flat_map(|chain| sharers(&chains, chain)) {
            sharers.iter().for_each(|&element| first_slot[element as usize] = slots);
            // The need grows along consecutive elements of a chain, so the last of them sets it.
            let grows = |&a: &u32, &b: &u32| {
                b == a + 2 && chains.of[a as usize] == chains.of[a as usize + 1]
            };
            let needs = sharers.chunk_by(grows).map(|run| counter.beside(run[run.len() - 1]));
            slots += needs.fold(0.0, f64::max) as u32;
        }
        if counter.gave_up() {
            return Err(oversize);
        }
        Ok(Layout { order, chains, first_slot, slots: slots as usize, positions: positions as u64 })
    }

    /// The poset, in the numbering of the walk.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// The number of down-sets, the empty one included.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// How many running sums are kept; never more than the positions.
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// The lengths of the chains that the poset is cut into.
    pub fn chain_lengths(&self) -> impl ExactSizeIterator<Item = usize> {
        self.chains.members.iter().map(Vec::len)
    }

    /// What a bite of the whole poset leaves, as its number of elements in each chain.
    pub fn after(&self, bite: u32) -> &[u32] {
        self.chains.spared(bite)
    }

    /// The order in which a walk meets two such positions. The later one has the first element in
    /// which they differ.
    pub fn order_of_visits(&self, a: &[u32], b: &[u32]) -> Ordering {
        let chains = self.chains.members.iter().zip(a.iter().zip(b)).filter(|(_, (a, b))| a != b);
        let differences = chains.map(|(members, (a, b))| (members[*a.min(b) as usize], a.cmp(b)));
        differences.min().map_or(Ordering::Equal, |(_, order)| order)
    }

    /// Tells layouts apart, so that no walk goes on from a state that was saved on another.
    pub fn fingerprint(&self) -> u64 {
        let words = self.order.elements().flat_map(|x| {
            let (origin, chain) = (self.order.origin(x), self.chains.of[x as usize]);
            [origin.unwrap_or(u32::MAX), chain.into(), self.first_slot[x as usize]]
        });
        // FNV-1a by words, since the standard hashers may change between releases.
        words.fold(0xcbf2_9ce4_8422_2325, |hash, word| {
            (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3)
        })
    }

    /// About the bytes of this layout and of one walk.
    pub fn bytes(&self) -> f64 {
        let relations: usize = self.order.elements().map(|x| self.order.lower(x).len()).sum();
        (self.order.len() * (160 + 16 * self.chains.width()) + 16 * relations) as f64
    }
}

/// The elements of a chain, in groups that can share their slots.
///
/// Let t′ follow t in the chain. A position that has t′ is followed by one that reads the slots of
/// t only if it lacks an element numbered between the two. So they are free for whatever lies above
/// all of those.
fn sharers(chains: &Chains, chain: usize) -> Vec<Vec<u32>> {
    let members = &chains.members[chain];
    let (mut groups, mut free) = (Vec::<Vec<u32>>::new(), Vec::new());
    let mut freed_at = vec![Vec::new(); members.len() + 1];
    for (place, &element) in members.iter().enumerate() {
        free.append(&mut freed_at[place]);
        let group = free.pop().unwrap_or(groups.len());
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(element);
        if let Some(&next) = members.get(place + 1) {
            let above = (element + 1..next).map(|between| chains.spared(between)[chain] as usize);
            freed_at[above.fold(place + 2, usize::max)].push(group);
        }
    }
    groups
}

/// Renumbers so as to keep climbing from the last element, towards where most lies above.
fn with_runs(order: &Order, chains: &Chains, numbering: Numbering) -> Order {
    let spared = |element: u32| chains.spared(element).iter().map(|&n| i64::from(n)).sum::<i64>();
    let sign = if numbering == Numbering::Lean { -1 } else { 1 };
    let priority =
        |element: u32, since: usize| (since, sign * spared(element), sign * i64::from(element));
    order.restricted(&order.extension(priority))
}
