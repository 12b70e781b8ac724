//! The loop over a pass's windows, stages and layers, on one worker. It can be saved between any
//! two layers.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex};

use super::group::Scratch;
use super::holdings::Holdings;
use super::job::Layered;
use super::key::{Key, PIECE_BYTES};
use super::layer::LayerRun;
use super::pool::Pool;
use super::readings::Readings;
use super::resume;
use super::simd::arithmetic::Arithmetic;
use super::stage::Stage;
use super::workers::deal::Deal;
use super::workers::exchange::Exchange;
use super::workers::flow::Flow;
use super::workers::records::Parcel;
use crate::{BadSave, Crew, Link, Piece, Sweep, Values, exact};

/// The last word of a cursor whose pieces count the readings made. Those of format 1 may lack it.
const COUNTED: u64 = 1;

pub struct LayeredSweep<'a> {
    job: &'a Layered,
    pass: usize,
    window: u64,
    /// The stage and the layer that come next; no stage outside a pass.
    stage: Option<Arc<Stage>>,
    rank: usize,
    /// Whether that is this sweep's first layer of the stage.
    entering: bool,
    /// The deals of each stage so far, which are the same in every pass.
    deals: BTreeMap<u32, Vec<Deal>>,
    /// Whether its rows lie as they were loaded.
    resumed: bool,
    /// Whether the readings count all the readings of this window.
    counted: bool,
    /// Whether a layer was broken off, which leaves the pass of no use.
    given_up: bool,
    readings: Readings,
    holdings: Holdings,
    exchange: Exchange,
    /// One for each thread.
    scratch: Vec<Scratch>,
    pool: Pool,
}

impl<'a> LayeredSweep<'a> {
    pub fn new(job: &'a Layered, threads: usize) -> LayeredSweep<'a> {
        LayeredSweep {
            job,
            pass: 0,
            window: 0,
            stage: None,
            rank: 0,
            entering: true,
            deals: BTreeMap::new(),
            resumed: false,
            counted: true,
            given_up: false,
            readings: Readings::default(),
            holdings: Holdings::default(),
            exchange: Exchange::default(),
            scratch: (0..threads.max(1)).map(|_| Scratch::default()).collect(),
            pool: Pool::new(job.model.page_bytes()),
        }
    }

    fn reset(&mut self, pass: usize, window: u64) {
        self.holdings.clear(&mut self.pool.lock());
        self.readings = Readings::new(self.job.spec.targets.len());
        (self.pass, self.window, self.resumed, self.counted) = (pass, window, false, true);
        self.given_up = false;
    }

    fn enter(&mut self, stage: Arc<Stage>, rank: usize) {
        self.holdings.enter(&stage, rank);
        (self.stage, self.rank, self.entering) = (Some(stage), rank, true);
    }

    fn sweep_layer(&mut self, stage: &Stage, link: &mut dyn Link) {
        let Layered { spec, packing, kernel, .. } = self.job;
        let crew = Crew {
            workers: link.workers(),
            threads: self.scratch.len(),
            per_node: link.per_node(),
        };
        let deals =
            self.deals.entry(stage.index).or_insert_with(|| Deal::all(stage, *packing, crew));
        let run = LayerRun {
            flow: Flow { stage, deals, packing: *packing, rank: self.rank },
            crew,
            me: link.me(),
            window: self.window,
            arithmetic: Arithmetic::new(&spec.values, self.pass, *packing, *kernel),
            pool: &self.pool,
            exchange: &self.exchange,
            holdings: Mutex::new(&mut self.holdings),
            readings: Mutex::new(&mut self.readings),
        };
        if std::mem::take(&mut self.resumed) {
            resume::gather_loaded_rows(&run, link, &mut self.scratch);
        }
        if std::mem::take(&mut self.entering) {
            resume::supply_first_layer(&run, link, &mut self.scratch);
        }
        self.given_up = run.run(link, &mut self.scratch).is_break();
    }

    /// Gives every worker the readings of all.
    fn share_readings(&mut self, link: &mut dyn Link) {
        let worker = link.me();
        for (index, row) in self.readings.to_rows(&self.pool).map(Arc::new).enumerate() {
            let parcel =
                |to| (to, Parcel::new(Key::Readings { worker, index }, row.clone(), row.range()));
            self.exchange
                .send((0..link.workers()).filter(|&to| to != worker).map(parcel).collect());
        }
        for (_, row) in self.exchange.deliver((link, &self.pool), &mut [()]) {
            self.readings.absorb_row(&row);
            self.pool.lock().give(row);
        }
    }

    /// Shares the readings, and checks that none was left out.
    fn conclude_window(&mut self, last: &Stage, link: &mut dyn Link) {
        if link.workers() > 1 {
            self.share_readings(link);
        }
        let targets = self.job.spec.targets.len() as u64;
        let wanted = last.join.as_ref().map_or(targets, |join| join.positions());
        assert!(self.readings.made == wanted || !self.counted, "a reading was never made");
        (self.readings.made, self.counted) = (0, true);
    }

    fn all_settled(&self) -> bool {
        let mut targets = self.job.spec.targets.iter().zip(&self.readings.values);
        !self.job.packing.windowed || targets.all(|(target, &read)| read != 0 || target.is_empty())
    }
}

impl Sweep for LayeredSweep<'_> {
    fn begin(&mut self, pass: usize) {
        self.reset(pass, 0);
        self.enter(self.job.stage(0), 0);
    }

