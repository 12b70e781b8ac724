//! A poset with its poison, and with numbers for elements.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Elements 0, 1, 2, …, each after all that lie below it. Element 0 is the poison.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    /// For each element, some of those below it, which include all that it covers.
    lower: Vec<Vec<u32>>,
    upper: Vec<Vec<u32>>,
    /// What each element is in the caller's own numbering; `None` for a poison that was added.
    origins: Vec<Option<u32>>,
}

impl Order {
    /// The order that `relations`, the lower first, generate on `0..size`. It keeps that numbering
    /// as far as it can. The error is a cycle, rising.
    pub fn generated(size: usize, relations: &[[u32; 2]]) -> Result<Order, Vec<u32>> {
        Order::with_poison(size, relations, false)
    }

    /// The same, which gets a poison even below a least element if it `keeps_poison`.
    pub fn with_poison(
        size: usize,
        relations: &[[u32; 2]],
        keeps_poison: bool,
    ) -> Result<Order, Vec<u32>> {
        let mut lower = vec![Vec::new(); size];
        relations.iter().for_each(|&[a, b]| lower[b as usize].push(a));
        let mut origins: Vec<Option<u32>> = (0..size as u32).map(Some).collect();
        if keeps_poison || lower.iter().filter(|lower| lower.is_empty()).count() != 1 {
            let minimal = lower.iter_mut().filter(|lower| lower.is_empty());
            minimal.for_each(|lower| lower.push(size as u32));
            lower.push(Vec::new());
            origins.push(None);
        }
        let unsorted = Order::from_lower(lower, origins);
        let sequence = unsorted.extension(|element, _| Reverse(element));
        if sequence.len() < unsorted.len() {
            return Err(unsorted.cycle(&sequence));
        }
        Ok(unsorted.restricted(&sequence))
    }

    fn from_lower(lower: Vec<Vec<u32>>, origins: Vec<Option<u32>>) -> Order {
        let mut upper = vec![Vec::new(); lower.len()];
        for (element, lower) in (0..).zip(&lower) {
            lower.iter().for_each(|&below| upper[below as usize].push(element));
        }
        Order { lower, upper, origins }
    }

    /// A linear extension, which stops short of any cycle. Of the elements that can come next it
    /// takes the one of greatest `priority(element, how many had come when it first could)`.
    pub(super) fn extension<P: Ord>(&self, priority: impl Fn(u32, usize) -> P) -> Vec<u32> {
        let mut missing: Vec<usize> = self.lower.iter().map(Vec::len).collect();
        let minimal = self.elements().filter(|&element| missing[element as usize] == 0);
        let mut ready: BinaryHeap<_> = minimal.map(|first| (priority(first, 0), first)).collect();
        let mut sequence = Vec::with_capacity(self.len());
        while let Some((_, element)) = ready.pop() {
            sequence.push(element);
            for &above in self.upper(element) {
                missing[above as usize] -= 1;
                if missing[above as usize] == 0 {
                    ready.push((priority(above, sequence.len()), above));
                }
            }
        }
        sequence
    }

    /// Each element that was not `sorted` has another below it, so going down leads to a cycle.
    fn cycle(&self, sorted: &[u32]) -> Vec<u32> {
        let mut stuck = vec![true; self.len()];
        sorted.iter().for_each(|&element| stuck[element as usize] = false);
        let is_stuck = |element: &u32| stuck[*element as usize];
        let (mut path, mut met) = (Vec::new(), vec![None; self.len()]);
        let mut next = self.elements().find(is_stuck);
        while let Some(element) = next {
            if let Some(start) = met[element as usize].replace(path.len()) {
                path.drain(..start);
                break;
            }
            path.push(element);
            next = self.lower(element).iter().copied().find(is_stuck);
        }
        path.reverse();
        let least = (0..path.len()).min_by_key(|&index| path[index]);
        path.rotate_left(least.unwrap_or(0));
        path
    }

    /// A down-set, numbered as in `sequence`, which is a linear extension of it.
    pub fn restricted(&self, sequence: &[u32]) -> Order {
        let mut number = vec![0; self.len()];
        (0..).zip(sequence).for_each(|(new, &old)| number[old as usize] = new);
        let lower = |&old: &u32| self.lower(old).iter().map(|&x| number[x as usize]).collect();
        let origins = sequence.iter().map(|&old| self.origin(old)).collect();
        Order::from_lower(sequence.iter().map(lower).collect(), origins)
    }

    /// The number of elements, with the poison.
    #[expect(clippy::len_without_is_empty, reason = "the poison is always there")]
    pub fn len(&self) -> usize {
        self.lower.len()
    }

    pub fn elements(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    /// The element's number as it was given; `None` for a poison that was added.
    pub fn origin(&self, element: u32) -> Option<u32> {
        self.origins[element as usize]
    }

    /// Some elements below this one, with all that it covers among them.
    pub fn lower(&self, element: u32) -> &[u32] {
        &self.lower[element as usize]
    }

    /// Some elements above this one, with all that cover it among them.
    pub fn upper(&self, element: u32) -> &[u32] {
        &self.upper[element as usize]
    }

    /// For each element, the most steps from the poison up to it.
    pub fn levels(&self) -> Vec<u32> {
        let mut levels = Vec::with_capacity(self.len());
        for lower in &self.lower {
            levels.push(lower.iter().map(|&x| levels[x as usize] + 1).max().unwrap_or(0));
        }
        levels
    }

    /// The most steps from the poison to an element.
    pub fn depth(&self) -> u32 {
        self.levels().into_iter().max().unwrap_or(0)
    }

    /// For each element, the index of the first of these bites that eats it.
    pub fn eaten_by(&self, bites: &[u32]) -> Vec<Option<usize>> {
        let mut eaten = vec![None; self.len()];
        bites.iter().enumerate().rev().for_each(|(index, &x)| eaten[x as usize] = Some(index));
        for (element, lower) in self.lower.iter().enumerate() {
            let below = lower.iter().filter_map(|&x| eaten[x as usize]);
            eaten[element] = below.chain(eaten[element]).min();
        }
        eaten
    }

    /// The maximal elements of a down-set; both lists are rising.
    pub fn maximal(&self, down_set: &[u32]) -> Vec<u32> {
        let is_absent = |above: &u32| down_set.binary_search(above).is_err();
        down_set.iter().copied().filter(|&x| self.upper(x).iter().all(is_absent)).collect()
    }
}
