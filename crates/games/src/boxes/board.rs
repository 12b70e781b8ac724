//! A box as typed, or the box of a number's divisors, and how its axes map to a sweep's.

use std::cmp::Reverse;

pub use chomp_engine::exact::factor;
use serde::{Deserialize, Serialize};

use crate::{Element, Refusal};

/// What the game is played on. Its JSON is a file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Board {
    /// The sides as typed, ones included.
    Sides(Vec<u32>),
    /// A bite is a divisor, and eats its multiples; 1 is the poison.
    Divisors(u64),
}

/// The divisor at this cell, whose coordinates from 1 follow `factors`.
pub fn divisor(factors: &[(u64, u32)], cell: &[u32]) -> u64 {
    factors.iter().zip(cell).map(|(&(prime, _), &place)| prime.pow(place - 1)).product()
}

impl Board {
    /// The sides as typed; for divisors, one more than each exponent of [`factor`].
    pub fn sides(&self) -> Result<Vec<u32>, Refusal> {
        match *self {
            Board::Sides(ref sides) => Ok(sides.clone()),
            Board::Divisors(0) => {
                Err(Refusal::Invalid("the divisor game needs a number of at least 1".into()))
            }
            Board::Divisors(number) => Ok(factor(number).iter().map(|&(_, e)| e + 1).collect()),
        }
    }

    /// The names of these cells, whose coordinates are as typed, in the order of printing.
    pub(super) fn elements(&self, cells: Vec<Vec<u32>>) -> Vec<Element> {
        let named = self.with_names(cells.into_iter().map(|cell| (cell, ())));
        named.into_iter().map(|(element, ())| element).collect()
    }

    /// The same for cells that each have a value.
    pub(super) fn with_names<T>(
        &self,
        values: impl Iterator<Item = (Vec<u32>, T)>,
    ) -> Vec<(Element, T)> {
        let factors = if let Board::Divisors(number) = *self { Some(factor(number)) } else { None };
        let name = |cell: Vec<u32>| match &factors {
            Some(factors) => Element::Divisor(divisor(factors, &cell)),
            None => Element::Cell(cell),
        };
        let mut named: Vec<_> = values.map(|(cell, value)| (name(cell), value)).collect();
        named.sort_by(|a, b| a.0.cmp(&b.0));
        named
    }
}

/// Some of a box's axes, in the order that a sweep takes them. The others have length 1.
pub(super) struct Axes {
    pub sides: Vec<u32>,
    typed: Vec<usize>,
    dimensions: usize,
}

impl Axes {
    /// The sides above 1, in the order typed.
    pub fn in_order(sides: &[u32]) -> Axes {
        Axes::select(sides, (0..sides.len()).collect())
    }

    /// The sides above 1, longest first.
    pub fn longest_first(sides: &[u32]) -> Axes {
        let mut order: Vec<usize> = (0..sides.len()).collect();
        order.sort_by_key(|&axis| Reverse(sides[axis]));
        Axes::select(sides, order)
    }

    fn select(sides: &[u32], mut typed: Vec<usize>) -> Axes {
        typed.retain(|&axis| sides[axis] > 1);
        let dimensions = sides.len();
        Axes { sides: typed.iter().map(|&axis| sides[axis]).collect(), typed, dimensions }
    }

    /// A cell along these axes from 0, as typed and from 1.
    pub fn to_typed(&self, cell: &[u32]) -> Vec<u32> {
        let mut typed = vec![1; self.dimensions];
        self.typed.iter().zip(cell).for_each(|(&axis, &x)| typed[axis] = x + 1);
        typed
    }

    /// The inverse of [`Axes::to_typed`].
    pub fn to_swept(&self, cell: &[u32]) -> Vec<u32> {
        self.typed.iter().map(|&axis| cell[axis] - 1).collect()
    }
}
