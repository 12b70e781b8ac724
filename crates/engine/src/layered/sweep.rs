//! One worker's way through a pass: stage by stage, layer by layer.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex};

use super::Layered;
use super::arithmetic::Arithmetic;
use super::deal::Deal;
use super::findings::Findings;
use super::group::Scratch;
use super::holdings::Holdings;
use super::key::{Key, PIECE_BYTES};
use super::pool::Pool;
use super::post::{Contents, Post};
use super::shift::Shift;
use super::stage::Stage;
use super::store::{Parts, Store};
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
    /// Whether the findings count all the readings of this window.
    counted: bool,
    /// Whether a layer was broken off, which leaves the pass of no use.
    given_up: bool,
    findings: Findings,
    store: Store,
    post: Post,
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
            findings: Findings::default(),
            store: Store::default(),
            post: Post::default(),
            scratch: (0..threads.max(1)).map(|_| Scratch::default()).collect(),
            pool: Pool::new(job.model.page_bytes()),
        }
    }

    fn reset(&mut self, pass: usize, window: u64) {
        self.store.clear(&mut self.pool.lock());
        self.findings = Findings::new(self.job.spec.targets.len());
        (self.pass, self.window, self.resumed, self.counted) = (pass, window, false, true);
        self.given_up = false;
    }

    fn enter(&mut self, stage: Arc<Stage>, rank: usize) {
        self.store.enter(&stage, rank);
        (self.stage, self.rank, self.entering) = (Some(stage), rank, true);
    }

    fn sweep_layer(&mut self, stage: &Stage, link: &mut dyn Link) {
        let Layered { spec, format, kernel, .. } = self.job;
        let crew = Crew {
            workers: link.workers(),
            threads: self.scratch.len(),
            per_node: link.per_node(),
        };
        let deals =
            self.deals.entry(stage.index).or_insert_with(|| Deal::all(stage, *format, crew));
        let holdings = Holdings {
            stage,
            deals,
            format: *format,
            window: self.window,
            me: link.me(),
            pool: &self.pool,
            store: &mut self.store,
            findings: &mut self.findings,
            parcels: Vec::new(),
        };
        let mut shift = Shift {
            rank: self.rank,
            arithmetic: Arithmetic::new(&spec.values, self.pass, *format, *kernel),
            holdings: Mutex::new(holdings),
            scratch: &mut self.scratch,
            post: &mut self.post,
            link,
        };
        if std::mem::take(&mut self.resumed) {
            shift.gather();
        }
        if std::mem::take(&mut self.entering) {
            shift.prepare();
        }
        self.given_up = shift.work_through(crew).is_break();
    }

    /// Gives every worker the findings of all, and checks that no reading was left out.
    fn conclude_window(&mut self, last: &Stage, link: &mut dyn Link) {
        for worker in (0..link.workers()).filter(|&worker| worker != link.me()) {
            let pieces = self.findings.pieces().into_iter();
            self.post.queue(pieces.map(|(key, bytes)| (worker, Contents::Piece(key, bytes))));
        }
        let mut absorb =
            |piece: Piece<'_>| self.findings.absorb(piece).expect("all have the same targets");
        self.post.finish(link, &self.pool, &mut absorb);
        let targets = self.job.spec.targets.len() as u64;
        let wanted = last.join.as_ref().map_or(targets, |join| join.positions());
        assert!(self.findings.made == wanted || !self.counted, "a reading was never made");
        (self.findings.made, self.counted) = (0, true);
    }

    fn all_settled(&self) -> bool {
        let mut targets = self.job.spec.targets.iter().zip(&self.findings.values);
        !self.job.format.windowed || targets.all(|(target, &read)| read != 0 || target.is_empty())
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
            self.store.advance(&stage, self.rank);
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
        let Findings { values, joined, .. } = &self.findings;
        match &self.job.spec.values {
            Values::Games(rings) if self.job.layout.join => {
                let ring = rings[self.pass];
                let sum = (joined % u128::from(ring.modulus)) as u64;
                vec![exact::mul_mod(sum, 1 + ring.weight, ring.modulus)]
            }
            Values::Games(_) => values.clone(),
            Values::Losing => self.findings.found().iter().map(|[i, _]| *i).collect(),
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
        for (key, row) in self.store.rows() {
            for offset in row.range().step_by(PIECE_BYTES) {
                bytes.clear();
                row.append_to(offset..row.range().end.min(offset + PIECE_BYTES), &mut bytes);
                sink(Piece { key: key.at(&row.range(), offset), bytes: &bytes })?;
            }
        }
        self.findings.pieces().iter().try_for_each(|(key, bytes)| sink(Piece { key: *key, bytes }))
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        let outside = BadSave("its layer lies outside the lattice");
        let (&[window, stage, rank] | &[window, stage, rank, COUNTED]) = cursor else {
            return Err(outside);
        };
        let windows = if self.job.format.windowed { self.job.spec.shape.area() } else { 1 };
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
        if Findings::owns(&piece) {
            return self.findings.absorb(piece);
        }
        let join = self.stage.as_ref().and_then(|stage| stage.join.as_ref());
        match Key::of(&piece) {
            Some((Key::Mirror { .. } | Key::Slice(..), _)) => {
                Err(BadSave("a piece of a row that is never saved"))
            }
            Some((Key::Panel(name), _))
                if !join.is_some_and(|join| join.has(name, self.job.format)) =>
            {
                Err(BadSave("a panel lies outside the join"))
            }
            _ => self.store.absorb(piece, Parts::Scattered, &mut self.pool.lock()),
        }
    }
}
