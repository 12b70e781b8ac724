//! A value for every position of a box, a few rows at a time.
//!
//! The rows whose heads have equal area are a **layer**. They read only earlier layers, so threads
//! share them out.

use bytemuck::Zeroable;
use chomp_engine::{BadSave, Kernel};
use rayon::prelude::*;

use super::allocation;
use super::needs::{STEP, SUM_BYTES, table_bytes, tabling_nanoseconds};
use super::ranking::Ranking;
use super::row::{RowWork, Scratch, SweptRow};
use super::sums::{Sum, Sums};
use super::tables::{Tables, lifetime};
use super::values::BoxRecurrence;

/// What a head costs beside its positions, in positions.
const HEAD_COST: usize = 32;
/// The time that one thread may spend on new tables in a step.
const TABLING_NANOSECONDS: f64 = 2e8;

pub(super) struct BoxSweep<'a, R: BoxRecurrence> {
    pub ranking: &'a Ranking,
    threads: usize,
    kernel: Kernel,
    /// At most [`STEP`], and less for a small box, which too takes many steps.
    step: usize,
    pub recurrence: R,
    tables: Tables,
    pub sums: Sums<R::Block>,
    pub layer: usize,
    /// The heads of this layer that are done.
    next: usize,
    swept: f64,
}

impl<'a, R: BoxRecurrence> BoxSweep<'a, R> {
    pub fn new(ranking: &'a Ranking, recurrence: R, threads: usize, kernel: Kernel) -> Self {
        let tables = Tables::new(ranking);
        let sums = Sums::new(ranking.heads(), tables.layers.len());
        let (layer, next, swept) = (0, 0, 0.0);
        let step = STEP.min(HEAD_COST + (ranking.positions() / 64.0) as usize);
        BoxSweep { ranking, threads, kernel, step, recurrence, tables, sums, layer, next, swept }
    }

    /// Starts again, keeping the tables.
    pub fn restart(&mut self, recurrence: R) {
        self.sums.clear();
        (self.recurrence, self.layer, self.next, self.swept) = (recurrence, 0, 0, 0.0);
    }

    pub fn done(&self) -> f64 {
        self.swept / self.ranking.positions()
    }

    /// Sweeps some rows and shows each to `visit` with its head. Returns whether all are swept.
    pub fn step(&mut self, mut visit: impl FnMut(u32, &[R::Block])) -> bool {
        let listed = self.tables.list(self.ranking, self.step as u32);
        if !listed || !self.sums.drop_before(self.layer, self.step) {
            return false;
        }
        if self.next == 0 {
            self.tables.layers[self.layer].sort_unstable();
        }
        let waiting = &self.tables.layers[self.layer][self.next..];
        let heads = &waiting[..self.admit(waiting)];
        let BoxSweep { ranking, kernel, ref recurrence, ref tables, ref sums, .. } = *self;
        let row = |scratch: &mut _, &(_, number): &(u32, u32)| {
            kernel.run(RowWork { ranking, tables, sums, recurrence, scratch, number })
        };
        let rows: Vec<SweptRow<R::Block>> = if self.threads > 1 {
            heads.par_iter().map_init(|| Scratch::new(ranking), row).collect()
        } else {
            let mut scratch = Scratch::new(ranking);
            heads.iter().map(|head| row(&mut scratch, head)).collect()
        };
        for (&(_, head), row) in heads.iter().zip(rows) {
            visit(head, &row.values);
            self.swept += row.values.len() as f64;
            self.sums.keep(head, row.sums);
        }
        self.next += heads.len();
        if heads.len() == waiting.len() {
            (self.layer, self.next) = (self.layer + 1, 0);
        }
        self.layer == self.tables.layers.len()
    }

    /// How many of these heads make a step, once it is sure that they have the memory.
    fn admit(&self, waiting: &[(u32, u32)]) -> usize {
        let (ranking, threads) = (self.ranking, self.threads);
        let (mut work, mut tabling, mut bytes, mut widest) = (0, 0.0, 0.0, 0);
        let mut last_node = None;
        let fits = |&&(node, _): &&(u32, u32)| {
            if work >= self.step * threads || tabling >= TABLING_NANOSECONDS * threads as f64 {
                return false;
            }
            let tails = ranking.tails(node);
            (work, widest) = (work + tails + HEAD_COST, widest.max(tails));
            bytes += self.row_bytes(node);
            if last_node.replace(node) != Some(node) {
                // Some of a node's tables wait for the first head that needs them.
                bytes += tails as f64 * table_bytes(ranking);
                if self.tables.nodes[node as usize].get().is_none() {
                    tabling += tails as f64 * tabling_nanoseconds(ranking);
                }
            }
            true
        };
        let count = waiting.iter().take_while(fits).count();
        let scratch = (widest * ranking.tail_lines() * size_of::<R::Block>()) as f64;
        allocation::ensure(bytes + 2.0 * scratch * threads as f64);
        count
    }

    /// The most that the values and sums of a row under this node take.
    fn row_bytes(&self, node: u32) -> f64 {
        let values = (self.ranking.tails(node) * size_of::<R::Block>()) as f64;
        (values + SUM_BYTES) * (self.ranking.cut + 1) as f64
    }

    /// The cut, the layer, and the heads of it that are done.
    pub fn cursor(&self) -> Vec<u64> {
        [self.ranking.cut, self.layer, self.next].map(|number| number as u64).into()
    }

    /// Goes from the start to a cursor, with zeros for its running sums. Returns their bytes.
    pub fn seek(&mut self, cursor: &[u64]) -> Result<usize, BadSave> {
        let ranking = self.ranking;
        self.tables.list(ranking, u32::MAX);
        let layers = &mut self.tables.layers;
        (self.layer, self.next) = match *cursor {
            [cut, layer, next]
                if cut == ranking.cut as u64
                    && layer < layers.len() as u64
                    && next < layers[layer as usize].len() as u64 =>
            {
                (layer as usize, next as usize)
            }
            _ => return Err(BadSave("the cursor names no row of this box")),
        };
        layers[self.layer].sort_unstable();
        let (mut head, mut grown, mut bytes) = (vec![0; ranking.cut], Vec::new(), 0);
        for (layer, heads) in self.tables.layers[..=self.layer].iter().enumerate() {
            let heads = if layer < self.layer { heads } else { &heads[..self.next] };
            self.swept += heads.iter().map(|&(node, _)| ranking.tails(node) as f64).sum::<f64>();
            // A bite of a line's last cell takes at most one cell from each line.
            for heads in heads.chunks(64).filter(|_| layer + ranking.cut >= self.layer) {
                allocation::ensure(heads.iter().map(|&(node, _)| self.row_bytes(node)).sum());
                for &(_, number) in heads {
                    let tails = ranking.tails(ranking.unrank_head(number, &mut head));
                    let in_use = |line: usize| {
                        let last = layer + lifetime(ranking, &head, line, &mut grown);
                        let zeros = || vec![Zeroable::zeroed(); tails].into();
                        (last > layer && last >= self.layer).then(|| Sum::new(line, last, zeros()))
                    };
                    let sums: Vec<Sum<R::Block>> = (0..ranking.cut).filter_map(in_use).collect();
                    bytes += sums.len() * tails * size_of::<R::Block>();
                    self.sums.keep(number, sums);
                }
            }
        }
        Ok(bytes)
    }
}
