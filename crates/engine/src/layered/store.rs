//! The rows that one worker holds, and their form as pieces, for other workers and for the disk.

use std::collections::BTreeMap;
use std::ops::Range;

use super::pool::{Pages, Row};
use super::stage::Stage;
use crate::{Misfit, Piece};

/// Pieces are gathered from pages in a buffer of this size, which stays in the cache.
pub const PIECE_BYTES: usize = 256 << 10;

/// The name of a row. None depends on the workers or the kernel, but mirrors, which are not saved.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    /// A term of an arm of the current layer or the next.
    Sum {
        arm: usize,
        term: usize,
    },
    /// A row of the handover that this stage reads, or of the one that it writes.
    Handed(usize),
    Handing(usize),
    /// What is settled in the group that starts at `arm`.
    Settled {
        arm: usize,
        stage: usize,
    },
    Mirror {
        target: usize,
        source: usize,
    },
}

impl Key {
    /// The piece of a row from `offset` on, at most `most` bytes. This layout is a file format.
    pub fn piece<'a>(
        self,
        row: &Row,
        offset: usize,
        most: usize,
        buffer: &'a mut [u8],
    ) -> Piece<'a> {
        let (kind, major, minor) = match self {
            Key::Sum { arm, term } => (1, arm, term),
            Key::Handed(number) => (2, number, 0),
            Key::Handing(number) => (3, number, 0),
            Key::Settled { arm, stage } => (4, arm, stage),
            Key::Mirror { target, source } => (5, target, source),
        };
        let pair = |high: usize, low: usize| (high as u64) << 32 | low as u64;
        let Range { start, end } = row.range();
        let bytes = &mut buffer[..(end - offset).min(most).min(PIECE_BYTES)];
        row.read(offset, bytes);
        Piece { key: [kind, pair(major, minor), pair(start, end), offset as u64], bytes }
    }

    /// The row that a piece belongs to, and all the bytes that this row holds.
    fn of(piece: &Piece<'_>) -> Option<(Key, Range<usize>)> {
        let halves = |pair: u64| ((pair >> 32) as usize, pair as u32 as usize);
        let ((major, minor), (start, end)) = (halves(piece.key[1]), halves(piece.key[2]));
        let key = match piece.key[0] {
            1 => Key::Sum { arm: major, term: minor },
            2 => Key::Handed(major),
            3 => Key::Handing(major),
            4 => Key::Settled { arm: major, stage: minor },
            5 => Key::Mirror { target: major, source: minor },
            _ => return None,
        };
        let offset = usize::try_from(piece.key[3]).ok()?;
        let inside = (start..end).contains(&offset) && piece.bytes.len() <= end - offset;
        inside.then_some((key, start..end))
    }
}

#[derive(Default)]
pub struct Store {
    /// The terms of the current layer and the next, from `first_arm` on.
    sums: Vec<Option<Row>>,
    first_arm: usize,
    terms: usize,
    handed: Vec<Option<Row>>,
    handing: Vec<Option<Row>>,
    settled: BTreeMap<(usize, usize), Option<Row>>,
    /// By target group, then by source group.
    pub mirrors: Vec<BTreeMap<usize, Option<Row>>>,
}

impl Store {
    /// Starts a stage: what the last one wrote is now what this one reads.
    pub fn enter(&mut self, stage: &Stage, rank: usize) {
        let full = stage.arms.full_diagrams();
        std::mem::swap(&mut self.handed, &mut self.handing);
        self.handed.resize_with(stage.arms.diagrams() - full, || None);
        self.handing.resize_with(full, || None);
        self.sums.clear();
        (self.first_arm, self.terms) = (stage.layer(rank).all().start, stage.arms.terms().count());
        self.advance(stage, rank);
    }

    /// Makes `rank` the current layer.
    pub fn advance(&mut self, stage: &Stage, rank: usize) {
        let arms = stage.layer(rank).all();
        self.sums.drain(..(arms.start - self.first_arm) * self.terms);
        self.first_arm = arms.start;
        let both = arms.len() + stage.layer(rank + 1).all().len();
        self.sums.resize_with(both * self.terms, || None);
    }

