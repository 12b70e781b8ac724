//! The first row's bitset B₀, in slabs that pass from one thread to the next.

use std::sync::{Mutex, MutexGuard};

use super::bits;
use crate::plain::{Numbering, Words};

/// The part of B₀ for a run of lengths of the second row.
pub struct Slab {
    /// The last of those lengths.
    pub last: u32,
    /// The tails in earlier slabs.
    pub skipped: u64,
    pub bitten: Words,
}

/// All of B₀. The order of the search keeps two threads from wanting the same slab.
pub struct Slabs {
    lasts: Vec<u32>,
    slabs: Vec<Mutex<Slab>>,
}

impl Slabs {
    /// Empty slabs, each but the last of `least_bits` or more.
    pub fn new(numbering: &Numbering, least_bits: u64) -> Slabs {
        let (mut lasts, mut slabs, mut skipped) = (Vec::new(), Vec::new(), 0);
        for last in 0..=numbering.longest(1) {
            let end = numbering.at_most(1, last);
            if end - skipped >= least_bits || last == numbering.longest(1) {
                lasts.push(last);
                slabs.push(Mutex::new(Slab { last, skipped, bitten: bits::zeroed(end - skipped) }));
                skipped = end;
            }
        }
        Slabs { lasts, slabs }
    }

    /// The slab for this length of the second row, or the last one.
    pub fn holding(&self, length: u32) -> usize {
        self.lasts.partition_point(|&last| last < length).min(self.lasts.len() - 1)
    }

    pub fn get(&self, index: usize) -> MutexGuard<'_, Slab> {
        self.slabs[index].lock().expect("no thread panicked")
    }

    /// Adds the tails that fit once the first row, finished at `top`, grows by a square.
    pub fn extend(&self, numbering: &Numbering, top: u32) {
        if top >= numbering.longest(1) {
            return;
        }
        let (source, target) = (self.holding(top), self.holding(top + 1));
        let source = (source != target).then(|| self.get(source));
        let mut target = self.get(target);
        let (from_skipped, to_skipped) =
            (source.as_ref().unwrap_or(&target).skipped, target.skipped);
        numbering.cuts(1, top + 1, |from, to, count| {
            let source = source.as_ref().map(|slab| &slab.bitten[..]);
            bits::append(&mut target.bitten, to - to_skipped, source, from - from_skipped, count);
        });
    }
}
