//! The sweep along a group's legs, with one arm in each lane.
//!
//! It transposes one tile at a time, which then stays in the first-level cache, and goes through it
//! in *runs*: legs of one rank, which never read each other, that are all full or all short.

use std::ops::Range;

use chomp_lattice::cut::{Face, Layer};

use super::handover::HandoverRows;
use super::simd::algebra::Algebra;
use super::simd::line::Lookahead;
use super::simd::tiles::{Tile, Tiles, cells};
use super::simd::transpose::{Turn, transpose};
use super::simd::vectors::{Vectors, apart};
use super::slots::LegTerms;

/// A run has at most this many bytes of cells, so that the slots that it reads are still in the
/// first-level cache when it rewrites them.
const RUN_BYTES: usize = 2048;

/// How many of the longest runs ahead the lists of slots are fetched.
const LISTS_AHEAD: usize = 2;

struct Run {
    legs: Range<usize>,
    full: bool,
    /// Their numbers among the full legs, or among the short ones.
    numbers: Range<usize>,
}

/// Where the cells that the join needs are copied to, by their legs' numbers.
pub struct JoinCells<'a, Cell> {
    /// The handover that is read.
    pub handover_in: Option<&'a mut [Cell]>,
    /// The handover of the full legs, which then goes nowhere else.
    pub handover_out: Option<&'a mut [Cell]>,
    /// The values of the legs of a face.
    pub values: Option<(&'a Face, &'a mut [Cell])>,
}

/// What the arms' side gives and gets for one strip.
pub struct ArmTiles<'a, A> {
    /// The sums over the arm, and over the core for full arms; then the positions' values.
    pub values: Tiles<'a, A>,
    /// What full arms add to the handover, if there is one: the sums over their rim and the core.
    pub rims: Option<Tiles<'a, A>>,
    /// Gets the sums over the core for short arms, if they pass them on.
    pub cores: Option<Tiles<'a, A>>,
}

pub struct LegSweep<'a, A: Algebra, V> {
    pub algebra: A,
    pub vectors: V,
    /// The layers of legs that are not finished.
    pub layers: &'a [Layer],
    pub slots: LegTerms<'a, A>,
    /// The current tile of the values, the rims and the cores, as cells.
    pub turned: &'a mut [Tile; 3],
    pub handover_in: HandoverRows<'a>,
    pub handover_out: HandoverRows<'a>,
    pub join_cells: JoinCells<'a, A::Cell>,
    /// For each leg of the strip, the lanes that an earlier window settled.
    pub settled: &'a mut [u32],
}

