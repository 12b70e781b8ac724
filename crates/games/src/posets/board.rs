//! The kinds of poset that can be typed, and how their elements and positions are named.

use chomp_lattice::Bite;
use chomp_lattice::poset::{Heights, Order, Poset, PosetError, Skew};
use serde::{Deserialize, Serialize};

use crate::{Element, Refusal, boxes};

/// A board that is swept as a poset. Its JSON is a file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Board {
    Labelled(Poset),
    Skew(Skew),
    Heights(Heights),
    Sides(Vec<u32>),
    Divisors(u64),
}

/// A position inside a board, in the terms of that board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Skew(Skew),
    Heights(Heights),
    /// Its maximal elements; none for an added poison alone.
    Below(Vec<Element>),
}

/// A board's order, and the way back from its elements to their names.
#[derive(Clone, Debug)]
pub struct NamedPoset {
    board: Board,
    order: Order,
    /// By origin.
    elements: Vec<Element>,
}

/// The cells of a box in lexicographic order.
fn box_cells(sides: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    let first = (!sides.contains(&0)).then(|| vec![1; sides.len()]);
    std::iter::successors(first, move |cell| {
        let axis = cell.iter().zip(sides).rposition(|(x, side)| x < side)?;
        Some([&cell[..axis], &[cell[axis] + 1], &vec![1; sides.len() - axis - 1]].concat())
    })
}

/// Some cells, no more than the limit, with each related to those one step before it.
fn grid(
    cells: impl Iterator<Item = Vec<u32>>,
    name: impl Fn(Vec<u32>) -> Element,
) -> Result<(Vec<Element>, Vec<[u32; 2]>), Refusal> {
    let cells: Vec<Vec<u32>> = cells.take(Poset::MOST_ELEMENTS + 1).collect();
    if cells.len() > Poset::MOST_ELEMENTS {
        return Err(Refusal::PastLimit(PosetError::TooManyElements.to_string()));
    }
    let mut relations = Vec::new();
    for (upper, cell) in (0..).zip(&cells) {
        for axis in (0..cell.len()).filter(|&axis| cell[axis] > 1) {
            let mut before = cell.clone();
            before[axis] -= 1;
            relations.extend(cells.binary_search(&before).map(|lower| [lower as u32, upper]));
        }
    }
    Ok((cells.into_iter().map(name).collect(), relations))
}

impl Board {
    /// Lists its elements, or refuses a board with too many.
    pub fn named(&self) -> Result<NamedPoset, Refusal> {
        let (elements, relations) = match self {
            Board::Labelled(poset) => {
                let labels = poset.labels().iter().cloned().map(Element::Label);
                (labels.collect(), poset.relations().to_vec())
            }
            Board::Skew(skew) => grid(skew.squares().map(|s| vec![s.row, s.col]), |cell| {
                Element::Square(Bite { row: cell[0], col: cell[1] })
            })?,
            Board::Heights(heights) => grid(heights.cells().map(Vec::from), Element::Cell)?,
            Board::Divisors(number) => {
                let factors = boxes::factor(*number);
                let name = |cell: Vec<u32>| Element::Divisor(boxes::divisor(&factors, &cell));
                grid(box_cells(&boxes::Board::Divisors(*number).sides()?), name)?
            }
            Board::Sides(sides) => grid(box_cells(sides), Element::Cell)?,
        };
        let keeps_poison = match self {
            Board::Labelled(poset) => poset.keeps_poison(),
            Board::Skew(skew) => skew.keeps_poison(),
            _ => false,
        };
        let order = Order::with_poison(elements.len(), &relations, keeps_poison);
        let order = order.map_err(|_| Refusal::Invalid("its relations have a cycle".into()))?;
        Ok(NamedPoset { board: self.clone(), order, elements })
    }
}

impl NamedPoset {
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// The name of an element of [`NamedPoset::order`]. An added poison has none.
    pub fn name(&self, element: u32) -> Option<&Element> {
        self.order.origin(element).map(|origin| &self.elements[origin as usize])
    }

    /// The names of these [origins](Order::origin), in the order in which they are printed.
    pub(super) fn elements(&self, origins: impl IntoIterator<Item = u32>) -> Vec<Element> {
        let mut origins: Vec<u32> = origins.into_iter().collect();
        origins.sort_unstable_by_key(|&origin| match self.elements[origin as usize] {
            Element::Divisor(divisor) => divisor,
            _ => origin.into(),
        });
        origins.into_iter().map(|origin| self.elements[origin as usize].clone()).collect()
    }

    /// The names of these elements, in the order in which winning bites are printed.
    pub(crate) fn names(&self, elements: impl IntoIterator<Item = u32>) -> Vec<Element> {
        self.elements(elements.into_iter().filter_map(|element| self.order.origin(element)))
    }

    /// Those of some elements that have a name, each with its value, sorted by name.
    pub(crate) fn with_names<T>(
        &self,
        values: impl IntoIterator<Item = (u32, T)>,
    ) -> Vec<(Element, T)> {
        let name = |(element, value)| Some((self.name(element)?.clone(), value));
        let mut named: Vec<_> = values.into_iter().filter_map(name).collect();
        named.sort_by(|a, b| a.0.cmp(&b.0));
        named
    }

    /// The name of a non-empty down-set of [`NamedPoset::order`], whose elements are rising.
    pub fn part(&self, down_set: &[u32]) -> Part {
        let elements = down_set.iter().filter_map(|&element| self.name(element));
        match (&self.board, self.name(0)) {
            (Board::Skew(skew), _) => Part::Skew(skew.part(elements.filter_map(|x| match x {
                Element::Square(square) => Some(*square),
                _ => None,
            }))),
            (_, Some(Element::Cell(poison))) if poison.len() == 3 => {
                Part::Heights(Heights::of_cells(elements.filter_map(|x| match x {
                    Element::Cell(cell) => cell[..].try_into().ok(),
                    _ => None,
                })))
            }
            _ => {
                let maximal = self.order.maximal(down_set).into_iter();
                Part::Below(self.elements(maximal.filter_map(|x| self.order.origin(x))))
            }
        }
    }
}