    /// The terms of a run of arms.
    pub fn sums(&self, arms: &Range<usize>) -> &[Option<Row>] {
        &self.sums[(arms.start - self.first_arm) * self.terms..][..arms.len() * self.terms]
    }

    /// Takes the terms of a run of arms, in order, with room for a few new rows.
    pub fn take_sums(&mut self, arms: &Range<usize>) -> Vec<Row> {
        let sums = &mut self.sums[(arms.start - self.first_arm) * self.terms..];
        let mut rows = Vec::with_capacity(arms.len() * (self.terms + 1));
        rows.extend(sums[..arms.len() * self.terms].iter_mut().filter_map(Option::take));
        rows
    }

    /// The place of a row, if this layer has one for it.
    #[inline]
    fn find(&mut self, key: Key) -> Option<&mut Option<Row>> {
        match key {
            Key::Sum { term, .. } if term >= self.terms => None,
            Key::Sum { arm, term } => {
                self.sums.get_mut(arm.checked_sub(self.first_arm)? * self.terms + term)
            }
            Key::Handed(number) => self.handed.get_mut(number),
            Key::Handing(number) => self.handing.get_mut(number),
            Key::Settled { arm, stage } => Some(self.settled.entry((stage, arm)).or_default()),
            Key::Mirror { target, source } => {
                Some(self.mirrors.get_mut(target)?.entry(source).or_default())
            }
        }
    }

    #[inline]
    pub fn take(&mut self, key: Key) -> Option<Row> {
        self.find(key)?.take()
    }

    #[inline]
    pub fn put(&mut self, key: Key, row: Row) {
        *self.find(key).expect("the schedule names only rows of this layer and the next") =
            Some(row);
    }

    /// Adds a piece to its row. The pieces of a saved row may have been loaded by several workers,
    /// so each part is zero where it has none, and parts merge when they meet.
    pub fn absorb(&mut self, piece: Piece<'_>, pages: &mut Pages) -> Result<(), Misfit> {
        let (key, bytes) = Key::of(&piece).ok_or(Misfit("a piece belongs to no row"))?;
        let place = self.find(key).ok_or(Misfit("a row lies outside the layer"))?;
        if place.is_none() && piece.bytes.len() == bytes.len() {
            place.insert(pages.take(bytes.clone())).write(bytes.start, piece.bytes);
            return Ok(());
        }
        let row = place.get_or_insert_with(|| pages.take(bytes.clone()).zeroed());
        if row.range() != bytes {
            return Err(Misfit("two pieces disagree on the length of their row"));
        }
        row.merge(piece.key[3] as usize, piece.bytes);
        Ok(())
    }

    /// Every row that is held between two layers.
    pub fn rows(&self) -> impl Iterator<Item = (Key, &Row)> {
        let sum =
            |i: usize| Key::Sum { arm: self.first_arm + i / self.terms, term: i % self.terms };
        let sums = self.sums.iter().enumerate().map(move |(i, row)| (sum(i), row));
        let handed = self.handed.iter().enumerate().map(|(i, row)| (Key::Handed(i), row));
        let handing = self.handing.iter().enumerate().map(|(i, row)| (Key::Handing(i), row));
        let settled =
            self.settled.iter().map(|(&(stage, arm), row)| (Key::Settled { arm, stage }, row));
        let all = sums.chain(handed).chain(handing).chain(settled);
        all.filter_map(|(key, row)| Some((key, row.as_ref()?)))
    }

    /// Frees every row.
    pub fn clear(&mut self, pages: &mut Pages) {
        let Store { sums, handed, handing, settled, .. } = std::mem::take(self);
        let all = sums.into_iter().chain(handed).chain(handing).chain(settled.into_values());
        all.flatten().for_each(|row| pages.give(row));
    }
}
