//! The order of a side's diagrams, and where each passes its running sums.
//!
//! Let Gᵢ(s) sum the values after the bites in line i of s. Take a run of equal lines whose last
//! is line j, and let t be s without the last square of line j. Every bite in the run eats that
//! square, so
//!
//! ```text
//! Gⱼ(s) = X(t) ⊕ Gⱼ(t)        Gᵢ(s) = Gᵢ(t) for the lines i above j in the run
//! ```
//!
//! All that a diagram reads thus comes from the rank just below it. And only a run's first line is
//! ever needed on its own, so a run has at most two terms: the sum of its first line, and that of
//! the *rest*, which takes the place of its second. When line j joins the run, Gⱼ is merged into
//! the rest. The sum over the core is the same for all diagrams that differ only in their last
//! column, and is passed on like a first line's.

use std::iter::successors;
use std::ops::Range;

use super::numbering::{Numbering, Odometer};
use super::{Side, Terms};
use crate::Shape;

/// The diagrams of one rank, as indices into the schedule. The full ones come last.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layer {
    pub(super) rank: usize,
    start: usize,
    first_full: usize,
    end: usize,
    full_before: usize,
}

impl Layer {
    /// All its diagrams.
    #[inline]
    pub fn all(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Those whose first line is as long as the core's edge.
    #[inline]
    pub fn full(&self) -> Range<usize> {
        self.first_full..self.end
    }

    /// The numbers of its full diagrams among all the full ones.
    pub fn among_full(&self) -> Range<usize> {
        self.full_before..self.full_before + self.full().len()
    }

    /// The numbers of its other diagrams among all those not full. The full diagram with the same
    /// number in the stage before has one more line in front, and is otherwise the same.
    pub fn among_short(&self) -> Range<usize> {
        self.start - self.full_before..self.first_full - self.full_before
    }

    /// The part of [`Layer::among_short`] that a run of its diagrams has.
    #[inline]
    pub fn short_among(&self, diagrams: &Range<usize>) -> Range<usize> {
        let number = |index: usize| index.min(self.first_full) - self.full_before;
        number(diagrams.start)..number(diagrams.end)
    }

    /// The part of [`Layer::among_full`] that a run of its diagrams has.
    #[inline]
    pub fn full_among(&self, diagrams: &Range<usize>) -> Range<usize> {
        let number = |index: usize| self.full_before + index.saturating_sub(self.first_full);
        number(diagrams.start)..number(diagrams.end)
    }
}

/// The diagrams of the next rank that get one term of a diagram.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    keep: u32,
    grow: u32,
}

impl Step {
    /// No diagram has this index, for it is the empty one's.
    const NOBODY: u32 = 0;

    /// Who gets the term as it is.
    #[inline]
    pub fn keep(self) -> Option<usize> {
        (self.keep != Step::NOBODY).then_some(self.keep as usize)
    }

    /// Who gets the term with the diagram's own value added.
    #[inline]
    pub fn grow(self) -> Option<usize> {
        (self.grow != Step::NOBODY).then_some(self.grow as usize)
    }
}

/// Which terms a diagram has, as sets of bits.
#[derive(Clone, Copy, Debug, Default)]
struct Outline {
    /// Those that it gets from the layer before; the others are zero.
    present: u32,
    /// The rests that grow by the next term present.
    merging: u32,
}

/// A side's diagrams, by rank and then lexicographically. Saved rows follow this order.
#[derive(Debug)]
pub struct Schedule {
    terms: Terms,
    layers: Vec<Layer>,
    steps: Vec<Step>,
    outlines: Vec<Outline>,
    numbering: Numbering,
    /// The index of the diagram with each lexicographic number.
    indices: Vec<u32>,
}

