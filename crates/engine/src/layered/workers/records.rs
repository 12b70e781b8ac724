//! Rows as bincode records. A record is one [`Piece`] of a row, and a message is a run of records.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use bytes::BufMut;

use crate::layered::key::{Key, PIECE_BYTES};
use crate::layered::pool::{Pool, Row};
use crate::layered::simd::line::STRIP_BYTES;
use crate::{Message, Piece};

/// What a record adds to the bytes of its piece: the key and a length.
const HEADER_BYTES: usize = size_of::<([u64; 4], u64)>();

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_fixed_int_encoding()
}

/// Some bytes of a row, for another worker. The last parcel of a row that nobody else holds frees it.
pub struct Parcel {
    key: Key,
    row: Arc<Row>,
    /// All the bytes that the other worker gets, and those that this parcel carries.
    whole: Range<usize>,
    part: Range<usize>,
}

impl Parcel {
    pub fn new(key: Key, row: Arc<Row>, bytes: Range<usize>) -> Parcel {
        Parcel { key, row, whole: bytes.clone(), part: bytes }
    }

    pub fn whole(key: Key, row: Row) -> Parcel {
        let bytes = row.range();
        Parcel::new(key, Arc::new(row), bytes)
    }
}

/// How a long row is cut for its journey. The cuts are between pages, so that each piece can be
/// decoded into pages of its own, by any thread.
#[derive(Clone, Copy)]
pub struct Pieces {
    longest: usize,
}

impl Pieces {
    /// Those of a link with the usual room.
    pub const USUAL: Pieces = Pieces { longest: PIECE_BYTES };

    pub fn new(round_bytes: usize, pool: &Pool) -> Pieces {
        Pieces { longest: PIECE_BYTES.min(round_bytes).next_power_of_two().max(pool.page_bytes()) }
    }

    /// The longest message.
    pub fn message_bytes(self) -> usize {
        self.longest + HEADER_BYTES
    }

    /// A row fills its pages from its last strip backwards, so the cuts are counted from there.
    fn cuts(self, bytes: &Range<usize>) -> usize {
        (bytes.end.next_multiple_of(STRIP_BYTES) - bytes.start - 1) / self.longest
    }

    /// The length of the records that carry these bytes of a row.
    pub fn record_bytes(self, bytes: &Range<usize>) -> usize {
        bytes.len() + (self.cuts(bytes) + 1) * HEADER_BYTES
    }

    /// Takes as many pieces from the front of a queue as fit one message.
    pub fn take_message(self, queue: &mut VecDeque<Parcel>) -> Vec<Parcel> {
        let (mut parcels, mut room) = (Vec::new(), self.message_bytes());
        while let Some(first) = queue.front_mut() {
            let (Range { start, end }, cuts) = (first.part.clone(), self.cuts(&first.part));
            let part = start..end.min(end.next_multiple_of(STRIP_BYTES) - cuts * self.longest);
            let Some(left) = room.checked_sub(part.len() + HEADER_BYTES) else { break };
            room = left;
            if cuts == 0 {
                parcels.extend(queue.pop_front());
            } else {
                first.part.start = part.end;
                parcels.push(Parcel {
                    row: first.row.clone(),
                    whole: first.whole.clone(),
                    part,
                    ..*first
                });
            }
        }
        parcels
    }
}

/// Fills a message with records, straight from the rows' pages.
#[inline(never)]
pub fn encode(parcels: Vec<Parcel>, message: &mut Message, pool: &Pool) {
    message.clear();
    for Parcel { key, row, whole, part } in &parcels {
        // This is how bincode lays out a `Piece`, whose bytes would have to lie in one place.
        let header = (key.at(whole, part.start), part.len() as u64);
        bincode::serde::encode_into_std_write(header, &mut message.writer(), config())
            .expect("a message grows as it needs");
        row.append_to(part.clone(), message);
    }
    let mut pages = pool.lock();
    parcels
        .into_iter()
        .filter_map(|parcel| Arc::into_inner(parcel.row))
        .for_each(|row| pages.give(row));
}

/// Copies each record of a message into new pages.
#[inline(never)]
pub fn decode(mut message: &[u8], pool: &Pool) -> Arrivals {
    let mut pieces = Vec::new();
    while !message.is_empty() {
        let (piece, used): (Piece<'_>, _) =
            bincode::serde::borrow_decode_from_slice(message, config())
                .expect("another worker encoded these records");
        pieces.push(piece);
        message = &message[used..];
    }
    let part = |piece: &Piece<'_>| piece.key[3] as usize..piece.key[3] as usize + piece.bytes.len();
    let rows: Vec<Row> = {
        let mut pages = pool.lock();
        pieces.iter().map(|piece| pages.take(part(piece))).collect()
    };
    let mut arrivals = Arrivals::default();
    for (piece, mut row) in pieces.iter().zip(rows) {
        let (key, whole) = Key::of(piece).expect("another worker named this row");
        row.write(row.range().start, piece.bytes);
        if row.range() == whole { &mut arrivals.rows } else { &mut arrivals.parts }
            .push((key, row));
    }
    arrivals
}

/// The rows that have come, and the parts of longer ones.
#[derive(Default)]
pub struct Arrivals {
    rows: Vec<(Key, Row)>,
    parts: Vec<(Key, Row)>,
}

impl Arrivals {
    pub fn append(&mut self, mut more: Arrivals) {
        self.rows.append(&mut more.rows);
        self.parts.append(&mut more.parts);
    }

    /// Joins the parts of each row, once all have come.
    pub fn into_rows(mut self, pool: &Pool) -> Vec<(Key, Row)> {
        self.parts.sort_unstable_by_key(|(key, part)| (*key, Reverse(part.range().start)));
        let (mut parts, mut pages) = (self.parts.into_iter().peekable(), pool.lock());
        while let Some((key, mut row)) = parts.next() {
            while let Some((_, part)) = parts.next_if(|(next, _)| *next == key) {
                pages.unite(&mut row, part);
            }
            self.rows.push((key, row));
        }
        self.rows
    }
}
