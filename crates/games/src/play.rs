//! A game in progress on a diagram or a box, and perfect play in it.
//!
//! A diagram is solved afresh for each reply, which keeps nothing and gets quicker as it shrinks.
//! A box is solved once, at the start.

#[cfg(test)]
mod tests;

use chomp_engine::{Bytes, Kernel};
use chomp_lattice::{Bite, Shape};

use crate::boxes::Oracle;
use crate::sequences::Illegal;
use crate::solve::Solve;
use crate::{Answer, Question, Refusal, Tuning};

/// The longest that a player is asked to wait for a reply, by the cost model.
const MOST_SECONDS: f64 = 120.0;

/// A square or cube, with coordinates from 1; in a diagram, its row and column.
pub type Cell = Vec<u32>;

pub struct Play {
    board: Board,
    bites: Vec<Cell>,
}

enum Board {
    Diagram { shape: Shape, tuning: Tuning },
    Box { sides: Vec<u32>, oracle: Box<Oracle> },
}

impl Play {
    /// Refuses the empty diagram, and one whose replies take too long or too much memory.
    pub fn on_diagram(shape: Shape, tuning: Tuning) -> Result<Play, Refusal> {
        if shape.is_empty() {
            return Err(Refusal::Invalid("the empty bar has no square to bite".into()));
        }
        let question = solve(shape.clone());
        let needs = question.solver(&question.choose(&tuning)?, Kernel::best())?.needs(tuning.crew);
        if needs.seconds > MOST_SECONDS || needs.memory > tuning.memory {
            return Err(Refusal::PastLimit(format!(
                "too large to play: a reply would take about {:.0} s and {} of memory, and the \
                 limits are {MOST_SECONDS} s and {}",
                needs.seconds,
                Bytes(needs.memory),
                Bytes(tuning.memory)
            )));
        }
        Ok(Play { board: Board::Diagram { shape, tuning }, bites: Vec::new() })
    }

    pub fn on_box(sides: Vec<u32>, threads: usize) -> Result<Play, Refusal> {
        let oracle = Box::new(Oracle::new(&sides, threads)?);
        Ok(Play { board: Board::Box { sides, oracle }, bites: Vec::new() })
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
            (Board::Diagram { shape, .. }, &[row, col]) if row > 0 => {
                (1..=shape.row(row as usize - 1)).contains(&col)
            }
            (Board::Diagram { .. }, _) => false,
            (Board::Box { sides, .. }, _) => {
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

    /// Every bite that leaves a P-position, in lexicographic order.
    pub fn winning_bites(&self) -> Result<Vec<Cell>, String> {
        match &self.board {
            _ if self.is_over() => Ok(Vec::new()),
            Board::Box { oracle, .. } => Ok(oracle.winning_bites(&self.bites)),
            Board::Diagram { shape, tuning } => {
                match solve(self.left_of(shape, &[])).answer(tuning, Kernel::best())? {
                    Answer::Bites(bites) => Ok(bites.iter().map(|b| vec![b.row, b.col]).collect()),
                    other => Err(format!("expected winning bites, but got {other:?}")),
                }
            }
        }
    }

    /// In a game that is not over, the first winning bite. Failing that, a bite of one cell, which
    /// leaves the opponent the most room to go wrong.
    pub fn best_bite(&self) -> Result<Cell, String> {
        Ok(self.winning_bites()?.into_iter().next().unwrap_or_else(|| self.last_cell()))
    }

    /// The cell left that is lexicographically last.
    fn last_cell(&self) -> Cell {
        match &self.board {
            Board::Diagram { shape, .. } => {
                let left = self.left_of(shape, &[]);
                vec![left.height(), left.rows().last().copied().unwrap_or(0)]
            }
            Board::Box { sides, .. } => {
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

fn solve(position: Shape) -> Question {
    Question::Solve(Solve { position, table: false })
}
