//! Symmetry: a row of rank k starts its legs at rank k, so it lacks the terms that those legs get
//! from the ranks below. But X(a,b) = X(b,a), so leg b's terms at arm a are arm b's terms at leg
//! a: a square block at the front of the layer's own rows.
//!
//! Groups rewrite those rows, so the block is copied first: one *mirror* for each pair of a
//! source group, whose rows it comes from, and a target group, whose columns it holds.

use bytemuck::Zeroable;
use chomp_lattice::cut::Slots;
use fearless_simd::Simd;

use super::algebra::{Algebra, Format};
use super::deal::Groups;
use super::legs::Cells;
use super::pool::{Line, Pool, Row, STRIP_BYTES, Strip};
use super::stage::Stage;
use crate::Vectorised;
use crate::kernel::apart;

/// Makes the mirrors of one source group for every target group, from the terms of its arms. A
/// mirror has a cell for each of `inputs` that is present.
pub struct Reflection<'a> {
    pub inputs: &'a [Option<Row>],
    pub groups: Groups,
    pub format: Format,
    pub pool: &'a Pool,
}

impl Vectorised for Reflection<'_> {
    type Output = Vec<Row>;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Vec<Row> {
        let Reflection { inputs, groups, format, pool } = self;
        let (block, cell_bytes) = (format.bytes(groups.all()), format.cell_bytes());
        let block = block.start / STRIP_BYTES..block.end.div_ceil(STRIP_BYTES);
        let rows: Vec<&Row> = inputs.iter().flatten().collect();
        let mut mirrors: Vec<Row> = {
            let mut pages = pool.lock();
            groups.iter().map(|_| pages.take(0..rows.len().max(1) * cell_bytes)).collect()
        };
        // The rows that fill one strip of every mirror are gathered first. A last cell may reach
        // past the block, into lanes that no arm uses.
        let (strip_cells, stride) = (STRIP_BYTES / cell_bytes, block.len());
        let mut fronts = vec![Strip::default(); strip_cells * stride + 1];
        for (strip, batch) in rows.chunks(strip_cells).enumerate() {
            for (i, (row, front)) in batch.iter().zip(fronts.chunks_mut(stride)).enumerate() {
                let ahead = rows.get(strip * strip_cells + i + 8);
                for (strip, copy) in block.clone().zip(front) {
                    ahead.inspect(|row| row.prefetch(strip));
                    *copy = *row.strip(strip);
                }
            }
            let fronts: &[u8] = bytemuck::cast_slice(&fronts);
            for (mirror, arms) in mirrors.iter_mut().zip(groups.iter()) {
                let bit = arms.start * format.bits - 8 * STRIP_BYTES * block.start;
                let from = |cell: usize| &fronts[cell * stride * STRIP_BYTES + bit / 8..];
                mirror.prefetch(strip + 1);
                let strip = mirror.strip_mut(strip);
                if cell_bytes == size_of::<Line>() {
                    for (cell, line) in strip.iter_mut().enumerate() {
                        *line = bytemuck::pod_read_unaligned(&from(cell)[..64]);
                    }
                } else {
                    for (i, word) in words(strip).iter_mut().enumerate() {
                        let bits: u128 =
                            bytemuck::pod_read_unaligned(&from(i / 2)[i % 2 * 8..][..16]);
                        *word = (bits >> (bit % 8)) as u64;
                    }
                }
            }
        }
        mirrors
    }
}

/// Puts a target group's mirrors where its first legs will read them.
pub fn fill_slots<A: Algebra, S: Simd>(
    simd: S,
    stage: &Stage,
    groups: Groups,
    mirrors: &[Row],
    short_arms: usize,
    slots: &mut Cells<'_, A>,
) {
    // A full arm adds the core's sum from its own row, so here its lane must stay zero.
    let mut short_lanes = A::Cell::zeroed();
    for (i, word) in words(&mut short_lanes).iter_mut().enumerate() {
        let bits = (short_arms * A::BITS).saturating_sub(64 * i).min(64);
        *word = ((1u128 << bits) - 1) as u64;
    }
    let (terms, strip_cells) = (stage.leg_terms, STRIP_BYTES / size_of::<A::Cell>());
    apart(
        simd,
        #[inline(always)]
        move || {
            for (source, legs) in groups.iter().enumerate() {
                let reads = stage.leg_slots.reads(&legs);
                let (mirror, mut cells, mut strip) = (&mirrors[source], [].iter(), 0);
                for &slot in reads.iter().filter(|&&slot| slot != Slots::ZERO) {
                    if cells.len() == 0 {
                        mirrors.get(source + 1).inspect(|next| next.prefetch(strip));
                        cells = bytemuck::cast_slice(mirror.strip(strip))[..strip_cells].iter();
                        strip += 1;
                    }
                    *slots.at(slot) = cells.next().copied().unwrap_or(short_lanes);
                }
                for &slot in reads.iter().skip(terms.core).step_by(terms.count()) {
                    let lanes = words(slots.at(slot)).iter_mut().zip(words(&mut short_lanes));
                    lanes.for_each(|(core, short)| *core &= *short);
                }
            }
        },
    );
}

#[inline(always)]
fn words<Cell: bytemuck::Pod>(cell: &mut Cell) -> &mut [u64] {
    bytemuck::cast_slice_mut(std::slice::from_mut(cell))
}
