//! A poset cut into few chains. Two numbers say how an element compares with a whole chain: how
//! many of the chain lie below it, and how many are not above it.

use super::Order;

/// The limit that lets a set of chains fit in one word.
pub(super) const MOST_CHAINS: usize = 64;

pub(super) struct Chains {
    /// The elements of each chain, rising.
    pub members: Vec<Vec<u32>>,
    /// The chain of each element.
    pub of: Vec<u8>,
    under: Vec<u32>,
    over: Vec<u32>,
}

impl Chains {
    /// Takes a longest chain of what is left, again and again. `None` if that takes too many.
    pub fn new(order: &Order) -> Option<Chains> {
        let (mut members, mut of) = (Vec::new(), vec![None; order.len()]);
        while of.contains(&None) {
            if members.len() == MOST_CHAINS {
                return None;
            }
            let chain = longest_chain(order, |element| of[element as usize].is_none());
            chain.iter().for_each(|&element| of[element as usize] = Some(members.len() as u8));
            members.push(chain);
        }
        let width = members.len();
        let mut under = vec![0; order.len() * width];
        let mut over = members.iter().map(|chain| chain.len() as u32).collect::<Vec<_>>();
        over = over.repeat(order.len());
        for (chain, elements) in members.iter().enumerate() {
            for (place, &element) in (0..).zip(elements) {
                under[element as usize * width + chain] = place + 1;
                over[element as usize * width + chain] = place;
            }
        }
        let merge = |table: &mut [u32], to: u32, from: &[u32], pick: fn(u32, u32) -> u32| {
            for &from in from {
                for chain in 0..width {
                    let (to, from) = (to as usize * width + chain, from as usize * width + chain);
                    table[to] = pick(table[to], table[from]);
                }
            }
        };
        order.elements().for_each(|x| merge(&mut under, x, order.lower(x), u32::max));
        order.elements().rev().for_each(|x| merge(&mut over, x, order.upper(x), u32::min));
        Some(Chains { members, of: of.into_iter().flatten().collect(), under, over })
    }

    pub fn width(&self) -> usize {
        self.members.len()
    }

    /// For each chain, how many of its elements are at or below `element`.
    #[inline(always)]
    pub fn under(&self, element: u32) -> &[u32] {
        &self.under[element as usize * self.width()..][..self.width()]
    }

    /// For each chain, how many of its elements a bite of `element` spares.
    pub fn spared(&self, element: u32) -> &[u32] {
        &self.over[element as usize * self.width()..][..self.width()]
    }
}

/// A longest chain of free elements; of those, one with the most neighbours in the numbering.
fn longest_chain(order: &Order, is_free: impl Fn(u32) -> bool) -> Vec<u32> {
    // For each element, the best (length, neighbours) of a chain up to it, and the step before.
    let mut best: Vec<((u32, u32), Option<u32>)> = Vec::with_capacity(order.len());
    for element in order.elements() {
        let through = |&below: &u32| {
            let (length, neighbours) = best[below as usize].0;
            let joins = below + 1 == element && is_free(below) && is_free(element);
            ((length, neighbours + u32::from(joins)), Some(below))
        };
        let ((length, neighbours), before) =
            order.lower(element).iter().map(through).max().unwrap_or_default();
        best.push(((length + u32::from(is_free(element)), neighbours), before));
    }
    let top = order.elements().max_by_key(|&element| best[element as usize].0);
    let path = std::iter::successors(top, |&element| best[element as usize].1);
    let mut chain: Vec<u32> = path.filter(|&element| is_free(element)).collect();
    chain.reverse();
    chain
}
