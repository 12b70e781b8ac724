//! The rows that one worker holds.

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::key::Key;
use super::panel::Panel;
use super::pool::{Pages, Row};
use super::stage::Stage;
use crate::{BadSave, Piece};

/// How the pieces of a row meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    /// One worker sends them all.
    Whole,
    /// Several workers loaded them, and each sends a row that is zero where it has none.
    Scattered,
}

#[derive(Default)]
pub struct Store {
    /// The terms of the current layer and the next, from `first_arm` on.
    sums: Vec<Option<Row>>,
    first_arm: usize,
    terms: usize,
    handed: Vec<Option<Row>>,
    handing: Vec<Option<Row>>,
    settled: BTreeMap<Key, Option<Row>>,
    /// For the next layer: by target group, then by source group.
    mirrors: Vec<BTreeMap<usize, Option<Row>>>,
    /// Panels and slices whose pieces are still arriving.
    arriving: BTreeMap<Key, Option<Row>>,
    /// Those that are whole. Threads and parcels share them within a layer.
    pub panels: Vec<Panel>,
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

    /// Takes the mirrors held, for each target group, and makes room for those of `targets` more.
    pub fn turn_mirrors(&mut self, targets: usize) -> Vec<Vec<Row>> {
        let held = self.mirrors.drain(..).map(|sources| sources.into_values().flatten().collect());
        let held = held.collect();
        self.mirrors.resize_with(targets, BTreeMap::new);
        held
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
            Key::Settled { .. } => Some(self.settled.entry(key).or_default()),
            Key::Mirror { target, source } => {
                Some(self.mirrors.get_mut(target)?.entry(source).or_default())
            }
            Key::Panel(_) | Key::Slice(..) => Some(self.arriving.entry(key).or_default()),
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

    /// Adds a piece to its row.
    pub fn absorb(
        &mut self,
        piece: Piece<'_>,
        parts: Parts,
        pages: &mut Pages,
    ) -> Result<(), BadSave> {
        let (key, bytes) = Key::of(&piece).ok_or(BadSave("a piece belongs to no row"))?;
        let place = self.find(key).ok_or(BadSave("a row lies outside the layer"))?;
        let whole = parts == Parts::Whole || (place.is_none() && piece.bytes.len() == bytes.len());
        let row = place.get_or_insert_with(|| {
            let row = pages.take(bytes.clone());
            if whole { row } else { row.zeroed() }
        });
        if row.range() != bytes {
            return Err(BadSave("two pieces disagree on the length of their row"));
        }
        let offset = piece.key[3] as usize;
        if whole {
            row.write(offset, piece.bytes)
        } else {
            row.merge(offset, piece.bytes)
        }
        Ok(())
    }

    /// Lists the panels and slices that have arrived, once an exchange is over.
    pub fn list_arrivals(&mut self) {
        for (key, row) in take(&mut self.arriving) {
            if let (Key::Panel(name) | Key::Slice(name, _), Some(row)) = (key, row) {
                let is_slice = matches!(key, Key::Slice(..));
                self.panels.push(Panel { name, is_slice, row: Arc::new(row) });
            }
        }
    }

    /// Every row that a save between two layers must hold.
    pub fn rows(&self) -> impl Iterator<Item = (Key, &Row)> {
        let sum =
            |i: usize| Key::Sum { arm: self.first_arm + i / self.terms, term: i % self.terms };
        let sums = self.sums.iter().enumerate().map(move |(i, row)| (sum(i), row));
        let handed = self.handed.iter().enumerate().map(|(i, row)| (Key::Handed(i), row));
        let handing = self.handing.iter().enumerate().map(|(i, row)| (Key::Handing(i), row));
        let others = self.settled.iter().chain(&self.arriving).map(|(&key, row)| (key, row));
        let panels = self.panels.iter().filter(|panel| !panel.is_slice);
        let all = sums.chain(handed).chain(handing).chain(others);
        all.filter_map(|(key, row)| Some((key, row.as_ref()?)))
            .chain(panels.map(|panel| (Key::Panel(panel.name), &*panel.row)))
    }

    /// Frees every row.
    pub fn clear(&mut self, pages: &mut Pages) {
        let Store { sums, handed, handing, settled, mirrors, arriving, panels, .. } = take(self);
        let listed = sums.into_iter().chain(handed).chain(handing);
        let named = settled.into_values().chain(arriving.into_values());
        let mirrors = mirrors.into_iter().flat_map(BTreeMap::into_values);
        let panels = panels.into_iter().map(|panel| Arc::into_inner(panel.row));
        listed.chain(named).chain(mirrors).chain(panels).flatten().for_each(|row| pages.give(row));
    }
}
