//! Places for a side's terms when its diagrams are swept one by one, in the schedule's order.

use std::ops::Range;

use super::Schedule;

/// Slot `to` becomes the value of `diagram` plus slot `from`.
#[derive(Clone, Copy, Debug)]
pub struct Write {
    pub diagram: u32,
    pub from: u32,
    pub to: u32,
}

/// Slot `from` is added to slot `to`.
#[derive(Clone, Copy, Debug)]
pub struct Merge {
    pub from: u32,
    pub to: u32,
}

/// Every diagram reads one slot for each term, so that a sweep needs no branch. A slot is reused
/// after its last reader, and the core's sums never share one with running sums.
///
/// A slot is named by the offset of its first word, which spares the sweep a multiplication.
#[derive(Debug)]
pub struct Slots {
    terms: usize,
    words: usize,
    reads: Vec<u32>,
    writes: Vec<Write>,
    merges: Vec<Merge>,
    /// Where each diagram's writes and merges start.
    starts: Vec<(u32, u32)>,
    new_cores: Vec<u32>,
}

impl Slots {
    /// Read by the terms of empty lines; never written.
    pub const ZERO: u32 = 0;

    /// Assigns slots of `width` words to the terms of a schedule.
    pub fn new(schedule: &Schedule, width: u32) -> Slots {
        let (terms, diagrams) = (schedule.terms(), schedule.diagrams());
        let (unread, mut words) = (width, 2 * width);
        let mut take = |free: &mut Vec<u32>| {
            free.pop().unwrap_or_else(|| {
                words += width;
                words - width
            })
        };
        let mut reads = vec![Slots::ZERO; diagrams * terms.count()];
        let mut writes = Vec::with_capacity(diagrams * terms.core);
        let (mut merges, mut starts) = (Vec::new(), Vec::with_capacity(diagrams + 1));
        let mut new_cores = vec![unread; diagrams];
        let (mut free_sums, mut free_cores, mut finished) = (Vec::new(), Vec::new(), Vec::new());
        for (index, new_core) in new_cores.iter_mut().enumerate() {
            starts.push((writes.len() as u32, merges.len() as u32));
            for (term, step) in schedule.steps(index).iter().enumerate() {
                let at = |index: usize| index * terms.count() + term;
                let from = reads[at(index)];
                if schedule.merges(index, term) {
                    let next = reads[at(index) + 1..].iter().find(|&&slot| slot != Slots::ZERO);
                    merges.extend(next.map(|&next| Merge { from: next, to: from }));
                }
                if let Some(keeper) = step.keep() {
                    // Only the core's sum can start here, taken from the handover.
                    if from == Slots::ZERO {
                        *new_core = take(&mut free_cores);
                    }
                    reads[at(keeper)] = if from == Slots::ZERO { *new_core } else { from };
                }
                let last_reader = from != Slots::ZERO && step.keep().is_none();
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
        Slots {
            terms: terms.count(),
            words: words as usize,
            reads,
            writes,
            merges,
            starts,
            new_cores,
        }
    }

    /// The words of all slots: every slot named here lies wholly within them.
    pub fn words(&self) -> usize {
        self.words
    }

    /// The slot of each term of each of these diagrams.
    #[inline(always)]
    pub fn reads(&self, diagrams: &Range<usize>) -> &[u32] {
        &self.reads[diagrams.start * self.terms..diagrams.end * self.terms]
    }

    /// The running sums that these diagrams write, in order.
    #[inline(always)]
    pub fn writes(&self, diagrams: &Range<usize>) -> &[Write] {
        &self.writes[self.starts[diagrams.start].0 as usize..self.starts[diagrams.end].0 as usize]
    }

    /// What these diagrams merge, after they have read their terms and before they write.
    #[inline(always)]
    pub fn merges(&self, diagrams: &Range<usize>) -> &[Merge] {
        &self.merges[self.starts[diagrams.start].1 as usize..self.starts[diagrams.end].1 as usize]
    }

    /// Where each of these diagrams, if not full, leaves the core's sum for the full ones.
    #[inline(always)]
    pub fn new_cores(&self, diagrams: &Range<usize>) -> &[u32] {
        &self.new_cores[diagrams.clone()]
    }
}
