//! Rows on their way to other workers, as bincode records in bounded rounds.

use std::collections::VecDeque;

use super::pool::{Pool, Row};
use super::store::{Key, PIECE_BYTES, Store};
use crate::{Link, Piece};

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_fixed_int_encoding()
}

/// The bytes that a record adds to those of its row: the key and a length.
pub const RECORD_OVERHEAD: usize = 40;

/// A row, and how far it has been sent.
struct Parcel {
    key: Key,
    row: Row,
    sent: usize,
}

/// One worker's rows to send, and its buffers.
#[derive(Default)]
pub struct Post {
    parcels: Vec<VecDeque<Parcel>>,
    outgoing: Vec<Vec<u8>>,
    incoming: Vec<Vec<u8>>,
    buffer: Vec<u8>,
}

impl Post {
    pub fn open(&mut self, workers: usize) {
        self.parcels.resize_with(workers, VecDeque::new);
        self.outgoing.resize_with(workers, Vec::new);
        self.incoming.resize_with(workers, Vec::new);
        self.buffer.resize(PIECE_BYTES, 0);
    }

    pub fn send(&mut self, worker: usize, key: Key, row: Row) {
        self.parcels[worker].push_back(Parcel { key, sent: row.range().start, row });
    }

    /// What one worker may send to another in a round, so that none receives too much.
    fn allowance(link: &dyn Link) -> usize {
        (link.round_bytes() / (link.workers() - 1)).max(1)
    }

    /// One round, with `meanwhile` running as the rows travel. `more` promises further rows.
    /// Returns whether any worker needs another round.
    pub fn round(
        &mut self,
        link: &mut dyn Link,
        store: &mut Store,
        pool: &Pool,
        more: bool,
        meanwhile: &mut dyn FnMut(),
    ) -> bool {
        if link.workers() == 1 {
            meanwhile();
            return more;
        }
        let allowance = Post::allowance(link);
        for (parcels, outgoing) in self.parcels.iter_mut().zip(&mut self.outgoing) {
            outgoing.clear();
            while outgoing.len() < allowance
                && let Some(Parcel { key, row, sent }) = parcels.front_mut()
            {
                let piece = key.piece(row, *sent, allowance, &mut self.buffer);
                *sent += piece.bytes.len();
                encode(piece, outgoing);
                if let Some(parcel) =
                    parcels.pop_front_if(|parcel| parcel.sent == parcel.row.range().end)
                {
                    pool.lock().give(parcel.row);
                }
            }
        }
        let more = more || self.parcels.iter().any(|parcels| !parcels.is_empty());
        let more = link.exchange(&self.outgoing, &mut self.incoming, more, meanwhile);
        let mut pages = pool.lock();
        for piece in self.incoming.iter().flat_map(|bytes| decode(bytes)) {
            store.absorb(piece, &mut pages).expect("all workers follow one schedule");
        }
        more
    }

    /// Rounds until every worker's rows have arrived.
    pub fn deliver(&mut self, link: &mut dyn Link, store: &mut Store, pool: &Pool) {
        while self.round(link, store, pool, false, &mut || ()) {}
    }

    /// Gives every worker the readings that any of them has.
    pub fn share(&mut self, link: &mut dyn Link, readings: &mut [u64]) {
        if link.workers() == 1 {
            return;
        }
        let found = found(readings);
        let mut chunks = found.chunks((Post::allowance(link) / 16).max(1)).peekable();
        loop {
            let piece = readings_piece(chunks.next().unwrap_or_default());
            for (worker, outgoing) in self.outgoing.iter_mut().enumerate() {
                outgoing.clear();
                if worker != link.me() {
                    encode(piece, outgoing);
                }
            }
            let more = chunks.peek().is_some();
            let more = link.exchange(&self.outgoing, &mut self.incoming, more, &mut || ());
            for piece in self.incoming.iter().flat_map(|bytes| decode(bytes)) {
                absorb_readings(piece, readings).expect("all workers have the same targets");
            }
            if !more {
                return;
            }
        }
    }
}

fn encode(piece: Piece<'_>, into: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(piece, into, config()).expect("a vector takes any bytes");
}

fn decode(mut bytes: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        (!bytes.is_empty()).then(|| {
            let (piece, used) = bincode::serde::borrow_decode_from_slice(bytes, config())
                .expect("another worker encoded these records");
            bytes = &bytes[used..];
            piece
        })
    })
}

/// The key of pieces that hold readings, not rows.
pub const READINGS_KEY: [u64; 4] = [0; 4];

/// Each target with a reading, and that reading; zero stands for none.
pub fn found(readings: &[u64]) -> Vec<[u64; 2]> {
    (0..).zip(readings).filter(|&(_, &value)| value != 0).map(|(i, &value)| [i, value]).collect()
}

pub fn readings_piece(found: &[[u64; 2]]) -> Piece<'_> {
    Piece { key: READINGS_KEY, bytes: bytemuck::cast_slice(found) }
}

pub fn absorb_readings(piece: Piece<'_>, readings: &mut [u64]) -> Option<()> {
    for pair in piece.bytes.chunks(16) {
        let [target, value]: [u64; 2] = bytemuck::try_pod_read_unaligned(pair).ok()?;
        *readings.get_mut(usize::try_from(target).ok()?)? = value;
    }
    Some(())
}
