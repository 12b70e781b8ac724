//! The names of rows, and of the pieces in which they travel and are saved.

use std::ops::Range;

use crate::Piece;

/// Pieces are no longer than this, so that they stay in the cache while they are copied.
pub const PIECE_BYTES: usize = 256 << 10;

/// The name of a row. Of those that are saved, none depends on the workers or the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// A term of an arm of the current layer or the next.
    Sum { arm: usize, term: usize },
    /// A row of the handover that this stage reads.
    HandoverIn(usize),
    /// A row of the one that it writes.
    HandoverOut(usize),
    /// What is settled in the group that starts at `arm`.
    Settled { stage: usize, arm: usize },
    /// What the group numbered `source` gives the one of the next layer that starts at the arm
    /// `target`. Never saved.
    Mirror { target: usize, source: usize },
    /// Cells that wait for the join.
    Panel(PanelName),
    /// A copy of another worker's panel from this byte on, for one layer. Never saved.
    Slice(PanelName, usize),
    /// A piece of one worker's readings, on its way to the others. Never saved in this form.
    Readings { worker: usize, index: usize },
}

/// What the cells of a panel hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PanelKind {
    /// The first factor of the join, the handover.
    Handover,
    /// The second, the ways to arrive.
    Arrivals,
    /// With symmetry, the handover as it was swept, for the rows that lack those positions.
    Band,
}

/// A run of a face's arms, and the lanes that they take in each cell of their panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PanelName {
    pub kind: PanelKind,
    pub first_arm: usize,
    pub first_lane: u8,
    pub count: u8,
}

impl PanelName {
    pub fn arms(self) -> Range<usize> {
        self.first_arm..self.first_arm + usize::from(self.count)
    }

    pub fn lanes(self) -> Range<usize> {
        usize::from(self.first_lane)..usize::from(self.first_lane) + usize::from(self.count)
    }

    fn packed(self) -> usize {
        u32::from_le_bytes([self.count, self.first_lane, self.kind as u8, 0]) as usize
    }

    fn unpacked(first_arm: usize, packed: usize) -> Option<PanelName> {
        let [count, first_lane, kind, _] = (packed as u32).to_le_bytes();
        let kind =
            *[PanelKind::Handover, PanelKind::Arrivals, PanelKind::Band].get(usize::from(kind))?;
        Some(PanelName { kind, first_arm, first_lane, count })
    }
}

/// The first word of a piece's key. Up to `TOTALS` these numbers are a file format.
pub mod kind {
    pub const READINGS: u64 = 0;
    pub const SUM: u64 = 1;
    pub const HANDOVER_IN: u64 = 2;
    pub const HANDOVER_OUT: u64 = 3;
    pub const SETTLED: u64 = 4;
    pub const PANEL: u64 = 5;
    pub const TOTALS: u64 = 6;
    pub const MIRROR: u64 = 7;
    pub const SLICE: u64 = 8;
    pub const SHARED_READINGS: u64 = 9;
}

impl Key {
    /// The key of the piece at `offset` in a row of these `bytes`. This layout is a file format.
    pub fn at(self, bytes: &Range<usize>, offset: usize) -> [u64; 4] {
        let (kind, major, minor) = match self {
            Key::Sum { arm, term } => (kind::SUM, arm, term),
            Key::HandoverIn(number) => (kind::HANDOVER_IN, number, 0),
            Key::HandoverOut(number) => (kind::HANDOVER_OUT, number, 0),
            Key::Settled { arm, stage } => (kind::SETTLED, arm, stage),
            Key::Mirror { target, source } => (kind::MIRROR, target, source),
            Key::Panel(name) => (kind::PANEL, name.first_arm, name.packed()),
            Key::Slice(name, _) => (kind::SLICE, name.first_arm, name.packed()),
            Key::Readings { worker, index } => (kind::SHARED_READINGS, worker, index),
        };
        let pair = |high: usize, low: usize| (high as u64) << 32 | low as u64;
        [kind, pair(major, minor), pair(bytes.start, bytes.end), offset as u64]
    }

    /// The row that a piece belongs to, and all the bytes that this row holds.
    pub fn of(piece: &Piece<'_>) -> Option<(Key, Range<usize>)> {
        let halves = |pair: u64| ((pair >> 32) as usize, pair as u32 as usize);
        let ((major, minor), (start, end)) = (halves(piece.key[1]), halves(piece.key[2]));
        let key = match piece.key[0] {
            kind::SUM => Key::Sum { arm: major, term: minor },
            kind::HANDOVER_IN => Key::HandoverIn(major),
            kind::HANDOVER_OUT => Key::HandoverOut(major),
            kind::SETTLED => Key::Settled { arm: major, stage: minor },
            kind::MIRROR => Key::Mirror { target: major, source: minor },
            kind::PANEL => Key::Panel(PanelName::unpacked(major, minor)?),
            kind::SLICE => Key::Slice(PanelName::unpacked(major, minor)?, start),
            kind::SHARED_READINGS => Key::Readings { worker: major, index: minor },
            _ => return None,
        };
        let offset = usize::try_from(piece.key[3]).ok()?;
        let inside = (start..end).contains(&offset) && piece.bytes.len() <= end - offset;
        inside.then_some((key, start..end))
    }
}
