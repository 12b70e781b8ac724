//! The diagrams of a side in lexicographic order, and their numbers in it.

use crate::Shape;

/// Each square adds a fixed weight to the number of any diagram that has it.
#[derive(Debug)]
pub(super) struct Numbering {
    /// By line and column: the ways to fill the lines below with no more than that many squares.
    weights: Vec<Vec<u32>>,
    diagrams: u32,
}

impl Numbering {
    /// The bound must hold fewer than 2^32 diagrams.
    pub fn new(bound: &Shape) -> Numbering {
        let mut ways = vec![1];
        let mut weights = Vec::new();
        for &length in bound.rows().iter().rev() {
            ways.resize(length as usize + 1, ways[ways.len() - 1]);
            weights.push(ways.clone());
            for x in 1..ways.len() {
                ways[x] += ways[x - 1];
            }
        }
        weights.reverse();
        Numbering { weights, diagrams: ways[ways.len() - 1] }
    }

    pub fn diagrams(&self) -> usize {
        self.diagrams as usize
    }

    pub fn weight(&self, line: usize, column: usize) -> usize {
        self.weights[line][column] as usize
    }

    pub fn number(&self, diagram: &Shape) -> usize {
        let lines = diagram.rows().iter().zip(&self.weights);
        lines.flat_map(|(&length, weights)| &weights[..length as usize]).sum::<u32>() as usize
    }
}

/// A diagram read both ways. Each list ends with at least one zero.
pub(super) struct Odometer {
    pub lines: Vec<u32>,
    pub columns: Vec<u32>,
    pub rank: usize,
}

impl Odometer {
    /// Calls `visit` with the number of every diagram inside `bound`, in order.
    pub fn run(bound: &Shape, mut visit: impl FnMut(usize, &Odometer)) {
        let zeros = |count: u32| vec![0; count as usize + 2];
        let mut at =
            Odometer { lines: zeros(bound.height()), columns: zeros(bound.width()), rank: 0 };
        for number in 0.. {
            visit(number, &at);
            if !at.advance(bound) {
                break;
            }
        }
    }

    fn advance(&mut self, bound: &Shape) -> bool {
        for line in (0..=self.columns[0] as usize).rev() {
            let length = self.lines[line];
            if length < bound.row(line) && (line == 0 || length < self.lines[line - 1]) {
                self.lines[line] += 1;
                self.columns[length as usize] += 1;
                self.rank += 1;
                return true;
            }
            self.lines[line] = 0;
            self.columns[..length as usize].iter_mut().for_each(|column| *column -= 1);
            self.rank -= length as usize;
        }
        false
    }
}
