//! The Grundy values of a poset in parts, from those of its blocks.
//!
//! The values of pieces side by side combine by xor, and an element below all the others adds 1.

use chomp_lattice::poset::{Parts, Piece};

use super::Way;
use super::blocks::each_block;
use crate::{Element, SweepQuestion};

pub(super) fn grundy(Parts { pieces, blocks }: Parts) -> Way<u32> {
    fn value(pieces: &[Piece], blocks: &[u32]) -> u32 {
        let of_one = |piece: &Piece| match piece {
            Piece::Stem { chain, above } => chain.len() as u32 + value(above, blocks),
            Piece::Block { kind, .. } => blocks[*kind],
        };
        pieces.iter().map(of_one).fold(0, |sum, value| sum ^ value)
    }
    each_block(blocks, super::grundy).map(move |blocks| value(&pieces, &blocks))
}

/// Each element but the poison, with the Grundy value that its bite leaves.
pub(super) fn grundy_of_every_bite(Parts { pieces, blocks }: Parts) -> Way<Vec<(u32, u32)>> {
    each_block(blocks, super::grundy_of_every_bite)
        .map(move |blocks| values_left(&pieces, &blocks).1)
}

/// The value of some pieces, and each of their elements with the value that its bite leaves of them.
fn values_left(pieces: &[Piece], blocks: &[Vec<(Element, u32)>]) -> (u32, Vec<(u32, u32)>) {
    let (mut sum, mut changes) = (0, Vec::new());
    for piece in pieces {
        let (value, left): (u32, Vec<(u32, u32)>) = match piece {
            Piece::Stem { chain, above } => {
                let (height, (value, left)) = (chain.len() as u32, values_left(above, blocks));
                let left = left.into_iter().map(|(element, value)| (element, height + value));
                (height + value, chain.iter().copied().zip(0..).chain(left).collect())
            }
            Piece::Block { kind, elements } => {
                let values = || blocks[*kind].iter().map(|&(_, value)| value);
                (
                    least_missing(values().collect()),
                    elements.iter().copied().zip(values()).collect(),
                )
            }
        };
        sum ^= value;
        changes.extend(left.into_iter().map(|(element, left)| (element, left ^ value)));
    }
    (sum, changes.into_iter().map(|(element, change)| (element, sum ^ change)).collect())
}

fn least_missing(mut values: Vec<u32>) -> u32 {
    values.sort_unstable();
    values.into_iter().fold(0, |least, value| least + u32::from(value == least))
}
