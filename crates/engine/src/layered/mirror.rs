//! Symmetry: a row of rank k starts its legs at rank k, so it lacks the terms that those legs get
//! from the ranks below. But X(a,b) = X(b,a), so leg b's terms at arm a are arm b's terms at leg
//! a: a square block at the front of the layer's own rows.
//!
//! Groups rewrite those rows, so the block is copied first: one *mirror* for each pair of a
//! source group, whose rows it comes from, and a target group, whose columns it holds.

use bytemuck::Zeroable;
use chomp_lattice::cut::Slots;

use super::algebra::{Algebra, Format};
use super::deal::Groups;
use super::pool::{Line, PAGE_BYTES, Pool, Row};
use super::stage::Stage;

/// The mirrors of one source group for every target group, from the terms of its arms. A mirror
/// has a cell for each of `inputs` that is present.
pub fn reflect(inputs: &[Option<Row>], groups: Groups, format: Format, pool: &Pool) -> Vec<Row> {
    let (block, cell_bytes) = (format.bytes(groups.all()), format.cell_bytes());
    let rows: Vec<&Row> = inputs.iter().flatten().collect();
    let mut mirrors: Vec<Row> = {
        let mut pages = pool.lock();
        groups.iter().map(|_| pages.take(0..rows.len().max(1) * cell_bytes)).collect()
    };
    let first_bit = |arms: std::ops::Range<usize>| arms.start * format.bits - 8 * block.start;
    let first_bits: Vec<usize> = groups.iter().map(first_bit).collect();
    // The last cell may reach past the block, into lanes that no arm uses.
    let mut front = vec![0; block.len() + size_of::<Line>()];
    for (cell, row) in rows.iter().enumerate() {
        if let Some(ahead) = rows.get(cell + 2) {
            (block.start / PAGE_BYTES..block.end.div_ceil(PAGE_BYTES))
                .for_each(|p| ahead.prefetch(p));
        }
        row.read(block.start, &mut front[..block.len()]);
        let (page, within) = (cell * cell_bytes / PAGE_BYTES, cell * cell_bytes % PAGE_BYTES);
        for (mirror, &bit) in mirrors.iter_mut().zip(&first_bits) {
            let (page, from) = (mirror.page_mut(page), &front[bit / 8..]);
            if cell_bytes == size_of::<Line>() {
                page[within / 64] = bytemuck::pod_read_unaligned(&from[..64]);
            } else {
                let bits: u128 = bytemuck::pod_read_unaligned(&from[..16]);
                page[within / 64].0[within / 8 % 8] = (bits >> (bit % 8)) as u64;
            }
        }
    }
    mirrors
}

/// Puts a target group's mirrors where its first legs will read them.
#[inline(always)]
pub fn fill_slots<A: Algebra>(
    stage: &Stage,
    groups: Groups,
    mirrors: &[Row],
    short_arms: usize,
    slots: &mut [A::Cell],
) {
    if !stage.symmetric {
        return;
    }
    // A full arm adds the core's sum from its own row, so here its lane must stay zero.
    let mut short_lanes = A::Cell::zeroed();
    for (i, word) in words(&mut short_lanes).iter_mut().enumerate() {
        let bits = (short_arms * A::BITS).saturating_sub(64 * i).min(64);
        *word = ((1u128 << bits) - 1) as u64;
    }
    let page_cells = PAGE_BYTES / size_of::<A::Cell>();
    for (source, legs) in groups.iter().enumerate() {
        let (mirror, mut next) = (&mirrors[source], 0);
        for (accesses, _) in stage.leg_slots.of(legs) {
            for (term, access) in accesses.iter().enumerate() {
                if access.read == Slots::ZERO {
                    continue;
                }
                let cells: &[A::Cell] = bytemuck::cast_slice(mirror.page(next / page_cells));
                let slot = &mut slots[access.read as usize];
                *slot = cells[next % page_cells];
                next += 1;
                if term == stage.leg_terms.core {
                    words(slot).iter_mut().zip(words(&mut short_lanes)).for_each(|(a, b)| *a &= *b);
                }
            }
        }
    }
}

#[inline(always)]
fn words<Cell: bytemuck::Pod>(cell: &mut Cell) -> &mut [u64] {
    bytemuck::cast_slice_mut(std::slice::from_mut(cell))
}
