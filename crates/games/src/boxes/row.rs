//! The values of a **row**: the positions that share a head.
//!
//! Let s⁻ⁱ be s after biting the last cell of line i. The bites in that line add up to
//! Gᵢ(s) = Hᵢ(s⁻ⁱ), where Hᵢ(s) = X(s) ⊕ Gᵢ(s), and X(s) = finish(⊕ᵢ Gᵢ(s)): one addition a line.

use std::cell::Cell;
use std::slice;

use bytemuck::Zeroable;
use chomp_engine::Vectorised;
use chomp_engine::plain::Recurrence;
use fearless_simd::Simd;

use super::ranking::Ranking;
use super::sums::{Sum, Sums};
use super::tables::{Node, Tables, area, lifetime};

/// A finished row.
pub(super) struct SweptRow<V> {
    pub values: Vec<V>,
    pub sums: Vec<Sum<V>>,
}

/// What a thread reuses from row to row.
pub(super) struct Scratch<V> {
    head: Vec<u16>,
    grown: Vec<u16>,
    tail_sums: Vec<V>,
}

impl<V> Scratch<V> {
    pub fn new(ranking: &Ranking) -> Scratch<V> {
        Scratch { head: vec![0; ranking.cut], grown: Vec::new(), tail_sums: Vec::new() }
    }
}

/// The computation of the row whose head has this `number`.
pub(super) struct RowWork<'a, R: Recurrence> {
    pub ranking: &'a Ranking,
    pub tables: &'a Tables,
    pub sums: &'a Sums<R::Block>,
    pub recurrence: &'a R,
    pub scratch: &'a mut Scratch<R::Block>,
    pub number: u32,
}

impl<R: Recurrence> Vectorised for RowWork<'_, R> {
    type Output = SweptRow<R::Block>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> SweptRow<R::Block> {
        let RowWork { ranking, recurrence, number, .. } = self;
        let Scratch { head, grown, tail_sums } = self.scratch;
        let node = ranking.unrank_head(number, head);
        let tables = self.tables.nodes[node as usize].get_or_init(|| Node::new(ranking, node));
        let (mut values, mut sums) = (vec![R::Block::zeroed(); ranking.tails(node)], Vec::new());
        let layer = area(head);
        for line in 0..head.len() {
            let lifetime = lifetime(ranking, head, line, grown);
            let source = (head[line] > 0).then(|| {
                // Ranking cuts the later lines down, as the bite does.
                head[line] -= 1;
                let (bitten, lower) = ranking.rank_head(head);
                head[line] += 1;
                let to = (lower != node).then(|| tables.lowering(ranking, node, line, lower));
                (self.sums.get(bitten, line), to)
            });
            if lifetime > 0 {
                let bites: Box<[R::Block]> = match source {
                    None => vec![Zeroable::zeroed(); values.len()].into(),
                    Some((sum, None)) => sum.into(),
                    Some((sum, Some(to))) => to.iter().map(|&tail| sum[tail as usize]).collect(),
                };
                add(simd, recurrence, &mut values, bites.iter().copied());
                sums.push(Sum::new(line, layer + lifetime, bites));
            } else if let Some((sum, to)) = source {
                match to {
                    None => add(simd, recurrence, &mut values, sum.iter().copied()),
                    Some(to) => {
                        add(simd, recurrence, &mut values, to.iter().map(|&i| sum[i as usize]));
                    }
                }
            }
        }
        if number == 0 {
            recurrence.empty(&mut values[..1]);
        } else {
            sweep_tails(simd, recurrence, &tables.within, &mut values, tail_sums);
        }
        for sum in &mut sums {
            add(simd, recurrence, &mut sum.values, values.iter().copied());
        }
        SweptRow { values, sums }
    }
}

#[inline(always)]
fn add<S: Simd, R: Recurrence>(
    simd: S,
    recurrence: &R,
    sums: &mut [R::Block],
    terms: impl Iterator<Item = R::Block>,
) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = recurrence.add(simd, *sum, term);
    }
}

/// Turns the sums of a row's bites in the head into its values.
#[inline(always)]
fn sweep_tails<S: Simd, R: Recurrence>(
    simd: S,
    recurrence: &R,
    within: &[u16],
    values: &mut [R::Block],
    sums: &mut Vec<R::Block>,
) {
    let lines = within.len() / values.len();
    let empty = values.len() * lines;
    if sums.len() < empty + lines {
        sums.resize(empty + lines, Zeroable::zeroed());
    }
    sums[empty..empty + lines].fill(Zeroable::zeroed());
    let sums = Cell::from_mut(&mut sums[..]).as_slice_of_cells();
    for (tail, value) in values.iter_mut().enumerate() {
        let here = tail.wrapping_mul(lines)..(tail + 1).wrapping_mul(lines);
        let (sources, own) = (&within[here.clone()], &sums[here]);
        let mut total = *value;
        for (line, (&source, own)) in sources.iter().zip(own).enumerate() {
            let bites = sums[(source as usize).wrapping_mul(lines).wrapping_add(line)].get();
            own.set(bites);
            total = recurrence.add(simd, total, bites);
        }
        recurrence.finish(slice::from_mut(&mut total));
        *value = total;
        for own in own {
            own.set(recurrence.add(simd, own.get(), total));
        }
    }
}
