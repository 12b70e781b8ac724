//! The readings of a sweep that counts positions instead of reading a list of targets.

use std::collections::BTreeMap;
use std::io;

use super::{load_words, save_words};
use crate::{BadSave, Piece};

/// Counts under keys of the caller's choice.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<u64, u64>);

impl Tally {
    /// Adds to the count under `key`.
    pub fn add(&mut self, key: u64, count: u64) {
        if count > 0 {
            let sum = self.0.entry(key).or_default();
            *sum = sum.saturating_add(count);
        }
    }

    /// Each key and then its count, by rising key, leaving out counts of zero.
    pub fn pairs(&self) -> Vec<u64> {
        self.0.iter().flat_map(|(&key, &count)| [key, count]).collect()
    }

    /// Adds such pairs.
    pub(crate) fn merge(&mut self, pairs: &[u64]) {
        pairs.as_chunks().0.iter().for_each(|&[key, count]| self.add(key, count));
    }

    pub(crate) fn save(
        &self,
        part: u64,
        sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        save_words(part, &self.pairs(), sink)
    }

    pub(crate) fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        let mut pairs = vec![0; piece.bytes.len() / 16 * 2];
        load_words(&mut pairs, Piece { key: [0; 4], ..piece })?;
        self.merge(&pairs);
        Ok(())
    }
}
