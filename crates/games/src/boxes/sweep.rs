//! A value for every position of a box.
//!
//! Let s⁻ⁱ be s after biting the last cell of line i. The bites in that line add up to
//! Gᵢ(s) = Hᵢ(s⁻ⁱ), where Hᵢ(s) = X(s) ⊕ Gᵢ(s), and X(s) = finish(⊕ᵢ Gᵢ(s)): one addition a line.
//! The positions of one head are a **row**. The rows of equal area read only smaller ones, so
//! threads share them out, and a running sum is dropped after its last reader.

use rayon::prelude::*;

use super::algebra::Algebra;
use super::ranking::Ranking;
use super::tables::{Node, Tables, lifetime};

/// The positions that one thread sweeps in a step.
pub(super) const STEP: usize = 1 << 19;
/// What a head costs beside its positions, in positions.
const HEAD_COST: usize = 32;

/// The running sums of one row, each with its line.
type Sums<V> = Vec<(usize, Box<[V]>)>;

/// A finished row.
struct Row<V> {
    values: Vec<V>,
    sums: Sums<V>,
    /// For each of the sums, the layers that will read it.
    lifetimes: Vec<usize>,
}

struct Scratch<V> {
    head: Vec<u16>,
    grown: Vec<u16>,
    tail_sums: Vec<V>,
}

pub(super) struct BoxSweep<'a, A: Algebra> {
    ranking: &'a Ranking,
    threads: usize,
    algebra: A,
    tables: Tables,
    /// The heads filed in the tables so far.
    listed: u32,
    sums: Vec<Sums<A::Value>>,
    /// For each layer, the (head, line) of the sums that it is the last to read.
    expiring: Vec<Vec<(u32, u32)>>,
    layer: usize,
    /// The heads of this layer that are done.
    next: usize,
    swept: f64,
}

impl<'a, A: Algebra> BoxSweep<'a, A> {
    pub fn new(ranking: &'a Ranking, algebra: A, threads: usize) -> Self {
        let tables = Tables::new(ranking);
        let expiring = vec![Vec::new(); tables.layers.len()];
        let sums = vec![Vec::new(); ranking.heads() as usize];
        let (listed, layer, next, swept) = (0, 0, 0, 0.0);
        BoxSweep { ranking, threads, algebra, tables, listed, sums, expiring, layer, next, swept }
    }

    /// Starts again, keeping the tables.
    pub fn restart(&mut self, algebra: A) {
        self.sums.fill(Vec::new());
        self.expiring.fill(Vec::new());
        (self.algebra, self.layer, self.next, self.swept) = (algebra, 0, 0, 0.0);
    }

    pub fn done(&self) -> f64 {
        self.swept / self.ranking.positions()
    }

    /// Sweeps some rows and shows each to `visit` with its head. Returns whether all are swept.
    pub fn step(&mut self, mut visit: impl FnMut(u32, &[A::Value])) -> bool {
        if self.listed < self.ranking.heads() {
            let end = self.ranking.heads().min(self.listed + STEP as u32);
            self.tables.list(self.ranking, self.listed..end);
            self.listed = end;
            return false;
        }
        if self.next == 0 {
            self.tables.layers[self.layer].sort_unstable();
        }
        let waiting = &self.tables.layers[self.layer][self.next..];
        let mut work = 0;
        let fits = |&&(node, _): &&(u32, u32)| {
            work += self.ranking.tails(node) + HEAD_COST;
            work <= STEP * self.threads
        };
        let heads = &waiting[..waiting.iter().take_while(fits).count()];
        let scratch = || Scratch { head: Vec::new(), grown: Vec::new(), tail_sums: Vec::new() };
        let row = |scratch: &mut _, &(_, head): &(u32, u32)| self.row(head, scratch);
        let rows: Vec<Row<A::Value>> = if self.threads > 1 {
            heads.par_iter().map_init(scratch, row).collect()
        } else {
            let mut scratch = scratch();
            heads.iter().map(|head| row(&mut scratch, head)).collect()
        };
        for (&(_, head), row) in heads.iter().zip(rows) {
            visit(head, &row.values);
            self.swept += row.values.len() as f64;
            for ((line, _), lifetime) in row.sums.iter().zip(row.lifetimes) {
                self.expiring[self.layer + lifetime].push((head, *line as u32));
            }
            self.sums[head as usize] = row.sums;
        }
        self.next += heads.len();
        if heads.len() == waiting.len() {
            for (head, line) in std::mem::take(&mut self.expiring[self.layer]) {
                let sums = &mut self.sums[head as usize];
                sums.retain(|sum| sum.0 != line as usize);
                if sums.is_empty() {
                    *sums = Vec::new();
                }
            }
            (self.layer, self.next) = (self.layer + 1, 0);
        }
        self.layer == self.tables.layers.len()
    }

