//! Checks a game against the rules.

use chomp_lattice::{Bite, Shape};

/// A game played as far as it is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The position at the start, and after each legal bite.
    pub positions: Vec<Shape>,
    /// What is wrong with the bite after those, if the game goes on.
    pub illegal: Option<Illegal>,
}

/// Why a square cannot be bitten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("there is no such square")]
    Outside,
    /// By this bite, from 1.
    #[error("that square was eaten by bite {0}")]
    Eaten(usize),
    #[error("the game is already over")]
    Over,
}

impl Replay {
    pub fn new(start: &Shape, bites: &[Bite]) -> Replay {
        let mut positions = vec![start.clone()];
        for &bite in bites {
            let position = &positions[positions.len() - 1];
            let Some(rest) = position.bite(bite) else {
                let illegal = match positions.partition_point(|past| past.bite(bite).is_some()) {
                    _ if position.is_empty() => Illegal::Over,
                    0 => Illegal::Outside,
                    number => Illegal::Eaten(number),
                };
                return Replay { positions, illegal: Some(illegal) };
            };
            positions.push(rest);
        }
        Replay { positions, illegal: None }
    }

    /// What is left after the legal bites.
    pub fn left(&self) -> &Shape {
        &self.positions[self.positions.len() - 1]
    }
}
