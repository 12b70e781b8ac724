//! One worker's way through a pass: stage by stage, layer by layer.

use std::io;
use std::sync::Arc;

use super::Layered;
use super::algebra::WINDOW;
use super::deal::{Deal, keeper};
use super::exchange::{self, Post, READINGS_KEY};
use super::group::{Computed, LayerWork, SETTLED_BYTES, Scratch, Task};
use super::mirror::Reflection;
use super::pool::{Pool, Row};
use super::stage::Stage;
use super::store::{Key, PIECE_BYTES, Store};
use super::threads::share_out;
use super::wiring::Destination;
use crate::{Crew, Link, Misfit, Piece, Sweep, Values};

/// Fewer bytes than this cross faster than workers would wait for each other between two waves.
const WORTH_OVERLAP: usize = 2 << 20;

pub struct LayeredSweep<'a> {
    job: &'a Layered,
    pass: usize,
    window: u64,
    /// The stage and the layer that come next; no stage outside a pass.
    stage: Option<Arc<Stage>>,
    rank: usize,
    /// The deal of the next layer, if its rows are already where it wants them.
    delivered: Option<Deal>,
    /// For each target its value, or one more than its Grundy value; zero until it is read here.
    readings: Vec<u64>,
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
            delivered: None,
            readings: Vec::new(),
            store: Store::default(),
            post: Post::default(),
            scratch: (0..threads.max(1)).map(|_| Scratch::default()).collect(),
            pool: Pool::new(job.model.page_bytes()),
        }
    }

    fn reset(&mut self, pass: usize, window: u64) {
        self.store.clear(&mut self.pool.lock());
        self.readings = vec![0; self.job.survey.targets.len()];
        (self.pass, self.window, self.delivered) = (pass, window, None);
    }

    fn enter(&mut self, stage: Arc<Stage>, rank: usize) {
        self.store.enter(&stage, rank);
        (self.stage, self.rank) = (Some(stage), rank);
    }

    fn place(&mut self, key: Key, row: Row, worker: usize, link: &dyn Link) {
        if worker == link.me() {
            self.store.put(key, row)
        } else {
            self.post.send(worker, key, row)
        }
    }

    /// Posts the rows held here that other workers need for a layer.
    fn post_inputs(&mut self, stage: &Stage, rank: usize, deal: &Deal, me: usize) {
        let terms = stage.arms.terms().count();
        for (arms, &owner) in
            deal.groups.iter().zip(&deal.owners).filter(|(_, owner)| **owner != me)
        {
            let sums =
                arms.clone().flat_map(|arm| (0..terms).map(move |term| Key::Sum { arm, term }));
            let settled = Key::Settled { arm: arms.start, stage: stage.index as usize };
            let others = stage.short_arms(rank, &arms).map(Key::Handed);
            for key in sums.chain(others).chain(self.job.format.windowed.then_some(settled)) {
                if let Some(row) = self.store.take(key) {
                    self.post.send(owner, key, row);
                }
            }
        }
    }

    /// Copies the front of this worker's rows for the groups that start their legs there.
    fn reflect(&mut self, deal: &Deal, mine: &[usize], link: &mut dyn Link) {
        let (store, pool, format) = (&self.store, &self.pool, self.job.format);
        let kernel = self.job.kernel;
        let reflect = |source: usize, _: &mut Scratch| {
            let inputs = store.sums(&deal.groups.arms(source));
            (source, kernel.run(Reflection { inputs, groups: deal.groups, format, pool }))
        };
        let reflected = share_out(mine.to_vec(), &mut self.scratch, reflect);
        self.store.mirrors.resize_with(deal.groups.count(), Default::default);
        for (source, mirrors) in reflected {
            for (target, row) in mirrors.into_iter().enumerate() {
                self.place(Key::Mirror { target, source }, row, deal.owners[target], link);
            }
        }
        self.post.deliver(link, &mut self.store, &self.pool);
    }

    fn task(&mut self, stage: &Stage, deal: &Deal, group: usize) -> Task {
        let (arms, store) = (deal.groups.arms(group), &mut self.store);
        let handed =
            stage.short_arms(self.rank, &arms).map(|number| store.take(Key::Handed(number)));
        let handed = handed.collect::<Option<_>>().expect("a row of the handover has gone missing");
        let mirrors = store.mirrors.get_mut(group).map(std::mem::take).unwrap_or_default();
        let settled = self.job.format.windowed.then(|| {
            let held = store.take(Key::Settled { arm: arms.start, stage: stage.index as usize });
            assert_eq!(held.is_some(), self.window > 0, "what was settled has gone missing");
            let legs = stage.legs(self.rank);
            let bytes = legs.start * SETTLED_BYTES..legs.end * SETTLED_BYTES;
            held.unwrap_or_else(|| self.pool.lock().take(bytes).zeroed())
        });
        let mirrors = mirrors.into_values().flatten().collect();
        Task { inputs: store.take_sums(&arms), arms, handed, mirrors, settled }
    }

    fn keep(&mut self, stage: &Stage, computed: Computed, link: &dyn Link) {
        let Computed { arms, wiring, handing, settled, readings } = computed;
        for (row, destination) in wiring.rows.into_iter().zip(wiring.destinations) {
            if let Some(Destination { arm, term }) = destination {
                self.store.put(Key::Sum { arm: arm.get() as usize, term: term as usize }, row);
            }
        }
        for (number, row) in stage.full_arms(self.rank, &arms).zip(handing) {
            self.place(Key::Handing(number), row, keeper(number, link.workers()), link);
        }
        if let Some(row) = settled {
            self.store.put(Key::Settled { arm: arms.start, stage: stage.index as usize }, row);
        }
        for (target, value) in readings.into_iter().filter(|&(_, value)| value != 0) {
            self.readings[target] = match self.job.format.windowed {
                true => self.window * WINDOW + u64::from(value.trailing_zeros()) + 1,
                false => value,
            };
        }
    }

    /// Computes this worker's groups in waves; each wave's rows travel during the next.
    fn compute_layer(&mut self, stage: &Stage, link: &mut dyn Link) {
        let (rank, me, workers) = (self.rank, link.me(), link.workers());
        self.post.open(workers);
        let (format, crew) = (self.job.format, Crew { workers, threads: self.scratch.len() });
        let deal = self.delivered.take().unwrap_or_else(|| {
            let deal = Deal::all(stage, format, crew).nth(rank).expect("the stage has this layer");
            self.post_inputs(stage, rank, &deal, me);
            self.post.deliver(link, &mut self.store, &self.pool);
            deal
        });
        let next = (rank + 1 < stage.ranks())
            .then(|| Deal::new(stage, rank + 1, format, crew, Some(&deal)));
        let mut mine: Vec<usize> = deal.groups_of(me).collect();
        if stage.symmetric {
            self.reflect(&deal, &mine, link);
        }
        let mut waves = 1;
        if let Some(next) = next.as_ref().filter(|_| workers > 1) {
            // The last wave's rows travel with nothing to hide behind, so it should have few.
            deal.exporters_first(stage, next, &mut mine);
            let row_bytes = self.job.format.bytes(stage.legs(rank)).len();
            let bytes = next.crossing * row_bytes / workers;
            waves += usize::from(bytes > WORTH_OVERLAP) + bytes / link.round_bytes();
        }
        let wave_groups = mine.len().div_ceil(waves).max(1).next_multiple_of(self.scratch.len());
        let mut waves = mine.chunks(wave_groups);
        for round in 0.. {
            let wave = waves.next().unwrap_or_default();
            let mut tasks: Vec<Task> = wave.iter().map(|&g| self.task(stage, &deal, g)).collect();
            let Layered { survey, kernel, .. } = self.job;
            let work = LayerWork {
                stage,
                rank,
                groups: deal.groups,
                values: &survey.values,
                pass: self.pass,
                format,
                kernel: *kernel,
                pool: &self.pool,
            };
            let (scratch, mut computed) = (&mut self.scratch, Vec::new());
            let compute = |task, scratch: &mut Scratch| work.compute(task, scratch);
            let mut meanwhile =
                || computed = share_out(std::mem::take(&mut tasks), scratch, compute);
            let more = if round == 0 {
                meanwhile();
                true
            } else {
                self.post.round(link, &mut self.store, &self.pool, !wave.is_empty(), &mut meanwhile)
            };
            computed.into_iter().for_each(|computed| self.keep(stage, computed, link));
            if !more {
                break;
            }
            if let Some(next) = next.as_ref().filter(|_| workers > 1) {
                self.post_inputs(stage, rank + 1, next, me);
            }
        }
        self.delivered = next;
    }

    fn all_settled(&self) -> bool {
        let mut targets = self.job.survey.targets.iter().zip(&self.readings);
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
        self.compute_layer(&stage, link);
        if self.rank + 1 < stage.ranks() {
            self.rank += 1;
            self.store.advance(&stage, self.rank);
            self.stage = Some(stage);
            return false;
        }
        let next = if stage.hands_over { stage.index + 1 } else { 0 };
        // Two large schedules are never held at once.
        drop(stage);
        if next == 0 {
            self.post.share(link, &mut self.readings);
            if self.all_settled() {
                return true;
            }
            self.window += 1;
        }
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
        match self.job.survey.values {
            Values::Games(_) => self.readings.clone(),
            Values::Losing => exchange::found(&self.readings).iter().map(|[i, _]| *i).collect(),
            Values::Grundy => self.readings.iter().map(|read| read.saturating_sub(1)).collect(),
        }
    }

    fn cursor(&self) -> Vec<u64> {
        let stage = self.stage.as_ref().map_or(0, |stage| stage.index);
        vec![self.window, stage.into(), self.rank as u64]
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        let mut buffer = vec![0; PIECE_BYTES];
        for (key, row) in self.store.rows() {
            for offset in row.range().step_by(PIECE_BYTES) {
                sink(key.piece(row, offset, PIECE_BYTES, &mut buffer))?;
            }
        }
        let found = exchange::found(&self.readings);
        found.chunks(PIECE_BYTES / 16).try_for_each(|found| sink(exchange::readings_piece(found)))
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), Misfit> {
        let outside = Misfit("its layer lies outside the lattice");
        let &[window, stage, rank] = cursor else { return Err(outside) };
        let windows = if self.job.format.windowed { self.job.survey.shape.area() } else { 1 };
        if stage >= self.job.cut.stages().into() || window >= windows {
            return Err(outside);
        }
        let stage = self.job.stage(stage as u32);
        if rank >= stage.ranks() as u64 {
            return Err(outside);
        }
        self.reset(pass, window);
        self.enter(stage, rank as usize);
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), Misfit> {
        if piece.key != READINGS_KEY {
            return self.store.absorb(piece, &mut self.pool.lock());
        }
        exchange::absorb_readings(piece, &mut self.readings)
            .ok_or(Misfit("a reading has no target"))
    }
}
