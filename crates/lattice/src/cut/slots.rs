//! Places for a side's terms when its diagrams are swept one by one, in the schedule's order.

use std::ops::Range;

use super::Schedule;

/// The number of a slot. Every group of a sweep reads all the lists, so narrow ones are faster.
pub trait SlotId: Copy {
    /// The low bits of a number.
    fn truncate(number: u32) -> Self;

    fn get(self) -> usize;
}

impl SlotId for u16 {
    fn truncate(number: u32) -> u16 {
        number as u16
    }

    #[inline(always)]
    fn get(self) -> usize {
        self.into()
    }
}

impl SlotId for u32 {
    fn truncate(number: u32) -> u32 {
        number
    }

    #[inline(always)]
    fn get(self) -> usize {
        self as usize
    }
}

/// Slot `to` becomes the value of a diagram plus slot `from`.
#[derive(Clone, Copy, Debug)]
pub struct Write<Id> {
    /// The low bits of that diagram's index.
    pub diagram: Id,
    pub from: Id,
    pub to: Id,
}

/// Slot `from` is added to slot `to`.
#[derive(Clone, Copy, Debug)]
pub struct Merge<Id> {
    pub from: Id,
    pub to: Id,
}

/// Every diagram reads one slot for each term, so that a sweep needs no branch. A slot is reused
/// after its last reader, and the core's sums never share one with running sums.
#[derive(Debug)]
pub struct Slots<Id> {
    terms: usize,
    count: usize,
    reads: Vec<Id>,
    writes: Vec<Write<Id>>,
    merges: Vec<Merge<Id>>,
    /// Where each diagram's writes and merges start.
    starts: Vec<(u32, u32)>,
    new_cores: Vec<Id>,
}

/// The slot that the terms of empty lines read. It is never written.
pub const ZERO_SLOT: u32 = 0;

/// The slot that gets what nobody reads.
const UNREAD_SLOT: u32 = 1;

impl Slots<u32> {
    /// Assigns slots to the terms of a schedule.
    pub fn new(schedule: &Schedule) -> Slots<u32> {
        let (terms, diagrams) = (schedule.terms(), schedule.diagrams());
        let mut count = UNREAD_SLOT + 1;
        let mut take = |free: &mut Vec<u32>| {
            free.pop().unwrap_or_else(|| {
                count += 1;
                count - 1
            })
        };
        let mut reads = vec![ZERO_SLOT; diagrams * terms.count()];
        let mut writes = Vec::with_capacity(diagrams * terms.core);
        let (mut merges, mut starts) = (Vec::new(), Vec::with_capacity(diagrams + 1));
        let mut new_cores = vec![UNREAD_SLOT; diagrams];
        let (mut free_sums, mut free_cores, mut finished) = (Vec::new(), Vec::new(), Vec::new());
        for (index, new_core) in new_cores.iter_mut().enumerate() {
            starts.push((writes.len() as u32, merges.len() as u32));
            for (term, step) in schedule.steps(index).iter().enumerate() {
                let at = |index: usize| index * terms.count() + term;
                let from = reads[at(index)];
                if schedule.merges(index, term) {
                    let next = reads[at(index) + 1..].iter().find(|&&slot| slot != ZERO_SLOT);
                    merges.extend(next.map(|&next| Merge { from: next, to: from }));
                }
                if let Some(keeper) = step.keep() {
                    // Only the core's sum can start here, taken from the handover.
                    if from == ZERO_SLOT {
                        *new_core = take(&mut free_cores);
                    }
                    reads[at(keeper)] = if from == ZERO_SLOT { *new_core } else { from };
                }
                let last_reader = from != ZERO_SLOT && step.keep().is_none();
                match step.grow() {
                    Some(grower) => {
                        let to = if last_reader { from } else { take(&mut free_sums) };
                        writes.push(Write { diagram: index as u32, from, to });
                        reads[at(grower)] = to;
                    }
                    None if last_reader && term == terms.core => free_cores.push(from),
                    None if last_reader => finished.push(from),
                    None => {}
                }
            }
            free_sums.append(&mut finished);
        }
        starts.push((writes.len() as u32, merges.len() as u32));
        let (terms, count) = (terms.count(), count as usize);
        Slots { terms, count, reads, writes, merges, starts, new_cores }
    }

    /// The same in narrow numbers, if the slots are few enough.
    pub fn narrowed(&self) -> Option<Slots<u16>> {
        if self.count > 1 << u16::BITS {
            return None;
        }
        let narrow = u16::truncate;
        let write = |&Write { diagram, from, to }: &Write<u32>| Write {
            diagram: narrow(diagram),
            from: narrow(from),
            to: narrow(to),
        };
        let merge = |&Merge { from, to }: &Merge<u32>| Merge { from: narrow(from), to: narrow(to) };
        Some(Slots {
            terms: self.terms,
            count: self.count,
            reads: self.reads.iter().copied().map(narrow).collect(),
            writes: self.writes.iter().map(write).collect(),
            merges: self.merges.iter().map(merge).collect(),
            starts: self.starts.clone(),
            new_cores: self.new_cores.iter().copied().map(narrow).collect(),
        })
    }
}

impl<Id: Copy> Slots<Id> {
    /// How many slots there are: every one named here is below this.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of diagrams.
    #[inline(always)]
    pub fn diagrams(&self) -> usize {
        self.new_cores.len()
    }

    /// The slot of one term of a diagram.
    #[inline(always)]
    pub fn read(&self, diagram: usize, term: usize) -> Id {
        self.reads[diagram * self.terms + term]
    }

    /// The slot of each term of each of these diagrams.
    #[inline(always)]
    pub fn reads(&self, diagrams: &Range<usize>) -> &[Id] {
        &self.reads[diagrams.start * self.terms..diagrams.end * self.terms]
    }

    /// The running sums that these diagrams write, in order.
    #[inline(always)]
    pub fn writes(&self, diagrams: &Range<usize>) -> &[Write<Id>] {
        &self.writes[self.starts[diagrams.start].0 as usize..self.starts[diagrams.end].0 as usize]
    }

    /// What these diagrams merge, after they have read their terms and before they write.
    #[inline(always)]
    pub fn merges(&self, diagrams: &Range<usize>) -> &[Merge<Id>] {
        &self.merges[self.starts[diagrams.start].1 as usize..self.starts[diagrams.end].1 as usize]
    }

    /// Where each of these diagrams, if not full, leaves the core's sum for the full ones.
    #[inline(always)]
    pub fn new_cores(&self, diagrams: &Range<usize>) -> &[Id] {
        &self.new_cores[diagrams.clone()]
    }
}