    fn row(&self, number: u32, scratch: &mut Scratch<A::Value>) -> Row<A::Value> {
        let (ranking, algebra) = (self.ranking, self.algebra);
        let Scratch { head, grown, tail_sums } = scratch;
        head.resize(ranking.cut, 0);
        let node = ranking.unrank_head(number, head);
        let tables = self.tables.nodes[node as usize].get_or_init(|| Node::new(ranking, node));
        let mut values = vec![A::ZERO; ranking.tails(node)];
        let (mut sums, mut lifetimes) = (Sums::new(), Vec::new());
        for line in 0..head.len() {
            let lifetime = lifetime(ranking, head, line, grown);
            let source = (head[line] > 0).then(|| {
                // Ranking cuts the later lines down, as the bite does.
                head[line] -= 1;
                let (bitten, lower) = ranking.rank_head(head);
                head[line] += 1;
                let sum = self.sums[bitten as usize].iter().find(|sum| sum.0 == line);
                let sum = &sum.expect("a running sum outlives its readers").1;
                (sum, (lower != node).then(|| tables.lowering(ranking, node, line, lower)))
            });
            if lifetime > 0 {
                let bites: Box<[A::Value]> = match source {
                    None => vec![A::ZERO; values.len()].into(),
                    Some((sum, None)) => sum.clone(),
                    Some((sum, Some(to))) => to.iter().map(|&tail| sum[tail as usize]).collect(),
                };
                add(algebra, &mut values, bites.iter().copied());
                sums.push((line, bites));
                lifetimes.push(lifetime);
            } else if let Some((sum, to)) = source {
                match to {
                    None => add(algebra, &mut values, sum.iter().copied()),
                    Some(to) => add(algebra, &mut values, to.iter().map(|&i| sum[i as usize])),
                }
            }
        }
        if number == 0 {
            values[0] = A::EMPTY;
        } else {
            sweep_tails(algebra, &tables.within, &mut values, tail_sums);
        }
        for (_, sum) in &mut sums {
            add(algebra, sum, values.iter().copied());
        }
        Row { values, sums, lifetimes }
    }
}

#[inline(always)]
fn add<A: Algebra>(algebra: A, sums: &mut [A::Value], terms: impl Iterator<Item = A::Value>) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = algebra.add(*sum, term);
    }
}

/// Turns the sums of a row's bites in the head into its values.
fn sweep_tails<A: Algebra>(
    algebra: A,
    within: &[u16],
    values: &mut [A::Value],
    sums: &mut Vec<A::Value>,
) {
    let lines = within.len() / values.len();
    let empty = values.len() * lines;
    if sums.len() < empty + lines {
        sums.resize(empty + lines, A::ZERO);
    }
    sums[empty..empty + lines].fill(A::ZERO);
    let sums = std::cell::Cell::from_mut(&mut sums[..]).as_slice_of_cells();
    for (tail, value) in values.iter_mut().enumerate() {
        let here = tail.wrapping_mul(lines)..(tail + 1).wrapping_mul(lines);
        let (sources, own) = (&within[here.clone()], &sums[here]);
        let mut total = *value;
        for (line, (&source, own)) in sources.iter().zip(own).enumerate() {
            let bites = sums[(source as usize).wrapping_mul(lines).wrapping_add(line)].get();
            own.set(bites);
            total = algebra.add(total, bites);
        }
        *value = algebra.finish(total);
        own.iter().for_each(|own| own.set(algebra.add(own.get(), *value)));
    }
}
