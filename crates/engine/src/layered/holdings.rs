//! The rows that one worker holds, by their keys.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use super::join::Batch;
use super::key::Key;
use super::panel::{Panel, cell_bytes};
use super::pool::{Pages, Row};
use super::stage::Stage;
use crate::{BadSave, Piece};

#[derive(Default)]
pub struct Holdings {
    /// The terms of the current layer and the next, from `first_arm` on.
    sums: Vec<Option<Row>>,
    first_arm: usize,
    terms: usize,
    handover_in: Vec<Option<Row>>,
    handover_out: Vec<Option<Row>>,
    /// By their target, and then by their source.
    mirrors: BTreeMap<usize, Vec<Option<Row>>>,
    /// What is settled, and the panels of a save until they are whole.
    others: BTreeMap<Key, Option<Row>>,
    /// Panels and slices. Threads and parcels share them within a layer.
    pub panels: Vec<Panel>,
}

impl Holdings {
    /// Starts a stage: what the last one wrote is now what this one reads.
    pub fn enter(&mut self, stage: &Stage, rank: usize) {
        let full = stage.arms.full_diagrams();
        std::mem::swap(&mut self.handover_in, &mut self.handover_out);
        self.handover_in.resize_with(stage.arms.diagrams() - full, || None);
        self.handover_out.resize_with(full, || None);
        self.sums.clear();
        self.mirrors.clear();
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
        self.mirrors = self.mirrors.split_off(&arms.start);
    }

    /// The place of a row, if this layer has one for it.
    #[inline(always)]
    fn place(&mut self, key: Key) -> Option<&mut Option<Row>> {
        match key {
            Key::Sum { term, .. } if term >= self.terms => None,
            Key::Sum { arm, term } => {
                self.sums.get_mut(arm.checked_sub(self.first_arm)? * self.terms + term)
            }
            Key::HandoverIn(number) => self.handover_in.get_mut(number),
            Key::HandoverOut(number) => self.handover_out.get_mut(number),
            Key::Mirror { target, source } => {
                let sources = self.mirrors.entry(target).or_default();
                sources.resize_with(sources.len().max(source + 1), || None);
                Some(&mut sources[source])
            }
            Key::Settled { .. } | Key::Panel(_) => Some(self.others.entry(key).or_default()),
            Key::Slice(..) | Key::Readings { .. } => None,
        }
    }

    #[inline(always)]
    pub fn take(&mut self, key: Key) -> Option<Row> {
        self.place(key)?.take()
    }

    /// Takes rows that must be here, into a list with at least this much room.
    #[inline(always)]
    pub fn take_all(&mut self, keys: impl Iterator<Item = Key>, room: usize) -> Vec<Row> {
        let mut rows = Vec::with_capacity(keys.size_hint().0.max(room));
        keys.for_each(|key| rows.push(self.take(key).expect("a row has gone missing")));
        rows
    }

    #[inline(always)]
    pub fn put(&mut self, key: Key, row: Row) {
        *self.place(key).expect("the schedule names only rows of this layer and the next") =
            Some(row);
    }

    /// Adds a row from another worker. After a resume, several workers may each have loaded some
    /// pieces of one row, and each sends a row that is zero elsewhere.
    pub fn receive(&mut self, key: Key, row: Row, pages: &mut Pages) {
        if let Key::Slice(name, _) = key {
            self.panels.push(Panel { name, is_slice: true, row: Arc::new(row) });
        } else if let Some(Some(held)) = self.place(key) {
            pages.unite(held, row);
        } else {
            self.put(key, row);
        }
    }

    /// Adds a saved piece to its row, which is zero wherever no piece has been loaded.
    pub fn load(&mut self, piece: Piece<'_>, pages: &mut Pages) -> Result<(), BadSave> {
        let (key, bytes) = Key::of(&piece).ok_or(BadSave("a piece belongs to no row"))?;
        let place = self.place(key).ok_or(BadSave("a row lies outside the layer"))?;
        let row = place.get_or_insert_with(|| {
            let row = pages.take(bytes.clone());
            if piece.bytes.len() == bytes.len() { row } else { row.zeroed() }
        });
        if row.range() != bytes {
            return Err(BadSave("two pieces disagree on the length of their row"));
        }
        row.write(piece.key[3] as usize, piece.bytes);
        Ok(())
    }

    /// Lists the panels of a save, once each is whole.
    pub fn list_loaded_panels(&mut self) {
        for (key, row) in self.others.extract_if(.., |key, _| matches!(key, Key::Panel(_))) {
            if let (Key::Panel(name), Some(row)) = (key, row) {
                self.panels.push(Panel { name, is_slice: false, row: Arc::new(row) });
            }
        }
    }

    /// Frees the cells of panels that no batch after this one reads.
    pub fn trim_panels(&mut self, batch: &Batch, pages: &mut Pages) {
        for mut panel in take(&mut self.panels) {
            let row = Arc::get_mut(&mut panel.row).expect("every parcel has left");
            let start = row.range().start.max(cell_bytes(batch.readers(panel.name.kind)).end);
            if start < row.range().end {
                pages.trim(row, start);
                self.panels.push(panel);
            } else if let Some(row) = Arc::into_inner(panel.row) {
                pages.give(row);
            }
        }
    }

    /// Every row that a save between two layers must hold.
    pub fn saved_rows(&self) -> impl Iterator<Item = (Key, &Row)> {
        let sum =
            |i: usize| Key::Sum { arm: self.first_arm + i / self.terms, term: i % self.terms };
        let sums = (0..).map(sum).zip(&self.sums);
        let handover_in = (0..).map(Key::HandoverIn).zip(&self.handover_in);
        let handover_out = (0..).map(Key::HandoverOut).zip(&self.handover_out);
        let others = self.others.iter().map(|(&key, row)| (key, row));
        let panels = self.panels.iter().filter(|panel| !panel.is_slice);
        let all = sums.chain(handover_in).chain(handover_out).chain(others);
        all.filter_map(|(key, row)| Some((key, row.as_ref()?)))
            .chain(panels.map(|panel| (Key::Panel(panel.name), &*panel.row)))
    }

    /// Frees every row.
    pub fn clear(&mut self, pages: &mut Pages) {
        let Holdings { sums, handover_in, handover_out, mirrors, others, panels, .. } = take(self);
        let listed = [sums, handover_in, handover_out].into_iter().chain(mirrors.into_values());
        let panels = panels.into_iter().map(|panel| Arc::into_inner(panel.row));
        let all = listed.flatten().chain(others.into_values()).chain(panels);
        all.flatten().for_each(|row| pages.give(row));
    }
}
