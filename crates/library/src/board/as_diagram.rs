//! A board that is a diagram, as typed or in disguise, for the theorems about diagrams.

use std::sync::Arc;

use chomp_games::simplify::Disguise;

use super::posets::SweptBoard;
use crate::{Bite, Board, Move, Shape};

pub struct AsDiagram {
    pub shape: Shape,
    disguise: Option<Disguise>,
}

impl Board {
    pub(crate) fn as_diagram(&self) -> Option<AsDiagram> {
        match self.swept().ok()? {
            SweptBoard::Diagram(shape) => Some(AsDiagram { shape, disguise: None }),
            SweptBoard::Box(_) => None,
            SweptBoard::Poset(board) => {
                let disguise = Disguise::of(Arc::new(board.named().ok()?))?;
                Some(AsDiagram { shape: disguise.diagram()?.clone(), disguise: Some(disguise) })
            }
        }
    }
}

impl AsDiagram {
    /// The board's own names for some winning bites.
    pub fn names_of(&self, bites: Vec<Bite>) -> Vec<Move> {
        match &self.disguise {
            Some(disguise) => disguise.names_of(bites).into_iter().map(Move::of).collect(),
            None => bites.into_iter().map(Move::from).collect(),
        }
    }

    /// The same for bites that each have a value.
    pub fn with_names<T>(&self, values: Vec<(Bite, T)>) -> Vec<(Move, T)> {
        match &self.disguise {
            Some(it) => it.with_names(values).into_iter().map(|(x, v)| (Move::of(x), v)).collect(),
            None => values.into_iter().map(|(bite, value)| (bite.into(), value)).collect(),
        }
    }
}
