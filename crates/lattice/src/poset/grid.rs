//! Recognises a poset that is a diagram, or a box that may be partly eaten.
//!
//! The elements that cover the poison start the axes. An element that covers just one other is the
//! next along that one's axis, and any other stands at the greatest coordinates below it. Stored
//! readings follow the order of the axes, so it is a file format.

use std::collections::{BTreeSet, HashMap};

use super::Order;
use crate::{Bite, Position, Shape};

/// A diagram or a box, and the element of a poset that stands at each of its places.
#[derive(Clone, Debug)]
pub struct Grid {
    pub position: Position,
    /// The least cells that the box lacks, in lexicographic order. A diagram has none.
    pub bitten: Vec<Vec<u32>>,
    /// By their coordinates from 1. A diagram has the column first.
    elements: HashMap<Vec<u32>, u32>,
}

impl Grid {
    /// `None` unless the poset is a diagram, or what is left of a box of three dimensions or more.
    pub fn of(order: &Order) -> Option<Grid> {
        let starts_axis = |&x: &u32| x > 0 && order.lower(x).iter().all(|&below| below == 0);
        let firsts: Vec<u32> = order.elements().filter(starts_axis).collect();
        let axes = firsts.len().max(2);
        if axes > 2 && axes > order.len().ilog2() as usize {
            return None;
        }
        let mut cells: Vec<Vec<u32>> = vec![vec![1; axes]];
        let mut elements = HashMap::from([(cells[0].clone(), 0)]);
        for element in order.elements().skip(1) {
            let lower = || order.lower(element).iter().map(|&below| &cells[below as usize]);
            let greatest = |axis: usize| lower().map(|cell| cell[axis]).max().unwrap_or(1);
            let mut cell: Vec<u32> = (0..axes).map(greatest).collect();
            if lower().any(|below| *below == cell) {
                let along = cell.iter().position(|&x| x > 1);
                cell[along.or(firsts.binary_search(&element).ok())?] += 1;
            }
            // All that is below it stands before it. So must all that stands before it be below it.
            let is_covered = |axis: usize| {
                let before = (0..axes).map(|other| cell[other] - u32::from(other == axis));
                cell[axis] == 1 || lower().any(|below| before.clone().eq(below.iter().copied()))
            };
            if !(0..axes).all(is_covered) || elements.insert(cell.clone(), element).is_some() {
                return None;
            }
            cells.push(cell);
        }
        let side = |axis: usize| cells.iter().map(|cell| cell[axis]).max().unwrap_or(1);
        let sides: Vec<u32> = (0..axes).map(side).collect();
        let mut bitten = Vec::new();
        let position = if let [_, height] = sides[..] {
            let mut rows = vec![0; height as usize];
            cells.iter().for_each(|cell| rows[cell[1] as usize - 1] += 1);
            Position::Diagram(Shape::new(rows))
        } else {
            bitten = least_missing(&elements, &sides);
            Position::Box(sides)
        };
        Some(Grid { position, bitten, elements })
    }

    /// The element at a cell of the box.
    pub fn at_cell(&self, cell: &[u32]) -> u32 {
        self.elements[cell]
    }

    /// The element at a square of the diagram.
    pub fn at_square(&self, Bite { row, col }: Bite) -> u32 {
        self.at_cell(&[col, row])
    }
}

/// The cells of a box that are not among the `elements`, though all before them are.
fn least_missing(elements: &HashMap<Vec<u32>, u32>, sides: &[u32]) -> Vec<Vec<u32>> {
    let moved = |cell: &[u32], axis: usize, by: i32| {
        let mut moved = cell.to_vec();
        moved[axis] = moved[axis].saturating_add_signed(by);
        moved
    };
    let is_least = |cell: &Vec<u32>| {
        let is_supported = |axis| cell[axis] == 1 || elements.contains_key(&moved(cell, axis, -1));
        !elements.contains_key(cell) && (0..sides.len()).all(is_supported)
    };
    let mut least = BTreeSet::new();
    for cell in elements.keys() {
        let axes = (0..sides.len()).filter(|&axis| cell[axis] < sides[axis]);
        least.extend(axes.map(|axis| moved(cell, axis, 1)).filter(is_least));
    }
    Vec::from_iter(least)
}
