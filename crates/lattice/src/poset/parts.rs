//! The parts into which a poset falls above its poison. No bite in one part touches another.
//!
//! A part may stand on a chain, above which it falls into parts again. What is left when nothing
//! more comes apart is a **block**. Stored readings follow the order of the blocks and of their
//! elements, so both are a file format.

use std::collections::HashMap;

use super::{Order, Poset};

/// Parts that are nested deeper stay whole. That bounds the time and the stack.
const MOST_NESTED: usize = 1000;

/// Some elements of a poset that compare with no others, except those that are below them all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A rising chain, and the pieces that lie above all of it.
    Stem { chain: Vec<u32>, above: Vec<Piece> },
    /// A copy of `blocks[kind]`. Its rising `elements` are that poset's, after the poison.
    Block { kind: usize, elements: Vec<u32> },
}

/// A poset in parts.
#[derive(Clone, Debug)]
pub struct Parts {
    /// What lies above the poison.
    pub pieces: Vec<Piece>,
    /// Each different block, with a poison below it. Its labels sort as its elements do.
    pub blocks: Vec<Poset>,
}

impl Parts {
    /// `None` if all that is above the poison is one block.
    pub fn of(order: &Order) -> Option<Parts> {
        let mut splitter = Splitter { order, marks: vec![0; order.len()], kinds: HashMap::new() };
        let pieces = splitter.pieces(&Vec::from_iter(order.elements().skip(1)), 0);
        if let [Piece::Block { .. }] = pieces[..] {
            return None;
        }
        let mut blocks = Vec::from_iter(splitter.kinds);
        blocks.sort_unstable_by_key(|&(_, kind)| kind);
        let label = |number: u32| format!("{number:06}");
        let poset = |(relations, _): (Vec<[u32; 2]>, usize)| {
            Poset::new(relations.into_iter().map(|[a, b]| (label(a), label(b)))).ok()
        };
        Some(Parts { pieces, blocks: blocks.into_iter().map(poset).collect::<Option<_>>()? })
    }
}

struct Splitter<'a> {
    order: &'a Order,
    /// The depth of nesting to which each element has been sorted into a part.
    marks: Vec<usize>,
    /// The kind of the blocks with these relations.
    kinds: HashMap<Vec<[u32; 2]>, usize>,
}

impl Splitter<'_> {
    /// The pieces of some rising elements. Whatever else compares with them is below them all.
    fn pieces(&mut self, elements: &[u32], depth: usize) -> Vec<Piece> {
        let (order, mut pieces) = (self.order, Vec::new());
        for &first in elements {
            if self.marks[first as usize] > depth {
                continue;
            }
            self.marks[first as usize] = depth + 1;
            let (mut part, mut grown) = (vec![first], 0);
            while let Some(&element) = part.get(grown) {
                for &next in order.lower(element).iter().chain(order.upper(element)) {
                    if next > first && self.marks[next as usize] == depth {
                        self.marks[next as usize] = depth + 1;
                        part.push(next);
                    }
                }
                grown += 1;
            }
            part.sort_unstable();
            pieces.push(self.piece(part, depth));
        }
        pieces
    }

    fn piece(&mut self, mut part: Vec<u32>, depth: usize) -> Piece {
        // An element is below all later ones if each of those lies over it or over a later one.
        let (mut stem, mut lowest_support) = (part.len(), u32::MAX);
        for (index, &element) in part.iter().enumerate().rev() {
            if lowest_support < element {
                stem = index;
            }
            let support = self.order.lower(element).iter().copied().max().unwrap_or(0);
            lowest_support = lowest_support.min(support);
        }
        if stem > 0 && depth < MOST_NESTED {
            let above = self.pieces(&part.split_off(stem), depth + 1);
            return Piece::Stem { chain: part, above };
        }
        let number = |element: &u32| part.binary_search(element).map_or(0, |at| at as u32 + 1);
        let below = |x| self.order.lower(x).iter().map(move |below| [number(below), number(&x)]);
        let mut relations: Vec<[u32; 2]> = part.iter().copied().flat_map(below).collect();
        relations.sort_unstable();
        relations.dedup();
        let unused = self.kinds.len();
        Piece::Block { kind: *self.kinds.entry(relations).or_insert(unused), elements: part }
    }
}
