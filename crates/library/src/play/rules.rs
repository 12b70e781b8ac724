//! Which cells of a diagram or a box are left after some bites.

use chomp_games::sequences::Illegal;
use chomp_lattice::{Bite, Shape};

/// A square or cube, with coordinates from 1; in a diagram, its row and column.
pub type Cell = Vec<u32>;

pub struct Rules {
    board: Board,
    bites: Vec<Cell>,
}

enum Board {
    Diagram(Shape),
    Box(Vec<u32>),
}

impl Rules {
    pub fn on_diagram(shape: Shape) -> Rules {
        Rules { board: Board::Diagram(shape), bites: Vec::new() }
    }

    pub fn on_box(sides: Vec<u32>) -> Rules {
        Rules { board: Board::Box(sides), bites: Vec::new() }
    }

    /// The bites so far.
    pub fn bites(&self) -> &[Cell] {
        &self.bites
    }

    /// Whether the poison is eaten.
    pub fn is_over(&self) -> bool {
        self.bites.last().is_some_and(|cell| cell.iter().all(|&x| x == 1))
    }

    /// Says why `cell` cannot be bitten, if it cannot.
    pub fn check(&self, cell: &[u32]) -> Result<(), Illegal> {
        let inside = match (&self.board, cell) {
            (Board::Diagram(shape), &[row, col]) if row > 0 => {
                (1..=shape.row(row as usize - 1)).contains(&col)
            }
            (Board::Diagram(_), _) => false,
            (Board::Box(sides), _) => {
                let fits = |(x, &side)| (1..=side).contains(x);
                cell.len() == sides.len() && cell.iter().zip(sides).all(fits)
            }
        };
        let eats = |bite: &Cell| bite.iter().zip(cell).all(|(from, x)| from <= x);
        match self.bites.iter().position(eats) {
            _ if !inside => Err(Illegal::Outside),
            Some(index) => Err(Illegal::Eaten(index + 1)),
            None => Ok(()),
        }
    }

    pub fn bite(&mut self, cell: Cell) -> Result<(), Illegal> {
        self.check(&cell).map(|()| self.bites.push(cell))
    }

    /// Takes back the last bite, if there is one.
    pub fn undo(&mut self) -> Option<Cell> {
        self.bites.pop()
    }

    /// What is left of `whole`, which is the diagram itself or a slice across the box's first two
    /// axes. `depth` holds a slice's other coordinates.
    pub fn left_of(&self, whole: &Shape, depth: &[u32]) -> Shape {
        let reaches = |bite: &&Cell| bite[2..].iter().zip(depth).all(|(from, x)| from <= x);
        self.bites.iter().filter(reaches).fold(whole.clone(), |left, bite| {
            left.bite(Bite { row: bite[0], col: bite[1] }).unwrap_or(left)
        })
    }

    /// The cell left that is lexicographically last.
    pub fn last_cell(&self) -> Cell {
        match &self.board {
            Board::Diagram(shape) => {
                let left = self.left_of(shape, &[]);
                vec![left.height(), left.rows().last().copied().unwrap_or(0)]
            }
            Board::Box(sides) => {
                let mut cell = vec![1; sides.len()];
                for axis in 0..sides.len() {
                    while self.check(&cell).is_ok() {
                        cell[axis] += 1;
                    }
                    cell[axis] -= 1;
                }
                cell
            }
        }
    }
}
