//! The running sums of a box, each kept until its last reader, and their place in a save.
//!
//! A save lays the values of the sums that are still to be read end to end, by head and then by
//! line. A piece's key is its kind, and the head, line and tail of its first value.

use std::io;

use bytemuck::Pod;
use chomp_engine::{BadSave, Piece};

use super::allocation::reserve;

/// The running sum of one line, with a value for each tail of a row.
#[derive(Clone)]
pub(super) struct Sum<V> {
    line: u32,
    /// The last layer that reads it.
    last: u32,
    pub values: Box<[V]>,
}

impl<V> Sum<V> {
    pub fn new(line: usize, last: usize, values: Box<[V]>) -> Sum<V> {
        Sum { line: line as u32, last: last as u32, values }
    }
}

pub(super) struct Sums<V> {
    /// By head, and then by line.
    rows: Vec<Vec<Sum<V>>>,
    /// For each layer, the heads of the sums that it is the last to read.
    expiring: Vec<Vec<u32>>,
    /// No layer before this one has sums to drop.
    dropped: usize,
}

impl<V: Pod> Sums<V> {
    pub fn new(heads: u32, layers: usize) -> Sums<V> {
        let mut rows = Vec::new();
        reserve(&mut rows, heads as usize);
        rows.resize(heads as usize, Vec::new());
        Sums { rows, expiring: vec![Vec::new(); layers], dropped: 0 }
    }

    pub fn clear(&mut self) {
        self.drop_before(self.expiring.len(), usize::MAX);
        self.dropped = 0;
    }

    #[inline]
    pub fn get(&self, head: u32, line: usize) -> &[V] {
        let sum = self.rows[head as usize].iter().find(|sum| sum.line as usize == line);
        &sum.expect("a running sum outlives its readers").values
    }

    pub fn keep(&mut self, head: u32, sums: Vec<Sum<V>>) {
        for sum in &sums {
            let heads = &mut self.expiring[sum.last as usize];
            if heads.last() != Some(&head) {
                reserve(heads, 1);
                heads.push(head);
            }
        }
        self.rows[head as usize] = sums;
    }

    /// Drops what no layer from this one on reads, from `most` rows at most. Returns whether that
    /// was all of it.
    pub fn drop_before(&mut self, layer: usize, mut most: usize) -> bool {
        while self.dropped < layer {
            let heads = &mut self.expiring[self.dropped];
            let left = heads.len().saturating_sub(most);
            most -= heads.len() - left;
            for head in heads.drain(left..) {
                let sums = &mut self.rows[head as usize];
                sums.retain(|sum| sum.last as usize >= layer);
                if sums.is_empty() {
                    *sums = Vec::new();
                }
            }
            if left > 0 {
                return false;
            }
            *heads = Vec::new();
            self.dropped += 1;
        }
        true
    }

    /// Streams the sums that this layer or a later one reads.
    pub fn save(
        &self,
        (kind, layer): (u64, usize),
        sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let most = Piece::MOST_BYTES / size_of::<V>();
        let (mut key, mut gathered) = ([0; 4], Vec::<V>::new());
        reserve(&mut gathered, most);
        let mut flush = |key, gathered: &mut Vec<V>| {
            swap_unless_little_endian(gathered);
            let sent = sink(Piece { key, bytes: bytemuck::cast_slice(gathered) });
            gathered.clear();
            sent
        };
        for (head, sums) in (0..).zip(&self.rows) {
            for sum in sums.iter().filter(|sum| sum.last as usize >= layer) {
                let mut tail = 0;
                while tail < sum.values.len() {
                    if gathered.is_empty() {
                        key = [kind, head, sum.line.into(), tail as u64];
                    }
                    let end = sum.values.len().min(tail + most - gathered.len());
                    gathered.extend_from_slice(&sum.values[tail..end]);
                    tail = end;
                    if gathered.len() == most {
                        flush(key, &mut gathered)?;
                    }
                }
            }
        }
        if gathered.is_empty() { Ok(()) } else { flush(key, &mut gathered) }
    }

    /// Loads a piece. The sums that the save holds must already be allocated, and no others.
    pub fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        let outside = || BadSave("a piece lies outside the running sums");
        let [_, head, line, mut tail] = piece.key.map(|n| n.try_into().unwrap_or(usize::MAX));
        let rows = self.rows.get_mut(head..).ok_or_else(outside)?;
        let first = rows.first().and_then(|sums| sums.iter().position(|s| s.line as usize == line));
        let mut sums = rows.iter_mut().flatten().skip(first.ok_or_else(outside)?);
        let mut bytes = piece.bytes;
        while !bytes.is_empty() {
            let rest = sums.next().and_then(|sum| sum.values.get_mut(std::mem::take(&mut tail)..));
            let rest = rest.ok_or_else(outside)?;
            let count = rest.len().min(bytes.len().div_ceil(size_of::<V>()));
            let saved = bytes.split_off(..count * size_of::<V>()).ok_or_else(outside)?;
            bytemuck::cast_slice_mut(&mut rest[..count]).copy_from_slice(saved);
            swap_unless_little_endian(&mut rest[..count]);
        }
        Ok(())
    }
}

/// Values are bytes, or made of 64-bit words.
fn swap_unless_little_endian<V: Pod>(values: &mut [V]) {
    if size_of::<V>() > 1 {
        let words: &mut [u64] = bytemuck::cast_slice_mut(values);
        words.iter_mut().for_each(|word| *word = word.to_le());
    }
}
