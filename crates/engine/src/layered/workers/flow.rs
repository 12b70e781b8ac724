//! What each group reads and writes.
//!
//! This is the only place that says so. A run takes a group's rows from its holdings, and keeps or
//! sends the new ones, by these lists. A plan adds up the same lists.

use std::ops::Range;

use super::deal::Deal;
use crate::layered::join::{Batch, Join};
use crate::layered::key::{Key, PanelKind, PanelName};
use crate::layered::packing::Packing;
use crate::layered::panel::cell_bytes;
use crate::layered::stage::Stage;

/// Some bytes of a row, and the worker that is to hold them.
pub struct Delivery {
    pub key: Key,
    pub bytes: Range<usize>,
    pub to: usize,
}

/// One layer of a stage whose groups have been dealt.
#[derive(Clone, Copy)]
pub struct Flow<'a> {
    pub stage: &'a Stage,
    /// The deals of all the stage's layers.
    pub deals: &'a [Deal],
    pub packing: Packing,
    pub rank: usize,
}

impl<'a> Flow<'a> {
    pub fn deal(self) -> &'a Deal {
        &self.deals[self.rank]
    }

    pub fn previous(self) -> Option<Flow<'a>> {
        Some(Flow { rank: self.rank.checked_sub(1)?, ..self })
    }

    pub fn next(self) -> Option<Flow<'a>> {
        (self.rank + 1 < self.deals.len()).then_some(Flow { rank: self.rank + 1, ..self })
    }

    pub fn arms(self, group: usize) -> Range<usize> {
        self.deal().groups.arms(group)
    }

    /// The bytes of a running sum that this layer reads.
    pub fn sum_bytes(self) -> Range<usize> {
        self.packing.bytes(self.stage.legs(self.rank))
    }

    /// The bytes of a row of the handover that it reads.
    pub fn handover_in_bytes(self) -> Range<usize> {
        self.packing.bytes(self.stage.short_legs(self.rank))
    }

    /// The bytes of a row of the handover that it writes.
    pub fn handover_out_bytes(self) -> Range<usize> {
        self.packing.bytes(self.stage.full_legs(self.rank))
    }

    /// The bytes of each mirror that a group writes: a cell for each sum that it passes on.
    pub fn mirror_bytes(self, group: usize) -> Range<usize> {
        0..self.stage.mirror_slots(&self.arms(group)).len() * self.packing.cell_bytes()
    }

    /// With symmetry, the layer whose groups write this one's mirrors.
    pub fn mirror_sources(self) -> Option<&'a Deal> {
        self.previous().filter(|_| self.stage.symmetric).map(Flow::deal)
    }

    /// With symmetry, the layer whose groups read the mirrors that this one writes.
    pub fn mirror_targets(self) -> Option<&'a Deal> {
        self.next().filter(|_| self.stage.symmetric).map(Flow::deal)
    }

    /// The running sums that a group reads, arm by arm.
    pub fn sums_in(self, group: usize) -> impl Iterator<Item = Key> {
        self.stage.arms.received(self.arms(group)).map(|(arm, term)| Key::Sum { arm, term })
    }

    /// Those that it writes for the next layer.
    pub fn sums_out(self, group: usize) -> impl Iterator<Item = Delivery> {
        self.next().into_iter().flat_map(move |next| {
            let (bytes, readers) = (next.sum_bytes(), next.deal());
            self.stage.arms.passed_on(self.arms(group)).map(move |(arm, term)| Delivery {
                key: Key::Sum { arm, term },
                bytes: bytes.clone(),
                to: readers.owner_of(arm),
            })
        })
    }

    /// The mirrors that a group reads: one from each group of the layer before.
    pub fn mirrors_in(self, group: usize) -> impl Iterator<Item = Key> {
        let (sources, target) = (self.mirror_sources(), self.arms(group).start);
        (0..sources.map_or(0, |it| it.groups.count()))
            .map(move |source| Key::Mirror { target, source })
    }

    /// Those that it writes: one for each group of the next layer.
    pub fn mirrors_out(self, group: usize) -> impl Iterator<Item = Delivery> {
        self.mirror_targets().into_iter().flat_map(move |targets| {
            let bytes = self.mirror_bytes(group);
            targets.groups.iter().zip(&targets.owners).map(move |(arms, &to)| Delivery {
                key: Key::Mirror { target: arms.start, source: group },
                bytes: bytes.clone(),
                to,
            })
        })
    }

    /// The rows of the handover that a group reads: one for each of its short arms.
    pub fn handover_in(self, group: usize) -> impl Iterator<Item = Delivery> {
        let (bytes, to) = (self.handover_in_bytes(), self.deal().owners[group]);
        let numbers = self.stage.layer(self.rank).short_among(&self.arms(group));
        numbers.map(move |number| Delivery {
            key: Key::HandoverIn(number),
            bytes: bytes.clone(),
            to,
        })
    }

    /// Those that it writes: one for each of its full arms. They wait with their writer until the
    /// next stage needs them, and so cross at most once.
    pub fn handover_out(self, group: usize) -> impl Iterator<Item = Delivery> {
        let (bytes, to) = (self.handover_out_bytes(), self.deal().owners[group]);
        let numbers = self.stage.layer(self.rank).full_among(&self.arms(group));
        let numbers = numbers.filter(move |_| self.stage.hands_over);
        numbers.map(move |number| Delivery {
            key: Key::HandoverOut(number),
            bytes: bytes.clone(),
            to,
        })
    }

    /// For Grundy values, the row that a group reads and rewrites in every window.
    pub fn settled(self, group: usize) -> Option<Key> {
        let stage = self.stage.index as usize;
        self.packing.windowed.then(|| Key::Settled { arm: self.arms(group).start, stage })
    }

    /// The panel that a group makes of each factor of the join. They stay with their maker.
    pub fn panels(self, group: usize) -> [Option<PanelName>; 2] {
        let (layer, arms) = (self.stage.layer(self.rank), self.arms(group));
        [0, 1].map(|factor| self.stage.join.as_ref()?.factors[factor].panel_of(layer, &arms))
    }

    /// The parts of a panel that are lent during this layer. The join reads them after the layer's
    /// groups. A band is read by the groups themselves, and so is lent one layer ahead.
    pub fn lent(self, name: PanelName) -> impl Iterator<Item = Delivery> {
        let reading = if name.kind == PanelKind::Band { self.next() } else { Some(self) };
        reading.into_iter().flat_map(move |reading| reading.slices_in(name))
    }

    /// The parts of a panel that this layer reads: a slice for each run of arms with one owner.
    pub fn slices_in(self, name: PanelName) -> impl Iterator<Item = Delivery> {
        let layer = self.stage.layer(self.rank);
        let is_read = move |join: &&Join| {
            let batch = Batch::new(join, layer, &layer.all());
            batch.reads(name) && join.cells_of(name).contains(&batch.readers(name.kind).start)
        };
        self.stage.join.as_ref().filter(is_read).into_iter().flat_map(move |join| {
            self.deal().runs.iter().filter_map(move |(arms, to)| {
                let bytes = cell_bytes(&join.reader(name.kind).arms.among(layer, arms).1);
                (!bytes.is_empty()).then_some(Delivery {
                    key: Key::Slice(name, bytes.start),
                    bytes,
                    to: *to,
                })
            })
        })
    }
}
