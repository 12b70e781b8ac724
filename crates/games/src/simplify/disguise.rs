//! A poset that is a diagram or a box, and the way back from their bites to its own.

use std::sync::Arc;

use chomp_lattice::poset::Grid;
use chomp_lattice::{Position, Shape};

use crate::Element;
use crate::posets::NamedPoset;

pub struct Disguise {
    named: Arc<NamedPoset>,
    grid: Grid,
}

impl Disguise {
    pub fn of(named: Arc<NamedPoset>) -> Option<Disguise> {
        Some(Disguise { grid: Grid::of(named.order())?, named })
    }

    pub(super) fn position(&self) -> &Position {
        &self.grid.position
    }

    /// The bites that have been taken of its box.
    pub(super) fn bitten(&self) -> Vec<Vec<u32>> {
        self.grid.bitten.clone()
    }

    pub(super) fn is_eaten_box(&self) -> bool {
        !self.grid.bitten.is_empty()
    }

    pub fn diagram(&self) -> Option<&Shape> {
        if let Position::Diagram(shape) = self.position() { Some(shape) } else { None }
    }

    /// The poset's names for some squares or cells, in the order in which they are printed.
    pub fn names_of(&self, bites: Vec<impl Into<Element>>) -> Vec<Element> {
        self.named.names(bites.into_iter().map(|bite| self.element(bite.into())))
    }

    /// The poset's names for some squares or cells that each have a value, sorted by name.
    pub fn with_names<T>(
        &self,
        values: impl IntoIterator<Item = (impl Into<Element>, T)>,
    ) -> Vec<(Element, T)> {
        let values = values.into_iter().map(|(bite, value)| (self.element(bite.into()), value));
        self.named.with_names(values)
    }

    fn element(&self, bite: Element) -> u32 {
        match bite {
            Element::Square(square) => self.grid.at_square(square),
            Element::Cell(cell) => self.grid.at_cell(&cell),
            other => unreachable!("{other:?} is no place in a diagram or a box"),
        }
    }
}
