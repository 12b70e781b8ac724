//! Boards as the sweeps of boxes and posets take them, and the names of their elements.

use chomp_games::posets::{self, NamedPoset, Part};
use chomp_games::{Element, boxes};
use chomp_lattice::poset;

use super::{Board, Move};
use crate::error::refused;
use crate::{Error, Poset, PosetBuilder, Result, Shape};

/// A finite board, by the kind of sweep that suits it best.
pub enum SweptBoard {
    Diagram(Shape),
    Box(boxes::Board),
    Poset(posets::Board),
}

impl Board {
    pub(crate) fn swept(&self) -> Result<SweptBoard> {
        Ok(match self {
            Board::Diagram(shape) => SweptBoard::Diagram(shape.clone()),
            Board::Box(sides) => SweptBoard::Box(boxes::Board::Sides(sides.clone())),
            Board::Divisors(number) => SweptBoard::Box(boxes::Board::Divisors(*number)),
            _ => SweptBoard::Poset(self.as_poset()?),
        })
    }

    /// For any finite board but a diagram.
    pub(crate) fn as_poset(&self) -> Result<posets::Board> {
        Ok(match self.clone() {
            Board::Poset(poset) => posets::Board::Labelled(poset),
            Board::Skew(skew) => posets::Board::Skew(skew),
            Board::Heights(heights) => posets::Board::Heights(heights),
            Board::Box(sides) if !sides.contains(&0) => posets::Board::Sides(sides),
            Board::Divisors(number) => posets::Board::Divisors(number),
            Board::Infinite(_) => return Err(self.refusal_as_infinite()),
            _ => return Err(Error::invalid(format!("{self} is no poset with a poison"))),
        })
    }

    pub(crate) fn of_box(board: boxes::Board) -> Board {
        match board {
            boxes::Board::Sides(sides) => Board::Box(sides),
            boxes::Board::Divisors(number) => Board::Divisors(number),
        }
    }

    pub(crate) fn of_poset(board: posets::Board) -> Board {
        match board {
            posets::Board::Labelled(poset) => Board::Poset(poset),
            posets::Board::Skew(skew) => Board::Skew(skew),
            posets::Board::Heights(heights) => Board::Heights(heights),
            posets::Board::Sides(sides) => Board::Box(sides),
            posets::Board::Divisors(number) => Board::Divisors(number),
        }
    }
}

impl Move {
    pub(crate) fn of(element: Element) -> Move {
        match element {
            Element::Square(at) => Move::Square(at),
            Element::Cell(cell) => Move::Cell(cell),
            Element::Divisor(divisor) => Move::Divisor(divisor),
            Element::Label(label) => Move::Element(label),
        }
    }
}

/// The elements of a board by number, with the poison at 0, and the bite that names each.
pub struct Elements {
    named: NamedPoset,
}

impl Elements {
    pub fn of(board: &Board) -> Result<Elements> {
        Ok(Elements { named: board.as_poset()?.named().map_err(refused)? })
    }

    pub fn order(&self) -> &poset::Order {
        self.named.order()
    }

    /// An added poison has none.
    pub fn name(&self, element: u32) -> Option<Move> {
        self.named.name(element).cloned().map(Move::of)
    }

    pub fn find(&self, bite: &Move) -> Option<u32> {
        self.order().elements().find(|&element| self.name(element).as_ref() == Some(bite))
    }

    /// The elements that these bites leave.
    pub fn left(&self, bites: &[u32]) -> Vec<u32> {
        let eaten = self.order().eaten_by(bites);
        self.order().elements().filter(|&x| eaten[x as usize].is_none()).collect()
    }

    /// The same as a poset, for bites that leave the poison. Its labels are the elements' numbers,
    /// and the poison is among them, so that no other element takes its place.
    pub fn left_as_poset(&self, bites: &[u32]) -> Result<Poset> {
        let mut poset = PosetBuilder::default();
        for element in self.left(bites) {
            let label = element.to_string();
            poset.element(&label)?;
            self.order()
                .lower(element)
                .iter()
                .try_for_each(|below| poset.relation(&below.to_string(), &label))?;
        }
        Ok(poset.build()?)
    }

    pub fn part(&self, left: &[u32]) -> Part {
        self.named.part(left)
    }
}