impl Schedule {
    /// Lists a side, which must have fewer than 2^32 diagrams and at most [`Terms::MOST`] terms.
    pub fn new(side: &Side) -> Schedule {
        let (terms, numbering) = (side.terms(), Numbering::new(&side.bound));
        let (layers, indices) = order(side, numbering.diagrams());
        let nobody = Step { keep: Step::NOBODY, grow: Step::NOBODY };
        let mut steps = vec![nobody; indices.len() * terms.count()];
        let mut outlines = vec![Outline::default(); indices.len()];
        let read_lines = side.as_read().height() as usize;
        Odometer::run(&side.bound, |number, at| {
            let with_square = |line: usize, column: usize| {
                let fits = (column as u32) < side.bound.row(line)
                    && at.lines[line] as usize == column
                    && at.columns[column] as usize == line;
                if fits { indices[number + numbering.weight(line, column)] } else { Step::NOBODY }
            };
            // The next square in the column where a line of this length ends.
            let below = |length: usize| match length.checked_sub(1) {
                Some(last) => with_square(at.columns[last] as usize, last),
                None => Step::NOBODY,
            };

            let index = indices[number] as usize;
            let (steps, outline) = (&mut steps[index * terms.count()..], &mut outlines[index]);
            let (lengths, ends) = match side.crosswise {
                true => (&at.columns, &at.lines),
                false => (&at.lines, &at.columns),
            };
            let next_square = |term: usize| match side.crosswise {
                true => with_square(lengths[term] as usize, term),
                false => with_square(term, lengths[term] as usize),
            };
            let mut first = 0;
            while first < read_lines {
                let Some(last_square) = (lengths[first] as usize).checked_sub(1) else {
                    break;
                };
                let end = ends[last_square] as usize;
                let joins = lengths[end] as usize == last_square;
                let joined = if joins { next_square(end) } else { Step::NOBODY };
                steps[first].keep = joined;
                outline.present |= 1 << first;
                if end > first + 1 {
                    outline.present |= 1 << (first + 1);
                }
                if end > first + 1 && joins {
                    steps[first + 1].grow = joined;
                    let merges = joined != Step::NOBODY && last_square > 0;
                    outline.merging |= u32::from(merges) << (first + 1);
                } else if end < read_lines {
                    steps[end].grow = next_square(end);
                }
                first = end;
            }
            steps[0].grow = next_square(0);
            let inherits = u32::from(number > 0);
            if terms.rim > 0 {
                let length = at.lines[0] as usize;
                steps[terms.rim] = Step { keep: below(length), grow: with_square(0, length) };
                outline.present |= inherits << terms.rim;
            }
            if side.bound.width() == side.width {
                steps[terms.core].keep = below(side.width as usize);
            }
            if at.lines[0] == side.width {
                outline.present |= inherits << terms.core;
            }
        });
        Schedule { terms, layers, steps, outlines, numbering, indices }
    }

    /// The terms of each diagram.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// One layer for each rank.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// How many diagrams there are.
    pub fn diagrams(&self) -> usize {
        self.indices.len()
    }

    /// How many of them are full.
    pub fn full_diagrams(&self) -> usize {
        self.layers[self.layers.len() - 1].among_full().end
    }

    /// Where each term of a diagram goes.
    #[inline]
    pub fn steps(&self, index: usize) -> &[Step] {
        &self.steps[index * self.terms.count()..][..self.terms.count()]
    }

    /// Each term that these diagrams pass on, as the diagram that gets it and its index there.
    #[inline]
    pub fn passed_on(&self, diagrams: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        let terms = diagrams.flat_map(|index| self.steps(index).iter().zip(0..));
        terms
            .flat_map(|(step, term)| [step.keep(), step.grow()].map(|to| Some((to?, term))))
            .flatten()
    }

    /// Each term that these diagrams get from the layer before, as its diagram and its index there.
    #[inline]
    pub fn received(&self, diagrams: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        diagrams.flat_map(|index| {
            let left = |bits: u32| (bits != 0).then_some(bits);
            let bits =
                successors(left(self.outlines[index].present), move |bits| left(bits & (bits - 1)));
            bits.map(move |bits| (index, bits.trailing_zeros() as usize))
        })
    }

    /// Whether a diagram gets a term from the layer before; otherwise it is zero.
    #[inline]
    pub fn has(&self, index: usize, term: usize) -> bool {
        self.outlines[index].present >> term & 1 == 1
    }

    /// How many terms a diagram gets.
    pub fn inputs(&self, index: usize) -> usize {
        self.outlines[index].present.count_ones() as usize
    }

    /// Whether the next term that a diagram has is added to this one before it grows.
    #[inline]
    pub fn merges(&self, index: usize, term: usize) -> bool {
        self.outlines[index].merging >> term & 1 == 1
    }

    /// The index of a diagram of this side.
    pub fn index_of(&self, diagram: &Shape) -> usize {
        self.indices[self.numbering.number(diagram)] as usize
    }
}

/// The layers, and each diagram's index by its lexicographic number: a counting sort by rank.
fn order(side: &Side, diagrams: usize) -> (Vec<Layer>, Vec<u32>) {
    let mut sizes = vec![(0, 0); side.bound.area() as usize + 1];
    let mut indices = Vec::with_capacity(diagrams);
    Odometer::run(&side.bound, |_, at| {
        indices.push(at.rank as u32);
        sizes[at.rank].0 += 1;
        sizes[at.rank].1 += usize::from(at.lines[0] == side.width);
    });
    let mut last = Layer::default();
    let after_last = |(rank, (all, full)): (usize, (usize, usize))| {
        let (start, end) = (last.end, last.end + all);
        last =
            Layer { rank, start, first_full: end - full, end, full_before: last.among_full().end };
        last
    };
    let layers: Vec<Layer> = sizes.into_iter().enumerate().map(after_last).collect();
    let mut next: Vec<u32> = layers.iter().map(|layer| layer.start as u32).collect();
    for index in &mut indices {
        let next = &mut next[*index as usize];
        (*index, *next) = (*next, *next + 1);
    }
    (layers, indices)
}