impl<A: Algebra, V: Vectors> LegSweep<'_, A, V> {
    /// Sweeps the legs of one strip, while the rows' next strip is fetched.
    pub fn sweep(
        &mut self,
        legs: Range<usize>,
        mut arms: ArmTiles<'_, A>,
        ahead: &mut Lookahead<'_>,
    ) {
        let vectors = self.vectors;
        apart!(vectors, {
            let mut next = legs.start;
            while next < legs.end {
                let first = next;
                let end = legs.end.min((first + 1).next_multiple_of(A::LINE_LEGS));
                ahead.fetch();
                transpose::<A, V>(
                    vectors,
                    arms.values.tile(first),
                    &mut self.turned[0],
                    Turn::ToCells,
                );
                let mut rims = arms.rims.as_mut().map(|rims| rims.tile(first));
                let hands_over = rims.is_some();
                while next < end {
                    let run = self.next_run(next..end);
                    if let Some(rims) = rims.take_if(|_| run.full) {
                        ahead.fetch();
                        transpose::<A, V>(vectors, rims, &mut self.turned[1], Turn::ToCells);
                    }
                    self.sweep_run(&run, hands_over, ahead);
                    next = run.legs.end;
                }
                ahead.fetch();
                transpose::<A, V>(vectors, &self.turned[0], arms.values.tile(first), Turn::ToLines);
                if let Some(cores) = &mut arms.cores {
                    ahead.fetch();
                    transpose::<A, V>(vectors, &self.turned[2], cores.tile(first), Turn::ToLines);
                }
            }
        });
    }

    /// The first run among `legs`. It also lies within one tile of the handover.
    #[inline(always)]
    fn next_run(&mut self, legs: Range<usize>) -> Run {
        while self.layers[0].all().end <= legs.start {
            self.layers = &self.layers[1..];
        }
        let layer = self.layers[0];
        let full = legs.start >= layer.full().start;
        let (number, end) = match full {
            true => (layer.among_full().start + legs.start - layer.full().start, layer.all().end),
            false => {
                (layer.among_short().start + legs.start - layer.all().start, layer.full().start)
            }
        };
        let streamed = !if full { &self.handover_out } else { &self.handover_in }.is_empty();
        let in_tile = A::LINE_LEGS - if streamed { number % A::LINE_LEGS } else { 0 };
        let length =
            (end.min(legs.end) - legs.start).min(in_tile).min(RUN_BYTES / size_of::<A::Cell>());
        Run { legs: legs.start..legs.start + length, full, numbers: number..number + length }
    }

    #[inline(always)]
    fn sweep_run(&mut self, run: &Run, hands_over: bool, ahead: &mut Lookahead<'_>) {
        let (algebra, vectors, terms) = (self.algebra, self.vectors, self.slots.terms);
        let mut slots = self.slots.reborrow();
        let soon = LISTS_AHEAD * RUN_BYTES / size_of::<A::Cell>();
        slots.lists().prefetch(run.legs.start + soon..run.legs.end + soon);
        let [values, rims, cores] = &mut *self.turned;
        let (tile, rims, cores) = (cells::<A>(values), cells::<A>(rims), cells::<A>(cores));
        let first = run.legs.start % A::LINE_LEGS;
        let in_tile = first..first + run.legs.len();
        let (values, cores) = (&mut tile[in_tile.clone()], &mut cores[in_tile.clone()]);

        // A short leg has its own sum over the core in the handover; a full one shares that of the
        // leg that it grew from.
        if !self.handover_in.is_empty() && run.full {
            for ((leg, core), sum) in run.legs.clone().zip(cores).zip(&mut *values) {
                *core = *slots.term(leg, terms.core);
                *sum = algebra.combine(vectors, *sum, *core);
            }
        } else if !self.handover_in.is_empty() {
            let handover_in = self.handover_in.read::<A, V>(vectors, &run.numbers);
            slots.keep_cores(&run.legs, handover_in);
            for ((handover_in, core), sum) in handover_in.iter().zip(cores).zip(&mut *values) {
                (*core, *sum) = (*handover_in, algebra.combine(vectors, *sum, *handover_in));
            }
            if let Some(copy) = &mut self.join_cells.handover_in {
                copy[run.numbers.clone()].copy_from_slice(handover_in);
            }
        }

        slots.add_up((algebra, vectors), run.legs.start, values, ahead);
        let settled = &mut self.settled[run.legs.start % A::STRIP_LEGS..];
        for (value, settled) in values.iter_mut().zip(settled) {
            *value = algebra.finish(vectors, *value, settled);
        }

        if let Some((face, copy)) = &mut self.join_cells.values {
            let (places, numbers) = face.among(self.layers[0], &run.legs);
            copy[numbers].copy_from_slice(&values[places]);
        }
        if run.full && hands_over {
            let handover_out = match &mut self.join_cells.handover_out {
                Some(copy) => &mut copy[run.numbers.clone()],
                None => self.handover_out.room::<A>(&run.numbers),
            };
            let parts = run.legs.clone().zip(&*values).zip(&rims[in_tile]);
            for (handover_out, ((leg, value), rim)) in handover_out.iter_mut().zip(parts) {
                let sum = algebra.combine(vectors, *value, *slots.term(leg, terms.rim));
                *handover_out = algebra.combine(vectors, sum, *rim);
            }
            if !self.handover_out.is_empty() {
                self.handover_out.written::<A, V>(vectors, &run.numbers);
            }
        }
        slots.pass_on((algebra, vectors), &run.legs, tile, ahead);
    }
}
