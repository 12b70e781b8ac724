//! The arms' side of one strip of a group, with vectors along the legs.

use super::simd::algebra::Algebra;
use super::simd::line::{Line, Lookahead, STRIP_LINES, Strip, prefetch};
use super::simd::tiles::Tiles;
use super::simd::vectors::{Vectors, apart};
use super::wiring::{Update, Wiring};

/// Half a strip at a time fits the registers of every kernel but the narrowest.
const PART: usize = STRIP_LINES / 2;
type Part = [Line; PART];

/// The strips come from memory long before, but by now many have left the nearest caches. So each
/// is asked for again, this many rows before its turn.
const NEAR: usize = 4;

static ZEROS: Strip = [Line([0; 8]); STRIP_LINES];

/// A group's lanes and updates, with the current strip of each of its rows.
pub struct ArmStrips<'a, 'b, A, V> {
    pub algebra: A,
    pub vectors: V,
    pub wiring: &'a Wiring,
    pub strips: &'a mut [&'b mut Strip],
}

impl<A: Algebra, V: Vectors> ArmStrips<'_, '_, A, V> {
    /// Adds up each arm's running sums, and its sum over the core if it is full. `rims` gets what
    /// the arm adds to the handover. Then it merges the sums of lines that join a run.
    pub fn add_up(
        &mut self,
        mut sums: Tiles<'_, A>,
        mut rims: Option<Tiles<'_, A>>,
        ahead: &mut Lookahead<'_>,
    ) {
        let (algebra, vectors, wiring) = (self.algebra, self.vectors, self.wiring);
        let strips = &mut *self.strips;
        apart!(vectors, {
            for (index, lane) in wiring.lanes.iter().enumerate() {
                ahead.fetch();
                let row = |row: Option<u32>| row.map_or(&ZEROS, |row| &*strips[row as usize]);
                for part in 0..STRIP_LINES / PART {
                    let mut sum = *of(row(lane.core), part);
                    for (row, strip) in lane.summed.clone().zip(&strips[lane.summed.clone()]) {
                        strips.get(row + NEAR).inspect(|soon| prefetch(of(soon, part)));
                        sum = add(algebra, vectors, &sum, of(strip, part));
                    }
                    put(&mut sums, index, part, sum);
                    if let Some(rims) = &mut rims {
                        let (core, rim) = (of(row(lane.core), part), of(row(lane.rim), part));
                        put(rims, index, part, add(algebra, vectors, core, rim));
                    }
                }
                let mut merging = lane.merging;
                while merging != 0 {
                    let row = lane.summed.start + merging.trailing_zeros() as usize;
                    for part in 0..STRIP_LINES / PART {
                        let (rest, next) = (of(strips[row], part), of(strips[row + 1], part));
                        *of_mut(strips[row], part) = add(algebra, vectors, rest, next);
                    }
                    merging &= merging - 1;
                }
            }
        });
    }

    /// Writes the running sums of the next layer, and passes on the short arms' `cores`.
    pub fn update(
        &mut self,
        mut values: Tiles<'_, A>,
        mut cores: Tiles<'_, A>,
        ahead: &mut Lookahead<'_>,
    ) {
        let (algebra, vectors, wiring) = (self.algebra, self.vectors, self.wiring);
        let strips = &mut *self.strips;
        apart!(vectors, {
            for (index, lane) in wiring.lanes.iter().enumerate() {
                for part in 0..STRIP_LINES / PART {
                    ahead.fetch();
                    let values = get(&mut values, index, part);
                    let updates = &wiring.updates[lane.updates.clone()];
                    for (index, &Update { from, to }) in lane.updates.clone().zip(updates) {
                        let soon = wiring.updates.get(index + NEAR);
                        soon.inspect(|soon| prefetch(of(strips[soon.to as usize], part)));
                        let from = from.map_or(&ZEROS, |row| &*strips[row as usize]);
                        let sum = add(algebra, vectors, &values, of(from, part));
                        *of_mut(strips[to as usize], part) = sum;
                    }
                    if let Some(row) = lane.new_core {
                        *of_mut(strips[row as usize], part) = get(&mut cores, index, part);
                    }
                }
            }
        });
    }
}

#[inline(always)]
fn of(strip: &Strip, part: usize) -> &Part {
    &strip.as_chunks().0[part]
}

#[inline(always)]
fn of_mut(strip: &mut Strip, part: usize) -> &mut Part {
    &mut strip.as_chunks_mut().0[part]
}

#[inline(always)]
fn put<A: Algebra>(tiles: &mut Tiles<'_, A>, lane: usize, part: usize, lines: Part) {
    for (i, line) in lines.iter().enumerate() {
        *tiles.line(lane, part * PART + i) = *line;
    }
}

#[inline(always)]
fn get<A: Algebra>(tiles: &mut Tiles<'_, A>, lane: usize, part: usize) -> Part {
    let mut lines = Part::default();
    for (i, line) in lines.iter_mut().enumerate() {
        *line = *tiles.line(lane, part * PART + i);
    }
    lines
}

#[inline(always)]
fn add<A: Algebra, V: Vectors>(algebra: A, vectors: V, a: &Part, b: &Part) -> Part {
    let mut sum = *a;
    for (sum, &line) in sum.iter_mut().zip(b) {
        *sum = algebra.combine_lines(vectors, *sum, line);
    }
    sum
}
