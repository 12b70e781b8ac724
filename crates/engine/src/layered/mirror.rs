//! Symmetry: a row of rank k starts its legs at rank k, so it lacks the terms that those legs get
//! from the ranks below. But X(a,b) = X(b,a), so leg b's terms at arm a are arm b's terms at leg
//! a: a square block at the front of the layer's own rows.
//!
//! The group that writes those rows copies their front while it is in the cache: one *mirror* for
//! each group of the next layer, with that group's columns of each row in a cell.

use std::ops::Range;

use bytemuck::Zeroable;

use super::packing::Packing;
use super::pool::{Pages, Row};
use super::simd::algebra::Algebra;
use super::simd::line::{LINE_BYTES, Line, STRIP_BYTES, STRIP_LINES, Strip, strips};
use super::simd::vectors::{Vectors, apart};
use super::slots::LegTerms;
use super::stage::Stage;
use super::workers::flow::Flow;
use super::workers::grouping::Groups;

/// The mirrors of one source group, as they are made.
pub struct Reflection {
    targets: Groups,
    packing: Packing,
    pub mirrors: Vec<Row>,
    /// The first target that has not been served.
    next: usize,
    /// Each row's last line of the strip before, for a target whose columns begin there.
    behind: Vec<Line>,
}

impl Reflection {
    /// For a group, if its layer writes mirrors.
    pub fn new(flow: Flow<'_>, group: usize, pages: &mut Pages) -> Option<Reflection> {
        let (targets, packing) = (flow.mirror_targets()?.groups, flow.packing);
        let bytes = flow.mirror_bytes(group);
        let mirrors = (0..targets.count()).map(|_| pages.take(bytes.clone())).collect();
        let behind = vec![Line::default(); bytes.len() / packing.cell_bytes()];
        Some(Reflection { targets, packing, mirrors, next: 0, behind })
    }

    /// The strips that it must see, in order.
    pub fn strips(&self) -> Range<usize> {
        strips(&self.packing.bytes(self.targets.all()))
    }

    /// [`Reflection::reflect`] with a kernel's instructions.
    #[inline(always)]
    pub fn reflect_with<'a>(
        &mut self,
        vectors: impl Vectors,
        strip: usize,
        row: impl Fn(usize) -> &'a Strip,
    ) {
        apart!(vectors, { self.reflect(strip, row) });
    }

    /// Serves the targets whose columns end in a strip. `row` gives that strip of each row.
    #[inline(always)]
    pub fn reflect<'a>(&mut self, strip: usize, row: impl Fn(usize) -> &'a Strip) {
        let (bits, cell_bytes) = (self.packing.bits, self.packing.cell_bytes());
        while self.next < self.targets.count() {
            let columns = self.targets.arms(self.next);
            if columns.end * bits > 8 * STRIP_BYTES * (strip + 1) {
                break;
            }
            // Counted from the line behind the strip.
            let bit = columns.start * bits + 8 * LINE_BYTES - 8 * STRIP_BYTES * strip;
            let mirror = &mut self.mirrors[self.next];
            for (index, behind) in self.behind.chunks(STRIP_BYTES / cell_bytes).enumerate() {
                mirror.prefetch(index + 2);
                let (cells, first) = (mirror.strip_mut(index), index * STRIP_BYTES / cell_bytes);
                for (cell, behind) in behind.iter().enumerate() {
                    let line = line_at(bit / 8, behind, row(first + cell));
                    if cell_bytes == LINE_BYTES {
                        cells[cell] = line;
                    } else {
                        let pair =
                            |i: usize| u128::from(line.0[i + 1]) << 64 | u128::from(line.0[i]);
                        bytemuck::cast_slice_mut(cells)[cell] =
                            [0, 1].map(|i| (pair(i) >> (bit % 8)) as u64);
                    }
                }
            }
            self.next += 1;
        }
        if self.next < self.targets.count() {
            for (index, behind) in self.behind.iter_mut().enumerate() {
                *behind = row(index)[STRIP_LINES - 1];
            }
        }
    }
}

/// The bytes from `offset` on, of a line followed by a strip. Those past its end are for lanes that
/// no arm uses.
#[inline(always)]
fn line_at(offset: usize, behind: &Line, strip: &Strip) -> Line {
    let read = |lines: &[Line], offset: usize| {
        bytemuck::pod_read_unaligned(&bytemuck::cast_slice(lines)[offset..offset + LINE_BYTES])
    };
    match offset {
        ..LINE_BYTES => read(&[*behind, strip[0]], offset),
        LINE_BYTES..=STRIP_BYTES => read(strip, offset - LINE_BYTES),
        _ => read(&[strip[STRIP_LINES - 1]; 2], offset - STRIP_BYTES),
    }
}

/// Puts a group's mirrors where its first legs will read them.
#[inline(always)]
pub fn fill_slots<A: Algebra>(
    vectors: impl Vectors,
    flow: Flow<'_>,
    group: usize,
    mirrors: &[Row],
    slots: &mut LegTerms<'_, A>,
) {
    let Some(sources) = flow.mirror_sources() else { return };
    let (stage, arms) = (flow.stage, flow.arms(group));
    let short_arms = stage.layer(flow.rank).short_among(&arms).len();
    apart!(vectors, {
        copy_cells(stage, sources.groups, mirrors, slots);
        if (1..arms.len()).contains(&short_arms) {
            clear_full_lanes(stage, flow.rank, short_arms, slots);
        }
    });
}

#[inline(always)]
fn copy_cells<A: Algebra>(
    stage: &Stage,
    sources: Groups,
    mirrors: &[Row],
    slots: &mut LegTerms<'_, A>,
) {
    let strip_cells = STRIP_BYTES / size_of::<A::Cell>();
    let mut ahead = mirrors.iter().flat_map(|row| strips(&row.range()).map(move |i| (row, i)));
    ahead.by_ref().take(3).for_each(|(row, strip)| row.prefetch(strip));
    for (arms, mirror) in sources.iter().zip(mirrors) {
        for (strip, places) in stage.mirror_slots(&arms).chunks(strip_cells).enumerate() {
            ahead.next().inspect(|(row, strip)| row.prefetch(*strip));
            for (&slot, cell) in places.iter().zip(bytemuck::cast_slice(mirror.strip(strip))) {
                *slots.slot(slot as usize) = *cell;
            }
        }
    }
}

/// A full arm adds the core's sum from its own row, so its lane must be zero in the cores that the
/// mirrors gave to the full legs of a `rank`. The group's first lanes are its `short_arms`.
#[inline(always)]
fn clear_full_lanes<A: Algebra>(
    stage: &Stage,
    rank: usize,
    short_arms: usize,
    slots: &mut LegTerms<'_, A>,
) {
    let mut short_lanes = A::Cell::zeroed();
    for (i, word) in words(&mut short_lanes).iter_mut().enumerate() {
        let bits = (short_arms * A::BITS).saturating_sub(64 * i).min(64);
        *word = ((1u128 << bits) - 1) as u64;
    }
    for leg in stage.layer(rank).full() {
        let lanes = words(slots.term(leg, stage.leg_terms.core)).iter_mut();
        lanes.zip(words(&mut short_lanes)).for_each(|(core, short)| *core &= *short);
    }
}

#[inline(always)]
fn words<Cell: bytemuck::Pod>(cell: &mut Cell) -> &mut [u64] {
    bytemuck::cast_slice_mut(std::slice::from_mut(cell))
}