    fn step(&mut self, link: &mut dyn Link) -> bool {
        let Some(stage) = self.stage.take() else { return true };
        assert!(!self.given_up, "the pass was given up");
        self.sweep_layer(&stage, link);
        if self.given_up {
            self.stage = Some(stage);
            return false;
        }
        if self.rank + 1 < stage.ranks() {
            self.rank += 1;
            self.holdings.advance(&stage, self.rank);
            self.stage = Some(stage);
            return false;
        }
        let next = if stage.hands_over { stage.index + 1 } else { 0 };
        if next == 0 {
            self.conclude_window(&stage, link);
            if self.all_settled() {
                return true;
            }
            self.window += 1;
        }
        // Two large schedules are never held at once.
        drop(stage);
        self.enter(self.job.stage(next), 0);
        false
    }

    fn done(&self) -> f64 {
        let Some(stage) = &self.stage else { return 1.0 };
        let work = |ranks: usize| (0..ranks).map(|rank| stage.work(rank)).sum::<f64>();
        let swept = self.job.model.share_before(stage.index, work(self.rank) / work(stage.ranks()));
        (self.window as f64 + swept) / self.job.model.windows().max(self.window as f64 + 1.0)
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        let Readings { values, joined, .. } = &self.readings;
        match &self.job.spec.values {
            Values::Games(rings) if self.job.choice.join => {
                let ring = rings[self.pass];
                let sum = (joined % u128::from(ring.modulus)) as u64;
                vec![exact::mul_mod(sum, 1 + ring.weight, ring.modulus)]
            }
            Values::Games(_) => values.clone(),
            Values::Losing => self.readings.found().iter().map(|[i, _]| *i).collect(),
            Values::Grundy => values.iter().map(|read| read.saturating_sub(1)).collect(),
        }
    }

    fn cursor(&self) -> Vec<u64> {
        let stage = self.stage.as_ref().map_or(0, |stage| stage.index);
        let place = [self.window, stage.into(), self.rank as u64];
        place.into_iter().chain(self.counted.then_some(COUNTED)).collect()
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        assert!(!self.given_up, "the pass was given up");
        let mut bytes = Vec::new();
        for (key, row) in self.holdings.saved_rows() {
            for offset in row.range().step_by(PIECE_BYTES) {
                bytes.clear();
                row.append_to(offset..row.range().end.min(offset + PIECE_BYTES), &mut bytes);
                sink(Piece { key: key.at(&row.range(), offset), bytes: &bytes })?;
            }
        }
        self.readings.pieces().iter().try_for_each(|(key, bytes)| sink(Piece { key: *key, bytes }))
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        let outside = BadSave("its layer lies outside the lattice");
        let (&[window, stage, rank] | &[window, stage, rank, COUNTED]) = cursor else {
            return Err(outside);
        };
        let windows = if self.job.packing.windowed { self.job.spec.shape.area() } else { 1 };
        if stage >= self.job.stages.into() || window >= windows {
            return Err(outside);
        }
        let stage = self.job.stage(stage as u32);
        if rank >= stage.ranks() as u64 {
            return Err(outside);
        }
        self.reset(pass, window);
        (self.resumed, self.counted) = (true, cursor.len() > 3);
        self.enter(stage, rank as usize);
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        if Readings::owns(&piece) {
            return self.readings.absorb(piece);
        }
        let join = self.stage.as_ref().and_then(|stage| stage.join.as_ref());
        match Key::of(&piece) {
            Some((Key::Mirror { .. } | Key::Slice(..), _)) => {
                Err(BadSave("a piece of a row that is never saved"))
            }
            Some((Key::Panel(name), _))
                if !join.is_some_and(|join| join.has(name, self.job.packing)) =>
            {
                Err(BadSave("a panel lies outside the join"))
            }
            _ => self.holdings.load(piece, &mut self.pool.lock()),
        }
    }
}
