//! The names of the elements of a box or a poset.

use chomp_lattice::Bite;

/// An element, in the terms of its board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Element {
    Square(Bite),
    /// Its coordinates, from 1.
    Cell(Vec<u32>),
    Divisor(u64),
    Label(String),
}

impl From<Bite> for Element {
    fn from(square: Bite) -> Element {
        Element::Square(square)
    }
}
