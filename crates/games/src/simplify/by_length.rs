//! The games on a poset in parts, from the games on its blocks by length.
//!
//! A game is a **sequence** of bites above the poison, and then the poison. The sequences in pieces
//! side by side interleave in every way. An element below all the others can only end a sequence.

use chomp_lattice::poset::{Parts, Piece, Poset, PosetBuilder};
use num_bigint::BigUint;

use super::Way;
use super::blocks::each_block;
use crate::posets::{self, NamedPoset};
use crate::{Refusal, SweepQuestion};

/// What each bite leaves of a block takes a job of its own, so larger blocks are not tried.
const MOST_IN_A_BITTEN_BLOCK: usize = 100;

/// The games of 0, 1, 2, … bites.
pub(super) fn by_bites(named: &NamedPoset, parts: Parts) -> Result<Way<Vec<BigUint>>, Refusal> {
    posets::check_size_by_bites(named.order())?;
    let Parts { pieces, blocks } = parts;
    let games = move |blocks: Vec<_>| [vec![BigUint::ZERO], sequences(&pieces, &blocks)].concat();
    Ok(each_block(blocks, super::by_bites).map(games))
}

/// The sequences of 0, 1, 2, … bites in some pieces, from the games on each block by length.
fn sequences(pieces: &[Piece], blocks: &[Vec<BigUint>]) -> Vec<BigUint> {
    let of_one = |piece: &Piece| match piece {
        Piece::Stem { chain, above } => chain.iter().fold(sequences(above, blocks), with_least),
        Piece::Block { kind, .. } => blocks[*kind][1..].to_vec(),
    };
    pieces.iter().map(of_one).reduce(interleaved).unwrap_or_else(|| vec![1u32.into()])
}

/// The sequences by length, once an element is put below all the others.
fn with_least(mut sequences: Vec<BigUint>, _element: &u32) -> Vec<BigUint> {
    sequences.push(BigUint::ZERO);
    for length in (1..sequences.len()).rev() {
        let (shorter, rest) = sequences.split_at_mut(length);
        rest[0] += &shorter[length - 1];
    }
    sequences
}

/// The sequences by length in two pieces together.
fn interleaved(first: Vec<BigUint>, second: Vec<BigUint>) -> Vec<BigUint> {
    let (long, short) = if first.len() < second.len() { (second, first) } else { (first, second) };
    let mut both = vec![BigUint::ZERO; long.len() + short.len() - 1];
    for (i, count) in long.into_iter().enumerate() {
        for ((sum, others), ways) in both[i..].iter_mut().zip(&short).zip(shuffles(count, i)) {
            *sum += ways * others;
        }
    }
    both
}

/// `count` times the ways to interleave a sequence of i bites with one of 0, 1, 2, … bites.
fn shuffles(count: BigUint, i: usize) -> impl Iterator<Item = BigUint> {
    (0..).scan(count, move |ways, j: usize| {
        if j > 0 {
            *ways *= i + j;
            *ways /= j;
        }
        Some(ways.clone())
    })
}

type ByElement = Vec<(u32, BigUint)>;

/// Each element, with the games that its bite leaves. `None` if a block is too large for that.
pub(super) fn games_of_every_bite(
    named: &NamedPoset,
    Parts { pieces, mut blocks }: Parts,
) -> Option<Result<Way<ByElement>, Refusal>> {
    if blocks.iter().any(|block| block.labels().len() > MOST_IN_A_BITTEN_BLOCK + 1) {
        return None;
    }
    if let Err(refusal) = posets::check_size_by_bites(named.order()) {
        return Some(Err(refusal));
    }
    // After the blocks come what each bite leaves of the first, of the second, and so on.
    let (mut first_bitten, elements) = (Vec::new(), named.order().len());
    for kind in 0..blocks.len() {
        first_bitten.push(blocks.len());
        blocks.extend(after_each_bite(&blocks[kind]));
    }
    Some(Ok(each_block(blocks, super::by_bites).map(move |blocks| {
        let poison = (0, BigUint::from(1u32));
        let mut left =
            GamesLeft { blocks: &blocks, first_bitten: &first_bitten, found: vec![poison] };
        left.visit(&pieces, vec![1u32.into(); elements]);
        left.found
    })))
}

/// What each bite but the poison's leaves of a block, whose elements follow all that is below them.
fn after_each_bite(block: &Poset) -> Vec<Poset> {
    let labels = block.labels();
    let after = |bite: usize| {
        let (mut eaten, mut left) = (vec![false; labels.len()], PosetBuilder::default());
        eaten[bite] = true;
        let relations = || block.relations().iter().map(|pair| pair.map(|x| x as usize));
        relations().for_each(|[lower, upper]| eaten[upper] |= eaten[lower]);
        left.element(&labels[0])?;
        let mut kept = relations().filter(|&[_, upper]| !eaten[upper]);
        kept.try_for_each(|[lower, upper]| left.relation(&labels[lower], &labels[upper]))?;
        left.build()
    };
    (1..labels.len()).map(|bite| after(bite).expect("it is a part of a poset")).collect()
}

struct GamesLeft<'a> {
    blocks: &'a [Vec<BigUint>],
    first_bitten: &'a [usize],
    found: ByElement,
}

impl GamesLeft<'_> {
    /// Finds the games after each bite in some pieces. A sequence of k bites in them is part of
    /// `weights[k]` games, while the rest of the poset is whole.
    fn visit(&mut self, pieces: &[Piece], mut weights: Vec<BigUint>) {
        match pieces {
            [] => {}
            [Piece::Stem { chain, above }] => {
                for &element in chain {
                    self.found.push((element, weights[0].clone()));
                    weights = weights.windows(2).map(|pair| &pair[0] + &pair[1]).collect();
                }
                self.visit(above, weights);
            }
            [Piece::Block { kind, elements }] => {
                for (&element, games) in
                    elements.iter().zip(&self.blocks[self.first_bitten[*kind]..])
                {
                    let all = games[1..].iter().zip(&weights).map(|(count, weight)| count * weight);
                    self.found.push((element, all.sum()));
                }
            }
            _ => {
                let (left, right) = pieces.split_at(pieces.len() / 2);
                let weights_beside = |other: &[Piece]| -> Vec<BigUint> {
                    let others = sequences(other, self.blocks);
                    let weight = |i: usize| {
                        let terms = others.iter().zip(&weights[i..]).zip(shuffles(1u32.into(), i));
                        terms.map(|((count, weight), ways)| ways * count * weight).sum()
                    };
                    (0..=weights.len() - others.len()).map(weight).collect()
                };
                let (of_left, of_right) = (weights_beside(right), weights_beside(left));
                // Otherwise each level of a deep tree would hold on to its own.
                drop(weights);
                self.visit(left, of_left);
                self.visit(right, of_right);
            }
        }
    }
}
