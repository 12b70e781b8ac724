//! Lets a resumed sweep notice that a piece of its save was not loaded.

use crate::{Piece, UNREAD};

/// How much of its save a resumed sweep has yet to load. A sweep that lacks a piece computes wrong
/// values that may look right, so it must give no readings. The default lacks nothing.
#[derive(Debug, Default)]
pub struct MissingPieces {
    /// Below zero if more was loaded than was saved.
    bytes: i64,
}

impl MissingPieces {
    /// A save of this many bytes, none of which is loaded yet.
    pub fn bytes(bytes: usize) -> MissingPieces {
        MissingPieces { bytes: bytes as i64 }
    }

    /// The same in 64-bit words.
    pub fn words(words: usize) -> MissingPieces {
        MissingPieces::bytes(8 * words)
    }

    /// Counts a piece as loaded.
    pub fn take(&mut self, piece: Piece<'_>) {
        self.bytes -= piece.bytes.len() as i64;
    }

    /// Whether exactly the saved bytes have been loaded.
    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    /// The readings, if the pass `is_finished` and lacked nothing. Otherwise each is [`UNREAD`],
    /// and there is at least one.
    pub fn check_readings(&self, is_finished: bool, readings: Vec<u64>) -> Vec<u64> {
        if is_finished && self.is_empty() { readings } else { vec![UNREAD; readings.len().max(1)] }
    }
}
