//! Places for a side's terms when its diagrams are swept one by one, in the schedule's order.

use super::Schedule;

/// Where one term of one diagram is read, and where it is written with the diagram's value added.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub read: u32,
    pub write: u32,
}

/// Every diagram has one [`Access`] for each term, so that a sweep needs no branch. A slot is
/// reused after its last reader, and the core's sums never share one with running sums.
#[derive(Debug)]
pub struct Slots {
    accesses: Vec<Access>,
    full: Vec<bool>,
    terms: usize,
    count: usize,
}

impl Slots {
    /// Read by the terms of empty lines; never written.
    pub const ZERO: u32 = 0;
    /// Written by the terms that nobody needs; never read.
    pub const UNUSED: u32 = 1;

    /// Assigns the slots of a schedule.
    pub fn new(schedule: &Schedule) -> Slots {
        let terms = schedule.terms();
        let idle = Access { read: Slots::ZERO, write: Slots::UNUSED };
        let mut accesses = vec![idle; schedule.diagrams() * terms.count()];
        let mut count = 2;
        let (mut free_sums, mut free_cores, mut finished) = (Vec::new(), Vec::new(), Vec::new());
        let mut take = |free: &mut Vec<u32>| {
            free.pop().unwrap_or_else(|| {
                count += 1;
                count - 1
            })
        };
        for index in 0..schedule.diagrams() {
            for (term, step) in schedule.steps(index).iter().enumerate() {
                let at = |index: usize| index * terms.count() + term;
                let read = accesses[at(index)].read;
                if let Some(keeper) = step.keep() {
                    // Only the core's sum can start here, taken from the handover.
                    let slot = if read == Slots::ZERO { take(&mut free_cores) } else { read };
                    accesses[at(keeper)].read = slot;
                    if term == terms.core {
                        accesses[at(index)].write = slot;
                    }
                }
                let last_reader = read != Slots::ZERO && step.keep().is_none();
                match step.grow() {
                    Some(grower) => {
                        let slot = if last_reader { read } else { take(&mut free_sums) };
                        (accesses[at(index)].write, accesses[at(grower)].read) = (slot, slot);
                    }
                    None if last_reader && term == terms.core => free_cores.push(read),
                    None if last_reader => finished.push(read),
                    None => {}
                }
            }
            free_sums.append(&mut finished);
        }
        let layers = schedule.layers().iter();
        let full =
            layers.flat_map(|layer| layer.all().map(|i| layer.full().contains(&i))).collect();
        Slots { accesses, full, terms: terms.count(), count: count as usize }
    }

    /// How many slots are needed; every access names one below this.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The accesses of a run of diagrams, each with whether it is full.
    #[inline(always)]
    pub fn of(&self, diagrams: std::ops::Range<usize>) -> impl Iterator<Item = (&[Access], bool)> {
        let accesses = &self.accesses[diagrams.start * self.terms..diagrams.end * self.terms];
        accesses.chunks_exact(self.terms).zip(self.full[diagrams].iter().copied())
    }
}
