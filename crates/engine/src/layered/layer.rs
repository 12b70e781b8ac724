//! The loop over the groups of a layer, on one worker.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use super::group::{GroupRun, Rows, Scratch};
use super::holdings::Holdings;
use super::join::Batch;
use super::key::{Key, PanelKind, PanelName};
use super::panel::{Meeting, Panel};
use super::pool::{Pool, Row};
use super::readings::Readings;
use super::simd::arithmetic::Arithmetic;
use super::window;
use super::workers::exchange::{Exchange, Pause};
use super::workers::flow::{Delivery, Flow};
use super::workers::records::Parcel;
use super::workers::threads::{lock, share_out};
use crate::{Crew, Link};

/// What the threads of one worker share while they compute a layer.
pub struct LayerRun<'a> {
    pub flow: Flow<'a>,
    pub crew: Crew,
    pub me: usize,
    pub window: u64,
    pub arithmetic: Arithmetic,
    pub pool: &'a Pool,
    pub exchange: &'a Exchange,
    pub holdings: Mutex<&'a mut Holdings>,
    pub readings: Mutex<&'a mut Readings>,
}

impl LayerRun<'_> {
    /// Computes this worker's groups a batch at a time, unless it gives up between two.
    pub fn run(&self, link: &mut dyn Link, scratch: &mut [Scratch]) -> ControlFlow<()> {
        let groups = self.flow.deal().groups;
        for batch in groups.batches(self.crew) {
            if batch.start > 0 && link.gives_up() {
                return ControlFlow::Break(());
            }
            self.compute(batch.clone(), link, scratch);
            self.join(&groups.arms_of(batch), scratch);
        }
        ControlFlow::Continue(())
    }

    /// Computes this worker's groups of a batch, and leaves every row that they write with its reader.
    fn compute(&self, batch: Range<usize>, link: &mut dyn Link, scratch: &mut [Scratch]) {
        let LayerRun { flow, me, arithmetic, pool, .. } = *self;
        let mut mine: Vec<usize> = batch.filter(|&group| flow.deal().owners[group] == me).collect();
        if self.crew.workers > 1 {
            flow.next().inspect(|&next| self.send_older_rows(next));
            self.lend(&lock(&self.holdings).panels, |name| flow.lent(name));
            // The last send cannot overlap computing, so the groups that send most run first.
            let sent = |group| flow.sums_out(group).filter(|sum| sum.to != me).count();
            mine.sort_by_cached_key(|&group| Reverse(sent(group)));
        }
        let is_band = |panel: &&Panel| panel.name.kind == PanelKind::Band;
        let bands: Vec<Panel> =
            lock(&self.holdings).panels.iter().filter(is_band).cloned().collect();
        let compute = |group, scratch: &mut Scratch, pause: Pause<'_>| {
            let run = GroupRun { flow, group, arithmetic, pool, bands: &bands };
            let outcome = run.compute(self.take_rows(group), scratch, pause);
            self.place_rows(group, outcome.rows);
            if !outcome.panels.is_empty() {
                self.lend(&outcome.panels, |name| flow.lent(name));
                lock(&self.holdings).panels.extend(outcome.panels);
            }
            if !outcome.values.is_empty() {
                lock(&self.readings).record(outcome.values, flow.packing, self.window);
            }
        };
        self.receive(self.exchange.run((link, pool), mine, scratch, compute));
    }

    /// Takes the rows that a group reads out of the holdings.
    fn take_rows(&self, group: usize) -> Rows {
        let (flow, mut holdings) = (self.flow, lock(&self.holdings));
        // The group adds a few new rows to its sums.
        let room = flow.arms(group).len() * (flow.stage.arms.terms().count() + 1);
        let (mirrors, handover) =
            (flow.mirrors_in(group), flow.handover_in(group).map(|it| it.key));
        Rows {
            sums: holdings.take_all(flow.sums_in(group), room),
            mirrors: holdings.take_all(mirrors, 0),
            handover: holdings.take_all(handover, 0),
            settled: flow.settled(group).map(|key| {
                window::settled_row(
                    holdings.take(key),
                    self.window,
                    flow.stage.legs(flow.rank),
                    self.pool,
                )
            }),
        }
    }

    /// Keeps or sends the rows that a group has written.
    fn place_rows(&self, group: usize, rows: Rows) {
        let flow = self.flow;
        self.place(flow.mirrors_out(group), rows.mirrors);
        self.place(flow.sums_out(group), rows.sums);
        self.place(flow.handover_out(group), rows.handover);
        if let (Some(key), Some(row)) = (flow.settled(group), rows.settled) {
            lock(&self.holdings).put(key, row);
        }
    }

    /// Keeps or sends one row for each delivery.
    pub fn place(&self, deliveries: impl Iterator<Item = Delivery>, rows: Vec<Row>) {
        let (mut rows, mut parcels, mut holdings) =
            (rows.into_iter(), Vec::new(), lock(&self.holdings));
        deliveries.for_each(|Delivery { key, bytes, to }| {
            let row =
                rows.next().filter(|row| row.range() == bytes).expect("a row was not written");
            if to == self.me {
                holdings.put(key, row)
            } else {
                parcels.push((to, Parcel::whole(key, row)))
            }
        });
        drop(holdings);
        self.exchange.send(parcels);
    }

    /// Sends rows to other workers. It skips those that are not here.
    pub fn forward(&self, rows: impl Iterator<Item = (Key, usize)>) {
        let mut holdings = lock(&self.holdings);
        let parcel = |(key, to)| Some((to, Parcel::whole(key, holdings.take(key)?)));
        self.exchange.send(rows.filter(|&(_, to)| to != self.me).filter_map(parcel).collect());
    }

    /// Sends the rows that a layer reads from an earlier stage or window.
    pub fn send_older_rows(&self, layer: Flow<'_>) {
        self.forward(layer.deal().owners.iter().enumerate().flat_map(|(group, &to)| {
            let handover = layer.handover_in(group).map(|row| row.key);
            handover.chain(layer.settled(group)).map(move |key| (key, to))
        }));
    }

    /// Sends other workers their `slices` of this worker's own panels.
    pub fn lend<I: Iterator<Item = Delivery>>(
        &self,
        panels: &[Panel],
        slices: impl Fn(PanelName) -> I,
    ) {
        for panel in panels.iter().filter(|panel| !panel.is_slice && self.crew.workers > 1) {
            let parcel = |it: Delivery| (it.to, Parcel::new(it.key, panel.row.clone(), it.bytes));
            self.exchange
                .send(slices(panel.name).filter(|it| it.to != self.me).map(parcel).collect());
        }
    }

    pub fn receive(&self, rows: Vec<(Key, Row)>) {
        let (mut holdings, mut pages) = (lock(&self.holdings), self.pool.lock());
        rows.into_iter().for_each(|(key, row)| holdings.receive(key, row, &mut pages));
    }

    /// Multiplies the panels that a batch of these `arms` made with their partners so far.
    fn join(&self, arms: &Range<usize>, scratch: &mut [Scratch]) {
        let Flow { stage, rank, .. } = self.flow;
        let Some(join) = &stage.join else { return };
        let (batch, mut holdings) =
            (&Batch::new(join, stage.layer(rank), arms), lock(&self.holdings));
        let panels = &holdings.panels;
        let new = panels.iter().filter(|panel| !panel.is_slice && batch.joins(panel.name));
        share_out(new.collect(), scratch, |own, _| {
            let result = &mut (0, 0);
            self.arithmetic.run_on_residues(Meeting { batch, own, panels, result });
            lock(&self.readings).add_products(result.0, result.1);
        });
        holdings.trim_panels(batch, &mut self.pool.lock());
    }
}
