//! A *face*: the diagrams inside a box, in a schedule's order, with what the join needs of them.
//!
//! Each [`Part`] of a bar's side is one, once a first line that its diagrams share is left out.

use std::ops::Range;

use super::numbering::{Numbering, Odometer};
use super::{Layer, Part, Side};
use crate::Shape;

/// A diagram, and the one that is left when the last square of some line is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Removal {
    pub diagram: u32,
    pub left: u32,
}

/// The diagrams of at most `lines` lines of at most `width` squares, by rank and then
/// lexicographically.
#[derive(Debug)]
pub struct Face {
    part: Part,
    /// The side's layer that holds the diagram of rank 0.
    first_layer: usize,
    lines: u32,
    width: u32,
    numbering: Numbering,
    /// The index of the diagram with each lexicographic number.
    indices: Vec<u32>,
    /// The first index of each rank, and then the number of diagrams.
    starts: Vec<usize>,
}

impl Face {
    /// A part of a bar's side, which must have fewer than 2^32 diagrams.
    pub fn new(side: &Side, part: Part) -> Face {
        let [lines, width, shared] = side.box_of(part);
        let bound = Shape::bar(lines, width);
        let (mut indices, mut starts) = (Vec::new(), vec![0; bound.area() as usize + 2]);
        Odometer::run(&bound, |_, at| {
            indices.push(at.rank as u32);
            starts[at.rank + 1] += 1;
        });
        for rank in 1..starts.len() {
            starts[rank] += starts[rank - 1];
        }
        let mut next = starts.clone();
        for index in &mut indices {
            let next = &mut next[*index as usize];
            (*index, *next) = (*next as u32, *next + 1);
        }
        let (first_layer, numbering) = (shared as usize, Numbering::new(&bound));
        Face { part, first_layer, lines, width, numbering, indices, starts }
    }

    /// Which part of its side it is.
    pub fn part(&self) -> Part {
        self.part
    }

    /// Its diagrams among a run of a layer's: their places in that run, and their indices here.
    #[inline]
    pub fn among(&self, layer: Layer, run: &Range<usize>) -> (Range<usize>, Range<usize>) {
        let rank = |layer: usize| layer.saturating_sub(self.first_layer);
        let own = self.of_ranks(rank(layer.rank)..rank(layer.rank + 1));
        let last = self.end_in(layer);
        let first = last - own.len();
        let [start, end] = [run.start, run.end].map(|index| index.clamp(first, last));
        let place = |index: usize| index.clamp(run.start, run.end) - run.start;
        (place(start)..place(end), own.start + (start - first)..own.start + (end - first))
    }

    /// The rank and the index that one of its diagrams has in a side with these layers.
    pub fn in_side(&self, diagram: usize, layers: &[Layer]) -> (usize, usize) {
        let rank = self.rank_of(diagram);
        let layer = layers[self.first_layer + rank];
        (layer.rank, self.end_in(layer) - (self.starts[rank + 1] - diagram))
    }

    #[inline]
    fn end_in(&self, layer: Layer) -> usize {
        if self.part.is_short() { layer.full().start } else { layer.all().end }
    }

    /// The number of ranks.
    #[inline]
    pub fn ranks(&self) -> usize {
        self.starts.len() - 1
    }

    /// The most corners that a diagram has.
    pub fn corners(&self) -> usize {
        self.lines.min(self.width) as usize
    }

    /// The diagrams of these ranks; none for those past the last.
    #[inline]
    pub fn of_ranks(&self, ranks: Range<usize>) -> Range<usize> {
        let start = |rank: usize| self.starts[rank.min(self.ranks())];
        start(ranks.start)..start(ranks.end)
    }

    /// The rank of a diagram.
    pub fn rank_of(&self, diagram: usize) -> usize {
        self.starts.partition_point(|&start| start <= diagram) - 1
    }

    /// For each line, the diagrams that have a corner in it, in order.
    pub fn removals(&self) -> Vec<Vec<Removal>> {
        let mut removals = vec![Vec::new(); self.lines as usize];
        Odometer::run(&Shape::bar(self.lines, self.width), |number, at| {
            for line in (0..at.columns[0] as usize).filter(|&i| at.lines[i] > at.lines[i + 1]) {
                let left = number - self.numbering.weight(line, at.lines[line] as usize - 1);
                removals[line]
                    .push(Removal { diagram: self.indices[number], left: self.indices[left] });
            }
        });
        removals.iter_mut().for_each(|removals| removals.sort_unstable());
        removals
    }

    /// For each diagram, the rest of the box after a half turn and read the other way, as an index
    /// into `other`, whose lines are this face's columns.
    pub fn turned(&self, other: &Face) -> Vec<u32> {
        assert_eq!((self.lines, self.width), (other.width, other.lines));
        let mut turned = vec![0; self.indices.len()];
        Odometer::run(&Shape::bar(self.lines, self.width), |number, at| {
            let columns = at.columns.iter().take(self.width as usize);
            let rest = Shape::new(columns.map(|column| self.lines - column));
            turned[self.indices[number] as usize] = other.indices[other.numbering.number(&rest)];
        });
        turned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_box(lines: u32, width: u32) -> Face {
        Face::new(&Side::new(Shape::bar(lines + 1, width + 1), width + 1, true), Part::AlmostFull)
    }

    fn listed(lines: u32, width: u32) -> Vec<Shape> {
        let mut shapes: Vec<Shape> = Shape::bar(lines, width).inside().collect();
        shapes.sort_by_key(Shape::area);
        shapes
    }

    #[test]
    fn removals_and_turns_are_those_of_the_listed_shapes() {
        for (lines, width) in [(0, 3), (3, 0), (1, 4), (4, 3)] {
            let (face, shapes) = (of_box(lines, width), listed(lines, width));
            let removals = face.removals();
            let corners = |shape: &Shape| shape.rows().chunk_by(|a, b| a == b).count();
            assert_eq!(removals.concat().len(), shapes.iter().map(corners).sum());
            for (line, removals) in removals.iter().enumerate() {
                for &Removal { diagram, left } in removals {
                    let (diagram, left) = (&shapes[diagram as usize], &shapes[left as usize]);
                    assert!(diagram.contains(left) && diagram.area() == left.area() + 1);
                    assert_eq!(diagram.row(line), left.row(line) + 1);
                }
            }
            for (shape, turned) in shapes.iter().zip(face.turned(&of_box(width, lines))) {
                let rest = Shape::new((0..lines as usize).map(|line| width - shape.row(line)));
                assert_eq!(listed(width, lines)[turned as usize], rest.conjugate());
            }
        }
    }
}
